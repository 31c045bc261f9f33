//! How many puzzles a program needs before it runs at its full speed.
//!
//! A program that compiles itself as it runs, or builds tables at first use, is slow on its first
//! puzzles. That is start-up, so each of its processes gets so many before any that is timed.

use crate::grid::{AnyPuzzle, PuzzleKind, samples};
use std::time::Duration;

/// The puzzles repeat after so many, so that two segments of them are equal work.
const CYCLE: usize = 16;
/// A slow phase can be flat, so a steady pace is believed only after this long and so many puzzles.
const SHORTEST_SEARCH: Duration = Duration::from_millis(400);
const FEWEST_PUZZLES: usize = 256;
/// A segment is cold if it is this many times slower than the last. Noise makes up to 1.4.
const COLD: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarmUp {
    /// The number of untimed puzzles, which is at least one.
    pub puzzles: usize,
    /// The time for one of them, once the program is warm.
    pub pace: Duration,
    /// What a cold process loses in all.
    pub penalty: Duration,
}

pub fn puzzles(kind: PuzzleKind, count: usize) -> Vec<AnyPuzzle> {
    let cycle: Vec<_> = samples::warm_ups(kind).take(CYCLE).collect();
    cycle.into_iter().cycle().take(count).collect()
}

/// The bounds of a search for a program's full speed.
pub struct WarmUpSearch {
    pub longest: Duration,
    pub most_puzzles: usize,
    /// How far two times for the same work may differ, however little that work is.
    pub noise: Duration,
}

/// Some puzzles that follow each other in the life of a process.
#[derive(Clone, Copy, Default)]
struct WarmUpStretch {
    puzzles: usize,
    time: Duration,
    /// The puzzles and the time up to its end.
    end: usize,
    end_time: Duration,
}

impl WarmUpStretch {
    fn pace(&self) -> Duration {
        self.time.div_f64(self.puzzles as f64)
    }

    /// The time beyond what its puzzles take at this pace.
    fn excess(&self, pace: Duration) -> Duration {
        self.time.saturating_sub(pace.mul_f64(self.puzzles as f64))
    }
}

impl WarmUpSearch {
    /// `time_for` gives the time that a new process takes for so many [`puzzles`], which it is asked
    /// in rising order. `None` if the program does not solve even one.
    pub fn run(&self, mut time_for: impl FnMut(usize) -> Option<Duration>) -> Option<WarmUp> {
        let mut segments: Vec<WarmUpStretch> = Vec::new();
        while let Some(end) = self.next_end(&segments)
            && let Some(end_time) = time_for(end)
        {
            let last = segments.last().copied().unwrap_or_default();
            segments.push(WarmUpStretch {
                puzzles: end - last.end,
                time: end_time.saturating_sub(last.end_time),
                end,
                end_time,
            });
        }
        let last = segments.last()?;
        let pace = last.pace();
        let cold = || segments.iter().filter(|it| self.is_cold(it, pace));
        // A compiler goes on for a while after its gains have sunk into the noise.
        let puzzles = cold().next_back().map_or(1, |segment| 2 * segment.end);
        Some(WarmUp {
            puzzles: puzzles.min(last.end),
            pace,
            penalty: cold().map(|segment| segment.excess(pace)).sum(),
        })
    }

    fn is_cold(&self, segment: &WarmUpStretch, pace: Duration) -> bool {
        segment.pace() > pace.mul_f64(COLD) && segment.excess(pace) > self.noise
    }

    fn next_end(&self, segments: &[WarmUpStretch]) -> Option<usize> {
        let Some((last, earlier)) = segments.split_last() else {
            return Some(1);
        };
        let shortest = SHORTEST_SEARCH.max(self.noise * 4);
        let is_steady = earlier
            .last()
            .is_some_and(|it| !self.is_cold(it, last.pace()));
        if is_steady && last.end_time >= shortest && last.end >= FEWEST_PUZZLES {
            return None;
        }
        let end = match last.end {
            1 => CYCLE,
            end if last.end_time < self.noise => end * 16,
            end if last.end_time < shortest / 3 => end * 4,
            end => end * 2,
        };
        // The first puzzle may have paid for tables, and says little about the next.
        let to_come = match last.end {
            1 => last.time,
            _ => last.pace().mul_f64((end - last.end) as f64),
        };
        (last.end_time + to_come < self.longest && end <= self.most_puzzles).then_some(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `micros` gives the time for the puzzle at each place.
    fn search(micros: impl Fn(usize) -> u64) -> WarmUp {
        let search = WarmUpSearch {
            longest: Duration::from_secs(3),
            most_puzzles: 1 << 20,
            noise: Duration::from_millis(2),
        };
        let time_for = |count| Some(Duration::from_micros((0..count).map(&micros).sum()));
        search.run(time_for).unwrap()
    }

    #[test]
    fn a_steady_program_needs_one_puzzle_even_if_the_machine_changes_its_speed() {
        let found = search(|place| if place < 5000 { 13 } else { 10 });
        assert_eq!((found.puzzles, found.penalty), (1, Duration::ZERO));
        assert_eq!(found.pace, Duration::from_micros(10));
    }

    #[test]
    fn a_slow_phase_is_outlasted_whether_it_fades_or_ends_at_once() {
        let sudden = search(|place| if place < 40 { 20_000 } else { 50 });
        assert!((40..=512).contains(&sudden.puzzles), "{sudden:?}");
        assert_eq!(sudden.penalty.as_millis(), 798);

        let fading = search(|place| 5 + 20_000 / (place as u64 + 20));
        assert!(fading.puzzles >= 8000, "{fading:?}");
    }

    #[test]
    fn tables_that_are_built_at_first_use_need_no_long_warm_up() {
        let found = search(|place| if place == 0 { 900_000 } else { 100 });
        assert_eq!((found.puzzles, found.penalty.as_millis()), (2, 899));
    }
}
