//! What `study` finds, and how often it is wrong.

use crate::common::{Sandbox, assert_has, number, project};
use crate::figure;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use roshambo::Cancel;
use roshambo::app::{HabitKind, Request, Study, StudyRequest};
use std::fmt::Write;

/// The shape that a player wants, given the match so far as its own shape and the opponent's.
type Wish = fn(&[[usize; 2]]) -> Option<usize>;

/// Each player meets uniform play, follows its wish `rate` of the time, and else avoids it.
fn study_of(players: usize, rounds: usize, seed: u64, rate: f64, wish: Wish) -> Study {
    let (mut dice, sandbox) = (ChaCha8Rng::seed_from_u64(seed), Sandbox::new());
    let mut text = String::from("id,period,choice,other.choice\n");
    for player in 0..players {
        let mut past = Vec::new();
        for round in 0..rounds {
            let mine = match wish(&past) {
                Some(shape) if dice.random_bool(rate) => shape % 3,
                Some(shape) => (shape + dice.random_range(1..3)) % 3,
                None => dice.random_range(0..3),
            };
            past.push([mine, dice.random_range(0..3)]);
            let [mine, theirs] = past[round].map(|it| ["r", "p", "s"][it]);
            writeln!(text, "{player},{round},{mine},{theirs}").unwrap();
        }
    }
    let mut request = StudyRequest::default();
    request.subject = sandbox.write("rounds.csv", text).to_str().unwrap().into();
    request.run(&(), &Cancel::new()).unwrap()
}

#[test]
fn among_60_players_of_chance_somebody_is_predictable_in_at_most_5_percent_of_seeds() {
    for rounds in [12, 150] {
        let (mut accused, mut given_a_habit, mut covered) = (0, 0, 0);
        let players_of = |seed| study_of(60, rounds, seed, 0.0, |_| None).players;
        for players in (0..200).into_par_iter().map(players_of).collect::<Vec<_>>() {
            accused += u32::from(players.iter().any(|it| it.exploitable));
            given_a_habit += u32::from(players.iter().any(|it| !it.habits.is_empty()));
            covered +=
                players.iter().filter(|it| it.edge_low <= 0.0 && 0.0 <= it.edge_high).count();
        }
        println!("{rounds} rounds: {accused} and {given_a_habit} of 200; {covered} of 12000");
        assert!(accused <= 10 && given_a_habit <= 10 && covered > 11_280);
    }
}

#[test]
fn a_habit_followed_70_percent_of_the_time_is_found_in_300_rounds_with_its_edge() {
    let habits: [(Wish, HabitKind, &str); 5] = [
        (|_| Some(1), HabitKind::Bias, "favours paper"),
        (|past| Some(past.last()?[0] + 1), HabitKind::Cycle, "cycles rock, paper, scissors"),
        (
            |past| Some(past.last()?[1] + 1),
            HabitKind::Reply,
            "plays what beats the opponent's last shape",
        ),
        (
            |past| past.last().map(|&[mine, theirs]| mine + usize::from(mine != (theirs + 1) % 3)),
            HabitKind::Outcome,
            "after a win, repeats own last shape",
        ),
        (
            |past| Some(past.iter().nth_back(1)?[1]),
            HabitKind::TwoRounds,
            "plays the opponent's shape of two rounds ago",
        ),
    ];
    for (wish, kind, words) in habits {
        let players = study_of(200, 300, 1, 0.7, wish).players;
        let found = players.iter().filter(|player| {
            player.exploitable
                && player.habits.iter().any(|it| it.kind == kind && it.text.starts_with(words))
        });
        let (found, edge) = (found.count(), players.iter().map(|it| it.edge).sum::<f64>() / 200.0);
        println!("{words}: {found} of 200, edge {edge:.3}");
        // The best reply wins 70% of rounds and loses 15%.
        assert!(found >= 190 && (edge - 0.55).abs() < 0.04, "{words}: {found}, {edge}");
    }
}

#[test]
fn a_rule_of_the_last_step_and_its_outcome_is_told_in_full() {
    let wish: Wish = |past| match *past {
        [.., [before, _], [mine, theirs]] => Some(mine + (3 + mine - before) + (3 + mine - theirs)),
        _ => None,
    };
    let habits = &study_of(1, 3000, 2, 0.9, wish).players[0].habits;
    assert_eq!(habits.len(), 9);
    let rule = "after repeating own last shape and winning, plays what beats own last shape";
    assert!(habits.iter().any(|it| it.text.starts_with(rule)), "{habits:?}");
}

#[test]
fn one_situation_is_named_with_its_evidence() {
    let wish: Wish = |past| (past.last() == Some(&[0, 1])).then_some(1);
    let study = study_of(1, 1500, 3, 1.0, wish);
    let [habit] = &study.players[0].habits[..] else { panic!("{study:?}") };
    let text = "after losing with rock, plays paper 100% of the time (chance: 33%;";
    assert_eq!(habit.text, format!("{text} {} rounds)", habit.out_of));
}

#[test]
fn play_is_judged_against_the_equilibrium() {
    let sandbox = Sandbox::new();
    for game in ["well", "heavy-rock"] {
        std::fs::copy(project(&format!("examples/games/{game}.csv")), sandbox.path("game.csv"))
            .unwrap();
        let study = sandbox.ok("study nash --against random --game game.csv --json").json();
        let [nash, random] = [0, 1].map(|it| &study["players"][it]);
        assert!(nash["exploitable"] == false && nash["habits"][0].is_null(), "{nash}");
        assert!(random["exploitable"] == true && random["habits"][0]["kind"] == "bias");
        if game == "well" {
            assert_has(
                &study["matchups"][0]["explanation"].to_string(),
                "loses even to the equilibrium: favours rock",
            );
        }
    }
}

#[test]
fn it_says_when_the_rounds_were_lost_and_to_which_habit() {
    let sandbox = Sandbox::new();
    let command = "study copy --against markov --rounds 200 --matches 40";
    let study = sandbox.ok(&format!("{command} --json --threads 1")).json();
    assert_eq!(study, sandbox.ok(&format!("{command} --json --threads 3")).json());
    let (matchup, margin) =
        (&study["matchups"][0], |it: &serde_json::Value| figure(&it["margin"], "value"));
    assert_eq!(matchup["loser"], "copy");
    assert!(margin(&matchup["phases"][5]) < margin(&matchup["phases"][0]) - 0.3);
    let text = sandbox.ok(command).stdout.replace('\n', " ");
    assert_has(&text, "markov used this habit of copy: plays the opponent's last shape 100%");

    sandbox.ok("tournament copy markov --rounds 200 --matches 40 --save-moves --out run");
    let pair = &sandbox.rows("run/pairs.csv")[0];
    assert_eq!(
        margin(matchup),
        (number(pair, "rounds_won") - number(pair, "rounds_lost")) / 8000.0
    );
    let saved = sandbox.ok("study run --json").json();
    assert!(saved["players"].as_array().unwrap().contains(&study["players"][0]));
}

#[test]
fn a_table_that_is_played_saved_studied_and_entered_again_scores_the_same() {
    let sandbox = Sandbox::new();
    std::fs::copy(project("examples/tables/keep-winners.csv"), sandbox.path("short.csv")).unwrap();
    let long = "mine,theirs,theirs2,mine3,rock,paper,scissors\nstart,start,start,start,1,0,0\n\
        *,rock,rock,*,0,1,0\npaper,*,*,scissors,0,1,5\n*,scissors,*,*,3,1,0\n*,*,*,*,1,1,1\n";
    sandbox.write("long.csv", long);
    sandbox
        .ok("tournament short.csv long.csv --against random --matches 3000 --save-moves --out run");
    sandbox.ok("study run --out study");
    let tables =
        "short.csv long.csv short-again=study/tables/short.csv long-again=study/tables/long.csv";
    let played =
        sandbox.ok(&format!("tournament {tables} --against core --matches 2000 --out again"));
    assert!(!played.stderr.contains("warning"), "{}", played.stderr);
    let standings = sandbox.rows("again/standings.csv");
    let figure = |name: &str, column| {
        number(standings.iter().find(|it| it["strategy"] == name).unwrap(), column)
    };
    for name in ["short", "long"] {
        let gap =
            figure(name, "points_per_match") - figure(&format!("{name}-again"), "points_per_match");
        let interval = figure(name, "points_per_match_high") - figure(name, "points_per_match_low");
        assert!(gap.abs() < interval, "{name}: {gap}");
    }
}

#[test]
fn the_folder_has_a_table_for_any_name_and_replaces_only_a_studys_files() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "player,move\n../up,r\n=1+1,p\nCON,s\na/b,r\nA:b,p\n");
    sandbox.ok("study a.csv --out study");
    let names =
        ["1_1.csv", "A_b-2.csv", "a_b.csv", "player-CON.csv", "up.csv"].map(str::to_lowercase);
    let mut found: Vec<_> =
        sandbox.names("study/tables").iter().map(|it| it.to_lowercase()).collect();
    found.sort();
    assert_eq!(found, names);
    assert_has(&sandbox.read("study/players.csv"), "\n'=1+1,1,");
    sandbox.ok("tournament study/tables --no-save --matches 1");

    sandbox.write("study/tables/copy.csv", "mine");
    assert_has(&sandbox.refused("study copy --against random --out study"), "is not replaced");
    sandbox.ok("study clever --against random --out study");
    assert_eq!(sandbox.names("study/tables"), ["clever.csv", "copy.csv", "random.csv"]);
    sandbox.write("notes/study.html", "mine");
    assert_has(&sandbox.refused("study a.csv --out notes"), "is not replaced");
    sandbox.write("players.csv", "player,move\nann,r\n");
    assert_has(&sandbox.refused("study players.csv --out ."), "is not replaced");
}

#[test]
fn a_study_is_printed_even_if_it_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    let output = sandbox.run("study copy --against rockbot --matches 5 --out file/study").expect(1);
    assert_has(&output.stdout, "1,000 moves of 2 players");
    assert_has(&output.stderr, "cannot write");
}
