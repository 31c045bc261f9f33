//! Where a job's data goes.

use super::compress::Compressor;
use super::draft::Draft;
use super::paths::{is_dash, is_stream};
use super::protection::Protection;
use crate::error::{About, Error, Result};
use crate::output::binary::Packer;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// A packed file is copied in pieces of this size.
const PIECE_BYTES: usize = 1 << 20;

/// An unbuffered destination whose errors name it. A file stays only if it is closed.
pub struct Output {
    name: PathBuf,
    destination: Backing,
    /// It takes the text, and makes the file's bytes at the end.
    packer: Option<Packer>,
    compressor: Option<Compressor>,
    has_rows: bool,
}

enum Backing {
    /// It is written directly, and has nothing to publish.
    Stream(Box<dyn Write + Send>),
    File(Draft),
}

impl Output {
    /// Opens `path`, or standard output for `-`. A file has that name only once it is complete.
    pub fn open(path: &Path, protection: &Protection) -> Result<Self> {
        if !is_stream(path) {
            return Self::compressing(path, Backing::File(Draft::beside(path, protection)?));
        }
        protection.check(path)?;
        if is_dash(path) {
            let stdout = Backing::Stream(Box::new(io::stdout()));
            return Ok(Self::plain("standard output".as_ref(), stdout));
        }
        let device = OpenOptions::new().append(true).open(path).about(path)?;
        Self::compressing(path, Backing::Stream(Box::new(device)))
    }

    /// Adds to a [locked](Protection::lock) file that must be good for resuming at any moment.
    pub fn appending(path: &Path, file: File) -> Self {
        Self::plain(path, Backing::Stream(Box::new(file)))
    }

    /// Finds out now whether a document could be written later, and leaves no trace.
    pub fn check_writable(path: &Path, protection: &Protection) -> Result<()> {
        if is_stream(path) {
            return protection.check(path);
        }
        Draft::beside(path, protection).map(drop)
    }

    pub fn packing(self, packer: Option<Packer>) -> Self {
        Self { packer, ..self }
    }

    fn plain(name: &Path, destination: Backing) -> Self {
        Self {
            name: name.into(),
            destination,
            packer: None,
            compressor: None,
            has_rows: false,
        }
    }

    fn compressing(name: &Path, destination: Backing) -> Result<Self> {
        let mut output = Self::plain(name, destination);
        output.compressor = Compressor::for_name(name).about(name)?;
        Ok(output)
    }

    fn write_raw(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.destination {
            Backing::File(draft) => draft.write(bytes),
            Backing::Stream(writer) => {
                writer.write_all(bytes).about(&self.name)?;
                writer.flush().about(&self.name)
            }
        }
    }

    /// Writes what stands around the rows, such as a header: on its own it is not worth keeping.
    pub fn write_frame(&mut self, bytes: &[u8]) -> Result<()> {
        if let Some(packer) = &mut self.packer {
            return packer.add(bytes).about(std::env::temp_dir());
        }
        let Some(compressor) = &mut self.compressor else {
            return self.write_raw(bytes);
        };
        let compressed = compressor.compress(bytes).about(&self.name)?;
        self.write_raw(&compressed)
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
        let published = result.and_then(|()| {
            self.end_encoding()?;
            match &mut self.destination {
                Backing::File(draft) => draft.publish(),
                Backing::Stream(_) => Ok(()),
            }
        });
        published.map_err(|cause| self.fail(cause))
    }

    /// Ends the output of a job that failed. Any rows are kept, and the error then says where.
    pub fn fail(mut self, cause: Error) -> Error {
        if !self.has_rows {
            return cause;
        }
        // The first failure is the one to report.
        let _ = self.end_encoding();
        match self.destination {
            Backing::File(draft) => Error::Unfinished {
                rows: draft.keep(),
                cause: Box::new(cause),
            },
            Backing::Stream(_) => cause,
        }
    }

    fn end_encoding(&mut self) -> Result<()> {
        if let Some(packer) = self.packer.take() {
            let mut packed = packer.finish().about(&self.name)?;
            let mut piece = vec![0; PIECE_BYTES];
            while let length @ 1.. = packed.read(&mut piece).about(&self.name)? {
                self.write_frame(&piece[..length])?;
            }
        }
        match self.compressor.take() {
            Some(compressor) => self.write_raw(&compressor.finish().about(&self.name)?),
            None => Ok(()),
        }
    }
}
