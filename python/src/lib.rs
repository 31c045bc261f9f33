//! `sudoku_bench._native`: the library's calls, with Python's values in and out.
//!
//! It decides nothing. The typed Python in `sudoku_bench/` checks arguments, brings puzzles into one
//! of two layouts, and gives results the form that their puzzles had. `_native.pyi` has the types.
#![forbid(unsafe_code)]

mod benchmark;
mod cells;
mod errors;
mod function;
mod generate;
mod grids;
mod hint;
mod items;
mod layout;
mod measures;
mod prepare;
mod puzzles;
mod read;
mod report;
mod search;
mod solve;
mod verdicts;
mod waiting;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::io::Write;
use std::panic::catch_unwind;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// That of a Rust program. Python's 1 would mean that the job ran and found something.
const PANIC_STATUS: u8 = 101;

/// Runs the `sudoku-bench` command, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = catch_unwind(|| sudoku_bench::cli::main_with(arguments));
        // Only a Rust `main` does this by itself.
        let _ = std::io::stdout().flush();
        status.unwrap_or(PANIC_STATUS)
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        benchmark::race,
        command,
        generate::generate,
        grids::{canonical, decode, minimise},
        hint::hint,
        measures::{depth, rate, score},
        prepare::{dedupe, shuffle, split, validate, write},
        read::read,
        report::{Report, rows},
        search::search,
        solve::{count, solve_into, solve_items, solve_quickly},
        verdicts::status_names,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
