//! What a folder, a zip or a tar holds, one entry at a time.

use super::legacy_names;
use crate::bot::contents::is_executable;
use crate::text::grouped;
use crate::windows;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use zip::CompressionMethod;

const ENDINGS: [&str; 3] = [".zip", ".tgz", ".tar"];
/// What tools leave in a folder, besides hidden files, lock files and backups.
const CLUTTER: [&str; 6] =
    ["__pycache__", "__MACOSX", "node_modules", "venv", "Thumbs.db", "desktop.ini"];
/// The folders of a virtual environment, or of conda's.
const INSTALLED: [&str; 8] =
    ["bin", "scripts", "lib", "lib64", "library", "include", "share", "dlls"];
/// The most entries in a tar, including the clutter.
const MAX_ENTRIES: u64 = 200_000;
/// A zip's index is held in memory, and so is the header of an entry in a tar.
const MAX_INDEX_BYTES: u64 = 8 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    File {
        size: u64,
        is_executable: bool,
    },
    Folder,
    /// A link, a device or a pipe.
    Link,
}

pub(super) struct Entry {
    /// The components of its path. They may include `..`, and an absolute path starts with "".
    pub steps: Vec<String>,
    pub kind: Kind,
}

/// Receives each entry with its contents, or with the reason why they cannot be read.
pub(super) type Visitor<'a> = dyn FnMut(Entry, io::Result<&mut dyn Read>) -> io::Result<()> + 'a;

impl Entry {
    fn new(name: &str, kind: Kind) -> Self {
        // Some of Windows's own tools write its separator into a zip.
        let steps = name.split(['/', '\\']).enumerate();
        let steps = steps.filter(|&(at, step)| step != "." && (at == 0 || !step.is_empty()));
        // On other systems, a program that was written for Windows leaves files that are called
        // `C:\temp\log.txt`. The drive becomes the ordinary folder `C_`.
        let harmless = |step: &str| match step.len() == 2 {
            true => step.replace(':', "_"),
            false => step.into(),
        };
        Self { steps: steps.map(|(_, step)| harmless(step)).collect(), kind }
    }

    /// Where it is unpacked, unless it escapes.
    pub fn path(&self) -> PathBuf {
        let name =
            |step: &String| if cfg!(windows) { windows::legal_name(step) } else { step.clone() };
        self.steps.iter().map(name).collect()
    }

    pub fn escapes(&self) -> bool {
        self.steps.iter().any(|step| step.is_empty() || step == "..")
    }

    pub fn is_clutter(&self) -> bool {
        let is_clutter = |step: &String| is_clutter(Path::new(step)) || step == "site-packages";
        // An archive may list an environment's files before the one that shows what it is.
        let is_installed = |pair: &[String]| is_environment(&pair[0]) && is_installed(&pair[1]);
        !self.escapes()
            && (self.steps.iter().any(is_clutter) || self.steps.windows(2).any(is_installed))
    }
}

/// Whether a name is typical of a virtual environment: `env`, `myenv`, `rps-env` or `venv311`.
fn is_environment(name: &str) -> bool {
    let name = name.to_lowercase();
    name.trim_end_matches(|c: char| !c.is_alphabetic()).ends_with("env") || name.starts_with("venv")
}

fn is_installed(name: &str) -> bool {
    INSTALLED.iter().any(|it| name.eq_ignore_ascii_case(it))
}

pub(crate) fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || CLUTTER.contains(&&*name)
}

/// The name without its extension, if that is an archive's.
pub(crate) fn archive_stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let plain = ENDINGS.iter().find_map(|ending| lower.strip_suffix(ending));
    // Besides `.tar.gz`, a second copy may end in `.tar (1).gz` or `.tar-1.gz`.
    let gzipped =
        || lower.strip_suffix(".gz")?.rsplit_once(".tar").filter(|it| !it.1.contains(['/', '.']));
    plain.or_else(|| Some(gzipped()?.0)).map(|stem| &name[..stem.len()])
}

pub(crate) fn is_archive(path: &Path) -> bool {
    archive_stem(&path.to_string_lossy()).is_some() && path.is_file()
}

/// Visits an archive's entries. Its format is told by its first bytes, as people rename archives.
/// Skipping an entry of a tar is as slow as reading it, so a tar is refused after `most_bytes`.
pub(super) fn of_archive(path: &Path, most_bytes: u64, visit: &mut Visitor) -> io::Result<()> {
    let (mut file, mut start) = (BufReader::new(File::open(path)?), Vec::new());
    file.by_ref().take(512).read_to_end(&mut start)?;
    file.rewind()?;
    match start[..] {
        [] => Err(io::Error::other("it is empty")),
        [b'P', b'K', ..] => of_zip(file, visit),
        [0x1f, 0x8b, ..] => {
            of_tar(&mut flate2::bufread::MultiGzDecoder::new(file), most_bytes, visit)
        }
        _ if start.get(257..262) == Some(b"ustar") => of_tar(&mut file, most_bytes, visit),
        _ => {
            Err(io::Error::other("it is not a zip or a tar, whatever its name says; pack it again"))
        }
    }
}

/// Visits a folder's entries, without following links or entering clutter or private folders.
pub(super) fn of_folder(
    folder: &Path,
    is_private: &dyn Fn(&Path) -> bool,
    visit: &mut Visitor,
) -> io::Result<()> {
    let mut unread = vec![(PathBuf::from(folder), Vec::new())];
    while let Some((inner, above)) = unread.pop() {
        let listing = match fs::read_dir(&inner) {
            Err(error) if !above.is_empty() => {
                let kind = Kind::File { size: 0, is_executable: false };
                visit(Entry { steps: above, kind }, Err(error))?;
                continue;
            }
            listing => listing?,
        };
        let is_environment = inner.join("pyvenv.cfg").exists();
        for found in listing.flatten().filter(|it| !is_private(&it.path())) {
            let (path, Ok(data)) = (found.path(), found.metadata()) else { continue };
            let name = legacy_names::text(found.file_name().as_encoded_bytes());
            let steps = [&above[..], &[name]].concat();
            if data.is_file() {
                let kind = Kind::File { size: data.len(), is_executable: is_executable(&path) };
                match File::open(&path) {
                    Ok(mut file) => visit(Entry { steps, kind }, Ok(&mut file))?,
                    Err(error) => visit(Entry { steps, kind }, Err(error))?,
                }
            } else if !(is_environment && steps.last().is_some_and(|it| is_installed(it))) {
                let entry =
                    Entry { steps, kind: if data.is_dir() { Kind::Folder } else { Kind::Link } };
                if data.is_dir() && !entry.is_clutter() {
                    unread.push((path, entry.steps.clone()));
                }
                visit(entry, Ok(&mut io::empty()))?;
            }
        }
    }
    Ok(())
}

fn of_zip(file: BufReader<File>, visit: &mut Visitor) -> io::Result<()> {
    let allowed = Cell::new(MAX_INDEX_BYTES);
    let mut zip = zip::ZipArchive::new(LimitedReader(file, &allowed))
        .map_err(|error| if allowed.get() == 0 { too_long() } else { damaged(error) })?;
    allowed.set(u64::MAX);
    let mut legacy = Vec::new();
    for index in 0..zip.len() {
        let raw = zip.by_index_raw(index).map_err(damaged)?;
        if str::from_utf8(raw.name_raw()).is_err() {
            legacy.extend(raw.name_raw().iter().chain(b" "));
        }
    }
    let encoding = legacy_names::guess(&legacy);
    for index in 0..zip.len() {
        let raw = zip.by_index_raw(index).map_err(damaged)?;
        let (size, mode) = (raw.size(), raw.unix_mode().unwrap_or_default());
        // macOS writes UTF-8 without saying so.
        let name = match (str::from_utf8(raw.name_raw()), encoding) {
            (Ok(name), _) => name.to_owned(),
            (_, Some(encoding)) => legacy_names::decode(raw.name_raw(), encoding),
            (_, None) => raw.name().map_err(damaged)?.into_owned(),
        };
        let kind = match () {
            () if name.ends_with(['/', '\\']) => Kind::Folder,
            () if raw.is_symlink() => Kind::Link,
            () => Kind::File { size, is_executable: mode & 0o100 != 0 },
        };
        let (entry, is_encrypted) = (Entry::new(&name, kind), raw.encrypted());
        let is_usual =
            [CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&raw.compression());
        drop(raw);
        match zip.by_index(index) {
            _ if is_encrypted => visit(entry, Err(io::Error::other("it needs a password")))?,
            Ok(mut contents) if is_usual => visit(entry, Ok(&mut contents))?,
            Err(error) if is_usual => visit(entry, Err(io::Error::other(error)))?,
            _ => visit(entry, Err(io::Error::other("zip it again, with the usual compression")))?,
        }
    }
    Ok(())
}

fn of_tar(stream: &mut dyn Read, most_bytes: u64, visit: &mut Visitor) -> io::Result<()> {
    let (allowed, mut bytes) = (Cell::new(MAX_INDEX_BYTES), 0_u64);
    let mut tar = tar::Archive::new(LimitedReader(stream, &allowed));
    for (count, found) in (1..).zip(tar.entries()?) {
        let mut found =
            found.map_err(|error| if allowed.get() == 0 { too_long() } else { damaged(error) })?;
        let (size, header) = (found.size(), found.header());
        let is_executable = header.mode().is_ok_and(|mode| mode & 0o100 != 0);
        let kind = match header.entry_type() {
            tar::EntryType::Directory => Some(Kind::Folder),
            tar::EntryType::XGlobalHeader => None,
            it if it.is_file() || it.is_gnu_sparse() => Some(Kind::File { size, is_executable }),
            _ => Some(Kind::Link),
        };
        // Unused allowance carries over, so the limit applies to all headers together.
        allowed.set(allowed.get().saturating_add(size).saturating_add(2048));
        if let Some(kind) = kind {
            let name = legacy_names::text(&found.path_bytes());
            visit(Entry::new(&name, kind), Ok(&mut found))?;
        }
        bytes = bytes.saturating_add(size);
        if bytes > most_bytes || count > MAX_ENTRIES {
            let (entries, megabytes) = (grouped(MAX_ENTRIES), grouped(most_bytes >> 20));
            let limits = format!("{entries} entries or {megabytes} MB");
            return Err(io::Error::other(format!("with what is skipped, it has over {limits}")));
        }
    }
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    let cause = crate::bot::dialect::brief(&cause.to_string(), 80);
    io::Error::other(format!("it is damaged or cut short ({cause})"))
}

fn too_long() -> io::Error {
    let limit = MAX_INDEX_BYTES >> 20;
    io::Error::other(format!("it is damaged, or its list of files is longer than {limit} MB"))
}

/// A reader that fails once its allowance of bytes is used up.
struct LimitedReader<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.get() == 0 {
            return Err(too_long());
        }
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get().saturating_sub(count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for LimitedReader<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
