//! A strategy that is decided by the last one, two or three rounds, and by its state if it has
//! several. With states it is a finite-state machine.
//!
//! To step one, start at [`Position::default`], and use [`Table::chances_at`] and [`Table::after`].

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
    memory: usize,
}

/// A match starts in state 0.
pub(crate) type State = usize;

/// All that a table keeps of a match: the row in force, which also decides the next state, and the
/// rounds that it will look at again. The default is the start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    row: usize,
    recent: Recent,
}

/// A row as it is written. The first that fits is used.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TableRow {
    pub case: Case,
    /// One for each shape: finite and not negative, with a finite sum above 0.
    pub weights: Arc<[f64]>,
    /// The state in which it applies, or `None` for any.
    pub state: Option<State>,
    /// The state after it, or `None` for the same.
    pub next: Option<State>,
}

impl TableRow {
    /// A row that has nothing to do with states.
    pub(crate) fn new(case: Case, weights: Vec<f64>) -> Self {
        Self { case, weights: weights.into(), state: None, next: None }
    }

    pub(crate) fn between(self, state: State, next: State) -> Self {
        Self { state: Some(state), next: Some(next), ..self }
    }
}

impl Table {
    /// Also returns whether each row is ever used. Fails if some case has no row.
    pub(crate) fn of_rows(game: &Game, rows: &[TableRow]) -> Result<(Self, Vec<bool>)> {
        Self::of_named_states(game, rows, &[])
    }

    /// As [`Self::of_rows`], with names for the states in its messages.
    pub(crate) fn of_named_states(
        game: &Game,
        rows: &[TableRow],
        names: &[&str],
    ) -> Result<(Self, Vec<bool>)> {
        let (diagram, applied) = Diagram::new(game, rows, names)?;
        let chances = Chances::new(&diagram.probabilities);
        let memory = diagram.nodes.iter().map(|node| node.column / 2 + 1).max().unwrap_or(0);
        Ok((Self(Arc::new(Lookups { diagram, chances, memory })), applied))
    }

    /// A table with a row for each of [`Case::all`].
    pub(crate) fn of_cases(
        game: &Game,
        columns: &[usize],
        mut weights: impl FnMut(&Case) -> Vec<f64>,
    ) -> Self {
        let mut rows = Vec::<TableRow>::new();
        for case in Case::all(game, columns) {
            // A large game's rows would take megabytes, but most ignore one side's shape. They share
            // the weights of the row that differs only in that.
            let (weights, backs) = (weights(&case), [1, game.shape_count()]);
            let mut alike = backs.into_iter().filter_map(|back| rows.iter().nth_back(back - 1));
            rows.push(match alike.find(|row| *row.weights == weights) {
                Some(row) => TableRow { case, ..row.clone() },
                None => TableRow::new(case, weights),
            });
        }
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
            let mut weights = vec![f64::from(shapes.is_empty()); game.shape_count()];
            shapes.iter().for_each(|shape| weights[shape.index()] = 1.0);
            weights
        })
    }

    /// How many past rounds it looks at.
    pub(crate) fn memory(&self) -> usize {
        self.0.memory
    }

    /// Whether a match can take it to a second state.
    pub(crate) fn has_states(&self) -> bool {
        self.0.diagram.roots.len() > 1
    }

    /// The chance of each shape in the next round.
    pub(crate) fn chances_at(&self, position: Position) -> &[f64] {
        &self.0.diagram.probabilities[position.row]
    }

    /// Where a round leads. `round` is what was played, after any noise.
    #[inline]
    pub(crate) fn after(&self, position: Position, round: Round) -> Position {
        let Position { row, recent } = self.step(position, round);
        Position { row, recent: recent.only(self.0.memory.saturating_sub(1)) }
    }

    /// Like [`Self::after`], but it keeps old rounds, so like positions may not be equal.
    #[inline]
    fn step(&self, position: Position, round: Round) -> Position {
        let (diagram, recent) = (&self.0.diagram, position.recent.then(round));
        let state = if self.has_states() { diagram.next_states[position.row] } else { 0 };
        Position { row: diagram.row(state, recent), recent }
    }

    /// The chance of each shape, in a table without states.
    pub(crate) fn probabilities(&self, recent: impl Into<Recent>) -> &[f64] {
        self.chances_at(Position { row: self.row(recent), ..Position::default() })
    }

    /// The row of [`Self::chances`] that applies in a table without states. The first round's is 0.
    #[inline]
    pub(crate) fn row(&self, recent: impl Into<Recent>) -> usize {
        debug_assert!(!self.has_states(), "only a position tells a machine's row");
        self.0.diagram.row(0, recent.into())
    }

    /// Rows that play as a table without states does.
    pub(crate) fn rows(&self) -> Vec<TableRow> {
        let diagram = self.diagram();
        let mut cases = vec![(Case::FIRST_ROUND, 0)];
        diagram.list_cases(diagram.roots[0], Case::default(), &mut cases);
        cases.into_iter().map(|(case, row)| TableRow::new(case, diagram.weights(row))).collect()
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
        let Diagram { roots, nodes, next_states, .. } = self.diagram();
        let mut parts = vec![b"table".to_vec()];
        if self.memory() <= 1 && !self.has_states() {
            let after = |mine| game.shapes().map(move |theirs| Some(Round { mine, theirs }));
            let lasts = [None].into_iter().chain(game.shapes().flat_map(after));
            parts.extend(lasts.map(|last| bounds(self.row(last)).collect()));
        } else {
            parts.extend((0..self.chances().row_count()).map(|row| bounds(row).collect()));
            let node = |it: &Node| [bytes_of(&it.branches), vec![it.column as u8]].concat();
            parts.extend(nodes.iter().map(node));
        }
        if self.has_states() {
            parts.push(bytes_of(roots));
            parts.push(next_states.iter().flat_map(|&next| (next as u32).to_le_bytes()).collect());
        }
        fingerprint(parts)
    }

    #[inline(always)]
    pub(super) fn choose_in(&self, row: usize, dice: &mut Dice) -> Shape {
        Shape::new(self.0.chances.choice(row, dice.roll(self.die())))
    }

    pub(super) fn start(&self) -> impl Strategy + use<> {
        Following { table: self.clone(), position: Position::default() }
    }
}

fn bytes_of(links: &[Link]) -> Vec<u8> {
    let numbers = links.iter().map(|&(Link::Row(id) | Link::Node(id))| id);
    let kinds = links.iter().map(|link| u8::from(matches!(link, Link::Row(_))));
    numbers.flat_map(u32::to_le_bytes).chain(kinds).collect()
}

struct Following {
    table: Table,
    position: Position,
}

impl Strategy for Following {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        self.table.choose_in(self.position.row, dice)
    }

    fn observe(&mut self, round: Round) {
        self.position = self.table.step(self.position, round);
    }
}
