//! CSV and TSV: the puzzle in one column, or one column for each cell.

mod columns;
mod decode;
mod header;
mod units;

use super::cause::Cause;
use super::csv_fields::{Dialect, fields};
use super::form::{Form, Frame};
use super::line_split::LineSplitter;
use super::notation::Notation;
use super::options::Format;
use super::roles::{self, Field, Wanted};
use super::sample::Sample;
use super::text::{has_line_end, without_bom};
use columns::Columns;
use decode::RowDecoder;
use header::{Header, Heading};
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

pub fn resembles(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> bool {
    Table::detect(sample, wanted, notation).is_some()
}

pub fn form(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Result<Form, Cause> {
    let table = Table::detect(sample, wanted, notation)
        .or_else(|| Table::find(sample, wanted, Search::Lenient, notation))
        .ok_or("no column holds puzzles")?;
    table.form(wanted, notation)
}

/// A sample, read with one delimiter.
struct Table<'a> {
    dialect: Dialect,
    header: Option<Header<'a>>,
    columns: Columns,
    has_rows_of_several_lines: bool,
}

impl<'a> Table<'a> {
    fn detect(sample: Sample<'a>, wanted: &Wanted, notation: &Notation) -> Option<Self> {
        let search = if wanted.is_any() {
            Search::Lenient
        } else {
            Search::Strict
        };
        Self::find(sample, wanted, search, notation)
    }

    fn find(
        sample: Sample<'a>,
        wanted: &Wanted,
        search: Search,
        notation: &Notation,
    ) -> Option<Self> {
        let delimiters = match search {
            Search::Strict => USUAL_DELIMITERS,
            Search::Lenient => ALL_DELIMITERS,
        };
        let lines = header::filled_lines(sample, notation);
        for &delimiter in delimiters {
            let Some(mut heading) = Heading::find(&lines, delimiter, notation) else {
                continue;
            };
            heading.dialect.trusts_quotes = wanted.has_answers;
            let table = Self::under(heading, sample, notation);
            let has_grids = table.columns.fields().iter().any(Field::holds_grid);
            if table.counts_in(search) && (has_grids || wanted.puzzle.is_some()) {
                return Some(table);
            }
        }
        None
    }

    fn under(heading: Heading<'a>, sample: Sample<'a>, notation: &Notation) -> Self {
        let Heading { dialect, header } = heading;
        let spans = sample.spans(&mut splitter(dialect, header.as_ref(), notation));
        let rows: Vec<_> = spans
            .into_iter()
            .take(ROWS_TO_JUDGE)
            .map(|span| split_row(&sample.text[span.bytes], dialect.delimiter))
            .collect();
        let names = match &header {
            Some(header) => split_row(header.text, dialect.delimiter),
            None => Vec::new(),
        };
        Self {
            dialect,
            header,
            columns: Columns::of(&rows, &names, dialect.width, notation),
            has_rows_of_several_lines: rows.iter().flatten().any(|field| has_line_end(field)),
        }
    }

    fn counts_in(&self, search: Search) -> bool {
        let has_several_columns = self.dialect.width > 1;
        match search {
            Search::Strict => {
                (has_several_columns || self.has_rows_of_several_lines && self.header.is_some())
                    && !self.reads_as_well_by_lines()
            }
            // Every delimiter that a file lacks gives one column, so that is the last resort.
            Search::Lenient => {
                has_several_columns || ALL_DELIMITERS.ends_with(&[self.dialect.delimiter])
            }
        }
    }

    fn reads_as_well_by_lines(&self) -> bool {
        self.header.is_none() && !self.has_rows_of_several_lines && !self.columns.has_cell_columns()
    }

    fn form(&self, wanted: &Wanted, notation: &Notation) -> Result<Form, Cause> {
        let columns = &self.columns;
        let contenders = columns.distinct(roles::contenders(columns.fields(), wanted)?);
        let puzzle = roles::only(columns.fields(), &contenders)?;
        let roles = roles::with_solution(columns.fields(), puzzle, wanted)?;
        let mut description = format!(
            "{}, puzzles in {}",
            self.kind(),
            columns.label(roles.puzzle)
        );
        if let Some(solution) = roles.solution {
            description += &format!(", solutions in {}", columns.label(solution));
        }
        let decoder = RowDecoder::new(
            self.dialect,
            self.header.as_ref().map(|header| header.text),
            columns.place(roles.puzzle),
            roles.solution.map(|field| columns.place(field)),
            notation,
        );
        let frame = match &self.header {
            Some(header) => Frame::lines_under(header.text),
            None => Frame::lines(),
        };
        Ok(Form {
            format: Format::Csv,
            description,
            splitter: Box::new(splitter(self.dialect, self.header.as_ref(), notation)),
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

fn splitter(dialect: Dialect, header: Option<&Header<'_>>, notation: &Notation) -> LineSplitter {
    LineSplitter::for_table(dialect, header.map(|header| header.lines.clone()), notation)
}
