//! Sorts records into puzzles, which solvers may see, and refusals, which they may not.

use crate::grid::{AnyGrid, AnyPuzzle};
use crate::input::{Block, Stored};
use crate::solver::{Measurement, Status};
use std::ops::Range;

/// A record that is malformed, or whose givens clash.
pub struct Refusal {
    /// The record's place in its block.
    index: usize,
    pub grid: Option<AnyGrid>,
    pub result: Measurement,
}

struct StoredSolution {
    index: usize,
    solution: Stored,
}

/// A range of a block's records. The puzzles lie side by side, as a batch solver wants them, and
/// whatever only some records have is listed apart, in their order.
#[derive(Default)]
pub struct Admitted {
    pub puzzles: Vec<AnyPuzzle>,
    items: Range<usize>,
    refusals: Vec<Refusal>,
    stored_solutions: Vec<StoredSolution>,
    /// Kept only so that its memory is used again.
    grids: Vec<AnyGrid>,
}

/// One record.
pub struct AdmittedRecord<'a> {
    /// Its place in its block.
    pub index: usize,
    /// Its place in [`Admitted::puzzles`], or why it has none.
    pub puzzle: Result<usize, &'a Refusal>,
    pub stored_solution: Option<&'a Result<AnyGrid, String>>,
}

impl Admitted {
    /// Replaces the contents with these records.
    pub fn read(&mut self, block: &Block, items: Range<usize>) {
        self.items = items;
        self.puzzles.clear();
        self.refusals.clear();
        self.stored_solutions.clear();
        self.decode(block);
        self.refuse_clashes();
    }

    fn decode(&mut self, block: &Block) {
        let note = |index, extra| match extra {
            Ok(solution) => {
                let stored = StoredSolution { index, solution };
                self.stored_solutions.push(stored);
            }
            Err(cause) => self.refusals.push(Refusal {
                index,
                grid: None,
                result: Measurement::unanswered(Status::Malformed, cause),
            }),
        };
        block.decode_all(self.items.clone(), &mut self.grids, note);
    }

    /// Makes a puzzle of each grid whose givens do not clash.
    fn refuse_clashes(&mut self) {
        let malformed: Vec<_> = self.refusals.iter().map(|refusal| refusal.index).collect();
        let has_grid = |index: &usize| malformed.binary_search(index).is_err();
        self.puzzles.reserve(self.grids.len());
        for (index, grid) in self
            .items
            .clone()
            .filter(has_grid)
            .zip(self.grids.drain(..))
        {
            if grid.has_clash() {
                self.refusals.push(clash(index, grid));
            } else {
                self.puzzles.push(AnyPuzzle(grid));
            }
        }
        self.refusals.sort_by_key(|refusal| refusal.index);
    }

    /// The number of puzzles among the records before the one at `index` of the block.
    pub fn puzzles_before(&self, index: usize) -> usize {
        index - self.items.start - self.refusals_before(index)
    }

    /// The number of records from this one on that are puzzles with no stored solution.
    pub fn plain_run(&self, index: usize) -> usize {
        let later = self.entries(index..self.items.end);
        let refusal = later.refusals.first().map(|it| it.index);
        let stored = later.stored_solutions.first().map(|it| it.index);
        refusal
            .into_iter()
            .chain(stored)
            .min()
            .unwrap_or(self.items.end)
            - index
    }

    fn refusals_before(&self, index: usize) -> usize {
        let refusals = &self.refusals;
        refusals.partition_point(|refusal| refusal.index < index)
    }

    /// The records at these places of the block.
    #[inline]
    pub fn entries(&self, items: Range<usize>) -> AdmittedRecords<'_> {
        let stored = &self.stored_solutions;
        let stored_before = stored.partition_point(|stored| stored.index < items.start);
        AdmittedRecords {
            next_puzzle: self.puzzles_before(items.start),
            refusals: &self.refusals[self.refusals_before(items.start)..],
            stored_solutions: &stored[stored_before..],
            items,
        }
    }
}

/// Walks the records, and the lists that only some of them are in, side by side.
pub struct AdmittedRecords<'a> {
    items: Range<usize>,
    next_puzzle: usize,
    refusals: &'a [Refusal],
    stored_solutions: &'a [StoredSolution],
}

impl<'a> Iterator for AdmittedRecords<'a> {
    type Item = AdmittedRecord<'a>;

    #[inline]
    fn next(&mut self) -> Option<AdmittedRecord<'a>> {
        let index = self.items.next()?;
        let puzzle = match self.refusals {
            [refusal, later @ ..] if refusal.index == index => {
                self.refusals = later;
                Err(refusal)
            }
            _ => {
                let place = self.next_puzzle;
                self.next_puzzle += 1;
                Ok(place)
            }
        };
        let stored_solution = match self.stored_solutions {
            [stored, later @ ..] if stored.index == index => {
                self.stored_solutions = later;
                Some(&*stored.solution)
            }
            _ => None,
        };
        Some(AdmittedRecord {
            index,
            puzzle,
            stored_solution,
        })
    }
}

#[cold]
fn clash(index: usize, grid: AnyGrid) -> Refusal {
    Refusal {
        index,
        result: Measurement::conflict(&grid),
        grid: Some(grid),
    }
}
