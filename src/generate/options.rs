//! The choices of what to generate, and how.

/// How a [`Generator`](super::Generator) takes clues away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Method {
    /// Every clue that can go, from a random grid.
    #[default]
    Minimal,
    /// Only clues that their row, column and box imply, from a shuffled pattern grid.
    StrikeOut,
}

/// What a [`Generator`](super::Generator) makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Kind {
    /// Puzzles with exactly one solution.
    #[default]
    Unique,
    /// Puzzles with no solution, though no givens clash.
    Unsolvable,
    /// Puzzles with several solutions.
    Multiple,
    /// Minimal 9x9 puzzles of trial-and-error depth 2 or more, from a short [search](crate::PuzzleSearch).
    Hard,
}
