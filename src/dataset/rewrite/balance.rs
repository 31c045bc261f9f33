//! Whether keeping the puzzles of one solved grid together still gives a split its shares.

use super::class::Class;
use crate::text::percent;
use std::collections::HashMap;

/// A grid that has many of the puzzles comes up among the first so many.
const GRIDS_REMEMBERED: usize = 100_000;
/// A part may miss its share by so many standard deviations of a split by record, or by this part of
/// the share, whichever is more.
const DEVIATIONS: f64 = 4.0;
const PART_OF_A_SHARE: f64 = 0.25;

#[derive(Default)]
pub struct SharedGrids {
    first_puzzles: HashMap<u128, u128>,
    /// The records that were sent to the part of another puzzle, for having its solved grid.
    followers: u64,
}

impl SharedGrids {
    pub fn add(&mut self, solved_grid: Class, puzzle: Class) {
        match self.first_puzzles.get(&solved_grid.0) {
            Some(&first) if first != puzzle.0 => self.followers += 1,
            None if self.first_puzzles.len() < GRIDS_REMEMBERED => {
                self.first_puzzles.insert(solved_grid.0, puzzle.0);
            }
            _ => {}
        }
    }

    /// Says how a part that got so many of `all` records misses its share, if shared grids can be why.
    pub fn miss(&self, name: &str, share: f64, records: u64, all: u64) -> Option<String> {
        let got = records as f64 / all as f64;
        let gap = (got - share).abs();
        let by_chance = DEVIATIONS * (share * (1.0 - share) / all as f64).sqrt();
        let is_far = gap > by_chance.max(PART_OF_A_SHARE * share.min(1.0 - share));
        let is_starved = records == 0 && share > 0.0 && 2 * self.followers >= all;
        let is_explained = self.followers as f64 / all as f64 >= gap;
        (is_far && is_explained || is_starved).then(|| {
            format!(
                "'{name}' would get {} instead of {}",
                percent(got),
                percent(share)
            )
        })
    }
}
