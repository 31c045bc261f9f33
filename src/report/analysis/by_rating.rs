//! Times against the puzzles' full ratings, which are worked out from the puzzles in the rows.

use super::series::Series;
use crate::bench::results::Figure;
use crate::dataset::rate::{Rate, RateOptions, rate_each};
use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::logic::Rating;
use crate::solver::Limits;
use crate::system::cpu;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

/// Only pencilmarks take so long. They are then left out, like puzzles that have no rating.
const TIME_FOR_A_RATING: Duration = Duration::from_secs(120);

/// Is told the number of puzzles to rate, each time that one is done.
pub type OnRated<'a> = &'a mut (dyn FnMut(u64) + Send);

/// Puzzles and their ratings, by the key that a row's trace has.
#[derive(Default)]
pub struct Ratings {
    unrated: HashMap<u64, AnyPuzzle>,
    known: HashMap<u64, Rating>,
}

impl Ratings {
    pub fn note(&mut self, key: u64, grid: &AnyGrid) {
        if grid.kind().shape() == Shape::NINE
            && !self.unrated.contains_key(&key)
            && let Ok(puzzle) = AnyPuzzle::new(grid.clone())
        {
            self.unrated.insert(key, puzzle);
        }
    }

    /// Rates the puzzles that were noted, on all cores.
    pub fn work_out(&mut self, on_rated: OnRated<'_>) -> Result<()> {
        let noted = std::mem::take(&mut self.unrated);
        let (keys, puzzles): (Vec<u64>, Vec<AnyPuzzle>) = noted.into_iter().unzip();
        let rate = Rate {
            options: &RateOptions::default().full(true),
            limits: &Limits::default().timeout(TIME_FOR_A_RATING),
        };
        rate_each(&puzzles, rate, cpu::cores(), |place, measures| {
            let rating = measures.map(|measures| measures.grade().rating());
            if let Some(rating) = rating.filter(|rating| rating.is_exact()) {
                self.known.insert(keys[place], rating);
            }
            on_rated(keys.len() as u64);
        })
    }

    /// Easiest first. A share of a batch's time does not say how long a puzzle took.
    pub fn groups(&self, series: &Series) -> Vec<RatingGroup> {
        if self.known.is_empty() || !series.has_own_times() {
            return Vec::new();
        }
        let mut groups = BTreeMap::<Rating, RatingGroup>::new();
        for entry in series.timed() {
            let Some(&rating) = self.known.get(&entry.key()) else {
                continue;
            };
            let one = RatingGroup {
                rating,
                puzzles: 1,
                total_ns: entry.fastest_ns(),
                has_gave_ups: entry.gave_up(),
            };
            let group = groups.entry(rating);
            group
                .and_modify(|group| *group = group.joined(one))
                .or_insert(one);
        }
        groups.into_values().collect()
    }
}

/// One solver's time on the puzzles that have one rating.
#[derive(Clone, Copy, Debug)]
pub struct RatingGroup {
    rating: Rating,
    puzzles: u64,
    total_ns: f64,
    has_gave_ups: bool,
}

impl RatingGroup {
    /// The rating of the hardest step, on the whole scale.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The number of timed puzzles that have it.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The mean of their fastest rounds. In a small group, one pause would outweigh a plain mean.
    pub fn best_ns(&self) -> Figure {
        Figure {
            value: self.total_ns / self.puzzles as f64,
            bound: self.has_gave_ups,
        }
    }

    /// The puzzles of both, under the rating of the first.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            rating: self.rating,
            puzzles: self.puzzles + other.puzzles,
            total_ns: self.total_ns + other.total_ns,
            has_gave_ups: self.has_gave_ups || other.has_gave_ups,
        }
    }
}
