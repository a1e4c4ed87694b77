//! One vector of matches in play.

use super::bytes::to_bytes;
use super::chooser::Chooser;
use super::forms::kernel;
use super::kernel::{Illegal, Kernel, Start, Turn};
use super::scoreboard::Scoreboard;
use crate::engine::{Detail, Finish, Pair, Played, noise};
use crate::game::{Round, Shape};
use crate::lanes::{Lanes, MAX_LANES};
use crate::strategy::Fault;
use std::collections::BTreeMap;
use std::ops::Range;

pub(super) struct Batch<'a, V> {
    pair: &'a Pair<'a>,
    /// The match in lane 0, and the lanes that are wanted.
    first: u64,
    lanes: Range<usize>,
    sides: [Side<V>; 2],
    /// Each side's shapes in the last round.
    pub shapes: [Vec<V>; 2],
    pub scoreboard: Scoreboard<V>,
    /// The matches that ended in an illegal move, by lane.
    forfeits: BTreeMap<usize, Finish>,
    /// If the moves are kept: a row for each round, with an entry for each wanted lane.
    log: Vec<Round>,
}

struct Side<V> {
    kernel: Box<dyn Kernel<V>>,
    /// The noise, with a buffer for its choices: each replacing shape, and then "keep the move".
    noise: Option<(Chooser<V>, Vec<V>)>,
    next: Vec<V>,
}

impl<'a, V: Lanes> Batch<'a, V> {
    pub fn new(pair: &'a Pair<'a>) -> Self {
        let (game, keys) = (pair.game, pair.keys());
        let shapes = || vec![V::none(); game.shape_count()];
        let noise = noise::chances(game, pair.format.noise);
        let side = |side: usize| Side {
            kernel: kernel(&pair.entrants[side].form, pair, keys[side]),
            noise: noise.as_ref().map(|chances| {
                let choices = vec![V::none(); game.shape_count() + 1];
                (Chooser::new(chances, keys[side].for_noise()), choices)
            }),
            next: shapes(),
        };
        Self {
            pair,
            first: 0,
            lanes: 0..0,
            sides: [side(0), side(1)],
            shapes: [shapes(), shapes()],
            scoreboard: Scoreboard::new(pair),
            forfeits: BTreeMap::new(),
            log: Vec::new(),
        }
    }

    /// Starts the matches in these lanes, of which lane 0 is match `first`.
    #[inline(always)]
    pub fn begin(&mut self, first: u64, lanes: Range<usize>) {
        (self.first, self.lanes) = (first, lanes.clone());
        self.log.clear();
        let formats = [0, 1].map(|next| self.pair.format_of(first + lanes.start as u64 + next));
        for (side, is_second) in self.sides.iter_mut().zip([false, true]) {
            let formats = formats.map(|format| format.exchanged_if(is_second));
            let start = Start { first, lanes: lanes.clone(), formats };
            side.kernel.begin(&start);
            if let Some((chooser, _)) = &mut side.noise {
                chooser.begin(&start);
            }
        }
        self.scoreboard.begin(first, lanes);
    }

    #[inline(always)]
    pub fn play_round(&mut self) {
        let (round, live) = (self.scoreboard.round, self.scoreboard.live);
        let ([first, second], [a, b]) = (&mut self.sides, &self.shapes);
        let illegal = [
            first.kernel.choose(&Turn { round, live, mine: a, theirs: b }, &mut first.next),
            second.kernel.choose(&Turn { round, live, mine: b, theirs: a }, &mut second.next),
        ];
        if illegal.iter().any(|lanes| !lanes.is_empty()) {
            let illegal = illegal.map(<[_]>::to_vec);
            self.forfeit(illegal);
        }
        for (side, shapes) in self.sides.iter_mut().zip(&mut self.shapes) {
            side.add_noise(round, live);
            std::mem::swap(shapes, &mut side.next);
        }
        self.scoreboard.add_round(&self.shapes);
    }

    /// Ends the matches in which a side chose a shape that the game lacks.
    #[cold]
    fn forfeit(&mut self, illegal: [Vec<Illegal>; 2]) {
        let mut faults = BTreeMap::<_, [_; 2]>::new();
        for (side, illegal) in illegal.into_iter().enumerate() {
            for Illegal { lane, shape } in illegal {
                faults.entry(lane).or_default()[side] =
                    Some(Fault::no_such_shape(shape, self.pair.game));
            }
        }
        for (lane, faults) in faults {
            let mut format = self.pair.format_of(self.first + lane as u64);
            format.max_rounds = self.scoreboard.hidden_length(lane).or(format.max_rounds);
            let score = self.scoreboard.withdraw(lane);
            self.forfeits.insert(lane, Finish::by_forfeit(self.pair.game, &format, score, faults));
        }
    }

    #[inline(always)]
    pub fn log_round(&mut self) {
        let (mut mine, mut theirs) = ([0; MAX_LANES as usize], [0; MAX_LANES as usize]);
        to_bytes(&self.shapes[0], &self.lanes, &mut mine);
        to_bytes(&self.shapes[1], &self.lanes, &mut theirs);
        let round = |(&mine, &theirs): (&u8, &u8)| Round {
            mine: Shape::new(mine.into()),
            theirs: Shape::new(theirs.into()),
        };
        let end = self.log.len() + self.log_width();
        self.log
            .extend(mine[self.lanes.clone()].iter().zip(&theirs[self.lanes.clone()]).map(round));
        self.log.resize(end, round((&0, &0)));
    }

    /// Avoids large powers of two, which would put a match's rounds in only a few cache sets.
    fn log_width(&self) -> usize {
        if self.lanes.len() < 128 { self.lanes.len() } else { self.lanes.len() | 32 }
    }

    /// Adds up the matches, once they are over.
    #[inline(always)]
    pub fn add_to(&mut self, played: &mut Played, detail: Detail) {
        let before = played.records.len();
        self.scoreboard.add_to(played, detail >= Detail::Records);
        for (lane, finish) in self.forfeits.iter().filter(|_| detail >= Detail::Records) {
            played.records.insert(before + lane - self.lanes.start, finish.record);
        }
        if detail == Detail::Moves {
            let (records, width) = (&played.records[before..], self.log_width());
            played.moves.rounds.reserve(records.iter().map(|it| it.rounds as usize).sum());
            for (place, (lane, record)) in self.lanes.clone().zip(records).enumerate() {
                let rounds = self.forfeits.get(&lane).map_or(record.rounds, |it| it.rounds_played);
                let rows = self.log[..rounds as usize * width].chunks_exact(width);
                played.moves.rounds.extend(rows.map(move |row| row[place]));
                played.moves.end_match();
            }
        }
        while let Some((lane, finish)) = self.forfeits.pop_first() {
            let index = self.first + lane as u64;
            // The scoreboard has counted its shapes.
            played.add(self.pair, index, finish, &[], Detail::Tally);
        }
    }
}

impl<V: Lanes> Side<V> {
    #[inline(always)]
    fn add_noise(&mut self, round: u32, live: V) {
        if let Some((chooser, choices)) = &mut self.noise {
            chooser.rows[0] = live;
            chooser.choose(round, &live, choices);
            let kept = choices[self.next.len()];
            for (shape, &replacing) in self.next.iter_mut().zip(&*choices) {
                *shape = *shape & kept | replacing;
            }
        }
    }
}
