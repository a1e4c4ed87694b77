use crate::common::{assert_has, python_with};
use crate::{agent, assert_all_work, checked, faults_of, moves, with};

#[test]
fn an_agent_is_given_what_kaggle_gives() {
    let bot = r#"
from kaggle_environments.envs.rps.utils import get_score
assert __name__ != "__main__"
seen, margin = [], 0
def agent(obs, conf):
    global margin
    assert obs.step == obs["step"] == len(seen) and [it.step for it in seen] == list(range(obs.step))
    assert ("lastOpponentAction" in obs) == hasattr(obs, "lastOpponentAction") == (obs.step > 0)
    if obs.step:
        margin += get_score(obs.step % conf.signs, obs["lastOpponentAction"])
    assert (obs.reward, obs.remainingOverageTime) == (margin, 60)
    assert (conf.episodeSteps, conf["tieRewardThreshold"], conf.actTimeout) == (13, 20, 1)
    assert (conf.agentTimeout, conf.runTimeout) == (60, 1200)
    seen.append(obs)
    return (obs.step + 1) % conf.signs
"#;
    let sandbox = with(&[("bot.py", bot)]);
    assert_all_work(&sandbox, "bot.py", "kaggle", 1);
    assert_all_work(&sandbox, "bot.py --game rpsls", "kaggle", 1);
    let played = sandbox.ok("match bot.py random --game rpsls --rounds 12 --json").json();
    assert_eq!([&played["rounds"][2][0], &played["rounds"][3][0]], ["Spock", "lizard"]);
}

#[test]
fn agents_of_every_form_run() {
    let sandbox = with(&[
        ("b/one.py", "def go(observation):\n    return observation.step % 3\n"),
        ("b/none.py", "def agent():\n    return 1\n"),
        ("b/lambda.py", "agent = lambda o, c: 2\n"),
        ("b/terse.py", "def f(a, b):\n    return 1\n"),
        ("b/object.py", "class A:\n    def __call__(self, obs):\n        return 1\nit = A()\n"),
        (
            "b/method.py",
            "class A:\n    def act(self, o, c):\n        return o.get('lastOpponentAction', 0)\nact = A().act\n",
        ),
        (
            "b/wrapped.py",
            "def w(f):\n    return lambda *a: f(*a)\n@w\ndef agent(obs, conf):\n    return 1\n",
        ),
        ("b/notebook.py", "\n%%writefile submission.py\ndef agent(obs, conf):\n    return 1\n"),
        (
            "b/enum.py",
            "import enum\nS = enum.IntEnum('S', 'P S')\ndef agent(obs, conf):\n    return S.P\n",
        ),
        (
            "b/guard.py",
            "def agent(obs, conf):\n    return 1\nif __name__ == '__main__':\n    import absent\n",
        ),
        (
            "b/data.py",
            "from __future__ import annotations\nimport dataclasses, pickle\n@dataclasses.dataclass\nclass S:\n    n: int\ndef agent(obs, conf):\n    return pickle.loads(pickle.dumps(S(1))).n\n",
        ),
        (
            "b/samples.py",
            "from kaggle_environments.envs.rps.utils import *\nimport importlib\nA = importlib.import_module('kaggle_environments.envs.rps.agents')\ndef agent(obs, conf):\n    return [f(obs, conf) for f in A.agents.values()][obs.step % 7]\n",
        ),
        (
            "b/port.py",
            "code = compile('''\noutput = input or \"R\"\n''', 'x', 'exec')\ninput = output = ''\ndef run(observation, configuration):\n    g = {'input': 'RPS'[observation.lastOpponentAction] if observation.step else ''}\n    exec(code, g)\n    return 'RPS'.index(g['output'])\n",
        ),
        (
            "b/paths.py",
            "W = open('/kaggle_simulations/agent/w.txt').read()\ndef agent(obs, conf):\n    open('/kaggle/working/log', 'a').write('x')\n    return int(W)\n",
        ),
        ("b/w.txt", "2"),
        (
            "b/unseeded.py",
            "import random\nrandom.seed()\nR = random.Random()\ndef agent(obs, conf):\n    return (R.randrange(3) + random.sample({0, 1}, 1)[0] + hash('x')) % 3\n",
        ),
    ]);
    assert_all_work(&sandbox, "b", "kaggle", 15);
}

#[test]
fn the_last_callable_is_the_agent_and_a_doubtful_one_is_named() {
    let sandbox =
        with(&[("bot.py", "def agent(obs, conf):\n    return 1\ndef helper(x):\n    return 2\n")]);
    assert_eq!(moves(&sandbox, "bot.py"), "SSSSSS");
    assert_eq!(moves(&sandbox, "bot.py::agent"), "PPPPPP");
    let note = sandbox.ok("tournament bot.py copy --matches 1").stderr;
    assert_has(
        &note,
        "its agent is helper, the last callable, as on Kaggle; for another, add ::agent",
    );
}

#[test]
fn numpy_is_seeded_and_its_integers_and_old_names_are_accepted() {
    let Some(_) = python_with("numpy") else { return };
    let bot = "import numpy as np\nrng = np.random.default_rng()\nfirst = np.random.randint(3)
def agent(obs, conf):\n    return np.argmax(np.random.rand(3).astype(np.float) + rng.random(3)) if obs.step else first\n";
    let sandbox = with(&[("bot.py", bot)]);
    let [found] = &checked(&sandbox, "bot.py")[..] else { panic!() };
    assert_eq!(found["repeatable"], true, "{found:#}");
    assert_has(&found["remarks"].to_string(), "numpy.int64, which Kaggle would reject");
    assert_ne!(moves(&sandbox, "bot.py --seed 1"), moves(&sandbox, "bot.py --seed 2"));
}

#[test]
fn none_is_rock_as_on_kaggle() {
    let sandbox = with(&[("bot.py", &agent("return 1 if step % 2 else None"))]);
    assert_eq!(moves(&sandbox, "bot.py"), "RPRPRP");
    assert_has(&sandbox.ok("check bot.py --rounds 2").stdout, "None, which plays rock");
}

#[test]
fn what_numpy_1_allowed_plays_or_says_how_to_get_it() {
    let Some(_) = python_with("numpy") else { return };
    let numpy = |body| agent(&format!("import numpy as np\n{body}"));
    let sandbox = with(&[
        ("one.py", &numpy("return int(np.array([[step]]) % 3)")),
        ("big.py", &numpy("return int((np.sum([1, 2]) + 3 ** (50 * step) + step) % 3)")),
        ("other.py", &numpy("return np.int8(1) + 1000")),
    ]);
    assert_eq!([moves(&sandbox, "one.py"), moves(&sandbox, "big.py")], ["RPSRPS", "PPSRPS"]);
    assert_has(&sandbox.run("check other.py").stdout, "numpy=1.26' and give --python");
}

#[test]
fn check_remarks_on_what_kaggles_runner_rejects() {
    let sandbox = with(&[("near.py", ""), ("w.txt", "")]);
    let mut cases = vec![
        ("os.path.dirname(__file__)", "__file__"),
        ("import near", "imports near inside a function"),
        ("open('w.txt')", "opens w.txt by a relative path"),
        ("open('/kaggle_simulations/agent/w.txt')\ntry: __file__\nexcept NameError: pass", "[]"),
        ("open('new.txt', 'w').close(); open('new.txt')", "[]"),
    ];
    cases.extend(python_with("numpy").map(|_| ("import numpy as np; np.int(1)", "np.int,")));
    for (body, remark) in cases {
        sandbox.write("bot.py", agent(body));
        let found = &checked(&sandbox, "bot.py")[0];
        assert_eq!(found["works"], true, "{found:#}");
        assert_has(&found["remarks"].to_string(), remark);
    }
}

#[test]
fn names_do_not_mislead() {
    let sandbox = with(&[
        ("under.py", "def agent(obs, conf):\n    return 1\ndef __last(obs, conf):\n    return 2\n"),
        ("absent.py", &format!("import absent\nabsent.train()\n{}", agent("pass"))),
    ]);
    assert_eq!(moves(&sandbox, "under.py"), "SSSSSS");
    assert_has(&sandbox.run("check absent.py").stdout, "No module named 'absent'");
}

#[test]
fn with_no_cap_it_is_told_1000_rounds_and_starts_afresh_after_them() {
    let bot = "calls = 0\ndef agent(obs, conf):\n    global calls\n    calls += 1
    assert conf.episodeSteps == 1001 and calls == obs.step + 1 <= 1000\n    return 0\n";
    let sandbox = with(&[("bot.py", bot)]);
    let options = "bot.py cycle.csv --first-to 700 --max-rounds none --matches 1";
    assert!(faults_of(&sandbox, options).is_empty());
    assert_eq!(sandbox.rows("run/pairs.csv")[0]["rounds"], "2099");
}

#[test]
fn an_agent_may_keep_or_change_what_it_is_given() {
    let keeps = "seen = []\ndef agent(obs, conf):\n    seen.append(obs)
    assert [it.step for it in seen] == list(range(len(seen)))\n    return obs.step % 3";
    let changes = "def agent(obs, conf):\n    assert 'own' not in obs and 'own' not in conf
    obs.own = conf.own = conf.pop('signs')\n    return obs.pop('step') % obs['own']";
    let sandbox = with(&[("keeps.py", keeps), ("changes.py", changes)]);
    for bot in ["keeps.py", "changes.py"] {
        assert_eq!(moves(&sandbox, bot), "RPSRPS");
    }
}
