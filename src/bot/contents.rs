//! Reading the files that a bot is made of.

use crate::dice::hex;
use crate::error::{Error, Result};
pub(super) use crate::files::has_extension;
use crate::files::{canonical, read_start};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

/// The SHA-256 of a file of any size.
pub(super) fn hash(path: &Path) -> Result<String> {
    sha256(path).map_err(|error| Error::cannot_read(path, error))
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::new(File::open(path)?), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        hash.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hex(&hash.finalize()))
}

/// The start of a file as text. One that cannot be read is reported when it is hashed.
pub(super) fn head(path: &Path) -> String {
    String::from_utf8_lossy(&read_start(path, 1 << 18).unwrap_or_default()).into()
}

/// An absolute path, which stays valid in a bot's working folder.
pub(super) fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|error| Error::cannot_read(path, error))
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The absolute path with symbolic links resolved, even if the file does not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve = |known: &Path| Some(canonical(known).ok()?.join(path.strip_prefix(known).ok()?));
    // Joining an empty remainder adds a trailing slash, which `components` removes.
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone()).components().collect()
}

/// The absolute path with symbolic links resolved in all but its last component.
pub(super) fn in_resolved_folder(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolved(&folder.join(".")).join(name),
        _ => resolved(path),
    }
}

#[cfg(unix)]
pub(super) fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
pub(super) fn is_executable(path: &Path) -> bool {
    has_extension(path, &["exe", "bat", "cmd"])
}
