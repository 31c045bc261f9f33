//! Decides, outside the timer, which answers to one puzzle are wrong.

use crate::bench::entrants::entrant::Entrant;
use crate::grid::AnyPuzzle;
use crate::solver::timed::TimedSolver;
use crate::solver::{Limits, Measurement, Status, Strategy};
use std::fmt;

/// Independent of each other, and quick. The first is also the witness for others' solvers.
const REFEREES: [&str; 2] = ["simd", "dlx"];
/// A budget in guesses keeps verdicts the same on every machine.
const REFEREE_GUESSES: u64 = 5_000_000;

/// What a row says about the count, up to the limit.
#[derive(Clone, Copy)]
struct CountClaim {
    count: u64,
    /// If not, the solver gave up or stopped at a lower limit of its own, and there may be more.
    is_settled: bool,
}

impl CountClaim {
    fn of(result: &Measurement, limit: u64) -> Option<Self> {
        if result.status.is_fault() {
            return None;
        }
        let count = result.count?;
        let is_settled = match result.status {
            Status::GaveUp => false,
            // With no solution to show for it, it must be checked as a count.
            Status::Solved => result.solution.is_none(),
            _ => !count.capped || count.solutions >= limit,
        };
        Some(Self {
            count: count.solutions,
            is_settled,
        })
    }

    fn allows(self, truth: u64) -> bool {
        if self.is_settled {
            self.count == truth
        } else {
            self.count <= truth
        }
    }
}

impl fmt::Display for CountClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.is_settled { "" } else { " or more" };
        write!(f, "{}{more}", self.count)
    }
}

/// Every solver's answer to one puzzle.
pub struct PuzzleAnswers<'a> {
    /// By solver, then by puzzle.
    pub results: &'a mut [Vec<Measurement>],
    pub place: usize,
}

impl PuzzleAnswers<'_> {
    fn each(&mut self) -> impl Iterator<Item = &mut Measurement> {
        let place = self.place;
        self.results.iter_mut().map(move |all| &mut all[place])
    }

    fn claims<'j>(&self, judge: &'j Judge) -> impl Iterator<Item = (CountClaim, &'j Entrant)> {
        let claim =
            |results: &[Measurement]| CountClaim::of(&results[self.place], judge.limits.solutions);
        let all = self.results.iter().zip(&judge.entrants);
        all.filter_map(move |(results, entrant)| Some((claim(results)?, entrant)))
    }
}

pub struct Judge {
    entrants: Vec<Entrant>,
    referees: [TimedSolver; 2],
    limits: Limits,
}

impl Judge {
    pub fn new(entrants: &[Entrant], limits: &Limits) -> Self {
        let referee =
            |name| TimedSolver::new(&Strategy::named(name).expect("referees are built in"));
        Self {
            entrants: entrants.to_vec(),
            referees: REFEREES.map(referee),
            limits: Limits {
                timeout: None,
                ..limits.clone().max_guesses(REFEREE_GUESSES)
            },
        }
    }

    /// Verifies every solution, and compares the counts.
    #[inline]
    pub fn judge(&mut self, puzzle: &AnyPuzzle, mut answers: PuzzleAnswers) {
        for (answer, entrant) in answers.each().zip(&self.entrants) {
            entrant.verify(answer, puzzle);
        }
        if self.is_in_doubt(puzzle, &answers) {
            self.settle_dispute(puzzle, answers);
        }
    }

    #[inline]
    fn is_in_doubt(&mut self, puzzle: &AnyPuzzle, answers: &PuzzleAnswers) -> bool {
        let claims = || answers.claims(self);
        let Some((first, _)) = claims().find(|(claim, _)| claim.is_settled) else {
            return self.has_too_high_a_count(puzzle, answers);
        };
        if claims().any(|(claim, _)| !claim.allows(first.count)) {
            return true;
        }
        if claims().any(|(claim, entrant)| claim.is_settled && entrant.is_built_in()) {
            return false;
        }
        let witness = self.referees[0].alone(puzzle, &self.limits);
        let witness = CountClaim::of(&witness, self.limits.solutions);
        witness.is_some_and(|witness| !witness.allows(first.count))
    }

    /// A program that stops at a limit of its own has shown only one of the solutions that it counted.
    fn has_too_high_a_count(&mut self, puzzle: &AnyPuzzle, answers: &PuzzleAnswers) -> bool {
        let all = answers
            .results
            .iter()
            .map(|results| &results[answers.place]);
        let multiple = all.filter(|result| result.status == Status::Multiple);
        let Some(most) = multiple.filter_map(|it| Some(it.count?.solutions)).max() else {
            return false;
        };
        let limits = self.limits.clone().solutions(most);
        let witness = CountClaim::of(&self.referees[0].alone(puzzle, &limits), most);
        witness.is_some_and(|witness| witness.is_settled && witness.count < most)
    }

    /// The count on which the referees agree.
    fn truth(&mut self, puzzle: &AnyPuzzle) -> Option<u64> {
        let mut rulings = Vec::new();
        for referee in &mut self.referees {
            let ruling = referee.alone(puzzle, &self.limits);
            rulings.extend(CountClaim::of(&ruling, self.limits.solutions));
        }
        let is_final =
            |ruling: &&CountClaim| ruling.is_settled || ruling.count >= self.limits.solutions;
        let count = rulings.iter().find(is_final)?.count;
        let all_agree = rulings.iter().all(|ruling| ruling.allows(count));
        all_agree.then_some(count)
    }

    /// Blames those whom the referees contradict, or everyone if the referees cannot tell.
    #[cold]
    fn settle_dispute(&mut self, puzzle: &AnyPuzzle, mut answers: PuzzleAnswers) {
        let truth = self.truth(puzzle);
        let said = answers.claims(self);
        let said = said.map(|(claim, entrant)| format!("{} {claim}", entrant.name()));
        let said = said.collect::<Vec<_>>().join(", ");
        let ruling = match truth {
            Some(truth) => format!("count {truth}"),
            None => "cannot tell which is right".into(),
        };
        for answer in answers.each() {
            let is_to_blame = match (CountClaim::of(answer, self.limits.solutions), truth) {
                (Some(claim), Some(truth)) => !claim.allows(truth),
                (Some(claim), None) => claim.is_settled,
                (None, _) => false,
            };
            if is_to_blame {
                answer.condemn(format!("counts disagree: {said}; the referees {ruling}"));
            }
        }
    }
}
