"""Plays several matches in one process, if none of them could notice the others."""

import _ast
import os
import sys

from . import TYPE_CHECKING, chance
from .source import compiled
from .wire import END, as_bytes

if TYPE_CHECKING:
    from typing import Any

    from .serve import HostedBot
    from .wire import Match

# Using these leaves nothing behind, except in `random`, where each match has its own generator.
LIBRARIES = """__future__ abc bisect collections collections.abc copy dataclasses enum fractions
functools heapq itertools json kaggle_environments.envs.rps.utils math operator random re roshambo
statistics string typing""".split()  # noqa: SIM905
# These reach beyond the bot's own objects, or show its addresses or the depth of its stack.
BUILT_INS = """__builtins__ __import__ delattr eval exec execfile file open setattr vars id
RecursionError""".split()  # noqa: SIM905
# A longer source would take too long to look through.
LONGEST = 100000


def is_self_contained(source, path):
    # type: (str, str) -> bool
    """Whether it imports only those libraries, and sets attributes only of what it defines."""
    if len(source) > LONGEST:
        return False
    try:
        nodes = [compiled(source, path, _ast.PyCF_ONLY_AST)]  # type: list[Any]
    except (SyntaxError, RuntimeError):
        return False
    own, changed = {"self", "cls"}, set()
    for node in nodes:
        kind = type(node).__name__
        if not is_harmless(node, kind):
            return False
        if kind in ("FunctionDef", "ClassDef"):
            own.add(node.name)
        if kind == "Attribute" and type(node.ctx) is not _ast.Load:
            changed.add(getattr(node.value, "id", ""))
        for field in node._fields:
            value = getattr(node, field, None)
            values = value if isinstance(value, list) else [value]
            nodes += [it for it in values if isinstance(it, _ast.AST)]
    return changed <= own


def is_harmless(node, kind):
    # type: (Any, str) -> bool
    if kind == "Import":
        return all(it.name in LIBRARIES for it in node.names)
    if kind == "ImportFrom":
        is_public = not any(it.name.startswith("_") for it in node.names)
        return node.module in LIBRARIES and not node.level and is_public
    if kind == "Attribute" and node.attr.startswith("_") and node.attr != "__init__":
        return getattr(node.value, "id", "") == "self" and not node.attr.endswith("__")
    if kind == "FunctionDef":
        # The collector could call it during another match's move.
        return bool(node.name != "__del__")
    return kind != "Exec" and not (kind == "Name" and node.id in BUILT_INS)


def play(bot, matches):
    # type: (HostedBot, list[Match]) -> None
    wire, hidden, spare = bot.wire, chance.make_switchable(), chance.spare
    answers = [as_bytes(str(shape) + "\n") for shape in range(matches[0].shapes)]
    hold, seats, modules = wire.held.append, [], []
    for match in matches:
        generators = hidden.__dict__, spare.__dict__ = (
            chance.new_generator(),
            chance.new_generator(),
        )
        move = bot.start(match)
        hold(answers[move(-1, -1)])
        seats.append((move, generators))
        # Python 2 empties a module that nothing refers to.
        modules.append(list(sys.modules.values()))
    rounds = bytearray()
    while rounds.count(bytearray([END])) < 2 * len(seats):
        if wire.held:
            os.write(wire.outgoing, wire.take_held())
        rounds = bytearray(wire.read(2 * len(seats)))
        for (move, generators), mine, theirs in zip(seats, rounds[::2], rounds[1::2]):
            if mine != END:
                hidden.__dict__, spare.__dict__ = generators
                hold(answers[move(mine, theirs)])
