//! Decides, outside the timer, which answers to one puzzle are wrong.

use super::Entrant;
use crate::engine::guarded::Guarded;
use crate::puzzle::Puzzle;
use crate::results::{Measurement, Status};
use crate::solver::{Limits, Strategy};

/// Independent of each other, and quick. The first is also the witness for solvers that are not ours.
const REFEREES: [&str; 2] = ["simd", "dlx"];
/// A budget in guesses keeps verdicts the same on every machine.
const REFEREE_GUESSES: u64 = 5_000_000;

pub struct Judge {
    entrants: Vec<Entrant>,
    referees: Vec<Guarded>,
    limits: Limits,
}

/// What a row says about the count, up to the limit.
#[derive(Clone, Copy)]
struct Claim {
    count: u64,
    /// If not, the solver gave up or stopped at its first solution, and the count is only a lower bound.
    settled: bool,
}

impl Claim {
    fn of(row: &Measurement) -> Option<Self> {
        let (count, _) = row.solutions.filter(|_| !row.status.is_fault())?;
        Some(Self {
            count,
            settled: !matches!(row.status, Status::GaveUp | Status::Solved),
        })
    }

    fn allows(self, truth: u64) -> bool {
        if self.settled {
            self.count == truth
        } else {
            self.count <= truth
        }
    }

    fn text(self) -> String {
        format!(
            "{}{}",
            self.count,
            if self.settled { "" } else { " or more" }
        )
    }
}

impl Judge {
    pub fn new(entrants: &[Entrant], limits: &Limits) -> Self {
        Self {
            entrants: entrants.to_vec(),
            referees: REFEREES
                .iter()
                .flat_map(|name| Strategy::named(name))
                .map(|s| Guarded::new(&s))
                .collect(),
            limits: Limits {
                timeout: None,
                ..limits.clone().max_guesses(REFEREE_GUESSES)
            },
        }
    }

    /// Verifies `results[solver][place]` of every solver, and compares their counts.
    #[inline]
    pub fn judge(&mut self, puzzle: &Puzzle, results: &mut [Vec<Measurement>], place: usize) {
        results
            .iter_mut()
            .for_each(|rows| rows[place].verify(puzzle));
        let claims = || {
            results
                .iter()
                .zip(&self.entrants)
                .filter_map(|(rows, s)| Some((Claim::of(&rows[place])?, s)))
        };
        let Some(count) = claims()
            .find(|(claim, _)| claim.settled)
            .map(|(claim, _)| claim.count)
        else {
            return;
        };
        let is_disputed = claims().any(|(claim, _)| !claim.allows(count));
        let is_ours = claims().any(|(claim, entrant)| claim.settled && entrant.is_built_in());
        let mut is_denied = || {
            Claim::of(&self.referees[0].alone(puzzle, &self.limits))
                .is_some_and(|witness| !witness.allows(count))
        };
        if is_disputed || !is_ours && is_denied() {
            self.settle_dispute(puzzle, results, place);
        }
    }

    /// Blames those whom the referees contradict, or everyone if the referees cannot tell.
    #[cold]
    fn settle_dispute(&mut self, puzzle: &Puzzle, results: &mut [Vec<Measurement>], place: usize) {
        let rulings = self
            .referees
            .iter_mut()
            .filter_map(|referee| Claim::of(&referee.alone(puzzle, &self.limits)));
        let rulings: Vec<_> = rulings.collect();
        let truth = rulings
            .iter()
            .find(|ruling| ruling.settled || ruling.count >= self.limits.solutions)
            .map(|ruling| ruling.count);
        let truth = truth.filter(|&truth| rulings.iter().all(|ruling| ruling.allows(truth)));
        let said = results
            .iter()
            .zip(&self.entrants)
            .filter_map(|(rows, entrant)| {
                Some(format!(
                    "{} {}",
                    entrant.name(),
                    Claim::of(&rows[place])?.text()
                ))
            });
        let said = said.collect::<Vec<_>>().join(", ");
        for row in results.iter_mut().map(|rows| &mut rows[place]) {
            match (Claim::of(row), truth) {
                (Some(claim), Some(truth)) if !claim.allows(truth) => {
                    row.condemn(format!(
                        "counts disagree: {said}; the referees count {truth}"
                    ));
                }
                (Some(claim), None) if claim.settled => {
                    row.condemn(format!(
                        "counts disagree: {said}; the referees cannot tell which is right"
                    ));
                }
                _ => {}
            }
        }
    }
}
