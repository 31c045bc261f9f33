//! One thread's solvers, and the changes to a puzzle that they test.

use crate::grid::units::{CellSet, PEERS, members};
use crate::grid::{Grid, Puzzle};
use crate::rng::Rng;
use crate::solver::{End, Limits, Outcome, Simd, SimdBatch, Solver};
use crate::system::cpu::SimdLevel;

/// Listing more solutions takes longer than testing each clue that they leave in doubt.
const MOST_SOLUTIONS_LISTED: u64 = 200;

/// What to do with a board that has too many solutions to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LooseBoards {
    Test,
    /// One more clue seldom makes such a board hard.
    Skip,
}

pub struct Explorer {
    pub single: Simd,
    batch: SimdBatch,
    outcomes: Vec<Outcome>,
}

impl Explorer {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            single: Simd::new(level),
            batch: SimdBatch::new(level),
            outcomes: Vec::new(),
        }
    }

    /// Counts to two solutions of each board.
    pub fn solve_all(&mut self, boards: &[Puzzle]) -> &[Outcome] {
        self.batch
            .solve_batch(boards, &Limits::default(), &mut self.outcomes);
        &self.outcomes
    }

    /// Appends every puzzle with one solution that has so many more clues, all in `cells`.
    pub fn add_clues(
        &mut self,
        board: &Grid,
        clues: usize,
        cells: CellSet,
        loose: LooseBoards,
        found: &mut Vec<Puzzle>,
    ) {
        match clues {
            0 => self.keep_unique(vec![Puzzle(*board)], found),
            1 => self.add_last_clue(board, cells, loose, found),
            _ => {
                for (cell, digit) in candidates(board, cells) {
                    let later = cells >> cell >> 1 << cell << 1;
                    if later != 0 {
                        self.add_clues(&with(board, cell, digit), clues - 1, later, loose, found);
                    }
                }
            }
        }
    }

    /// A clue that just one solution has makes the board a puzzle, and one that two have does not.
    fn add_last_clue(
        &mut self,
        board: &Grid,
        cells: CellSet,
        loose: LooseBoards,
        found: &mut Vec<Puzzle>,
    ) {
        // There is room for 16 digits, so that `% 16` replaces a bounds check.
        let mut solutions_with = [[0u16; 16]; 81];
        let limits = Limits::default().solutions(MOST_SOLUTIONS_LISTED);
        let listed = self
            .single
            .enumerate(&Puzzle(*board), &limits, &mut |solution| {
                for (by_digit, digit) in solutions_with.iter_mut().zip(solution.0) {
                    by_digit[usize::from(digit % 16)] += 1;
                }
            });
        let with_solutions = |fewest: u16| {
            let counts = &solutions_with;
            candidates(board, cells)
                .filter(move |&(cell, digit)| {
                    (fewest..=1).contains(&counts[cell][usize::from(digit)])
                })
                .map(|(cell, digit)| Puzzle(with(board, cell, digit)))
        };
        if listed.end == End::Exhausted {
            found.extend(with_solutions(1));
        } else if loose == LooseBoards::Test {
            self.keep_unique(with_solutions(0).collect(), found);
        }
    }

    fn keep_unique(&mut self, boards: Vec<Puzzle>, found: &mut Vec<Puzzle>) {
        let outcomes = self.solve_all(&boards);
        let unique = boards
            .into_iter()
            .zip(outcomes)
            .filter(|(_, it)| it.solutions == 1);
        found.extend(unique.map(|(puzzle, _)| puzzle));
    }

    /// The clues of which each alone can go.
    pub fn redundant_clues(&mut self, puzzle: &Grid) -> Vec<usize> {
        let clues: Vec<_> = members(clues_of(puzzle)).collect();
        let without: Vec<_> = clues
            .iter()
            .map(|&cell| Puzzle(with(puzzle, cell, 0)))
            .collect();
        let tested = clues.into_iter().zip(self.solve_all(&without));
        tested
            .filter(|(_, it)| it.solutions == 1)
            .map(|(cell, _)| cell)
            .collect()
    }

    /// Takes clues away in random order, until none can go.
    pub fn minimise(&mut self, mut puzzle: Grid, rng: &mut Rng) -> Grid {
        let mut redundant = self.redundant_clues(&puzzle);
        rng.shuffle(&mut redundant);
        for cell in redundant {
            let lesser = with(&puzzle, cell, 0);
            if !self
                .single
                .has_solution_without(&Puzzle(lesser), cell, puzzle.0[cell])
            {
                puzzle = lesser;
            }
        }
        puzzle
    }
}

fn with(board: &Grid, cell: usize, digit: u8) -> Grid {
    let mut changed = *board;
    changed.0[cell] = digit;
    changed
}

pub fn without(board: &Grid, cells: CellSet) -> Grid {
    members(cells).fold(*board, |board, cell| with(&board, cell, 0))
}

pub fn clues_of(board: &Grid) -> CellSet {
    (0..81)
        .map(|cell| CellSet::from(board.0[cell] != 0) << cell)
        .sum()
}

/// Every choice of so many of the cells.
pub fn choices(cells: CellSet, count: usize) -> Vec<CellSet> {
    let Some(fewer) = count.checked_sub(1) else {
        return vec![0];
    };
    let ending_in = |last: usize| {
        choices(cells & ((1 << last) - 1), fewer)
            .into_iter()
            .map(move |it| it | 1 << last)
    };
    members(cells).flat_map(ending_in).collect()
}

/// Each blank among the cells, with each digit that no clue beside it has.
fn candidates(board: &Grid, cells: CellSet) -> impl Iterator<Item = (usize, u8)> + use<> {
    let mut open = [cells & !clues_of(board); 10];
    for cell in members(clues_of(board)) {
        open[usize::from(board.0[cell])] &= !PEERS[cell];
    }
    (1..=9).flat_map(move |digit| members(open[usize::from(digit)]).map(move |cell| (cell, digit)))
}
