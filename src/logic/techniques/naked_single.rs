//! A cell with one candidate takes it.

use super::Technique;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::sets::first;
use crate::logic::{Board, Candidate, Rating};
use crate::puzzle::units::{PEERS, members};

pub const NAKED_SINGLE: Technique = Technique {
    name: "naked single",
    rating: Rating(23),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    members(board.by_count().one).find_map(|cell| deduce(board, cell).offer(accept))
}

fn deduce(board: &Board, cell: usize) -> Deduction {
    let digit = first(board.candidates(cell));
    Deduction {
        cells: PEERS[cell] & !board.open,
        placement: Some(Candidate::new(cell, digit)),
        ..Deduction::default()
    }
}

fn explain(deduction: &Deduction) -> String {
    let cell = deduction.placed_cell();
    let digit = deduction.placed_digit();
    format!(
        "{digit} is the only digit left for {cell}: its row, column and box rule out the others."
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
