//! The kernel of tables with states. The lanes in each row enter the diagram at the root of that
//! row's next state, and flow down to their new rows. Most of a large machine is empty at any time,
//! so nodes that no lane reaches are skipped.

use super::chooser::Chooser;
use super::history::History;
use super::kernel::{Illegal, Kernel, Start, Turn};
use super::table::at;
use crate::dice::Key;
use crate::lanes::Lanes;
use crate::strategy::Table;
use crate::strategy::table::{Diagram, Link, Node};

pub(super) struct MachineKernel<V> {
    /// For each row, the root of its next state.
    roots: Vec<Link>,
    nodes: Vec<Node>,
    history: History<V>,
    /// The lanes on their way to each node and each row. Between rounds there are none.
    in_nodes: Vec<V>,
    in_rows: Vec<V>,
    chooser: Chooser<V>,
}

impl<V: Lanes> MachineKernel<V> {
    pub fn new(table: &Table, key: Key) -> Self {
        let Diagram { roots, nodes, next_states, shapes, .. } = table.diagram();
        Self {
            roots: next_states.iter().map(|&state| roots[state]).collect(),
            nodes: nodes.clone(),
            history: History::new(table.memory().max(1), *shapes),
            in_nodes: vec![V::none(); nodes.len()],
            in_rows: vec![V::none(); next_states.len()],
            chooser: Chooser::new(table.chances(), key),
        }
    }

    #[inline(always)]
    fn find_rows(&mut self, turn: &Turn<V>) {
        self.history.push(turn);
        for (lanes, &root) in self.chooser.rows.iter_mut().zip(&self.roots) {
            let target = at(root, &mut self.in_rows, &mut self.in_nodes);
            *target = *target | std::mem::replace(lanes, V::none());
        }
        for (index, Node { column, branches }) in self.nodes.iter().enumerate().rev() {
            let lanes = std::mem::replace(&mut self.in_nodes[index], V::none());
            if !lanes.is_empty() {
                let tests = &self.history.tests[column * self.history.width..];
                for (&link, &test) in branches.iter().zip(tests) {
                    let target = at(link, &mut self.in_rows, &mut self.in_nodes);
                    *target = *target | lanes & test;
                }
            }
        }
        std::mem::swap(&mut self.chooser.rows, &mut self.in_rows);
    }
}

impl<V: Lanes> Kernel<V> for MachineKernel<V> {
    fn begin(&mut self, start: &Start) {
        self.chooser.begin(start);
        self.chooser.rows.fill(V::none());
        self.chooser.rows[0] = V::all_if(true);
        self.history.clear();
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal] {
        V::enter(
            #[inline(always)]
            || {
                if turn.round > 0 {
                    self.find_rows(turn);
                }
                self.chooser.choose(turn.round, &turn.live, shapes);
            },
        );
        &[]
    }
}
