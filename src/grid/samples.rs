//! Easy puzzles of every kind, to warm a solver up or to try it out.
//!
//! Most are cut from one solved grid, in which each row is the first moved to the left, and
//! are then shuffled, so that no row looks like the numbers of the columns.

use super::any_grid::AnyGrid;
use super::any_puzzle::AnyPuzzle;
use super::pencilmarks::Pencilmarks;
use super::shape::{PuzzleKind, Shape};
use crate::rng::{Purpose, Rng};

/// They have so many clues that any solver is quick on them, yet three need guesses, so that all of
/// a solver's code is used.
const NINE_WARM_UPS: [&str; 4] = [
    "8.7.51....5.8.....341..65...3..1...9......63..287.3415.75...82..8....1.6.63.8..5.",
    "7.......6824.37..1396154..743..1.8.21......7.2..9.3...9.....7...4...8.396.....52.",
    ".9.8.6.7.....495837.51.3.9...45..3...1........3.9..712..9.......273981.5..1..5..9",
    "..7.4....54.197832...85.14.7..2...6.2...68.71..........24..3..993....72.67.5..3..",
];

fn pattern(shape: Shape) -> Vec<u8> {
    let side = shape.side();
    let digit = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        ((column + shift) % side + 1) as u8
    };
    (0..shape.cells()).map(digit).collect()
}

/// The solved grid without the cells for which `is_blank`, given a cell and its digit, says so.
fn cut(shape: Shape, mut is_blank: impl FnMut(usize, u8) -> bool) -> Vec<u8> {
    let mut digits = pattern(shape);
    for (cell, digit) in digits.iter_mut().enumerate() {
        if is_blank(cell, *digit) {
            *digit = 0;
        }
    }
    digits
}

fn as_kind(kind: PuzzleKind, digits: &[u8]) -> AnyPuzzle {
    let grid = AnyGrid::from_digits(kind.shape(), digits).expect("there is a digit for each cell");
    AnyPuzzle(match (kind, grid.shuffled(0)) {
        (PuzzleKind::Pencilmarks, AnyGrid::Nine(grid)) => Pencilmarks::from(&grid).into(),
        (_, grid) => grid,
    })
}

pub fn solved(kind: PuzzleKind) -> AnyPuzzle {
    as_kind(kind, &pattern(kind.shape()))
}

/// Each row has one blank.
pub fn with_one_solution(kind: PuzzleKind) -> AnyPuzzle {
    let side = kind.shape().side();
    let diagonal = cut(kind.shape(), |cell, _| cell / side == cell % side);
    as_kind(kind, &diagonal)
}

/// The ones and twos are blank. They stand side by side in each row, so that they form one ring
/// through all columns, and can change places only all together.
pub fn with_two_solutions(kind: PuzzleKind) -> AnyPuzzle {
    as_kind(kind, &cut(kind.shape(), |_, digit| digit <= 2))
}

/// Its givens have two solutions, and one blank lacks a candidate that one of them needs.
pub fn decided_by_candidates() -> AnyPuzzle {
    let givens = with_two_solutions(PuzzleKind::NINE);
    let mut candidates = std::array::from_fn(|cell| givens.candidates(cell) as u16);
    let is_missing = |digit: &u8| !givens.digits().contains(digit);
    let missing = (1..=9).find(is_missing).expect("two digits are missing");
    let blank = givens.digits().iter().position(|&digit| digit == 0);
    candidates[blank.expect("their cells are blank")] &= !(1 << (missing - 1));
    AnyPuzzle(Pencilmarks::new(candidates).into())
}

/// The first row lacks only a 1 in its first cell, whose column has a 1 further down.
pub fn with_no_solution(kind: PuzzleKind) -> AnyPuzzle {
    let side = kind.shape().side();
    let mut digits = cut(kind.shape(), |cell, _| cell == 0 || cell >= side);
    digits[(side - 1) * side] = 1;
    as_kind(kind, &digits)
}

/// Two cells in five are blank, which leaves a little to search for.
fn half_filled(kind: PuzzleKind) -> AnyPuzzle {
    as_kind(kind, &cut(kind.shape(), |cell, _| cell * cell % 13 % 5 < 2))
}

/// Puzzles for a solver to work on while it is not timed. They never repeat, so a branch predictor
/// cannot learn them.
pub fn warm_ups(kind: PuzzleKind) -> impl Iterator<Item = AnyPuzzle> + Send + use<> {
    let parsed = |text: &str| text.parse().expect("the puzzles are valid");
    let models: Vec<AnyPuzzle> = match kind {
        PuzzleKind::NINE => NINE_WARM_UPS.map(parsed).into(),
        _ => vec![half_filled(kind)],
    };
    let mut rng = Rng::new(0, Purpose::WarmUp, 0);
    let models = models.into_iter().cycle();
    models.map(move |model| model.shuffled_by(&mut rng))
}
