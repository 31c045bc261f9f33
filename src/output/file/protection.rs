//! Which files a job must leave alone.

use super::paths::{is_dash, is_stream};
use crate::error::{About, Error, Result};
use same_file::Handle;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Protection {
    /// Never written to. `-` is whatever standard input was redirected from.
    pub inputs: Vec<PathBuf>,
    /// Whether any other file may be replaced.
    pub replace: bool,
}

impl Protection {
    /// Refuses a path that must not be written, without touching it. `-` is standard output.
    pub fn check(&self, path: &Path) -> Result<()> {
        if is_dash(path) {
            return self.check_standard_output();
        }
        if path.is_dir() {
            let path = path.display();
            return Err(Error::invalid(format!(
                "{path} is a folder; give the name of a file"
            )));
        }
        self.check_is_no_input(path)?;
        if path.is_file() && !is_stream(path) && !self.replace {
            return Err(Error::OutputExists { path: path.into() });
        }
        Ok(())
    }

    /// Refuses a standard output that the shell has redirected into an input.
    pub fn check_standard_output(&self) -> Result<()> {
        if regular(Handle::stdout()).is_some_and(|output| self.has_input(&output)) {
            let path = "standard output".into();
            return Err(Error::OutputIsInput { path });
        }
        Ok(())
    }

    fn check_is_no_input(&self, path: &Path) -> Result<()> {
        let is_input = match handle_of(path) {
            Some(output) => self.has_input(&output),
            None => self
                .inputs
                .iter()
                .any(|input| input == path && !path.exists() || is_same_pipe(input, path)),
        };
        if is_input {
            return Err(Error::OutputIsInput { path: path.into() });
        }
        Ok(())
    }

    fn has_input(&self, output: &Handle) -> bool {
        self.inputs.iter().any(|input| {
            let handle = if is_dash(input) {
                regular(Handle::stdin())
            } else {
                handle_of(input)
            };
            handle.as_ref() == Some(output)
        })
    }

    /// Opens or creates a file for this process alone, and leaves its contents as they are.
    pub fn lock(&self, path: &Path) -> Result<File> {
        self.check(path)?;
        let mut options = OpenOptions::new();
        options.write(true).truncate(false);
        options.create(true).create_new(!self.replace);
        let file = match options.open(path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                return Err(Error::OutputExists { path: path.into() });
            }
            opened => opened.about(path)?,
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::OutputBusy { path: path.into() }),
            // Some network file systems have no locks, which is no reason to refuse the work.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }
}

/// Only regular files count: one terminal may well be both input and output.
fn regular(handle: std::io::Result<Handle>) -> Option<Handle> {
    let handle = handle.ok()?;
    let is_file = handle.as_file().metadata().ok()?.is_file();
    is_file.then_some(handle)
}

fn handle_of(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its other end.
    if !path.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}

#[cfg(unix)]
fn is_same_pipe(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let (Ok(one), Ok(other)) = (one.metadata(), other.metadata()) else {
        return false;
    };
    one.file_type().is_fifo() && (one.dev(), one.ino()) == (other.dev(), other.ino())
}

#[cfg(not(unix))]
fn is_same_pipe(_: &Path, _: &Path) -> bool {
    false
}
