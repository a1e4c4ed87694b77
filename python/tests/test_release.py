"""A release's notes, and its pages on PyPI and crates.io."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tomllib

HOME = "https://example.org/roshambo"


@pytest.fixture
def prepare(project):
    for name in ("README.md", "CHANGELOG.md", "Cargo.toml", "pyproject.toml"):
        shutil.copy(project / name, name)
    script = [sys.executable, project / "scripts/prepare-release", HOME, "abc"]
    return lambda line: subprocess.run([*script, *line.split()], capture_output=True, check=False)


def test_pages_and_notes_have_no_relative_link(prepare):
    assert prepare("--pages").returncode == prepare("--notes notes.md").returncode == 0
    readme, notes = (Path(name).read_text("utf-8") for name in ("README.md", "notes.md"))
    assert not re.findall(r"\]\((?!https://).*", readme + notes)
    assert (
        f"]({HOME}/raw/abc/docs/report.png)" in readme and f"]({HOME}/blob/abc/LICENSE)" in readme
    )
    crate, wheel = (tomllib.loads(Path(it).read_text()) for it in ("Cargo.toml", "pyproject.toml"))
    assert crate["package"]["repository"] == wheel["project"]["urls"]["Source"] == HOME


def test_a_tag_gets_only_the_notes_of_its_own_version(prepare):
    Path("Cargo.toml").write_text('workspace.package.version = "2.0.0"')
    Path("CHANGELOG.md").write_text("# Log\n\n## 2.0.0\n\n### Added\nNew\n\n## 1.0.0\nOld\n")
    assert prepare("--notes notes.md --tag v2.0.0").returncode == 0
    assert Path("notes.md").read_text() == "### Added\nNew\n"
    assert b"has version 2.0.0" in prepare("--notes notes.md --tag v1.0.0").stderr
    Path("CHANGELOG.md").write_text("# Log\n\n## Unreleased\nNew\n")
    assert b"must begin with '## 2.0.0'" in prepare("--notes notes.md --tag v2.0.0").stderr
