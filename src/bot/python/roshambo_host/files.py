"""Copy-on-write for a bot's working folder, which starts as links to the bot's own files."""

from __future__ import annotations

import builtins
import io
import os
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .inputs import Inputs

# Where Kaggle puts a submission's files, and a notebook's. The working folder stands in for both.
KAGGLE_FOLDERS = ("/kaggle_simulations/agent", "/kaggle/working")


def copy_on_write(inputs: Inputs, on_relative_read: Callable[[str], None]) -> None:
    work, real_open = os.path.join(os.getcwd(), ""), io.open

    def open_own(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if isinstance(file, (str, os.PathLike)):
            if isinstance(file, str) and file.startswith(KAGGLE_FOLDERS):
                file = without_kaggle_folders(file)
            if not set(mode).isdisjoint("wax+"):
                path = os.path.abspath(os.fsdecode(file))
                if path.startswith(work):
                    inputs.paused = True
                    try:
                        copy_links(work, path[len(work) :].split(os.sep))
                    finally:
                        inputs.paused = False
            elif not os.path.isabs(file):
                name = os.path.normpath(os.fsdecode(file))
                top = name.split(os.sep)[0]
                if top in inputs.shown and not inputs.has_written(name, True):
                    on_relative_read(name)
        return real_open(file, mode, *arguments, **keywords)

    builtins.open = io.open = open_own


def hide_from_import(path: str, imports: list[str]) -> None:
    """A bot called `xgboost.py` that imports `xgboost` means the package, even if it is missing."""
    own = os.path.splitext(os.path.basename(path))[0]

    class Missing:
        def find_spec(self, name: str, *_: object) -> None:
            if name == own:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    if own not in sys.modules and any(name.split(".")[0] == own for name in imports):
        from importlib.util import find_spec

        # Its own folder is not on the path yet.
        if not find_spec(own):
            sys.meta_path.insert(0, Missing())


def without_kaggle_folders(text: str) -> str:
    for folder in KAGGLE_FOLDERS:
        text = text.replace(folder, ".")
    return text


def copy_links(path: str, steps: list[str]) -> None:
    """Replaces each link along the path with a folder of links, or at its end with a copy."""
    for step in steps:
        path = os.path.join(path, step)
        if not os.path.islink(path):
            continue
        original = os.path.realpath(path)
        os.unlink(path)
        if os.path.isdir(original):
            os.mkdir(path)
            for name in os.listdir(original):
                os.symlink(os.path.join(original, name), os.path.join(path, name))
        else:
            import shutil

            shutil.copyfile(original, path)
