//! The columns that a table in training looks at, and a number for each case that they tell apart.

use crate::game::{Game, Round};
use crate::strategy::Table;
use crate::strategy::table::{COLUMNS, Case, MAX_MEMORY};

/// A larger table could be neither learnt nor read.
const MAX_CASES: usize = 20_000;
const MAX_WEIGHTS: usize = 100_000;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct View {
    pub columns: Vec<usize>,
    pub cases: Vec<Case>,
    /// The index of the first case after 0, 1, 2... rounds, and the stride of each column.
    starts: [usize; MAX_MEMORY + 1],
    strides: [usize; COLUMNS.len()],
    memory: usize,
}

impl View {
    /// Uses as many of these columns, in order, as the game's size allows.
    pub fn new(game: &Game, columns: impl IntoIterator<Item = usize>) -> Self {
        let shapes = game.shape_count();
        let most = MAX_CASES.min(MAX_WEIGHTS / shapes).ilog(shapes) as usize;
        let columns: Vec<_> = columns.into_iter().take(most).collect();
        let (mut starts, mut strides) = ([0; _], [0; _]);
        for (index, &column) in (0..).zip(&columns) {
            strides[column] = shapes.pow(index);
        }
        for age in 0..MAX_MEMORY {
            let known = columns.iter().filter(|&column| column / 2 < age).count();
            starts[age + 1] = starts[age] + shapes.pow(known as u32);
        }
        let memory = columns.last().map_or(0, |last| last / 2 + 1);
        Self { cases: Case::all(game, &columns), columns, starts, strides, memory }
    }

    /// Makes a table from the weights of each case, in order.
    pub fn table(&self, game: &Game, rows: impl IntoIterator<Item = Vec<f64>>) -> Table {
        let mut rows = rows.into_iter();
        Table::of_cases(game, &self.columns, |_| rows.next().expect("each case has a row"))
    }

    /// The index in `cases` of the one that holds after these rounds.
    #[inline]
    pub fn case_after(&self, rounds: &[Round]) -> usize {
        let recent = rounds.iter().rev().take(self.memory).zip(self.strides.chunks_exact(2));
        let offsets = recent.map(|(round, stride)| {
            round.theirs.index() * stride[0] + round.mine.index() * stride[1]
        });
        self.starts[rounds.len().min(self.memory)] + offsets.sum::<usize>()
    }
}
