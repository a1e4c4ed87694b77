//! A strategy that is written on columns, and so makes its move in 16 matches at once.

use super::Strategy;
use crate::dice::{ColumnDice, Dice};
use crate::game::{Format, Game, Round, Shape};
use crate::lanes::{Int, Lanes, Mask, Portable, Simd, WithLanes};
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

/// Makes a [`ColumnStrategy`] for any instruction set.
pub(crate) trait Blueprint: Send + Sync + 'static {
    /// Only the format's length may be used, since the matches can have their targets exchanged.
    fn start<V: Lanes>(&self, game: &Game, format: &Format) -> Box<dyn Stepper<V>>;

    /// An estimate of the most bytes that one match allocates, if known. It limits the batch size.
    fn footprint(&self, _format: &Format) -> Option<usize> {
        Some(0)
    }
}

/// A [`ColumnStrategy`] of any type, compiled for its instruction set.
pub(crate) trait Stepper<V> {
    /// Observes the last round, if there was one, and chooses the next shapes.
    fn step(&mut self, last: Option<&Rounds<V>>, dice: &mut ColumnDice<V>) -> Int<V>;
}

impl<V: Lanes, S: ColumnStrategy<V>> Stepper<V> for S {
    fn step(&mut self, last: Option<&Rounds<V>>, dice: &mut ColumnDice<V>) -> Int<V> {
        V::enter(
            #[inline(always)]
            || {
                if let Some(&last) = last {
                    self.observe(last, dice.live);
                }
                self.choose(dice)
            },
        )
    }
}

/// A [`Blueprint`] of any type.
#[derive(Clone)]
pub(crate) struct Columns(Arc<dyn AnyBlueprint>);

impl Columns {
    pub(crate) fn new(blueprint: impl Blueprint) -> Self {
        Self(Arc::new(blueprint))
    }

    pub(crate) fn start<V: Lanes>(&self, game: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        let mut stepper = None;
        self.0.start_into(&mut stepper, game, format);
        stepper.expect("every type of vector belongs to an instruction set")
    }

    pub(crate) fn footprint(&self, format: &Format) -> Option<usize> {
        self.0.footprint(format)
    }

    /// For one match on the plain loop.
    pub(super) fn start_alone(&self, game: &Game, format: &Format) -> impl Strategy + use<> {
        Alone { stepper: self.start(game, format), dice: None, last: None }
    }
}

/// A trait object cannot have a generic method, so the type of vector crosses it as [`Any`].
trait AnyBlueprint: Send + Sync {
    fn start_into(&self, slot: &mut dyn Any, game: &Game, format: &Format);
    fn footprint(&self, format: &Format) -> Option<usize>;
}

impl<B: Blueprint> AnyBlueprint for B {
    fn start_into(&self, slot: &mut dyn Any, game: &Game, format: &Format) {
        struct Start<'a, B>(&'a B, &'a mut dyn Any, &'a Game, &'a Format);

        impl<B: Blueprint> WithLanes for Start<'_, B> {
            type Output = ();

            fn run<V: Lanes>(self) {
                let Self(blueprint, slot, game, format) = self;
                if let Some(slot) = slot.downcast_mut() {
                    *slot = Some(blueprint.start::<V>(game, format));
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
    dice: Option<ColumnDice<Portable>>,
    last: Option<Rounds<Portable>>,
}

impl Strategy for Alone {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let dice = self.dice.get_or_insert_with(|| ColumnDice::like(dice));
        Shape::new(self.stepper.step(self.last.take().as_ref(), dice).numbers()[0] as usize)
    }

    fn observe(&mut self, Round { mine, theirs }: Round) {
        let first =
            |shape: Shape| Int::from_fn(|lane| if lane == 0 { shape.index() as i32 } else { 0 });
        self.last = Some(Rounds { mine: first(mine), theirs: first(theirs) });
    }
}
