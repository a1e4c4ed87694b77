//! Runs any strategy on columns, so that `bandit` can hold it as an arm. Tables and counters have
//! vector code of their own here, because the lane-by-lane fallback takes many times as long.

use super::prelude::*;
use super::{Contexts, Layout, Stream};
use crate::dice::{Dice, Die};
use crate::game::{Round, Shape};
use crate::lanes::{Lookup, Portable};
use crate::strategy::{Code, Columns, Context, Strategy, Table};
use std::sync::Arc;

/// The most entries in a lookup table. Larger tables and counters run lane by lane.
const MAX_ENTRIES: usize = 1 << 12;

/// The same strategy on columns, unless it lives in another process.
pub(crate) fn on_columns(form: &Form) -> Option<Columns> {
    let vectorised = match form {
        Form::Columns(columns) => Some(columns.clone()),
        Form::Table(table) => Choices::new(table).map(Columns::new),
        Form::Counter(counter) if counter.response().shape_count().pow(3) <= MAX_ENTRIES => {
            let (shapes, order) = (
                counter.response().shape_count(),
                usize::from(counter.context() == Context::LastRound),
            );
            let layout = Layout::new::<Int<Portable>>(Stream::Both, order, shapes, shapes + 1);
            Choices::new(counter.response()).map(|choices| Columns::new((choices, layout)))
        }
        _ => None,
    };
    vectorised.or_else(|| form.to_code().map(Columns::new))
}

/// A table's choice after each round, for each roll of its die.
struct Choices {
    shapes: i32,
    sides: i32,
    /// Where each round's rolls start in `choices`. Those of the first round start at 0.
    starts: Lookup,
    choices: Lookup,
}

impl Choices {
    fn new(table: &Table) -> Option<Arc<Self>> {
        let (Die::Exact(sides), chances) = (table.die(), table.chances()) else { return None };
        let shapes = (0..table.shape_count()).map(Shape::new);
        let rounds = shapes
            .clone()
            .flat_map(|mine| shapes.clone().map(move |theirs| Round { mine, theirs }));
        let choices = |row| (0..sides).map(move |roll| chances.choice(row, roll.into()) as i32);
        let is_simple = table.memory() <= 1 && !table.has_states();
        (is_simple && chances.row_count() * usize::from(sides) <= MAX_ENTRIES).then(|| {
            Arc::new(Self {
                shapes: table.shape_count() as i32,
                sides: sides.into(),
                starts: rounds
                    .map(|round| table.row(Some(round)) as i32 * i32::from(sides))
                    .collect(),
                choices: (0..chances.row_count()).flat_map(choices).collect(),
            })
        })
    }
}

impl Blueprint for Arc<Choices> {
    fn stepper<V: Lanes>(&self, _: &Game, _: &Format) -> Box<dyn Stepper<V>> {
        let table = self.clone();
        each_column(move || Following { table: table.clone(), start: Int::default() })
    }
}

struct Following<V> {
    table: Arc<Choices>,
    start: Int<V>,
}

impl<V: Lanes> ColumnStrategy<V> for Following<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        self.table.choices.at(self.start + dice.below(self.table.sides))
    }

    #[inline(always)]
    fn observe(&mut self, Rounds { mine, theirs }: Rounds<V>, _: Mask<V>) {
        self.start = self.table.starts.at(mine * self.table.shapes + theirs);
    }
}

impl Blueprint for (Arc<Choices>, Layout) {
    fn stepper<V: Lanes>(&self, _: &Game, &format: &Format) -> Box<dyn Stepper<V>> {
        let (table, layout) = self.clone();
        each_column(move || Counting {
            response: Following { table: table.clone(), start: Int::default() },
            contexts: Contexts::new(layout, &format),
        })
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        Some(self.1.bytes(format))
    }
}

struct Counting<V> {
    response: Following<V>,
    /// For each context: the response's `start` for the top shape, and then each shape's count.
    contexts: Contexts<V, Int<V>>,
}

impl<V: Lanes> ColumnStrategy<V> for Counting<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        self.response.start = self.contexts.row()[0];
        self.response.choose(dice)
    }

    #[inline(always)]
    fn observe(&mut self, rounds: Rounds<V>, live: Mask<V>) {
        let Choices { shapes, ref starts, .. } = *self.response.table;
        let (row, mut of_seen, mut of_top) = (self.contexts.row(), Int::default(), Int::default());
        for (shape, count) in (0..).zip(&mut row[1..]) {
            let is_seen = rounds.theirs.eq(shape);
            *count += is_seen;
            (of_seen, of_top) = (of_seen | count.only_if(is_seen), of_top.max(*count));
        }
        row[0] = of_top.gt(of_seen).select(row[0], starts.at(rounds.theirs * (shapes + 1)));
        self.contexts.advance(rounds, live);
    }
}

impl Blueprint for Code {
    fn stepper<V: Lanes>(&self, game: &Game, &format: &Format) -> Box<dyn Stepper<V>> {
        let (code, game) = (self.clone(), game.clone());
        each_column(move || {
            let matches = (0..V::WORDS).map(|_| None).collect();
            LaneByLane { code: code.clone(), game: game.clone(), format, matches }
        })
    }

    fn footprint(&self, _: &Format) -> Option<usize> {
        None
    }
}

struct LaneByLane {
    code: Code,
    game: Game,
    format: Format,
    /// Started only in the lanes that are live.
    matches: Vec<Option<(Box<dyn Strategy>, Dice)>>,
}

impl<V: Lanes> ColumnStrategy<V> for LaneByLane {
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        let (mut chosen, live) = (Int::default(), dice.live);
        for lane in live.lanes() {
            let (strategy, lane_dice) = self.matches[lane].get_or_insert_with(|| {
                (self.code.start(&self.game, &self.format), dice.for_lane(lane))
            });
            chosen.numbers_mut()[lane] =
                dice.lend(lane, lane_dice, |lane_dice| strategy.choose(lane_dice)).index() as i32;
        }
        chosen
    }

    fn observe(&mut self, Rounds { mine, theirs }: Rounds<V>, live: Mask<V>) {
        for lane in live.lanes() {
            let [mine, theirs] = [mine, theirs].map(|it| Shape::new(it.numbers()[lane] as usize));
            self.matches[lane].as_mut().expect("it has chosen").0.observe(Round { mine, theirs });
        }
    }
}
