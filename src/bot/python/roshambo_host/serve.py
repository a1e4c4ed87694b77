"""Plays match after match, each from a fresh start."""

import gc
import os
import sys

from .wire import END, Failure, Match, Wire

MYPY = False
if MYPY:
    from typing import Callable  # noqa: F401, UP035

# How a fork tells the host that it has said all there is to say.
FINISHED = 91


class Bot:
    """What each convention provides. Making one does the work that all matches can share."""

    #: The bot's own file, if it has one.
    path = ""

    def start(self, match):
        # type: (Match) -> Callable[[int, int], int]
        """Loads the bot. The result takes the last round, -1 and -1 at first, and gives a move."""
        raise NotImplementedError

    def forget(self):
        # type: () -> None
        """Undoes a match as well as can be, where it was not played in a fork."""

    def advice(self, error):
        # type: (BaseException) -> str
        """What to add to the report of a crash."""
        return ""


def serve(wire, bot):
    # type: (Wire, Bot) -> None
    # Or a fork's collector would touch, and so copy, every page of the host.
    getattr(gc, "freeze", gc.collect)()
    while True:
        match = wire.next_match()
        if not hasattr(os, "fork"):
            attempt(wire, bot, match)
            bot.forget()
            continue
        child = os.fork()
        if child == 0:
            try:
                attempt(wire, bot, match)
            finally:
                os._exit(FINISHED)
        status = os.waitpid(child, 0)[1]
        if os.WIFSIGNALED(status):
            wire.say("crash", "was killed by signal " + str(os.WTERMSIG(status)))
        elif os.WEXITSTATUS(status) != FINISHED:
            wire.say("crash", "exited with status " + str(os.WEXITSTATUS(status)))


def attempt(wire, bot, match):
    # type: (Wire, Bot, Match) -> None
    try:
        play(wire, bot.start(match), match)
    except BaseException as error:  # noqa: BLE001
        report(wire, error, bot)


def play(wire, move, match):
    # type: (Wire, Callable[[int, int], int], Match) -> None
    answers = [(str(shape) + "\n").encode("ascii") for shape in range(match.shapes)]
    read, write, incoming, outgoing = os.read, os.write, wire.incoming, wire.outgoing
    last = bytearray if sys.version_info[0] == 2 else bytes
    mine = theirs = -1
    while mine != END:
        write(outgoing, answers[move(mine, theirs)])
        mine, theirs = last(read(incoming, 2)) or (END, END)


def report(wire, error, bot):
    # type: (Wire, BaseException, Bot) -> None
    """Prints the traceback without the host's own frames, and sends one line that sums it up."""
    import re
    import traceback

    if isinstance(error, Failure):
        kind, text = error.kind, str(error)
    else:
        kind = "memory" if isinstance(error, MemoryError) else "crash"
        host = os.path.dirname(__file__)
        frames = [it for it in traceback.extract_tb(sys.exc_info()[2]) if not it[0].startswith(host)]
        ending = traceback.format_exception_only(type(error), error)
        heading = ["Traceback (most recent call last):\n"] if frames else []
        whole = "".join(heading + traceback.format_list(frames) + [it[:2000] for it in ending])
        os.write(2, whole if isinstance(whole, bytes) else whole.encode("utf-8", "replace"))
        folder = os.path.join(os.path.dirname(bot.path), "")
        places = [(it[0], it[1]) for it in frames if folder and it[0].startswith(folder)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        text = next((line for line in ending if not line.startswith(" ")), "").strip()[:200]
        if places:
            text += " (" + os.path.basename(places[-1][0]) + ", line " + str(places[-1][1]) + ")"
        text = text.replace(folder, "") + bot.advice(error)
    # An object's address differs from run to run.
    wire.say(kind, re.sub(r" at 0x[0-9a-fA-F]+", "", text))
