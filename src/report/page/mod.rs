//! `report.html`, and the parts that all pages share. Each is one file that needs no network, with
//! the same style sheet and script. The templates escape every name.

mod chart;
mod drawing;
mod evolution;
mod faults;
mod heat_map;
mod labels;
mod playback;
pub(super) mod plot;
mod replay;
mod sortable;

pub(super) use chart::Panel;
pub(super) use drawing::Drawing;
pub(super) use evolution::Evolution;
pub(super) use faults::FaultList;
pub(super) use labels::labels;
pub(super) use playback::Playback;
pub(super) use sortable::{Column, Sortable};

use super::faults::Location;
use super::figures::{UNSURE, decimals, percent, signed};
use super::verdict::Conclusion;
use super::{Report, TOO_MANY_FOR_PAIRS, commands};
use crate::analysis::Rates;
use crate::files::{canonical, is_same_place};
use crate::message::with_flags;
use crate::text::{capitalised, counted};
use crate::tournament::{CELLS, Ranking, is_grid};
use askama::Template;
use heat_map::HeatMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many as the style sheet has colours and dashes for.
const LINES: usize = 7;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    provisional: bool,
    /// It is a cell of a grid, whose own page is two folders up.
    is_cell: bool,
    is_weighted: bool,
    is_general: bool,
    is_by_payoff: bool,
    has_self_play: bool,
    summary: String,
    verdict: Conclusion,
    standings: Sortable,
    unsure: Option<&'static str>,
    left_out: Option<&'static str>,
    heat_map: Option<HeatMap<'a>>,
    ratings: Sortable,
    has_ratings: bool,
    has_nash: bool,
    is_gauntlet: bool,
    too_few_matches: Option<String>,
    unexplained: Option<String>,
    triangles: u64,
    /// Each member of a cycle, and the share of matches that it won against the next.
    cycles: Vec<Vec<(&'a str, String)>>,
    evolution: Option<Evolution>,
    faults: FaultList<'a>,
    settings: Vec<(&'static str, String)>,
    command: String,
}

impl Report<'_> {
    pub(super) fn write_page(&self, folder: &Path, out: &mut dyn Write) -> io::Result<()> {
        let rows = &self.standings.rows;

        let is_in_run = self.results.folder().is_some_and(|run| is_same_place(run, folder));
        let page = Page {
            provisional: self.provisional,
            is_cell: above_cells(folder).is_some()
                && self.results.folder().and_then(above_cells).is_some_and(|grid| is_grid(&grid)),
            is_weighted: self.results.settings.conditions.game.is_weighted(),
            is_general: self.field.game().is_general(),
            is_by_payoff: self.ranking() == Ranking::Payoff,
            has_self_play: self.results.settings.self_play,
            summary: self.summary(),
            verdict: self.verdict_pointing_to("the list of faults below"),
            standings: self.standings_sortable(),
            unsure: self.has_unsure_leads().then_some(UNSURE),
            left_out: (!self.shows_pairs()).then_some(TOO_MANY_FOR_PAIRS),
            heat_map: self.shows_pairs().then(|| self.heat_map(is_in_run)),
            ratings: self.ratings_sortable(),
            has_ratings: rows.iter().any(|row| self.ratings().of(row.member).is_some()),
            has_nash: self.meta_game.is_some(),
            is_gauntlet: self.results.is_gauntlet(),
            too_few_matches: self.too_few_matches(),
            unexplained: self.ratings().unexplained.map(percent),
            triangles: self.cycles.triangles,
            cycles: self.cycles.clearest.iter().map(|cycle| self.links(cycle)).collect(),
            evolution: self.evolution(),
            faults: self.fault_list(is_in_run),
            settings: super::settings_facts(&self.results.settings),
            command: commands::tournament(self.results),
        };
        page.write_into(out)
    }

    /// Each of the page's plots, with the stem of its file's name.
    pub(super) fn plots(&self) -> Vec<(String, Drawing)> {
        let rows = || self.standings.rows.iter().map(|row| (row.strategy.as_str(), row));
        let scores = Vec::from_iter(
            rows().filter_map(|(name, row)| Some((name, row.interval(self.ranking())?))),
        );
        let ratings = Vec::from_iter(
            rows().filter_map(|(name, row)| Some((name, self.ratings().of(row.member)?))),
        );
        let intervals = |figure: &str, rows: &[_], spell: fn(f64) -> String| {
            let title = format!("{}, with 95% intervals", capitalised(figure));
            (!rows.is_empty()).then(|| plot::intervals(&title, rows, spell))
        };
        let plots = [
            ("standings", intervals(self.ranking().figure(), &scores, |it| decimals(it, 3))),
            ("heat_map", self.shows_pairs().then(|| self.heat_map(false).plot())),
            ("ratings", intervals("rating", &ratings, |it| signed(it, 0))),
            ("evolution", self.evolution().map(|evolution| evolution.plot())),
        ];
        plots.into_iter().filter_map(|(stem, plot)| Some((stem.into(), plot?))).collect()
    }

    fn summary(&self) -> String {
        let settings = &self.results.settings;
        let mut entrants = counted(self.standings.rows.len() as u64, "entrant", "entrants");
        if self.results.is_gauntlet() {
            let opponents = counted(self.columns().len() as u64, "opponent", "opponents");
            entrants = format!("{entrants} against {opponents}");
        }
        let matches = counted(settings.matches, "match", "matches");
        let (game, format, seed) =
            (settings.conditions.game.name(), settings.format_text(), settings.conditions.seed);
        format!("{entrants} · {game} · {format} · {matches} a pair · seed {seed}")
    }

    fn links(&self, cycle: &[usize]) -> Vec<(&str, String)> {
        let link = |(&winner, &loser)| {
            let tally = self.field.tally(winner, loser);
            let share = tally.map(|it| percent(it.win_probability()));
            (self.field.name(winner), share.unwrap_or_default())
        };
        cycle.iter().zip(cycle.iter().cycle().skip(1)).map(link).collect()
    }

    /// The meta-game counts a pair as even unless its difference is significant, which misleads if
    /// the pair is lopsided.
    fn too_few_matches(&self) -> Option<String> {
        self.meta_game.as_ref()?;
        let counts_as_even = |[a, b]: [usize; 2]| {
            !self.dominance.beats(a, b)
                && !self.dominance.beats(b, a)
                && !self.field.are_twins(a, b)
        };
        let lopsided = self.results.pairs.iter().filter(|pair| {
            3 * pair.tally.wins.abs_diff(pair.tally.losses) >= pair.tally.matches().max(1)
        });
        let count = lopsided.filter(|pair| counts_as_even(pair.members)).count() as u64;
        (count > 0).then(|| counted(count, "one-sided pair counts", "one-sided pairs count"))
    }

    fn fault_list(&self, is_in_run: bool) -> FaultList<'_> {
        let replay = |place: Location| {
            let sides = place.members.map(|member| commands::side(self.results, member));
            let which = with_flags(&format!("[opt\0index={}]", place.index));
            Some(commands::before_sides(self.results, is_in_run, &which) + &sides.join(" "))
        };
        let incidents = super::faults::all(self.results);
        FaultList::new(incidents, &|member| self.field.name(member).into(), &replay)
    }
}

/// The folder of the grid, if this one lies where a cell would.
fn above_cells(folder: &Path) -> Option<PathBuf> {
    let cells = canonical(folder).ok()?.parent()?.to_owned();
    cells.ends_with(CELLS).then_some(cells.parent()?.into())
}
