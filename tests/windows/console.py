"""Runs a command in this process's console, and types at it as a person would.

The argument is JSON: the command line, and pairs of a prompt to wait for and the keys to press then.
It prints the exit status and the screen, as JSON.
"""

import ctypes
import json
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import time

CTRL_C = "\x03"
KEY_EVENT, VK_RETURN = 1, 13
CELLS = 100_000
PATIENCE = 120

kernel = ctypes.windll.kernel32
keyboard, display = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))


def handle(file):
    return ctypes.c_void_p(msvcrt.get_osfhandle(file))


def screen():
    text, count = ctypes.create_unicode_buffer(CELLS + 1), ctypes.c_ulong()
    assert kernel.ReadConsoleOutputCharacterW(handle(display), text, CELLS, 0, ctypes.byref(count))
    return " ".join(text[: count.value].split())


def press(key):
    if key == CTRL_C:
        assert kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        return
    code = VK_RETURN if key == "\r" else 0
    for is_down in (True, False):
        event = struct.pack("HiHHHHI", KEY_EVENT, is_down, 1, code, 0, ord(key), 0)
        assert kernel.WriteConsoleInputW(handle(keyboard), event, 1, ctypes.byref(ctypes.c_ulong()))


def main():
    line, dialogue = json.loads(sys.argv[1])
    # A build server may start us with Ctrl-C turned off, which the command would inherit.
    kernel.SetConsoleCtrlHandler(None, False)
    signal.signal(signal.SIGINT, lambda *_: None)
    command = subprocess.Popen(line, stdin=keyboard, stdout=display, stderr=display)
    deadline = time.monotonic() + PATIENCE
    try:
        for prompt, keys in dialogue:
            while prompt not in screen():
                assert time.monotonic() < deadline, f"no {prompt!r} in {screen()!r}"
                time.sleep(0.1)
            for key in keys:
                press(key)
        print(json.dumps([command.wait(PATIENCE), screen()]))
    finally:
        command.kill()


main()
