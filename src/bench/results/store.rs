//! A results file and its meta file, while a run writes them.
//!
//! Unlike other outputs, the rows are written in place, so that a run can be resumed.

use super::checksum::Hasher;
use super::meta::{Meta, meta_path};
use crate::error::{About, Error, Result, shown};
use crate::output::Target;
use crate::output::file::{Ending, Output, Protection, is_stream};
use std::fs::File;
use std::path::{Path, PathBuf};

pub enum ResultsFile {
    File {
        path: PathBuf,
        output: Output,
        /// The hash of all that is in the file.
        hasher: Hasher,
    },
    /// Standard output, a pipe or a device, which has no place for a meta file.
    Stream(Output),
}

impl ResultsFile {
    /// Refuses, before any work, a place where results must not go.
    pub fn check(path: &Path, protection: &Protection) -> Result<()> {
        protection.check(path)?;
        if is_stream(path) {
            return Ok(());
        }
        Target::new(path).check_extension(&["csv"])?;
        protection.check(&meta_path(path))
    }

    /// The same for the rows of a run.
    pub fn check_resumable(path: &Path, protection: &Protection) -> Result<()> {
        if Ending::of(path).is_compressed() && !is_stream(path) {
            return Err(Error::invalid(format!(
                "{}: a run writes plain CSV, so that it can be resumed; end the name in .csv, and \
                 compress the file afterwards",
                shown(path)
            )));
        }
        Self::check(path, protection)
    }

    /// Starts a results file. `meta` must say that it is unfinished.
    pub fn create(path: &Path, protection: &Protection, meta: &Meta) -> Result<Self> {
        Self::check(path, protection)?;
        if is_stream(path) {
            let mut output = Output::open(path, protection)?;
            output.write_frame(&meta.options.header())?;
            return Ok(Self::Stream(output));
        }
        let is_new = path.symlink_metadata().is_err();
        let started = Self::start(path, protection.lock(path)?, meta);
        if started.is_err() && is_new {
            // Left behind, they would only block the next try.
            let _ = std::fs::remove_file(path);
            if !protection.replace {
                let _ = std::fs::remove_file(meta_path(path));
            }
        }
        started
    }

    pub(super) fn start(path: &Path, file: File, meta: &Meta) -> Result<Self> {
        // Old rows go only once the disk has taken the new meta file, and no moment pairs old rows
        // with the new meta file, or new rows with the old.
        let mut meta_file = meta.draft(path)?;
        file.set_len(0).about(path)?;
        meta_file.publish()?;
        let output = Output::appending(path, file);
        let path = path.into();
        let hasher = Hasher::default();
        let mut store = Self::File {
            path,
            output,
            hasher,
        };
        store.write(&meta.options.header())?;
        Ok(store)
    }

    pub fn write(&mut self, rows: &[u8]) -> Result<()> {
        match self {
            Self::File { output, hasher, .. } => {
                output.write_rows(rows)?;
                hasher.add(rows);
                Ok(())
            }
            Self::Stream(output) => output.write_rows(rows),
        }
    }

    /// Writes the meta file, with the checksum of the rows so far.
    pub fn save(&self, meta: &mut Meta) -> Result<()> {
        let Self::File { path, hasher, .. } = self else {
            return Ok(());
        };
        meta.checksum = Some(hasher.checksum());
        meta.draft(path)?.publish()
    }
}
