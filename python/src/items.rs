//! One item of a list or a column, which should be a puzzle's text or its cells.

use crate::cells::{Fetched, grid_of, shape_with};
use crate::waiting::heed_signals;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyList, PyString};
use sudoku_bench::Shape;
use sudoku_bench::input::{self, Input, ReadOptions};

pub enum Item {
    /// The workers read it.
    Text(PyBackedStr),
    /// `None`, or the NaN that pandas has for it.
    Missing,
    /// Anything else needs the GIL to be read, so that is done at once.
    Cells(Vec<i64>),
    /// With the cause.
    Unreadable(String),
}

impl Item {
    pub fn all_of(list: &Bound<'_, PyList>) -> PyResult<Vec<Self>> {
        let mut items = Vec::with_capacity(list.len());
        for object in list {
            heed_signals(list.py(), items.len())?;
            items.push(Self::of(object));
        }
        Ok(items)
    }

    fn of(object: Bound<'_, PyAny>) -> Self {
        if object.is_instance_of::<PyString>() {
            let not_unicode = |_| Self::Unreadable("it is not valid Unicode".into());
            return object.extract().map_or_else(not_unicode, Self::Text);
        }
        if object.is_none() || object.cast::<PyFloat>().is_ok_and(|it| it.value().is_nan()) {
            return Self::Missing;
        }
        cells_of(&object).map_or_else(Self::Unreadable, Self::Cells)
    }

    pub fn grid(&self, shape: Option<Shape>) -> Fetched {
        match self {
            Self::Text(text) => grid_in(text, shape),
            Self::Missing => Err("it is missing".into()),
            Self::Cells(cells) => grid_of(cells, shape_with(cells.len(), shape)?),
            Self::Unreadable(cause) => Err(cause.clone()),
        }
    }
}

/// The integers of a flat or a square list or array.
fn cells_of(object: &Bound<'_, PyAny>) -> Result<Vec<i64>, String> {
    let as_list = object.call_method0(intern!(object.py(), "tolist"));
    let cells = as_list.as_ref().unwrap_or(object);
    if let Ok(rows) = cells.extract::<Vec<Vec<i64>>>() {
        if rows.iter().any(|row| row.len() != rows.len()) {
            return Err("its rows make no square".into());
        }
        return Ok(rows.concat());
    }
    cells.extract().map_err(|_| {
        let name = object.get_type().name();
        let name = name.map_or(String::new(), |name| name.to_string());
        format!("it is neither text nor a grid of integers, but of type {name}")
    })
}

/// Without a shape, the text shows its own.
fn grid_in(text: &str, shape: Option<Shape>) -> Fetched {
    let usual = input::grid_in(text).map_err(|error| error.to_string());
    match (shape, usual) {
        (None, usual) => usual,
        (Some(shape), Ok(grid)) if grid.shape() == shape => Ok(grid),
        (Some(shape), _) => grid_with_boxes(text, shape),
    }
}

fn grid_with_boxes(text: &str, shape: Shape) -> Fetched {
    let records = Input::from_bytes("the text", text).open(&ReadOptions::default().shape(shape));
    let records = records.and_then(|records| records.take(2).collect::<Result<Vec<_>, _>>());
    match &records.map_err(|error| error.to_string())?[..] {
        [only] => Ok(only.grid()?.clone()),
        _ => Err("the text holds more than one record; give just one".into()),
    }
}
