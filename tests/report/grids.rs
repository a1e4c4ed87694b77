//! A grid's verdict, page and workbook.

#[cfg(unix)]
use crate::browser::{DESKTOP, PHONE, assert_sound, browse};
use crate::common::{Sandbox, assert_has, program};
use crate::spreadsheets::{assert_same_table, workbook};
use calamine::Reader;
use serde_json::json;

/// In the game whose rules are reversed, `a` and `<script>` change places.
fn reversing_grid() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("=a<b>.csv", "winner,loser\nrock,paper\npaper,scissors\nscissors,rock\n");
    let field = "'<script>=constant:shape=rock' a=constant:shape=paper --matches 40";
    let vary = "--vary 'game=rps,./=a<b>.csv' --vary noise=0,0.1";
    let text = sandbox.ok(&format!("tournament {field} {vary} --out run")).stdout;
    (sandbox, text)
}

#[test]
fn the_verdict_says_who_is_best_everywhere_or_where_the_lead_changes() {
    let (sandbox, text) = reversing_grid();
    assert!(text.starts_with("The lead changes hands, between "), "{text}");
    let grid = sandbox.ok("report run --json").json();
    assert_eq!([&grid["best"], &grid["lead_changes_hands"]], [&json!(null), &json!(true)]);
    let cells = ["game=rps_noise=0", "game=-a-b-_noise=0"];
    let change = json!({ "cells": cells, "leaders": ["a", "<script>"], "beyond_doubt": true });
    assert_eq!(grid["changes"][0], change);

    let verdict = |field: &str| {
        let arguments = format!("tournament {field} --vary rounds=20,50 --no-save --json");
        sandbox.ok(&arguments).json()["verdict"].clone()
    };
    assert_eq!(verdict("rockbot frequency"), "The best strategy in both cells is frequency.");
    assert_has(verdict("a=random b=random").as_str().unwrap(), "no single best");
}

#[cfg(unix)]
#[test]
fn the_page_has_charts_and_ranks_and_leads_to_a_cell_and_back() {
    let (sandbox, _) = reversing_grid();
    assert_sound(&sandbox, "run/report.html", &["<script>", "=a<b>"]);
    sandbox.ok("report run --out copy");
    for (page, screen) in [("run/report.html", PHONE), ("copy/report.html", DESKTOP)] {
        browse(&sandbox, page, screen, |tab| {
            assert_eq!(tab.texts("h3"), ["By game", "By noise", "By constant’s shape"]);
            assert_eq!(tab.texts("#scores .interval").len(), 8);
            let change =
                "From game rps to =a<b> (with noise 0), the lead passes from a to <script>";
            assert_has(&tab.texts("#changes li")[0], change);
            tab.click("#ranks-table th:nth-child(2)");
            assert_eq!(
                tab.texts("#ranks-table td:nth-child(2)"),
                ["<script>", "<script>", "a", "a"]
            );

            let address: String = tab.read("location.href");
            tab.click("#ranks-table a");
            assert_eq!(tab.text("h1"), "The best strategy in this field is <script>.");
            tab.click("#up");
            assert_eq!(tab.read::<String>("location.href"), address);
        });
    }
}

/// `lucky` leads in the reversed game alone, and has the lowest mean of 74.
#[cfg(unix)]
fn wide_grid() -> Sandbox {
    let sandbox = Sandbox::new();
    let field = Vec::from_iter(
        (0..72).map(|it| format!("pupil_number_{it:02}=biased:shape=paper,share=0.7")),
    );
    sandbox.write("reversed.csv", "winner,loser\nrock,paper\npaper,scissors\nscissors,rock\n");
    sandbox.write("same.csv", "winner,loser\npaper,rock\nscissors,paper\nrock,scissors\n");
    let field = format!(
        "{} lucky=constant:shape=scissors steady=constant:shape=paper --against rockbot",
        field.join(" ")
    );
    sandbox.ok(&format!("tournament {field} --matches 200 --rounds 1 --vary game=rps,reversed.csv,same.csv --out run"));
    sandbox
}

#[cfg(unix)]
#[test]
fn a_wide_grid_plots_every_leader_can_be_searched_and_prints_every_column() {
    let sandbox = wide_grid();
    browse(&sandbox, "run/report.html", DESKTOP, |tab| {
        assert_has(&tab.text("#scores figcaption"), "lucky");
        let (paper, names) = (tab.print(), tab.texts("#ranks-table th.rank"));
        let (_, ranks) = paper.split_once("Eachstrategy’srank").unwrap();
        assert_eq!(names.len(), 70);
        names.iter().for_each(|name| assert_has(ranks, name));

        tab.type_in("#ranks input", "LUCK");
        assert_eq!(tab.texts("#ranks-table .rank"), ["lucky", "74", "1", "74"]);
        tab.type_in("#ranks .search + .search input", "rever");
        assert_eq!(tab.texts("#ranks-table .rank"), ["lucky", "1"]);
    });
}

#[test]
fn the_workbook_has_the_verdict_the_stacked_tables_and_charts_also_in_libreoffice() {
    let (sandbox, text) = reversing_grid();
    let check = |file: &str| {
        let mut book = workbook(&sandbox, file);
        let sheets =
            ["verdict", "game", "noise", "ranks", "standings", "pairs", "ratings", "faults"];
        assert_eq!(book.sheet_names(), sheets);
        let verdict = book.worksheet_range("verdict").unwrap()[(1, 1)].to_string();
        assert_eq!(Some(&*verdict), text.lines().next());
        for name in &sheets[3..] {
            let csv = sandbox.read(&format!("run/{name}.csv"));
            assert_same_table(&book.worksheet_range(name).unwrap(), &csv);
        }
        assert!(sheets.iter().all(|name| book.worksheet_formula(name).unwrap().is_empty()));
        let bytes = std::fs::read(sandbox.path(file)).unwrap();
        assert_has(&String::from_utf8_lossy(&bytes), "xl/charts/chart2.xml");
    };
    check("run/tournament.xlsx");
    let Some(soffice) = program(&["soffice", "libreoffice"]) else { return };
    sandbox.convert(&soffice, "xlsx --outdir opened run/tournament.xlsx");
    check("opened/tournament.xlsx");
}
