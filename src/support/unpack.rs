//! Undoes compression and UTF-16, both known by their first bytes.

use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, ErrorKind, Read};

/// The byte-order mark of UTF-8.
pub const BOM: &[u8] = b"\xef\xbb\xbf";

pub type Bytes = Box<dyn Read + Send>;

/// Compressed twice by mistake is believable; a file that unpacks to itself must not be followed
/// for ever.
const MAX_LAYERS: usize = 3;

/// Enough bytes to tell every [`Packing`].
const HEAD_LENGTH: u64 = 4;

enum Packing {
    Gzip,
    Zstd,
    Utf32,
    Utf16,
    Plain,
}

impl Packing {
    fn of(head: &[u8]) -> Self {
        match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd] => Self::Zstd,
            // A skippable frame, which parallel compressors write first.
            [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Self::Zstd,
            // The little-endian mark of UTF-32 starts with that of UTF-16, so it is tried first.
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => Self::Utf32,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Utf16,
            _ => Self::Plain,
        }
    }
}

/// Text in UTF-8 or a one-byte encoding, without a byte-order mark. Puzzles are ASCII in all of
/// those.
pub fn as_text(mut bytes: Bytes) -> io::Result<Bytes> {
    for _ in 0..=MAX_LAYERS {
        let mut head = Vec::new();
        bytes.by_ref().take(HEAD_LENGTH).read_to_end(&mut head)?;
        // A pipe cannot be rewound, so the head is put back in front of it.
        let without_bom = head.strip_prefix(BOM).unwrap_or(&head);
        let whole = Cursor::new(without_bom.to_vec()).chain(bytes);
        bytes = match Packing::of(&head) {
            Packing::Gzip => Box::new(Explained {
                format: "gzip",
                decoder: MultiGzDecoder::new(whole),
            }),
            Packing::Zstd => Box::new(Explained {
                format: "zstd",
                decoder: zstd::Decoder::new(whole)?,
            }),
            Packing::Utf32 => return Err(io::Error::other("this is UTF-32; save it as UTF-8")),
            Packing::Utf16 => return Ok(Box::new(DecodeReaderBytes::new(whole))),
            Packing::Plain => return Ok(Box::new(whole)),
        };
    }
    let message = format!("this is compressed more than {MAX_LAYERS} times over");
    Err(io::Error::other(message))
}

/// Says in plain words what a decompressor's errors mean.
struct Explained<R> {
    format: &'static str,
    decoder: R,
}

impl<R> Explained<R> {
    fn explain(&self, cause: io::Error) -> io::Error {
        let format = self.format;
        let is_from_the_system = cause.raw_os_error().is_some();
        if is_from_the_system {
            cause
        } else if cause.kind() == ErrorKind::UnexpectedEof {
            io::Error::other(format!("the {format} data is cut off"))
        } else {
            io::Error::other(format!("the {format} data is damaged or cut off ({cause})"))
        }
    }
}

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.decoder.read(buffer);
        result.map_err(|cause| self.explain(cause))
    }
}
