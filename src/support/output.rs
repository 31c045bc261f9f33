//! Where data goes: standard output, or a file that is safe to write.

use crate::support::error::{About, Error, Result};
use same_file::Handle;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The files that a job may not replace.
#[derive(Clone, Debug, Default)]
pub struct Protection {
    /// Never replaced. `-` is whatever standard input was redirected from.
    pub inputs: Vec<PathBuf>,
    /// Whether any other file may be replaced.
    pub force: bool,
}

impl Protection {
    /// Refuses a path that must not be replaced, without touching it.
    pub fn check(&self, path: &Path) -> Result<()> {
        if path.is_dir() {
            return Err(Error::invalid(format!(
                "{} is a folder; give the name of a file",
                path.display()
            )));
        }
        if !path.is_file() {
            return Ok(());
        }
        let target = Handle::from_path(path).about(path)?;
        let handle = |input: &PathBuf| match is_dash(input) {
            true => Handle::stdin().ok(),
            false => input.is_file().then(|| Handle::from_path(input).ok())?,
        };
        if self
            .inputs
            .iter()
            .filter_map(handle)
            .any(|input| input == target)
        {
            return Err(Error::invalid(format!(
                "{} is also an input; write to another file",
                path.display()
            )));
        }
        if self.force {
            Ok(())
        } else {
            Err(exists(path))
        }
    }

    /// Also finds out whether a file can be made there, for one that is only written after the work.
    pub fn check_writable(&self, path: &Path) -> Result<()> {
        if is_stream(path) {
            return Ok(());
        }
        self.check(path)?;
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        tempfile::tempfile_in(folder).map(drop).about(path)
    }

    /// Opens a file for this process alone, and leaves its contents as they are.
    pub(crate) fn lock(&self, path: &Path) -> Result<File> {
        self.check(path)?;
        let file = OpenOptions::new()
            .write(true)
            .truncate(false)
            .create(true)
            .create_new(!self.force)
            .open(path);
        let file = match file {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => return Err(exists(path)),
            other => other.about(path)?,
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::invalid(format!(
                "{} is being written by another run",
                path.display()
            ))),
            // Some network file systems have no locks, which is no reason to refuse the work.
            _ => Ok(file),
        }
    }
}

fn exists(path: &Path) -> Error {
    Error::invalid(format!(
        "{} exists; add --force to replace it",
        path.display()
    ))
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is standard output, a pipe or a device: something with no contents to replace.
pub fn is_stream(path: &Path) -> bool {
    is_dash(path)
        || path
            .metadata()
            .is_ok_and(|meta| !meta.is_file() && !meta.is_dir())
        || path.starts_with("/dev/fd")
        || path == Path::new("/dev/stdout")
}

/// An unbuffered destination whose errors name it.
pub struct Output {
    name: PathBuf,
    sink: Box<dyn Write + Send>,
}

impl Output {
    /// Opens `path`, or standard output for `-`.
    pub fn create(path: &Path, protection: &Protection) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self::stdout());
        }
        if is_stream(path) {
            return Ok(Self::new(
                path,
                OpenOptions::new().append(true).open(path).about(path)?,
            ));
        }
        let file = protection.lock(path)?;
        file.set_len(0).about(path)?;
        Ok(Self::new(path, file))
    }

    pub fn stdout() -> Self {
        Self::new("standard output", io::stdout())
    }

    pub fn new(name: impl Into<PathBuf>, sink: impl Write + Send + 'static) -> Self {
        Self {
            name: name.into(),
            sink: Box::new(sink),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.sink
            .write_all(bytes)
            .and_then(|()| self.sink.flush())
            .about(&self.name)
    }
}
