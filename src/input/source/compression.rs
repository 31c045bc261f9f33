//! The decompressors, with their limits, and their errors in plain words.

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// As a power of two. It is the most that `zstd --long` makes, and is only filled as data comes.
const MAX_ZSTD_WINDOW: u32 = if usize::BITS < 64 { 30 } else { 31 };
/// `xz -9` needs 65.
const MAX_XZ_MIB: u32 = 1024;
const BUFFER: usize = 1 << 15;

pub type Bytes = Box<dyn Read + Send>;

type Buffered = BufReader<Bytes>;

#[derive(Clone, Copy, Debug)]
pub enum Compression {
    Gzip,
    Zstd,
    Bzip2,
    Xz,
}

impl Compression {
    pub(super) fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            // A skippable frame, which parallel compressors write first.
            [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [0xfd, b'7', b'z', b'X', ..] => Some(Self::Xz),
            _ => None,
        }
    }

    pub fn undo(self, bytes: Bytes) -> io::Result<Bytes> {
        let bytes = BufReader::with_capacity(BUFFER, bytes);
        Ok(match self {
            Self::Gzip => explained("gzip", Parts::<GzDecoder<_>>::of(bytes)),
            Self::Bzip2 => explained("bzip2", Parts::<BzDecoder<_>>::of(bytes)),
            Self::Xz => explained("xz", XzReader::new_mem_limit(bytes, true, MAX_XZ_MIB << 10)),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(bytes)?;
                decoder.window_log_max(MAX_ZSTD_WINDOW)?;
                explained("zstd", decoder)
            }
        })
    }
}

/// A decoder that stops at the end of one compressed part.
trait Part: Read {
    fn start(bytes: Buffered) -> Self;
    fn rest(self) -> Buffered;
}

impl Part for GzDecoder<Buffered> {
    fn start(bytes: Buffered) -> Self {
        Self::new(bytes)
    }

    fn rest(self) -> Buffered {
        self.into_inner()
    }
}

impl Part for BzDecoder<Buffered> {
    fn start(bytes: Buffered) -> Self {
        Self::new(bytes)
    }

    fn rest(self) -> Buffered {
        self.into_inner()
    }
}

/// Parts that follow each other, perhaps padded with zeros to a block's size. `None` at the end.
struct Parts<P>(Option<P>);

impl<P: Part> Parts<P> {
    fn of(bytes: Buffered) -> Self {
        Self(Some(P::start(bytes)))
    }
}

impl<P: Part> Read for Parts<P> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(part) = &mut self.0 {
            let count = part.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if let Some(mut rest) = self.0.take().map(P::rest)
                && has_more_than_zeros(&mut rest)?
            {
                self.0 = Some(P::start(rest));
            }
        }
        Ok(0)
    }
}

/// Passes over the zeros.
fn has_more_than_zeros(bytes: &mut Buffered) -> io::Result<bool> {
    loop {
        let waiting = match bytes.fill_buf() {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            other => other?,
        };
        let zeros = waiting.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!waiting.is_empty());
        }
        bytes.consume(zeros);
    }
}

/// Says in plain words what a decompressor's errors mean.
pub fn explained(format: &'static str, decoder: impl Read + Send + 'static) -> Bytes {
    Box::new(Explained { format, decoder })
}

struct Explained<R> {
    format: &'static str,
    decoder: R,
}

/// An error in words, which the layers above pass on as it is.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Explanation(String);

impl<R> Explained<R> {
    fn explain(&self, cause: io::Error) -> io::Error {
        let is_from_the_system = cause.raw_os_error().is_some();
        if is_from_the_system || cause.get_ref().is_some_and(|it| it.is::<Explanation>()) {
            return cause;
        }
        let format = self.format;
        let lacks_memory =
            cause.kind() == ErrorKind::OutOfMemory || cause.to_string().contains("too much memory");
        io::Error::other(Explanation(match cause.kind() {
            ErrorKind::UnexpectedEof => format!("the {format} data is cut off"),
            _ if lacks_memory => format!(
                "the {format} data needs more memory than the limit; pipe it through `{format} -dc`"
            ),
            _ => format!("the {format} data is damaged or cut off ({cause})"),
        }))
    }
}

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.decoder.read(buffer);
        result.map_err(|cause| self.explain(cause))
    }
}
