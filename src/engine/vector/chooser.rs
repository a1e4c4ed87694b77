//! [`Chances`] in every lane.

use super::kernel::Start;
use super::lane_bounds::LaneBounds;
use super::spans::Spans;
use crate::dice::{Chances, Key, LaneRolls};
use crate::lanes::Lanes;

pub(super) struct Chooser<V> {
    /// The lanes in which each row applies. The caller sets these.
    pub rows: Vec<V>,
    rolls: LaneRolls<V>,
    method: Method<V>,
}

enum Method<V> {
    Spans(Spans<V>),
    LaneBounds(LaneBounds<V>),
}

impl<V: Lanes> Chooser<V> {
    pub fn new(chances: &Chances, key: Key) -> Self {
        let (bounds, rows) = (chances.distinct_bounds(), chances.row_count());
        // The rough number of operations that each method needs for a bit of the roll.
        let by_spans = 3 * (bounds.len() - 2);
        let by_lanes = (chances.bounds(0).len() - 1) * (rows / 2 + 5);
        let method = match by_lanes < by_spans {
            true => Method::LaneBounds(LaneBounds::new(chances)),
            false => Method::Spans(Spans::new(chances, bounds)),
        };
        Self { rows: vec![V::none(); rows], rolls: LaneRolls::new(key, chances.die()), method }
    }

    #[inline(always)]
    pub fn begin(&mut self, start: &Start) {
        self.rolls.begin(start.first, start.lanes.end);
    }

    /// Fills in the lanes that make each choice.
    #[inline(always)]
    pub fn choose(&mut self, round: u32, live: &V, choices: &mut [V]) {
        let Self { rows, rolls, method } = self;
        match method {
            Method::Spans(spans) => spans.choose(rows, rolls, round, live, choices),
            Method::LaneBounds(bounds) => bounds.choose(rows, rolls, round, live, choices),
        }
    }
}
