//! One solver on one puzzle, in 32 bytes.

use crate::puzzle::AnyGrid;
use crate::results::RawRow;
use crate::results::Status;
use crate::support::stats;
use std::cmp::Reverse;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// An answer's rarity is judged on this many rounds, so that joining very many stays linear.
const ROUNDS_POLLED: usize = 16;

/// One row while a file is being read; after that, all the rounds of a puzzle.
#[derive(Clone, Copy)]
pub struct Entry {
    /// A hash of the puzzle and its line. Equal keys are the same puzzle; their order is random.
    pub key: u64,
    pub line: u32,
    pub mean_ns: f32,
    pub median_ns: f32,
    pub solutions: u32,
    solution_hash: u32,
    pub clues: u16,
    /// The worst of the rounds.
    pub status: Status,
}

// There is one for each row, so this size decides how large a file can be reported on.
const _: () = assert!(size_of::<Entry>() == 32);

/// What a solver said about a puzzle, apart from the solution itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub status: Status,
    pub solutions: u32,
}

impl Entry {
    #[inline]
    pub fn new(row: &RawRow, puzzle: &AnyGrid) -> Self {
        let ns = row
            .sample
            .time_for_puzzle()
            .map_or(0.0, |time| time.ns as f32);
        Self {
            key: xxh3_64_with_seed(puzzle.digits(), row.line),
            line: saturated(row.line),
            mean_ns: ns,
            median_ns: ns,
            solutions: saturated(row.solutions.unwrap_or(0)),
            solution_hash: xxh3_64(row.solution.as_bytes()) as u32,
            clues: puzzle.clues() as u16,
            status: row.sample.status,
        }
    }

    /// One entry for the rounds of a puzzle: at least one, sorted by time.
    pub fn joined(rounds: &[Self]) -> Self {
        let total_ns: f64 = rounds.iter().map(|round| f64::from(round.mean_ns)).sum();
        Self {
            mean_ns: (total_ns / rounds.len() as f64) as f32,
            median_ns: rounds[stats::rank(rounds.len(), 0.5)].median_ns,
            ..*worst(rounds)
        }
    }

    pub fn answer(&self) -> Answer {
        Answer {
            status: self.status,
            solutions: self.solutions,
        }
    }

    pub fn gave_up(&self) -> bool {
        self.status == Status::GaveUp
    }

    /// Whether it has a time, or a lower bound for one.
    pub fn is_timed(&self) -> bool {
        !self.status.is_fault()
    }

    /// Whether the search ran to its end, rather than to a limit that is not known here.
    fn counted_all(&self) -> bool {
        matches!(self.status, Status::Unique | Status::Unsolvable)
    }

    fn found_more_than_exist_for(&self, other: &Self) -> bool {
        other.counted_all() && self.solutions > other.solutions
    }
}

/// The round to show: a fault, else a gave-up, else one that counted otherwise than the rest.
fn worst(rounds: &[Entry]) -> &Entry {
    let polled = &rounds[..rounds.len().min(ROUNDS_POLLED)];
    let badness = |round: &&Entry| {
        let agreeing = polled
            .iter()
            .filter(|other| other.solutions == round.solutions);
        let rarity = Reverse(agreeing.count());
        (round.status.is_fault(), round.gave_up(), rarity)
    };
    let worst = rounds.iter().max_by_key(badness);
    worst.expect("a puzzle has at least one round")
}

fn saturated(number: u64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

/// The entries of two series for the same puzzle.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub one: &'a Entry,
    pub other: &'a Entry,
}

impl Pair<'_> {
    pub fn both_timed(&self) -> bool {
        self.one.is_timed() && self.other.is_timed()
    }

    pub fn both_answered(&self) -> bool {
        self.one.status.is_answer() && self.other.status.is_answer()
    }

    /// Whether the two answers cannot both be right, whatever limits they were counted to.
    pub fn is_contradiction(&self) -> bool {
        let Self { one, other } = self;
        if !self.both_answered() {
            return false;
        }
        let has_another_solution = one.status == Status::Unique
            && other.solutions == 1
            && one.solution_hash != other.solution_hash;
        has_another_solution
            || one.found_more_than_exist_for(other)
            || other.found_more_than_exist_for(one)
    }
}

/// The puzzles that two lists share. Both lists must be sorted by key, with no key twice.
pub struct Pairs<'a> {
    ones: &'a [Entry],
    others: &'a [Entry],
}

impl<'a> Pairs<'a> {
    pub fn new(ones: &'a [Entry], others: &'a [Entry]) -> Self {
        Self { ones, others }
    }
}

impl<'a> Iterator for Pairs<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        loop {
            let (one, later_ones) = self.ones.split_first()?;
            let (other, later_others) = self.others.split_first()?;
            if one.key <= other.key {
                self.ones = later_ones;
            }
            if other.key <= one.key {
                self.others = later_others;
            }
            if one.key == other.key {
                return Some(Pair { one, other });
            }
        }
    }
}
