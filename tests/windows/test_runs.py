"""Results and stored runs."""

import ctypes
import msvcrt
import shutil
import subprocess
from pathlib import Path

import pytest

TABLES = ["standings.csv", "ratings.csv", "pairs.csv", "win_probability.csv"]


def tables(folder):
    return [Path(folder, name).read_bytes() for name in TABLES]


def held_by_excel(path):
    """Others may read the file, but not write, rename or remove it."""
    read_and_write, share_read, existing = 0xC000_0000, 1, 3
    handle = ctypes.windll.kernel32.CreateFileW(path, read_and_write, share_read, 0, existing, 0, 0)
    return open(msvcrt.open_osfhandle(handle, 0))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("small", "--game rpsls --matches 20"),
        ("rps", ""),
        ("rpsls", "--game rpsls"),
        ("competition", "--preset competition --matches 100"),
    ],
)
def test_a_reference_tournament_has_the_same_bytes(roshambo, project, name, options):
    roshambo(f"tournament {options} --out run")
    assert tables("run") == tables(project / "results" / name)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_run_from_linux_opens(roshambo, project, version):
    stored = project / f"tests/fixtures/run-v{version}"
    shutil.copytree(stored, "run", ignore=shutil.ignore_patterns("*.csv"))
    roshambo("report run")
    then, now = (Path(it, "pairs.csv").read_bytes().splitlines() for it in (stored, "run"))
    assert all(new.startswith(old) for old, new in zip(then, now, strict=True))


def test_shards_are_merged_by_a_pattern(roshambo):
    roshambo("tournament core --out whole")
    for part in (1, 2):
        roshambo(rf"tournament core --shard {part}/2 --out parts\{part}")
    roshambo(r"merge parts\* --out merged")
    assert tables("merged") == tables("whole")


def test_a_csv_that_excel_holds_is_named_and_written_later(roshambo):
    roshambo('tournament core --matches 10 --out "my run"')
    before = tables("my run")
    with held_by_excel("my run/standings.csv"):
        said = roshambo('tournament core --matches 20 --out "my run"', status=1)
    assert "cannot write standings.csv" in said and "open in a spreadsheet" in said
    assert tables("my run")[0] == before[0] and tables("my run")[2] != before[2]

    subprocess.run(said.split("`")[1], shell=True, check=True, capture_output=True)
    roshambo("tournament core --matches 20 --out fresh")
    assert tables("my run") == tables("fresh")
    assert not Path("my run/kept").exists()


def test_the_other_commands_write_their_files(roshambo, examples):
    for line, file in [
        ("tournament core --matches 5 --vary noise=0,0.1 --out grid", "grid/report.html"),
        (r"population grid\cells\noise=0 --out alive", "alive"),
        (r"report grid\cells\noise=0 --plots plots", "plots"),
        ("tournament copy clever --matches 5 --save-moves --out run", "run/tournament.xlsx"),
        (r"study run\moves.csv --out study", "study"),
        ("match copy clever --run run --html match.html", "match.html"),
        ("evolve --against copy --budget 2000 --out é.xlsx", "é.xlsx"),
        ("tune markov:order=1..2 --against copy --budget 200 --out tuned", "tuned"),
        (r"rules examples\games\fire-water.csv --out clean.csv", "clean.csv"),
    ]:
        roshambo(line)
        assert Path(file).exists(), line


def test_a_table_that_excel_holds_still_plays(roshambo, examples):
    with held_by_excel("examples/tables/beat-last.csv"):
        assert "beat-last works" in roshambo(r"check examples\tables\beat-last.csv")
