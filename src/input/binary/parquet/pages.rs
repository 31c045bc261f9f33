//! Gives the crate a file's pages, but for those whose headers ask for too much memory.

use crate::input::source::store::{OpenStore, Store};
use crate::input::source::stream::read_of_pieces;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;
use rawzip::{RangeReader, ReaderAt};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

/// The most that a page or the footer may take. Writers aim at 1 MiB.
const MAX_BYTES: u64 = 256 << 20;
const MAX_VALUES_IN_A_PAGE: u32 = 1 << 25;

#[derive(Clone)]
pub struct StoredFile {
    bytes: Arc<dyn ReaderAt + Send + Sync>,
    length: u64,
}

impl StoredFile {
    pub fn open(store: &Store) -> io::Result<Self> {
        let OpenStore { bytes, length } = store.open()?;
        Ok(Self {
            bytes: bytes.into(),
            length,
        })
    }

    pub fn pages(&self, column: &ColumnChunkMetaData, rows: usize) -> Result<Box<dyn PageReader>> {
        Ok(Box::new(CheckedPages(SerializedPageReader::new(
            Arc::new(self.clone()),
            column,
            rows,
            None,
        )?)))
    }
}

impl Length for StoredFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for StoredFile {
    type T = Box<dyn Read>;

    /// The crate reads each page's header from this, and has no limit of its own for the size in that.
    /// It also asks for one at a page's data, which it does not read.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        let rest = RangeReader::new(Arc::clone(&self.bytes), start.min(self.length)..self.length);
        let mut rest = BufReader::with_capacity(512, rest);
        let is_footer = start.saturating_add(8) == self.length;
        if is_footer || unpacked_size(rest.fill_buf()?).is_some_and(|size| size <= MAX_BYTES) {
            return Ok(Box::new(rest));
        }
        Ok(read_of_pieces(|_| Err(io::Error::other(too_large()))))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes> {
        if length as u64 > MAX_BYTES.min(self.length.saturating_sub(start)) {
            return Err(too_large());
        }
        let mut bytes = vec![0; length];
        self.bytes.read_exact_at(&mut bytes, start)?;
        Ok(bytes.into())
    }
}

/// A page's header starts with its type and this size, as zigzag varints of Thrift's compact protocol.
fn unpacked_size(header: &[u8]) -> Option<u64> {
    const NEXT_I32: u8 = 0x15;
    let [NEXT_I32, _, NEXT_I32, size @ ..] = header else {
        return None;
    };
    let last = size.iter().take(5).position(|byte| byte & 0x80 == 0)?;
    let zigzag = size[..=last]
        .iter()
        .rev()
        .fold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f));
    Some(zigzag / 2)
}

fn too_large() -> ParquetError {
    ParquetError::General(format!(
        "a part of it is larger than the file, or than the limit of {} MiB",
        MAX_BYTES >> 20
    ))
}

struct CheckedPages(SerializedPageReader<StoredFile>);

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut page = self.0.get_next_page()?;
        // The crate would take an empty page for the end of its column.
        while page
            .as_ref()
            .is_some_and(|it| it.is_data_page() && it.num_values() == 0)
        {
            page = self.0.get_next_page()?;
        }
        match page {
            Some(Page::DictionaryPage {
                buf, num_values, ..
            }) if num_values as usize > buf.len() + 1 => Err(too_large()),
            Some(page) if page.num_values() > MAX_VALUES_IN_A_PAGE => Err(too_large()),
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        self.0.at_record_boundary()
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
