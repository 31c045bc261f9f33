//! The full ratings of the puzzles in the rows, which results files do not store.

use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::logic::Rating;
use crate::logic::rate::RateOptions;
use crate::progress::{Observer, Progress};
use crate::solver::Limits;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Only pencilmarks take so long. They are then left out, like puzzles that have no rating.
const RATING_TIMEOUT: Duration = Duration::from_secs(120);

/// Puzzles and their ratings, by the key that a row's trace has.
#[derive(Default)]
pub struct PuzzleRatings {
    unrated: HashMap<u64, AnyPuzzle>,
    pub by_key: HashMap<u64, Rating>,
}

impl PuzzleRatings {
    pub fn add_puzzle(&mut self, key: u64, grid: &AnyGrid) {
        if grid.kind().shape() == Shape::NINE
            && !self.unrated.contains_key(&key)
            && let Ok(puzzle) = AnyPuzzle::new(grid.clone())
        {
            self.unrated.insert(key, puzzle);
        }
    }

    /// Rates the puzzles that were added, in the current rayon pool.
    pub fn rate_all(&mut self, observer: &Observer) {
        // Even an empty parallel iterator would start the pool's threads.
        if self.unrated.is_empty() {
            return;
        }
        let puzzles = Vec::from_iter(std::mem::take(&mut self.unrated));
        let total = puzzles.len() as u64;
        let done = AtomicU64::new(0);
        self.by_key = puzzles
            .into_par_iter()
            .with_max_len(1)
            .filter_map(|(key, puzzle)| {
                let rating = exact_rating(&puzzle);
                let done_before = done.fetch_add(1, Ordering::Relaxed);
                observer.tell(Progress::new(done_before + 1, Some(total)));
                Some((key, rating?))
            })
            .collect();
    }
}

fn exact_rating(puzzle: &AnyPuzzle) -> Option<Rating> {
    let options = RateOptions::default();
    let limits = Limits::default().timeout(RATING_TIMEOUT);
    let rating = options.rate(puzzle, &limits)?.rating();
    rating.is_exact().then_some(rating)
}
