//! One entrant's page. It has no seed, and so no command.

use super::Sample;
use super::privacy::Privacy;
use crate::analysis::{Interval, Rates, Standing};
use crate::engine::Tally;
use crate::report::figures::{count, decimals, range, signed};
use crate::report::page::{Column, FaultList, Playback, Sortable};
use crate::report::verdict::Conclusion;
use crate::report::{Report, faults, settings_facts};
use crate::text::{counted, grouped};
use askama::Template;

/// Of more opponents than twice this, the table has this many at each end.
const AT_EACH_END: usize = 100;
const NAMED: usize = 3;

#[derive(Template)]
#[template(path = "feedback.html")]
pub(super) struct FeedbackPage<'a> {
    provisional: bool,
    summary: String,
    verdict: Conclusion,
    has_played: bool,
    opponents: Sortable,
    unlisted: usize,
    sample: &'a Sample,
    faults: FaultList<'a>,
    losses: u64,
    /// In words, and to play through.
    loss: Option<(String, Playback)>,
    settings: Vec<(&'static str, String)>,
}

impl Report<'_> {
    /// `called` has the public name of each member.
    pub(super) fn feedback_page<'a>(
        &'a self,
        row: &'a Standing,
        sample: &'a Sample,
        called: &[String],
        privacy: &Privacy,
    ) -> FeedbackPage<'a> {
        let opponents = self.field.best_to_worst(row.member);
        let mut met: Vec<_> = opponents.iter().map(|&(it, tally)| (&*called[it], tally)).collect();
        let verdict = self.verdict_on(row, &met);
        let unlisted = met.len().saturating_sub(2 * AT_EACH_END);
        if unlisted > 0 {
            met.drain(AT_EACH_END..AT_EACH_END + unlisted);
        }

        let own = faults::all(self.results).filter(|it| it.strategy == row.strategy);
        let mut faults = FaultList::new(own, &|member| called[member].clone(), &|_| None);
        for group in &mut faults.groups {
            [group.detail, group.log] = privacy.fault(row.member, [&group.detail, &group.log]);
        }
        let loss = sample.loss.as_ref().map(|(opponent, replay)| {
            let (opponent, [mine, theirs]) = (&called[*opponent], replay.scores());
            let how =
                replay.faults.first().map(|it| format!(", by a forfeit in round {}", it.round));
            let text = format!(
                "It lost this one to {opponent}, {mine} to {theirs}{}.",
                how.unwrap_or_default()
            );
            (text, Playback::new(replay, [row.strategy.clone(), opponent.clone()]))
        });
        let mut settings = settings_facts(&self.results.settings);
        settings.retain(|&(topic, _)| topic != "Seed");
        FeedbackPage {
            provisional: false,
            summary: format!("Feedback for {}", row.strategy),
            verdict,
            has_played: row.matches > 0,
            opponents: table_of(&met),
            unlisted,
            sample,
            faults,
            losses: row.losses,
            loss,
            settings,
        }
    }

    fn verdict_on(&self, row: &Standing, met: &[(&str, Tally)]) -> Conclusion {
        let Standing { strategy, rank, wins, draws, losses, .. } = row;
        let Some(Interval { value, low, high }) = row.interval() else {
            let headline = format!("{strategy} could not start, so it played no match.");
            return Conclusion { headline, findings: Vec::new() };
        };
        let rows = &self.standings.rows;
        let is_shared = rows.iter().filter(|other| other.rank == *rank).count() > 1;
        let verb = if is_shared { "shares rank" } else { "has rank" };

        let [wins, draws, losses] = [wins, draws, losses].map(|&count| grouped(count));
        let points = format!(
            "{} points a match (95% interval {}). It won {wins}, drew {draws} and lost {losses}.",
            decimals(value, 3),
            range(low, high, 3)
        );
        let record = |(name, tally): &(&str, Tally)| {
            let won = counted(tally.wins, "win", "wins");
            format!("{name} ({won}, {})", counted(tally.losses, "loss", "losses"))
        };
        let named = NAMED.min(met.len() / 2);
        let best: Vec<_> = met.iter().take(named).map(record).collect();
        let worst: Vec<_> = met.iter().rev().take(named).map(record).collect();
        let forfeits = counted(row.forfeits, "match", "matches");
        let findings = [
            Some(("Result", points)),
            (named > 0).then(|| ("Best against", best.join(", "))),
            (named > 0).then(|| ("Worst against", worst.join(", "))),
            (row.forfeits > 0).then(|| ("Faults", format!("It forfeited {forfeits}."))),
        ];
        Conclusion {
            headline: format!("{strategy} {verb} {rank} of {}.", grouped(rows.len() as u64)),
            findings: findings.into_iter().flatten().collect(),
        }
    }
}

fn table_of(met: &[(&str, Tally)]) -> Sortable {
    let counts = |heading, of: fn(&Tally) -> u64| {
        Column::numbers(heading, met.iter().map(|it| Some(of(&it.1) as f64)), count)
    };
    let margins = met.iter().map(|it| Some(it.1.mean_margin()));
    let columns = vec![
        Column::names(met.iter().map(|it| it.0)).headed("Opponent"),
        counts("Wins", |it| it.wins),
        counts("Draws", |it| it.draws),
        counts("Losses", |it| it.losses),
        Column::numbers("Mean margin", margins, |it| signed(it, 2)),
    ];
    Sortable::new("opponents-table", columns)
}
