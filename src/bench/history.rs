//! The CSV that figures are added to, so that a drift shows over months.

use super::Figure;
use crate::error::{Error, Result};
use crate::report::csv::as_text;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

const HEADER: &str = "date,version,cpu,simd,threads,benchmark,rounds_per_second";

pub(crate) struct History<'a>(&'a Path);

impl<'a> History<'a> {
    /// Refuses a file that cannot be added to, and as yet writes nothing.
    pub fn new(path: &'a Path) -> Result<Self> {
        let checked = match File::options().read(true).append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
                tempfile::tempfile_in(folder.unwrap_or(Path::new("."))).map(drop)
            }
            file => file.and_then(|file| lead_in(&file)).map(drop),
        };
        let refusal = |error| Error::input(format!("cannot append to {}: {error}", path.display()));
        checked.map(|()| Self(path)).map_err(refusal)
    }

    pub fn append(self, figures: &[Figure]) -> Result<()> {
        let append = || {
            let mut file = File::options().create(true).read(true).append(true).open(self.0)?;
            let mut writer = csv::Writer::from_writer(lead_in(&file)?.into_bytes());
            for it in figures {
                let name = as_text(&it.benchmark);
                let (cpu, rate) = (&it.cpu, it.rounds_per_second);
                writer.serialize((&it.date, it.version, cpu, it.simd, it.threads, name, rate))?;
            }
            writer.flush().and_then(|()| file.write_all(writer.get_ref()))
        };
        append().map_err(|error| Error::cannot_write(self.0, error))
    }
}

/// What has to come before more rows: the header, a line end or nothing.
fn lead_in(mut file: &File) -> io::Result<String> {
    let mut header = Vec::new();
    BufReader::new(file).take(1024).read_until(b'\n', &mut header)?;
    let header = String::from_utf8_lossy(&header).replace(['\u{feff}', '"'], "");
    if header.is_empty() {
        return Ok(format!("{HEADER}\n"));
    }
    if !header.trim().eq_ignore_ascii_case(HEADER) {
        return Err(io::Error::other(format!("its first line is not {HEADER}")));
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
    Ok(if last == *b"\n" { "" } else { "\n" }.into())
}
