//! Merged cells, whose value a workbook keeps in the top left one alone.

use super::limits::{MAX_CELLS, MAX_UNPACKED};
use super::row::Row;
use calamine::Dimensions;

/// What the merged cells of one workbook may still grow to.
pub(super) struct Allowance {
    cells: usize,
    bytes: usize,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { cells: MAX_CELLS, bytes: MAX_UNPACKED }
    }
}

/// Gives each cell of a merged region its value, in the rows that have anything else. `None` if
/// that is more than the allowance.
pub(super) fn fill(rows: &mut [Row], regions: &[Dimensions], left: &mut Allowance) -> Option<()> {
    for region in regions {
        let [(top, first), (bottom, last)] =
            [region.start, region.end].map(|(row, column)| (row as usize + 1, column as usize));
        let Ok(start) = rows.binary_search_by_key(&top, |row| row.line) else { continue };
        let corner = &rows[start];
        let Some(text) = corner.cells.get(&first).cloned() else { continue };
        let typed = corner.typed.get(&first).cloned();
        // A title or a footnote across the table is no value for each column.
        let last = if corner.cells.len() == 1 && top == bottom { first } else { last };
        for row in rows[start..].iter_mut().take_while(|row| row.line <= bottom) {
            row.is_merged_upwards |= row.line > top;
            for column in first..=last.max(first) {
                left.cells = left.cells.checked_sub(1)?;
                left.bytes = left.bytes.checked_sub(typed.as_ref().unwrap_or(&text).len())?;
                row.cells.insert(column, text.clone());
                row.typed.remove(&column);
                row.typed.extend(typed.clone().map(|typed| (column, typed)));
                row.merged_leftwards.extend((column > first).then_some(column));
            }
        }
    }
    Some(())
}
