//! One population of a climb, with its results.
//!
//! A long climb can find a blind spot of its score: puzzles that singles cannot crack but a pair
//! under one assumption can. So an island's new results are rated now and then. If they have become
//! easier they are dropped, and it starts again.

use super::population::{Population, Ranking, Specimen};
use crate::grid::Puzzle;
use crate::logic::rate::RateOptions;
use crate::solver::Limits;

/// Ratings are in tenths. Above this one they vary too much among relatives to show a trend.
const HIGHEST_STANDARD: u8 = 105;
const TOLERANCE: u8 = 5;
const SAMPLES: usize = 3;

pub struct Island {
    pub population: Population,
    pub results: Ranking,
    /// As they were at the last audit.
    audited: Ranking,
    /// The best rating that an audit has found.
    standard: u8,
}

impl Island {
    pub fn new(results: usize) -> Self {
        Self {
            population: Population::default(),
            results: Ranking::new(results),
            audited: Ranking::new(results),
            standard: 0,
        }
    }

    /// The rating of the first of a few new results that is up to the standard, or else their best.
    /// `None` if there is no new result.
    pub fn rate_new_results(&self, limits: &Limits) -> Option<u8> {
        let new: Vec<&Specimen> = self
            .results
            .best_first()
            .filter(|it| !self.audited.contains(it))
            .collect();
        let mut best = None;
        for specimen in new.iter().step_by(new.len().div_ceil(SAMPLES).max(1)) {
            let grade = RateOptions::default().rate(&Puzzle(specimen.puzzle).into(), limits)?;
            best = best.max(Some(grade.rating().least_tenths()));
            if best.is_some_and(|it| self.accepts(it)) {
                break;
            }
        }
        best
    }

    fn accepts(&self, rating: u8) -> bool {
        rating + TOLERANCE >= self.standard
    }

    pub fn end_audit(&mut self, rating: u8) {
        if self.accepts(rating) {
            self.standard = self.standard.max(rating.min(HIGHEST_STANDARD));
            self.audited = self.results.clone();
        } else {
            self.results = self.audited.clone();
            self.population = Population::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_that_score_higher_but_rate_lower_are_dropped() {
        let mut island = Island::new(1);
        let escargot =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let blind_spot =
            "....1..361....382.....8....25.....4.4.7..6........4...5...3.2....97........9...8.";
        for (score, puzzle) in [(1, escargot), (2, blind_spot)] {
            let (step, class, puzzle) = (0, score.into(), puzzle.parse().unwrap());
            let specimen = Specimen {
                score,
                step,
                class,
                family: class,
                is_minimal: true,
                puzzle,
            };
            island.results.offer(specimen);
            island.population.add(specimen);
            island.end_audit(island.rate_new_results(&Limits::default()).unwrap());
        }
        assert_eq!(island.results.best_first().next().unwrap().score, 1);
        assert!(island.population.take_best().is_none());
    }
}
