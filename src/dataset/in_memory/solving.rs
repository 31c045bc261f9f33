//! Solves and verifies a chunk: its usual 9x9 puzzles as one batch, and the others one by one.

use super::verdict_ref::VerdictRef;
use crate::dataset::admit;
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle, validity};
use crate::parallel::{Job, Turn};
use crate::solver::guarded::{Guarded, Outcomes};
use crate::solver::verify::{measured, verify};
use crate::solver::{End, Limits, Measurement, Status, Strategy};
use fearless_simd::{Level, dispatch};
use std::mem::take;
use std::ops::Range;

/// The verified result for any record, by itself.
pub fn decide(grid: Result<AnyGrid, String>, solver: &mut Guarded, limits: &Limits) -> Measurement {
    match grid {
        Err(cause) => Measurement::unanswered(Status::Malformed, cause),
        Ok(grid) if grid.has_clash() => admit::conflict(&grid),
        Ok(grid) => {
            let puzzle = AnyPuzzle(grid);
            let mut result = solver.alone(&puzzle, limits);
            verify(&mut result, &puzzle);
            result
        }
    }
}

pub struct Solving<'a, Fetch, NewVisitor> {
    pub fetch: &'a Fetch,
    pub limits: &'a Limits,
    pub strategy: Strategy,
    pub new_visitor: NewVisitor,
}

pub struct Worker {
    solver: Guarded,
    /// The chunk's 9x9 puzzles, side by side, with their indexes and their outcomes.
    nines: Vec<Puzzle>,
    indexes: Vec<usize>,
    outcomes: Outcomes,
    is_solved: Vec<bool>,
    /// The results for its other records, by index.
    others: Vec<(usize, Measurement)>,
}

impl Worker {
    /// Gathers the 9x9 puzzles of a turn, and decides its other records at once.
    fn admit(
        &mut self,
        fetch: &impl Fn(usize) -> Result<AnyGrid, String>,
        block: &Range<usize>,
        turn: &mut Turn,
        limits: &Limits,
    ) {
        self.nines.clear();
        self.indexes.clear();
        self.others.clear();
        for item in turn.items() {
            let index = block.start + item;
            match fetch(index) {
                Ok(AnyGrid::Nine(grid)) => {
                    self.nines.push(Puzzle(grid));
                    self.indexes.push(index);
                }
                other => {
                    let result = decide(other, &mut self.solver, limits);
                    self.others.push((index, result));
                    if turn.is_overdue() {
                        turn.hand_back_from(item + 1);
                        break;
                    }
                }
            }
        }
        if has_any_clash(&self.nines) {
            self.set_clashes_aside();
        }
    }

    #[cold]
    fn set_clashes_aside(&mut self) {
        let (nines, indexes) = (take(&mut self.nines), take(&mut self.indexes));
        for (nine, index) in nines.into_iter().zip(indexes) {
            if nine.has_clash() {
                self.others.push((index, admit::conflict(&nine.0.into())));
            } else {
                self.nines.push(nine);
                self.indexes.push(index);
            }
        }
        self.others.sort_by_key(|&(index, _)| index);
    }

    /// The result for a 9x9 puzzle with no verified solution, or whose batch failed.
    #[cold]
    fn unusual_nine(&mut self, place: usize, limits: &Limits) -> Measurement {
        let puzzle = AnyPuzzle::from(self.nines[place]);
        let mut result = match self.outcomes.nine.get(place) {
            Some(outcome) => measured(outcome, None, limits),
            None => self.solver.alone(&puzzle, limits),
        };
        verify(&mut result, &puzzle);
        result
    }

    /// Solves the 9x9 puzzles, and notes which of them got a verified solution in time.
    fn solve_nines(&mut self, limits: &Limits) {
        (self.solver).batch_of_nines(&self.nines, limits, &mut self.outcomes);
        self.is_solved.clear();
        self.is_solved.resize(self.nines.len(), false);
        let answered = self.nines.iter().zip(&self.outcomes.nine);
        dispatch!(Level::new(), simd => {
            for ((puzzle, outcome), is_solved) in answered.zip(&mut self.is_solved) {
                if let Some(solution) = &outcome.first {
                    *is_solved = outcome.end != End::GaveUp
                        && validity::solves_with(simd, solution.digits(), puzzle.digits());
                }
            }
        });
    }
}

/// In a pass of its own, since a load across two recent stores must wait for both.
fn has_any_clash(nines: &[Puzzle]) -> bool {
    dispatch!(Level::new(), simd => {
        for nine in nines {
            if validity::has_clash_with(simd, nine.digits()) {
                return true;
            }
        }
        false
    })
}

impl<Fetch, NewVisitor, Visit> Job for Solving<'_, Fetch, NewVisitor>
where
    Fetch: Fn(usize) -> Result<AnyGrid, String> + Sync,
    NewVisitor: Fn() -> Visit + Sync,
    Visit: FnMut(usize, VerdictRef<'_>),
{
    type Block = Range<usize>;
    type Worker = Worker;
    type Output = ();

    fn len(block: &Range<usize>) -> usize {
        block.len()
    }

    fn worker(&self) -> Worker {
        Worker {
            solver: Guarded::new(&self.strategy),
            nines: Vec::new(),
            indexes: Vec::new(),
            outcomes: Outcomes::default(),
            is_solved: Vec::new(),
            others: Vec::new(),
        }
    }

    fn work(&self, worker: &mut Worker, block: &Range<usize>, turn: &mut Turn) {
        let limits = self.limits;
        worker.admit(self.fetch, block, turn, limits);
        worker.solve_nines(limits);

        let mut visit = (self.new_visitor)();
        let others = take(&mut worker.others);
        let mut others = others.iter().peekable();
        for place in 0..worker.nines.len() {
            let index = worker.indexes[place];
            while let Some((earlier, result)) = others.next_if(|other| other.0 < index) {
                visit(*earlier, VerdictRef::of_result(result));
            }
            if worker.is_solved[place] {
                visit(index, VerdictRef::of_verified(&worker.outcomes.nine[place]));
            } else {
                let result = worker.unusual_nine(place, limits);
                visit(index, VerdictRef::of_result(&result));
            }
        }
        for (index, result) in others {
            visit(*index, VerdictRef::of_result(result));
        }
    }
}
