//! Worked examples for the techniques' tests, on boards that are set up in a short notation.
//!
//! A setup starts from the empty board, and is a list of these, parted by spaces:
//!
//! | item | effect |
//! |---|---|
//! | 81 cells | starts again from this puzzle |
//! | `r1c1:5` | places a digit |
//! | `r1c1=12` | takes all other candidates from a cell |
//! | `34-r1,c2,r5c5` | takes candidates from rows, columns and cells |
//! | `34+r1c1,r1c2` | gives them back |

use super::technique::Technique;
use crate::grid::units::{CellSet, Unit, members};
use crate::grid::{Grid, Puzzle};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::inference::Inference;
use crate::logic::sets::{ALL_DIGITS, DigitSet, first};

/// Checks the explanation of the technique's first deduction, or that it finds `no step`.
#[track_caller]
pub fn assert_explains(technique: &Technique, setup: &str, expected: &str) {
    let board = board(setup);
    let explanation = match (technique.find)(&board, &|_| true) {
        Some(deduction) => (technique.explain)(&deduction),
        None => "no step".into(),
    };
    assert_eq!(explanation, expected);
}

/// Checks the rating and the explanation of what is found, or that there is `no step`.
#[track_caller]
pub fn assert_infers(find: fn(&Board) -> Option<Inference>, setup: &str, expected: &str) {
    let explanation = match find(&board(setup)) {
        Some(inference) => format!("{}: {}", inference.rating, inference.explanation()),
        None => "no step".into(),
    };
    assert_eq!(explanation, expected);
}

fn board(setup: &str) -> Board {
    let mut board = Board::new(&Puzzle(Grid::EMPTY));
    for item in setup.split(' ') {
        apply(&mut board, item);
    }
    board
}

fn apply(board: &mut Board, item: &str) {
    if let Ok(puzzle) = item.parse() {
        *board = Board::new(&puzzle);
    } else if let Some((cell, digit)) = item.split_once(':') {
        board.place(Candidate::new(first(cells(cell)), first(digits(digit))));
    } else if let Some((cell, kept)) = item.split_once('=') {
        take_away(board, ALL_DIGITS & !digits(kept), cells(cell));
    } else if let Some((taken, names)) = item.split_once('-') {
        take_away(board, digits(taken), cells(names));
    } else if let Some((given, names)) = item.split_once('+') {
        for digit in members(digits(given)) {
            board.places[digit] |= cells(names);
        }
    } else {
        panic!("'{item}' is not in the notation");
    }
}

fn take_away(board: &mut Board, digits: DigitSet, cells: CellSet) {
    for digit in members(digits) {
        board.places[digit] &= !cells;
    }
}

fn digits(text: &str) -> DigitSet {
    text.bytes()
        .fold(0, |set, symbol| set | (1 << index(symbol)))
}

fn cells(names: &str) -> CellSet {
    let mut cells = 0;
    for name in names.split(',') {
        cells |= match *name.as_bytes() {
            [b'r', row] => Unit::Row(index(row)).cells(),
            [b'c', column] => Unit::Column(index(column)).cells(),
            [b'r', row, b'c', column] => 1 << (index(row) * 9 + index(column)),
            _ => panic!("'{name}' is no row, column or cell"),
        };
    }
    cells
}

fn index(symbol: u8) -> usize {
    usize::from(symbol - b'1')
}
