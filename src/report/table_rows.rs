//! A table strategy as plain rows, for an editor.

use super::{Answer, OutputFile, table_file};
use crate::analysis::habits::best_replies;
use crate::error::{Result, ensure};
use crate::files::InputFiles;
use crate::game::{Game, Round};
use crate::observer::Observer;
use crate::strategy::table::{COLUMNS, TableRow};
use crate::strategy::table_file::entries;
use crate::tournament::CsvStyle;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::path::Path;

/// The rows of a table file, in whatever layout and format it was saved.
///
/// It serialises as `shapes` and `rows`. A row has `when`, with a shape's name, `*` or `start` for
/// each of a table's columns, and `weights`. `applies` is false if the rows above cover it.
/// `best_replies` are the numbers of the shapes that gain most against it, and `edge` is their gain.
/// `state` and `next` are numbers from 0 in a table with states, and otherwise null.
#[derive(Debug, Clone)]
pub struct TableRows {
    game: Game,
    rows: Vec<TableRow>,
    applied: Vec<bool>,
}

impl TableRows {
    /// Reads a file from memory or else the disk, with the errors and warnings of entering it.
    pub fn read(
        path: impl AsRef<Path>,
        files: &InputFiles,
        game: &Game,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut entries = entries(path.as_ref(), files, None, game, observer)?;
        let (file, count) = (path.as_ref().display(), entries.len());
        ensure!(count == 1, "{file} holds {count} strategies, where one is needed");
        let (_, rows, applied) = entries.remove(0).reading?;
        Ok(Self { game: game.clone(), rows, applied })
    }

    fn json(&self, row: &TableRow, applies: bool) -> Value {
        let TableRow { case, weights, state, next } = row;
        let (game, total, mut replies) = (&self.game, weights.iter().sum::<f64>(), Vec::new());
        let chances = Vec::from_iter(weights.iter().map(|weight| weight / total));
        best_replies(game, &chances, &mut replies);
        let gain = |(theirs, chance)| chance * game.payoff(Round { mine: replies[0], theirs });
        let when = COLUMNS.into_iter().zip(case.0.map(|condition| condition.text(game)));
        json!({
            "when": when.collect::<Value>(),
            "weights": **weights,
            "state": state,
            "next": next,
            "applies": applies,
            "best_replies": replies,
            "edge": game.shapes().zip(&chances).map(gain).sum::<f64>(),
        })
    }
}

impl Serialize for TableRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shapes: Value = self.game.shapes().map(|shape| self.game.shape_name(shape)).collect();
        let rows = self.rows.iter().zip(&self.applied).map(|(row, &it)| self.json(row, it));
        json!({ "shapes": shapes, "rows": rows.collect::<Value>() }).serialize(serializer)
    }
}

impl Answer for TableRows {
    /// The table as a clean CSV file.
    fn text(&self, _: usize) -> String {
        String::from_utf8_lossy(&self.file("table.csv").unwrap_or_default()).into()
    }

    fn files(&self) -> Vec<OutputFile<'_>> {
        table_file::files(&self.game, &self.rows, CsvStyle::Plain).into()
    }
}
