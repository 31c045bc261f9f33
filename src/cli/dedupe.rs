//! `dedupe`: the first record of each class.

use super::Found;
use super::flags::{Classes, Cpu, Sources, Writing};
use super::progress::Progress;
use super::terminal::Stdout;
use super::written::conclude_writing;
use crate::dataset::collection::Collection;
use crate::dataset::dedupe::{DedupeOptions, Dropped};
use crate::dataset::rewrite::Written;
use crate::error::{Error, Result, Setting};
use crate::input::{Datum, Input, RecordField};
use crate::output::file::names_stdout;
use crate::output::{Formatter, RecordFile, Target, Texts};
use crate::solver::Limits;
use crate::text::grouped;
use std::ffi::OsString;
use std::path::PathBuf;

const DROPPED_COLUMNS: [&str; 7] = [
    "dataset",
    "line",
    "puzzle",
    "reason",
    "repeats_dataset",
    "repeats_line",
    "note",
];

/// Keep the first of each set of equivalent puzzles, in order
///
/// A record keeps its other fields. A malformed one is named and left out, with exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench dedupe one.txt two.csv three.jsonl --out merged.csv --dropped dropped.csv
  sudoku-bench dedupe test.csv --against train.csv --out unseen.csv
  sudoku-bench dedupe escargot --against famous")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    classes: Classes,
    /// Also drop whatever this input holds; may be given several times
    #[arg(long, value_name = "INPUT")]
    against: Vec<OsString>,
    /// Write a CSV row for each dropped record, which names the record that it repeats
    #[arg(long, value_name = "FILE|-")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    cpu: Cpu,
}

impl Args {
    /// `--input-format` is for the main inputs, and so is `--column` unless the other one needs it.
    fn other(&self, argument: &OsString, main: &Collection) -> Result<Collection> {
        let input = Input::new(argument);
        let mut read = main.read.clone().format(Default::default());
        let column = read.wanted.puzzle.take();
        let needs_column = |error| {
            matches!(
                error,
                Error::UnreadableInput {
                    remedy: Some(Setting::Column),
                    ..
                }
            )
        };
        if !input.is_pipe() && input.open(&read).is_err_and(needs_column) {
            read.wanted.puzzle = column;
        }
        Ok(Collection {
            inputs: vec![input],
            read,
            ..main.clone()
        })
    }

    fn stdout(&self) -> Result<Stdout> {
        let destination = &self.writing.destination;
        match self.dropped.as_deref() {
            Some(path)
                if path == destination.path() || names_stdout(path) && destination.is_stdout() =>
            {
                Err(Error::invalid(
                    "--dropped needs a place of its own, apart from the records that are kept",
                ))
            }
            Some(path) if names_stdout(path) => Ok(Stdout::Data),
            _ => Ok(destination.stdout()),
        }
    }
}

pub fn main(args: Args) -> Result<Found> {
    let collection = args
        .sources
        .collection(&args.cpu, "simd", Limits::default())?;
    let mut options = DedupeOptions::default().by(args.classes.by);
    for argument in &args.against {
        options = options.against(args.other(argument, &collection)?);
    }
    let inputs: Vec<_> = collection.paths().chain(options.paths()).collect();
    Input::check_one_stdin(&inputs)?;
    let target = args.writing.target(inputs.clone())?;
    let stdout = args.stdout()?;
    let list = args
        .dropped
        .as_ref()
        .map(|path| Target::new(path).replace(args.writing.destination.force));
    let mut list = list
        .map(|list| DroppedFile::open(&list, inputs))
        .transpose()?;

    let mut written = Written::default();
    let mut progress = Progress::new(None, stdout);
    let mut result = collection.dedupe_showing(
        &options,
        &target,
        &mut written,
        &mut |records| progress.advance(records),
        &mut |dropped| list.as_mut().map_or(Ok(()), |list| list.write(&dropped)),
    );
    drop(progress);
    if let Some(list) = list {
        result = list.file.close(result);
    }

    let mut outcome = vec![
        format!("{} kept", grouped(written.records())),
        format!("{} dropped as repeats", grouped(written.repeats())),
    ];
    if !args.against.is_empty() {
        outcome.push(format!("{} held by --against", grouped(written.held())));
    }
    conclude_writing(result, &collection, &written, outcome, stdout)
}

struct DroppedFile {
    formatter: Formatter,
    file: RecordFile,
}

impl DroppedFile {
    fn open(target: &Target, inputs: Vec<PathBuf>) -> Result<Self> {
        let formatter = Formatter::new(
            target.style_with_names()?,
            DROPPED_COLUMNS.map(String::from).into(),
        );
        let file = RecordFile::open(&target.path, &target.protection(inputs), &formatter.frame())?;
        Ok(Self { formatter, file })
    }

    fn write(&mut self, dropped: &[Dropped]) -> Result<()> {
        let mut rows = Texts::default();
        for record in dropped {
            rows.push(|out| self.formatter.push(out, &fields_of(record), 0));
        }
        self.file.write_all(&rows)
    }
}

fn fields_of(dropped: &Dropped) -> Vec<RecordField<'_>> {
    let first = dropped.repeats();
    let reason = match first {
        Some(_) if dropped.is_held() => "held",
        Some(_) => "repeat",
        None => "malformed",
    };
    let data = [
        Datum::Text(dropped.input().into()),
        Datum::number(dropped.line()),
        dropped.grid().cloned().map_or(Datum::NOTHING, Datum::Grid),
        Datum::Text(reason.into()),
        first.map_or(Datum::NOTHING, |(input, _)| Datum::Text(input.into())),
        first.map_or(Datum::NOTHING, |(_, line)| Datum::number(line)),
        Datum::Text(dropped.grid().err().unwrap_or_default().into()),
    ];
    RecordField::named(DROPPED_COLUMNS, data)
}
