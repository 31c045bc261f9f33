//! An output that is compressed if its name says so.

use super::output::Output;
use super::protection::Protection;
use crate::error::{About, Result};
use crate::input::unpack::Compression;
use bzip2::write::BzEncoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// An encoder is always fed this much at a time, so that its bytes cannot depend on how a job's
/// threads cut up their work.
const MEAL: usize = 1 << 18;

/// Compressing is serial, so a low level keeps it from holding up the workers.
const LEVEL: u32 = 2;

const EXTENSIONS: [(&str, Compression); 5] = [
    ("gz", Compression::Gzip),
    ("zst", Compression::Zstd),
    ("zstd", Compression::Zstd),
    ("bz2", Compression::Bzip2),
    ("xz", Compression::Xz),
];

/// What the end of a file's name says, such as `.csv.gz`.
pub struct Ending {
    /// In lower case, and empty if there is none.
    pub extension: String,
    compression: Option<Compression>,
}

impl Ending {
    pub fn of(path: &Path) -> Self {
        let extension_of = |path: &Path| {
            path.extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
        };
        let last = extension_of(path);
        match EXTENSIONS.into_iter().find(|&(known, _)| known == last) {
            Some((_, compression)) => Self {
                extension: extension_of(&path.with_extension("")),
                compression: Some(compression),
            },
            None => Self {
                extension: last,
                compression: None,
            },
        }
    }
}

pub struct Packed {
    out: Output,
    name: PathBuf,
    encoder: Option<Encoder>,
    uneaten: Vec<u8>,
    has_rows: bool,
}

impl Packed {
    /// As [`Output::for_rows`].
    pub fn for_rows(path: &Path, protection: &Protection) -> Result<Self> {
        Ok(Self {
            encoder: Ending::of(path)
                .compression
                .map(Encoder::new)
                .transpose()
                .about(path)?,
            out: Output::for_rows(path, protection)?,
            name: path.into(),
            uneaten: Vec::new(),
            has_rows: false,
        })
    }

    pub fn write_frame(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(encoder) = &mut self.encoder else {
            return self.out.write_frame(bytes);
        };
        self.uneaten.extend_from_slice(bytes);
        let whole_meals = self.uneaten.len() / MEAL * MEAL;
        for meal in self.uneaten[..whole_meals].chunks(MEAL) {
            encoder.feed(meal).about(&self.name)?;
        }
        self.uneaten.drain(..whole_meals);
        self.out.write_rows(&std::mem::take(encoder.packed()))
    }

    pub fn write_rows(&mut self, bytes: &[u8]) -> Result<()> {
        self.has_rows |= !bytes.is_empty();
        match self.encoder {
            Some(_) => self.write_frame(bytes),
            None => self.out.write_rows(bytes),
        }
    }

    /// As [`Output::close`]. The rows of a job that failed still make a whole stream.
    pub fn close(mut self, result: Result<()>) -> Result<()> {
        if result.is_err() && !self.has_rows {
            return result;
        }
        let ended = self.end_stream();
        self.out.close(result.and(ended))
    }

    fn end_stream(&mut self) -> Result<()> {
        let Some(mut encoder) = self.encoder.take() else {
            return Ok(());
        };
        encoder.feed(&self.uneaten).about(&self.name)?;
        self.out.write_rows(&encoder.finish().about(&self.name)?)
    }
}

enum Encoder {
    Gzip(GzEncoder<Vec<u8>>),
    Zstd(zstd::Encoder<'static, Vec<u8>>),
    Bzip2(BzEncoder<Vec<u8>>),
    Xz(Box<XzWriter<Vec<u8>>>),
}

impl Encoder {
    fn new(compression: Compression) -> io::Result<Self> {
        let packed = Vec::new();
        Ok(match compression {
            Compression::Gzip => {
                Self::Gzip(GzEncoder::new(packed, flate2::Compression::new(LEVEL)))
            }
            Compression::Zstd => Self::Zstd(zstd::Encoder::new(packed, LEVEL as i32)?),
            Compression::Bzip2 => {
                Self::Bzip2(BzEncoder::new(packed, bzip2::Compression::new(LEVEL)))
            }
            Compression::Xz => {
                Self::Xz(XzWriter::new(packed, XzOptions::with_preset(LEVEL))?.into())
            }
        })
    }

    fn feed(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Gzip(encoder) => encoder.write_all(bytes),
            Self::Zstd(encoder) => encoder.write_all(bytes),
            Self::Bzip2(encoder) => encoder.write_all(bytes),
            Self::Xz(encoder) => encoder.write_all(bytes),
        }
    }

    /// What it has made so far.
    fn packed(&mut self) -> &mut Vec<u8> {
        match self {
            Self::Gzip(encoder) => encoder.get_mut(),
            Self::Zstd(encoder) => encoder.get_mut(),
            Self::Bzip2(encoder) => encoder.get_mut(),
            Self::Xz(encoder) => encoder.inner_mut(),
        }
    }

    fn finish(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
            Self::Bzip2(encoder) => encoder.finish(),
            Self::Xz(encoder) => encoder.finish(),
        }
    }
}
