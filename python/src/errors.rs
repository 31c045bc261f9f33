//! The library's errors as Python's exceptions.

use pyo3::exceptions::{PyFileExistsError, PyFileNotFoundError, PyValueError};
use pyo3::prelude::*;
use sudoku_bench::{Error, Setting};

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Io { cause, .. } => std::io::Error::new(cause.kind(), message).into(),
        Error::NoSuchInput { .. } => PyFileNotFoundError::new_err(message),
        Error::OutputExists { .. } => {
            PyFileExistsError::new_err(format!("{message}; pass force=True to replace it"))
        }
        Error::UnreadableInput { remedy, .. } => match remedy.and_then(keyword) {
            Some(keyword) => PyValueError::new_err(format!("{message}; pass {keyword}=")),
            None => PyValueError::new_err(message),
        },
        Error::NoCanonicalForm { .. } => {
            PyValueError::new_err(format!("{message}; pass by=\"exact\""))
        }
        Error::UnevenSplit { .. } => {
            PyValueError::new_err(format!("{message}; by=\"equivalent\" accepts the leak"))
        }
        _ => PyValueError::new_err(message),
    }
}

/// The argument of `read` and `benchmark` for a setting.
fn keyword(setting: Setting) -> Option<&'static str> {
    match setting {
        Setting::Column => Some("column"),
        Setting::Box => Some("box"),
        Setting::Symbols => Some("symbols"),
        Setting::Encoding => Some("encoding"),
        _ => None,
    }
}

/// The value that an option's word stands for.
pub fn choice<T: Copy>(option: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| *name == word) {
        return Ok(value);
    }
    let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    let names = names.join(", ");
    let message = format!("{option} must be one of {names}, not '{word}'");
    Err(PyValueError::new_err(message))
}
