//! Trial-and-error depth and backdoors, against their definitions.

use crate::shared;
use sudoku_bench::{Limits, Puzzle, RateOptions, Strategy, input};

/// The candidates of each cell. Singles are applied in the plainest way.
#[derive(Clone, Copy, PartialEq)]
struct Marks([u16; 81]);

fn unit(index: usize) -> [usize; 9] {
    let number = index % 9;
    std::array::from_fn(|place| match index / 9 {
        0 => number * 9 + place,
        1 => place * 9 + number,
        _ => (number / 3 * 3 + place / 3) * 9 + number % 3 * 3 + place % 3,
    })
}

impl Marks {
    fn of(puzzle: &Puzzle) -> Self {
        Self(
            puzzle
                .digits()
                .map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) }),
        )
    }

    fn with(mut self, cell: usize, digits: u16) -> Self {
        self.0[cell] &= digits;
        self
    }

    fn is_solved(&self) -> bool {
        self.0.iter().all(|digits| digits.is_power_of_two())
    }

    /// `None` on a contradiction.
    fn after_singles(mut self) -> Option<Self> {
        loop {
            let before = self;
            for cells in (0..27).map(unit) {
                for digit in (0..9).map(|digit| 1 << digit) {
                    let mut places = cells.iter().filter(|&&cell| self.0[cell] & digit != 0);
                    let first = *places.next()?;
                    if places.next().is_none() {
                        self.0[first] = digit;
                    } else if let Some(&filled) = cells.iter().find(|&&cell| self.0[cell] == digit)
                    {
                        cells.iter().for_each(|&cell| self.0[cell] &= !digit);
                        self.0[filled] = digit;
                    }
                }
            }
            if self == before {
                return (!self.0.contains(&0)).then_some(self);
            }
        }
    }

    fn after_trials(mut self, depth: u32) -> Option<Self> {
        self = self.after_singles()?;
        if depth == 0 {
            return Some(self);
        }
        loop {
            let before = self;
            for (cell, digit) in (0..729).map(|candidate| (candidate / 9, 1 << (candidate % 9))) {
                let is_open = self.0[cell] & digit != 0 && self.0[cell] != digit;
                if is_open && self.with(cell, digit).after_trials(depth - 1).is_none() {
                    self = self.with(cell, !digit).after_singles()?;
                }
            }
            if self == before {
                return Some(self);
            }
        }
    }

    fn opens_with(self, digits: u32, solution: &Self) -> bool {
        let board = self.after_singles().unwrap();
        let mut open = (0..81).filter(|&cell| board.0[cell] != solution.0[cell]);
        board.is_solved()
            || (digits > 0
                && open.any(|cell| {
                    board
                        .with(cell, solution.0[cell])
                        .opens_with(digits - 1, solution)
                }))
    }
}

fn puzzles(name: &str) -> impl Iterator<Item = Puzzle> {
    input::open(name).unwrap().puzzles().map(Result::unwrap)
}

fn measured(puzzle: Puzzle) -> [String; 2] {
    let options = RateOptions::default()
        .full(false)
        .depth(true)
        .backdoor(true);
    let measures = options.rate(&puzzle.into(), &Limits::default()).unwrap();
    [measures.depth(), measures.backdoor()].map(|degree| degree.unwrap().to_string())
}

#[test]
fn both_measures_follow_their_definitions() {
    let mut seen = std::collections::BTreeSet::new();
    let hard = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/hard.txt");
    for puzzle in puzzles("starter")
        .step_by(10)
        .chain(puzzles(hard).take(2))
        .chain(puzzles("escargot"))
    {
        let solved = Strategy::named("dlx")
            .unwrap()
            .solver()
            .solve(&puzzle, &Limits::default());
        let solution = Marks::of(&Puzzle::new(solved.first.unwrap()).unwrap());
        let start = Marks::of(&puzzle);
        let depth = (0..).find(|&depth| start.after_trials(depth).unwrap().is_solved());
        let backdoor = (0..).find(|&digits| start.opens_with(digits, &solution));
        let expected = [depth, backdoor].map(|degree| degree.unwrap().to_string());
        assert_eq!(measured(puzzle), expected, "{puzzle}");
        seen.insert(depth.unwrap());
    }
    assert_eq!(Vec::from_iter(seen), [0, 1, 2]);
}

#[test]
fn easter_monster_needs_three_digits() {
    let monster = puzzles("easter-monster").next().unwrap();
    assert_eq!(measured(monster), ["2", "3"]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_known_depths_are_found() {
    let answers = shared::lines_of("answers/depths.txt");
    assert!(answers.len() > 100);
    for line in answers {
        let (puzzle, depth) = line.split_once(':').unwrap();
        assert_eq!(measured(puzzle.parse().unwrap())[0], depth, "{puzzle}");
    }
}
