"""Puts back what libraries had when most bots were written, and have dropped since."""

from __future__ import annotations

import random
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

NUMPY_TYPES = {"int": int, "float": float, "bool": bool, "object": object, "str": str}
NUMPY_RENAMED = {
    "Inf": "inf",
    "Infinity": "inf",
    "NaN": "nan",
    "alltrue": "all",
    "cumproduct": "cumprod",
    "float_": "float64",
    "product": "prod",
    "round_": "round",
    "sometrue": "any",
}
COLLECTIONS = ("Callable", "Iterable", "Mapping", "MutableMapping", "Sequence")


def restore() -> None:
    loosen_random()
    if "multiprocessing" in sys.modules:
        fork_by_default()
    if numpy := sys.modules.get("numpy"):
        renamed = {old: getattr(numpy, new) for old, new in NUMPY_RENAMED.items()}
        add_missing(numpy, {**NUMPY_TYPES, **renamed, "NINF": -numpy.inf})
        add_missing(numpy, {"asscalar": lambda array: array.item()})
    if pandas := sys.modules.get("pandas"):
        for table in (pandas.DataFrame, pandas.Series):
            if not hasattr(table, "append"):
                table.append = getattr(table, "_append", append_rows)
            if not hasattr(table, "iteritems"):
                table.iteritems = table.items
    if collections := sys.modules.get("collections"):
        from collections import abc

        add_missing(collections, {name: getattr(abc, name) for name in COLLECTIONS})


def fork_by_default() -> None:
    """From Python 3.14 a new process comes from a server, whose socket a confined bot cannot open."""
    if sys.version_info >= (3, 14) and sys.platform == "linux":
        import multiprocessing

        # Unlike `set_start_method`, this leaves the bot free to choose.
        context: Any = multiprocessing.context
        context._default_context._default_context = multiprocessing.get_context("fork")


def add_missing(module: object, members: dict[str, Any]) -> None:
    for name, value in members.items():
        vars(module).setdefault(name, value)


def append_rows(table: Any, rows: Any, ignore_index: bool = False, **_: object) -> Any:
    pandas = sys.modules["pandas"]
    if isinstance(table, pandas.DataFrame) and not isinstance(rows, pandas.DataFrame):
        rows = pandas.DataFrame(rows if isinstance(rows, list) else [rows])
    return pandas.concat([table, rows] if len(table) else [rows], ignore_index=ignore_index)


def loosen_random() -> None:
    """Lets `random` take whole floats as bounds and sample from sets, as it used to."""
    randrange, sample = random.randrange, random.sample

    def any_randrange(*bounds: Any, **keywords: Any) -> int:
        whole = [int(it) if isinstance(it, float) and it.is_integer() else it for it in bounds]
        return randrange(*whole, **keywords)

    def any_sample(population: Any, *arguments: Any, **keywords: Any) -> Any:
        is_set = isinstance(population, (set, frozenset, type({}.keys())))
        return sample(tuple(population) if is_set else population, *arguments, **keywords)

    members = vars(random)
    if sys.version_info >= (3, 11):
        members["sample"] = any_sample
    if sys.version_info >= (3, 12):
        members["randrange"] = any_randrange
        members["randint"] = lambda a, b: any_randrange(a, b + 1)
