//! Changes of leader in a grid.

use super::{rate, round_robin, simulated};
use crate::analysis::{CellScore, Contender, Field, LeadChange, Leadership};
use crate::tournament::Results;

/// Of cells in one line, which all have the same entrants.
fn leadership(cells: &[Results]) -> Leadership {
    let contender = |member: usize| Contender {
        name: cells[0].members[member].name.clone(),
        spec: String::new(),
        scores: (cells.iter().map(|cell| CellScore::all(&Field::new(cell))))
            .map(|scores| scores.into_iter().find(|it| it.0 == member).map(|it| it.1))
            .collect(),
    };
    let contenders = (0..cells[0].members.len()).map(contender).collect();
    Leadership::new(contenders, cells.len(), [Vec::from_iter(0..cells.len())].into_iter())
}

/// Given the first of two entrants' wins of 1,000 matches, in each cell.
fn changes(wins: &[u64]) -> Vec<([usize; 2], bool)> {
    let cell = |&wins: &u64| round_robin(2, |_, _| [wins, 0, 1000 - wins]);
    let changes = leadership(&wins.iter().map(cell).collect::<Vec<_>>()).changes;
    changes
        .into_iter()
        .map(|LeadChange { cells, is_significant }| (cells, is_significant))
        .collect()
}

#[test]
fn a_change_is_placed_between_the_nearest_cells_that_show_it() {
    assert_eq!(changes(&[700, 600, 400, 700]), [([1, 2], true), ([2, 3], true)]);
    assert_eq!(changes(&[700, 600, 495, 505, 490, 400]), [([1, 5], true)]);
    assert_eq!(changes(&[700, 490]), [([0, 1], false)]);
    assert_eq!(changes(&[700, 500, 700]), []);
}

#[test]
fn more_cells_ask_for_more_evidence() {
    // 540 of 1,000 has a p-value of 0.012.
    assert_eq!(changes(&[540, 460]), [([0, 1], true)]);
    assert_eq!(changes(&[540, 540, 540, 540, 460]), [([3, 4], false)]);
}

#[test]
fn the_lead_seldom_seems_to_change_among_equals() {
    for (size, cells) in [(2, 2), (2, 50), (6, 18)] {
        let what = format!("the lead changes among {size} equals in {cells} cells");
        let claimed = rate(&what, 200, |seed| {
            let cell = |cell| simulated(size, 100, seed * cells + cell, |_, _| [0.45, 0.1]);
            !leadership(&(0..cells).map(cell).collect::<Vec<_>>()).significant_changes().is_empty()
        });
        assert!(claimed <= 0.05);
    }
}
