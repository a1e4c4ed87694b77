"""Runs the driver on a local cluster of its own, and kills a worker in the middle of a shard."""

import os
import signal
import subprocess
import sys
import time

from distributed import Client


def pid_if_playing(dask_worker):
    playing = any(str(task.key).startswith("play_shard") for task in dask_worker.state.executing)
    return os.getpid() if playing else None


if __name__ == "__main__":
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        driver = subprocess.Popen(
            [sys.executable, *sys.argv[1:], "--scheduler", client.scheduler.address]
        )
        while driver.poll() is None:
            if busy := [pid for pid in client.run(pid_if_playing).values() if pid]:
                os.kill(busy[0], signal.SIGKILL)
                print("killed a worker", flush=True)
                break
            time.sleep(0.01)
        status = driver.wait()
    sys.exit(status)
