"""What a worker does with a shard, and how its files come back."""

import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import distributed

STORED = {"run.json", "journal.txt", "grid.json"}
# In a job's program, these stand for the worker's Python and for the program that was shipped.
PYTHON, SHIPPED = "<python>", "<shipped>"

# The files of a run or a grid, by their paths in its folder.
Run = dict[str, bytes]


@dataclass(frozen=True)
class Job:
    """What every shard needs. Paths are relative to the root of the shipped files."""

    program: list[str]
    arguments: list[str]
    directory: str
    shards: int
    # What bots may not read on the driver's machine, which a worker may share.
    hidden: tuple[Path, ...] = ()
    # A pickle for the program to read.
    payload: bytes = b""


def in_python(module: str) -> list[str]:
    """With -P, a bot called `random.py` hides nothing from it."""
    return [PYTHON, "-P", "-m", module]


def play_shard(job: Job, archive: bytes, number: int) -> Run | str:
    """On a worker: the files of the finished shard, or why roshambo refused to play it."""
    local = Path(distributed.get_worker().local_directory)
    # The shards of all the workers on a machine lie together, so that one rule hides them all.
    runs = local.parent / "roshambo-runs"
    runs.mkdir(exist_ok=True)
    spilled = local.parent.glob("*/storage")
    hidden = [*job.hidden, runs, *spilled] if job.hidden else []
    with (
        tempfile.TemporaryDirectory(dir=local) as scratch,
        tempfile.TemporaryDirectory(dir=runs) as out,
    ):
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            # Python 3.11.2, as in Debian 12, has no filters.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(scratch)
        directory = Path(scratch, job.directory)
        directory.mkdir(parents=True, exist_ok=True)
        # Where it can, the shard ends with its worker.
        tether = ["setpriv", "--pdeathsig", "KILL"] if shutil.which("setpriv") else []
        here = {PYTHON: sys.executable, SHIPPED: f"{scratch}/roshambo"}
        command = [*tether, *(here.get(it, it) for it in job.program), "tournament", "--quiet"]
        command += ["--threads=1", f"--shard={number}/{job.shards}", f"--out={out}"]
        command += [*(f"--hide={path}" for path in hidden), *job.arguments]
        # What the payload refers to must be found as it would be in the worker itself.
        given = job.payload and pickle.dumps(list(map(os.path.abspath, sys.path))) + job.payload
        done = subprocess.run(command, cwd=directory, input=given, capture_output=True, check=False)
        said = done.stderr.decode(errors="replace").strip()
        if done.returncode == 2:
            return said.splitlines()[-1].removeprefix("error: ")
        if done.returncode != 0:
            raise RuntimeError(f"status {done.returncode}: {said}")
        files = (path for path in Path(out).rglob("*") if path.name in STORED)
        run = {path.relative_to(out).as_posix(): path.read_bytes() for path in files}
        return moved(run, lambda folder: os.path.relpath(folder, directory.resolve()))


def moved(run: Run, move: Callable[[str], str]) -> Run:
    """Applies `move` to the run's working directory, which its paths are relative to."""
    manifests = {name: json.loads(data) for name, data in run.items() if name.endswith(".json")}
    for manifest in manifests.values():
        manifest["working_directory"] = move(manifest["working_directory"])
    return run | {name: json.dumps(manifest).encode() for name, manifest in manifests.items()}


def keep_shard(run: Run, folder: Path) -> None:
    draft = folder.with_suffix(".draft")
    for name, data in moved(run, os.path.abspath).items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
    draft.rename(folder)
