//! The score in every lane: [`Format::outcome`] and [`Tally::of`] for a vector of matches.

use super::rules::Rules;
use super::weighted::Weighted;
use crate::dice::Key;
use crate::engine::{Earnings, MatchRecord, Pair, Played, Tally};
use crate::game::{Amount, Format, Outcome, Score, TIES_FOR_A_DRAW};
use crate::lanes::{Lanes, Numbers};
use std::cmp::Reverse;
use std::ops::Range;

const EVEN_LANES: u32 = 0x5555_5555;

pub(super) struct Scoreboard<V> {
    /// The lanes under each format: unequal targets alternate from match to match.
    formats: Vec<(V, Format)>,
    cap: u32,
    /// Every winner and loser of the game.
    rules: Rules,
    unit: Amount,
    wanted: V,
    /// The lanes in which neither side has reached its target.
    pub live: V,
    /// The rounds played so far.
    pub round: u32,
    won: Numbers<V>,
    lost: Numbers<V>,
    /// Only for weighted games. In the others, the scores are the rounds won and lost.
    weighted: Option<Weighted<V>>,
    /// Each match's length, set when it ends.
    rounds: Numbers<V>,
    /// The lanes that the first side has won by reaching its target.
    on_target: V,
    /// Counted only where there is no cap.
    ties_in_a_row: Option<Numbers<V>>,
    /// The lanes that too many ties in a row have drawn.
    stalled: V,
    /// The key of the hidden lengths, if there are any.
    lengths: Option<Key>,
    /// Each hidden length that is still to come with its lane, the shortest last.
    endings: Vec<(u32, usize)>,
    /// The lanes that their hidden length has ended.
    expired: V,
    /// If the pair counts them: the shapes of this batch so far.
    earnings: Option<Earnings>,
}

impl<V: Lanes> Scoreboard<V> {
    pub fn new(pair: &Pair) -> Self {
        let (even, odd) = (pair.format_of(0), pair.format_of(1));
        let formats = if even == odd {
            vec![(V::all_if(true), even)]
        } else {
            vec![(V::splat(EVEN_LANES), even), (V::splat(!EVEN_LANES), odd)]
        };
        let game = pair.game;
        let (cap, targets) = (even.longest_in(game), even.first_to.filter(|_| !game.is_weighted()));
        let wins = Numbers::up_to(targets.map_or(cap, |[a, b]| a.max(b).min(cap)));
        let (none, rounds) = (V::none(), Numbers::up_to(cap));
        Self {
            formats,
            cap,
            rules: Rules::new(game.rules().iter().map(|rule| [rule.winner, rule.loser]).collect()),
            unit: game.payoff_range().unit,
            wanted: none,
            live: none,
            round: 0,
            won: wins.clone(),
            lost: wins,
            weighted: game.is_weighted().then(|| Weighted::new(game, &even)),
            rounds,
            on_target: none,
            ties_in_a_row: (even.max_rounds.is_none() && !even.is_hidden())
                .then(|| Numbers::up_to(TIES_FOR_A_DRAW)),
            stalled: none,
            lengths: even.is_hidden().then(|| Key::for_lengths(pair.keys())),
            endings: Vec::new(),
            expired: none,
            earnings: pair.counts_earnings.then(|| Earnings::new(game)),
        }
    }

    /// Starts the matches in these lanes, of which lane 0 is match `first`.
    #[inline(always)]
    pub fn begin(&mut self, first: u64, lanes: Range<usize>) {
        let wanted = V::between(lanes.clone());
        if let Some(key) = self.lengths {
            self.endings = hidden_lengths(key, self.formats[0].1, first, lanes);
        }
        self.earnings.iter_mut().flat_map(|it| &mut it.shapes).for_each(|counts| counts.fill(0));
        (self.wanted, self.live, self.round) = (wanted, wanted, 0);
        (self.on_target, self.stalled, self.expired) = (V::none(), V::none(), V::none());
        let scores = [&mut self.won, &mut self.lost, &mut self.rounds];
        let totals = self.weighted.iter_mut().flat_map(|it| &mut it.totals);
        for numbers in scores.into_iter().chain(totals).chain(&mut self.ties_in_a_row) {
            numbers.clear();
        }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.round == self.cap || self.live.is_empty()
    }

    /// Scores a round, given each side's lanes for each shape.
    #[inline(always)]
    pub fn add_round(&mut self, shapes: &[Vec<V>; 2]) {
        let [won, lost] = match &mut self.weighted {
            Some(weighted) => weighted.add_round(shapes, self.live),
            None => self.rules.winners(shapes, self.live),
        };
        if let Some(earnings) = &mut self.earnings {
            for (counts, shapes) in earnings.shapes.iter_mut().zip(shapes) {
                for (count, &lanes) in counts.iter_mut().zip(shapes) {
                    *count += (lanes & self.live).count_ones();
                }
            }
        }
        self.round += 1;
        Numbers::increment_both([&mut self.won, &mut self.lost], [won, lost]);
        for (lanes, format) in &self.formats {
            let Some([mine, theirs]) = format.first_to else { break };
            let (winners, losers) = match &self.weighted {
                Some(weighted) => (weighted.reached(0, mine), weighted.reached(1, theirs)),
                None if self.round < mine.min(theirs) => break,
                None => (self.won.reached(mine), self.lost.reached(theirs)),
            };
            let live = self.live & *lanes;
            let ended = live & (winners | losers);
            if ended.is_empty() {
                continue;
            }
            self.on_target = self.on_target | live & winners;
            self.live = self.live ^ ended;
            self.rounds.set(ended, self.round);
        }
        if let Some(ties) = &mut self.ties_in_a_row {
            let tied = self.live & !(won | lost);
            ties.keep(tied);
            ties.increment(tied);
            let ended = ties.reached(TIES_FOR_A_DRAW);
            self.stalled = self.stalled | ended;
            self.live = self.live ^ ended;
            self.rounds.set(ended, self.round);
        }
        while let Some((_, lane)) = self.endings.pop_if(|(length, _)| *length == self.round) {
            let ended = self.live & V::between(lane..lane + 1);
            self.expired = self.expired | ended;
            self.live = self.live ^ ended;
            self.rounds.set(ended, self.round);
        }
    }

    /// That of a live lane, if lengths are hidden.
    pub fn hidden_length(&self, lane: usize) -> Option<u32> {
        self.endings.iter().find(|ending| ending.1 == lane).map(|ending| ending.0)
    }

    /// Removes a live match, and returns its score.
    pub fn withdraw(&mut self, lane: usize) -> Score {
        let score = self.score(lane, self.round);
        let others = !V::between(lane..lane + 1);
        (self.wanted, self.live) = (self.wanted & others, self.live & others);
        self.won.keep(others);
        self.lost.keep(others);
        self.weighted.iter_mut().flat_map(|it| &mut it.totals).for_each(|sum| sum.keep(others));
        score
    }

    /// Each side's score, in the game's unit.
    #[inline(always)]
    fn totals(&self) -> [&Numbers<V>; 2] {
        self.weighted.as_ref().map_or([&self.won, &self.lost], |it| it.totals.each_ref())
    }

    fn floor(&self) -> i64 {
        self.weighted.as_ref().map_or(0, |weighted| weighted.floor.0)
    }

    fn score(&self, lane: usize, rounds: u32) -> Score {
        let [won, lost] = [&self.won, &self.lost].map(|numbers| numbers.get(lane));
        let totals = match &self.weighted {
            Some(weighted) => weighted.totals.each_ref().map(|it| it.get(lane)),
            None => [won, lost],
        };
        let totals = totals.map(|units| self.amount(units, rounds.into()));
        Score { rounds, won: won as u32, lost: lost as u32, totals, ties_in_a_row: 0 }
    }

    /// The score for a total over this many rounds.
    fn amount(&self, units: u64, rounds: u64) -> Amount {
        Amount(units.cast_signed() * self.unit.0 + rounds.cast_signed() * self.floor())
    }

    /// Settles the matches that reached the cap, and adds them all up.
    #[inline(always)]
    pub fn add_to(&mut self, played: &mut Played, keep_records: bool) {
        self.rounds.set(self.live, self.round);
        self.live = self.live | self.expired;
        let (capped, rounds) = (self.live, self.rounds.sum(self.wanted));
        let [ahead, behind] = self.leaders_at_cap(true);
        let wins = self.on_target | ahead;
        let draws = self.stalled | capped & !(ahead | behind);
        let losses = self.wanted & !(wins | draws);
        let [ahead_at_all, behind_at_all] = self.leaders_at_cap(false);
        let ([mine, theirs], unit) = (self.totals(), self.unit.0.unsigned_abs());
        let squares = mine.dot(mine) + theirs.dot(theirs) - 2 * mine.dot(theirs);
        played.tally += Tally {
            wins: wins.count_ones(),
            draws: draws.count_ones(),
            losses: losses.count_ones(),
            rounds,
            rounds_won: self.won.sum(self.wanted),
            rounds_lost: self.lost.sum(self.wanted),
            totals: [
                self.amount(mine.sum(self.wanted), rounds),
                self.amount(theirs.sum(self.wanted), rounds),
            ],
            margin_squares: squares * u128::from(unit * unit),
            forfeits: [0, 0],
            capped: capped.count_ones(),
            drawn_by_margin: (draws & (ahead_at_all | behind_at_all)).count_ones(),
        };
        if let Some(counted) = &self.earnings {
            let earnings = V::enter(
                #[inline(always)]
                || self.with_sums(counted.clone()),
            );
            Earnings::accumulate(&mut played.earnings, Some(earnings.into()));
        }
        if keep_records {
            self.add_records(&mut played.records, &wins, &draws);
        }
    }

    /// A score is `unit * total + floor * length`, so its products follow from those of the two.
    #[inline(always)]
    fn with_sums(&self, mut earnings: Earnings) -> Earnings {
        let (unit, floor) = (i128::from(self.unit.0), i128::from(self.floor()));
        let lengths = self.rounds.dot(&self.rounds).cast_signed();
        for (side, total) in self.totals().into_iter().enumerate() {
            let (squares, by_length) =
                (total.dot(total).cast_signed(), total.dot(&self.rounds).cast_signed());
            earnings.squares[side] =
                unit * unit * squares + 2 * unit * floor * by_length + floor * floor * lengths;
            earnings.by_length[side] = unit * by_length + floor * lengths;
        }
        Earnings { length_squares: lengths, ..earnings }
    }

    /// The live lanes that each side leads, by more than the draw margin if that counts.
    #[inline(always)]
    fn leaders_at_cap(&self, margin_counts: bool) -> [V; 2] {
        let (mut ahead, mut behind) = (V::none(), V::none());
        if !self.live.is_empty() {
            for (lanes, format) in &self.formats {
                let ([mine, theirs], unit) = (self.totals(), self.unit.0);
                let margin = Amount::whole(if margin_counts { format.draw_margin } else { 0 });
                let (margin, head_start) = (margin.0, format.lead([Amount(0); 2]));
                let [my_lead, their_lead] =
                    [margin - head_start, margin + head_start].map(|it| it.div_euclid(unit));
                ahead = ahead | (*lanes & mine.leads_by_more_than(theirs, my_lead));
                behind = behind | (*lanes & theirs.leads_by_more_than(mine, their_lead));
            }
        }
        [ahead & self.live, behind & self.live]
    }

    fn add_records(&self, records: &mut Vec<MatchRecord>, wins: &V, draws: &V) {
        records.extend((0..V::COUNT).filter(|&lane| self.wanted.has(lane)).map(|lane| {
            let outcome = match (wins.has(lane), draws.has(lane)) {
                (true, _) => Outcome::Win,
                (_, true) => Outcome::Draw,
                _ => Outcome::Loss,
            };
            MatchRecord::new(self.score(lane, self.rounds.get(lane) as u32), outcome)
        }));
    }
}

/// Each with its lane, the shortest last.
fn hidden_lengths(key: Key, format: Format, first: u64, lanes: Range<usize>) -> Vec<(u32, usize)> {
    let length = |lane| format.cut_short(|| key.uniform(first + lane as u64)).max_rounds;
    let mut endings = Vec::from_iter(lanes.filter_map(|lane| Some((length(lane)?, lane))));
    endings.sort_unstable_by_key(|&(length, _)| Reverse(length));
    endings
}
