//! One solver on one puzzle, over all rounds.

use super::trace::Trace;
use crate::solver::Status;
use crate::stats;
use std::cmp::Reverse;

/// An answer's rarity is judged on this many rounds, so that very many stay linear.
const ROUNDS_POLLED: usize = 16;

#[derive(Clone, Copy)]
pub struct PuzzleRounds<'a> {
    /// The rounds, fastest first. There is at least one.
    pub(super) rounds: &'a [Trace],
    /// The round whose answer counts: a fault, else a gave-up, else one unlike the rest.
    worst: &'a Trace,
}

/// What a solver said about a puzzle, apart from the solution itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClaimedCount {
    pub status: Status,
    pub solutions: u32,
}

impl<'a> PuzzleRounds<'a> {
    #[inline]
    pub(super) fn new(rounds: &'a [Trace]) -> Self {
        let worst = match rounds {
            [only] => only,
            _ => worst(rounds),
        };
        Self { rounds, worst }
    }

    pub fn key(&self) -> u64 {
        self.worst.key
    }

    pub fn line(&self) -> u64 {
        self.worst.line.into()
    }

    pub fn clues(&self) -> usize {
        self.worst.clues()
    }

    pub fn rough_guesses(&self) -> f64 {
        self.worst.rough_guesses()
    }

    pub fn status(&self) -> Status {
        self.worst.status
    }

    pub fn answer(&self) -> ClaimedCount {
        ClaimedCount {
            status: self.status(),
            solutions: self.worst.answered.solutions(),
        }
    }

    pub fn gave_up(&self) -> bool {
        self.status() == Status::GaveUp
    }

    /// Whether it has a time, or a lower bound for one.
    pub fn is_timed(&self) -> bool {
        !self.status().is_fault()
    }

    pub fn fastest_ns(&self) -> f64 {
        self.rounds[0].ns.into()
    }

    /// The low bits of the fastest round's number.
    pub fn fastest_round(&self) -> u8 {
        self.rounds[0].round
    }

    /// How much longer the time would be without the fastest round.
    pub fn gap_ns(&self) -> f64 {
        match self.rounds {
            [fastest, second, ..] => (second.ns - fastest.ns).into(),
            _ => 0.0,
        }
    }

    pub fn median_ns(&self) -> f32 {
        match self.rounds {
            [only] => only.ns,
            all => all[stats::rank(all.len(), 0.5)].ns,
        }
    }

    pub fn mean_ns(&self) -> f64 {
        let total_ns: f64 = self.rounds.iter().map(|round| f64::from(round.ns)).sum();
        total_ns / self.rounds.len() as f64
    }

    /// Whether the search ran to its end, rather than to a limit that is not known here.
    fn counted_all(&self) -> bool {
        matches!(self.status(), Status::Unique | Status::Unsolvable)
    }

    fn found_more_than_exist_for(&self, other: &Self) -> bool {
        other.counted_all() && self.answer().solutions > other.answer().solutions
    }
}

fn worst(rounds: &[Trace]) -> &Trace {
    let first = &rounds[0];
    let answer = |round: &Trace| (round.status, round.answered.solutions());
    if rounds.iter().all(|round| answer(round) == answer(first)) {
        return first;
    }
    let polled = &rounds[..rounds.len().min(ROUNDS_POLLED)];
    let badness = |round: &&Trace| {
        let agreeing = polled.iter().filter(|other| answer(other) == answer(round));
        let gave_up = round.status == Status::GaveUp;
        (round.status.is_fault(), gave_up, Reverse(agreeing.count()))
    };
    rounds.iter().max_by_key(badness).unwrap_or(first)
}

/// The entries of two histories for the same puzzle.
#[derive(Clone, Copy)]
pub struct PairedRounds<'a> {
    pub one: PuzzleRounds<'a>,
    pub other: PuzzleRounds<'a>,
}

impl PairedRounds<'_> {
    pub fn both_timed(&self) -> bool {
        self.one.is_timed() && self.other.is_timed()
    }

    pub fn both_answered(&self) -> bool {
        self.one.status().is_answer() && self.other.status().is_answer()
    }

    /// Whether the two answers cannot both be right, whatever limits they were counted to.
    pub fn is_contradiction(&self) -> bool {
        let Self { one, other } = self;
        if !self.both_answered() {
            return false;
        }
        let is_unique = one.status() == Status::Unique || other.status() == Status::Unique;
        let solutions_differ = (one.worst.answered).is_another_solution_than(other.worst.answered);
        (is_unique && solutions_differ)
            || one.found_more_than_exist_for(other)
            || other.found_more_than_exist_for(one)
    }

    /// Whether both finished, after different numbers of guesses.
    pub fn guesses_differ(&self) -> bool {
        self.both_answered() && self.one.worst.guesses != self.other.worst.guesses
    }
}
