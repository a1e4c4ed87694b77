"""Detects a function's convention from its parameters, and calls it accordingly."""

from __future__ import annotations

import functools
import inspect
import operator
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from ._engine import Dice, Format, Game
from ._snapshot import Snapshot, code_words
from .errors import InputError
from .strategy import History

Move: TypeAlias = Callable[[History, Dice], object]
Start: TypeAlias = Callable[[Game, Format, Dice], Move]

# A bot in a file gets its seed in the same way.
SEEDS = 1 << 31
KAGGLE_WORDS = {"lastOpponentAction", "step", "signs", "episodeSteps"}
KAGGLE_SETTINGS = {"actTimeout": 1, "runTimeout": 1200, "tieRewardThreshold": 20}
OVERAGE, ASSUMED_ROUNDS = 60, 1000
FORMS = (
    "f(history, dice), a class with choose(dice), Kaggle's agent(observation, configuration), "
    "freeCodeCamp's player(prev_play), or move(my_history, their_history)"
)


class IllegalMove(Exception):
    def __init__(self, answer: object, expected: str) -> None:
        super().__init__(f"played {repr(answer)[:60]}, which is not {expected}")


def start_of(name: str, value: Any) -> tuple[Start, str | None]:
    """Returns the function that starts a match, and the convention's name (None for our own)."""
    is_class = isinstance(value, type)
    function = functools.partial(value.__call__, None) if is_class else value
    names, required = parameters(function)
    first, second = [*names, "", ""][:2]
    if required > 2 or not names or is_class and "__call__" not in dir(value):
        raise InputError(f"{name} is none of these, so it cannot play: {FORMS}")

    convention: Callable[[Any, Game, Format, Dice], Move] | None = None
    if second in ("dice", "rng") or re.fullmatch("_?history", first) and required != 1:
        pass
    elif re.match("_?obs", first) or re.match("_?conf", second):
        convention = kaggle
    elif re.match("my|own", first) and re.match("their|opp|other|enemy", second) and required == 2:
        convention = histories
    elif "lastOpponentAction" in (words := code_words(function)):
        convention = kaggle
    elif required == 2 or first == "history":
        convention = kaggle if words & KAGGLE_WORDS and "below" not in words else None
    else:
        convention = kaggle if "step" in words and "R" not in words else freecodecamp

    if convention is None:
        takes_dice = required == 2 or second in ("dice", "rng")

        def start(_game: Game, _format: Format, _dice: Dice) -> Move:
            move = value() if is_class else value
            return move if takes_dice else lambda history, _: move(history)

        return start, None
    snapshot = Snapshot(value)

    def start_copy(game: Game, format: Format, dice: Dice) -> Move:
        fresh = snapshot.copy(dice.below(SEEDS))
        return convention(fresh() if is_class else fresh, game, format, dice)

    return start_copy, convention.__name__


def parameters(function: Any) -> tuple[list[str], int]:
    """The names of its positional parameters, and how many of them are required."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return ["history", "dice"], 2
    placed = [it for it in found if it.kind <= it.POSITIONAL_OR_KEYWORD]
    if not placed and any(it.kind == it.VAR_POSITIONAL for it in found):
        return ["history", "dice"], 2
    return [it.name.lower() for it in placed], sum(it.default is it.empty for it in placed)


def numbering(game: Game, count: int | None = None) -> list[int]:
    order = game.conventional_order
    if order is None or len(order) != (count or len(order)):
        raise InputError(f"its convention has no way to play the game {game.name}")
    return order


class Struct(dict[str, Any]):
    """Allows `x.key` as well as `x["key"]`."""

    def __init__(self, **items: object) -> None:
        super().__init__(items)
        self.__dict__ = self


def kaggle(agent: Any, game: Game, format: Format, _: Dice) -> Move:
    order, count = numbering(game), len(parameters(agent)[0])
    steps = (format.max_rounds or ASSUMED_ROUNDS) + 1
    settings = {"episodeSteps": steps, "signs": len(order), "agentTimeout": OVERAGE}
    settings |= KAGGLE_SETTINGS
    hundredths = 0

    def move(history: History, _: Dice) -> int:
        nonlocal hundredths
        seen = Struct(remainingOverageTime=OVERAGE, step=len(history), reward=0)
        if history:
            hundredths += round(100 * game.payoff(*history[-1]))
            seen["reward"] = hundredths / 100 if hundredths % 100 else hundredths // 100
            seen["lastOpponentAction"] = order.index(history[-1][1])
        action = agent(seen, Struct(**settings)) if count > 1 else agent(seen)
        try:
            # None plays rock on Kaggle too.
            number = 0 if action is None else operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(order):
            raise IllegalMove(action, f"a whole number from 0 to {len(order) - 1}")
        return order[number]

    return move


def freecodecamp(player: Any, game: Game, _: Format, __: Dice) -> Move:
    letters = dict(zip(numbering(game, 3), "RPS", strict=True))

    def move(history: History, dice: Dice) -> int:
        play = player(letters[history[-1][1]] if history else "")
        return dice.below(3) if play is None else shape_of(play, letters)

    return move


def histories(function: Any, game: Game, _: Format, __: Dice) -> Move:
    letters, mine, theirs = dict(zip(numbering(game, 3), "rps", strict=True)), "", ""

    def move(history: History, _: Dice) -> int:
        nonlocal mine, theirs
        if history:
            mine, theirs = mine + letters[history[-1][0]], theirs + letters[history[-1][1]]
        return shape_of(function(mine, theirs), letters)

    return move


def shape_of(answer: object, letters: dict[int, str]) -> int:
    for shape, letter in letters.items():
        if isinstance(answer, str) and answer.strip().lower() == letter.lower():
            return shape
    raise IllegalMove(answer, "{}, {} or {}".format(*letters.values()))
