//! Writes the waiting rows as NumPy's arrays.

use super::packing::Packing;
use super::rows::{Members, for_each_row, items_of};
use super::value_type::{ColumnSurvey, Survey, ValueType};
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::input::binary::BinarySchema;
use crate::input::binary::json::text_of;
use crate::input::binary::numpy::{ArrayType, ElementType};
use crate::input::{Role, free_name};
use crate::solver::{Limits, Strategy};
use npyz::{DType, WriteOptions, WriterBuilder};
use rawzip::ZipArchiveWriter;
use std::fs::File;
use std::io::{self, BufWriter, Write};

/// No 9x9 puzzle comes near this, and it keeps a large one from holding up the end of a job.
const MOST_GUESSES: u64 = 1_000_000;

pub fn write_npy(rows: &File, packing: &Packing, out: &File) -> io::Result<()> {
    let table = Table::survey(rows, packing)?;
    let mut out = BufWriter::new(out);
    match packing.is_for_solutions {
        true => table.write_grids(&mut out, |row| table.grid(row, Role::Solution)),
        false => table.write_grids(&mut out, |row| table.grid(row, Role::Puzzle)),
    }?;
    out.flush()
}

pub fn write_npz(rows: &File, packing: &Packing, out: &File) -> io::Result<()> {
    let table = Table::survey(rows, packing)?;
    let mut zip = ZipArchiveWriter::new(BufWriter::new(out));
    let mut names: Vec<String> = Vec::new();
    let mut add = |name: &str, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>| {
        let name = name.replace(['/', '\\', ':'], "_");
        names.push(free_name(&name, |name| names.iter().any(|it| it == name)));
        let path = format!("{}.npy", names[names.len() - 1]);
        let (mut entry, config) = zip.new_file(&path).start().map_err(io::Error::other)?;
        let mut member = config.wrap(&mut entry);
        write(&mut member)?;
        let (_, descriptor) = member.finish().map_err(io::Error::other)?;
        entry.finish(descriptor).map_err(io::Error::other)
    };
    add("puzzles", &mut |out| {
        table.write_grids(out, |row| table.grid(row, Role::Puzzle))
    })?;
    add("solutions", &mut |out| table.write_solutions(out))?;
    for (name, column) in &table.survey.columns {
        if ![Role::Puzzle.name(), Role::Solution.name()].contains(&name.as_str()) {
            add(name, &mut |out| table.write_column(out, name, column))?;
        }
    }
    zip.finish().map_err(io::Error::other)?.flush()
}

struct Table<'a> {
    rows: &'a File,
    survey: Survey,
    shape: Shape,
    /// The inputs' arrays by their names.
    known: Vec<(&'a str, &'a ArrayType)>,
}

impl<'a> Table<'a> {
    fn survey(rows: &'a File, packing: &'a Packing) -> io::Result<Self> {
        let (mut survey, mut shape) = (Survey::default(), packing.shape);
        for_each_row(rows, |row| {
            shape =
                shape.or_else(|| Shape::of_cells(text_of(row.get(Role::Puzzle.name(), 0)).len()));
            survey.add(row)
        })?;
        let known = packing.schemas.iter().flat_map(|schema| match schema {
            BinarySchema::Npy(array) => vec![("", array)],
            BinarySchema::Npz(arrays) => arrays
                .iter()
                .map(|(name, it)| (name.as_str(), it))
                .collect(),
            #[cfg(feature = "parquet")]
            BinarySchema::Parquet(_) => Vec::new(),
        });
        Ok(Self {
            rows,
            survey,
            shape: shape.unwrap_or(Shape::NINE),
            known: known.collect(),
        })
    }

    fn grid(&self, row: &Members<'_>, role: Role) -> io::Result<Option<AnyGrid>> {
        let usual_place = if role == Role::Solution { 1 } else { 0 };
        let text = text_of(row.get(role.name(), usual_place));
        match AnyGrid::parse(self.shape, &text) {
            _ if text.is_empty() => Ok(None),
            Ok(grid) if text.len() == self.shape.cells() => Ok(Some(grid)),
            _ if role == Role::Solution => Ok(None),
            _ => Err(io::Error::other(
                "an array holds the digits of one size of board, and no pencilmarks",
            )),
        }
    }

    fn write_array(
        &self,
        out: &mut dyn Write,
        array_type: &ArrayType,
        mut push_row: impl FnMut(&Members<'_>, &mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let shape = [&[self.survey.rows], &array_type.row_shape[..]].concat();
        let dtype = DType::new_scalar(array_type.element.name.clone());
        WriteOptions::new_header_only()
            .dtype(dtype)
            .shape(&shape)
            .writer(&mut *out)
            .write_header_only()?;
        let mut bytes = Vec::new();
        for_each_row(self.rows, |row| {
            bytes.clear();
            push_row(row, &mut bytes)?;
            out.write_all(&bytes)
        })
    }

    /// They have the type and shape of the inputs' grids. A missing one is all zeros.
    fn write_grids(
        &self,
        out: &mut dyn Write,
        mut grid_of: impl FnMut(&Members<'_>) -> io::Result<Option<AnyGrid>>,
    ) -> io::Result<()> {
        let side = self.shape.side() as u64;
        let array_type = match self.known.iter().find(|(_, it)| it.side() == Some(side)) {
            Some(&(_, known)) => known.clone(),
            None => array_type("|u1", vec![side, side])?,
        };
        let blank = vec![0; self.shape.cells()];
        self.write_array(out, &array_type, |row, bytes| {
            for &digit in grid_of(row)?.as_ref().map_or(&blank[..], AnyGrid::digits) {
                array_type.element.push_digit(digit, bytes);
            }
            Ok(())
        })
    }

    /// A record without a stored solution gets its first.
    fn write_solutions(&self, out: &mut dyn Write) -> io::Result<()> {
        let simd = Strategy::named("simd")
            .ok()
            .and_then(|simd| simd.any_solver());
        let mut solver = simd.expect("it is built in, and takes every kind");
        let limits = Limits::default().solutions(1).max_guesses(MOST_GUESSES);
        let mut solve = |grid| {
            let puzzle = AnyPuzzle::new(grid).ok()?;
            solver
                .solve(&puzzle, &limits)
                .first
                .filter(|it| it.solves(&puzzle))
        };
        self.write_grids(out, |row| match self.grid(row, Role::Solution)? {
            None => Ok(self.grid(row, Role::Puzzle)?.and_then(&mut solve)),
            stored => Ok(stored),
        })
    }

    fn write_column(
        &self,
        out: &mut dyn Write,
        name: &str,
        column: &ColumnSurvey,
    ) -> io::Result<()> {
        let push = |array_type: &ArrayType, row: &Members<'_>, bytes: &mut Vec<u8>| {
            push_elements(array_type, row.get(name, 0), bytes)
                .ok_or_else(|| io::Error::other(format!("the values of '{name}' have no one type")))
        };
        let fits =
            |it: &ArrayType| for_each_row(self.rows, |row| push(it, row, &mut Vec::new())).is_ok();
        let is_full = column.values == self.survey.rows;
        let array_type = match (
            self.known
                .iter()
                .find(|(known, it)| *known == name && fits(it)),
            &column.value_type,
        ) {
            (Some(&(_, known)), _) => known.clone(),
            (_, ValueType::Bool) if is_full => array_type("|b1", Vec::new())?,
            (_, ValueType::Integer) if is_full => array_type("<i8", Vec::new())?,
            (_, ValueType::Integer | ValueType::Float) => array_type("<f8", Vec::new())?,
            _ => array_type(&format!("<U{}", column.longest.max(1)), Vec::new())?,
        };
        self.write_array(out, &array_type, |row, bytes| push(&array_type, row, bytes))
    }
}

fn array_type(dtype: &str, row_shape: Vec<u64>) -> io::Result<ArrayType> {
    let element = ElementType::new(dtype.parse().map_err(io::Error::other)?)?;
    Ok(ArrayType { element, row_shape })
}

/// Takes a row as it was read: one value, a flat list, or a string of digits.
fn push_elements(array_type: &ArrayType, json: &str, bytes: &mut Vec<u8>) -> Option<()> {
    if array_type.row_shape.is_empty() {
        return array_type.element.push_bytes(json, bytes);
    }
    let text = text_of(json);
    let elements = items_of(json).unwrap_or_else(|| text.split_inclusive(|_| true).collect());
    if elements.len() != array_type.row_len() {
        return None;
    }
    elements
        .into_iter()
        .try_for_each(|it| array_type.element.push_bytes(it, bytes))
}
