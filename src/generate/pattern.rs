//! Makes a puzzle whose clues stand in given cells.
//!
//! Those cells of a random grid hardly ever have one solution. So their digits are changed one at a
//! time, each to that which leaves the fewest solutions.

use super::carver::{Carved, Carver};
use crate::cancel::Cancel;
use crate::grid::Shape;
use crate::rng::Rng;

/// Boards with more solutions than this all count as equally far from a puzzle.
const MOST_COUNTED: u64 = 20_000;
/// After so many changes without a gain, a change may make things worse.
const CHANGES_BEFORE_A_KICK: u64 = 20;

/// `marks` has `true` for each cell with a clue. `None` if so many changes did not lead to a puzzle.
pub fn puzzle_on<W: Carver>(
    marks: &[bool],
    changes: u64,
    carver: &mut W,
    rng: &mut Rng,
    cancel: &Cancel,
) -> Option<Carved<W::Digits>> {
    let cells: Vec<_> = (0..marks.len()).filter(|&cell| marks[cell]).collect();
    let mut board = restricted(carver.random_grid(rng), marks);
    let mut solutions = carver
        .solve(&board, MOST_COUNTED)
        .map_or(MOST_COUNTED, |it| it.solutions);
    let mut without_gain = 0;
    for _ in 0..changes {
        if solutions == 1 || cancel.is_set() {
            break;
        }
        let is_kick = without_gain >= CHANGES_BEFORE_A_KICK;
        let bound = if is_kick {
            (solutions * 8).min(MOST_COUNTED)
        } else {
            solutions
        };
        let cell = cells[rng.index(cells.len())];
        without_gain += 1;
        if let Some(count) = change_digit(&mut board, cell, bound, carver) {
            if count < solutions || is_kick {
                without_gain = 0;
            }
            solutions = count;
        }
    }
    let solution = carver
        .solve(&board, 2)
        .filter(|it| it.solutions == 1)?
        .first?;
    Some(Carved {
        puzzle: board,
        ..Carved::full(solution)
    })
}

pub fn restricted<D: AsMut<[u8]>>(mut grid: D, marks: &[bool]) -> D {
    for (digit, &is_marked) in grid.as_mut().iter_mut().zip(marks) {
        *digit *= u8::from(is_marked);
    }
    grid
}

/// Gives a cell the other digit that leaves the fewest solutions, if those are some and at most
/// `bound`, and returns their number.
fn change_digit<W: Carver>(
    board: &mut W::Digits,
    cell: usize,
    mut bound: u64,
    carver: &mut W,
) -> Option<u64> {
    let (old, mut changed, mut best) = (board.as_ref()[cell], board.clone(), None);
    for digit in (1..=carver.shape().side() as u8).filter(|&digit| digit != old) {
        changed.as_mut()[cell] = digit;
        let counted = carver.solve(&changed, (bound + 1).min(MOST_COUNTED));
        if let Some(count) = counted
            .map(|it| it.solutions)
            .filter(|it| (1..=bound).contains(it))
        {
            board.clone_from(&changed);
            (bound, best) = (count, Some(count));
        }
    }
    best
}

/// Whether two blank rows share a band, or two blank columns a stack. They could change places.
pub fn has_two_blank_lines(marks: &[bool], shape: Shape) -> bool {
    let side = shape.side();
    let any_group_has_two = |group: usize, line_step: usize, cell_step: usize| {
        let is_blank = |line: &usize| (0..side).all(|at| !marks[line * line_step + at * cell_step]);
        (0..side)
            .step_by(group)
            .any(|first| (first..first + group).filter(is_blank).count() > 1)
    };
    any_group_has_two(shape.box_rows(), side, 1) || any_group_has_two(shape.box_columns(), 1, side)
}
