//! Against the real `kaggle-environments` and `open_spiel`.

use crate::common::{Output, Sandbox, assert_has, python_with};
use crate::{faults_of, with};
use std::path::Path;
use std::process::Command;

fn last_line(python: &Path, sandbox: &Sandbox, script: &str) -> String {
    let output = Command::new(python).args(["-c", script]).current_dir(sandbox.path("")).output();
    Output::from(output.unwrap()).expect(0).stdout.lines().last().unwrap().into()
}

#[test]
fn a_deterministic_kaggle_pair_scores_the_same_here_as_there() {
    let Some(python) = python_with("kaggle_environments") else { return };
    // Between them they depend on every field, so any difference changes the play.
    let first = "from kaggle_environments.envs.rps.utils import get_score\nstate = 1
def agent(obs, conf):\n    global state\n    last = obs.get('lastOpponentAction', 7)
    fields = [obs.step, obs.reward, last, get_score(last, 1), len(obs), len(conf), obs.remainingOverageTime]
    fields += [conf[key] for key in sorted(conf) if key != '__raw_path__']
    for field in fields: state = (state * 31 + int(field)) % 1000003
    return state % conf.signs\n";
    let second = "def agent(obs):\n    return (obs.lastOpponentAction + obs.reward) % 3 if obs.step else 2\n";
    let sandbox = with(&[("a.py", first), ("b.py", second)]);
    let script = "from kaggle_environments import make
games = [make('rps', {'signs': signs}).run(['a.py', 'b.py'])[1:] for signs in (3, 5)]
scores = [[0] + [step[0].observation.reward for step in steps] for steps in games]
print([(sum(b > a for a, b in zip(s, s[1:])), sum(b < a for a, b in zip(s, s[1:]))) for s in scores])";
    let here = ["rps", "rpsls"].map(|game| {
        assert!(
            faults_of(&sandbox, &format!("a.py b.py --preset kaggle --matches 1 --game {game}"))
                .is_empty()
        );
        let pair = &sandbox.rows("run/pairs.csv")[0];
        ["rounds_won", "rounds_lost"].map(|it| pair[it].parse::<u32>().unwrap()).into()
    });
    let here: [(u32, u32); 2] = here;
    assert_eq!(format!("{here:?}"), last_line(&python, &sandbox, script));
}

#[test]
fn all_43_openspiel_bots_play_short_matches_repeatably() {
    let Some(python) = python_with("pyspiel") else { return };
    let sandbox = with(&[]);
    let [one, three] = [1, 3].map(|threads| {
        let arguments =
            format!("openspiel --against random --matches 3 --save-matches --threads {threads}");
        assert_eq!(faults_of(&sandbox, &arguments), []);
        sandbox.read("run/matches.csv")
    });
    assert_eq!(one, three);
    let mut names: Vec<_> = sandbox
        .rows("run/standings.csv")
        .iter()
        .map(|row| row["strategy"].replace("openspiel:", ""))
        .collect();
    names.sort();
    let script = "import pyspiel; print(*sorted(pyspiel.roshambo_bot_names()))";
    assert_eq!(names.join(" "), last_line(&python, &sandbox, script));
}

#[test]
fn a_deterministic_openspiel_pair_scores_the_same_here_as_there() {
    let Some(python) = python_with("pyspiel") else { return };
    let sandbox = with(&[]);
    let script = "import pyspiel
state = pyspiel.load_game('repeated_game(stage_game=matrix_rps(),num_repetitions=1000)').new_initial_state()
bots = [pyspiel.make_roshambo_bot(*it) for it in enumerate(['freqbot2', 'pibot'])]
while not state.is_terminal(): state.apply_actions([bot.step(state) for bot in bots])
print('%.6f' % state.returns()[0])";
    sandbox.ok(
        "tournament openspiel:freqbot2 openspiel:pibot --preset competition --matches 2 --out run",
    );
    assert_eq!(
        sandbox.rows("run/pairs.csv")[0]["mean_margin"],
        last_line(&python, &sandbox, script)
    );
    let uncapped =
        "openspiel:greenberg openspiel:randbot --first-to 500 --max-rounds none --matches 2";
    assert_eq!(faults_of(&sandbox, uncapped), []);
}

/// The tournament plays it in one process, and the replay in two. Both bots draw random numbers.
#[test]
fn a_replay_of_two_of_openspiel_s_bots_is_the_tournaments_match() {
    let Some(_) = python_with("pyspiel") else { return };
    let sandbox = with(&[]);
    let pair = "openspiel:driftbot openspiel:iocainebot --rounds 300 --noise 0.1 --seed 1";
    sandbox.ok(&format!("tournament {pair} --matches 3 --threads 1 --save-moves --out run"));
    sandbox.ok(&format!("match {pair} --index 2 --save match.csv"));
    let (all, one) = (sandbox.read("run/moves.csv"), sandbox.read("match.csv"));
    assert_eq!(one.lines().count(), 301);
    assert!(all.ends_with(one.split_once('\n').unwrap().1));
}

#[test]
fn openspiel_s_bots_need_the_package_and_three_shapes() {
    let sandbox = with(&[("site/pyspiel.py", "raise ImportError")]);
    let mut command = sandbox.command("tournament openspiel:boom copy");
    let output = Output::from(command.env("PYTHONPATH", sandbox.path("site")).output().unwrap());
    assert_has(&output.expect(2).stderr, "pip install open_spiel");
    assert_has(&sandbox.refused("tournament openspiel --game rpsls"), "three shapes");
}
