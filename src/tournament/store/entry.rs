//! One line of the journal: a checksum, a space, and a span as JSON.

use crate::bot::Limits;
use crate::dice::{digest, hex};
use crate::engine::{Forfeit, MatchRecord, Played, Tally};
use crate::game::Outcome;
use crate::strategy::FaultKind;
use crate::tournament::ledger::Span;
use crate::tournament::{Member, Settings};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::Write;

const CHECKSUM: usize = "01234567 ".len();

/// How the journal refers to an entrant. An edited entrant gets a new one, so its old lines
/// simply stop counting.
pub(super) fn id_of(member: &Member) -> String {
    hex(&digest([&member.name, &member.fingerprint])[..8])
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry<'a> {
    #[serde(borrow)]
    pub pair: [&'a str; 2],
    first: u64,
    /// Wins, draws and losses.
    results: [u64; 3],
    /// In all, won and lost.
    rounds: [u64; 3],
    margin_squares: u128,
    /// In all, and drawn by the margin.
    capped: [u64; 2],
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    forfeits: Cow<'a, [Forfeit]>,
    /// Those in force, if there were forfeits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limits: Option<Limits>,
    /// Rounds, won, lost, and 1, 0 or -1 for the result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    matches: Vec<(u32, u32, u32, i32)>,
}

impl<'a> Entry<'a> {
    pub fn new(pair: [&'a str; 2], span: &'a Span, limits: Limits) -> Self {
        let Played { tally, forfeits, records } = &span.played;
        Self {
            pair,
            first: span.first,
            results: [tally.wins, tally.draws, tally.losses],
            rounds: [tally.rounds, tally.rounds_won, tally.rounds_lost],
            margin_squares: tally.margin_squares,
            capped: [tally.capped, tally.drawn_by_margin],
            forfeits: forfeits.into(),
            limits: (!forfeits.is_empty()).then_some(limits),
            matches: records
                .iter()
                .map(|it| (it.rounds, it.won, it.lost, it.outcome.margin()))
                .collect(),
        }
    }

    pub fn to_line(&self) -> Vec<u8> {
        let mut line = Vec::with_capacity(256);
        line.resize(CHECKSUM, b' ');
        serde_json::to_writer(&mut line, self).expect("an entry is plain data");
        let checksum = crc32fast::hash(&line[CHECKSUM..]);
        write!(&mut line[..CHECKSUM], "{checksum:08x}").expect("eight digits fit");
        line.push(b'\n');
        line
    }

    /// `None` if the line is damaged.
    pub fn from_line(line: &'a [u8]) -> Option<Self> {
        let (checksum, json) = line.trim_ascii_end().split_at_checked(CHECKSUM)?;
        let checksum = u32::from_str_radix(str::from_utf8(checksum).ok()?.trim_end(), 16).ok()?;
        (checksum == crc32fast::hash(json)).then(|| serde_json::from_slice(json).ok())?
    }

    /// Whether these settings could have given it, which also keeps sums from overflowing.
    pub fn is_possible(&self, settings: &Settings) -> bool {
        let sum = |numbers: &[u64]| numbers.iter().copied().map(u128::from).sum::<u128>();
        let (count, longest) = (sum(&self.results), u128::from(settings.format.longest_match()));
        let (range, rounds) =
            (u128::from(self.first)..u128::from(self.first) + count, u128::from(self.rounds[0]));
        (count > 0 && range.end <= settings.matches.into())
            && (rounds <= count * longest && sum(&self.rounds[1..]) <= rounds)
            && self.margin_squares <= rounds * longest
            && self.capped.iter().all(|&capped| u128::from(capped) <= count)
            && self.forfeits.iter().all(|it| it.side < 2 && range.contains(&it.index.into()))
            && self.forfeits.is_sorted_by(|a, b| (a.index, a.side) < (b.index, b.side))
            && (self.matches.is_empty() || self.matches.len() as u128 == count)
    }

    /// Whether it has to be played again: it has a forfeit to a limit that is now higher, or it
    /// lacks matches that are now to be saved.
    pub fn is_outdated(&self, settings: &Settings) -> bool {
        let (now, then) = (settings.bots.limits, self.limits.unwrap_or(settings.bots.limits));
        let more_time = now.move_timeout > then.move_timeout
            || now.start_timeout > then.start_timeout
            || now.overage > then.overage;
        let forgiven = |forfeit: &Forfeit| match forfeit.fault.kind {
            FaultKind::Timeout | FaultKind::Skipped => more_time,
            FaultKind::Memory => now.bot_memory > then.bot_memory,
            _ => false,
        };
        self.forfeits.iter().any(forgiven) || (settings.save_matches && self.matches.is_empty())
    }

    pub fn into_span(self, pair: usize) -> Span {
        let ([wins, draws, losses], [rounds, rounds_won, rounds_lost]) =
            (self.results, self.rounds);
        let (margin_squares, [capped, drawn_by_margin]) = (self.margin_squares, self.capped);
        let forfeits =
            [0, 1].map(|side| self.forfeits.iter().filter(|it| it.side == side).count() as u64);
        let tally = Tally {
            wins,
            draws,
            losses,
            rounds,
            rounds_won,
            rounds_lost,
            margin_squares,
            forfeits,
            capped,
            drawn_by_margin,
        };
        let records = self.matches.into_iter().map(|(rounds, won, lost, result)| {
            let outcome = match result {
                1.. => Outcome::Win,
                0 => Outcome::Draw,
                _ => Outcome::Loss,
            };
            MatchRecord { rounds, won, lost, outcome }
        });
        Span {
            pair,
            first: self.first,
            played: Played {
                tally,
                forfeits: self.forfeits.into_owned(),
                records: records.collect(),
            },
        }
    }
}
