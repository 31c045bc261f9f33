//! Sorts records into puzzles, which solvers may see, and refusals, which they may not.

use crate::input::{Block, Stored};
use crate::puzzle::{AnyGrid, Grid, Puzzle};
use crate::results::{Measurement, Status};
use std::ops::Range;

/// A record that is malformed, or whose givens clash.
pub struct Refusal {
    index: usize,
    pub grid: Option<Grid>,
    pub verdict: Measurement,
}

/// A range of a block's records. The puzzles lie side by side, as a batch solver wants them.
#[derive(Default)]
pub struct Admitted {
    pub puzzles: Vec<Puzzle>,
    items: Range<usize>,
    /// Both in the order of their records.
    refusals: Vec<Refusal>,
    stored_solutions: Vec<(usize, Stored)>,
}

pub struct Entry<'a> {
    /// The place in [`Admitted::puzzles`].
    pub puzzle: Result<usize, &'a Refusal>,
    pub stored_solution: Option<&'a Result<AnyGrid, String>>,
}

impl Admitted {
    /// Replaces the contents with these records.
    pub fn read(&mut self, block: &Block, items: Range<usize>) {
        // A puzzle is a grid in memory, so both conversions reuse the allocation.
        self.puzzles.clear();
        let mut grids: Vec<_> = std::mem::take(&mut self.puzzles)
            .into_iter()
            .map(|puzzle| AnyGrid::from(puzzle.0))
            .collect();
        self.refusals.clear();
        self.stored_solutions.clear();
        block.decode_all(items.clone(), &mut grids, |index, extra| match extra {
            Ok(stored) => self.stored_solutions.push((index, stored)),
            Err(cause) => {
                self.refusals.push(Refusal {
                    index,
                    grid: None,
                    verdict: Measurement::unanswered(Status::Malformed, cause),
                });
            }
        });
        let is_malformed = |index: &usize| {
            self.refusals
                .binary_search_by_key(index, |refusal| refusal.index)
                .is_ok()
        };
        let (mut indexes, mut conflicts) = (
            items.clone().filter(|index| !is_malformed(index)),
            Vec::new(),
        );
        grids.retain(|AnyGrid::Nine(grid)| {
            let (index, clashes) = (indexes.next().unwrap_or_default(), grid.has_clash());
            conflicts.extend(clashes.then(|| conflict(index, grid)));
            !clashes
        });
        self.refusals.append(&mut conflicts);
        self.refusals.sort_by_key(|refusal| refusal.index);
        let puzzles = grids.into_iter().map(|AnyGrid::Nine(grid)| Puzzle(grid));
        (self.puzzles, self.items) = (puzzles.collect(), items);
    }

    /// The number of puzzles among the records before the one at `index` of the block.
    pub fn puzzles_before(&self, index: usize) -> usize {
        index
            - self.items.start
            - self
                .refusals
                .partition_point(|refusal| refusal.index < index)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries_from(self.items.start)
    }

    /// The records from the one at `first` of the block.
    #[inline]
    pub fn entries_from(&self, first: usize) -> impl Iterator<Item = Entry<'_>> {
        let mut refusals = &self.refusals[self
            .refusals
            .partition_point(|refusal| refusal.index < first)..];
        let mut stored = &self.stored_solutions[self
            .stored_solutions
            .partition_point(|(index, _)| *index < first)..];
        let mut place = self.puzzles_before(first);
        (first..self.items.end).map(move |index| {
            let is_refused = refusals
                .first()
                .is_some_and(|refusal| refusal.index == index);
            let has_stored = stored.first().is_some_and(|(at, _)| *at == index);
            let entry = Entry {
                puzzle: if is_refused {
                    Err(&refusals[0])
                } else {
                    Ok(place)
                },
                stored_solution: has_stored.then(|| &*stored[0].1),
            };
            (refusals, stored) = (
                &refusals[usize::from(is_refused)..],
                &stored[usize::from(has_stored)..],
            );
            place += usize::from(!is_refused);
            entry
        })
    }
}

#[cold]
fn conflict(index: usize, grid: &Grid) -> Refusal {
    let mut clashes = grid.conflicts();
    let mut note = clashes
        .by_ref()
        .take(3)
        .map(|clash| clash.to_string())
        .collect::<Vec<_>>()
        .join("; ");
    if let more @ 1.. = clashes.count() {
        note += &format!("; and {more} more");
    }
    Refusal {
        index,
        grid: Some(*grid),
        verdict: Measurement::unanswered(Status::Conflict, note),
    }
}
