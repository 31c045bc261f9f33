//! A solver's times, grouped by the puzzles' clue counts or ratings.
//!
//! A solver that was timed by batch has no groups, as its puzzles have no times of their own.

use crate::bench::results::Figure;
use crate::bench::results::history::PuzzleRounds;
use crate::logic::Rating;
use crate::report::load::ratings::PuzzleRatings;
use crate::report::load::series::Series;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// The sum of one solver's times on some puzzles.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeSum {
    pub puzzles: u64,
    pub total_ns: f64,
    pub has_gave_ups: bool,
}

impl TimeSum {
    pub fn plus(self, other: Self) -> Self {
        Self {
            puzzles: self.puzzles + other.puzzles,
            total_ns: self.total_ns + other.total_ns,
            has_gave_ups: self.has_gave_ups || other.has_gave_ups,
        }
    }

    pub fn mean_ns(self) -> Figure {
        Figure {
            value: self.total_ns / self.puzzles as f64,
            bound: self.has_gave_ups,
        }
    }
}

/// One solver's time on the puzzles that have one number of clues.
#[derive(Clone, Debug, Serialize)]
pub struct ClueGroup {
    pub clues: usize,
    puzzles: u64,
    mean_ns: Figure,
    #[serde(skip)]
    pub sum: TimeSum,
}

/// One solver's time on the puzzles that have one rating.
#[derive(Clone, Debug, Serialize)]
pub struct RatingGroup {
    #[serde(serialize_with = "as_number")]
    pub rating: Rating,
    pub puzzles: u64,
    /// The mean of their fastest rounds. In a small group, one pause would outweigh a plain mean.
    pub best_ns: Figure,
    #[serde(skip)]
    pub sum: TimeSum,
}

fn as_number<S: Serializer>(rating: &Rating, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(f64::from(rating.least_tenths()) / 10.0)
}

/// The groups of a series, fewest clues first.
pub fn by_clues(series: &Series) -> Vec<ClueGroup> {
    let sums = sums_by(series, |entry| Some(entry.clues()), |entry| entry.mean_ns());
    let group = |(clues, sum): (usize, TimeSum)| ClueGroup {
        clues,
        puzzles: sum.puzzles,
        mean_ns: sum.mean_ns(),
        sum,
    };
    sums.into_iter().map(group).collect()
}

/// The groups of a series, easiest first.
pub fn by_rating(series: &Series, ratings: &PuzzleRatings) -> Vec<RatingGroup> {
    if ratings.by_key.is_empty() {
        return Vec::new();
    }
    let rating_of = |entry: &PuzzleRounds| ratings.by_key.get(&entry.key()).copied();
    let sums = sums_by(series, rating_of, |entry| entry.fastest_ns());
    let group = |(rating, sum): (Rating, TimeSum)| RatingGroup {
        rating,
        puzzles: sum.puzzles,
        best_ns: sum.mean_ns(),
        sum,
    };
    sums.into_iter().map(group).collect()
}

fn sums_by<Key: Ord>(
    series: &Series,
    key_of: impl Fn(&PuzzleRounds) -> Option<Key>,
    ns_of: impl Fn(&PuzzleRounds) -> f64,
) -> BTreeMap<Key, TimeSum> {
    let mut sums = BTreeMap::<Key, TimeSum>::new();
    if !series.has_own_times() {
        return sums;
    }
    for entry in series.timed() {
        let Some(key) = key_of(&entry) else {
            continue;
        };
        let sum = sums.entry(key).or_default();
        *sum = sum.plus(TimeSum {
            puzzles: 1,
            total_ns: ns_of(&entry),
            has_gave_ups: entry.gave_up(),
        });
    }
    sums
}
