//! Reading inputs of every form.

use crate::errors::choice;
use crate::layout::lay_out;
use crate::puzzles::shape_of;
use crate::verdicts::Verdicts;
use crate::waiting::wait_for;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::path::PathBuf;
use sudoku_bench::input::{Format, Input, ReadOptions, Record};
use sudoku_bench::results::Status;
use sudoku_bench::{AnyGrid, Collection, Limits};

const FORMATS: &[(&str, Format)] = &[
    ("auto", Format::Auto),
    ("lines", Format::Lines),
    ("csv", Format::Csv),
    ("grids", Format::Grids),
    ("json", Format::Arrays),
    ("arrays", Format::Arrays),
    ("jsonl", Format::JsonLines),
    ("xml", Format::Xml),
    ("sql", Format::Sql),
    ("yaml", Format::Yaml),
];

#[derive(FromPyObject)]
pub enum Source {
    /// A name, and what a file would hold.
    Bytes(String, PyBackedBytes),
    /// As on the command line.
    Argument(PathBuf),
}

impl Source {
    pub fn input(&self) -> Input {
        match self {
            Self::Bytes(name, bytes) => Input::from_bytes(name, bytes),
            Self::Argument(argument) => Input::new(argument),
        }
    }
}

/// `_inputs.Reading`.
#[derive(FromPyObject)]
pub struct Reading {
    format: String,
    column: Option<String>,
    solution_column: Option<String>,
    boxes: Option<String>,
    symbols: Option<String>,
    encoding: Option<String>,
}

impl Reading {
    pub fn options(&self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions::default().format(choice("format", &self.format, FORMATS)?);
        if let Some(column) = &self.column {
            options = options.column(column);
        }
        if let Some(column) = &self.solution_column {
            options = options.solution_column(column);
        }
        if let Some(shape) = shape_of(self.boxes.as_deref())? {
            options = options.shape(shape);
        }
        if let Some(symbols) = &self.symbols {
            options = options.symbols(symbols);
        }
        if let Some(label) = &self.encoding {
            options = options.encoding(label);
        }
        Ok(options)
    }
}

/// The records' puzzles, or else their stored solutions.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    source: Source,
    reading: Reading,
    solutions: bool,
    as_array: bool,
) -> PyResult<(Bound<'_, PyAny>, Verdicts)> {
    let (input, options) = (source.input(), reading.options()?);
    let mut grids = Vec::new();
    let mut causes = Vec::new();
    wait_for(py, |cancel| {
        let collection = Collection::new([input.clone()])?.read_options(options);
        collection
            .limits(Limits::default().cancel_on(cancel))
            .read(|record| {
                let grid = wanted_grid(&record, solutions);
                if let Err(cause) = grid {
                    let name = record.member().unwrap_or(input.name());
                    causes.push((grids.len(), format!("{name}:{}: {cause}", record.line())));
                }
                grids.push(grid.ok().cloned());
            })
    })?;
    let mut verdicts = Verdicts::all_ok(grids.len());
    for (index, cause) in causes {
        verdicts.set(index, Status::Malformed, cause);
    }
    Ok((lay_out(py, grids, as_array, None)?, verdicts))
}

fn wanted_grid(record: &Record, solution: bool) -> Result<&AnyGrid, &str> {
    let puzzle = record.grid()?;
    if !solution {
        return Ok(puzzle);
    }
    (record.stored_solution()).unwrap_or(Err("it has no stored solution"))
}
