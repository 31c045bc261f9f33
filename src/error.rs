//! Why a job could not be done.
//!
//! No message here names a flag: the command line adds its own remedies.

use crate::text::printable;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. A bad record or a wrong answer is a result, not an error.
///
/// Names and causes are safe to print: control characters in them are escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file, made safe to print.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The input or the options cannot be used; the message says why.
    #[error("{0}")]
    Invalid(String),
    /// An input is neither a file, a built-in name nor a puzzle.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    NoSuchInput {
        /// The input as it was given.
        name: String,
        /// What was looked for, and any name that is near.
        cause: String,
    },
    /// An input holds no puzzles that can be read, or breaks off.
    #[error("{message}")]
    #[non_exhaustive]
    UnreadableInput {
        /// The input.
        name: String,
        /// Where reading stopped, unless the whole input is at fault.
        line: Option<u64>,
        /// The name, the line and the cause, in one sentence.
        message: String,
        /// The setting that would make it readable.
        remedy: Option<Setting>,
    },
    /// An input is no longer what it was when the run began.
    #[error("{name} changed during the run")]
    #[non_exhaustive]
    InputChanged {
        /// The input.
        name: String,
    },
    /// A puzzle was asked for, and the record is malformed or its givens clash.
    #[error("{name}:{line}: {cause}")]
    #[non_exhaustive]
    BadRecord {
        /// The input.
        name: String,
        /// The line where the record starts.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// An input holds a kind of puzzle that the job, or one of its solvers, does not take.
    #[error("{message}")]
    #[non_exhaustive]
    UnsupportedPuzzles {
        /// The input.
        name: String,
        /// The input, its kind of puzzle and the reason, in one sentence.
        message: String,
    },
    /// A job needs canonical forms, and an input's puzzles are of another size, or pencilmarks.
    #[error("{name} holds {puzzles}, which have no canonical form")]
    #[non_exhaustive]
    NoCanonicalForm {
        /// The input.
        name: String,
        /// Its kind of puzzle, in words.
        puzzles: String,
    },
    /// Records cannot be written in the form that they would have, but could be in another.
    #[error("{cause}; choose another format")]
    #[non_exhaustive]
    NeedsFormat {
        /// What stands in the way.
        cause: String,
    },
    /// A column cannot be added, as the records have another of its name.
    #[error("{message}")]
    #[non_exhaustive]
    ColumnTaken {
        /// The usual name of the column.
        column: &'static str,
        /// The record and the two values, in one sentence.
        message: String,
    },
    /// A split cannot have its shares if the puzzles of each solved grid stay together.
    #[error("too many puzzles share a solved grid to keep those together: {miss}")]
    #[non_exhaustive]
    UnevenSplit {
        /// A part, with the share that it would get.
        miss: String,
    },
    /// The output exists, and replacing it was not allowed.
    #[error("{} exists", shown(path))]
    #[non_exhaustive]
    OutputExists {
        /// The file, which is untouched.
        path: PathBuf,
    },
    /// The output is one of the job's inputs.
    #[error("{} is also an input; write to another file", shown(path))]
    #[non_exhaustive]
    OutputIsInput {
        /// The file, which is untouched.
        path: PathBuf,
    },
    /// Another process is writing the output.
    #[error("{} is being written by another run", shown(path))]
    #[non_exhaustive]
    OutputBusy {
        /// The file, which is untouched.
        path: PathBuf,
    },
    /// A job failed midway, and kept the rows that it had finished.
    #[error("{cause}; the finished rows are in {}", shown(rows))]
    #[non_exhaustive]
    Unfinished {
        /// The file that holds them.
        rows: PathBuf,
        /// Why the job stopped.
        cause: Box<Error>,
    },
    /// Stored rows, or their meta file, are damaged or of a newer format.
    #[error("{message}")]
    #[non_exhaustive]
    BadResults {
        /// The file.
        path: PathBuf,
        /// The line at fault, unless the whole file is.
        line: Option<u64>,
        /// The file, the line and the cause, in one sentence.
        message: String,
    },
    /// The rows in a file are not those of the benchmark that was to carry on with them.
    #[error("cannot resume {}: {mismatch}", shown(path))]
    #[non_exhaustive]
    CannotResume {
        /// The file, which is untouched.
        path: PathBuf,
        /// The first difference.
        mismatch: Mismatch,
    },
    /// Two files to merge are not shards of one run.
    #[error("{} and {} are not from one run: {mismatch}", shown(&paths[0]), shown(&paths[1]))]
    #[non_exhaustive]
    ShardsDiffer {
        /// The two files.
        paths: Box<[PathBuf; 2]>,
        /// The first difference.
        mismatch: Mismatch,
    },
    /// A file to merge is from a run that was not split into shards.
    #[error("{}: it is not a shard", shown(path))]
    #[non_exhaustive]
    NotAShard {
        /// The file.
        path: PathBuf,
    },
    /// A shard to merge has not run to its end.
    #[error("{}: shard {index}/{count} is unfinished", shown(path))]
    #[non_exhaustive]
    ShardUnfinished {
        /// The file.
        path: PathBuf,
        /// The shard's number, from 1.
        index: u32,
        /// The number of shards in its run.
        count: u32,
    },
    /// Two runs to compare have no solver with a puzzle in common.
    #[error("the two runs have no solver with a puzzle in common")]
    NothingInCommon,
    /// Stored rows have no solver of this name.
    #[error("no solver is named '{name}'; these results have {}", known.join(", "))]
    #[non_exhaustive]
    NoSuchSolver {
        /// The name that was asked for.
        name: String,
        /// The names that the rows have.
        known: Vec<String>,
    },
    /// Stored rows have no data set of this name.
    #[error("no data set is named '{name}'; these results have {}", known.join(", "))]
    #[non_exhaustive]
    NoSuchDataset {
        /// The name that was asked for.
        name: String,
        /// The names that the rows have.
        known: Vec<String>,
    },
    /// An outside program cannot be started, or speaks another protocol.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Program {
        /// The solver's name.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// The generator found no further puzzle of the kind that was asked for.
    #[error("{message}")]
    #[non_exhaustive]
    OutOfReach {
        /// The puzzles that it made before.
        made: u64,
        /// What was looked for, and for how long.
        message: String,
    },
    /// The job was cancelled before its end.
    #[error("cancelled")]
    Cancelled,
}

/// A setting that an [`Error`] is about, or that would mend it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The column or key that holds the puzzles.
    Column,
    /// The number of solutions to count.
    Limit,
    /// The time for each puzzle.
    Timeout,
    /// The guesses for each puzzle.
    MaxGuesses,
    /// The number of rounds of a benchmark.
    Rounds,
    /// The number of records to take at random.
    Sample,
    /// Whether puzzles are replaced by equivalent ones.
    Shuffle,
    /// The seed of samples and shuffles.
    Seed,
    /// The share of a benchmark to run.
    Shard,
    /// The shape of the boxes of the puzzles that are read.
    Box,
    /// The symbols of the puzzles that are read.
    Symbols,
    /// The encoding of the text that is read.
    Encoding,
    /// The column or key that holds the answers to score.
    AnswerColumn,
    /// The choice of solvers.
    Solver,
    /// The inputs whose puzzles are to be dropped.
    Against,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Column => "the column",
            Self::Limit => "the limit",
            Self::Timeout => "the timeout",
            Self::MaxGuesses => "the guess budget",
            Self::Rounds => "the number of rounds",
            Self::Sample => "the sample",
            Self::Shuffle => "shuffling",
            Self::Seed => "the seed",
            Self::Shard => "the shard",
            Self::Box => "the box",
            Self::Symbols => "the symbols",
            Self::Encoding => "the encoding",
            Self::AnswerColumn => "the column of the answers",
            Self::Solver => "the choice of solvers",
            Self::Against => "other inputs",
        })
    }
}

pub(crate) const EDITED: &str =
    "its rows were edited: they do not match the checksum in the meta file";

/// The first thing that tells one run from another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// A setting that decides the rows has changed.
    #[non_exhaustive]
    Setting {
        /// The setting.
        setting: Setting,
        /// Its value in the stored run.
        old: String,
        /// Its value now.
        new: String,
    },
    /// The stored rows do not match their checksum.
    Edited,
    /// The inputs, the solvers or the meta file differ as the text says.
    Other(String),
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting { setting, old, new } => {
                write!(f, "{setting} changed from {old} to {new}")
            }
            Self::Edited => f.write_str(EDITED),
            Self::Other(text) => f.write_str(&printable(text)),
        }
    }
}

/// Whether this process, or the whole system, may open no more files.
pub(crate) fn is_out_of_files(cause: &io::Error) -> bool {
    const ENFILE: i32 = 23;
    const EMFILE: i32 = 24;
    cfg!(unix) && matches!(cause.raw_os_error(), Some(ENFILE | EMFILE))
}

/// A path that is safe to print.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `name:line: cause`, or `name: cause`.
fn located(name: &str, line: Option<u64>, cause: &str) -> String {
    printable(&match line {
        Some(line) => format!("{name}:{line}: {cause}"),
        None => format!("{name}: {cause}"),
    })
}

impl Error {
    /// Whether it comes from the limit on open files.
    pub fn is_out_of_files(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if is_out_of_files(cause))
    }

    pub(crate) fn io(path: impl AsRef<Path>, cause: io::Error) -> Self {
        let name = shown(path.as_ref());
        Self::Io { name, cause }
    }

    pub(crate) fn invalid(message: impl AsRef<str>) -> Self {
        Self::Invalid(printable(message.as_ref()))
    }

    pub(crate) fn unsupported(name: &str, puzzles: impl fmt::Display, reason: &str) -> Self {
        Self::UnsupportedPuzzles {
            name: name.into(),
            message: printable(&format!("{name} holds {puzzles}, and {reason}")),
        }
    }

    pub(crate) fn bad_results(path: &Path, line: Option<u64>, cause: impl AsRef<str>) -> Self {
        Self::BadResults {
            path: path.into(),
            line,
            message: located(&shown(path), line, cause.as_ref()),
        }
    }
}

/// Names the file that an I/O result is about.
pub(crate) trait About<T> {
    fn about(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> About<T> for io::Result<T> {
    fn about(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::io(path, cause))
    }
}
