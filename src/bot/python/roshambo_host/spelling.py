"""How a function of two histories spells moves, going by the strings that its code can reach.

It reads compiled code, since a callable may have no source.
"""

from __future__ import annotations

import dis
import functools
import itertools
import os
from collections.abc import Sequence
from types import CodeType, FunctionType, MethodType, ModuleType

from . import TYPE_CHECKING
from .answers import Failure

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

LETTERS, CAPITALS = ("r", "p", "s"), ("R", "P", "S")
WORDS = [
    (case("rock"), case("paper"), case(last))
    for last in ("scissors", "scissor")
    for case in (str.lower, str.title, str.upper)
]
# A table's first few items show its spelling.
MOST_ITEMS, DEEPEST = 30, 12


class Letters(str, Sequence):  # type: ignore[type-arg]
    """A history for a bot that may take it for a list: `history[-2:]` equals "RR" and ["R", "R"].
    As a `Sequence` it also fits `case ["R", "R"]`."""

    def __getitem__(self, at: Any) -> str:
        part = str.__getitem__(self, at)
        return Letters(part) if type(at) is slice else part

    def __eq__(self, other: object) -> bool:
        return list(self) == other if isinstance(other, list) else str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def spelling_of(reach: Reach) -> tuple[str, ...]:
    """The three moves. What it tests for counts first, then its keys, and then any string."""
    is_singular = any(text.lower() == "scissor" for text in reach.texts)
    known = [LETTERS, CAPITALS, *(WORDS[3:] if is_singular else WORDS[:3])]
    found = spellings_in(reach.texts, known)
    if set(found) <= {LETTERS}:
        return LETTERS
    tests = [test for code in reach.codes for test in tests_in(code)]
    operands = [reach.variables.get(value) if is_name else value for value, is_name, _ in tests]
    most = max(found.values())
    fullest = [spelling for spelling, count in found.items() if count == most]
    if LETTERS in found and CAPITALS not in fullest:
        # Words may be only for its prints. If it answers with one, that is illegal.
        fullest = [LETTERS]
    likeliest = list(spellings_in(operands, known) or spellings_in(reach.keys, known) or fullest)
    if LETTERS in likeliest and len(likeliest) > 1 and reach.names & {"lower", "upper"}:
        likeliest = [it for it in likeliest if it != CAPITALS]
    if len(likeliest) > 1:
        both = " and as ".join("/".join(it) for it in likeliest)
        raise Failure(f"spells moves as {both}, so it is unclear which its histories should hold")
    own = reach.codes[0]
    parameters = [it for it in own.co_varnames[: own.co_argcount] if "hist" not in it]
    for value, _, variable in tests_in(own):
        if variable in parameters and likeliest != [LETTERS] and value in likeliest[0]:
            raise Failure(f"takes '{variable}' for one move, not a history, so it needs an adapter")
    return likeliest[0]


def spellings_in(
    values: Iterable[object], known: Iterable[tuple[str, ...]]
) -> dict[tuple[str, ...], int]:
    """Each spelling among these strings and groups of them, with how many of its moves occur."""
    moves: set[str] = set()
    for value in values:
        for text in value if isinstance(value, (tuple, list, set, frozenset)) else [value]:
            parts = text.replace(",", " ").split() if isinstance(text, str) else []
            if all(any(part in words for words in WORDS) for part in parts):
                moves.update(parts)
            elif any(set("".join(parts)) <= set(it) for it in (LETTERS, CAPITALS)):
                moves.update("".join(parts))
    return {it: len(moves & set(it)) for it in known if moves & set(it)}


@functools.lru_cache(maxsize=256)
def tests_in(code: CodeType) -> list[tuple[Any, bool, object]]:
    """What it compares or searches with: a value, whether that is a global's name, and the local
    variable that it is compared with, if any."""
    steps, tests = list(dis.get_instructions(code)), []
    for before, step, after in zip(steps, steps[1:], steps[2:]):
        is_compared = after.opname in ("COMPARE_OP", "CONTAINS_OP")
        is_sought = before.argval in ("count", "endswith", "startswith", "index", "find", "rfind")
        if step.opname in ("LOAD_CONST", "LOAD_GLOBAL") and (is_compared or is_sought):
            variable = before.argval if before.opname.startswith("LOAD_FAST") else None
            tests.append((step.argval, step.opname == "LOAD_GLOBAL", variable))
    return tests


@functools.lru_cache(maxsize=256)
def uses_lists(code: CodeType) -> bool:
    """Whether it makes or matches a list, other than in `choice(["R", "P", "S"])`."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "PUSH_NULL"]
    return bool({"list", "split"} & set(code.co_names)) or any(
        step.opname in ("BUILD_LIST", "MATCH_SEQUENCE") and before.argval != "choice"
        for before, step in zip(steps, steps[1:])
    )


class Reach:
    """The code and the strings that a callable uses, short of any library's."""

    def __init__(self, bot: Any) -> None:
        self.codes: list[CodeType] = []
        self.texts: list[str] = []
        self.keys: list[object] = []
        self.names: set[str] = set()
        self.variables: dict[str, object] = {}
        self.seen: dict[int, object] = {}
        self.has_lists = False
        while isinstance(bot, functools.partial) or hasattr(bot, "__wrapped__"):
            bot = bot.func if isinstance(bot, functools.partial) else bot.__wrapped__
        function = bot if isinstance(bot, (FunctionType, MethodType)) else type(bot).__call__
        if code := getattr(function, "__code__", None):
            self.folder = os.path.dirname(code.co_filename)
            self.add([function, bot], 0)

    def add(self, values: Iterable[Any], depth: int) -> None:
        for value in values:
            if isinstance(value, str):
                self.texts.append(value)
            elif id(value) not in self.seen and depth < DEEPEST:
                self.seen[id(value)] = value
                self.add(self.parts(value), depth + 1)

    def parts(self, value: Any) -> list[Any]:
        if isinstance(value, dict):
            keys = list(itertools.islice(value, MOST_ITEMS))
            self.keys += keys
            return keys + [value[key] for key in keys]
        if isinstance(value, (tuple, list, set, frozenset)):
            self.has_lists |= isinstance(value, list)
            return list(itertools.islice(value, MOST_ITEMS))
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, CodeType):
            self.codes.append(value)
            self.has_lists |= uses_lists(value)
            return list(value.co_consts)
        if isinstance(value, FunctionType):
            if os.path.dirname(value.__code__.co_filename) != self.folder:
                return [vars(value).get("__wrapped__")]
            names = names_in(value.__code__)
            used = {name: value.__globals__[name] for name in names if name in value.__globals__}
            self.names.update(names)
            self.variables.update(used)
            cells = [it.cell_contents for it in value.__closure__ or () if "empty" not in repr(it)]
            return [value.__code__, value.__defaults__, *used.values(), *cells]
        # Of a module, a class or an object, only the attributes that the code names.
        owners = [value] if isinstance(value, ModuleType) else [value, type(value)]
        fields = [getattr(owner, "__dict__", {}) for owner in owners]
        return [it[name] for it in fields for name in sorted(self.names) if name in it]


def names_in(code: CodeType) -> list[str]:
    inner = [it for it in code.co_consts if isinstance(it, CodeType)]
    return [*code.co_names, *(name for it in inner for name in names_in(it))]
