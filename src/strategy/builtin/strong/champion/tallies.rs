//! What each side has played in many contexts.
//!
//! The opponent's shapes show its habits. The champion's own show what an opponent that counts
//! would expect of it.

use super::row::{Row, SPECK};
use crate::game::{Round, Shape};
use crate::strategy::builtin::parts::{Followers, Stream, Suffixes};

/// Theirs and mine under a slow decay, then theirs and mine under a fast one.
pub(super) const KINDS: usize = 4;
pub(super) const TALLIES: usize = KINDS * CONTEXTS.len();
const LONGEST: usize = 4;
const MOST_BYTES: usize = 1 << 20;

/// A history whose last few entries make a context.
#[derive(Clone, Copy)]
enum Of {
    Theirs,
    Mine,
    Both,
    /// From their shape to mine, which decides the round.
    Gaps,
    /// From their shape before to their last.
    TheirSteps,
    MySteps,
    GapsAndSteps,
    /// The round's number modulo 6, for habits with a period of 2, 3 or 6.
    Beat,
}

/// What shapes are counted from.
#[derive(Clone, Copy)]
enum Origin {
    Rock,
    MyLast,
    TheirLast,
}

/// A history, how much of it, where shapes are counted from, and the two decays of a count each
/// time that its context comes up.
struct Context(Of, usize, Origin, [f32; 2]);

const USUAL: [f32; 2] = [1.0, 0.7];

const CONTEXTS: [Context; 20] = [
    Context(Of::Theirs, 0, Origin::Rock, USUAL),
    Context(Of::Theirs, 1, Origin::Rock, USUAL),
    Context(Of::Theirs, 2, Origin::Rock, USUAL),
    Context(Of::Theirs, 3, Origin::Rock, USUAL),
    Context(Of::Mine, 1, Origin::Rock, USUAL),
    Context(Of::Mine, 2, Origin::Rock, USUAL),
    Context(Of::Mine, 3, Origin::Rock, USUAL),
    Context(Of::Both, 1, Origin::Rock, USUAL),
    Context(Of::Both, 2, Origin::Rock, USUAL),
    Context(Of::Both, 3, Origin::Rock, USUAL),
    Context(Of::Theirs, 4, Origin::Rock, USUAL),
    Context(Of::Theirs, 0, Origin::Rock, [0.95, 0.85]),
    Context(Of::Both, 1, Origin::Rock, [0.85, 0.45]),
    Context(Of::Mine, 0, Origin::MyLast, USUAL),
    Context(Of::Theirs, 0, Origin::TheirLast, USUAL),
    Context(Of::Gaps, 1, Origin::TheirLast, USUAL),
    Context(Of::TheirSteps, 1, Origin::TheirLast, USUAL),
    Context(Of::MySteps, 1, Origin::MyLast, USUAL),
    Context(Of::GapsAndSteps, 1, Origin::TheirLast, USUAL),
    Context(Of::Beat, 1, Origin::TheirLast, USUAL),
];

/// Places in `CONTEXTS` that an opponent might add up: all up to three rounds, those of both sides'
/// shapes, those of mine, and all up to one round.
pub(super) const FAMILIES: [&[usize]; 4] =
    [&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], &[7, 8, 9], &[0, 4, 5, 6], &[0, 1, 4, 7]];

/// Places in `CONTEXTS`: none with a decay, their last shape, mine, and both.
pub(super) const SHORT_CONTEXTS: [usize; 4] = [11, 1, 4, 7];

pub(super) struct Tallies {
    shapes: usize,
    rounds: usize,
    last: Round,
    /// One for each [`Of`].
    histories: [Suffixes; 8],
    followers: [Followers<[f32; KINDS]>; CONTEXTS.len()],
}

impl Tallies {
    pub fn new(shapes: usize) -> Self {
        Self {
            shapes,
            rounds: 0,
            last: Round { mine: Shape::new(0), theirs: Shape::new(0) },
            histories: [(); _].map(|()| Suffixes::new(LONGEST)),
            followers: [(); _].map(|()| Followers::new(shapes, MOST_BYTES)),
        }
    }

    /// Counts a round, and writes the counts of the new contexts at the start of each shape's row.
    #[inline(always)]
    pub fn advance<const WIDTH: usize>(&mut self, round: Round, counts: &mut [Row<WIDTH>]) {
        let shapes = self.shapes;
        let step =
            |from: Shape, to: Shape| to.index() + if to < from { shapes } else { 0 } - from.index();
        let origins = |round: Round| [Shape::new(0), round.mine, round.theirs];
        let played =
            origins(self.last).map(|from| [step(from, round.theirs), step(from, round.mine)]);
        let (gap, [their_step, _], [_, my_step]) =
            (step(round.theirs, round.mine), played[2], played[1]);
        let [theirs, mine, both] = Stream::ALL.map(|stream| stream.symbol(round).into());
        let all = (gap * shapes + their_step) * shapes + my_step;
        let symbols = [theirs, mine, both, gap, their_step, my_step, all, self.rounds % 6];
        for (history, symbol) in self.histories.iter_mut().zip(symbols) {
            history.push(symbol);
        }
        (self.rounds, self.last) = (self.rounds + 1, round);

        for (place, &Context(of, length, from, decays)) in CONTEXTS.iter().enumerate() {
            let followers = &mut self.followers[place];
            count(followers.row(), played[from as usize], decays);
            followers.enter(self.histories[of as usize].key(length));
            let origin = origins(round)[from as usize].index();
            for (ahead, tally) in followers.row().iter().enumerate() {
                let shape = origin + ahead - if origin + ahead >= shapes { shapes } else { 0 };
                counts[shape][KINDS * place..][..KINDS].copy_from_slice(tally);
            }
        }
    }
}

#[inline(always)]
fn count(tallies: &mut [[f32; KINDS]], [theirs, mine]: [usize; 2], [slow, fast]: [f32; 2]) {
    let (decays, played) =
        ([slow, slow, fast, fast], [theirs, mine, theirs, mine].map(|it| it as u32));
    for (shape, tally) in (0..).zip(tallies) {
        *tally = std::array::from_fn(|kind| {
            tally[kind] * decays[kind] + if played[kind] == shape { 1.0 } else { SPECK }
        });
    }
}
