//! Reads a results file back, and refuses any row that a run could not have written.

use super::find_meta::stored_meta;
use super::history::{SolutionDigest, Trace};
use super::meta::Meta;
use super::row::{BOX_COLUMN, COLUMNS};
use super::row_writer::RowWriter;
use super::sample::{RowSample, TOO_SHORT};
use crate::error::{About, Error, Result};
use crate::grid::symbols::digit_of;
use crate::grid::{AnyGrid, Shape};
use crate::input::{Bytes, as_text};
use crate::output::csv::unguarded;
use crate::output::file::{is_dash, is_stream};
use crate::solver::{Status, Time, Timing};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// No real row is this long. A stray quote must not pull the rest of a huge file into memory.
const MAX_ROW: u64 = 1 << 20;
/// The most of a bad field that a message shows.
const CHARACTERS_SHOWN: usize = 90;

/// A row that borrows from its reader. Columns that no figure needs are left as text.
pub struct RawRow<'a> {
    pub dataset: &'a str,
    pub line: u64,
    pub puzzle: Option<AnyGrid>,
    pub solver: &'a str,
    pub round: u32,
    pub sample: RowSample,
    pub solutions: Option<u64>,
    pub capped: &'a str,
    pub solution: &'a str,
    pub note: &'a str,
}

impl RawRow<'_> {
    /// `None` for a record that never reached the solver.
    #[inline]
    pub fn trace(&self) -> Option<Trace> {
        if self.sample.status == Status::Conflict {
            return None;
        }
        let solution = self.has_full_solution().then_some(self.solution);
        let answered = SolutionDigest::new(self.solutions.unwrap_or(0), solution);
        Some(Trace::new(
            self.puzzle.as_ref()?,
            self.line,
            self.round,
            self.sample,
            answered,
        ))
    }

    /// Whether it should have a solution and has something else, such as the number that a
    /// spreadsheet makes of 81 digits.
    #[inline]
    pub fn has_damaged_solution(&self) -> bool {
        let status = self.sample.status;
        status.is_answer() && status != Status::Unsolvable && !self.has_full_solution()
    }

    fn shape(&self) -> Shape {
        self.puzzle.as_ref().map_or(Shape::NINE, AnyGrid::shape)
    }

    #[inline]
    fn has_full_solution(&self) -> bool {
        let shape = self.shape();
        if shape.side() == 9 {
            return is_full_nine(self.solution);
        }
        let digits = 1..=shape.side() as u8;
        let is_digit = |sign| digit_of(sign).is_some_and(|digit| digits.contains(&digit));
        self.solution.len() == shape.cells() && self.solution.bytes().all(is_digit)
    }

    /// A wrong solution may have another size than its puzzle.
    pub fn solution_grid(&self) -> Result<Option<AnyGrid>, String> {
        if self.solution.is_empty() {
            return Ok(None);
        }
        grid_in("solution", self.solution, self.shape()).map(Some)
    }
}

/// A grid of this shape if it has as many cells, and else of the kind that its length tells.
#[inline]
fn grid_in(column: &str, text: &str, shape: Shape) -> Result<AnyGrid, String> {
    if shape.is_usual() || text.len() != shape.cells() {
        return required(column, text);
    }
    AnyGrid::parse(shape, text).map_err(|_| bad_field(column, text))
}

#[inline]
fn is_full_nine(text: &str) -> bool {
    // It does not stop early, so that it is vectorised.
    let highest = |cells: &[u8; 81]| {
        cells
            .iter()
            .fold(0, |most, cell| cell.wrapping_sub(b'1').max(most))
    };
    text.as_bytes()
        .try_into()
        .is_ok_and(|cells| highest(cells) < 9)
}

/// Fails if one row takes too much, and knows whether the last byte ended a line.
struct BoundedReader {
    bytes: Bytes,
    since_row: u64,
    ends_line: bool,
    at_end: bool,
}

impl Read for BoundedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        match buffer[..count].last() {
            Some(&byte) => self.ends_line = byte == b'\n',
            None => self.at_end = true,
        }
        self.since_row += count as u64;
        if self.since_row > MAX_ROW {
            return Err(io::Error::other("a row is longer than 1 MiB"));
        }
        Ok(count)
    }
}

pub struct RowReader {
    path: PathBuf,
    meta: Option<Meta>,
    csv: csv::Reader<BoundedReader>,
    record: csv::StringRecord,
    /// The place of each of our columns in the file.
    places: [usize; COLUMNS.len()],
    box_place: Option<usize>,
    width: usize,
    rows: u64,
    /// The parser ends a row at the CR of a CRLF, and so counts the line only with the next row.
    uncounted_lines: u64,
}

impl RowReader {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes: Bytes = if is_dash(path) {
            Box::new(io::stdin())
        } else {
            Box::new(std::fs::File::open(path).about(path)?)
        };
        let meta = if is_stream(path) {
            None
        } else {
            stored_meta(path)?
        };
        let (bytes, delimiter) = with_delimiter(as_text(bytes).about(path)?).about(path)?;
        let bounded = BoundedReader {
            bytes,
            since_row: 0,
            ends_line: true,
            at_end: false,
        };
        let csv = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .buffer_capacity(1 << 16)
            .from_reader(bounded);
        let mut reader = Self {
            path: path.into(),
            meta,
            csv,
            record: csv::StringRecord::new(),
            places: [0; COLUMNS.len()],
            box_place: None,
            width: 0,
            rows: 0,
            uncounted_lines: 0,
        };
        reader.read_header()?;
        Ok(reader)
    }

    fn read_header(&mut self) -> Result<()> {
        self.advance()?;
        for (place, name) in self.places.iter_mut().zip(COLUMNS) {
            let Some(found) = self.record.iter().position(|field| field == name) else {
                let cause =
                    format!("not a results file of `sudoku-bench run`: it has no column '{name}'");
                return Err(Error::bad_results(&self.path, Some(1), cause));
            };
            *place = found;
        }
        // In rows of the first format, a column of that name is the user's own.
        if self
            .meta()
            .is_none_or(|meta| meta.options.unusual_box.is_some())
        {
            self.box_place = self.record.iter().position(|field| field == BOX_COLUMN);
        }
        self.width = self.record.len();
        self.uncounted_lines = u64::from(self.csv.position().line() == 1);
        Ok(())
    }

    pub fn meta(&self) -> Option<&Meta> {
        self.meta.as_ref()
    }

    /// The rows that were read so far.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Whether the meta file says that the run ended, with as many rows as were read.
    pub fn is_complete(&self) -> bool {
        let meta = self.meta();
        meta.is_some_and(|meta| meta.finished && meta.rows == self.rows)
    }

    /// The bytes of the header and the rows so far.
    pub fn offset(&self) -> u64 {
        self.csv.position().byte()
    }

    /// Reads the next record, and says whether there was one.
    fn advance(&mut self) -> Result<bool> {
        let line = self.csv.position().line() + self.uncounted_lines;
        let result = self.csv.read_record(&mut self.record);
        let bytes = self.csv.get_mut();
        bytes.since_row = 0;
        let is_cut_short = bytes.at_end && !bytes.ends_line;
        // A run that was killed may have written part of a row.
        if is_cut_short && self.meta().is_some_and(|meta| !meta.finished) {
            return Ok(false);
        }
        result.map_err(|cause| {
            let cause = match cause.kind() {
                csv::ErrorKind::Utf8 { .. } => "not text in UTF-8".into(),
                _ => cause.to_string(),
            };
            Error::bad_results(&self.path, Some(line), cause)
        })
    }

    pub fn next_row(&mut self) -> Result<Option<RawRow<'_>>> {
        loop {
            if !self.advance()? {
                return Ok(None);
            }
            // A spreadsheet may add rows with nothing in them.
            if !self.record.as_slice().is_empty() {
                break;
            }
        }
        self.rows += 1;
        match self.parse() {
            Ok(row) => Ok(Some(row)),
            Err(cause) => Err(self.damaged(&cause)),
        }
    }

    /// An error about the row that was read last.
    pub fn damaged(&self, cause: &str) -> Error {
        let position = self.record.position();
        let line = position.map(|position| position.line() + self.uncounted_lines);
        Error::bad_results(&self.path, line, cause)
    }

    /// Appends the last row as a run writes it.
    pub fn copy_row(&self, out: &mut Vec<u8>) {
        let mut row = RowWriter::new(out);
        for place in self.places.into_iter().chain(self.box_place) {
            row = row.text(unguarded(&self.record[place]));
        }
        row.end();
    }

    /// The box that the last row names, or else the usual one.
    fn named_box(&self) -> Shape {
        let named = self
            .box_place
            .and_then(|place| self.record[place].parse().ok());
        named.unwrap_or(Shape::NINE)
    }

    fn parse(&self) -> Result<RawRow<'_>, String> {
        if self.record.len() != self.width {
            let (found, width) = (self.record.len(), self.width);
            return Err(format!("{found} fields, expected {width}"));
        }
        let [
            dataset,
            line,
            puzzle,
            _clues,
            solver,
            round,
            status,
            solutions,
            capped,
            guesses,
            time_ns,
            timing,
            solution,
            note,
        ] = self.places.map(|place| &self.record[place]);
        let status = Status::named(status).ok_or_else(|| bad_field("status", status))?;
        let time = match note {
            TOO_SHORT if time_ns.is_empty() => None,
            _ => parse_time(status, time_ns, timing)?,
        };
        let line = required("line", line)?;
        let puzzle = match status {
            Status::Malformed => None,
            _ => Some(grid_in("puzzle", puzzle, self.named_box())?),
        };
        Ok(RawRow {
            dataset: unguarded(dataset),
            line,
            puzzle,
            solver: unguarded(solver),
            round: required::<std::num::NonZeroU32>("round", round)?.get(),
            sample: RowSample {
                status,
                guesses: optional("guesses", guesses)?,
                time,
            },
            solutions: optional("solutions", solutions)?,
            capped,
            solution,
            note: unguarded(note),
        })
    }
}

/// Spreadsheets save with semicolons in some countries, or with tabs. The header shows which.
fn with_delimiter(mut bytes: Bytes) -> io::Result<(Bytes, u8)> {
    const SAMPLE: u64 = 64;
    let mut head = Vec::new();
    bytes.by_ref().take(SAMPLE).read_to_end(&mut head)?;
    let first = head.iter().find(|byte| b",;\t".contains(byte));
    let delimiter = first.copied().unwrap_or(b',');
    Ok((Box::new(io::Cursor::new(head).chain(bytes)), delimiter))
}

fn parse_time(status: Status, ns: &str, timing: &str) -> Result<Option<Time>, String> {
    let needs_time = status.is_answer() || status == Status::GaveUp;
    if ns.is_empty() && !needs_time {
        return Ok(None);
    }
    Ok(Some(Time {
        ns: required("time_ns", ns)?,
        timing: Timing::named(timing).ok_or_else(|| bad_field("timing", timing))?,
    }))
}

fn bad_field(column: &str, text: &str) -> String {
    let shown: String = text.chars().take(CHARACTERS_SHOWN).collect();
    let is_rounded = text
        .to_ascii_lowercase()
        .split_once("e+")
        .is_some_and(|(_, power)| power.parse::<u8>().is_ok());
    let cause = if is_rounded {
        "; a spreadsheet rounded it to a number, so use the file that the run wrote"
    } else {
        ""
    };
    format!("{column} cannot be '{shown}'{cause}")
}

#[inline]
fn required<T: FromStr>(column: &str, text: &str) -> Result<T, String> {
    text.parse().or_else(|_| as_whole_number(column, text))
}

/// pandas writes `3.0` in a column of whole numbers that has gaps.
#[cold]
fn as_whole_number<T: FromStr>(column: &str, text: &str) -> Result<T, String> {
    let number = text.strip_suffix(".0").and_then(|whole| whole.parse().ok());
    number.ok_or_else(|| bad_field(column, text))
}

pub(super) fn optional<T: FromStr>(column: &str, text: &str) -> Result<Option<T>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    required(column, text).map(Some)
}
