"""Players for freeCodeCamp's project: a function from the opponent's last letter to its own."""

from __future__ import annotations

import sys

from . import TYPE_CHECKING, chance
from .file_bot import LETTERS, FileBot

if TYPE_CHECKING:
    from .serve import Move
    from .wire import Match

GAME = "RPS_game"
# After this many rounds without a move, the user gets a note.
BLANKS_BEFORE_NOTE = 20


class FreeCodeCamp(FileBot):
    def prepare(self) -> None:
        super().prepare()
        self.code = self.compile_source(self.source, {"input"})
        # It is listed as a library only if it does not lie beside the bot.
        self.lacks_game = GAME in self.options["imports"].split() and GAME not in sys.modules

    def start(self, match: Match) -> Move:
        namespace = self.fresh_globals(match)
        if self.lacks_game:
            provide_game()
        exec(self.code, namespace)
        player, inputs = self.entry_point(namespace), (*LETTERS, "")
        self.wire.say("loaded", self.entry)

        blanks = 0

        def move(_mine: int, theirs: int) -> int:
            nonlocal blanks
            play = player(inputs[theirs])
            if type(play) is str and play in LETTERS:
                return LETTERS.index(play)
            if play is None and "guess" not in self.options:
                self.wire.remark("it returns None, which is no move; here it then plays at random")
                blanks += 1
                if blanks == BLANKS_BEFORE_NOTE:
                    advice = "keeps returning None, and so plays at random; return R, P or S"
                    self.wire.say("note", f"{self.options['name']} {advice}")
                return chance.spare.randrange(3)
            return self.shape_of(play, LETTERS)

        return move


def provide_game() -> None:
    """Installs a fresh `RPS_game` module for this match, unless the bot's project has its own."""
    import importlib.util

    sys.modules.pop(GAME, None)
    if not importlib.util.find_spec(GAME):
        name = f"{__package__}.freecodecamp_game"
        sys.modules.pop(name, None)
        sys.modules[GAME] = importlib.import_module(name)
