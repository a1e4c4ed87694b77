//! Grids: their cells, and resuming, extending, sharding and configuring them.

use crate::common::{Sandbox, assert_has, wait_until};
use roshambo::app::{Grid, GridRequest, Request, Seed, TournamentRequest};
use roshambo::{Cancel, Dice, Entrant, Event, Format, Game, Round, Shape, Strategy};
use serde_json::json;
use std::process::Stdio;
use std::sync::Mutex;

const FIELD: &str = "tournament core markov:order=1..3 --matches 40";
const VARY: &str = "--vary game=rps,rpsls --vary first-to=5,20,50 --vary noise=0..0.2..0.1";

#[track_caller]
fn assert_same_grids(sandbox: &Sandbox, one: &str, other: &str) {
    sandbox.assert_same_csvs(one, other);
    let cells = sandbox.names(&format!("{one}/cells"));
    assert_eq!(cells, sandbox.names(&format!("{other}/cells")));
    for cell in cells {
        sandbox.assert_same_csvs(&format!("{one}/cells/{cell}"), &format!("{other}/cells/{cell}"));
    }
}

#[test]
fn each_cell_is_the_same_run_made_alone() {
    let sandbox = Sandbox::new();
    let output = sandbox.ok(&format!("{FIELD} {VARY} --out grid"));
    assert_eq!(
        output.stderr,
        "Playing 10,800 matches in 18 cells.\nwarning: with first-to 50, most matches of a cell ended at \
         the default cap of 100 rounds; to play them out, raise --max-rounds or use --max-rounds none\n"
    );
    let (cells, ranks) = (sandbox.names("grid/cells"), sandbox.rows("grid/ranks.csv"));
    assert_eq!((cells.len(), ranks.len()), (18, 6));
    for cell in &cells {
        let options = format!("--{}", cell.replace('_', " --"));
        sandbox.ok(&format!("{FIELD} {options} --out alone/{cell}"));
        sandbox.assert_same_csvs(&format!("grid/cells/{cell}"), &format!("alone/{cell}"));
        for row in sandbox.rows(&format!("alone/{cell}/standings.csv")) {
            let ranked = ranks.iter().find(|it| it["strategy"] == row["strategy"]).unwrap();
            assert_eq!(ranked[cell], row["rank"]);
        }
    }
    let stacked = sandbox.rows("grid/standings.csv");
    assert_eq!(stacked.len(), 18 * 6);
    for row in &stacked {
        let (family, order) =
            row["strategy"].split_once(":order=").unwrap_or((&row["strategy"], ""));
        assert_eq!([&row["family"], &row["param_order"]], [family, order]);
    }
    sandbox.ok("match copy markov:order=2 --run grid/cells/game=rps_first-to=5_noise=0.1");

    for command in ["match copy clever --run grid", "population grid", "study grid"] {
        assert_has(&sandbox.refused(command), "grid is a grid, not a run; give one of its cells");
    }

    sandbox.ok("report grid --out copy");
    assert_same_grids(&sandbox, "copy", "grid");
    assert_eq!(sandbox.read("copy/report.html"), sandbox.read("grid/report.html"));
    sandbox.ok(&format!("report grid alone/{} --out both", cells[0]));
    assert_eq!(sandbox.rows("both/standings.csv").len(), 19 * 6);
}

#[test]
fn a_grid_that_is_killed_resumes_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{FIELD} {VARY} --out whole"));
    let begun = || std::fs::read_dir(sandbox.path("grid/cells")).map_or(0, Iterator::count);
    let mut arguments = format!("{FIELD} {VARY} --out grid");
    for cells in [2, 7, 12] {
        let mut command = sandbox.command(&format!("{arguments} --quiet --threads 1"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| begun() >= cells);
        child.kill().unwrap();
        child.wait().unwrap();
        arguments = "tournament --resume grid".into();
    }
    sandbox.ok(&arguments);
    assert_same_grids(&sandbox, "grid", "whole");
}

#[test]
fn a_cancelled_grid_has_provisional_outputs_and_one_count_of_progress() {
    let sandbox = Sandbox::new();
    let mut request = TournamentRequest::default();
    (request.strategies, request.threads) = (vec!["core".into()], Some(1));
    request.vary.insert("seed".into(), vec!["1..4".into()]);
    request.out = Some(sandbox.path("grid"));
    assert!(request.run(&(), &Cancel::new()).is_err());
    let (cancel, totals) = (Cancel::new(), Mutex::new(Vec::new()));
    let observer = |event| {
        if let Event::Progress(progress) = event {
            totals.lock().unwrap().push(progress.total);
            if progress.done > 3000 {
                cancel.cancel();
            }
        }
    };
    assert!(GridRequest(request).run(&observer, &cancel).is_err());
    assert!(totals.into_inner().unwrap().iter().all(|&total| total == 12_000));
    assert_has(&sandbox.ok("report grid").stdout, "Provisional: 1 of 4 cells finished");
    assert_has(&sandbox.read("grid/provisional-report.html"), "seed=2/provisional-report.html");
    assert_has(&sandbox.ok("tournament --resume grid").stderr, "in 3 cells");
    assert!(Grid::open(sandbox.path("grid")).unwrap().is_complete());
    assert!(!sandbox.path("grid/provisional-ranks.csv").exists());
}

#[test]
fn an_added_value_or_entrant_plays_only_what_is_new() {
    let sandbox = Sandbox::new();
    let field = "tournament core --matches 10 --points 3,1,0 --rounds 30 --vary game=rps,5";
    sandbox.ok(&format!("{field} --vary noise=0,0.2 --out grid"));
    let journal = || sandbox.read("grid/cells/game=5_noise=0.2/journal.txt");
    let before = journal();
    let added = sandbox.ok("tournament --resume grid --vary noise=0.10").stderr;
    assert_has(&added, "Playing 60 matches in 2 cells; 120 matches are already stored");
    let added = sandbox.ok(&format!("{field} --vary noise=0..0.3..0.1 --out grid")).stderr;
    assert_has(&added, "Playing 60 matches in 2 cells; 180 matches");
    assert_eq!(journal(), before);
    assert_has(&sandbox.ok("tournament --resume grid frequency").stderr, "240 matches in 8 cells");
    sandbox.ok(&format!("{field} frequency --vary noise=0..0.3..0.1 --out whole"));
    assert_same_grids(&sandbox, "grid", "whole");

    let stored = sandbox.read("grid/grid.json");
    assert_has(&sandbox.refused("tournament --resume grid --seed 4"), "--seed is 0 there, not 4");
    assert_has(&sandbox.refused("tournament core --out grid"), "holds a grid");
    assert_eq!(sandbox.read("grid/grid.json"), stored);
    let dropped = sandbox.ok(&format!("{field} frequency --vary noise=0 --out grid")).stderr;
    assert_has(&dropped, "no longer has 6 cells");
    sandbox.ok("tournament core --matches 1 --vary seed=1,2 --out grid --force");
    assert_eq!(sandbox.names("grid/cells"), ["seed=1", "seed=2"]);
}

#[test]
fn values_that_mean_the_same_are_one_cell() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.csv", "winner,loser\na,b\nb,c\nc,a\n");
    sandbox.ok("tournament random copy --matches 1 --out grid --vary noise=0,-0,0.0 \
         --vary points=2/1/0,2.0/1/-0 --vary first-to=5,05,5/5 \
         --vary game=5,rpsls,rock-paper-scissors-lizard-spock,rules.csv,./rules.csv");
    let cells = ["5", "rules"].map(|game| format!("game={game}_first-to=5_noise=0_points=2,1,0"));
    assert_eq!(sandbox.names("grid/cells"), cells);
}

#[test]
fn a_grid_that_makes_no_sense_is_refused_before_anything_plays() {
    let sandbox = Sandbox::new();
    for (options, wanted) in [
        ("--vary first-to=5,200,300", "cell first-to=200: a target of 200 wins is unreachable"),
        ("pibot --vary game=rps,rpsls", "cell game=rpsls: pibot needs three shapes"),
        ("--vary noise=0,2", "cell noise=2: noise is a chance"),
        ("--vary seed=1..40 --vary rounds=1..26", "1,040 cells; the limit for a grid is 1,000"),
        ("--vary seed=1..1000000", "at most 1000 cells"),
        ("--vary nosie=0", "did you mean 'noise'"),
        ("--vary noise", "expected KEY=VALUES"),
        ("--vary noise=", "gives noise no values"),
        ("--vary noise=0..1", "needs a step"),
        ("--vary points=3,1,0", "write them as 3/1/0"),
        ("--vary seed=random", "give numbers"),
        ("--vary game=a/g.csv,b/G.csv", "one name"),
        ("--noise 0.1 --vary noise=0,1", "--noise cannot be used when --vary"),
    ] {
        assert_has(&sandbox.refused(&format!("tournament core {options} --out grid")), wanted);
        assert_eq!(sandbox.names(""), [""; 0]);
    }
}

#[test]
fn shards_of_a_grid_merge_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    let grid = "tournament basic --matches 70 --vary first-to=3/5,9 --vary points=2/1/0,3/1/0";
    for part in 1..=2 {
        sandbox.ok(&format!("{grid} --shard {part}/2 --out part-{part}"));
    }
    assert_has(&sandbox.ok("tournament --resume part-1").stdout, "Shard 1/2 is in part-1");
    assert_has(&sandbox.refused("merge part-1 --out merged"), "shard 2/2 is missing");
    sandbox.ok("merge part-2 part-1 --out merged");
    sandbox.ok(&format!("{grid} --out whole"));
    assert_same_grids(&sandbox, "merged", "whole");
    assert_has(&sandbox.ok("tournament --resume merged").stderr, "Nothing to play");
}

#[test]
fn a_config_file_varies_settings_and_its_grid_resumes_from_anywhere() {
    let sandbox = Sandbox::new();
    sandbox.write("plans/well.csv", include_str!("../../examples/games/well.csv"));
    let config = "strategies = ['core']\nmatches = 5\nseed = 'random'\n\n[vary]\n\
        game = ['rps', 'well.csv']\nfirst_to = [[3, 5], '4,6']\nnoise = '0..0.1..0.1'\n";
    sandbox.write("plans/grid.toml", config);
    let grid =
        sandbox.ok("tournament --config plans/grid.toml --noise 0.3 --out grid --json").json();
    assert_eq!(grid["vary"], json!({ "game": ["rps", "well"], "first-to": ["3,5", "4,6"] }));
    let resumed =
        sandbox.run_in("plans", "tournament --resume ../grid --vary first-to=2 --json").expect(0);
    assert_has(&resumed.stderr, "in 2 cells");
    let cells = resumed.json()["cells"].as_array().unwrap().clone();
    assert!(cells.len() == 6 && cells.iter().all(|it| it["seed"] == grid["cells"][0]["seed"]));

    sandbox.write("plans/grid.toml", format!("{config}threads = 2\n"));
    assert_has(&sandbox.refused("tournament --config plans/grid.toml"), "belongs above [vary]");
}

#[cfg(target_os = "linux")]
#[test]
fn bots_can_read_nothing_of_the_grid() {
    let sandbox = Sandbox::new();
    let files = ["grid/grid.json", "grid/cells/seed=1/run.json"].map(|it| sandbox.path(it));
    let bot = format!(
        "def agent(o, c):
    for path in {files:?}:
        try:
            open(path).read()
            return 1
        except OSError:
            pass
    return 0
"
    );
    sandbox.write("bots/curious.py", bot);
    let grid = "tournament bots/curious.py rockbot --matches 1 --vary seed=1,2 --out grid --force";
    let wins = || {
        let rows = sandbox.rows("grid/pairs.csv").into_iter();
        rows.filter(|row| row["strategy"] == "curious" && row["wins"] != "0").count()
    };
    if sandbox.ok(grid).stderr.contains("this system cannot") {
        return crate::common::skip("Landlock").unwrap_or_default();
    }
    assert_eq!(wins(), 0);
    sandbox.ok(&format!("{grid} --unconfined"));
    assert_eq!(wins(), 2);
    assert!(!sandbox.read("grid/grid.json").contains("unconfined"));
}

struct Uniform;

impl Strategy for Uniform {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        Shape::new(dice.below(3))
    }

    fn observe(&mut self, _: Round) {}
}

/// Each has a fingerprint of its own, so the verdict cannot know that they are the same.
#[test]
fn among_identical_strategies_the_lead_is_seldom_said_to_change() {
    let mut request = TournamentRequest::default();
    let entrant = |name| Entrant::new(name, |_: &Game, _: &Format| Uniform);
    request.bots.own = ["a", "b", "c"].map(entrant).into();
    request.strategies = ["own:a", "own:b", "own:c"].map(String::from).into();
    request.vary.insert("first-to".into(), vec!["1,1".into(), "3".into(), "10".into()]);
    request.vary.insert("noise".into(), vec!["0".into(), "0.5".into()]);
    (request.matches, request.no_save, request.threads) = (Some(100), true, Some(1));
    let (mut claimed, mut by_chance) = (0, 0);
    for seed in 0..200 {
        request.seed = Some(Seed::Fixed(seed));
        let grid = GridRequest(request.clone()).run(&(), &Cancel::new()).unwrap();
        claimed += u32::from(grid.lead_changes_hands());
        by_chance += u32::from(json!(grid)["changes"] != json!([]));
    }
    println!("{claimed} of 200 claim a change, and {by_chance} have one by chance");
    assert!(claimed <= 10 && by_chance > 150, "{claimed} and {by_chance}");
}
