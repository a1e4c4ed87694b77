//! `moves.csv`, with a row for each round.

use super::csv::{Csv, as_text};
use super::data_table::DataTable;
use crate::error::Error;
use crate::game::{Game, Round};
use crate::tournament::{CsvStyle, Results};
use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

pub(crate) const FILE: &str = "moves.csv";
pub(super) const HEADER: &str = "strategy,opponent,match,round,move,opponent_move";

pub(super) struct Rows<'a, W: Write> {
    csv: Csv<W>,
    shapes: Vec<Cow<'a, str>>,
}

impl<'a, W: Write> Rows<'a, W> {
    pub fn begin(out: W, style: CsvStyle, game: &'a Game) -> io::Result<Self> {
        let csv = Csv::begin(out, style, DataTable::new("moves", HEADER, std::iter::empty()))?;
        Ok(Self { csv, shapes: game.shapes().map(|it| as_text(game.shape_name(it))).collect() })
    }

    pub fn add(&mut self, names: [&str; 2], index: u64, rounds: &[Round]) -> io::Result<()> {
        let ([first, second], index, mut number) =
            (names.map(as_text), index.to_string(), String::new());
        for (count, round) in (1_u64..).zip(rounds) {
            number.clear();
            write!(number, "{count}").map_err(io::Error::other)?;
            let [mine, theirs] = [round.mine, round.theirs].map(|it| &*self.shapes[it.index()]);
            self.csv.spelt_row(&[&first, &second, &index, &number, mine, theirs])?;
        }
        Ok(())
    }

    pub fn end(self) -> io::Result<()> {
        self.csv.end()
    }
}

/// Streams them from the run's journal.
pub(super) fn write(results: &Results, out: impl Write) -> io::Result<()> {
    let settings = &results.settings;
    let mut rows = Rows::begin(out, settings.output.csv_style, &settings.conditions.game)?;
    let streamed = results.for_each_span(|pair, first, played| {
        let names = pair.members.map(|member| results.members[member].name.as_str());
        let add = |(index, rounds)| rows.add(names, index, rounds);
        (first..).zip(played.moves.matches()).try_for_each(add).map_err(Error::failed)
    });
    streamed.map_err(io::Error::other).and_then(|()| rows.end())
}
