//! The kernel of tables. Lanes flow down the table's diagram, from the last round to the rows.

use super::chooser::Chooser;
use super::history::History;
use super::kernel::{Illegal, Kernel, Start, Turn};
use crate::dice::{Chances, Key};
use crate::game::{Round, Shape};
use crate::lanes::Lanes;
use crate::strategy::Table;
use crate::strategy::table::{Diagram, Link, Node};

pub(super) struct TableKernel<V> {
    /// For each row, the last rounds that lead straight to it.
    cases: Vec<Cases>,
    older: Option<Older<V>>,
    /// If the last round alone decides each move, with no chance: those that lead to each shape.
    replies: Option<Vec<Cases>>,
    chooser: Chooser<V>,
}

#[derive(Clone, Default)]
struct Cases {
    /// The opponent's shapes that lead here whatever this side played.
    after_theirs: Vec<Shape>,
    after_round: Vec<Round>,
}

/// The part of a diagram that looks at the rounds before the last.
struct Older<V> {
    history: History<V>,
    /// For each node: the last rounds and branches that lead to it, and the lanes that reach it.
    cases: Vec<Cases>,
    into_nodes: Vec<Vec<Branch>>,
    reached: Vec<V>,
    into_rows: Vec<Vec<Branch>>,
}

#[derive(Clone, Copy)]
struct Branch {
    node: u32,
    test: u32,
}

impl<V: Lanes> TableKernel<V> {
    pub fn new(table: &Table, key: Key) -> Self {
        let (diagram, chooser) = (table.diagram(), Chooser::new(table.chances(), key));
        let mut cases = vec![Cases::default(); chooser.rows.len()];
        let mut of_nodes = vec![Cases::default(); diagram.nodes.len()];
        let shapes = (0..diagram.shapes).map(Shape::new);
        // With only one row, there is nothing to look up.
        for theirs in shapes.clone().filter(|_| chooser.rows.len() > 1) {
            let rounds = shapes.clone().map(|mine| Round { mine, theirs });
            let first = diagram.after(Round { mine: theirs, theirs });
            if rounds.clone().all(|round| diagram.after(round) == first) {
                at(first, &mut cases, &mut of_nodes).after_theirs.push(theirs);
            } else {
                rounds.for_each(|round| {
                    at(diagram.after(round), &mut cases, &mut of_nodes).after_round.push(round)
                });
            }
        }
        let older = (table.memory() > 1).then(|| Older::new(diagram, table.memory(), of_nodes));
        let replies = (table.memory() == 1).then(|| replies(table.chances(), &cases)).flatten();
        Self { cases, older, replies, chooser }
    }
}

/// Sorts the rows' cases by the shape that they lead to, unless any leaves that to chance.
fn replies(chances: &Chances, of_rows: &[Cases]) -> Option<Vec<Cases>> {
    let rows = || of_rows.iter().enumerate().filter(|(_, cases)| !cases.is_empty());
    rows().all(|(row, _)| !chances.is_random(row)).then(|| {
        let mut replies = vec![Cases::default(); chances.bounds(0).len()];
        for (row, cases) in rows() {
            let reply = &mut replies[chances.choice(row, 0)];
            reply.after_theirs.extend(&cases.after_theirs);
            reply.after_round.extend(&cases.after_round);
        }
        replies
    })
}

pub(super) fn at<'a, T>(link: Link, rows: &'a mut [T], nodes: &'a mut [T]) -> &'a mut T {
    match link {
        Link::Row(row) => &mut rows[row as usize],
        Link::Node(node) => &mut nodes[node as usize],
    }
}

impl<V: Lanes> Kernel<V> for TableKernel<V> {
    fn begin(&mut self, start: &Start) {
        self.chooser.begin(start);
        self.chooser.rows.fill(V::none());
        self.chooser.rows[0] = V::all_if(true);
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal] {
        let looks_back = turn.round > 0 && self.cases.len() > 1;
        if looks_back && let Some(replies) = &self.replies {
            V::enter(
                #[inline(always)]
                || fill(shapes, replies, turn),
            );
            return &[];
        }
        // Compiled separately, so that a one-round table does not pay for its registers.
        if looks_back && let Some(older) = &mut self.older {
            V::enter(
                #[inline(always)]
                || older.find_rows(turn, &self.cases, &mut self.chooser.rows),
            );
        }
        V::enter(
            #[inline(always)]
            || {
                if looks_back && self.older.is_none() {
                    fill(&mut self.chooser.rows, &self.cases, turn);
                }
                self.chooser.choose(turn.round, &turn.live, shapes);
            },
        );
        &[]
    }
}

#[inline(always)]
fn fill<V: Lanes>(lanes: &mut [V], cases: &[Cases], turn: &Turn<V>) {
    for (lanes, cases) in lanes.iter_mut().zip(cases) {
        *lanes = cases.lanes(turn);
    }
}

impl Cases {
    #[inline(always)]
    fn lanes<V: Lanes>(&self, turn: &Turn<V>) -> V {
        let mut lanes = V::none();
        for theirs in &self.after_theirs {
            lanes = lanes | turn.theirs[theirs.index()];
        }
        for round in &self.after_round {
            lanes = lanes | turn.mine[round.mine.index()] & turn.theirs[round.theirs.index()];
        }
        lanes
    }

    fn is_empty(&self) -> bool {
        self.after_theirs.is_empty() && self.after_round.is_empty()
    }
}

impl<V: Lanes> Older<V> {
    fn new(diagram: &Diagram, memory: usize, cases: Vec<Cases>) -> Self {
        let Diagram { nodes, shapes, probabilities, .. } = diagram;
        let (mut into_rows, mut into_nodes) =
            (vec![Vec::new(); probabilities.len()], vec![Vec::new(); nodes.len()]);
        for (node, Node { column, branches }) in (0..).zip(nodes).filter(|(_, it)| it.column >= 2) {
            for (test, &link) in ((column - 2) * (shapes + 1)..).zip(branches) {
                at(link, &mut into_rows, &mut into_nodes).push(Branch { node, test: test as u32 });
            }
        }
        let history = History::new(memory - 1, *shapes);
        Self { history, cases, into_nodes, reached: vec![V::none(); nodes.len()], into_rows }
    }

    #[inline(always)]
    fn find_rows(&mut self, turn: &Turn<V>, cases: &[Cases], rows: &mut [V]) {
        if turn.round == 1 {
            self.history.clear();
        }
        for (node, (cases, branches)) in self.cases.iter().zip(&self.into_nodes).enumerate().rev() {
            self.reached[node] = cases.lanes(turn) | self.flow(branches);
        }
        for (row, branches) in rows.iter_mut().zip(&self.into_rows) {
            *row = self.flow(branches);
        }
        for (row, cases) in rows.iter_mut().zip(cases).filter(|(_, cases)| !cases.is_empty()) {
            *row = *row | cases.lanes(turn);
        }
        self.history.push(turn);
    }

    #[inline(always)]
    fn flow(&self, branches: &[Branch]) -> V {
        let mut lanes = V::none();
        for branch in branches {
            lanes = lanes
                | self.reached[branch.node as usize] & self.history.tests[branch.test as usize];
        }
        lanes
    }
}
