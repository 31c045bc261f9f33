//! Where a job's data goes.

use super::draft::Draft;
use super::protection::Protection;
use super::{is_dash, is_stream};
use crate::error::{About, Error, Result};
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// An unbuffered destination whose errors name it. A file stays only if it is closed.
pub struct Output {
    sink: Sink,
    has_rows: bool,
}

enum Sink {
    Stream {
        name: PathBuf,
        writer: Box<dyn Write + Send>,
    },
    File(Draft),
}

impl Output {
    /// Opens `path`, or standard output for `-`, for rows that are each of use on their own.
    pub fn for_rows(path: &Path, protection: &Protection) -> Result<Self> {
        if path.exists() || is_stream(path) {
            return Self::for_document(path, protection);
        }
        Ok(Self::new(Sink::File(Draft::in_place(path, protection)?)))
    }

    /// The same for a text that is of use only whole. Nothing has its name until then.
    pub fn for_document(path: &Path, protection: &Protection) -> Result<Self> {
        if !is_stream(path) {
            return Ok(Self::new(Sink::File(Draft::beside(path, protection)?)));
        }
        protection.check(path)?;
        if is_dash(path) {
            return Ok(Self::standard());
        }
        let device = OpenOptions::new().append(true).open(path).about(path)?;
        Ok(Self::new(Sink::Stream {
            name: path.into(),
            writer: Box::new(device),
        }))
    }

    /// Finds out now whether a document could be written later, and leaves no trace.
    pub fn check_writable(path: &Path, protection: &Protection) -> Result<()> {
        if is_stream(path) {
            return protection.check(path);
        }
        Draft::beside(path, protection).map(drop)
    }

    pub fn standard() -> Self {
        Self::new(Sink::Stream {
            name: "standard output".into(),
            writer: Box::new(io::stdout()),
        })
    }

    fn new(sink: Sink) -> Self {
        Self {
            sink,
            has_rows: false,
        }
    }

    /// Writes what stands around the rows, such as a header: on its own it is not worth keeping.
    pub fn write_frame(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.sink {
            Sink::File(draft) => draft.write(bytes),
            Sink::Stream { name, writer } => {
                writer.write_all(bytes).about(&name)?;
                writer.flush().about(&name)
            }
        }
    }

    /// Writes whole rows.
    pub fn write_rows(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_frame(bytes)?;
        self.has_rows |= !bytes.is_empty();
        Ok(())
    }

    /// Writes the whole text, and closes.
    pub fn write_document(mut self, bytes: &[u8]) -> Result<()> {
        let written = self.write_frame(bytes);
        self.close(written)
    }

    /// Ends the output of a job that had this result.
    pub fn close(mut self, result: Result<()>) -> Result<()> {
        let result = match &mut self.sink {
            Sink::File(draft) => result.and_then(|()| draft.publish()),
            Sink::Stream { .. } => result,
        };
        result.map_err(|cause| self.fail(cause))
    }

    /// Ends the output of a job that failed. Any rows are kept, and the error then says where.
    pub fn fail(self, cause: Error) -> Error {
        match self.sink {
            Sink::File(draft) if self.has_rows => Error::Unfinished {
                rows: draft.keep(),
                cause: Box::new(cause),
            },
            _ => cause,
        }
    }
}
