//! `run.json`: the settings and the entrants.

use super::{MANIFEST, MANIFEST_DRAFT};
use crate::error::{Error, Result, ensure};
use crate::tournament::{Member, Settings, Shard, roster};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

const FORMAT_VERSION: u64 = 1;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format_version: u64,
    program_version: String,
    #[serde(flatten)]
    pub settings: Settings,
    /// What the entrants' SPECs are relative to.
    pub(super) working_directory: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shard: Option<ShardShare>,
    pub(super) entrants: Vec<Member>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct ShardShare {
    pub part: Shard,
    /// How many matches the finished shard holds.
    pub matches: u64,
}

impl Manifest {
    pub(super) fn new(settings: Settings, entrants: Vec<Member>, base: &Path) -> Self {
        let (program_version, working_directory) =
            (env!("CARGO_PKG_VERSION").into(), base.display().to_string());
        Self {
            format_version: FORMAT_VERSION,
            program_version,
            settings,
            working_directory,
            shard: None,
            entrants,
        }
    }

    /// The manifest of the run in a folder, which must have one.
    pub(super) fn of_run(folder: &Path) -> Result<Self> {
        Self::find(folder)?.ok_or_else(|| {
            Error::input(format!("{} is not a run: it has no {MANIFEST}", folder.display()))
        })
    }

    pub(crate) fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Ok(_) => Self::parse(&bytes).map(Some).map_err(|error| error.at(path.display())),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(Error::cannot_read(&path, error)),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        /// Read first, since a newer version may have changed all the rest.
        #[derive(Deserialize)]
        struct Version {
            format_version: u64,
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |error| Error::input(format!("it is damaged, or not roshambo's: {error}"));
        let Version { format_version } = serde_json::from_slice(bytes).map_err(damaged)?;
        ensure!(
            format_version <= FORMAT_VERSION,
            "a newer roshambo wrote this run, in format version {format_version}; \
             this one reads up to version {FORMAT_VERSION}, so upgrade it"
        );
        ensure!(format_version > 0, "there is no format version 0");
        let manifest: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        manifest.settings.check()?;
        roster::check(&manifest.entrants)?;
        Ok(manifest)
    }

    /// Replaces the file in one step, so that a kill leaves the old one or the new.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let (draft, path) = (folder.join(MANIFEST_DRAFT), folder.join(MANIFEST));
        let text = serde_json::to_string_pretty(self)
            .map_err(|error| Error::cannot_write(&path, error))?;
        File::create(&draft)
            .and_then(|mut file| file.write_all((text + "\n").as_bytes()))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(|error| Error::cannot_write(&path, error))
    }

    pub(super) fn without_shard(self) -> Self {
        Self { shard: None, ..self }
    }

    /// What the SPECs are relative to: the working directory, if the run has moved away from theirs.
    pub(super) fn base(&self) -> PathBuf {
        Some(PathBuf::from(&self.working_directory))
            .filter(|path| path.is_dir())
            .unwrap_or_default()
    }
}
