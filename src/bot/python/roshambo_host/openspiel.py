"""OpenSpiel's ports of the bots of the International RoShamBo Programming Competition."""

from __future__ import annotations

import ctypes
import importlib
import sys

from . import TYPE_CHECKING
from .answers import Failure, Illegal
from .serve import HostedBot

if TYPE_CHECKING:
    from typing import Any

    from .serve import Move
    from .wire import Match

# Built for fewer, greenberg writes past the end of its arrays.
LEAST_THROWS = 1000
# With a state of this size, `random` gives the numbers that it gives after `srandom`.
STREAM_BYTES = 128


def why_missing(platform: str) -> str:
    if platform == "win32":
        return "OpenSpiel's package for Windows has no roshambo bots; use WSL, or the group classic"
    return "needs OpenSpiel 2.0 or later: pip install open_spiel"


class OpenSpiel(HostedBot):
    # A fork would take longer than most matches, and these keep nothing outside their object.
    forks = False

    def prepare(self) -> None:
        try:
            self.pyspiel: Any = importlib.import_module("pyspiel")
            self.make = self.pyspiel.make_roshambo_bot
        except (ImportError, AttributeError):
            raise Failure(why_missing(sys.platform)) from None
        # Unlike CDLL, this does not let go of the interpreter for each call.
        self.c = ctypes.PyDLL(None)
        self.c.setstate.restype = None
        # They last, because the C library writes to a stream as it leaves it.
        self.streams = [ctypes.create_string_buffer(STREAM_BYTES) for _ in range(2)]
        self.game = self.repeated_game(LEAST_THROWS)

    def repeated_game(self, throws: int) -> Any:
        return self.pyspiel.load_game(
            f"repeated_game(stage_game=matrix_rps(),num_repetitions={throws})"
        )

    def start(self, match: Match) -> Move:
        return self.seated([match])[0]

    def start_both(self, match: Match, rival: Match) -> tuple[Move, Move]:
        first, second = self.seated([match, rival])
        return first, second

    def seated(self, sides: list[Match]) -> list[Move]:
        """The sides share one state of the game, which the first keeps up to date."""
        throws = max(sides[0].rounds, LEAST_THROWS)
        game = self.game if throws == LEAST_THROWS else self.repeated_game(throws)
        state = game.new_initial_state()
        return [self.bot(player, side, state, throws) for player, side in enumerate(sides)]

    def bot(self, player: int, match: Match, state: Any, throws: int) -> Move:
        # The bots draw from the C library, so each has it switch to a stream of its own.
        stream, switch_to = self.streams[player], self.c.setstate
        # Seeds 0 and 1 give the same numbers.
        self.c.initstate(ctypes.c_uint(match.seed + 1), stream, ctypes.c_size_t(STREAM_BYTES))
        step, apply = self.make(player, match.choice, throws).step, state.apply_actions
        self.wire.say("loaded", match.choice)

        def move(mine: int, theirs: int) -> int:
            if mine >= 0 and not player:
                apply((mine, theirs))
            switch_to(stream)
            shape: int = step(state)
            if not 0 <= shape < 3:
                raise Illegal(shape, "0, 1 or 2")
            return shape

        return move
