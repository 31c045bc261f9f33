//! Puzzles as Python holds them: a list of items, or an array with a row of integers for each.

use crate::cells::{Array, Cells, Fetched, shape_with};
use crate::errors::exception;
use crate::items::Item;
use crate::waiting::{Cancel, threads_for};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::time::Duration;
use sudoku_bench::{AnyGrid, InMemory, Limits, Shape};

/// `_forms.Request`: puzzles, and the options that all calls on them share.
#[derive(FromPyObject)]
pub struct Request<'py> {
    data: Bound<'py, PyAny>,
    boxes: Option<String>,
    threads: Option<usize>,
    timeout: Option<f64>,
}

impl<'py> Request<'py> {
    /// Keeps Python's objects alive, for as long as threads without the GIL read them.
    pub fn hold(&self) -> PyResult<Held<'py>> {
        let shape = shape_of(self.boxes.as_deref())?;
        let data = match self.data.cast::<PyList>() {
            Ok(list) => HeldData::Items(Item::all_of(list)?),
            Err(_) => HeldData::Array(self.data.extract()?),
        };
        Ok(Held {
            data,
            shape,
            threads: self.threads,
            limits: limits_of(self.timeout)?,
        })
    }
}

pub fn shape_of(boxes: Option<&str>) -> PyResult<Option<Shape>> {
    boxes.map(str::parse).transpose().map_err(exception)
}

pub fn limits_of(timeout: Option<f64>) -> PyResult<Limits> {
    let Some(seconds) = timeout else {
        return Ok(Limits::default().timeout(Duration::MAX));
    };
    match Duration::try_from_secs_f64(seconds) {
        Ok(timeout) if seconds > 0.0 => Ok(Limits::default().timeout(timeout)),
        _ => Err(PyValueError::new_err(format!(
            "timeout must be a positive number of seconds or None, not {seconds}"
        ))),
    }
}

pub struct Held<'py> {
    data: HeldData<'py>,
    shape: Option<Shape>,
    threads: Option<usize>,
    limits: Limits,
}

enum HeldData<'py> {
    Items(Vec<Item>),
    Array(Array<'py>),
}

impl Held<'_> {
    pub fn puzzles(&self) -> PyResult<Puzzles<'_>> {
        let (len, layout) = match &self.data {
            HeldData::Items(items) => (items.len(), Layout::Items(items, self.shape)),
            HeldData::Array(array) => {
                let (cells, [rows, width]) = array.cells()?;
                let shape = shape_with(width, self.shape).map_err(PyValueError::new_err)?;
                (rows, Layout::Rows(cells, shape))
            }
        };
        Ok(Puzzles {
            len,
            layout,
            threads: self.threads,
            limits: &self.limits,
        })
    }
}

/// What any thread may read.
pub struct Puzzles<'a> {
    pub len: usize,
    layout: Layout<'a>,
    threads: Option<usize>,
    limits: &'a Limits,
}

enum Layout<'a> {
    /// Without a shape, each text shows its own.
    Items(&'a [Item], Option<Shape>),
    Rows(Cells<'a>, Shape),
}

impl Puzzles<'_> {
    pub fn limits(&self, solutions: u64, cancel: &Cancel) -> Limits {
        let limits = self.limits.clone().solutions(solutions);
        limits.cancel_on(cancel.clone())
    }

    /// For the library's jobs, which count to so many solutions.
    pub fn in_memory(
        &self,
        solutions: u64,
        cancel: &Cancel,
    ) -> InMemory<impl Fn(usize) -> Fetched + Sync> {
        let all = InMemory::new(
            self.len,
            #[inline(always)]
            |index| self.fetch(index),
        );
        all.limits(self.limits(solutions, cancel))
            .threads(threads_for(self.threads))
    }

    /// A usual grid is made in the caller's loop. Passed through the general way, it would be copied
    /// in odd pieces, which costs a tenth of a search.
    #[inline(always)]
    pub fn fetch(&self, index: usize) -> Fetched {
        if let Layout::Rows(cells, Shape::NINE) = &self.layout
            && let Some(grid) = cells.nine(index)
        {
            return Ok(AnyGrid::Nine(grid));
        }
        self.fetch_any(index)
    }

    #[inline(never)]
    fn fetch_any(&self, index: usize) -> Fetched {
        match &self.layout {
            Layout::Rows(cells, shape) => cells.grid(index, *shape),
            Layout::Items(items, shape) => items[index].grid(*shape),
        }
    }

    /// The side of an array's boards, even if it has no rows.
    pub fn side(&self) -> Option<usize> {
        match &self.layout {
            Layout::Items(_, shape) => shape.map(Shape::side),
            Layout::Rows(_, shape) => Some(shape.side()),
        }
    }

    pub fn is_array(&self) -> bool {
        matches!(self.layout, Layout::Rows(..))
    }

    pub fn is_missing(&self, index: usize) -> bool {
        matches!(&self.layout, Layout::Items(items, _) if matches!(items[index], Item::Missing))
    }

    /// What a list has at this index, if that is a text.
    pub fn text(&self, index: usize) -> Option<&str> {
        match &self.layout {
            Layout::Items(items, _) => match &items[index] {
                Item::Text(text) => Some(text),
                _ => None,
            },
            Layout::Rows(..) => None,
        }
    }

    /// The integers at this index as an array literal, whether or not they are all digits.
    pub fn literal(&self, index: usize) -> Option<String> {
        match &self.layout {
            Layout::Items(items, _) => match &items[index] {
                Item::Cells(cells) => Some(format!("{cells:?}")),
                _ => None,
            },
            Layout::Rows(cells, shape) => Some(cells.literal(index, *shape)),
        }
    }
}
