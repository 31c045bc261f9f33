//! A digit with one place in a unit goes there.

use super::technique::Technique;
use crate::grid::units::{Unit, is_single};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;
use crate::logic::sets::first;

pub const IN_BOX: Technique = Technique {
    name: "hidden single in a box",
    rating: Rating(12),
    find: |board, accept| find(board, Unit::boxes(), accept),
    explain,
};

pub const IN_LINE: Technique = Technique {
    name: "hidden single in a line",
    rating: Rating(15),
    find: |board, accept| find(board, Unit::lines(), accept),
    explain,
};

fn find(board: &Board, units: impl Iterator<Item = Unit>, accept: Accept<'_>) -> Option<Deduction> {
    for unit in board.in_focus(units) {
        let cells = unit.cells();
        for digit in 0..9 {
            let places = board.places[digit] & cells;
            if !is_single(places) {
                continue;
            }
            let deduction = Deduction {
                cells: cells & board.open,
                units: vec![unit],
                placement: Some(Candidate::new(first(places), digit)),
                ..Deduction::default()
            };
            if accept(&deduction) {
                return Some(deduction);
            }
        }
    }
    None
}

fn explain(deduction: &Deduction) -> String {
    let cell = deduction.placed_cell();
    let digit = deduction.placed_digit();
    let unit = deduction.units[0];
    format!("{cell} is the only place left for {digit} in {unit}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &IN_BOX,
            "r2c4:7 r3c7:7 r4c2:7 r7c3:7",
            "r1c1 is the only place left for 7 in box 1.",
        );
        assert_explains(
            &IN_LINE,
            "4-c5 4+r8c5",
            "r8c5 is the only place left for 4 in column 5.",
        );
        assert_explains(&IN_BOX, "4-c5 4+r8c5", "no step");
    }
}
