"""Bots on Windows' own Python, Node and Java."""

import csv
import ctypes
import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

IS_WINE = hasattr(ctypes.windll.ntdll, "wine_get_version")
PAPER = "def player(prev_play):\n    return 'P'\n"
# It holds a file open, so the file can be removed only when the bot has ended.
SLOW = """import random, time
held = open({path!r}, "a")
def player(prev_play):
    time.sleep(0.01)
    return random.choice("RPS")
"""
SLOW_RUN = "tournament bots/slow.py random --rounds 10 --matches 40 --seed 1 --out"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def column(path, name):
    with open(path, encoding="utf-8", newline="") as file:
        return {row["strategy"]: row[name] for row in csv.DictReader(file)}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def can_remove(path):
    try:
        os.remove(path)
    except PermissionError:
        return False
    return True


def test_each_convention_and_language_plays_as_on_linux(roshambo, examples, temp):
    bots = r"examples\bots\*.py examples\bots\*.js examples\languages\mirror.js"
    options = "--against random --rounds 50 --matches 2 --seed 7 --out run"
    roshambo(rf"tournament {bots} examples\languages\Counter.java {options}")
    won = column("run/pairs.csv", "rounds_won")
    del won["random"]
    assert won == {
        "Counter": "39",
        "beat_last": "25",
        "camp_player": "33",
        "contest_markov": "34",
        "kaggle_counter": "37",
        "mirror": "27",
        "school_histories": "32",
        "udacity_reflect": "40",
        "win_stay": "34",
    }
    assert not os.listdir(temp)
    assert "Nothing to play" in roshambo("tournament --resume run")


def test_several_matches_at_once_play_as_on_linux(roshambo):
    write(
        "bots/a.py", "import random\ndef player(prev_play): return 'RPS'[int(3 * random.random())]"
    )
    write("bots/b.js", 'exports.choose = (theirMoves) => "RPS"[Math.floor(3 * Math.random())];')
    java = 'class C { char choose() { return "RPS".charAt((int) (3 * Math.random())); } }'
    write("bots/C.java", java)
    roshambo("tournament bots --against copy --rounds 10 --matches 60 --seed 7 --out run")
    won = column("run/pairs.csv", "rounds_won")
    assert [won[name] for name in "abC"] == ["205", "188", "212"]
    # Only the moves of a match alone are timed.
    lines = [
        json.loads(line[9:]) for line in Path("run/journal.txt").read_text("utf-8").splitlines()
    ]
    assert sum(side[0] for line in lines for side in line.get("timed", [])) < 2 * 60 * 9


def test_bots_in_a_zip_run_on_every_runtime(roshambo, examples):
    with zipfile.ZipFile("bots.zip", "w") as archive:
        archive.write("examples/languages/Counter.java", "Counter.java")
        archive.writestr(
            "module.mjs",
            'import { it } from "./lib/it.mjs";\nexport const play = () => it ?? "rock";',
        )
        archive.writestr("lib/it.mjs", 'export const it = "paper";')
        archive.writestr("typed.ts", 'export function play(): string { return "paper"; }')
        archive.writestr("reads.py", "def player(prev_play):\n    return open('lib/m').read()\n")
        archive.writestr("lib/m", "P")
    roshambo("tournament bots.zip --against rockbot --rounds 10 --matches 1 --out run")
    assert column("run/standings.csv", "wins") == dict.fromkeys(
        ["Counter", "module", "reads", "typed"], "1"
    )


def test_a_class_in_a_zip_may_have_names_that_windows_forbids(roshambo, examples):
    with zipfile.ZipFile("class é.zip", "w") as archive:
        for path in Path("examples/class").rglob("*.*"):
            archive.write(path, path.relative_to("examples/class"))
        for name in ["aux.py", "why?.txt", "notes./a"]:
            text = PAPER if name.endswith(".py") else ""
            archive.writestr(f'Zoë "Z" Núñez_104_assignsubmission_file/{name}', text)
    roshambo('tournament "class é.zip" --class --feedback --rounds 20 --matches 2 --out run')
    matches = {"Ann Lee": "4", "Bo Chen": "4", 'Zoë "Z" Núñez': "4", "Cy Diaz": "0"}
    assert column("run/standings.csv", "matches") == matches
    assert len(list(Path("run/feedback").glob("*.html"))) == 4


def test_two_bots_whose_names_differ_only_in_case_are_not_mixed_up(roshambo):
    with zipfile.ZipFile("bots.zip", "w") as archive:
        archive.writestr("ann.py", PAPER)
        archive.writestr("Ann.py", PAPER.replace("P", "S"))
    assert "but for its letter case" in roshambo("tournament bots.zip copy", status=2)


def test_a_bot_lies_directly_in_the_home_folder(roshambo, temp, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(temp))
    write(temp / "Music/song.txt", "")
    write(temp / "data/move.txt", "paper")
    write(temp / "snake.py", "import fractions\n" + PAPER)
    script = """const fs = require("fs"); // Music to my ears
        exports.play = () => fs.existsSync("Mus" + "ic") ? "rock" : fs.readFileSync("data/move.txt", "utf8");"""
    write(temp / "script.js", script)
    bots = f'"{temp}\\snake.py" "{temp}\\script.js"'
    roshambo(f"tournament {bots} --against rockbot --rounds 5 --matches 2 --out run")
    assert column("run/standings.csv", "wins") == {"script": "2", "snake": "2"}
    assert "Nothing to play" in roshambo("tournament --resume run")


def test_an_active_virtual_environment_comes_before_python3(roshambo, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "venv"], check=True)
    write("venv/Lib/site-packages/installed.py", "")
    write("other/python3.bat", f'@"{sys.executable}" %*')
    folders = [os.path.abspath(it) for it in ("venv/Scripts", "other")]
    monkeypatch.setenv("PATH", os.pathsep.join([*folders, os.environ["PATH"]]))
    write("bots/bot.py", "import installed\n" + PAPER)
    assert "bot works" in roshambo(r"check bots\bot.py --rounds 5 --matches 1")


def test_a_command_and_parameters_take_full_paths(roshambo, examples):
    write("bots/it.py", "MOVE = 'R'\ndef player(prev_play):\n    return MOVE\n")
    bots = rf'"a={Path.cwd()}\bots\it.py:MOVE=P" "b=cmd:python examples\bots\beat_last.py"'
    roshambo(f"tournament {bots} --against rockbot --rounds 10 --matches 1 --out run")
    assert column("run/standings.csv", "wins") == {"a": "1", "b": "1"}


@pytest.mark.parametrize(
    ("kind", "statement"),
    [
        ("timeout", "while True: pass"),
        ("timeout", "time.sleep(60)"),
        ("crash", "os._exit(3)"),
        ("crash", "raise ValueError('é')"),
        pytest.param(
            "memory",
            "hoard = b'x' * 500_000_000; time.sleep(60)",
            marks=pytest.mark.skipif(IS_WINE, reason="Wine does not count a job's memory"),
        ),
    ],
)
def test_a_fault_forfeits_and_its_command_replays_it(roshambo, temp, kind, statement):
    body = f"if obs.step == 110:\n        {statement}\n    return 0"
    write("bots/a bot.py", f"import os, time\ndef agent(obs, conf):\n    {body}\n")
    limits = "--move-timeout 2 --bot-memory 200"
    roshambo(rf'tournament "bots\a bot.py" copy --rounds 112 --matches 1 {limits} --out "my run"')
    assert column("my run/faults.csv", "kind") == {"a bot": kind}
    log = Path("my run/faults.log").read_text("utf-8")
    command = log[log.index("roshambo match") :].splitlines()[0]
    assert b"forfeit" in subprocess.check_output(command, shell=True, stderr=subprocess.STDOUT)
    assert not os.listdir(temp)


def test_a_killed_run_leaves_no_bot_and_resumes(roshambo):
    write("bots/slow.py", SLOW.format(path=os.path.abspath("held")))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(f"roshambo {SLOW_RUN} run --threads 1", **quiet) as runner:
        journal = Path("run/journal.txt")
        wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 2)
        runner.kill()
    wait_until(lambda: can_remove("held"))
    assert not Path("run/pairs.csv").exists()
    roshambo("tournament --resume run")
    roshambo(f"{SLOW_RUN} whole")
    assert Path("run/pairs.csv").read_bytes() == Path("whole/pairs.csv").read_bytes()


def test_ctrl_c_saves_the_run_and_clears_up(roshambo, at_console, temp):
    write("bots/slow.py", SLOW.format(path=os.path.abspath("held")))
    status, screen = at_console(f"{SLOW_RUN} run --threads 1", ("left", "\x03"))
    assert status == 130 and "--resume" in screen
    assert can_remove("held") and not os.listdir(temp)
    roshambo("tournament --resume run")
    assert column("run/pairs.csv", "forfeits") == {"random": "0", "slow": "0"}
