//! `hint`: the next digit, and why.

use super::common::exit::Exit;
use super::common::flags::{Destination, ReadFlags};
use super::common::progress::with_bar;
use super::common::terminal::Stdout;
use super::common::wording::invalid;
use super::common::{interrupt, values};
use crate::input::Input;
use crate::{AnyGrid, Collection, Error, HintOptions, Result, Target, UnitKind};
use std::ffi::OsString;
use std::time::Duration;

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
    by: Option<HintUnit>,
    /// Show the possible digits of each cell
    #[arg(long)]
    candidates: bool,
    /// Show the whole path to the solution
    #[arg(long)]
    steps: bool,
    /// Also show the links of nested chains, which can take thousands of lines
    #[arg(long)]
    nested: bool,
    /// How to give the steps [default: json if --out ends so, else text]
    #[arg(long, value_enum)]
    format: Option<HintFormat>,
    /// Stop looking for chains after this long, and take the digit from the solution [default: none]
    #[arg(long, value_name = "TIME", value_parser = values::timeout)]
    timeout: Option<Duration>,
    /// Write the board with the digit placed to --out; with --force, that may be the file it came from
    #[arg(long)]
    apply: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HintUnit {
    Rows,
    Columns,
    Boxes,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HintFormat {
    Text,
    Json,
}

impl Args {
    /// That of the steps. It refuses a target whose name stands for what it would not get.
    fn format(&self, target: &Target) -> Result<HintFormat> {
        if self.apply {
            target.check_extension(&["txt", "sdm", "sdk", "ss", "sdx"])?;
        } else if self.format.is_none() {
            target.check_extension(&["txt", "json"])?;
            if target.check_extension(&[]).is_err() {
                return Ok(HintFormat::Json);
            }
        }
        Ok(self.format.unwrap_or(HintFormat::Text))
    }
}

pub fn main(args: Args) -> Result<Exit> {
    let input = Input::new(&args.puzzle);
    let collection = Collection::new([input.clone()])?;
    let collection = collection
        .read_options(args.reading.options())
        .limits(interrupt::limits());
    let mut target = args.destination.target(collection.paths())?;
    if args.apply && !target.is_stream() {
        // The board is read whole before anything is written, so it may replace itself.
        target = Target::new(target.path()).replace(args.destination.force);
    }
    let mut options = HintOptions::default()
        .whole_path(args.steps)
        .show_nested_chains(args.nested)
        .show_candidates(args.candidates);
    if let Some(by) = args.by {
        options = options.by(match by {
            HintUnit::Rows => UnitKind::Row,
            HintUnit::Columns => UnitKind::Column,
            HintUnit::Boxes => UnitKind::Box,
        });
    }
    let format = args.format(&target)?;
    let limits = interrupt::limits().timeout(args.timeout.unwrap_or(Duration::MAX));
    let (start, hint) = with_bar(Stdout::Free, |bar| {
        bar.watch(&collection);
        let start = collection.only_grid()?;
        match options.hint(&start, &limits) {
            Err(Error::Invalid(reason)) => {
                let (name, kind) = (input.name(), start.kind());
                Err(invalid(format!("{name} holds {kind}, and {reason}")))
            }
            hint => Ok((start, hint?)),
        }
    })?;
    let shown = match format {
        HintFormat::Text if hint.hides_nested_chains() => {
            format!("{hint}\nThe links of nested chains are left out; --nested shows them.\n")
        }
        HintFormat::Text => hint.to_string(),
        HintFormat::Json => serde_json::to_string_pretty(&hint).expect("all keys are text") + "\n",
    };
    if args.apply {
        let board = match &start {
            AnyGrid::Pencilmarks(marks) => hint.applied_to(marks).to_string(),
            _ => hint.board().to_string(),
        };
        target.write(board + "\n")?;
        let stdout = if target.is_stream() {
            Stdout::Data
        } else {
            Stdout::Free
        };
        stdout.tell(&shown)?;
    } else {
        target.write(shown)?;
    }
    Ok(Exit::with_problems(hint.warning().is_some()))
}
