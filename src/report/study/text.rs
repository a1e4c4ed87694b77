//! A study in words.

use super::matchup::rounds_of;
use super::{Matchup, Profile, Study};
use crate::analysis::Interval;
use crate::analysis::habits::HabitKind;
use crate::error::Result;
use crate::report::figures::{range, signed};
use crate::report::frame::{Frame, no_table};
use crate::report::terminal::{table, wrapped};
use crate::report::verdict::Conclusion;
use crate::report::{Answer, OutputFile};
use crate::text::{counted, grouped, printable};
use std::collections::BTreeMap;

/// How many players have their habits listed. Those with the largest edge times rounds are chosen.
const DESCRIBED: usize = 30;
const LISTED: usize = 300;
const EDGE: &str = "The edge is the margin a round that a learner would have gained by \
    predicting each move from the rounds before it. Against perfect chance it is 0.";

impl Answer for Study {
    fn text(&self, width: usize) -> String {
        let mut parts = vec![wrapped(&printable(&self.summary()), width)];
        let mut described: Vec<_> =
            self.players.iter().filter(|it| !it.habits.is_empty()).collect();
        let undescribed = described.len().saturating_sub(DESCRIBED);
        if undescribed > 0 {
            described
                .sort_by(|a, b| (b.edge * b.rounds as f64).total_cmp(&(a.edge * a.rounds as f64)));
            described.truncate(DESCRIBED);
        }
        parts.push(self.table());
        parts.extend(described.iter().map(|player| {
            let habits: String =
                player.habits.iter().map(|habit| format!("\n  - {}", habit.text)).collect();
            format!("Habits of {}{habits}", printable(&player.player))
        }));
        if undescribed > 0 {
            let others = counted(undescribed as u64, "more player has", "more players have");
            parts.push(format!("{others} habits, which are in the JSON and on the page."));
        }
        parts.extend(self.matchups.iter().map(|it| matchup_text(it, width)));
        let Conclusion { headline, findings } = self.verdict();
        let findings = findings.iter().map(|it| &it.1);
        let lines =
            [&headline].into_iter().chain(findings).map(|it| wrapped(&printable(it), width));
        parts.push(lines.collect::<Vec<_>>().join("\n"));
        parts.join("\n\n")
    }

    fn table(&self, name: &str) -> Result<Frame> {
        let players = || Frame::of(self.players_table(&self.file_names()));
        (name == "players").then(players).ok_or_else(|| no_table(name))
    }

    fn files(&self) -> Vec<OutputFile<'_>> {
        self.all_files()
    }
}

impl Study {
    pub(super) fn summary(&self) -> String {
        let moves = counted(self.players.iter().map(|it| it.rounds).sum(), "move", "moves");
        let players = counted(self.players.len() as u64, "player", "players");
        format!("{moves} of {players} in {}, from {}", self.game.name(), self.source)
    }

    pub(super) fn verdict(&self) -> Conclusion {
        let predictable = || self.players.iter().filter(|it| it.exploitable);
        let headline = match (&self.players[..], predictable().count() as u64) {
            ([only], 1) => format!("{} is predictable.", only.player),
            ([only], _) => format!("{} is not shown to be predictable.", only.player),
            (_, 0) => "No player is shown to be predictable.".into(),
            (all, count) => {
                let verb = if count == 1 { "is" } else { "are" };
                let [count, all] = [count, all.len() as u64].map(grouped);
                format!("{count} of {all} players {verb} predictable.")
            }
        };
        let mut kinds = BTreeMap::<_, u64>::new();
        predictable().for_each(|it| *kinds.entry(it.main_habit()).or_default() += 1);
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort_by_key(|it| std::cmp::Reverse(it.1));
        let kinds = Vec::from_iter(kinds.iter().map(|(kind, count)| {
            format!("{} ({})", kind.unwrap_or("no single habit"), grouped(*count))
        }));
        let habits =
            (kinds.len() > 1).then(|| format!("By their main habit: {}.", kinds.join(", ")));
        Conclusion::new(headline, &[("Habits", habits), ("Edge", Some(EDGE.into()))])
    }

    fn table(&self) -> String {
        let row = |player: &Profile| {
            vec![
                player.player.clone(),
                grouped(player.rounds),
                signed(player.edge, 2),
                range(player.edge_low, player.edge_high, 2),
                player.predictable_text().into(),
                player.main_habit().unwrap_or_default().into(),
            ]
        };
        let header = ["<player", "rounds", "edge", "95% interval", "<predictable", "<main habit"];
        let listed = table(&header, self.players.iter().take(LISTED).map(row));
        match self.players.len().saturating_sub(LISTED) {
            0 => listed,
            more => format!("{listed}\nand {} more, with smaller edges", grouped(more as u64)),
        }
    }
}

impl Profile {
    pub(super) fn predictable_text(&self) -> &'static str {
        if self.exploitable { "yes" } else { "not shown" }
    }

    pub(super) fn main_habit(&self) -> Option<&'static str> {
        Some(match self.habits.first()?.kind {
            HabitKind::Bias => "bias",
            HabitKind::Opening => "opening move",
            HabitKind::Cycle => "repeating or cycling",
            HabitKind::Outcome => "reacting to a win or loss",
            HabitKind::Reply => "replying to the last round",
            HabitKind::TwoRounds => "following the last two rounds",
            HabitKind::ThreeRounds => "following the last three rounds",
        })
    }
}

fn matchup_text(matchup: &Matchup, width: usize) -> String {
    let rows = matchup.phases.iter().map(|phase| {
        let Interval { value, low, high } = phase.margin;
        vec![rounds_of(phase), grouped(phase.rounds), signed(value, 2), range(low, high, 2)]
    });
    let heading = format!(">margin of {}", matchup.strategy);
    let lines: Vec<_> =
        matchup.explanation.iter().map(|it| wrapped(&printable(it), width)).collect();
    lines.join("\n") + "\n\n" + &table(&["<when", "played", &heading, "95% interval"], rows)
}
