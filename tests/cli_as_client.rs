//! Compiles the command outside the library, which shows that it uses nothing private.
//!
//! cargo check --test cli_as_client
#![allow(dead_code)]

#[path = "../src/cli/mod.rs"]
mod cli;

use sudoku_bench::*;
