//! A Python function in a race. It runs on the thread that called `benchmark`.
//!
//! There it gets Ctrl-C, keeps its thread-local settings, and never waits for another function's
//! hold on the GIL while it is timed.

use crate::layout::lay_out;
use crate::puzzles::{Puzzles, Request};
use pyo3::prelude::*;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use sudoku_bench::{AnyGrid, AnyPuzzle, Attempt, Function};

/// The library's stand-in for the function at this place among the entrants.
pub fn function(
    name: &str,
    batch_size: Option<usize>,
    entrant: usize,
    calls: Sender<Call>,
) -> Function {
    let function = Function::new(name, move |puzzles, _| {
        let (reply, replies) = mpsc::channel();
        let _ = calls.send(Call {
            entrant,
            puzzles: puzzles.to_vec(),
            reply,
        });
        // There is no reply once the run is cancelled, and then no row is written.
        replies.recv().unwrap_or_default()
    });
    match batch_size {
        Some(puzzles) => function.batched(puzzles),
        None => function,
    }
}

/// A worker's wish that a function be asked.
pub struct Call {
    pub entrant: usize,
    puzzles: Vec<AnyPuzzle>,
    reply: Sender<(Vec<Attempt>, Duration)>,
}

/// `_functions.Reply`. Each kind has an attribute that the others lack.
#[derive(FromPyObject)]
enum Reply<'py> {
    Answers { request: Request<'py> },
    Crashed { exception: String },
    Nonsense { flaw: String },
}

impl Call {
    /// `ask` takes the puzzles and their box, and gives a reply, or `None` if time ran out, and the
    /// nanoseconds that it took.
    pub fn serve(&self, ask: &Bound<'_, PyAny>, as_array: bool) -> PyResult<()> {
        let grids = self
            .puzzles
            .iter()
            .map(|puzzle| Some(AnyGrid::clone(puzzle)));
        let puzzles = lay_out(ask.py(), grids.collect(), as_array, None)?;
        let boxes = self.puzzles[0].shape().to_string();
        let (reply, ns): (Option<Reply>, u64) = ask.call1((puzzles, boxes))?.extract()?;
        let for_all = |attempt| vec![attempt; self.puzzles.len()];
        let attempts = match reply {
            Some(Reply::Answers { request }) => match request.hold()?.puzzles() {
                Ok(answers) => (0..answers.len)
                    .map(|index| attempt(&answers, index))
                    .collect(),
                Err(unfit) => for_all(Attempt::Nonsense(unfit.value(ask.py()).to_string())),
            },
            Some(Reply::Crashed { exception }) => for_all(Attempt::Crashed(exception)),
            Some(Reply::Nonsense { flaw }) => for_all(Attempt::Nonsense(flaw)),
            None => for_all(Attempt::OutOfTime),
        };
        let _ = self.reply.send((attempts, Duration::from_nanos(ns)));
        Ok(())
    }
}

fn attempt(answers: &Puzzles, index: usize) -> Attempt {
    if answers.is_missing(index) {
        return Attempt::NoSolution;
    }
    answers
        .fetch(index)
        .map_or_else(Attempt::Nonsense, Attempt::Grid)
}
