//! Undoes compression, and tells text from archives, all by their first bytes.

use super::compression::{Bytes, Compression};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, ErrorKind, Read};

pub const LFS_POINTER: &str =
    "this is a Git LFS pointer, not the file that it stands for; fetch that with `git lfs pull`";

/// The size of a tar header, which is the most that is looked at.
pub const TAR_BLOCK: usize = 512;

/// Compressed twice by mistake is believable; a file that unpacks to itself must not be followed
/// for ever.
const MAX_LAYERS: usize = 3;

/// The longest signature that may hold a line end.
const SIGNATURE: usize = 4;

/// A tar header has a zero byte before this, as its numbers end in one.
const TAR_NUMBERS_END: usize = 157;

/// A table that is no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryFormat {
    Parquet,
    Npy,
    Npz,
}

impl BinaryFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Npy => "npy",
            Self::Npz => "npz",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet",
            Self::Npy => "a NumPy array",
            Self::Npz => "NumPy arrays",
        }
    }

    /// Fails if its feature was left out.
    pub fn check_is_built(self) -> io::Result<()> {
        let (feature, is_built) = match self {
            Self::Parquet => ("parquet", cfg!(feature = "parquet")),
            Self::Npy | Self::Npz => ("numpy", cfg!(feature = "numpy")),
        };
        let missing = || {
            io::Error::other(format!(
                "{} needs a build with the feature {feature}",
                self.name()
            ))
        };
        is_built.then_some(()).ok_or_else(missing)
    }
}

pub enum Unpacked {
    /// In any encoding.
    Text(Bytes),
    LfsPointer,
    /// Its list of members is at its end, so it cannot be read as a stream.
    Zip,
    Tar(Bytes),
    /// With whether it was compressed.
    Binary(BinaryFormat, Bytes, bool),
    /// An archive that cannot be read, in words.
    OtherArchive(&'static str),
}

pub fn unpack(mut bytes: Bytes) -> io::Result<Unpacked> {
    for layers in 0..=MAX_LAYERS {
        let head = read_head(&mut bytes)?;
        // A pipe cannot be rewound, so the head is put back in front of it.
        let whole = Box::new(Cursor::new(head.clone()).chain(bytes));
        if let Some(compression) = Compression::of(&head) {
            bytes = compression.undo(whole)?;
            continue;
        }
        return Ok(match head[..] {
            _ if is_tar(&head) => Unpacked::Tar(whole),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] if layers == 0 => Unpacked::Zip,
            [b'P', b'K', 3, 4, ..] => Unpacked::OtherArchive("a zip archive, compressed again"),
            [b'P', b'K', 7, 8, ..] => Unpacked::OtherArchive("a zip archive in several parts"),
            // Text may start with the same four signs, but does not go on with a control character.
            [b'P', b'A', b'R', b'1', 0x15, ..] => {
                Unpacked::Binary(BinaryFormat::Parquet, whole, layers > 0)
            }
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
                Unpacked::Binary(BinaryFormat::Npy, whole, layers > 0)
            }
            [b'7', b'z', 0xbc, 0xaf, ..] => Unpacked::OtherArchive("a 7z archive"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Unpacked::OtherArchive("a RAR archive"),
            // The little-endian mark of UTF-32 starts with that of UTF-16, and would pass for it.
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(io::Error::other("this is UTF-32; save it as UTF-8"));
            }
            _ if head.starts_with(b"version https://git-lfs.") => Unpacked::LfsPointer,
            _ => Unpacked::Text(whole),
        });
    }
    let message = format!("this is compressed more than {MAX_LAYERS} times over");
    Err(io::Error::other(message))
}

/// For a file of this program's own, which an editor may have given a byte-order mark.
pub fn as_text(bytes: Bytes) -> io::Result<Bytes> {
    match unpack(bytes)? {
        Unpacked::Text(text) => {
            let mut decoder = DecodeReaderBytesBuilder::new();
            Ok(Box::new(
                decoder.utf8_passthru(true).strip_bom(true).build(text),
            ))
        }
        Unpacked::LfsPointer => Err(io::Error::other(LFS_POINTER)),
        Unpacked::Binary(format, ..) => Err(io::Error::other(format!(
            "this is {}, not text",
            format.name()
        ))),
        _ => Err(io::Error::other("this is an archive; unpack it")),
    }
}

/// Reads no more than it takes to tell the content, as a pipe may be waiting for an answer.
fn read_head(bytes: &mut Bytes) -> io::Result<Vec<u8>> {
    let mut head = [0; TAR_BLOCK];
    let mut length = 0;
    while !is_telling(&head[..length]) {
        match bytes.read(&mut head[length..]) {
            Ok(0) => break,
            Ok(count) => length += count,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(head[..length].to_vec())
}

fn is_telling(head: &[u8]) -> bool {
    if head.len() < SIGNATURE {
        return false;
    }
    if head.starts_with(b"PAR1") || head.starts_with(b"\x93NUM") {
        return head.len() >= 6;
    }
    let is_marked = Compression::of(head).is_some() || matches!(head[0], 0xfe | 0xff);
    // A tar header starts with a name, which has no line end and is padded with zeros.
    let is_no_tar = match memchr::memchr2(b'\n', 0, head) {
        Some(at) => head[at] == b'\n',
        None => head.len() >= TAR_NUMBERS_END,
    };
    is_marked || is_no_tar || head.len() == TAR_BLOCK
}

fn is_tar(head: &[u8]) -> bool {
    const MAGIC_AT: usize = 257;
    let after_numbers = head.get(MAGIC_AT..).unwrap_or_default();
    if after_numbers.starts_with(b"ustar\0") || after_numbers.starts_with(b"ustar  \0") {
        return true;
    }
    if head.len() < TAR_BLOCK || !head.contains(&0) {
        return false;
    }
    // The oldest kind of header, and a label, have nothing but their checksum to show.
    has_tar_checksum(head)
}

/// `block` has [`TAR_BLOCK`] bytes.
pub fn has_tar_checksum(block: &[u8]) -> bool {
    let mut header = tar::Header::from_byte_slice(block).clone();
    let claimed = header.cksum().ok();
    header.set_cksum();
    claimed.is_some() && claimed == header.cksum().ok()
}
