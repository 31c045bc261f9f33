//! Reads a results file back, and refuses any row that a run could not have written.

use super::row::HEADER;
use super::{Meta, Sample, Status, Timing, meta_path};
use crate::puzzle::Grid;
use crate::support::error::{About, Error, Result};
use crate::support::output::{is_dash, is_stream};
use crate::support::text::{push_csv_field, unguarded};
use crate::support::unpack::{Bytes, as_text};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const COLUMNS: usize = 14;
/// Far above any real row. A stray quote must not pull the rest of a huge file into memory.
const MAX_ROW: u64 = 1 << 20;

pub struct Row<'a> {
    pub dataset: &'a str,
    pub line: u64,
    pub puzzle: Option<Grid>,
    pub solver: &'a str,
    pub round: u32,
    pub sample: Sample,
    pub solutions: Option<u64>,
    pub solution: &'a str,
    pub note: &'a str,
}

/// Fails if one row takes too much, and knows whether the last byte ended a line.
struct Bounded {
    bytes: Bytes,
    since_row: u64,
    ends_line: bool,
    at_end: bool,
}

impl Read for Bounded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.since_row += count as u64;
        self.at_end = count == 0;
        self.ends_line = buffer[..count]
            .last()
            .map_or(self.ends_line, |&byte| byte == b'\n');
        if self.since_row > MAX_ROW {
            Err(io::Error::other("a row is longer than 1 MiB"))
        } else {
            Ok(count)
        }
    }
}

pub struct RowReader {
    path: PathBuf,
    pub meta: Option<Meta>,
    csv: csv::Reader<Bounded>,
    record: csv::StringRecord,
    /// The place of each of our columns in the file.
    places: [usize; COLUMNS],
    width: usize,
    pub rows: u64,
}

impl RowReader {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes: Bytes = if is_dash(path) {
            Box::new(io::stdin())
        } else {
            Box::new(std::fs::File::open(path).about(path)?)
        };
        let plain = if path
            .extension()
            .is_some_and(|end| end == "gz" || end == "zst")
        {
            path.with_extension("")
        } else {
            path.into()
        };
        let meta = if is_stream(path) {
            None
        } else {
            Meta::load(&meta_path(&plain))?
        };
        let bytes = Bounded {
            bytes: as_text(bytes).about(path)?,
            since_row: 0,
            ends_line: true,
            at_end: false,
        };
        let csv = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(bytes);
        let record = csv::StringRecord::new();
        let mut reader = Self {
            path: path.into(),
            meta,
            csv,
            record,
            places: [0; COLUMNS],
            width: 0,
            rows: 0,
        };
        reader.advance()?;
        for (place, name) in reader.places.iter_mut().zip(HEADER.trim_end().split(',')) {
            *place = reader
                .record
                .iter()
                .position(|field| field == name)
                .ok_or_else(|| {
                    Error::invalid(format!(
                        "{}:1: not a results file of `sudoku-bench run`: it has no column '{name}'",
                        path.display()
                    ))
                })?;
        }
        reader.width = reader.record.len();
        Ok(reader)
    }

    /// Whether the meta file says that the run ended, with as many rows as were read.
    pub fn is_complete(&self) -> bool {
        self.meta
            .as_ref()
            .is_some_and(|meta| meta.finished && meta.rows == self.rows)
    }

    /// The bytes of the header and the rows so far.
    pub fn offset(&self) -> u64 {
        self.csv.position().byte()
    }

    fn advance(&mut self) -> Result<bool> {
        let line = self.csv.position().line();
        let result = self.csv.read_record(&mut self.record);
        let Bounded {
            since_row,
            ends_line,
            at_end,
            ..
        } = self.csv.get_mut();
        *since_row = 0;
        // A run that was killed may have written part of a row.
        if *at_end && !*ends_line && self.meta.as_ref().is_some_and(|meta| !meta.finished) {
            return Ok(false);
        }
        result.map_err(|cause| {
            let cause = if matches!(cause.kind(), csv::ErrorKind::Utf8 { .. }) {
                "not text in UTF-8".into()
            } else {
                cause.to_string()
            };
            Error::invalid(format!("{}:{line}: {cause}", self.path.display()))
        })
    }

    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        if !self.advance()? {
            return Ok(None);
        }
        self.rows += 1;
        let line = self.record.position().map_or(0, csv::Position::line);
        self.parse()
            .map(Some)
            .map_err(|cause| Error::invalid(format!("{}:{line}: {cause}", self.path.display())))
    }

    /// Appends the last row as a run writes it.
    pub fn copy_row(&self, out: &mut Vec<u8>) {
        for (column, place) in self.places.into_iter().enumerate() {
            push_csv_field(out, unguarded(&self.record[place]));
            out.push(if column + 1 == COLUMNS { b'\n' } else { b',' });
        }
    }

    fn parse(&self) -> Result<Row<'_>, String> {
        if self.record.len() != self.width {
            return Err(format!(
                "{} fields, expected {}",
                self.record.len(),
                self.width
            ));
        }
        let [
            dataset,
            line,
            puzzle,
            _,
            solver,
            round,
            status,
            solutions,
            _,
            guesses,
            time_ns,
            timing,
            solution,
            note,
        ] = self.places.map(|place| &self.record[place]);
        let bad = |name: &str, text: &str| {
            format!(
                "{name} cannot be '{}'",
                text.chars().take(90).collect::<String>()
            )
        };
        let number = |name: &str, text: &str| text.parse::<u64>().map_err(|_| bad(name, text));
        let optional =
            |name: &str, text: &str| (!text.is_empty()).then(|| number(name, text)).transpose();
        let status = Status::named(status.as_bytes()).ok_or_else(|| bad("status", status))?;
        let is_timed = status.is_answer() || status == Status::GaveUp;
        let kind = [Timing::Alone, Timing::Shared, Timing::Reported]
            .into_iter()
            .find(|kind| kind.name() == timing);
        let time = match (is_timed || !time_ns.is_empty())
            .then(|| number("time_ns", time_ns))
            .transpose()?
        {
            Some(ns) => Some((ns, kind.ok_or_else(|| bad("timing", timing))?)),
            None => None,
        };
        let grid = (status != Status::Malformed)
            .then(|| puzzle.parse::<Grid>().map_err(|_| bad("puzzle", puzzle)));
        Ok(Row {
            dataset: unguarded(dataset),
            line: number("line", line)?,
            puzzle: grid.transpose()?,
            solver: unguarded(solver),
            round: round
                .parse()
                .ok()
                .filter(|&round| round > 0)
                .ok_or_else(|| bad("round", round))?,
            sample: Sample {
                status,
                guesses: optional("guesses", guesses)?,
                time,
            },
            solutions: optional("solutions", solutions)?,
            solution,
            note: unguarded(note),
        })
    }
}
