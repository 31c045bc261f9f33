//! Why a job could not be done.

use crate::text::printable;
use std::{io, path::Path};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. A bad record or a wrong answer is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file, made safe to print.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The input or the options cannot be used; the message says why.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn io(path: impl AsRef<Path>, cause: io::Error) -> Self {
        Self::Io { name: printable(&path.as_ref().to_string_lossy()), cause }
    }

    pub(crate) fn invalid(message: impl AsRef<str>) -> Self {
        Self::Invalid(printable(message.as_ref()))
    }
}

/// Names the file that an I/O result is about.
pub(crate) trait About<T> {
    fn about(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> About<T> for io::Result<T> {
    fn about(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::io(path, cause))
    }
}
