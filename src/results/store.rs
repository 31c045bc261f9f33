//! A results file and its meta file, while they are written.

use super::{Meta, row::HEADER};
use crate::support::error::{About, Result};
use crate::support::output::{Output, Protection, is_stream};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// `X.meta.json` for `X.csv`.
pub fn meta_path(results: &Path) -> PathBuf {
    match results.extension() {
        Some(extension) if extension == "csv" => results.with_extension("meta.json"),
        _ => results.with_added_extension("meta.json"),
    }
}

pub enum Store {
    File {
        path: PathBuf,
        file: File,
    },
    /// Standard output, a pipe or a device, which has no place for a meta file.
    Stream(Output),
}

impl Store {
    /// Refuses, before any work, a place where results cannot or must not go.
    pub fn check(path: &Path, protection: &Protection) -> Result<()> {
        if is_stream(path) {
            return Ok(());
        }
        protection.check(path)?;
        protection.check(&meta_path(path))
    }

    /// Starts a results file. `meta` must say that it is unfinished.
    pub fn create(path: &Path, protection: &Protection, meta: &Meta) -> Result<Self> {
        Self::check(path, protection)?;
        if !is_stream(path) {
            return Self::start(path, protection.lock(path)?, meta);
        }
        let mut store = Self::Stream(Output::create(path, protection)?);
        store.write(HEADER.as_bytes())?;
        Ok(store)
    }

    pub(super) fn start(path: &Path, file: File, meta: &Meta) -> Result<Self> {
        // In this order, no moment pairs old rows with the new meta file, or new rows with the old.
        file.set_len(0).about(path)?;
        let mut store = Self::File {
            path: path.into(),
            file,
        };
        store.save(meta)?;
        store.write(HEADER.as_bytes())?;
        Ok(store)
    }

    pub fn write(&mut self, rows: &[u8]) -> Result<()> {
        match self {
            Self::File { path, file } => file.write_all(rows).about(path),
            Self::Stream(output) => output.write(rows),
        }
    }

    /// Replaces the meta file in one step, so that it is never seen half written.
    pub fn save(&self, meta: &Meta) -> Result<()> {
        let Self::File { path, .. } = self else {
            return Ok(());
        };
        let path = meta_path(path);
        let draft = path.with_added_extension("part");
        let write = || {
            std::fs::write(&draft, serde_json::to_string_pretty(meta)? + "\n")?;
            std::fs::rename(&draft, &path)
        };
        write()
            .inspect_err(|_| drop(std::fs::remove_file(&draft)))
            .about(&path)
    }
}
