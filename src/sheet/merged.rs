//! Merged cells, whose value a workbook keeps in the top left one alone.

use super::limits::{MAX_CELLS, MAX_UNPACKED};
use super::row::Row;
use calamine::Dimensions;

/// How many more cells and bytes one workbook may take up by filling in its merged cells.
pub(super) struct Budget {
    cells: usize,
    bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { cells: MAX_CELLS, bytes: MAX_UNPACKED }
    }
}

/// Copies each merged region's value to all its cells, except in rows that are otherwise empty.
/// `None` if that exceeds the budget.
pub(super) fn fill(rows: &mut [Row], regions: &[Dimensions], left: &mut Budget) -> Option<()> {
    for region in regions {
        let [(top, first), (bottom, last)] =
            [region.start, region.end].map(|(row, column)| (row as usize + 1, column as usize));
        let Ok(start) = rows.binary_search_by_key(&top, |row| row.line) else { continue };
        let corner = &rows[start];
        let Some(text) = corner.cells.get(&first).cloned() else { continue };
        let typed = corner.typed.get(&first).cloned();
        // A title or a footnote that spans the table stays in one cell.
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
