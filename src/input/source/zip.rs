//! The entries of a zip archive, and the bytes of each.

use super::compression::{Bytes, Compression, explained};
use super::store::Store;
use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, MAX_CENTRAL_DIRECTORY_RECORD_SIZE, ZipLocator};
use std::io::{self, ErrorKind, Read};
use std::ops::Range;

/// Files by which a zip archive is a spreadsheet's own.
const WORKBOOK_PARTS: [&str; 3] = [
    "xl/workbook.xml",
    "xl/workbook.bin",
    "META-INF/manifest.xml",
];

#[derive(Clone, Debug)]
pub struct ZipMember {
    store: Store,
    packed: Range<u64>,
    method: CompressionMethod,
    is_encrypted: bool,
    size: u64,
    checksum: u32,
}

pub(super) struct ZipEntry {
    pub path: String,
    /// `None` for a folder or a link.
    pub file: Option<ZipMember>,
}

/// The entries, or only the first `most` of them.
pub(super) fn entries(store: &Store, most: usize) -> io::Result<Vec<ZipEntry>> {
    let open = store.open()?;
    let mut buffer = vec![0; MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let archive = ZipLocator::new().locate_in_reader(open.bytes, &mut buffer, open.length);
    let archive = archive.map_err(|(_, cause)| in_words(cause))?;
    let mut records = archive.entries(&mut buffer);
    let mut entries = Vec::new();
    let mut ranges = Vec::new();
    while let Some(record) = records.next_entry().map_err(in_words)? {
        if entries.len() == most {
            return Ok(entries);
        }
        let path = String::from_utf8_lossy(record.file_path().as_ref()).replace('\\', "/");
        if WORKBOOK_PARTS.contains(&&*path) {
            let message = "this is an Excel workbook or a like document; save it as CSV";
            return Err(io::Error::other(message));
        }
        let file = if path.ends_with('/') || record.mode().is_symlink() {
            None
        } else {
            let local = archive.get_entry(record.wayfinder()).map_err(in_words)?;
            let (start, end) = local.compressed_data_range();
            ranges.push(record.local_header_offset()..end);
            Some(ZipMember {
                store: store.clone(),
                packed: start..end,
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
                size: record.uncompressed_size_hint(),
                checksum: record.crc32(),
            })
        };
        entries.push(ZipEntry { path, file });
    }
    // Without zip64, the count of a large archive has wrapped round, and is too low.
    if (entries.len() as u64) < archive.entries_hint() {
        return Err(damaged("its list lacks members"));
    }
    // Members that share their bytes make a small file unpack without end.
    ranges.sort_unstable_by_key(|range| range.start);
    if ranges.windows(2).any(|pair| pair[0].end > pair[1].start) {
        return Err(damaged("its members overlap"));
    }
    Ok(entries)
}

/// Whether it is NumPy's `.npz`, as far as its first member shows.
pub(super) fn starts_with_array(store: &Store) -> bool {
    entries(store, 1).is_ok_and(|first| first.iter().any(|it| it.path.ends_with(".npy")))
}

fn damaged(cause: &str) -> io::Error {
    io::Error::other(format!("the zip archive is damaged or cut off ({cause})"))
}

fn in_words(cause: rawzip::Error) -> io::Error {
    match cause.into_kind() {
        rawzip::ErrorKind::IO(cause) if cause.raw_os_error().is_some() => cause,
        rawzip::ErrorKind::MissingEndOfCentralDirectory => damaged("it has no list of members"),
        other => damaged(&other.to_string()),
    }
}

impl ZipMember {
    pub(super) fn open(&self) -> io::Result<Bytes> {
        if self.is_encrypted {
            return Err(io::Error::other("this is encrypted; unpack it first"));
        }
        let packed = self.store.read(self.packed.clone())?;
        let unpacked = match self.method {
            CompressionMethod::STORE => packed,
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            CompressionMethod::BZIP2 => Compression::Bzip2.undo(packed)?,
            CompressionMethod::ZSTD => Compression::Zstd.undo(packed)?,
            CompressionMethod::XZ => Compression::Xz.undo(packed)?,
            other => {
                let method = other.name().unwrap_or("unknown");
                let message =
                    format!("its zip method, {method}, is not supported; unpack it first");
                return Err(io::Error::other(message));
            }
        };
        let checked = CheckedReader {
            bytes: CrcReader::new(unpacked),
            left: self.size,
            checksum: self.checksum,
        };
        Ok(explained("zip", checked))
    }
}

/// Fails unless the bytes are those that the archive's list promises.
struct CheckedReader {
    bytes: CrcReader<Bytes>,
    left: u64,
    checksum: u32,
}

impl Read for CheckedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let invalid = |cause| io::Error::new(ErrorKind::InvalidData, cause);
        let count = self.bytes.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| invalid("it is longer than its list says"))?;
        let has_ended = count == 0 && !buffer.is_empty();
        if has_ended && self.left > 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        if has_ended && self.bytes.crc().sum() != self.checksum {
            return Err(invalid("its checksum is wrong"));
        }
        Ok(count)
    }
}
