//! Compression, as a file's name asks for it.

use crate::input::Compression;
use bzip2::write::BzEncoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
use std::io::{self, Write};
use std::path::Path;

/// An encoder is always fed this much at a time, so that its bytes cannot depend on how a job's
/// threads cut up their work.
const BLOCK_BYTES: usize = 1 << 18;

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
    pub fn is_compressed(&self) -> bool {
        self.compression.is_some()
    }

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

pub struct Compressor {
    encoder: Encoder,
    /// Less than a block, which the encoder has not yet been given.
    buffer: Vec<u8>,
}

impl Compressor {
    /// `None` if the name asks for no compression.
    pub fn for_name(path: &Path) -> io::Result<Option<Self>> {
        let encoder = Ending::of(path).compression.map(Encoder::new).transpose()?;
        let buffer = Vec::new();
        Ok(encoder.map(|encoder| Self { encoder, buffer }))
    }

    /// Takes more bytes, and returns the compressed ones that are ready.
    pub fn compress(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        self.buffer.extend_from_slice(bytes);
        let whole_blocks = self.buffer.len() / BLOCK_BYTES * BLOCK_BYTES;
        for block in self.buffer[..whole_blocks].chunks(BLOCK_BYTES) {
            self.encoder.feed(block)?;
        }
        self.buffer.drain(..whole_blocks);
        Ok(std::mem::take(self.encoder.packed()))
    }

    /// The end of the compressed stream.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.encoder.feed(&self.buffer)?;
        self.encoder.finish()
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
            Compression::Zstd => {
                let mut encoder = zstd::Encoder::new(packed, LEVEL as i32)?;
                encoder.include_checksum(true)?;
                Self::Zstd(encoder)
            }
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
