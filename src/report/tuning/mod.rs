//! What tuning found, as text and as JSON.

mod files;

use super::comparison::{Comparison, forfeits_text, metric};
use super::figures::decimals;
use super::frame::{Frame, no_table};
use super::terminal::{table, wrapped};
use super::{Answer, OutputFile};
use crate::analysis::Interval;
use crate::analysis::comparison::{Ending, Verdict};
use crate::error::Result;
use crate::message::with_flags;
use crate::strategy::{json_value, value_text};
use crate::text::{counted, printable};
use crate::tournament::CsvStyle;
use crate::tuning::{Candidate, Found, Race};
use serde::Serialize;
use serde_json::{Map, Value};

/// The best values of a strategy's parameters, and whether they beat the untuned ones.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The SPEC of the best candidate.
    pub best: String,
    /// The values that it gives.
    pub parameters: Map<String, Value>,
    /// How it compares with the untuned strategy, on matches that the search never saw.
    pub verdict: Verdict,
    /// Its gain in those.
    pub difference: Interval,
    /// All that were played, in the search and after it.
    pub matches: u64,
    /// For each parameter that was tuned.
    pub effects: Vec<Effect>,
    /// That last test in full. Its `b` is the untuned strategy.
    pub comparison: Comparison,
    /// The best first, and then those that lasted longest.
    #[serde(skip)]
    candidates: Vec<Row>,
    /// The SPEC from which the effects are measured.
    #[serde(skip)]
    centre: String,
    /// The best values are the untuned ones.
    #[serde(skip)]
    is_unchanged: bool,
    #[serde(skip)]
    csv_style: CsvStyle,
}

/// What changing one parameter does, with the others held at those of a leader of the search.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// Its name, as the SPEC has it.
    pub parameter: String,
    /// Its own value, if the strategy says.
    pub untuned: Option<Value>,
    /// Some of its values, in order. Empty if the search was stopped too soon.
    pub values: Vec<Value>,
    /// For each of those, the difference from that leader on the same dice.
    pub differences: Vec<Interval>,
}

#[derive(Debug, Clone)]
struct Row {
    spec: String,
    /// In the order of the effects.
    values: Vec<String>,
    matches: u64,
    mean: Option<f64>,
    /// From the best.
    difference: Option<Interval>,
    /// One match against each opponent gives none.
    has_interval: bool,
    forfeits: u64,
}

impl Tuning {
    pub(crate) fn new(
        race: &Race,
        found: &Found,
        comparison: Comparison,
        csv_style: CsvStyle,
    ) -> Self {
        let Race { space, all, .. } = race;
        let (best, centre) = (&all[found.best], &all[found.centre]);
        let row = |candidate: &Candidate| {
            let (values, blocks) =
                (space.axes.iter().zip(&candidate.point), candidate.values.len());
            Row {
                spec: candidate.entrant.spec.clone(),
                values: values.map(|(axis, &at)| axis.values[at].clone()).collect(),
                matches: (blocks * race.field.len()) as u64,
                mean: (blocks > 0).then(|| candidate.mean()),
                difference: candidate.lead_over(best),
                has_interval: blocks.min(best.values.len()) > 1 && candidate.point != best.point,
                forfeits: candidate.forfeits[0],
            }
        };
        let others = all.iter().filter(|it| it.point != best.point && !it.values.is_empty());
        let mut candidates = Vec::from_iter([best].into_iter().chain(others).map(row));
        let lead = |row: &Row| row.difference.map_or(0.0, |it| it.value);
        candidates[1..].sort_by(|a, b| b.matches.cmp(&a.matches).then(lead(b).total_cmp(&lead(a))));

        let effect = |index: usize| {
            let (axis, line) = (&space.axes[index], found.effects.get(index).into_iter().flatten());
            let measured = line.filter_map(|&it| {
                Some((json_value(&axis.values[all[it].point[index]]), all[it].lead_over(centre)?))
            });
            let (values, differences) = measured.unzip();
            Effect {
                parameter: axis.name.clone(),
                untuned: axis.default.clone(),
                values,
                differences,
            }
        };
        let arguments = space.arguments(&best.point);
        Self {
            best: best.entrant.spec.clone(),
            parameters: arguments
                .values()
                .iter()
                .map(|it| (it.0.clone(), json_value(&it.1)))
                .collect(),
            verdict: comparison.verdict,
            difference: comparison.difference,
            matches: race.budget.played(),
            effects: (0..space.axes.len()).map(effect).collect(),
            comparison,
            candidates,
            centre: centre.entrant.spec.clone(),
            is_unchanged: space.is_untuned(&best.point),
            csv_style,
        }
    }

    fn headline(&self) -> String {
        let (best, Comparison { b, tolerance, ending, .. }) = (&self.best, &self.comparison);
        let untuned = &b.spec;
        printable(&match self.verdict {
            Verdict::Better => format!("{best} is better than {untuned}."),
            Verdict::Undecided if *ending == Ending::Cancelled => {
                format!("The best so far is {best}. It was interrupted before any gain was shown.")
            }
            _ if self.is_unchanged => {
                format!("No gain: the best values found, {best}, are those that it has.")
            }
            _ if self.difference.value == 0.0 && self.effects.iter().all(Effect::is_idle) => {
                format!("No gain: no value that was tried made any difference to {untuned}.")
            }
            Verdict::Equal => format!(
                "No gain: the best found, {best}, is equal to {untuned}, to within {tolerance}."
            ),
            Verdict::Worse => format!("No gain: the best found, {best}, is worse than {untuned}."),
            Verdict::Undecided => {
                format!(
                    "No gain was shown: the best found, {best}, may be no better than {untuned}."
                )
            }
        })
    }

    /// The last test, and how to settle it.
    fn evidence(&self) -> Option<String> {
        let advice = match (self.verdict, self.comparison.ending) {
            (Verdict::Undecided, Ending::Budget) => " A larger [opt\0budget] would tell more.",
            (Verdict::Undecided, Ending::Time) => " More [opt\0time] would tell more.",
            (_, Ending::Timeouts) => " It stopped, since a bot timed out in every match.",
            _ => "",
        };
        (!self.is_unchanged && self.comparison.matches > 0).then(|| {
            let evidence = self.comparison.evidence();
            format!("The two met the field on fresh dice. {evidence}{}", with_flags(advice))
        })
    }

    fn search_text(&self) -> String {
        format!(
            "{} against {}, in {}",
            counted(self.candidates.len() as u64, "candidate", "candidates"),
            counted(self.comparison.opponents.len() as u64, "opponent", "opponents"),
            counted(self.matches, "match", "matches")
        )
    }

    fn parameters_table(&self) -> String {
        let rows = self.effects.iter().zip(&self.candidates[0].values).map(|(effect, best)| {
            let untuned = effect.untuned.as_ref().map(value_text).unwrap_or_default();
            [&effect.parameter, &untuned, best, &effect.in_brief()].map(|it| printable(it)).into()
        });
        let effect = format!("<effect on the {}", metric(self.comparison.metric));
        table(&["<parameter", "untuned", "best", &effect], rows)
    }
}

impl Effect {
    /// Whether all its values scored exactly the same.
    fn is_idle(&self) -> bool {
        self.values.len() > 1 && self.differences.iter().all(|it| it.low == 0.0 && it.high == 0.0)
    }

    fn in_brief(&self) -> String {
        let mut measured = Vec::from_iter(self.values.iter().zip(&self.differences));
        measured.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        match measured[..] {
            _ if self.is_idle() => "none seen".into(),
            [(worst, low), .., (best, high)] => {
                let (gap, [worst, best]) = (high.value - low.value, [worst, best].map(value_text));
                format!("{} more at {best} than at {worst}", decimals(gap, 3))
            }
            _ => "not measured".into(),
        }
    }
}

impl Answer for Tuning {
    fn text(&self, width: usize) -> String {
        let Comparison { game, format, format_reason, seed, forfeits, .. } = &self.comparison;
        let format = format.explained(format_reason.as_deref());
        let heading =
            format!("{}\nGame {}, {format}; seed {seed}", self.search_text(), printable(game));
        let mut parts = vec![heading, self.parameters_table()];
        parts.extend(forfeits.iter().map(forfeits_text));
        let headline = console::style(wrapped(&self.headline(), width)).bold();
        let evidence = self.evidence().map(|text| format!("\n{}", wrapped(&text, width)));
        parts.push(format!("{headline}{}", evidence.unwrap_or_default()));
        parts.join("\n\n")
    }

    fn table(&self, name: &str) -> Result<Frame> {
        let table = Some(self.candidates_table()).filter(|table| table.name == name);
        table.map(Frame::of).ok_or_else(|| no_table(name))
    }

    fn files(&self) -> Vec<OutputFile<'_>> {
        self.all_files()
    }
}
