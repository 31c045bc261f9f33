//! CSV and TSV: the puzzle in one column, or one column for each cell.

mod columns;
mod decode;
mod header;

use super::cause::Cause;
use super::csv_fields::{Dialect, fields};
use super::form::{Form, Frame};
use super::line_split::LineSplitter;
use super::roles::{self, Field};
use super::sample::Sample;
use super::text::without_bom;
use columns::Columns;
use decode::RowDecoder;
use header::{Heading, NumberedLine};
use std::sync::Arc;

const ROWS_TO_JUDGE: usize = 64;

/// In the order in which they are tried.
const USUAL_DELIMITERS: &[u8] = b",;\t";
const ALL_DELIMITERS: &[u8] = b",;\t|: ";

type Row<'a> = Vec<&'a [u8]>;

fn split_row(row: &[u8], delimiter: u8) -> Row<'_> {
    fields(without_bom(row), delimiter).collect()
}

/// What counts as a table.
#[derive(Clone, Copy)]
enum Search {
    /// Only one with a usual delimiter, which would not read as well line by line.
    Strict,
    /// Any, even of one column: the user has said that it is one.
    Lenient,
}

pub fn resembles(sample: Sample<'_>, column: Option<&str>) -> bool {
    Table::detect(sample, column).is_some()
}

pub fn form(sample: Sample<'_>, column: Option<&str>) -> Result<Form, Cause> {
    let table = Table::detect(sample, column)
        .or_else(|| Table::find(sample, column, Search::Lenient))
        .ok_or("no column holds puzzles")?;
    table.form(column)
}

/// A sample, read with one delimiter.
struct Table<'a> {
    dialect: Dialect,
    header: Option<NumberedLine<'a>>,
    columns: Columns<'a>,
    has_rows_of_several_lines: bool,
}

impl<'a> Table<'a> {
    fn detect(sample: Sample<'a>, column: Option<&str>) -> Option<Self> {
        let search = match column {
            Some(_) => Search::Lenient,
            None => Search::Strict,
        };
        Self::find(sample, column, search)
    }

    fn find(sample: Sample<'a>, column: Option<&str>, search: Search) -> Option<Self> {
        let delimiters = match search {
            Search::Strict => USUAL_DELIMITERS,
            Search::Lenient => ALL_DELIMITERS,
        };
        let lines = header::filled_lines(sample);
        for &delimiter in delimiters {
            let Some(heading) = Heading::find(&lines, delimiter) else {
                continue;
            };
            let table = Self::under(heading, sample);
            let has_grids = table.columns.fields().iter().any(Field::holds_grid);
            if table.counts_in(search) && (has_grids || column.is_some()) {
                return Some(table);
            }
        }
        None
    }

    fn under(heading: Heading<'a>, sample: Sample<'a>) -> Self {
        let Heading { dialect, header } = heading;
        let spans = sample.spans(&mut splitter(dialect, header));
        let rows: Vec<_> = spans
            .into_iter()
            .take(ROWS_TO_JUDGE)
            .map(|span| split_row(&sample.text[span.bytes], dialect.delimiter))
            .collect();
        let names = match header {
            Some(header) => split_row(header.text, dialect.delimiter),
            None => Vec::new(),
        };
        let has_line_end = |field: &&[u8]| field.contains(&b'\n') || field.contains(&b'\r');
        Self {
            dialect,
            header,
            columns: Columns::of(&rows, names, dialect.width),
            has_rows_of_several_lines: rows.iter().flatten().any(has_line_end),
        }
    }

    fn counts_in(&self, search: Search) -> bool {
        let has_several_columns = self.dialect.width > 1;
        match search {
            Search::Strict => has_several_columns && !self.reads_as_well_by_lines(),
            // Every delimiter that a file lacks gives one column, so that is the last resort.
            Search::Lenient => {
                has_several_columns || ALL_DELIMITERS.ends_with(&[self.dialect.delimiter])
            }
        }
    }

    fn reads_as_well_by_lines(&self) -> bool {
        self.header.is_none() && !self.has_rows_of_several_lines && !self.columns.has_cell_columns()
    }

    fn form(&self, column: Option<&str>) -> Result<Form, Cause> {
        let columns = &self.columns;
        let roles = roles::assign(columns.fields(), column)?;
        let mut description = format!(
            "{}, puzzles in {}",
            self.kind(),
            columns.label(roles.puzzle)
        );
        if let Some(solution) = roles.solution {
            description += &format!(", solutions in {}", columns.label(solution));
        }
        let decoder = RowDecoder {
            dialect: self.dialect,
            puzzle: columns.place(roles.puzzle),
            solution: roles.solution.map(|field| columns.place(field)),
        };
        let frame = match self.header {
            Some(header) => Frame::lines_under(header.text),
            None => Frame::lines(),
        };
        Ok(Form {
            description,
            splitter: Box::new(splitter(self.dialect, self.header)),
            decoder: Arc::new(decoder),
            frame,
        })
    }

    fn kind(&self) -> &'static str {
        match self.dialect.delimiter {
            b',' => "CSV",
            b';' => "CSV with semicolons",
            b'\t' => "TSV",
            _ => "table",
        }
    }
}

fn splitter(dialect: Dialect, header: Option<NumberedLine<'_>>) -> LineSplitter {
    LineSplitter::for_table(dialect, header.map(|header| header.number))
}
