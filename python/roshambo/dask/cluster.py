"""Hands out the shards, and keeps those that come back."""

import contextlib
import hashlib
import secrets
import shutil
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import cloudpickle  # type: ignore[import-untyped]
import distributed

from . import shard
from .shard import Job, keep_shard, play_shard
from .shipping import RefusedError

ATTEMPTS = 4
POLL_SECONDS = 0.5

# So that the scheduler and the workers need not have this package.
cloudpickle.register_pickle_by_value(shard)


class ClusterError(Exception):
    """The cluster cannot play the shards."""


class Cluster:
    """Dask waits for ever for workers that are absent, or that cannot load our tasks."""

    def __init__(self, client: Any, timeout: float) -> None:
        self.client = client
        self.timeout = timeout
        self.checked: set[str] = set()

    def await_workers(self) -> None:
        deadline = time.monotonic() + self.timeout
        address = self.client.scheduler.address
        if not self.client.nthreads():
            print(f"{address} has no workers; waiting {self.timeout:g} s for one", file=sys.stderr)
        while not (workers := set(self.client.nthreads())):
            if time.monotonic() >= deadline:
                raise ClusterError(f"{address} has no workers: start some, or wait longer")
            time.sleep(POLL_SECONDS / 10)
        if not workers <= self.checked:
            self.check_python()
            self.checked |= workers

    def check_python(self) -> None:
        """Functions travel as bytecode, which only the same minor version of Python can run."""
        versions = self.client.get_versions()
        workers = {f"the worker {name}": it for name, it in versions["workers"].items()}
        ours = "{}.{}".format(*sys.version_info)
        for name, version in (workers | {"the scheduler": versions["scheduler"]}).items():
            theirs = ".".join(version["host"]["python"].split(".")[:2])
            if theirs != ours:
                raise ClusterError(
                    f"{name} has Python {theirs}, and this driver has {ours}; "
                    "Dask needs the same version on all of them"
                )

    def finished(self, tasks: Iterable[Any]) -> Iterator[Any]:
        """Yields each task as it ends. Fails if the cluster loses all its workers."""
        waiting = set(tasks)
        while waiting:
            self.await_workers()
            with contextlib.suppress(TimeoutError):
                distributed.wait(waiting, POLL_SECONDS, "FIRST_COMPLETED")  # type: ignore[no-untyped-call]
            done = {task for task in waiting if task.done()}
            waiting -= done
            yield from done


class Shards:
    """A job's finished shards, which wait beside its `out` until they are merged."""

    def __init__(self, job: Job, archive: bytes, out: Path, seed: str | None) -> None:
        # They are reused only by the very same job.
        identity = hashlib.sha256(repr((job, seed)).encode() + archive).hexdigest()[:12]
        self.root = Path(f"{out}.shards-{identity}")
        self.root.mkdir(parents=True, exist_ok=True)
        self.folders = {number: self.root / str(number) for number in range(1, job.shards + 1)}
        # Always draw a seed, as only the shards can tell whether it is needed.
        drawn = self.root / "seed"
        if not drawn.exists():
            drawn.write_text(str(secrets.randbits(53)))
        seeds = [f"--drawn-seed={drawn.read_text()}", *[f"--seed={seed}"] * bool(seed)]
        job = replace(job, arguments=[*seeds, *job.arguments], hidden=(*job.hidden, self.root, out))
        self.job = replace(job, hidden=tuple(path.resolve() for path in job.hidden))
        self.archive = archive

    def missing(self) -> list[int]:
        return [number for number, folder in self.folders.items() if not folder.exists()]

    def remove(self) -> None:
        shutil.rmtree(self.root)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if len(self.missing()) == len(self.folders):
            self.remove()

    def play(self, cluster: Cluster, progress: Callable[[int, int], None]) -> None:
        """Plays those that are missing. Dask itself moves the work of a worker that dies."""
        cluster.await_workers()
        client, total = cluster.client, len(self.folders)
        with warnings.catch_warnings():
            # As a task rather than scattered data, the archive outlives any worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            shipped = client.submit(bytes, self.archive)
        for _ in range(ATTEMPTS):
            tasks = {
                client.submit(play_shard, self.job, shipped, number, pure=False): number
                for number in self.missing()
            }
            try:
                for task in cluster.finished(tasks):
                    self.keep(task, tasks[task])
                    progress(total - len(self.missing()), total)
            finally:
                client.cancel([task for task in tasks if not task.done()])
        if self.missing():
            raise ClusterError(
                f"some shards failed {ATTEMPTS} times; the same job tries them again"
            )

    def keep(self, task: Any, number: int) -> None:
        try:
            result = task.result()
        except Exception as error:  # noqa: BLE001 - a worker can fail in any way
            print(f"Shard {number} was lost: {error}", file=sys.stderr)
            return
        if isinstance(result, str):
            raise RefusedError(result)
        keep_shard(result, self.folders[number])
