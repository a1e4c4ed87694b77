//! The columns that a table in training looks at, and a number for each case that they tell apart.

use crate::engine::Moves;
use crate::game::{Game, Round};
use crate::strategy::Table;
use crate::strategy::table::{COLUMNS, Case, MAX_MEMORY};

/// A larger table could be neither learnt nor read. With those of the first rounds, a case's index
/// fits 16 bits.
const MAX_CASES: usize = 20_000;
const MAX_WEIGHTS: usize = 100_000;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct View {
    pub columns: Vec<usize>,
    pub cases: Vec<Case>,
    /// The index of the first case after 0, 1, 2... rounds, and the stride of each column.
    starts: [u16; MAX_MEMORY + 1],
    strides: [u16; COLUMNS.len()],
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
            strides[column] = shapes.pow(index) as u16;
        }
        for age in 0..MAX_MEMORY {
            let known = columns.iter().filter(|&column| column / 2 < age).count();
            starts[age + 1] = starts[age] + shapes.pow(known as u32) as u16;
        }
        let memory = columns.last().map_or(0, |last| last / 2 + 1);
        Self { cases: Case::all(game, &columns), columns, starts, strides, memory }
    }

    /// Makes a table from the weights of each case, in order.
    pub fn table(&self, game: &Game, rows: impl IntoIterator<Item = Vec<f64>>) -> Table {
        let mut rows = rows.into_iter();
        Table::of_cases(game, &self.columns, |_| rows.next().expect("each case has a row"))
    }

    /// For each round of these matches, the index in `cases` of the one that held before it.
    pub fn cases_in(&self, moves: &Moves) -> Vec<u16> {
        let offset = |round: &Round, age: usize| {
            let [theirs, mine] = [round.theirs, round.mine].map(|shape| shape.index() as u16);
            theirs * self.strides[2 * age] + mine * self.strides[2 * age + 1]
        };
        // As if they were one long match, so that the compiler can take many rounds at once.
        let mut cases = vec![self.starts[self.memory]; moves.rounds.len()];
        for age in 0..self.memory {
            for (case, round) in cases.iter_mut().skip(age + 1).zip(&moves.rounds) {
                *case += offset(round, age);
            }
        }
        let mut first = 0;
        for rounds in moves.matches() {
            for played in 0..self.memory.min(rounds.len()) {
                let offsets = (0..played).map(|age| offset(&rounds[played - 1 - age], age));
                cases[first + played] = self.starts[played] + offsets.sum::<u16>();
            }
            first += rounds.len();
        }
        cases
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::game::Shape;
    use crate::strategy::table::Recent;

    #[test]
    fn each_round_gets_the_case_that_its_table_plays_by() {
        let (game, dice, mut moves) = (Game::rps(), &mut Dice::seeded(0), Moves::default());
        let mut shape = || Shape::new(dice.below(3));
        for length in [5, 0, 1, 2, 40, 3] {
            moves.add_match((0..length).map(|_| Round { mine: shape(), theirs: shape() }));
        }
        for columns in [&[0, 1, 2, 3, 4, 5][..], &[1, 3], &[0, 1, 2]] {
            let view = View::new(&game, columns.iter().copied());
            let mut cases = view.cases_in(&moves).into_iter();
            for rounds in moves.matches() {
                for played in 0..rounds.len() {
                    let case = Recent::of(&view.cases[usize::from(cases.next().unwrap())]);
                    for &column in columns {
                        let round = rounds[..played].iter().nth_back(column / 2);
                        let shape = round.map(|it| [it.theirs, it.mine][column % 2]);
                        assert_eq!(case.shape(column), shape);
                    }
                }
            }
        }
    }
}
