"""Turns keywords into a request, and runs it in the engine."""

from __future__ import annotations

import json
import math
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from . import _chance, _engine
from ._callables import Source
from ._entries import Entries
from ._progress import Observer
from .errors import OptionError


def encoded(options: Mapping[str, object]) -> str:
    """An option that is None keeps its default. `class_` and `from_` lose their `_`."""
    given = ((name.removesuffix("_"), it) for name, it in options.items() if it is not None)
    return json.dumps({name: plain(name, value) for name, value in given})


def plain(option: str, value: Any) -> object:
    """Converts an option's value to something that JSON can hold."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else value
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): plain(option, it) for key, it in value.items()}
    if isinstance(value, Iterable):
        return [plain(option, it) for it in value]
    raise OptionError(f"`{option}` cannot be {value!r}")


def with_this_python(options: Mapping[str, object]) -> dict[str, object]:
    """Bots should find the packages that the caller has. A stored run knows its own Python."""
    usual = shutil.which("python" if os.name == "nt" else "python3") or ""
    on_path = os.path.dirname(usual) == os.path.dirname(sys.executable)
    is_settled = on_path or any(options.get(it) for it in ("python", "resume", "run"))
    return dict(options) if is_settled else {**options, "python": sys.executable}


def run(
    command: str,
    options: Mapping[str, object],
    entries: Entries | None = None,
    scratch: str | None = None,
) -> _engine.Answer:
    """With `entries`, it is a command that can play bots."""
    options = dict(options) if entries is None else with_this_python(options)
    own = entries.sources(options) if entries else []
    observer = Observer(bool(options.pop("quiet", False)), scratch)
    callables = [source for _, _, source in own if isinstance(source, Source)]
    for source in callables:
        source.seed_shared_generators()
    try:
        with _chance.restoring([it for source in callables for it in source.generators]):
            return _engine.run(command, encoded(options), own, observer)
    finally:
        observer.close()
        for source in callables:
            source.print_first_fault()
