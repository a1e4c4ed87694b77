//! Reads a run back.

use super::entry::{Entry, id_of};
use super::{JOURNAL, Manifest};
use crate::engine::MatchRecord;
use crate::error::{Error, Result};
use crate::tournament::ledger::Ledger;
use crate::tournament::{PairResult, Results, roster};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

const MAX_LINE: u64 = 64 << 20;

/// What a pass over a journal found, besides the results.
#[derive(Debug, Default)]
pub(super) struct Scan {
    /// The bytes up to the end of the last whole line. Any after that were torn by a kill.
    pub length: u64,
    /// The first damaged line, from 1.
    pub damaged: Option<u64>,
    /// The pair, first match and offset of each line that counts, if matches are saved.
    saved: Vec<(usize, u64, u64)>,
}

/// Adds every line that counts under the manifest to the ledger.
pub(super) fn scan(folder: &Path, manifest: &Manifest, ledger: &mut Ledger) -> Result<Scan> {
    let path = folder.join(JOURNAL);
    match File::open(&path).and_then(|file| scan_lines(BufReader::new(file), manifest, ledger)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Scan::default()),
        scan => scan.map_err(|error| Error::cannot_read(&path, error)),
    }
}

fn scan_lines(
    mut reader: impl BufRead,
    manifest: &Manifest,
    ledger: &mut Ledger,
) -> io::Result<Scan> {
    let places: HashMap<_, _> = manifest.entrants.iter().map(id_of).zip(0..).collect();
    let (settings, mut scan, mut line) = (&manifest.settings, Scan::default(), Vec::new());
    for number in 1.. {
        if !read_line(&mut reader, &mut line)? {
            break;
        }
        let offset = scan.length;
        scan.length += line.len() as u64;
        let Some(entry) = Entry::from_line(&line).filter(|entry| entry.is_possible(settings))
        else {
            scan.damaged.get_or_insert(number);
            continue;
        };
        let [Some(&a), Some(&b)] = entry.pair.map(|id| places.get(id)) else { continue };
        let Some(pair) = ledger.place_of([a, b]).filter(|_| !entry.is_outdated(settings)) else {
            continue;
        };
        let span = entry.into_span(pair);
        let first = span.first;
        if ledger.add(span) && settings.save_matches {
            scan.saved.push((pair, first, offset));
        }
    }
    Ok(scan)
}

/// False at the end of the file, also in the middle of a line.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    if reader.take(MAX_LINE).read_until(b'\n', line)? as u64 == MAX_LINE {
        return Err(io::Error::other("a line is over 64 MB, so this is no journal"));
    }
    Ok(line.ends_with(b"\n"))
}

/// A stored run with all that it holds.
pub(super) struct Stored {
    pub manifest: Manifest,
    pub ledger: Ledger,
    pub scan: Scan,
}

impl Stored {
    /// Fails if matches are missing through damage, which would otherwise pass for an unfinished run.
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest = Manifest::of_run(folder)?;
        let mut ledger = Ledger::new(roster::pairs(&manifest.entrants));
        let scan = scan(folder, &manifest, &mut ledger)?;
        let stored = Self { manifest, ledger, scan };
        match stored.scan.damaged {
            Some(line) if stored.missing() > 0 => Err(Error::input(format!(
                "{} is damaged at line {line}; the tournament's command with this --out plays the lost matches again",
                folder.join(JOURNAL).display()
            ))),
            _ => Ok(stored),
        }
    }

    /// How many matches it lacks.
    pub fn missing(&self) -> u64 {
        let whole = self.ledger.pairs.len() as u64 * self.manifest.settings.matches;
        self.manifest
            .shard
            .map_or(whole, |shard| shard.matches)
            .saturating_sub(self.ledger.matches())
    }
}

impl Results {
    /// Reads a stored run, finished or not.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let Stored { manifest, ledger, .. } = Stored::read(folder.as_ref())?;
        let (base, folder) = (manifest.base(), Some(folder.as_ref().into()));
        Ok(Self {
            settings: manifest.settings,
            members: manifest.entrants,
            pairs: ledger.pairs,
            base,
            folder,
        })
    }

    /// Streams the saved matches from the run: pair by pair in order, each with its index, for
    /// the pair's first member.
    pub(crate) fn for_each_match(
        &self,
        mut visit: impl FnMut(&PairResult, u64, MatchRecord) -> Result<()>,
    ) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let manifest = Manifest::new(self.settings.clone(), self.members.clone(), &self.base);
        let mut ledger = Ledger::new(self.pairs.iter().map(|pair| pair.members).collect());
        let mut saved = scan(folder, &manifest, &mut ledger)?.saved;
        if saved.is_empty() {
            return Ok(());
        }
        saved.sort_unstable();

        let path = folder.join(JOURNAL);
        let unreadable = |error| Error::cannot_read(&path, error);
        let (mut reader, mut line) =
            (BufReader::new(File::open(&path).map_err(unreadable)?), Vec::new());
        for (pair, first, offset) in saved {
            reader
                .seek(SeekFrom::Start(offset))
                .and_then(|_| read_line(&mut reader, &mut line))
                .map_err(unreadable)?;
            let entry = Entry::from_line(&line)
                .ok_or_else(|| Error::cannot_read(&path, "it changed while being read"))?;
            for (index, record) in (first..).zip(entry.into_span(pair).played.records) {
                visit(&self.pairs[pair], index, record)?;
            }
        }
        Ok(())
    }
}
