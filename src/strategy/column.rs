//! A strategy that is written on columns, and so makes its move in 16 matches at once.

use super::Strategy;
use crate::dice::{ColumnDice, Dice};
use crate::game::{Format, Game, Round, Shape};
use crate::lanes::{Column, Int, Lanes, MAX_LANES, Mask, Portable, Simd, WithLanes};
use std::any::Any;
use std::sync::Arc;

/// [`Round`] for a column of matches. In those that have ended, both sides play shape 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rounds<V> {
    pub mine: Int<V>,
    pub theirs: Int<V>,
}

/// [`Strategy`] for a column of matches, which are all in the same round.
pub(crate) trait ColumnStrategy<V>: 'static {
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V>;

    /// What happens in the matches that are not live does not matter.
    fn observe(&mut self, rounds: Rounds<V>, live: Mask<V>);
}

/// Makes a [`Stepper`] for any instruction set, usually by [`each_column`].
pub(crate) trait Blueprint: Send + Sync + 'static {
    /// Only the format's length may be used, since the matches can have their targets exchanged.
    fn stepper<V: Lanes>(&self, game: &Game, format: &Format) -> Box<dyn Stepper<V>>;

    /// An estimate of the most bytes that one match allocates, if known. It limits the batch size.
    fn footprint(&self, _format: &Format) -> Option<usize> {
        Some(0)
    }
}

/// One round of several columns: dice for each, and a byte for each of their matches.
pub(crate) struct ColumnStep<'a, V> {
    pub dice: &'a mut [ColumnDice<V>],
    /// This side's shapes in the last round, and the opponent's.
    pub last: Option<[&'a [u8]; 2]>,
    pub chosen: &'a mut [u8],
}

/// A strategy in several columns, compiled for its instruction set. One virtual call serves them all.
pub(crate) trait Stepper<V> {
    /// Drops any earlier matches, and starts this many columns of new ones.
    fn begin(&mut self, columns: usize);

    /// In each column that has a live match, observes any last round and chooses the next shapes.
    fn step(&mut self, step: ColumnStep<V>);
}

/// Gives each column a strategy of its own.
pub(crate) fn each_column<V: Lanes, S: ColumnStrategy<V>>(
    start: impl Fn() -> S + 'static,
) -> Box<dyn Stepper<V>> {
    Box::new(States { start, states: Vec::new() })
}

struct States<F, S> {
    start: F,
    states: Vec<S>,
}

impl<V: Lanes, S: ColumnStrategy<V>, F: Fn() -> S> Stepper<V> for States<F, S> {
    fn begin(&mut self, columns: usize) {
        // Replaced one by one, so that the allocator does not return the memory to the system.
        self.states.truncate(columns);
        self.states.fill_with(&self.start);
        self.states.reserve_exact(columns - self.states.len());
        self.states.resize_with(columns, &self.start);
    }

    fn step(&mut self, ColumnStep { dice, last, chosen }: ColumnStep<V>) {
        V::enter(
            #[inline(always)]
            || {
                let [mine, theirs] = last.unwrap_or([&[0; MAX_LANES as usize]; 2]);
                let rounds = mine.chunks_exact(V::WORDS).zip(theirs.chunks_exact(V::WORDS));
                let bytes = rounds.zip(chosen.chunks_exact_mut(V::WORDS));
                for ((state, dice), ((mine, theirs), chosen)) in
                    self.states.iter_mut().zip(dice).zip(bytes)
                {
                    let live = dice.live;
                    if !live.any() {
                        continue;
                    }
                    if last.is_some() {
                        let mine = Int(V::widen(mine)).only_if(live);
                        let theirs = Int(V::widen(theirs)).only_if(live);
                        state.observe(Rounds { mine, theirs }, live);
                    }
                    state.choose(dice).0.narrow(chosen);
                }
            },
        );
    }
}

/// A [`Blueprint`] of any type.
#[derive(Clone)]
pub(crate) struct Columns(Arc<dyn AnyBlueprint>);

impl Columns {
    pub(crate) fn new(blueprint: impl Blueprint) -> Self {
        Self(Arc::new(blueprint))
    }

    pub(crate) fn stepper<V: Lanes>(&self, game: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        let mut stepper = None;
        self.0.stepper_into(&mut stepper, game, format);
        stepper.expect("every type of vector belongs to an instruction set")
    }

    pub(crate) fn footprint(&self, format: &Format) -> Option<usize> {
        self.0.footprint(format)
    }

    /// For one match on the plain loop.
    pub(super) fn start_alone(&self, game: &Game, format: &Format) -> impl Strategy + use<> {
        let mut stepper = self.stepper(game, format);
        stepper.begin(1);
        Alone { stepper, dice: None, last: None }
    }
}

/// A trait object cannot have a generic method, so the type of vector crosses it as [`Any`].
trait AnyBlueprint: Send + Sync {
    fn stepper_into(&self, slot: &mut dyn Any, game: &Game, format: &Format);
    fn footprint(&self, format: &Format) -> Option<usize>;
}

impl<B: Blueprint> AnyBlueprint for B {
    fn stepper_into(&self, slot: &mut dyn Any, game: &Game, format: &Format) {
        struct Start<'a, B>(&'a B, &'a mut dyn Any, &'a Game, &'a Format);

        impl<B: Blueprint> WithLanes for Start<'_, B> {
            type Output = ();

            fn run<V: Lanes>(self) {
                let Self(blueprint, slot, game, format) = self;
                if let Some(slot) = slot.downcast_mut() {
                    *slot = Some(blueprint.stepper::<V>(game, format));
                }
            }
        }

        Simd::available().for_each(|simd| simd.run(Start(self, slot, game, format)));
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        Blueprint::footprint(self, format)
    }
}

/// One match, in the first lane of the narrowest column.
struct Alone {
    stepper: Box<dyn Stepper<Portable>>,
    dice: Option<[ColumnDice<Portable>; 1]>,
    last: Option<[[u8; Portable::WORDS]; 2]>,
}

impl Strategy for Alone {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let dice = self.dice.get_or_insert_with(|| [ColumnDice::like(dice)]);
        let (last, mut chosen) = (self.last.take(), [0; Portable::WORDS]);
        let last = last.as_ref().map(|[mine, theirs]| [&mine[..], &theirs[..]]);
        self.stepper.step(ColumnStep { dice, last, chosen: &mut chosen });
        Shape::new(chosen[0].into())
    }

    fn observe(&mut self, Round { mine, theirs }: Round) {
        self.last = Some([mine, theirs].map(|shape| [shape.index() as u8; _]));
    }
}
