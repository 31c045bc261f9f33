//! How many dead ends each attempt of a search may meet before it starts again.
//!
//! Attempts that grow without bound finish any search in the end. But on a large board that has a
//! solution, many short attempts find it much sooner than a long one.

const FIRST: u64 = if cfg!(test) { 3 } else { 256 };
/// The best length for finding a solution of a hard 25x25 board.
const SHORT: u64 = 12 * FIRST;
/// Until there is a solution, short attempts get this many times the dead ends of the longer ones.
const SHORT_SHARE: u64 = 4;

pub struct Restarts {
    /// The dead ends in a row that end the present attempt.
    pub allowed: u64,
    longest: u64,
    short_ones_left: u64,
}

impl Restarts {
    pub fn new() -> Self {
        Self {
            allowed: FIRST,
            longest: FIRST,
            short_ones_left: 0,
        }
    }

    pub fn begin_next(&mut self, seeks_first_solution: bool) {
        if seeks_first_solution && self.short_ones_left > 0 {
            self.short_ones_left -= 1;
            self.allowed = SHORT;
        } else {
            self.longest += self.longest.div_ceil(2);
            self.short_ones_left = self.longest / SHORT * SHORT_SHARE;
            self.allowed = self.longest;
        }
    }
}
