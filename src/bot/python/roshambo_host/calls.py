"""How each convention asks a bot for its moves. The Python package calls its callables so too.

Each function takes the loaded bot and its seat, and gives the `Move` for one match.
"""

from __future__ import annotations

import operator
import sys
import time

from . import TYPE_CHECKING
from .answers import Illegal, shape_of
from .spelling import LETTERS, Letters, Reach, spelling_of

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .serve import Move

ACT_TIMEOUT, OVERAGE = 1, 60


class Seat:
    """One side of a match. Shapes are numbered in the convention's order."""

    def __init__(self, rounds: int, shapes: int, gain: Callable[[int, int], int]) -> None:
        self.rounds, self.shapes = rounds, shapes
        #: What a round is worth to it, in hundredths.
        self.gain = gain
        self.name, self.noise = "the bot", 0.0
        #: Chance ends the match, so `rounds` is only what to plan for.
        self.is_hidden = False
        #: Is told of what the bot's platform would not accept.
        self.remark: Callable[[str], None] = lambda _: None
        #: Is told of what the user should know.
        self.note: Callable[[str], None] = lambda _: None
        #: The bot may follow another convention, so only a proper move is accepted.
        self.is_guess = False


class Struct(dict):  # type: ignore[type-arg]
    """Allows `x.key` as well as `x["key"]`."""

    def __init__(self, *items: Any, **fields: object) -> None:
        super().__init__(*items, **fields)
        self.__dict__ = self


def kaggle(agent: Any, seat: Seat, count: int, **more_settings: object) -> Move:
    """`count` is the number of arguments that it takes."""
    step, reward, signs, gain, clock = 0, 0, seat.shapes, seat.gain, time.perf_counter
    overage: float = OVERAGE
    settings = {
        "episodeSteps": seat.rounds + 1,
        "actTimeout": ACT_TIMEOUT,
        "runTimeout": 1200,
        "signs": signs,
        "tieRewardThreshold": 20,
        "agentTimeout": OVERAGE,
        **more_settings,
    }
    seen, rules = Struct(), Struct()
    # Where references are not counted, no two counts are equal.
    references: Callable[[object], object] = getattr(sys, "getrefcount", lambda _: object())
    when_not_kept = references(seen)

    def move(mine: int, theirs: int) -> int:
        nonlocal step, reward, overage, seen, rules
        if mine >= 0:
            step, reward = step + 1, reward + gain(mine, theirs)
        # An agent may keep or change them. Refilling is much quicker than making new ones.
        if references(seen) != when_not_kept or references(rules) != when_not_kept:
            seen, rules = Struct(), Struct()
        seen.clear()
        rules.clear()
        rules.update(settings)
        seen["remainingOverageTime"], seen["step"] = overage, step
        seen["reward"] = reward / 100 if reward % 100 else reward // 100
        if step:
            seen["lastOpponentAction"] = theirs
        start = clock()
        action = agent(seen, rules) if count > 1 else agent(seen) if count else agent()
        if (overrun := clock() - start - ACT_TIMEOUT) > 0:
            overage -= overrun
        if type(action) is int and 0 <= action < signs:
            return action
        if action is None and not (seat.is_guess and not step):
            seat.remark("it returns None, which plays rock, here as on Kaggle")
            return 0
        return whole_number(action, seat)

    return move


def whole_number(action: Any, seat: Seat) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < seat.shapes:
        raise Illegal(action, f"a whole number from 0 to {seat.shapes - 1}")
    if isinstance(action, bool) or not isinstance(action, int):
        kind = f"{type(action).__module__}.{type(action).__name__}".replace("builtins.", "")
        seat.remark(f"it returns a {kind}, which Kaggle would reject: wrap it in int()")
    return int(number)


def freecodecamp(player: Any, seat: Seat, at_random: Callable[[], int]) -> Move:
    letters, inputs = ("R", "P", "S"), ("R", "P", "S", "")

    def move(_mine: int, theirs: int) -> int:
        play = player(inputs[theirs])
        if play is None and not seat.is_guess:
            seat.remark("it returns None, which is no move; here it then plays at random")
            return at_random()
        return shape_of(play, letters, seat.remark)

    return move


def histories(bot: Any, seat: Seat) -> Move:
    """A history is a string of letters, or a list of words, as the bot spells moves."""
    reach = Reach(bot)
    spelling = spelling_of(reach)
    may_expect_lists = len(spelling[0]) == 1 and reach.has_lists
    items: list[Any] = [it if len(it) == 1 else [it] for it in spelling]
    my_history, their_history = items[0][:0], items[0][:0]

    def move(mine: int, theirs: int) -> int:
        nonlocal my_history, their_history
        if mine >= 0:
            my_history += items[mine]
            their_history += items[theirs]
        if may_expect_lists:
            answer = bot(Letters(my_history), Letters(their_history))
        else:
            answer = bot(my_history[:], their_history[:])
        is_initial = isinstance(answer, str) and len(answer) == 1 < len(spelling[0])
        return shape_of(answer, LETTERS if is_initial else spelling, seat.remark)

    return move
