//! Errors and findings in the command line's words, with the flags that mend them.

use crate::dataset::collection::{Collection, Totals};
use crate::error::{Error, Mismatch, Setting, is_out_of_files, shown};
use crate::first_few::FirstFew;
use crate::report::render;
use crate::text::grouped;
use std::collections::HashSet;

/// The first problems of a job, as lines, and the number of the rest.
pub type Problems = FirstFew<String, 10>;

pub fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Column => "--column",
        Setting::Limit => "--limit",
        Setting::Timeout => "--timeout",
        Setting::MaxGuesses => "--max-guesses",
        Setting::Rounds => "--rounds",
        Setting::Sample => "--sample",
        Setting::Shuffle => "--shuffle",
        Setting::Seed => "--seed",
        Setting::Shard => "--shard",
        Setting::Box => "--box",
        Setting::Symbols => "--symbols",
        Setting::AnswerColumn => "--answer-column",
    }
}

pub fn error(failure: &Error) -> String {
    match failure {
        Error::Cancelled => "interrupted".into(),
        Error::Unfinished { rows, cause } => {
            format!("{}; the finished rows are in {}", error(cause), shown(rows))
        }
        Error::Io { cause, .. } if is_out_of_files(cause) => {
            format!("{failure}; raise the limit on open files (ulimit -n)")
        }
        Error::NoCanonicalForm { .. } => {
            format!("{failure}; dedupe and split take them with --by exact")
        }
        Error::NeedsFormat { .. } => format!("{failure} with --format"),
        Error::OutputExists { .. } => format!("{failure}; add --force to replace it"),
        Error::CannotResume { path, mismatch } => format!(
            "cannot resume {}: {}; to start again, use --force instead of --resume",
            shown(path),
            difference(mismatch)
        ),
        Error::ShardsDiffer { paths, mismatch } => format!(
            "{} and {} are not from one run: {}",
            shown(&paths[0]),
            shown(&paths[1]),
            difference(mismatch)
        ),
        Error::NotAShard { .. } => format!("{failure}; it was run without --shard"),
        Error::ShardUnfinished { .. } => format!("{failure}; run it again with --resume"),
        Error::NothingInCommon => {
            format!("{failure}; use the same inputs, --sample, --shuffle and --seed")
        }
        _ => failure.to_string(),
    }
}

fn difference(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::Setting { setting, old, new } => {
            format!("{} changed from {old} to {new}", flag(*setting))
        }
        Mismatch::Edited | Mismatch::Other(_) => mismatch.to_string(),
    }
}

/// The line that ends a list which leaves some out.
pub fn and_more(left_out: u64) -> Option<String> {
    (left_out > 0).then(|| format!("... and {} more", grouped(left_out)))
}

/// How each file was read, then the first problems.
pub fn account(collection: &Collection, totals: &Totals, problems: &Problems) -> Vec<String> {
    let mut lines = Vec::new();
    let typed = collection.inputs.iter().filter(|it| it.is_one_puzzle());
    let typed: HashSet<_> = typed.map(|input| input.name()).collect();
    for reading in totals.readings() {
        if !typed.contains(reading.name()) && reading.records > 0 {
            lines.push(render::reading(reading));
        }
    }
    lines.extend(totals.skipped().iter().map(ToString::to_string));
    lines.extend_from_slice(problems.kept());
    lines.extend(and_more(problems.left_out()));
    lines
}
