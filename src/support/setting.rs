//! The settings that an error can be about. The command line knows each as a flag.

use std::fmt;

/// A setting that an [`Error`](super::error::Error) is about, or that would mend it.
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
    /// The column or key that holds the answers to score.
    AnswerColumn,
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
            Self::AnswerColumn => "the column of the answers",
        })
    }
}
