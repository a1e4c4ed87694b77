"""These tests run on Windows, with `roshambo`, `python`, `node` and `java` on the path.

`scripts/test-windows` runs them under Wine. `--basetemp` should be on another drive than `TEMP`.
"""

import ctypes
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def project():
    return Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def temp(tmp_path, monkeypatch):
    """Works in an awkward folder, and gives an empty `TEMP`, which has a short name as a user's does."""
    work = tmp_path / "Zoë's class (2) & 数学"
    work.mkdir()
    monkeypatch.chdir(work)
    folder = Path(tempfile.mkdtemp(prefix="José Núñez "))
    short = ctypes.create_unicode_buffer(1000)
    assert ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short))
    for name in ("TEMP", "TMP"):
        monkeypatch.setenv(name, short.value)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def examples(project):
    return shutil.copytree(project / "examples", Path("examples"))


@pytest.fixture
def roshambo():
    """Runs a command line, and gives all that it printed."""

    def run(line, status=0, typed=""):
        done = subprocess.run(
            f"roshambo {line}", input=typed, capture_output=True, encoding="utf-8", check=False
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture
def at_console():
    """Runs a command line in a console, and types each answer when its prompt shows. Gives the
    status and the screen."""

    def run(line, *dialogue):
        typist = Path(__file__).with_name("console.py")
        script = json.dumps([f"roshambo {line}", dialogue])
        output = subprocess.check_output(
            [sys.executable, typist, script],
            stdin=subprocess.DEVNULL,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        return json.loads(output)

    return run
