"""Tells the runner which paths a bot uses, and redirects its reads to its snapshot.

Each record is appended to a file before the use, and ends with a NUL:

    found ACCESS:NAME     ACCESS is find, size, read or list, and NAME is a path, absolute or from
                          the bot's folder; or ACCESS is import, and NAME is a module
    missed ACCESS:NAME    the same, for a path that does not exist
    written read:NAME     the bot changes that file itself, which only an unconfined one can
    unwatched -           it runs compiled code or another program, whose reading we cannot see
    interpreter TEXT

`watch.py` makes the calls. An audit hook would be simpler, but it slows down `id` and `exec`, and
does not see `os.stat`.
"""

import os
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

FIND, SIZE, READ, LIST, CREATE, UPDATE = "find", "size", "read", "list", "create", "update"
CHANGES = (CREATE, UPDATE)
KERNEL_FOLDERS = ["/proc/", "/sys/", "/dev/"]
# The originals, saved before `watch.py` wraps them.
access, listdir = os.access, os.listdir
encode = getattr(os, "fsencode", str)  # type: Any


def folder(path):
    # type: (str) -> str
    return os.path.abspath(path).rstrip(os.sep) + os.sep


def as_text(path):
    # type: (Any) -> str
    if type(path) is str:
        return path
    if sys.version_info[0] > 2:
        return os.fsdecode(path)
    return "" + (path.encode("utf-8") if isinstance(path, type(u"")) else path)  # fmt: skip


def working_folder():
    # type: () -> str
    try:
        return os.getcwd()
    except OSError:
        return ""


def is_library(path):
    # type: (str) -> bool
    return "site-packages" in path or "dist-packages" in path


class Inputs(object):
    def __init__(self, path, original, root):
        # type: (str, str, str) -> None
        """`root` holds the snapshot, with the folders above the bot's."""
        self.log = os.open(
            os.environ["ROSHAMBO_INPUTS"], os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)
        )
        self.logged = set()  # type: set[bytes]
        self.offset = 0
        self.own_name = os.path.basename(path)
        self.work, self.copy = folder("."), folder(os.path.dirname(path))
        self.original = folder(original)
        self.shown = set(listdir(self.work))
        # These may lie inside the user's folder, but are not the bot's.
        self.standard = folder(os.path.dirname(os.__file__))
        others = [folder(os.path.join(self.work, "..", "..")), self.standard] + KERNEL_FOLDERS
        self.others = [it for it in others if not self.original.startswith(it)]
        self.root = folder(root) if root else self.copy
        self.search_path = set(sys.path)
        # The innermost counts: a bot in a home folder may have Python and the scratch folder below it.
        own = [self.work, self.copy, self.root, self.original, folder(os.path.realpath(original))]
        self.starts = sorted(own + self.others, key=len, reverse=True)
        self.above = {
            it[: at + 1] for it in self.starts for at in range(len(it)) if it[at] == os.sep
        }
        # For each recorded use: its path in the snapshot, whether that existed, and the result.
        self.repeated = {}  # type: dict[object, tuple[str, bool, Any]]
        # The paths that the bot has written, each with whether it is in the working folder.
        self.written = set()  # type: set[tuple[str, bool]]
        self.paused = False

    def record(self, word, text):
        # type: (str, str) -> None
        line = encode(word + " " + text.replace(os.sep, "/"))
        if line in self.logged:
            return
        # An earlier match, in another fork, has usually logged it.
        os.lseek(self.log, self.offset, os.SEEK_SET)
        more = os.read(self.log, os.fstat(self.log).st_size - self.offset)
        self.offset += len(more)
        self.logged.update(more.split(b"\0"))
        if line not in self.logged:
            os.write(self.log, line + b"\0")
            self.logged.add(line)

    def locate(self, path):
        # type: (Any) -> tuple[str, str] | None
        """Splits a path into its base (the working folder, the snapshot or the user's folder) and
        the rest. The base is empty for a path outside all three."""
        try:
            path = as_text(path)
            # Most are a library's, with nothing to resolve.
            is_plain = path[:1] == "/" and "/." not in path and "//" not in path
            path = path + os.sep if is_plain and path[-1] != "/" else folder(path)
        except (TypeError, OSError):
            return None
        if self.paused:
            return None
        start = next((it for it in self.starts if path.startswith(it)), "")
        name = path[len(start) : -1]
        if start in self.others or is_library(name) or "__pycache__" in name or "\0" in name:
            return None
        if start == self.root != self.copy:
            return "", os.path.relpath(path, self.copy)
        return start, name or ("" if start else path)

    def use(self, path, how):
        # type: (Any, str) -> Any
        """Records a use, and gives the path to use. Reading is from the snapshot, and writing goes
        to the working folder or the user's."""
        # Some bots open a file for every move.
        key = (path, how, working_folder()) if type(path) is str and not self.paused else None
        known = self.repeated.get(key)
        if known and access(known[0], os.F_OK) == known[1]:
            return known[2]
        located = self.locate(path)
        if not located:
            return path
        start, name = located
        place_in_copy = os.path.join(self.copy, name)
        found = access(place_in_copy, os.F_OK)
        in_work = start == self.work
        is_own = self.has_written(name, in_work)
        # Resolving a path looks at each folder above the bot's, and those differ between machines.
        is_above = folder(place_in_copy) in self.above
        if how != CREATE and not is_own and name != self.own_name and (how == LIST or not is_above):
            self.record(
                "found" if found else "missed", (READ if how == UPDATE else how) + ":" + name
            )
        if not start:
            place = ""  # type: str
        elif is_own or how in CHANGES:
            place = start if in_work else self.original
        else:
            place = start if in_work and not self.lacks_link(name) else self.copy
        if place != start:
            path = encode(place + name) if isinstance(path, bytes) else place + name
        if key:
            self.repeated[key] = place_in_copy, found, path
        return path

    def wrote(self, path):
        # type: (Any) -> None
        """Records a write that has succeeded."""
        located = self.locate(path)
        if located:
            start, name = located
            if (name, start == self.work) not in self.written:
                self.repeated.clear()
            self.written.add((name, start == self.work))
            if start != self.work:
                self.record("written", "read:" + name)

    def forget_writes(self):
        # type: () -> None
        self.written.clear()
        self.repeated.clear()

    def has_written(self, name, in_work):
        # type: (str, bool) -> bool
        """Whether the bot wrote it, or made a folder that it is in."""
        while self.written and name != os.path.dirname(name):
            if (name, in_work) in self.written:
                return True
            name = os.path.dirname(name)
        return False

    def lacks_link(self, name):
        # type: (str) -> bool
        """Whether the snapshot has this path but the working folder has no link to it."""
        top = name.split(os.sep)[0]
        if top in self.shown or access(self.work + top, os.F_OK):
            return False
        return access(self.copy + top, os.F_OK)
