//! One population of a climb, with its results.
//!
//! A long climb can find a blind spot of its score: puzzles that singles cannot crack but a pair
//! under one assumption can. So an island's new results are rated now and then. If they score higher
//! than others have, but rate lower, they are dropped and it starts again.

use super::population::{Population, Ranking, Specimen};
use crate::grid::Puzzle;
use crate::logic::rate::RateOptions;
use crate::solver::Limits;
use std::cmp::Reverse;

/// Ratings are in tenths. Above this one they vary too much among relatives to show a trend.
const HIGHEST_STANDARD: u8 = 105;
const TOLERANCE: u8 = 5;
const SAMPLES: usize = 3;

/// A result that has been rated.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    rating: u8,
    score: u32,
}

impl Sample {
    /// The one that others are held to: the harder, or else the one that needed the lower score.
    pub fn stricter(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |it| (it.rating, Reverse(it.score)))
    }

    fn is_easier_than(self, standard: Self) -> bool {
        self.rating + TOLERANCE < standard.rating
    }
}

pub struct Island {
    pub population: Population,
    pub results: Ranking,
    /// The results at the last audit, and what that found.
    audited: Ranking,
    last_sample: Sample,
}

impl Island {
    pub fn new(results: usize) -> Self {
        Self {
            population: Population::default(),
            results: Ranking::new(results),
            audited: Ranking::new(results),
            last_sample: Sample::default(),
        }
    }

    /// The first of a few new results that is up to the standard, or else the hardest of them.
    pub fn sample(&self, standard: Sample, limits: &Limits) -> Option<Sample> {
        let new: Vec<&Specimen> = self
            .results
            .best_first()
            .filter(|it| !self.audited.contains(it))
            .collect();
        let mut hardest = Sample::default();
        for specimen in new.iter().step_by(new.len().div_ceil(SAMPLES).max(1)) {
            let grade = RateOptions::default().rate(&Puzzle(specimen.puzzle).into(), limits)?;
            let rating = grade.rating().least_tenths().min(HIGHEST_STANDARD);
            hardest = hardest.stricter(Sample {
                rating,
                score: specimen.score,
            });
            if !hardest.is_easier_than(standard) {
                break;
            }
        }
        (!new.is_empty()).then_some(hardest)
    }

    pub fn end_audit(&mut self, sample: Sample, standard: Sample) {
        // One that scores lower too has only some way to go.
        if !sample.is_easier_than(standard) || sample.score < standard.score {
            (self.audited, self.last_sample) = (self.results.clone(), sample);
            return;
        }
        if self.last_sample.is_easier_than(standard) {
            self.audited.clear();
        }
        self.results = self.audited.clone();
        self.population = Population::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_that_score_higher_but_rate_lower_are_dropped() {
        let (mut island, mut standard) = (Island::new(1), Sample::default());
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
            let sample = island.sample(standard, &Limits::default()).unwrap();
            island.end_audit(sample, standard);
            standard = standard.stricter(sample);
        }
        assert_eq!(island.results.best_first().next().unwrap().score, 1);
        assert!(island.population.take_best().is_none());
    }
}
