//! A unit with one blank takes its one missing digit.

use super::technique::Technique;
use crate::grid::units::{Unit, is_single, members};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;
use crate::logic::sets::first;

pub const LAST_CELL: Technique = Technique {
    name: "last cell",
    rating: Rating(10),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    Unit::all()
        .filter(|unit| is_single(board.open & unit.cells()))
        .find_map(|unit| deduce(board, unit)?.offer(accept))
}

/// `None` if the blank has no candidate, as on a board with no solution.
fn deduce(board: &Board, unit: Unit) -> Option<Deduction> {
    let cell = first(board.open & unit.cells());
    let digit = members(board.candidates(cell)).next()?;
    Some(Deduction {
        cells: unit.cells(),
        units: vec![unit],
        placement: Some(Candidate::new(cell, digit)),
        ..Deduction::default()
    })
}

fn explain(deduction: &Deduction) -> String {
    let cell = deduction.placed_cell();
    let digit = deduction.placed_digit();
    let unit = deduction.units[0];
    format!("{cell} is the last blank of {unit}, which lacks only {digit}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &LAST_CELL,
            "r2c1:1 r2c2:2 r2c3:3 r2c4:4 r2c6:6 r2c7:7 r2c8:8 r2c9:9",
            "r2c5 is the last blank of row 2, which lacks only 5.",
        );
    }
}
