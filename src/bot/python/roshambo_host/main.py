"""Reads the runner's options, which come as pairs of a name and a value, and acts on them."""

import os
import sys

from .serve import Bot, report, serve
from .wire import Wire


def main():
    # type: () -> None
    options = dict(zip(sys.argv[1::2], sys.argv[2::2]))
    if "prepare" in options:
        return prepare(int(options["prepare"]))
    wire = Wire()
    try:
        bot = make(wire, options)
    except BaseException as error:  # noqa: BLE001
        while True:
            wire.next_match()
            report(wire, error, Bot())
    serve(wire, bot)


def make(wire, options):
    # type: (Wire, dict[str, str]) -> Bot
    from .openspiel import OpenSpiel

    return OpenSpiel(wire)


def prepare(major):
    # type: (int) -> None
    """Compiles the host once for all its processes, and names this interpreter if it will do."""
    if sys.version_info[0] != major or sys.version_info[1] < {2: 7, 3: 8}[major]:
        return
    import py_compile

    folder = os.path.dirname(__file__)
    for name in os.listdir(folder):
        if name.endswith(".py"):
            # On Python 2, those that are for 3 alone fail with a message that nobody reads.
            py_compile.compile(os.path.join(folder, name))
    line = "\npython " + sys.executable + "\n"
    os.write(1, line if isinstance(line, bytes) else line.encode("utf-8", "replace"))
