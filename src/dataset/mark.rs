//! Grades one answer.

use super::reply::answer_in;
use crate::grid::notation::{Alphabet, Notation};
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::solver::worker::Worker;
use crate::solver::{Limits, Status};

/// A wrong answer is held against the nearest of so many solutions, at most.
const SOLUTIONS_COMPARED: u64 = 100;

/// The grade of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    status: Status,
    is_counted: bool,
    blanks: usize,
    cells_right: usize,
    note: String,
}

/// Grades the answer in a text, such as a language model's reply: the grid that it marks as final,
/// or else its last attempt at this puzzle.
///
/// ```
/// use sudoku_bench::{results::Status, score};
///
/// let puzzle = ".1..2..4...2....".parse()?;
/// let mark = score(&puzzle, "Row 1 needs a 4, so:\n4 1 2 3\n2 3 1 4\n1 4 3 2\n3 2 4 1\nDone.");
/// assert_eq!((mark.status(), mark.blanks(), mark.cells_right()), (Status::Solved, 12, 12));
/// assert_eq!(score(&puzzle, "I give up.").status(), Status::Malformed);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn score(puzzle: &AnyGrid, answer: &str) -> Mark {
    let notation = Notation::new(puzzle.shape(), Alphabet::FromOne);
    match answer_in(answer, puzzle, &notation) {
        Ok(answer) => score_grid(puzzle, &answer),
        Err(cause) => with_own_solver(|marker| marker.mark(puzzle, Err(cause))),
    }
}

/// Grades a grid, which may have blanks or break the rules.
pub fn score_grid(puzzle: &AnyGrid, answer: &AnyGrid) -> Mark {
    if answer.solves(puzzle) {
        return Mark::solved(puzzle);
    }
    with_own_solver(|marker| marker.mark(puzzle, Ok(answer.clone())))
}

fn with_own_solver(mark: impl FnOnce(&mut Marker<'_>) -> Mark) -> Mark {
    mark(&mut Marker {
        worker: &mut Worker::simd(),
        limits: &Limits::default(),
        stored: None,
    })
}

impl Mark {
    /// `solved` for any valid solution, `wrong` for another grid, and `malformed` for a text with
    /// none. A puzzle that nothing solves gives `unsolvable` or `conflict`.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it counts towards an [`Accuracy`](super::Accuracy). It does not if the puzzle is at fault.
    pub fn is_counted(&self) -> bool {
        self.is_counted
    }

    /// The cells that the puzzle leaves open.
    pub fn blanks(&self) -> usize {
        self.blanks
    }

    /// Those in which the answer agrees with the solution. Of several, the nearest that was found
    /// is taken.
    pub fn cells_right(&self) -> usize {
        self.cells_right
    }

    /// Why it is not `solved`, or else nothing.
    pub fn note(&self) -> &str {
        &self.note
    }

    fn solved(puzzle: &AnyGrid) -> Self {
        Self {
            cells_right: blanks_of(puzzle),
            ..Self::new(Status::Solved, puzzle, String::new())
        }
    }

    fn new(status: Status, puzzle: &AnyGrid, note: String) -> Self {
        Self {
            status,
            is_counted: true,
            blanks: blanks_of(puzzle),
            cells_right: 0,
            note,
        }
    }

    /// For a record whose puzzle is at fault.
    pub(super) fn uncounted(status: Status, puzzle: Option<&AnyGrid>, cause: &str) -> Self {
        Self {
            status,
            is_counted: false,
            blanks: puzzle.map_or(0, blanks_of),
            cells_right: 0,
            note: format!("the puzzle: {cause}"),
        }
    }
}

fn blanks_of(puzzle: &AnyGrid) -> usize {
    puzzle.digits().len() - puzzle.clues()
}

pub struct Marker<'a> {
    pub worker: &'a mut Worker,
    pub limits: &'a Limits,
    /// The solution that came with the puzzle, unchecked.
    pub stored: Option<&'a AnyGrid>,
}

impl Marker<'_> {
    /// `answer` is a grid, or why there is none.
    pub fn mark(&mut self, puzzle: &AnyGrid, answer: Result<AnyGrid, String>) -> Mark {
        let mut mark = match &answer {
            Ok(grid) if grid.solves(puzzle) => return Mark::solved(puzzle),
            Ok(grid) if grid == puzzle && blanks_of(puzzle) > 0 => Mark::new(
                Status::Malformed,
                puzzle,
                "it only repeats the puzzle".into(),
            ),
            Ok(grid) => Mark::new(Status::Wrong, puzzle, grid.flaw(puzzle).unwrap_or_default()),
            Err(cause) => Mark::new(Status::Malformed, puzzle, cause.clone()),
        };
        let answer = answer.ok().filter(|grid| grid.shape() == puzzle.shape());
        match self.most_cells_right(puzzle, answer.as_ref()) {
            Ok(cells) => mark.cells_right = cells,
            // Only an answer that is not right needs a solver, so leaving it out would flatter.
            Err(fault) if fault.status == Status::GaveUp => {
                mark.note += "; no solution was found in time to count its right cells";
            }
            Err(uncounted) => return uncounted,
        }
        mark
    }

    fn most_cells_right(
        &mut self,
        grid: &AnyGrid,
        answer: Option<&AnyGrid>,
    ) -> Result<usize, Mark> {
        let fault = |status, cause: &str| Mark::uncounted(status, Some(grid), cause);
        let puzzle = AnyPuzzle::new(grid.clone())
            .map_err(|conflict| fault(Status::Conflict, &conflict.to_string()))?;
        let cells_right = |solution: &AnyGrid| {
            let cells = grid.digits().iter().zip(solution.digits());
            let answered = cells.zip(answer.map_or(&[][..], AnyGrid::digits));
            answered
                .filter(|&((&given, truth), digit)| given == 0 && truth == digit)
                .count()
        };
        let mut most = self
            .stored
            .filter(|stored| stored.solves(grid))
            .map(cells_right);
        let solutions = if answer.is_some() {
            SOLUTIONS_COMPARED
        } else {
            1
        };
        let limits = self.limits.clone().solutions(solutions);
        let result = self.worker.enumerate(&puzzle, &limits, |solution| {
            most = most.max(Some(cells_right(solution)));
        });
        most.ok_or_else(|| match result.status {
            Status::Unsolvable => fault(Status::Unsolvable, "it has no solution"),
            status => fault(status, &result.note),
        })
    }
}
