//! The kernel of any other strategy in this process: its own code, run for each lane in turn.

use super::bytes::ShapeBytes;
use super::kernel::{Illegal, Kernel, Start, Turn};
use crate::dice::{Dice, Die, Key, LaneRolls};
use crate::game::{Game, Shape};
use crate::lanes::Lanes;
use crate::strategy::{Code, Lockstep, Step};

/// Dice are topped up once in this many rounds, which serves up to eight draws a round.
const ROUNDS_PER_TOP_UP: u32 = 4;

pub(super) struct CodeKernel<V> {
    strategies: Box<dyn Lockstep>,
    game: Game,
    key: Key,
    dice: Vec<Dice>,
    /// For a table or a counter that is too large for its own kernel.
    rolls: Option<LaneRolls<V>>,
    /// The lane of the first match. `live` and `dice` count from there.
    offset: usize,
    live: Vec<u16>,
    /// The lanes that `live` lists.
    listed: V,
    bytes: ShapeBytes,
    illegal: Vec<Illegal>,
}

impl<V: Lanes> CodeKernel<V> {
    pub fn new(code: &Code, game: Game, key: Key, bytes: ShapeBytes, die: Option<Die>) -> Self {
        Self {
            strategies: code.lockstep(),
            game,
            key,
            dice: Vec::new(),
            rolls: die.map(|die| LaneRolls::new(key, die)),
            offset: 0,
            live: Vec::new(),
            listed: V::none(),
            bytes,
            illegal: Vec::new(),
        }
    }

    #[inline(always)]
    fn prepare(&mut self, turn: &Turn<V>) {
        if turn.round == 0 || !(self.listed ^ turn.live).is_empty() {
            self.listed = turn.live;
            self.live.clear();
            turn.live.for_each(|lane| self.live.push((lane - self.offset) as u16));
        }
        if let Some(rolls) = &mut self.rolls {
            for index in self.live.iter().map(|&index| usize::from(index)) {
                self.dice[index].deal(rolls.roll(turn.round, self.offset + index));
            }
        } else if turn.round.is_multiple_of(ROUNDS_PER_TOP_UP) {
            Dice::top_up::<V>(&mut self.dice, &self.live);
        }
        self.bytes.read(turn);
    }
}

impl<V: Lanes> Kernel<V> for CodeKernel<V> {
    fn begin(&mut self, start: &Start) {
        let Start { first, lanes, formats } = start;
        (self.offset, self.bytes.lanes) = (lanes.start, lanes.clone());
        self.dice.resize(lanes.len(), Dice::for_match(self.key, 0));
        for (dice, lane) in self.dice.iter_mut().zip(lanes.clone()) {
            dice.begin(first + lane as u64);
        }
        if let Some(rolls) = &mut self.rolls {
            rolls.begin(*first, lanes.end);
        }
        self.strategies.begin(&self.game, formats, lanes.len());
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal] {
        V::enter(
            #[inline(always)]
            || {
                self.prepare(turn);
                let last = [&self.bytes.mine[self.offset..], &self.bytes.theirs[self.offset..]];
                self.strategies.step(Step {
                    live: &self.live,
                    last: (turn.round > 0).then_some(last),
                    dice: &mut self.dice,
                    chosen: &mut self.bytes.chosen[self.offset..],
                });
                let illegal = turn.live & !self.bytes.write(shapes);
                self.illegal.clear();
                illegal.for_each(|lane| {
                    let shape = Shape::new(self.bytes.chosen[lane].into());
                    self.illegal.push(Illegal { lane, shape });
                });
            },
        );
        &self.illegal
    }
}
