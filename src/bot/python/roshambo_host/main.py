"""Reads the runner's options, which come as pairs of a name and a value, and acts on them."""

import os
import sys

from .serve import HostedBot, serve
from .wire import Wire, as_bytes

CLASSES = {
    "adapter": "Adapter",
    "axelrod": "Axelrod",
    "axelrod_library": "AxelrodLibrary",
    "carykh": "Carykh",
    "freecodecamp": "FreeCodeCamp",
    "histories": "Histories",
    "kaggle": "Kaggle",
    "openspiel": "OpenSpiel",
    "pltw": "Pltw",
    "roshambo": "Roshambo",
    "rpscontest": "RpsContest",
    "rpscontest_on_3": "RpsContestOn3",
    "udacity": "Udacity",
}


def main():
    # type: () -> None
    options = dict(zip(sys.argv[1::2], sys.argv[2::2]))
    convention = options.get("convention", "")
    if not convention:
        return prepare(int(options["prepare"]), "compile" in options)
    if convention == "protocol":
        return run_as_program(options)
    if convention == "rpscontest" and sys.version_info[0] == 2:
        from .rpscontest import hand_over_if_written_for_3

        hand_over_if_written_for_3(options)
    serve(hosted_bot(Wire(), options))


def hosted_bot(wire, options):
    # type: (Wire, dict[str, str]) -> HostedBot
    convention = options["convention"]
    if convention == "rpscontest" and sys.version_info[0] > 2:
        convention = "rpscontest_on_3"
    name = CLASSES[convention]
    module = __import__("roshambo_host." + convention, fromlist=[name])
    bot = getattr(module, name)(wire, options)  # type: HostedBot
    return bot


def prepare(major, compiles):
    # type: (int, bool) -> None
    """If this interpreter's version is suitable, compiles the host and prints its paths."""
    if sys.version_info[0] != major or sys.version_info[1] < {2: 7, 3: 8}[major]:
        return
    from .watch import interpreter

    if compiles:
        compile_host()
    prefixes = ("prefix", "exec_prefix", "base_prefix", "base_exec_prefix", "real_prefix")
    lines = ["prefix " + getattr(sys, name) for name in prefixes if hasattr(sys, name)]
    lines += ["path " + folder for folder in search_path()]
    lines += ["version " + interpreter(), "python " + sys.executable]
    os.write(1, as_bytes("\n" + "\n".join(lines) + "\n"))


def compile_host():
    # type: () -> None
    import py_compile

    folder = os.path.dirname(__file__)
    for name in os.listdir(folder):
        if name.endswith(".py"):
            # On Python 2 the modules for Python 3 fail to compile, which does no harm.
            py_compile.compile(os.path.join(folder, name))


def search_path():
    # type: () -> list[str]
    """Where a bot's imports will be looked for, besides its own folders."""
    given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    # For a bot these start from its working folder.
    relative = [os.path.abspath(folder) for folder in given if not os.path.isabs(folder)]
    folders = [folder for folder in sys.path[1:] if folder not in relative]
    # `pip install -e` may leave a finder that maps each package to its source.
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    sources = [path for finder in finders for path in getattr(finder, "MAPPING", {}).values()]
    return folders + [path if os.path.isdir(path) else path + ".py" for path in sources]


def run_as_program(options):
    # type: (dict[str, str]) -> None
    """As `python PATH` would, except that a neighbour cannot hide a standard module."""
    import io

    from .file_bot import IS_ASKED, new_module
    from .source import compiled, read_source
    from .watch import watch

    path = options["path"]
    watch(options)
    if "multiprocessing" in options["imports"]:
        from .old_libraries import fork_by_default

        fork_by_default()
    source = read_source(path)
    code = compiled(with_parameters(source, options) if IS_ASKED else source, path)
    if "forks" in options:
        from .forks import fork_for_each_match

        fork_for_each_match(options["imports"].split())
    sys.argv[:] = [path]
    sys.path.extend([os.path.dirname(path), os.path.dirname(options["home"])])
    if "project" in options:
        sys.path.append(options["project"])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, write_through=False)
    exec(code, new_module("__main__", path))


def with_parameters(source, options):
    # type: (str, dict[str, str]) -> object
    """A program's syntax tree, with its constants set. One that may read `param` lines is left to
    declare its parameters itself."""
    import re

    from .answers import Failure
    from .argument_sites import sites_in
    from .parameters import set_in
    from .source import parsed

    tree = parsed(source, options["path"])
    reads_lines = bool(re.search(r"""["']param\b""", source) or options["modules"])

    def refuse(note):
        # type: (str) -> None
        raise Failure(note)

    try:
        lines = set_in(tree, sites_in(tree, [], None), refuse, not reads_lines)
    except Failure as error:
        sys.exit(str(error))
    if not reads_lines:
        os.write(1, as_bytes("".join(lines)))
    return tree
