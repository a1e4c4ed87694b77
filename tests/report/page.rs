//! `report.html` in real browsers.

use crate::browser::{DESKTOP, PHONE, Tab, assert_sound, browse};
use crate::common::{Sandbox, assert_has, number};
use crate::{AWKWARD_NAMES, awkward_run};
use serde_json::Value;

const PAGE: &str = "run/report.html";

/// What [`hostile_bot`] prints.
pub const HOSTILE: &str = "</script><img src=x onerror=alert(1)>\"'&amp;";

/// A bot that plays rock and prints each round's number. It fails in round 4 if the opponent played
/// paper, and on another line if it played scissors.
pub fn hostile_bot(sandbox: &Sandbox, file: &str) {
    let script = format!(
        "def agent(observation, configuration):
    print(observation.step + 1, {HOSTILE:?}, '\\x1b[31m')
    if observation.step == 3 and observation.lastOpponentAction == 1:
        raise KeyError('<i>paper</i>')
    if observation.step == 3 and observation.lastOpponentAction == 2:
        return 1 / 0
    return 0
"
    );
    sandbox.write(file, script);
}

/// Runs a command that the page shows.
pub fn run_shown(sandbox: &Sandbox, command: &str, options: &str) -> Value {
    let (name, rest) = command["roshambo ".len()..].split_once(' ').unwrap();
    sandbox.ok(&format!("{name} --json {options} {rest}")).json()
}

/// Of the heat map, from 0.
pub fn square(row: usize, column: usize) -> String {
    format!("#heat-map tbody tr:nth-child({}) td:nth-of-type({})", row + 1, column + 1)
}

fn chosen(tab: &mut Tab) -> [String; 2] {
    tab.read("[byId('row').value, byId('column').value]")
}

/// Chooses a heading of the standings, from 1, and gives its column.
fn sorted(tab: &mut Tab, column: usize) -> Vec<String> {
    tab.click(&format!("#standings-table th:nth-child({column})"));
    tab.texts(&format!("#standings-table td:nth-child({column})"))
}

#[test]
fn tables_sort_names_stay_text_and_the_commands_work() {
    let sandbox = awkward_run("--first-to 3,5 --noise 0.1 --points 3,1,0 --seed 9 --save-matches");
    let standings = sandbox.rows("run/standings.csv");
    let names = [2, 0].map(|row| standings[row]["strategy"].as_str());
    let pairs = sandbox.rows("run/pairs.csv");
    let pair = pairs.iter().find(|row| [&row["strategy"], &row["opponent"]] == names).unwrap();
    let mut matches = sandbox.rows("run/matches.csv");
    matches.retain(|row| ["strategy", "opponent"].iter().all(|side| names.contains(&&*row[*side])));
    browse(&sandbox, PAGE, DESKTOP, |tab| {
        assert_eq!(sorted(tab, 2), AWKWARD_NAMES);
        let mut margins =
            || Vec::<f64>::from_iter(sorted(tab, 9).iter().map(|text| text.parse().unwrap()));
        assert!(margins().is_sorted_by(|a, b| a > b) && margins().is_sorted());

        tab.click(&square(2, 0));
        assert_eq!(chosen(tab), names.map(|name| name.trim_start_matches('\'')));
        let record = format!("{} / {} / {}", pair["wins"], pair["draws"], pair["losses"]);
        assert_eq!(tab.texts("#pair-facts dd")[0], record);

        // From any folder.
        let replayed = run_shown(&Sandbox::new(), &tab.text("#pair pre"), "");
        let stored = &matches[replayed["match"].as_u64().unwrap() as usize];
        assert_eq!(replayed["rounds"].as_array().unwrap().len().to_string(), stored["rounds"]);
        run_shown(&sandbox, &tab.text("#command"), "--out again --force");
        assert_eq!(sandbox.read("again/pairs.csv"), sandbox.read("run/pairs.csv"));
        assert!(tab.texts("#up").is_empty());
    });
}

#[test]
fn every_pair_shows_the_figures_of_pairs_csv_and_none_misleads() {
    let sandbox = Sandbox::new();
    let field = "biased:share=0.2..0.7..0.1 frequency rockbot constant copy";
    sandbox.ok(&format!("tournament {field} --matches 1000 --out run"));
    browse(&sandbox, PAGE, DESKTOP, |tab| {
        // A hundred clicks of the pointer would be slow, and other tests make those.
        let shown: Vec<[String; 5]> = tab.read(
            "all('#heat-map tbody td').map((square) => {
                square.click();
                const interval = all('#pair dd')[2]?.textContent ?? '';
                const [row, column] = all('#pair select').map((list) => list.value);
                return [row, column, square.textContent, interval, byId('pair-verdict').textContent];
            })",
        );
        for pair in sandbox.rows("run/pairs.csv") {
            let is_it = |it: &&[String; 5]| it[0] == pair["strategy"] && it[1] == pair["opponent"];
            let [.., square, interval, verdict] = shown.iter().find(is_it).unwrap();
            let bound = |end| match 100.0 * number(&pair, &format!("win_probability_{end}")) {
                bound if bound > 0.0 && bound < 0.05 => "<0.1".into(),
                bound if bound > 99.95 && bound < 100.0 => ">99.9".into(),
                bound => format!("{bound:.1}"),
            };
            assert_eq!(*interval, format!("{}% to {}%", bound("low"), bound("high")));
            assert_eq!(square == "100", pair["wins"] == "1000", "{pair:?}");
            assert!(square != "0" || pair["wins"] == "0" && pair["losses"] != "0", "{pair:?}");
            if verdict.starts_with("Neither") {
                assert_has(verdict, "allows for the number of pairs (45)");
            }
        }
        for text in [">99", "<1", "="] {
            assert!(shown.iter().any(|it| it[2] == text), "no {text}");
        }
        let leads = sorted(tab, 5);
        let more =
            leads.iter().filter_map(|it| it.replace(|c: char| !c.is_numeric(), "").parse().ok());
        let more: Vec<u64> = more.collect();
        assert!(leads[0] == "clear" && more.len() > 1 && more.is_sorted(), "{leads:?}");
    });
}

#[test]
fn the_replay_of_a_pair_that_mostly_draws_is_the_loss_that_the_page_speaks_of() {
    let sandbox = Sandbox::new();
    sandbox.write("bold.csv", "mine,theirs,rock,paper,scissors\n*,*,3,1,0\n");
    sandbox.ok("tournament bold.csv rockbot --rounds 1 --matches 100 --out run");
    browse(&sandbox, PAGE, DESKTOP, |tab| {
        for (row, result) in [(1, "loss"), (0, "win")] {
            tab.click(&square(row, 1 - row));
            assert_eq!(run_shown(&sandbox, &tab.text("#pair pre"), "")["result"], result);
            assert_has(&tab.text("#pair"), &format!("Replay a typical {result}"));
        }
    });
    assert_eq!(
        sandbox.ok("match bold rockbot --run run --typical --json").json()["result"],
        "draw"
    );
    let refusal = sandbox.refused("match bold rockbot --run run --typical --result loss");
    assert_has(&refusal, "no match with that --result");
    assert_has(&sandbox.refused("match copy clever --result win"), "needs --typical");
}

fn class_of_forty() -> Sandbox {
    let sandbox = Sandbox::new();
    let names = (0..40).map(|it| format!("spring_term_homework_three_student_{it}_final=random"));
    sandbox.ok(&format!("tournament {} --matches 5 --out run", Vec::from_iter(names).join(" ")));
    sandbox
}

#[test]
fn the_cursor_stays_clear_of_the_headings_and_the_details() {
    let sandbox = class_of_forty();
    for screen in [[800, 600], PHONE] {
        browse(&sandbox, PAGE, screen, |tab| {
            tab.click(&square(1, 0));
            let (left, up) = (["ARROW_LEFT"; 25].join(" "), ["ARROW_UP"; 20].join(" "));
            for keys in
                ["END PAGE_DOWN PAGE_DOWN PAGE_DOWN PAGE_DOWN", &left, &up, "HOME PAGE_UP PAGE_UP"]
            {
                tab.press(keys);
                tab.assert_in_view(".cursor");
            }
        });
    }
}

#[test]
fn the_details_of_a_pair_fit_a_phone_and_can_be_put_away() {
    let sandbox = Sandbox::new();
    let long_name = "long".repeat(60);
    sandbox.ok(&format!("tournament classic {long_name}=champion --matches 5 --out run"));
    browse(&sandbox, PAGE, PHONE, |tab| {
        tab.click(&square(0, 1));
        for part in [".cursor", "#row", "#column", "#pair-facts", "#pair-replay button"] {
            tab.assert_in_view(part);
        }
        assert!(tab.read::<bool>("byId('pair').offsetHeight < innerHeight / 2"));
        tab.click("#column option");
        assert_has(&tab.text("#pair-verdict"), "did not meet");
        tab.click("#unpin");
        assert!(tab.read::<bool>("byId('pair').getBoundingClientRect().top >= all('.pairs .scroll')[0].getBoundingClientRect().bottom"));
    });
    assert_sound(&sandbox, PAGE, &[&long_name]);
}

#[test]
fn headings_stay_a_click_leaves_the_page_where_it_is_and_all_of_it_prints() {
    let sandbox = class_of_forty();
    browse(&sandbox, PAGE, DESKTOP, |tab| {
        for table in ["#standings-table", "#heat-map"] {
            tab.click(&format!("{table} tbody tr:nth-child(39) td"));
            tab.assert_in_view(&format!("{table} thead th:nth-child(2)"));
        }
        let before: f64 = tab.read("scrollY");
        tab.click(&square(37, 2));
        assert_eq!(tab.read::<f64>("scrollY"), before);
        tab.assert_in_view("#pair-facts");
        let labels = std::collections::BTreeSet::from_iter(tab.texts("#heat-map thead th"));
        assert_eq!(labels.len(), 40);
        assert!(
            tab.read::<bool>("all('.scroll').every((box) => box.scrollWidth <= box.clientWidth)")
        );

        let paper = tab.print();
        assert!(labels.iter().all(|label| paper.matches(label).count() >= 2), "{paper}");
        for last in tab.texts(".sortable td:last-child") {
            assert_has(&paper, &last);
        }
    });
}

#[test]
fn a_large_field_can_be_searched_and_explored_by_keyboard() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament biased:share=0.01..0.6..0.01 Zoë=frequency --matches 50 --out run");
    let standings = sandbox.rows("run/standings.csv");
    let names = |places: [usize; 2]| places.map(|place| standings[place]["strategy"].clone());
    browse(&sandbox, PAGE, DESKTOP, |tab| {
        tab.type_in("#standings input", "ZOE");
        assert_eq!(tab.texts("#standings-table td.name"), ["Zoë"]);
        tab.click("#pairs input");
        tab.press("TAB ARROW_DOWN END ARROW_LEFT");
        assert_eq!(chosen(tab), names([1, 59]));
        tab.click(&square(3, 0));
        assert_eq!(chosen(tab), names([3, 30]));
        tab.press("TAB TAB TAB TAB ENTER");
        let copied: String = tab.read("getSelection().toString()");
        assert_eq!(run_shown(&sandbox, &copied, "")["strategy"], standings[3]["strategy"]);
        assert_eq!(tab.texts("#evolution figcaption bdi")[0], "Zoë");
    });
    assert_sound(&sandbox, PAGE, &["Zoë"]);
}
