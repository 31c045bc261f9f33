//! Undoes compression and UTF-16, both known by their first bytes.

use std::io::{self, Cursor, ErrorKind, Read};

/// The byte-order mark of UTF-8.
pub const BOM: &[u8] = b"\xef\xbb\xbf";

pub type Bytes = Box<dyn Read + Send>;

/// Compressed twice by mistake is believable; a file that unpacks to itself must not be followed for ever.
const MAX_LAYERS: usize = 3;

/// Text in UTF-8 or a one-byte encoding, without a byte-order mark. Puzzles are ASCII in all of those.
pub fn as_text(mut bytes: Bytes) -> io::Result<Bytes> {
    for _ in 0..=MAX_LAYERS {
        let mut head = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut head)?;
        let whole = Cursor::new(head.strip_prefix(BOM).unwrap_or(&head).to_vec()).chain(bytes);
        bytes = match head[..] {
            [0x1f, 0x8b, ..] => {
                Box::new(Explained("gzip", flate2::read::MultiGzDecoder::new(whole)))
            }
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                Box::new(Explained("zstd", zstd::Decoder::new(whole)?))
            }
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(io::Error::other("this is UTF-32; save it as UTF-8"));
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                return Ok(Box::new(encoding_rs_io::DecodeReaderBytes::new(whole)));
            }
            _ => return Ok(Box::new(whole)),
        };
    }
    Err(io::Error::other(format!(
        "this is compressed more than {MAX_LAYERS} times over"
    )))
}

/// Says in plain words what a decompressor's errors mean.
struct Explained<R>(&'static str, R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|cause| match cause.kind() {
            _ if cause.raw_os_error().is_some() => cause,
            ErrorKind::UnexpectedEof => io::Error::other(format!("the {} data is cut off", self.0)),
            _ => io::Error::other(format!(
                "the {} data is damaged or cut off ({cause})",
                self.0
            )),
        })
    }
}
