//! `hint`: the next digit, and why.

use super::flags::{Destination, Reading};
use super::terminal::Stdout;
use super::{Found, hint_text, interrupt};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, UnitKind};
use crate::input::{Input, only_grid};
use crate::logic::hint::{HintOptions, hint_from_pencilmarks, hint_with};
use crate::output::file::{Output, is_stream};
use std::ffi::OsString;

/// Suggest the next digit, and say why
///
/// For 9x9 boards only. Pencilmarks are taken as the candidates to start from.
/// A board with clashing digits, no solution or several is told so first, and gives exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench hint wikipedia --candidates
  sudoku-bench hint wikipedia --apply --out board.txt
  sudoku-bench hint board.txt --by rows")]
pub struct Args {
    /// A file with one board, '-' for standard input, a puzzle, or a built-in name
    puzzle: OsString,
    /// Look only at the ways to complete each unit of this kind [default: the easiest human step]
    #[arg(long, value_enum)]
    by: Option<By>,
    /// Show the possible digits of each cell
    #[arg(long)]
    candidates: bool,
    /// Show the whole path to the solution
    #[arg(long)]
    steps: bool,
    /// How to give the steps
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write the board with the digit placed to --out; with --force, that may be the file it came from
    #[arg(long)]
    apply: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Rows,
    Columns,
    Boxes,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn main(args: Args) -> Result<Found> {
    let input = Input::new(&args.puzzle);
    let path = args.destination.path();
    let mut protection = args.destination.protection(input.path())?;
    if args.apply && !is_stream(path) {
        // The board is read whole before anything is written, so it may replace itself.
        protection.inputs.clear();
    }
    let mut options = HintOptions::default().whole_path(args.steps);
    options.cancel = Cancel::on(interrupt::flag());
    if let Some(by) = args.by {
        options = options.by(match by {
            By::Rows => UnitKind::Row,
            By::Columns => UnitKind::Column,
            By::Boxes => UnitKind::Box,
        });
    }
    let start = only_grid(&input, &args.reading.options())?;
    let hint = match &start {
        AnyGrid::Nine(grid) => hint_with(grid, &options),
        AnyGrid::Pencilmarks(marks) => hint_from_pencilmarks(marks, &options),
        AnyGrid::Sized(_) => {
            let reason = "hints are for 9x9 puzzles only";
            return Err(Error::unsupported(input.name(), start.kind(), reason));
        }
    };
    options.cancel.check()?;
    let shown = match args.format {
        Format::Text => hint_text::text(&hint, args.candidates),
        Format::Json => hint_text::json(&hint, args.candidates),
    };
    let out = Output::for_document(path, &protection)?;
    if args.apply {
        let board = match &start {
            AnyGrid::Pencilmarks(marks) => hint.applied_to(marks).to_string(),
            _ => hint.board().to_string(),
        };
        out.write_document((board + "\n").as_bytes())?;
        let stdout = if is_stream(path) {
            Stdout::Data
        } else {
            Stdout::Free
        };
        stdout.tell(&shown)?;
    } else {
        out.write_document(shown.as_bytes())?;
    }
    Ok(Found::when(hint.warning().is_some()))
}
