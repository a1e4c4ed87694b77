"""Players for freeCodeCamp's project: a function from the opponent's last letter to its own."""

from __future__ import annotations

from . import TYPE_CHECKING
from .file_bot import LETTERS, FileBot, compiled

if TYPE_CHECKING:
    from .serve import Move
    from .wire import Match


class FreeCodeCamp(FileBot):
    def prepare(self) -> None:
        super().prepare()
        if "input(" in self.source:
            from .no_game import compile_without_game

            self.code = compile_without_game(self.source, self.path, {"input"})
        else:
            self.code = compiled(self.source, self.path)

    def start(self, match: Match) -> Move:
        namespace = self.fresh_globals(match)
        exec(self.code, namespace)
        player, inputs = self.entry_point(namespace), (*LETTERS, "")
        self.wire.say("loaded", self.entry)

        def move(_mine: int, theirs: int) -> int:
            play = player(inputs[theirs])
            if type(play) is str and play in LETTERS:
                return LETTERS.index(play)
            return self.shape_of(play, LETTERS)

        return move
