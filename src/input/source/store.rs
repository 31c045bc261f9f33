//! Bytes as they are stored, which can be read from any place and any number of times.

use super::compression::Bytes;
use rawzip::{FileReader, RangeReader, ReaderAt};
use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

#[derive(Clone)]
pub enum Store {
    /// It is open only while it is read, as a job may have more inputs than it can hold open.
    File(PathBuf),
    /// A built-in set, or bytes from a program.
    Memory(Arc<[u8]>),
    /// A copy of a pipe, which is deleted with the last reference or the process.
    Spooled { file: Arc<FileReader>, length: u64 },
}

pub struct OpenStore {
    pub bytes: Box<dyn ReaderAt + Send + Sync>,
    pub length: u64,
}

impl Store {
    /// Copies a stream to a temporary file.
    pub fn copy_of(mut bytes: impl io::Read) -> io::Result<Self> {
        let folder = std::env::temp_dir();
        let copied = tempfile::tempfile_in(&folder).and_then(|mut file| {
            Ok(Self::Spooled {
                length: io::copy(&mut bytes, &mut file)?,
                file: Arc::new(file.into()),
            })
        });
        copied.map_err(|cause| {
            let message = format!("cannot copy it to {}: {cause}", folder.display());
            io::Error::new(cause.kind(), message)
        })
    }

    pub fn open(&self) -> io::Result<OpenStore> {
        Ok(match self {
            Self::File(path) => {
                let file = File::open(path)?;
                OpenStore {
                    length: file.metadata()?.len(),
                    bytes: Box::new(FileReader::from(file)),
                }
            }
            Self::Memory(bytes) => OpenStore {
                length: bytes.len() as u64,
                bytes: Box::new(Arc::clone(bytes)),
            },
            Self::Spooled { file, length } => OpenStore {
                length: *length,
                bytes: Box::new(Arc::clone(file)),
            },
        })
    }

    pub fn read(&self, range: Range<u64>) -> io::Result<Bytes> {
        Ok(Box::new(RangeReader::new(self.open()?.bytes, range)))
    }

    pub fn read_all(&self) -> io::Result<Bytes> {
        match self {
            Self::File(path) => Ok(Box::new(File::open(path)?)),
            Self::Memory(bytes) => Ok(Box::new(io::Cursor::new(Arc::clone(bytes)))),
            Self::Spooled { length, .. } => self.read(0..*length),
        }
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.fmt(f),
            Self::Memory(bytes) => write!(f, "{} bytes in memory", bytes.len()),
            Self::Spooled { length, .. } => write!(f, "{length} bytes of a pipe"),
        }
    }
}
