//! Errors and findings in the command line's words, with the flags that mend them.

use crate::{Error, Mismatch, Setting, Target};
use indicatif::HumanCount;

pub const QUICK_ADVICE: &str = "--quick stops at 4.4, and takes microseconds a puzzle";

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
        Setting::Encoding => "--encoding",
        Setting::AnswerColumn => "--answer-column",
        Setting::Solver => "--solver",
        Setting::Against => "--against",
        #[allow(
            unreachable_patterns,
            reason = "a client of the library must allow for more"
        )]
        _ => "another setting",
    }
}

pub fn error(failure: &Error) -> String {
    match failure {
        Error::Cancelled => "interrupted".into(),
        Error::Unfinished { rows, cause, .. } => {
            format!(
                "{}; the finished rows are in {}",
                error(cause),
                Target::new(rows)
            )
        }
        _ if failure.is_out_of_files() => {
            format!("{failure}; raise the limit on open files (ulimit -n)")
        }
        Error::NoCanonicalForm { .. } => {
            format!("{failure}; dedupe and split take them with --by exact")
        }
        Error::ColumnTaken { column, .. } => {
            format!("{failure}; to keep both, name the new column: --add {column}=NAME")
        }
        Error::UnevenSplit { .. } => format!(
            "{failure}; --by equivalent parts them, and so tests on grids that were trained on"
        ),
        Error::NeedsFormat { .. } => format!("{failure} with --format"),
        Error::OutputExists { .. } => format!("{failure}; add --force to replace it"),
        Error::CannotResume { path, mismatch, .. } => format!(
            "cannot resume {}: {}; to start again, use --force instead of --resume",
            Target::new(path),
            difference(mismatch)
        ),
        Error::ShardsDiffer {
            paths, mismatch, ..
        } => format!(
            "{} and {} are not from one run: {}",
            Target::new(&paths[0]),
            Target::new(&paths[1]),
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
        Mismatch::Setting {
            setting, old, new, ..
        } => {
            format!("{} changed from {old} to {new}", flag(*setting))
        }
        _ => mismatch.to_string(),
    }
}

/// `1 puzzle`, `2,000 puzzles`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", HumanCount(number))
}

/// Flags that cannot be used as they were given.
pub fn invalid(message: impl Into<String>) -> Error {
    Error::Invalid(message.into())
}
