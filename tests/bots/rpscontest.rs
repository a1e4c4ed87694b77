use crate::common::{Sandbox, assert_has, project, skip};
use crate::{assert_all_work, checked, initials, moves, with};
use std::path::PathBuf;
use std::process::Command;

/// Each is true, or runs, on Python 2.7 alone.
const PYTHON_2: &str = r#"# -*- coding: utf-8 -*-
"""Saved in C:\Users\Né."""
import itertools, math, operator, random, string, sys
from collections import defaultdict
print "round", input,
if input: print >>sys.stderr, "%s" % input; print
print("%d") % 1
assert __name__ == "__main__" and 7 / 2 == 3 and -7 / 2 == -4 and 7 / 2.0 == 3.5
half = [7]
half[0] /= 2
assert half == [3] and 10L + 010 == 18 and 1 <> 2 and `1 + 1` == "2" and ur"\d" == "\\d"
assert range(2) + [2] == map(int, "012") == filter(lambda x: x < 3, xrange(5))
assert zip("ab", "cd")[0] == ("a", "c") and filter(str.isupper, "aB") == "B"
assert map(None, [1], [2, 3]) == [(1, 2), (None, 3)] and reduce(operator.add, [1, 2]) == 3
d = {1: 2}
assert d.has_key(1) and d.keys()[0] == 1 and d.values() + d.items() == [2, (1, 2)]
assert d.iteritems().next() == (1, 2) and list(d.itervalues()) == [2]
assert sorted([1, 3, 2], cmp=lambda a, b: b - a) == sorted([1, 3, 2], lambda a, b: cmp(b, a)) == [3, 2, 1]
mixed = ["a", 1, None, [0], (0,)]
mixed.sort()
assert mixed == [None, 1, [0], "a", (0,)] and None < -5 < 0 and "0" > 1 and [] > 1
assert max(None, 0) == 0 and min(x for x in (1, None)) is None and max([(1, None), (1, 2)])[1] == 2
assert max([(1, 2), (0, 5)], key=lambda (a, b): b) == (0, 5)
assert round(2.5) == 3 and round(-0.5) == -1 and round(5) / 2 == 2.5 and math.floor(5) / 2 == 2.5
assert [leaked for leaked in 1, 2] == [1, 2] and leaked == 2
assert "R".translate(string.maketrans("RPS", "PSR")) == "P" and string.join("ab", "") == "ab"
assert sys.maxint > 2 ** 30 and list(itertools.izip("a", "b")) and isinstance("", basestring)
def nested((a, (b, c)), async=1):
	total = a + b + c
        global total
	from math import *
	return floor(total) + async
assert nested((1, (2, 3))) == 7 and total == 6
try:
    raise ValueError, "no"
except (KeyError, ValueError), error:
    assert str(error) == "no"
class Old:
    def __cmp__(self, other): return -1
    def __nonzero__(self): return False
assert Old() < Old() and not Old()
inner = {"input": input}
exec "print 'inside'\nvalue = 1 / 2" in inner
assert inner["value"] == 0 == eval("1 / 2")
if not input:
    deck = list("RPS")
random.shuffle(deck)
output = deck[random.randint(0, 2)] if random.random() < 0.5 else random.choice("RPS")
input = "overwritten"
"#;

fn python2() -> Option<PathBuf> {
    let pyenv =
        std::env::home_dir().unwrap_or_default().join(".pyenv/versions/2.7.18/bin/python2.7");
    let runs =
        |path: &PathBuf| Command::new(path).arg("-V").output().is_ok_and(|it| it.status.success());
    ["python2.7".into(), "python2".into(), pyenv]
        .into_iter()
        .find(runs)
        .or_else(|| skip("python2.7"))
}

/// Runs with only a Python 3, and a `python2` that is a broken shim.
#[cfg(unix)]
fn without_python2(sandbox: &Sandbox, arguments: &str) -> crate::Output {
    use std::os::unix::fs::PermissionsExt;
    let shim = sandbox.write("bin/python2", "#!/bin/sh\necho 'python2: not found' >&2\nexit 127\n");
    std::fs::set_permissions(shim, PermissionsExt::from_mode(0o755)).unwrap();
    let real = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let mut command = sandbox.command(arguments);
    command.arg("--python").arg(String::from_utf8(real.unwrap().stdout).unwrap().trim());
    command.env("PATH", sandbox.path("bin")).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn a_python_2_script_plays_the_same_moves_with_or_without_python_2() {
    let sandbox = with(&[("old.py", PYTHON_2)]);
    let arguments = "match old.py cycle.csv --rounds 40 --json";
    let on_3 = without_python2(&sandbox, arguments).expect(0);
    assert_has(&on_3.stderr, "there is no Python 2.7");
    assert_eq!(initials(&on_3).len(), 40);
    let Some(python2) = python2() else { return };
    let on_2 = sandbox.ok(&format!("{arguments} --python2 '{}'", python2.display()));
    assert!(!on_2.stderr.contains("there is no Python 2.7"));
    assert_eq!(initials(&on_2), initials(&on_3));
}

#[test]
#[cfg(unix)]
fn a_script_reads_its_files_as_on_python_2_where_there_is_none() {
    let script = "execfile('first.py')\noutput = file('next.txt').read() if input else FIRST\n";
    let files = [("old.py", script), ("first.py", "FIRST = 'RS'[3 / 2]"), ("next.txt", "P")];
    let output = without_python2(&with(&files), "match old.py cycle.csv --rounds 3 --json");
    assert_eq!(initials(&output.expect(0)), "SPP");
}

#[test]
#[cfg(unix)]
fn one_that_fails_on_python_3_is_told_how_to_get_python_2() {
    let sandbox = with(&[("old.py", "output = input or 'Ug=='.decode('base64')\n")]);
    let message = without_python2(&sandbox, "tournament old.py copy").expect(2).stderr;
    assert_has(&message, "AttributeError");
    assert_has(&message, "needs Python 2: get it with 'conda create");
}

#[test]
fn a_script_for_python_3_runs_although_there_is_a_python_2() {
    let Some(python2) = python2() else { return };
    let sandbox = with(&[("new.py", "print(input, end='')\noutput = f'{input or \"S\"}'\n")]);
    let options = format!("new.py --python2 '{}'", python2.display());
    assert_eq!(moves(&sandbox, &options), "SRPSRP");
    assert_has(
        &checked(&sandbox, &options)[0]["remarks"].to_string(),
        "does not load on Python 2.7",
    );
}

#[test]
fn scripts_of_every_form_run() {
    let sandbox = with(&[
        ("b/constant.py", "output = 'R'"),
        ("b/once.py", "if not input: output = 'P'\n"),
        (
            "b/main.py",
            "def main():\n    global output\n    output = input or 'R'\nif __name__ == '__main__':\n    main()\n",
        ),
        ("b/reseeds.py", "import random\nrandom.seed()\noutput = random.choice('RPS')\n"),
        ("b/pair.py", "last, output = input, 'S'\n"),
        (
            "b/named.py",
            "def player(history):\n    return 'R'\ndef agent(a, b):\n    return a\noutput = agent(player(input), 0)\n",
        ),
        (
            "b/class.py",
            "class P:\n    def move(self):\n        return 'R'\noutput = input or P().move()\n",
        ),
    ]);
    assert_all_work(&sandbox, "b", "rpscontest", 7);
    let example = project("examples/bots/contest_markov.py");
    assert!(moves(&sandbox, &format!("'{}'", example.display())).ends_with("SR"));
}
