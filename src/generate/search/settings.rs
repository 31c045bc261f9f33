//! What a search is asked for.

use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::parallel::Threads;
use crate::progress::Observer;
use crate::system::cpu::SimdLevel;
use std::collections::HashSet;
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

/// What a [`PuzzleSearch`](crate::PuzzleSearch) looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Goal {
    /// Every puzzle that is a few changes away from a seed.
    Neighbours,
    /// The hardest puzzles that it can reach.
    #[default]
    Hard,
    /// Those with the fewest clues.
    FewClues,
}

#[derive(Clone, Debug)]
pub struct SearchSettings {
    pub goal: Goal,
    /// Each has one solution.
    pub seeds: Vec<Grid>,
    /// The classes that are no results.
    pub known: HashSet<u64>,
    pub off: Option<usize>,
    pub on: Option<usize>,
    pub keeps_pattern: bool,
    pub count: Option<usize>,
    pub time: Option<Duration>,
    pub steps: Option<u64>,
    pub seed: u64,
    pub level: SimdLevel,
    pub threads: Threads,
    pub cancel: Cancel,
    pub observer: Observer,
}

impl SearchSettings {
    /// The clues that a neighbour loses, and those that it gains.
    pub fn changes(&self) -> (usize, usize) {
        (self.off.unwrap_or(1), self.on.unwrap_or(1))
    }
}

/// Equal for equivalent grids.
pub fn class_of(grid: &Grid) -> u64 {
    xxh3_64(grid.canonical().grid().digits())
}
