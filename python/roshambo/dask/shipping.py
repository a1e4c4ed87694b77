"""Packs the files that a tournament names, as the workers may share no file system with the driver."""

import glob
import io
import os
import re
import shlex
import tarfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomllib

MAX_BYTES = 500 << 20
NOT_SHIPPED = re.compile(r"\..*|__pycache__|target|node_modules|.*\.shards-\w+")
# What comes before and after the path in `--game=x.csv`, `v2=bot.py` or `bots.py::abbey`.
AROUND_PATH = re.compile(r"((?:--[\w-]+=)?(?:[^=:/]*=)?)(.*?)(::.*)?", re.DOTALL)
VARIED_GAMES = re.compile(r"((?:--vary=)?game=)(.*,.*)", re.DOTALL | re.IGNORECASE)
# Files with these suffixes are shipped without their folder.
ALONE = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".toml", ".zip", ".gz", ".tgz"}
# The options that can name files, besides the games in `vary`.
NAMING_FILES = ("strategies", "against", "game", "adapter", "names")


class RefusedError(Exception):
    """The tournament is wrong, so there is no use in trying again."""


def named_paths(word: str, base: Path) -> Iterator[Path]:
    """The files and folders that an argument, or a value in a config file, may name."""
    if games := VARIED_GAMES.fullmatch(word):
        for game in games[2].split(","):
            yield from named_paths(game, base)
    parts = AROUND_PATH.fullmatch(word)
    text = parts[2] if parts else word
    if text.startswith("cmd:"):
        # A command's absolute paths are programs that the workers must have.
        patterns = [glob.escape(it) for it in shlex.split(text[4:]) if not os.path.isabs(it)]
    else:
        patterns = [glob.escape(text), text] if text else []
    for pattern in patterns:
        for found in glob.glob(pattern, root_dir=base):
            path = Path(os.path.abspath(base / found))
            yield path
            if path.suffix == ".toml":
                options = tomllib.loads(path.read_text(encoding="utf-8-sig"))
                yield from option_paths(options, path.parent)


def option_paths(options: Mapping[str, Any], base: Path) -> Iterator[Path]:
    varied = options.get("vary")
    games = varied.get("game", []) if isinstance(varied, dict) else []
    lists = [options.get(key) or [] for key in NAMING_FILES]
    for values in [*lists, games.split(",") if isinstance(games, str) else games]:
        for value in values if isinstance(values, list) else [values]:
            yield from named_paths(str(value), base)


def files_to_ship(named: set[Path]) -> list[Path]:
    """A bot brings its folder, where its modules and data are; a table or a config comes alone."""
    alone = {path for path in named if path.suffix.lower() in ALONE}
    files = set(alone)
    for root in {path if path.is_dir() else path.parent for path in named - alone}:
        for folder, children, names in os.walk(root):
            if {"run.json", "grid.json", "pyvenv.cfg"} & set(names):
                children.clear()
                continue
            children[:] = [name for name in children if not NOT_SHIPPED.fullmatch(name)]
            files.update(Path(folder, name) for name in names if not name.startswith("."))
    return sorted(path for path in files if path.is_file())


def relative(word: str) -> str:
    """Makes an absolute path in an argument relative, as it would mean nothing on a worker."""
    if games := VARIED_GAMES.fullmatch(word):
        return games[1] + ",".join(map(relative, games[2].split(",")))
    parts = AROUND_PATH.fullmatch(word)
    if not parts or not os.path.isabs(parts[2]):
        return word
    return parts[1] + os.path.join(".", os.path.relpath(parts[2])) + (parts[3] or "")


def pack(named: set[Path], program: Path | None) -> tuple[bytes, str]:
    """An archive of all that the workers need, and the place of this directory in it."""
    here = Path.cwd()
    files = files_to_ship(named)
    if sum(path.stat().st_size for path in files) > MAX_BYTES:
        raise RefusedError(
            "the bots' folders hold over 500 MB; give the bots a folder of their own"
        )
    root = Path(os.path.commonpath([here, *files]))
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", dereference=True) as tar:
        for path in files:
            tar.add(path, Path("files", path.relative_to(root)).as_posix())
        if program:
            tar.add(program, "roshambo")
    return archive.getvalue(), Path("files", here.relative_to(root)).as_posix()
