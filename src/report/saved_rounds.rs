//! The file of one match's rounds, or of a person's matches, in the columns of `moves.csv`.

use super::destination::{self, split};
use super::moves::{HEADER, Rows};
use super::record::{Entry, Record, Writer};
use super::replay::Replay;
use crate::error::{Error, Result, ensure};
use crate::files::{has_extension, read_start};
use crate::game::Game;
use crate::observer::Observer;
use crate::report::csv::as_text;
use crate::tournament::CsvStyle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Refuses, before a match is played, a file that [`Replay::save`] would. One of release 1.1 is in no
/// record, and is replaced only if the match turns out the same.
pub(crate) fn check(path: &Path) -> Result<()> {
    check_name(path)?;
    let (folder, name) = split(path);
    let record = Record::read(folder);
    let start = format!("{HEADER}\n");
    let has_header = || read_start(path, start.len()).is_ok_and(|it| it == start.as_bytes());
    let may_be_same = || record.writer_of(&name).is_none() && has_header();
    if record.is_free(&name, &Writer::Match) || may_be_same() { Ok(()) } else { Err(taken(path)) }
}

/// The same for [`Replay::append`].
pub(crate) fn check_append(path: &Path, game: &Game) -> Result<()> {
    check_name(path)?;
    earlier_rounds(&Record::read(split(path).0), path, game).map(drop)
}

fn check_name(path: &Path) -> Result<()> {
    ensure!(
        !has_extension(path, &["xlsx", "xls", "ods", "gz", "json"]),
        "[opt:save] writes plain CSV, so give it a name that ends in .csv, unlike {}",
        path.display()
    );
    destination::check_writable(path)
}

fn taken(path: &Path) -> Error {
    Error::input(format!(
        "{} holds something other than rounds that a match left there, so it is not replaced",
        path.display()
    ))
}

/// The file's text, and the first index after its matches.
fn earlier_rounds(record: &Record, path: &Path, game: &Game) -> Result<(String, u64)> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        text => text.map_err(|error| Error::cannot_read(path, error))?,
    };
    let refuse = |cause: &str| {
        let path = path.display();
        Error::input(format!(
            "{path} {cause}, so it is not replaced or added to; choose another name"
        ))
    };
    match record.writer_of(&split(path).1) {
        _ if text.is_empty() => return Ok((text, 0)),
        Some(Writer::Play(other)) if other != game.name() => {
            return Err(refuse(&format!("holds rounds of {other}")));
        }
        None | Some(Writer::Play(_)) => {}
        Some(_) => return Err(refuse("is the output of another command")),
    }
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    if !reader.headers().is_ok_and(|header| header.iter().eq(HEADER.split(','))) {
        return Err(refuse(&format!("does not have just the columns {HEADER}")));
    }
    let is_shape = |cell: &str| game.shapes().any(|shape| as_text(game.shape_name(shape)) == cell);
    let mut next = 0;
    for (line, row) in (2..).zip(reader.records()) {
        let row = row.ok().filter(|row| is_shape(&row[4]) && is_shape(&row[5]));
        let index = row.and_then(|row| row[2].parse::<u64>().ok()?.checked_add(1));
        let unread = || refuse(&format!("has no round of {} in row {line}", game.name()));
        next = next.max(index.ok_or_else(unread)?);
    }
    Ok((text, next))
}

impl Replay {
    /// Writes its rounds as a tournament's `moves.csv` would have them. It replaces only a file that
    /// a match wrote, and that has not been changed since.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, names) = (path.as_ref(), [&*self.strategy, &self.opponent]);
        check(path)?;
        let draft = destination::draft(path, |out| self.write_rows(out, names, self.index))?;
        let (folder, name) = split(path);
        if !Record::read(folder).can_replace(&name, &Writer::Match, &draft) {
            return Err(taken(path));
        }
        destination::put_in_place(draft, path, &Writer::Match, &())
    }

    /// Adds its rounds to the file as a further match, under people's own names. They cannot be
    /// played again, so nothing there is ever replaced.
    pub(crate) fn append(
        &self,
        path: &Path,
        names: [&str; 2],
        observer: &dyn Observer,
    ) -> Result<()> {
        let (folder, name) = split(path);
        let mut record = Record::lock(folder);
        let (earlier, index) = earlier_rounds(&record, path, &self.game)?;
        let append = || {
            let mut rows = Vec::new();
            self.write_rows(&mut rows, names, index)?;
            // After earlier rounds the header is left out, and its line end too if they have one.
            let header = if earlier.is_empty() { 0 } else { HEADER.len() };
            let mut file = File::options().create(true).append(true).open(path)?;
            file.write_all(&rows[header + usize::from(earlier.ends_with('\n'))..])?;
            file.sync_all()
        };
        append().map_err(|error| Error::cannot_write(path, error))?;
        let writer = Writer::Play(self.game.name().into());
        record.entries.insert(name.into(), Entry { writer, sha256: None });
        record.save(observer);
        Ok(())
    }

    fn write_rows(&self, out: impl Write, mut names: [&str; 2], index: u64) -> io::Result<()> {
        let mut rounds = self.rounds.clone();
        if names[0] > names[1] {
            names.reverse();
            rounds.iter_mut().for_each(|round| *round = round.flipped());
        }
        let mut rows = Rows::begin(out, CsvStyle::Plain, &self.game)?;
        rows.add(names, index, &rounds).and_then(|()| rows.end())
    }
}
