//! One row in memory.

use crate::bench::results::sample::RowSample;
use crate::grid::AnyGrid;
use crate::solver::Status;
use xxhash_rust::xxh3::xxh3_64;

/// The low bits of a key hold the number of clues.
const CLUE_BITS: u64 = 0x3ff;
/// Marks a [`SolutionDigest`] that holds the hash of the one solution, and not a count.
const ONE_SOLUTION: u32 = 1 << 31;

/// What analysis needs of a row. There is one for each, so its size decides how large a file can
/// be reported on.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    /// A hash of the puzzle. Equal keys are the same puzzle; their order is random.
    pub key: u64,
    pub line: u32,
    pub ns: f32,
    pub answered: SolutionDigest,
    /// The guesses, in a code that is exact for few of them.
    pub guesses: u16,
    /// The low bits of the round's number: rounds that far apart may as well be left out together.
    pub round: u8,
    pub status: Status,
}

const _: () = assert!(size_of::<Trace>() == 24);

impl Trace {
    #[inline]
    pub fn new(
        puzzle: &AnyGrid,
        line: u64,
        round: u32,
        sample: RowSample,
        answered: SolutionDigest,
    ) -> Self {
        Self {
            key: puzzle.fingerprint(0) & !CLUE_BITS | puzzle.clues() as u64,
            line: u32::try_from(line).unwrap_or(u32::MAX),
            ns: sample.time_for_puzzle().map_or(0.0, |time| time.ns as f32),
            answered,
            guesses: guess_code(sample.guesses.unwrap_or(0)),
            round: round as u8,
            status: sample.status,
        }
    }

    /// A trace that stands for several rows: the first, with the time of all and the worst of them.
    pub(super) fn sum(rows: &[Self]) -> Self {
        let statuses = rows.iter().map(|row| row.status);
        let worst = statuses.max_by_key(|&it| (it.is_fault(), it == Status::GaveUp));
        let most_solutions = rows.iter().map(|row| row.answered.solutions()).max();
        Self {
            ns: rows.iter().map(|row| f64::from(row.ns)).sum::<f64>() as f32,
            status: worst.unwrap_or(rows[0].status),
            answered: SolutionDigest(most_solutions.unwrap_or(0)),
            ..rows[0]
        }
    }

    /// Right to within 5%.
    pub fn rough_guesses(&self) -> f64 {
        match self.guesses.checked_sub(EXACT_GUESSES) {
            None => self.guesses.into(),
            Some(code) => ((f64::from(code / LOW_GUESSES) + 0.5) / STEPS_OF_A_DOUBLING).exp2(),
        }
    }

    pub fn clues(&self) -> usize {
        (self.key & CLUE_BITS) as usize
    }
}

/// The code of more guesses than these holds their logarithm, and their remainder by `LOW_GUESSES`,
/// which shows nearly any change.
const EXACT_GUESSES: u16 = 1 << 15;
const LOW_GUESSES: u16 = 64;
const STEPS_OF_A_DOUBLING: f64 = 8.0;

#[inline]
fn guess_code(guesses: u64) -> u16 {
    if guesses < EXACT_GUESSES.into() {
        return guesses as u16;
    }
    let steps = ((guesses as f64).log2() * STEPS_OF_A_DOUBLING) as u16;
    EXACT_GUESSES
        + steps.min(EXACT_GUESSES / LOW_GUESSES - 1) * LOW_GUESSES
        + guesses as u16 % LOW_GUESSES
}

/// A count of solutions. Only a lone solution must be the same for every solver, so a count of one
/// is stored as that solution's hash, if the row has one to trust.
#[derive(Clone, Copy, Debug)]
pub struct SolutionDigest(u32);

impl SolutionDigest {
    #[inline]
    pub fn new(solutions: u64, solution: Option<&str>) -> Self {
        match solution {
            Some(text) if solutions == 1 => Self(xxh3_64(text.as_bytes()) as u32 | ONE_SOLUTION),
            _ => Self(solutions.min(u64::from(ONE_SOLUTION - 1)) as u32),
        }
    }

    fn has_solution(self) -> bool {
        self.0 & ONE_SOLUTION != 0
    }

    pub fn solutions(self) -> u32 {
        if self.has_solution() { 1 } else { self.0 }
    }

    pub fn is_another_solution_than(self, other: Self) -> bool {
        self.has_solution() && other.has_solution() && self.0 != other.0
    }
}
