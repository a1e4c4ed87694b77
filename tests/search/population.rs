//! Which strategies survive.

use crate::common::{Output, Sandbox, assert_has, project, python_with};
use crate::figure;

#[test]
fn alpha_rank_agrees_with_openspiel() {
    let Some(python) = python_with("pyspiel") else { return };
    let sandbox = Sandbox::new();
    sandbox.ok("tournament basic classic --matches 60 --out run");
    for options in ["", "--size 50 --selection 0.1", "--size 7 --selection 2"] {
        let ours = sandbox.ok(&format!("population run --model alpharank --json {options}"));
        let mut oracle = assert_cmd::Command::new(&python);
        oracle.arg(project("tests/search/alpha_rank.py")).write_stdin(ours.stdout.clone());
        let (theirs, ours) = (Output::from(oracle.output().unwrap()).expect(0).json(), ours.json());
        assert_eq!(theirs.as_object().unwrap().len(), 28);
        for name in theirs.as_object().unwrap().keys() {
            assert!((figure(&theirs, name) - figure(&ours["shares"], name)).abs() < 1e-6, "{name}");
        }
    }
}

#[test]
fn one_that_beats_all_takes_over_and_a_cycle_shares_alike() {
    let sandbox = Sandbox::new();
    let cycle = "constant:shape=rock constant:shape=paper constant:shape=scissors";
    sandbox.ok(&format!("tournament {cycle} --out cycle"));
    sandbox.ok(&format!("tournament {cycle} frequency --out led"));
    for model in ["replicator", "moran", "alpharank"] {
        let shares = |run| sandbox.ok(&format!("population {run} --model {model} --json")).json();
        assert!(figure(&shares("led")["shares_low"], "frequency") > 0.99, "{model}");
        assert!(
            (figure(&shares("cycle")["shares"], "constant:shape=rock") - 1.0 / 3.0).abs() < 1e-9
        );
    }
    for model in ["replicator --mutation 0.1", "moran --mutation 0.1 --size 20"] {
        let mutated = sandbox.ok(&format!("population led --model {model} --json")).json();
        assert!((0.5..0.95).contains(&figure(&mutated["shares"], "frequency")), "{mutated}");
    }
}

#[test]
fn more_matches_narrow_the_intervals_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    let width = |matches: u32| {
        sandbox.ok(&format!("tournament random nash copy --matches {matches} --out run"));
        let [one, three] = [1, 3].map(|threads| {
            sandbox
                .ok(&format!(
                    "population run --model moran --selection 0.1 --json --threads {threads}"
                ))
                .json()
        });
        assert_eq!(one, three);
        figure(&one["shares_high"], "copy") - figure(&one["shares_low"], "copy")
    };
    assert!(width(100) > 5.0 * width(10_000));
}

#[test]
fn self_play_is_played_where_the_points_need_it() {
    let sandbox = Sandbox::new();
    sandbox.write("rock.csv", "mine,theirs,r,p,s\n*,*,1,0,0\n");
    sandbox.ok("tournament rock.csv random --points 3,1,0 --out run");
    let payoffs = &sandbox.ok("population run --json --out out").json()["payoffs"];
    assert_eq!([&payoffs["rock"]["rock"], &payoffs["random"]["random"]], [1.0, 1.5]);
    assert_eq!([&payoffs["rock"]["random"], &payoffs["random"]["rock"]], [1.5, 1.5]);
    assert_eq!(
        sandbox.names("out"),
        [".roshambo-written", "history.csv", "invasions.csv", "population.html", "shares.csv"]
    );
    assert_eq!(sandbox.rows("out/shares.csv")[0]["strategy"], "random");
    assert_eq!(sandbox.rows("out/history.csv")[0]["rock"], "0.500000");

    sandbox.write("rock.csv", "mine,theirs,r,p,s\n*,*,0,1,0\n");
    assert_has(&sandbox.refused("population run"), "rock to play itself, but it has changed");
    sandbox.ok("population run --model alpharank");
}

#[test]
fn what_cannot_be_a_population_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament copy clever --against random --out gauntlet");
    assert_has(&sandbox.refused("population gauntlet"), "clever and copy have not met");
    sandbox.ok("tournament core --out run");
    for option in ["--size 1", "--selection -1", "--selection nan", "--mutation 2"] {
        assert_has(
            &sandbox.refused(&format!("population run {option}")),
            option.split(' ').next().unwrap(),
        );
    }
}

#[test]
fn its_files_replace_an_earlier_populations_and_no_others() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --matches 9 --csv-style excel-eu --out run");
    for model in ["replicator", "moran", "replicator"] {
        sandbox.ok(&format!("population run --model {model} --out out"));
    }
    for file in &sandbox.names("out")[1..] {
        let mine = format!("{file}.d/{file}");
        sandbox.write(&mine, "date,version\n");
        assert_has(&sandbox.refused(&format!("population run --out {file}.d")), "is not replaced");
        assert_eq!(sandbox.read(&mine), "date,version\n");
    }
    assert_has(&sandbox.refused("population run --out out/shares.csv"), "takes a folder");
}

#[test]
fn without_selection_nobody_has_the_largest_share() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core rockbot --matches 9 --out run");
    for model in ["replicator", "moran", "alpharank"] {
        let text = sandbox.ok(&format!("population run --model {model} --selection 0")).stdout;
        assert_has(&text, "no strategy with the largest share");
    }
}

#[test]
fn chance_alone_decides_no_share() {
    let sandbox = Sandbox::new();
    for (run, field) in [
        ("twins", "a=random b=random"),
        ("draws", "a=random b=random --rounds 3 --points 3,1,0"),
        ("level", "a=random b=rockbot"),
    ] {
        sandbox.ok(&format!("tournament {field} --matches 201 --seed 1 --out {run}"));
        for model in ["replicator", "moran", "alpharank"] {
            let command = format!("population {run} --model {model} --json --out shares");
            let answer = sandbox.ok(&command).json();
            assert!((figure(&answer["shares"], "a") - 0.5).abs() < 1e-9, "{command}: {answer}");
            assert_has(&answer["assumptions"].to_string(), "a and b count as equals");
        }
    }
    assert_has(&sandbox.read("shares/population.html"), "a and b count as equals");
}

#[test]
fn chances_too_small_for_a_float_still_decide_the_shares() {
    let sandbox = Sandbox::new();
    sandbox.write("no-rock.csv", "mine,theirs,r,p,s\n*,*,0,1,1\n");
    sandbox.ok("tournament rockbot no-rock.csv --rounds 1 --points 3,2.9,0 --out run");
    let answer = sandbox.ok("population run --model moran --size 2000 --json").json();
    assert!(figure(&answer["shares"], "rockbot") > 0.999, "{answer}");
}

#[test]
fn every_figure_is_finite_at_any_selection() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament rockbot frequency copy --matches 20 --out run");
    for options in
        ["alpharank --selection 355", "moran --selection 5e8", "moran --selection 1e-300"]
    {
        let answer = sandbox.ok(&format!("population run --model {options} --json --out out"));
        let answer = answer.json();
        for key in ["shares", "shares_low", "shares_high", "fixation"] {
            assert!(!answer[key].to_string().contains("null"), "{options}: {answer}");
        }
        assert!(!sandbox.read("out/history.csv").contains(",,"), "{options}");
    }
}
