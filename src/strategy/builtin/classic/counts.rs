//! The counting that the classic bots share.

/// A count for each shape.
pub(super) type Counts = [u32; 3];

/// The shape with the largest count; a tie goes to the higher number.
pub(super) fn top(counts: Counts) -> usize {
    (0..3).max_by_key(|&shape| counts[shape]).expect("there are three")
}

/// Which shapes share the lowest or the highest count.
pub(super) enum Extreme {
    One(usize),
    AllBut(usize),
    All,
}

impl Extreme {
    pub fn least(counts: Counts) -> Self {
        Self::most(counts.map(std::cmp::Reverse))
    }

    pub fn most<T: Ord + Copy>(counts: [T; 3]) -> Self {
        let most = counts[0].max(counts[1]).max(counts[2]);
        match counts.map(|count| count == most) {
            [true, true, true] => Self::All,
            [false, true, true] => Self::AllBut(0),
            [true, false, true] => Self::AllBut(1),
            [true, true, false] => Self::AllBut(2),
            [_, second, third] => Self::One(usize::from(second) + 2 * usize::from(third)),
        }
    }
}

/// What the opponent played next, for each value of a context of up to 27.
#[derive(Default)]
pub(super) struct Followers {
    counts: [Counts; 27],
    present: Option<usize>,
}

impl Followers {
    /// Counts the opponent's shape, and moves to the context's new value if it has one yet.
    pub fn advance(&mut self, theirs: usize, context: Option<usize>) {
        if let Some(before) = std::mem::replace(&mut self.present, context) {
            self.counts[before][theirs] += 1;
        }
    }

    pub fn counts(&self) -> Counts {
        self.present.map_or([0; 3], |context| self.counts_after(context))
    }

    pub fn counts_after(&self, context: usize) -> Counts {
        self.counts[context]
    }
}
