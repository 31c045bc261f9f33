//! A status for each puzzle, with notes on the bad ones, as workers write them side by side.

use crate::puzzles::Puzzles;
use crate::waiting::Cancel;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};
use std::sync::{Mutex, MutexGuard, PoisonError};
use sudoku_bench::results::Status;
use sudoku_bench::{Error, VerdictRef};

/// Python gets a status as its place here, from 1. They go from good to bad, so one comparison tells which
/// puzzles a call can take.
const STATUSES: [Status; 9] = [
    Status::Unique,
    Status::Solved,
    Status::Multiple,
    Status::Unsolvable,
    Status::Conflict,
    Status::Malformed,
    Status::GaveUp,
    Status::Wrong,
    Status::Crashed,
];
/// The code before those, for a grid that was read and that no solver was to see.
const OK: u8 = 0;
/// The results of so many puzzles share a lock.
const SHARD: usize = 256;

/// The name of each status, in the order of their codes.
#[pyfunction]
pub fn status_names() -> Vec<&'static str> {
    let names = STATUSES.into_iter().map(Status::name);
    ["ok"].into_iter().chain(names).collect()
}

#[inline]
fn code(status: Status) -> u8 {
    let place = STATUSES.iter().position(|&known| known == status);
    place.expect("every status is listed") as u8 + 1
}

/// In Python, an array of codes and a dictionary of notes by index.
pub struct Verdicts {
    codes: Vec<u8>,
    notes: Vec<(usize, String)>,
}

impl Verdicts {
    pub fn all_ok(len: usize) -> Self {
        Self {
            codes: vec![OK; len],
            notes: Vec::new(),
        }
    }

    /// Parts the values from the statuses. One with a value has the status `good`, if that is given.
    pub fn of<T>(
        results: Vec<Result<T, (Status, String)>>,
        good: Option<Status>,
    ) -> (Self, Vec<Option<T>>) {
        let mut verdicts = Self {
            codes: vec![good.map_or(OK, code); results.len()],
            notes: Vec::new(),
        };
        let mut values = Vec::with_capacity(results.len());
        for (index, result) in results.into_iter().enumerate() {
            match result {
                Ok(value) => values.push(Some(value)),
                Err((status, note)) => {
                    verdicts.set(index, status, note);
                    values.push(None);
                }
            }
        }
        (verdicts, values)
    }

    pub fn set(&mut self, index: usize, status: Status, note: String) {
        self.codes[index] = code(status);
        if !note.is_empty() {
            self.notes.push((index, note));
        }
    }

    /// Solves up to `limit`, and lets `write` fill each puzzle's equal share of `values`.
    pub fn writing<T: Send>(
        puzzles: &Puzzles,
        limit: u64,
        cancel: &Cancel,
        values: &mut [T],
        write: impl Fn(&mut [T], VerdictRef) + Sync,
    ) -> Result<Self, Error> {
        let mut verdicts = Self::all_ok(puzzles.len);
        let Some(width) = values.len().checked_div(puzzles.len) else {
            return Ok(verdicts);
        };
        let parts = verdicts.codes.chunks_mut(SHARD);
        let parts = parts.zip(values.chunks_mut(SHARD * width));
        let shards: Vec<_> = parts.map(Shard::locked).collect();
        let (all_shards, write) = (&shards, &write);
        puzzles.in_memory(limit, cancel).solve(|| {
            let mut held: Option<MutexGuard<Shard<T>>> = None;
            move |index, answer: VerdictRef| {
                let row = index % SHARD;
                if row == 0 {
                    held = None;
                }
                let shard = held.get_or_insert_with(|| lock(&all_shards[index / SHARD]));
                write(&mut shard.values[row * width..][..width], answer);
                shard.codes[row] = code(answer.status());
                if !answer.note().is_empty() {
                    shard.notes.push((index, answer.note().into()));
                }
            }
        })?;
        for shard in &shards {
            verdicts.notes.append(&mut lock(shard).notes);
        }
        Ok(verdicts)
    }
}

impl<'py> IntoPyObject<'py> for Verdicts {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        (self.codes.into_pyarray(py), self.notes.into_py_dict(py)?).into_pyobject(py)
    }
}

struct Shard<'a, T> {
    codes: &'a mut [u8],
    values: &'a mut [T],
    notes: Vec<(usize, String)>,
}

impl<'a, T> Shard<'a, T> {
    fn locked((codes, values): (&'a mut [u8], &'a mut [T])) -> Mutex<Self> {
        Mutex::new(Self {
            codes,
            values,
            notes: Vec::new(),
        })
    }
}

fn lock<T>(shard: &Mutex<T>) -> MutexGuard<'_, T> {
    shard.lock().unwrap_or_else(PoisonError::into_inner)
}
