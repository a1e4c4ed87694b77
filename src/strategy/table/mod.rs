//! A strategy that is decided by the last one, two or three rounds alone.

mod case;
mod diagram;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use case::{COLUMNS, Case, Condition, MAX_MEMORY, Recent};
pub(crate) use diagram::{Diagram, Link, Node};

use super::Strategy;
use crate::dice::{Chances, Dice, Die, fingerprint};
use crate::error::Result;
use crate::game::{Game, Round, Shape};
use std::sync::Arc;

/// The chance of each shape, in every case.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table(Arc<Lookups>);

#[derive(Debug, PartialEq)]
struct Lookups {
    diagram: Diagram,
    chances: Chances,
}

/// A row as it is written. The first that fits is used.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TableRow {
    pub case: Case,
    /// One for each shape: finite and not negative, with a finite sum above 0.
    pub weights: Vec<f64>,
}

impl Table {
    /// Also returns whether each row is ever used. Fails if some case has no row.
    pub(crate) fn of_rows(game: &Game, rows: &[TableRow]) -> Result<(Self, Vec<bool>)> {
        let (diagram, applied) = Diagram::new(game, rows)?;
        let chances = Chances::new(&diagram.probabilities);
        Ok((Self(Arc::new(Lookups { diagram, chances })), applied))
    }

    /// A table with a row for each of [`Case::all`].
    pub(crate) fn of_cases(
        game: &Game,
        columns: &[usize],
        mut weights: impl FnMut(&Case) -> Vec<f64>,
    ) -> Self {
        let row = |case| TableRow { weights: weights(&case), case };
        let rows: Vec<_> = Case::all(game, columns).into_iter().map(row).collect();
        Self::of_rows(game, &rows).expect("each case has one row").0
    }

    /// A table that depends only on the last round.
    pub(crate) fn new(game: &Game, mut weights: impl FnMut(Option<Round>) -> Vec<f64>) -> Self {
        Self::of_cases(game, &[0, 1], |case| weights(case.rounds().next()))
    }

    /// Plays uniformly among the shapes given for the last round, or among all if none is given.
    pub(crate) fn uniform_among(game: &Game, shapes: impl Fn(Option<Round>) -> Vec<Shape>) -> Self {
        Self::new(game, |last| {
            let shapes = shapes(last);
            game.shapes()
                .map(|shape| f64::from(shapes.is_empty() || shapes.contains(&shape)))
                .collect()
        })
    }

    /// How many past rounds it looks at.
    pub(crate) fn memory(&self) -> usize {
        self.0.diagram.nodes.iter().map(|node| node.column / 2 + 1).max().unwrap_or(0)
    }

    /// The chance of each shape.
    pub(crate) fn probabilities(&self, recent: impl Into<Recent>) -> &[f64] {
        &self.0.diagram.probabilities[self.row(recent)]
    }

    /// The row of [`Self::chances`] that applies. In the first round it is row 0.
    #[inline]
    pub(crate) fn row(&self, recent: impl Into<Recent>) -> usize {
        self.0.diagram.row(recent.into())
    }

    pub(crate) fn diagram(&self) -> &Diagram {
        &self.0.diagram
    }

    pub(crate) fn chances(&self) -> &Chances {
        &self.0.chances
    }

    pub(crate) fn die(&self) -> Die {
        self.0.chances.die()
    }

    pub(crate) fn shape_count(&self) -> usize {
        self.0.diagram.shapes
    }

    /// Depends only on how it plays, so the same table in another file layout is the same entrant.
    pub(crate) fn fingerprint(&self, game: &Game) -> String {
        let bounds = |row| self.chances().bounds(row).iter().flat_map(|it| it.to_le_bytes());
        let mut parts = vec![b"table".to_vec()];
        if self.memory() <= 1 {
            let after = |mine| game.shapes().map(move |theirs| Some(Round { mine, theirs }));
            let lasts = [None].into_iter().chain(game.shapes().flat_map(after));
            parts.extend(lasts.map(|last| bounds(self.row(last)).collect()));
        } else {
            parts.extend((0..self.chances().row_count()).map(|row| bounds(row).collect()));
            parts.extend(self.0.diagram.nodes.iter().map(|Node { column, branches }| {
                let numbers = branches.iter().map(|&(Link::Row(id) | Link::Node(id))| id);
                let kinds = branches.iter().map(|link| u8::from(matches!(link, Link::Row(_))));
                numbers.flat_map(u32::to_le_bytes).chain(kinds).chain([*column as u8]).collect()
            }));
        }
        fingerprint(parts)
    }

    #[inline]
    pub(crate) fn choose(&self, recent: impl Into<Recent>, dice: &mut Dice) -> Shape {
        Shape::new(self.0.chances.choice(self.row(recent), dice.roll(self.die())))
    }

    pub(super) fn start(&self) -> impl Strategy + use<> {
        Following { table: self.clone(), recent: Recent::default() }
    }
}

struct Following {
    table: Table,
    recent: Recent,
}

impl Strategy for Following {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        self.table.choose(self.recent, dice)
    }

    fn observe(&mut self, round: Round) {
        self.recent = self.recent.then(round);
    }
}
