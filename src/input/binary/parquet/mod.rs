//! Parquet, a row group at a time. A row is an object, and its lists and structs are nested in it.

mod assemble;
mod pages;
mod schema;
mod values;

pub use schema::{Node, NodeKind};
pub use values::Values;

use crate::input::binary::guard::without_panics;
use crate::input::source::compression::Bytes;
use crate::input::source::store::Store;
use crate::input::source::stream::read_of_pieces;
use crate::text::printable;
use assemble::RowGroup;
use pages::StoredFile;
use parquet::errors::ParquetError;
use parquet::file::metadata::{KeyValue, ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::TypePtr;
use std::io;

/// About so much text is made at once.
const PIECE_BYTES: usize = 1 << 16;

#[derive(Clone)]
pub struct FileSchema {
    pub columns: Vec<TypePtr>,
    /// Arrow and pandas note here what Parquet's types cannot say, such as time zones and categories.
    pub notes: Vec<KeyValue>,
}

pub fn rows_of(store: &Store) -> io::Result<(Bytes, FileSchema)> {
    let file = StoredFile::open(store)?;
    let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
    let about = metadata.file_metadata();
    let schema = FileSchema {
        columns: about.schema().get_fields().to_vec(),
        notes: about.key_value_metadata().cloned().unwrap_or_default(),
    };
    let mut rows = Rows {
        root: guarded(|| Node::root(about.schema()))?,
        file,
        metadata,
        next_group: 0,
        group: None,
    };
    Ok((
        read_of_pieces(move |out| {
            let mut whole_rows = 0;
            let has_more = guarded(|| rows.push_some(out, &mut whole_rows));
            out.truncate(whole_rows);
            has_more
        }),
        schema,
    ))
}

struct Rows {
    file: StoredFile,
    metadata: ParquetMetaData,
    root: Node,
    next_group: usize,
    group: Option<RowGroup>,
}

impl Rows {
    /// Returns whether there may be more. `end` follows the end of the last whole row.
    fn push_some(&mut self, out: &mut Vec<u8>, end: &mut usize) -> Result<bool, ParquetError> {
        while out.len() < PIECE_BYTES {
            if let Some(group) = &mut self.group
                && group.push_row(&self.root, out)?
            {
                out.push(b'\n');
                *end = out.len();
                continue;
            }
            let Some(about) = self.metadata.row_groups().get(self.next_group) else {
                return Ok(false);
            };
            self.group = Some(RowGroup::open(&self.file, about)?);
            self.next_group += 1;
        }
        Ok(true)
    }
}

fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    without_panics(|| read().map_err(io::Error::other)).map_err(|cause| {
        let cause = cause.to_string();
        let cause = printable(cause.trim_start_matches("Parquet error: "));
        io::Error::other(format!(
            "the Parquet file cannot be read, and may be damaged or cut off ({cause})"
        ))
    })
}
