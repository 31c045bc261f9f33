//! Puts the flat columns of a row group together, row by row.

use super::pages::StoredFile;
use super::schema::{Node, NodeKind};
use super::values::Values;
use crate::input::options::{MAX_RECORD_WITH_ANSWER, too_long};
use parquet::basic::Repetition;
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;

/// So many rows are decoded at once.
const BATCH_ROWS: usize = 256;

pub struct RowGroup {
    columns: Vec<Column>,
    unread_rows: usize,
    decoded_rows: usize,
}

/// A batch of one column. A column without optional or repeated nodes has no levels.
struct Column {
    reader: ColumnReader,
    values: Values,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    next_level: usize,
    next_value: usize,
}

impl RowGroup {
    pub fn open(file: &StoredFile, about: &RowGroupMetaData) -> Result<Self> {
        let rows = usize::try_from(about.num_rows())?;
        let columns = about.columns().iter().map(|column| {
            Ok(Column {
                reader: get_column_reader(column.column_descr_ptr(), file.pages(column, rows)?),
                values: Values::new(column.column_type()),
                definitions: Vec::new(),
                repetitions: Vec::new(),
                next_level: 0,
                next_value: 0,
            })
        });
        Ok(Self {
            columns: columns.collect::<Result<_>>()?,
            unread_rows: rows,
            decoded_rows: 0,
        })
    }

    /// Returns `false` if there is none left.
    pub fn push_row(&mut self, root: &Node, out: &mut Vec<u8>) -> Result<bool> {
        if self.decoded_rows == 0 {
            if self.unread_rows == 0 {
                return Ok(false);
            }
            self.decoded_rows = self.unread_rows.min(BATCH_ROWS);
            self.unread_rows -= self.decoded_rows;
            self.columns
                .iter_mut()
                .try_for_each(|it| it.decode(self.decoded_rows))?;
        }
        self.decoded_rows -= 1;
        self.push_present(root, out).map(|()| true)
    }

    fn push_field(&mut self, node: &Node, out: &mut Vec<u8>) -> Result<()> {
        let first = &self.columns[node.columns.start];
        let is_absent = node.repetition != Repetition::REQUIRED
            && *first
                .definitions
                .get(first.next_level)
                .ok_or_else(too_few_values)?
                < node.definition_level;
        if is_absent {
            self.columns[node.columns.clone()]
                .iter_mut()
                .for_each(|it| it.next_level += 1);
            out.extend_from_slice(if node.repetition == Repetition::REPEATED {
                b"[]"
            } else {
                b"null"
            });
            return Ok(());
        }
        if node.repetition != Repetition::REPEATED {
            return self.push_present(node, out);
        }
        out.push(b'[');
        loop {
            self.push_present(node, out)?;
            let first = &self.columns[node.columns.start];
            if first.repetitions.get(first.next_level) != Some(&node.repetition_level) {
                out.push(b']');
                return Ok(());
            }
            out.push(b',');
        }
    }

    fn push_present(&mut self, node: &Node, out: &mut Vec<u8>) -> Result<()> {
        match &node.kind {
            NodeKind::Leaf(_) if out.len() > MAX_RECORD_WITH_ANSWER => {
                return Err(ParquetError::General(too_long(MAX_RECORD_WITH_ANSWER)));
            }
            NodeKind::Leaf(leaf) => {
                let column = &mut self.columns[node.columns.start];
                column
                    .values
                    .push_json(column.next_value, *leaf, out)
                    .ok_or_else(too_few_values)?;
                column.next_level += 1;
                column.next_value += 1;
            }
            NodeKind::Wrapper(child) => self.push_field(child, out)?,
            NodeKind::Struct(children) => {
                for (place, child) in children.iter().enumerate() {
                    out.push(if place == 0 { b'{' } else { b',' });
                    out.extend_from_slice(&child.key);
                    self.push_field(child, out)?;
                }
                out.push(b'}');
            }
        }
        Ok(())
    }
}

impl Column {
    fn decode(&mut self, rows: usize) -> Result<()> {
        self.values.clear();
        self.definitions.clear();
        self.repetitions.clear();
        (self.next_level, self.next_value) = (0, 0);
        let decoded = self.values.read(
            &mut self.reader,
            rows,
            &mut self.definitions,
            &mut self.repetitions,
        )?;
        if decoded < rows {
            Err(too_few_values())
        } else {
            Ok(())
        }
    }
}

fn too_few_values() -> ParquetError {
    ParquetError::General("a column has too few values, or text that is not UTF-8".into())
}
