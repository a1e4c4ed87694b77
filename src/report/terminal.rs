//! Tables and paragraphs for a terminal.

use crate::text::printable;
use comfy_table::{CellAlignment, Table};
use console::measure_text_width;

/// A table with a rule under its header, and no line end after its last row.
///
/// Columns are aligned to the right, but for those whose heading starts with `<`, as in
/// `["rank", "<strategy", "points"]`. Put `>` before a heading that is a user's text, which may
/// itself start with `<`. Cells are made [`printable`].
pub(crate) fn table(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let header = header.iter().map(AsRef::as_ref);
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.add_row(
        header.clone().map(|name| printable(name.strip_prefix(['<', '>']).unwrap_or(name))),
    );
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    for (column, name) in table.column_iter_mut().zip(header) {
        column.set_padding((0, 2));
        if !name.starts_with('<') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let mut lines: Vec<_> = table.lines().map(|line| line.trim_end().to_owned()).collect();
    lines.insert(1, "-".repeat(lines.iter().map(|line| width_of(line)).max().unwrap_or(0)));
    lines.join("\n")
}

/// The columns that the longest line takes.
pub(crate) fn width_of(text: &str) -> usize {
    text.lines().map(measure_text_width).max().unwrap_or(0)
}

/// A paragraph broken at spaces, to fit this many columns and stay easy to read.
pub(crate) fn wrapped(paragraph: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if width_of(line) + width_of(word) < width.min(100) => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
