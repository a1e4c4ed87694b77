"""Players for Udacity's project: a class with `move` and `learn`, in a file with a whole game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .file_bot import TAKES_ANY_NUMBER, FileBot

if TYPE_CHECKING:
    from .serve import Move
    from .wire import Match

SIGNS_OF_A_GAME = {"input", "raw_input", "move", "sleep", "exit", "quit", "play_game", "play_round"}


class Udacity(FileBot):
    def prepare(self) -> None:
        super().prepare()
        self.code = self.compile_source(self.source, SIGNS_OF_A_GAME)
        self.words = tuple(self.options["shapes"].split("\n"))

    def start(self, match: Match) -> Move:
        namespace = self.fresh_globals(match)
        exec(self.code, namespace)
        player, words = self.make(self.entry_point(namespace)), self.words
        learn = learning(player)
        self.wire.say("loaded", self.entry)

        def move(mine: int, theirs: int) -> int:
            if mine >= 0:
                learn(words[mine], words[theirs])
            word = player.move()
            if type(word) is str and word in words:
                return words.index(word)
            return self.shape_of(word, words)

        return move

    def make(self, kind: Any) -> Any:
        """Makes a player. Some courses' constructors take a name, or the list of moves."""
        code = getattr(kind.__init__, "__code__", None)
        if code is None:
            return kind()
        required = code.co_varnames[1 : code.co_argcount - len(kind.__init__.__defaults__ or ())]
        return kind(*[list(self.words) if "moves" in name else self.entry for name in required])


def learning(player: Any) -> Any:
    """Its `learn` as a function of both moves. Some games tell a player only one of them."""
    learn: Any = getattr(player, "learn", lambda _mine, _theirs: None)
    code = getattr(getattr(learn, "__func__", None), "__code__", None)
    if code is None or code.co_argcount != 2 or code.co_flags & TAKES_ANY_NUMBER:
        return learn
    wants_own = code.co_varnames[1].startswith(("my", "own"))
    return lambda mine, theirs: learn(mine if wants_own else theirs)
