"""Plays match after match, each from a fresh start."""

import gc
import os
import sys

from . import TYPE_CHECKING
from .answers import Failure, Illegal
from .wire import AGAIN, END, as_bytes, read_bytes

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .calls import Seat
    from .cells import Cells
    from .wire import Match, Wire

    #: Takes both moves of the last round (-1 before the first), and returns the next move. To ask
    #: again after an illegal answer, its own move is given as -1.
    Move = Callable[[int, int], int]

# The exit status of a fork that has played its match or reported its fault.
FINISHED = 91
DIGITS_A_LINE = 500


class HostedBot:
    """What each convention provides."""

    #: Whether each match needs a process of its own, since the bot may leave something behind.
    forks = True

    def __init__(self, wire, options):
        # type: (Wire, dict[str, str]) -> None
        self.wire, self.options = wire, options
        self.path = options.get("path", "")
        files = [self.path, options.get("home", "")]
        # A fault is reported at the innermost frame whose file is in one of these folders.
        self.folders_of_code = [os.path.dirname(it) for it in files if it]
        self.cells = None  # type: Cells | None

    def prepare(self):
        # type: () -> None
        """Does the work that all matches can share. It runs none of the bot's own code."""

    def is_self_contained(self):
        # type: () -> bool
        """Whether its matches could not notice each other in one process."""
        return False

    def start(self, match):
        # type: (Match) -> Move
        """Loads the bot for one match, and says `loaded` when its time for moves begins."""
        raise NotImplementedError

    def start_both(self, match, rival):
        # type: (Match, Match) -> tuple[Move, Move]
        """Loads two of a library's bots for one match. The first is asked first in each round."""
        return self.start(match), self.start(rival)

    def seat(self, match):
        # type: (Match) -> Seat
        from .calls import Seat

        count, gains = match.shapes, [int(it) for it in self.options.get("gains", "").split()]

        def gain(mine, theirs):
            # type: (int, int) -> int
            if gains:
                return gains[mine * count + theirs]
            return 0 if mine == theirs else 100 if (mine - theirs) % count % 2 else -100

        seat = Seat(match.rounds, count, gain)
        seat.noise, seat.is_hidden = match.noise, match.is_hidden
        seat.remark, seat.note = self.wire.remark, self.wire.note
        seat.name, seat.is_guess = self.options.get("name", ""), "guess" in self.options
        return seat

    def forget(self):
        # type: () -> None
        """Resets the state after a match as far as possible, if it was not played in a fork."""

    def advice(self, error):
        # type: (BaseException) -> str
        """What to add to the report of a fault."""
        return ""


def serve(bot):
    # type: (HostedBot) -> None
    try:
        bot.prepare()
        if bot.is_self_contained():
            bot.wire.say("self-contained", "")
    except BaseException as error:
        while True:
            bot.wire.next_match()
            report(bot, error)
    # Without this, a fork's garbage collector would touch, and so copy, every page of the host.
    getattr(gc, "freeze", gc.collect)()
    while True:
        match = bot.wire.next_match()
        if bot.forks and sys.platform != "win32" and hasattr(os, "fork"):
            play_in_fork(bot, match)
        else:
            play(bot, match)
            bot.forget()


def play_in_fork(bot, match):
    # type: (HostedBot, Match) -> None
    child = os.fork()
    if child == 0:
        try:
            play(bot, match)
        finally:
            os._exit(FINISHED)
    status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status):
        bot.wire.say("crash", "was killed by signal " + str(os.WTERMSIG(status)))
    elif os.WEXITSTATUS(status) != FINISHED:
        bot.wire.say("crash", "exited with status " + str(os.WEXITSTATUS(status)))


def play(bot, match):
    # type: (HostedBot, Match) -> None
    try:
        if match.both:
            play_both(bot, match, *match.both)
        elif match.others:
            from . import together

            together.play(bot, [match] + match.others)
        else:
            play_alone(bot, match)
    except BaseException as error:
        report(bot, error)


def play_alone(bot, match):
    # type: (HostedBot, Match) -> None
    answers = [as_bytes(str(shape) + "\n") for shape in range(match.shapes)]
    read, write, incoming, outgoing = read_bytes, os.write, bot.wire.incoming, bot.wire.outgoing
    move, mine, theirs = bot.start(match), -1, -1
    while mine != END:
        try:
            write(outgoing, answers[move(mine, theirs)])
            mine, theirs = read(incoming, 2) or (END, END)
        except Illegal as error:
            report(bot, error)
            mine = -1 if bytearray(bot.wire.read(2))[0] == AGAIN else END


def play_both(bot, match, rival, forced):
    # type: (HostedBot, Match, Match, bytes) -> None
    (first, second), mine, theirs = bot.start_both(match, rival), -1, -1
    for start in range(0, len(forced), DIGITS_A_LINE):
        part = forced[start : start + DIGITS_A_LINE]
        shapes = []  # type: list[int]
        for forced_mine, forced_theirs in zip(part[::2], part[1::2]):
            mine, theirs = first(mine, theirs), second(theirs, mine)
            mine = mine if forced_mine == END else forced_mine
            theirs = theirs if forced_theirs == END else forced_theirs
            shapes += mine, theirs
        bot.wire.say("rounds", "".join(map(str, shapes)))


def report(bot, error):
    # type: (HostedBot, BaseException) -> None
    import re

    if isinstance(error, Failure):
        kind, text = error.kind, str(error)
    else:
        kind = "memory" if isinstance(error, MemoryError) else "crash"
        text = trace(error, bot)
    # An object's address differs from run to run.
    bot.wire.say(kind, re.sub(r" at 0x[0-9a-fA-F]*", "", text) + bot.advice(error))


def trace(error, bot):
    # type: (BaseException, HostedBot) -> str
    """Prints the traceback without the host's own frames, and sums it up in a line."""
    import traceback

    host = os.path.dirname(__file__)
    folders = tuple(os.path.join(it, "") for it in bot.folders_of_code)
    place = bot.cells.place if bot.cells else lambda file, line: (file, line)
    frames = [it for it in traceback.extract_tb(sys.exc_info()[2]) if not it[0].startswith(host)]
    places = [place(it[0], it[1]) for it in frames if it[0].startswith(folders)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append(place(error.filename, error.lineno or 1))
        error.filename, error.lineno = places[-1]
    placed = [place(it[0], it[1]) + (it[2], it[3]) for it in frames]  # type: Any
    stack = traceback.format_list(placed if bot.cells else frames)
    ending = [line[:2000] for line in traceback.format_exception_only(type(error), error)]
    heading = ["Traceback (most recent call last):\n"] if frames else []
    os.write(2, as_bytes("".join(heading + stack + ending)))
    text = next((line for line in ending if not line.startswith(" ")), "")
    for folder in folders:
        text = text.replace(folder, "")
    text = text.strip()[:200]
    if places:
        text += " (" + os.path.basename(places[-1][0]) + ", line " + str(places[-1][1]) + ")"
    return text
