//! A cell with one candidate takes it.

use super::technique::Technique;
use crate::grid::units::{PEERS, members};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::deduction::{Accept, Deduction, digit_names};
use crate::logic::rating::Rating;
use crate::logic::sets::{DigitSet, first};

pub const NAKED_SINGLE: Technique = Technique {
    name: "naked single",
    rating: Rating(23),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    members(board.by_count().one).find_map(|cell| deduce(board, cell).offer(accept))
}

/// Its `digits` are those that no filled cell rules out, but an elimination did.
fn deduce(board: &Board, cell: usize) -> Deduction {
    const ALL_DIGITS: DigitSet = 0x1ff;
    let filled_peers = PEERS[cell] & !board.open;
    let mut unseen = ALL_DIGITS;
    for peer in members(filled_peers) {
        unseen &= !(1 << (board.grid.0[peer] - 1));
    }
    Deduction {
        cells: filled_peers,
        digits: unseen & !board.candidates(cell),
        placement: Some(Candidate::new(cell, first(board.candidates(cell)))),
        ..Deduction::default()
    }
}

fn explain(deduction: &Deduction) -> String {
    let cell = deduction.placed_cell();
    let digit = deduction.placed_digit();
    let eliminated = match deduction.digits.count_ones() {
        0 => String::new(),
        1 => format!(
            "{} is already eliminated, and ",
            digit_names(deduction.digits)
        ),
        _ => format!(
            "{} are already eliminated, and ",
            digit_names(deduction.digits)
        ),
    };
    format!(
        "{digit} is the only digit left for {cell}: {eliminated}its row, column and box rule out \
         the others."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &NAKED_SINGLE,
            "r5c1:1 r5c2:2 r5c9:3 r1c5:4 r2c5:5 r9c5:6 r4c4:7 r6c6:9",
            "8 is the only digit left for r5c5: its row, column and box rule out the others.",
        );
    }
}
