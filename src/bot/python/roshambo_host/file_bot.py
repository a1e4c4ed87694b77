"""The base class of bots in a Python file, which are loaded afresh for each match."""

import gc
import os
import sys

from . import TYPE_CHECKING, chance, together
from .answers import Failure
from .serve import HostedBot
from .source import compiled, parsed, read_source
from .watch import watch
from .wire import as_bytes

if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    from .calls import Seat
    from .serve import Move
    from .sites import Site
    from .wire import Match

# The runner gives it parameters, or wants to know which it has.
IS_ASKED = "ROSHAMBO_PARAMETERS" in os.environ
# The flag of a function that has `*arguments`.
TAKES_ANY_NUMBER = 0x04
# Neither `__main__` nor the name of any real module.
MODULE = "roshambo_bot"
# Modules that a source with these words loads lazily, without an import statement.
LOADED_ON_USE = [(["numpy"], "numpy"), (["import torch", "optim"], "torch._dynamo")]
# Kaggle and Colab have these, so people import them from habit.
CHARTS = ("matplotlib", "seaborn", "plotly", "IPython")
NUMPY_2_ERRORS = (
    "0-dimensional arrays",
    "too large to convert to C",
    "out of bounds for",
    "with a sequence",
    "module 'numpy' has no attribute",
    "cannot be interpreted as an integer",
)
NUMPY_1 = "run 'conda create -n old -c conda-forge python=3.11 numpy=1.26' and give --python"


class FileBot(HostedBot):
    #: Top-level code that calls any of these starts a game, and is left out.
    signs_of_a_game = ("input",)  # type: tuple[str, ...]
    #: For Python 2 that was translated: gives that version's built-ins.
    built_ins = None  # type: Any
    #: How many arguments the convention passes to the entry point, at most.
    passed = 2

    def prepare(self):
        # type: () -> None
        self.source = read_source(self.path)
        if self.options["modules"] and sys.version_info[0] > 2:
            from .compiled_modules import compile_once

            # Before reads are tracked, as the bot may never load these modules.
            folder = os.path.dirname(self.path)
            compile_once([os.path.join(folder, it) for it in self.options["modules"].split()])
        self.entry, imports = self.options.get("entry", ""), self.options["imports"].split()
        # The user's file, as if it lay in the folder that it runs from.
        home = self.options["home"]
        if "cells" in self.options and sys.version_info[0] > 2:
            from . import cells

            self.cells = cells.Cells(self.options["cells"], os.path.basename(home))
            if self.path.endswith(cells.CODE):
                wanted = [self.entry] if self.entry else self.options["used"].split()
                self.source, imports = self.cells.needed_for(wanted, self.source, self.path)
        self.inputs = watch(self.options)
        self.import_libraries(imports)
        chance.fill_in_missing_seeds()
        if sys.version_info[0] > 2:
            from . import files, old_libraries

            files.copy_on_write(self.inputs, self.opens_neighbour)
            old_libraries.restore()
            files.hide_from_import(self.path, imports)
        self.folders = [os.path.dirname(self.path), os.path.dirname(home), os.getcwd()]
        # Last, so that a neighbour called `random.py` hides nothing.
        sys.path.extend(self.folders)
        if "project" in self.options:
            sys.path.append(self.options["project"])
        sys.argv[:] = [self.path]
        self.before = list(sys.path), dict(os.environ), sys.stdout, sys.stderr
        self.code = self.compile(self.source)

    def is_self_contained(self):
        # type: () -> bool
        return together.is_self_contained(self.source, self.path)

    def start(self, match):
        # type: (Match) -> Move
        move = self.caller(self.entry_point(self.load(match)), self.seat(match))
        self.wire.say("loaded", self.entry)
        return move

    def caller(self, bot, seat):
        # type: (Any, Seat) -> Move
        """Asks the loaded entry point for its moves."""
        raise NotImplementedError

    def import_libraries(self, names):
        # type: (list[str]) -> None
        """Imports them once for all matches. The bot's own import reports a missing one."""
        late = [name for words, name in LOADED_ON_USE if all(it in self.source for it in words)]
        for name in names + late:
            try:
                __import__(name)
            except (Exception, SystemExit):
                continue
        if "numpy" in sys.modules:
            __import__("numpy.random")

    def opens_neighbour(self, name):
        # type: (str) -> None
        """Called when the bot reads one of its own files by a relative path."""

    def compile(self, source):
        # type: (str) -> CodeType
        has_game = any(sign in source for sign in self.signs_of_a_game)
        if any(it.split(".")[0] in CHARTS for it in self.options["imports"].split()):
            from . import charts

            source = charts.without_unused_imports(source, self.path, CHARTS)
        has_numpy_2 = getattr(sys.modules.get("numpy"), "__version__", "1.")[:2] != "1."
        loosens = has_numpy_2 and any(it in source for it in ("int(", "float(", "**", "<<"))
        if not has_game and not loosens and not IS_ASKED:
            return compiled(source, self.path)
        from . import no_game, old_numpy

        try:
            tree = parsed(source, self.path)
            if has_game:
                no_game.leave_out_game(tree, set(self.signs_of_a_game))
            self.set_parameters(tree)
            return compiled(old_numpy.loosened(tree) if loosens else tree, self.path)
        except RecursionError:
            # A very long expression can be compiled, but is too deep to walk as a tree.
            if IS_ASKED:
                raise Failure("has an expression that is too long to set parameters in")
            return compiled(source, self.path)

    def set_parameters(self, tree):
        # type: (Any) -> None
        """Edits the syntax tree, and tells the runner which there are, if it has asked."""
        if not IS_ASKED:
            return
        from .parameters import set_in

        def note(text):
            # type: (str) -> None
            self.wire.note(self.options["name"] + " " + text)

        for line in set_in(tree, self.sites(tree), note):
            os.write(self.wire.outgoing, as_bytes(line))

    def sites(self, tree):
        # type: (Any) -> list[Site]
        from .argument_sites import sites_in

        return sites_in(tree, [self.entry] if self.entry else [], self.passed)

    def fresh_globals(self, match, name=MODULE):
        # type: (Match, str) -> dict[str, Any]
        chance.seed(match.seed)
        namespace = new_module(name, self.path)
        if self.built_ins:
            namespace["__builtins__"] = self.built_ins()
        if name == MODULE and "from ." in self.source:
            # As a package it can reach its neighbours by relative imports.
            namespace.update(__package__=name, __path__=[os.path.dirname(self.path)])
        return namespace

    def load(self, match):
        # type: (Match) -> dict[str, Any]
        namespace = self.fresh_globals(match)
        exec(self.code, namespace)
        return namespace

    def entry_point(self, namespace):
        # type: (dict[str, Any]) -> Any
        if not callable(namespace.get(self.entry)):
            raise Failure("has no function or class called " + self.entry + " once it is loaded")
        return namespace[self.entry]

    def forget(self):
        # type: () -> None
        own = tuple(os.path.join(folder, "") for folder in self.folders)
        for name, module in list(sys.modules.items()):
            path = getattr(module, "__dict__", {}).get("__file__") or ""
            # A virtual environment may be inside the bot's folder too.
            package = name.split(".")[0]
            if any(path.startswith(start + package) for start in own) or package == MODULE:
                del sys.modules[name]
        sys.path[:], environment, sys.stdout, sys.stderr = self.before
        sys.path_importer_cache.clear()
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
        os.chdir(self.folders[-1])
        self.inputs.forget_writes()
        gc.collect()

    def advice(self, error):
        # type: (BaseException) -> str
        if isinstance(error, EOFError):
            return "; a bot gets no input from the keyboard"
        install = "install it for this Python, or choose another with --python"
        if isinstance(error, ImportError) and "No module named" in str(error):
            if self.is_denied(str(error).rpartition(" ")[2].strip("'")):
                return "; it is outside the bot's own work, so it needs --bot-read with its folder"
            own = "hand it in with the bot if it is your own, or else "
            return "; " + own * ("unpacked" in self.options) + install
        if "numpy" in sys.modules and any(words in str(error) for words in NUMPY_2_ERRORS):
            return "; if it was written for numpy 1, " + NUMPY_1
        if isinstance(error, KeyError) and is_from_environ():
            return "; a bot gets a variable only with --bot-env"
        return ""

    def is_denied(self, module):
        # type: (str) -> bool
        """Whether a module that was not found is there, in a folder that the bot may not list."""
        self.inputs.paused = True
        original = self.options["original"]
        above = [os.path.join(original, *[os.pardir] * steps) for steps in (1, 2, 3)]
        folders = sys.path + [original] + above * ("unpacked" not in self.options)
        stems = [os.path.join(folder, *module.split(".")) for folder in folders]
        files = [stem + end for stem in stems for end in (".py", os.sep)]
        found = any(os.path.exists(file) for file in files if file != self.path)
        self.inputs.paused = False
        return found and module + ".py" != os.path.basename(self.path)


def is_from_environ():
    # type: () -> bool
    """Whether the error that is being handled was raised by `os.environ`."""
    last = sys.exc_info()[2]
    while last and last.tb_next:
        last = last.tb_next
    return last is not None and last.tb_frame.f_locals.get("self") is os.environ


def new_module(name, path):
    # type: (str, str) -> dict[str, Any]
    """A real module, as `pickle` and `dataclasses` look a class's module up by its name."""
    module = type(sys)(name)
    module.__file__ = path
    # Python 2 empties a module that nothing refers to, and `__main__` is still running.
    sys.modules.setdefault("roshambo_start", sys.modules["__main__"])
    sys.modules[name] = module
    return module.__dict__
