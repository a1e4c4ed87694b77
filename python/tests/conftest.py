import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def fail_if_skipped(report):
    if report.skipped and not os.environ.get("ROSHAMBO_TEST_ALLOW_SKIP"):
        _file, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"{reason}\nUse scripts/test, or set ROSHAMBO_TEST_ALLOW_SKIP=1."
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def project():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def command():
    """Runs the package's own `roshambo`, and gives its JSON or else its text."""

    def run(line, status=0):
        words = [sys.executable, "-m", "roshambo", *line.split()]
        done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout) if "--json" in line else done.stdout + done.stderr

    return run
