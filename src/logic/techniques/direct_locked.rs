//! Pointing or claiming that at once leaves a hidden single, in a unit beside the first.

use super::locked;
use super::technique::Technique;
use crate::grid::units::{Unit, is_single};
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;
use crate::logic::sets::first;

pub const POINTING: Technique = Technique {
    name: "direct pointing",
    rating: Rating(17),
    find: |board, accept| find(board, Unit::boxes(), accept),
    explain,
};

pub const CLAIMING: Technique = Technique {
    name: "direct claiming",
    rating: Rating(19),
    find: |board, accept| find(board, Unit::lines(), accept),
    explain,
};

fn find(
    board: &Board,
    sources: impl Iterator<Item = Unit>,
    accept: Accept<'_>,
) -> Option<Deduction> {
    locked::search(board, sources, |locked| {
        let mut parallel_units = locked.units[0].kind().units();
        parallel_units.find_map(|unit| single_after(board, &locked, unit)?.offer(accept))
    })
}

/// The hidden single that `locked` leaves in `unit`, which follows the two units of `locked`.
fn single_after(board: &Board, locked: &Deduction, unit: Unit) -> Option<Deduction> {
    let digit = first(locked.digits);
    let eliminated = locked.eliminations[digit] & unit.cells();
    let left = board.places[digit] & unit.cells() & !eliminated;
    if eliminated == 0 || !is_single(left) {
        return None;
    }
    Some(Deduction {
        cells: locked.cells,
        digits: locked.digits,
        units: vec![locked.units[0], locked.units[1], unit],
        eliminations: board.marks(locked.digits, eliminated),
        placement: Some(Candidate::new(first(left), digit)),
    })
}

fn explain(deduction: &Deduction) -> String {
    let locked = locked::explain(deduction);
    let cell = deduction.placed_cell();
    let digit = deduction.placed_digit();
    let unit = deduction.units[2];
    format!("{locked} Then {cell} is the only place for {digit} in {unit}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &POINTING,
            "5-r1,r2,r3 5+r1c1,r1c2,r1c4,r2c5",
            "In box 1, 5 has only r1c1 and r1c2, so the 5 of row 1 is one of them. That removes \
             5 from r1c4. Then r2c5 is the only place for 5 in box 2.",
        );
        assert_explains(
            &CLAIMING,
            "5-r1,r2 5+r1c1,r1c2,r2c3,r2c9",
            "In row 1, 5 has only r1c1 and r1c2, so the 5 of box 1 is one of them. That removes \
             5 from r2c3. Then r2c9 is the only place for 5 in row 2.",
        );
    }
}
