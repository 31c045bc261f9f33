//! Two to four cells of a unit that have only as many candidates keep them from its other cells.

use super::technique::Technique;
use crate::grid::units::{CellSet, Unit, members};
use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction, cell_names, digit_names};
use crate::logic::rating::Rating;
use crate::logic::sets::{ALL_DIGITS, DigitSet, find_tight_group};

pub const PAIR: Technique = Technique {
    name: "naked pair",
    rating: Rating(30),
    find: find::<2>,
    explain,
};

pub const TRIPLE: Technique = Technique {
    name: "naked triple",
    rating: Rating(36),
    find: find::<3>,
    explain,
};

pub const QUAD: Technique = Technique {
    name: "naked quad",
    rating: Rating(50),
    find: find::<4>,
    explain,
};

fn find<const SIZE: u32>(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    let by_count = board.by_count();
    // The cells with few enough candidates to be in a set.
    let eligible = match SIZE {
        2 => by_count.two,
        3 => by_count.two | by_count.three,
        _ => by_count.two | by_count.three | by_count.four,
    };
    for unit in board.in_focus(Unit::all()) {
        let mut candidates_by_cell = [0; 9];
        for (place, cell) in members(eligible & unit.cells()).enumerate() {
            candidates_by_cell[place] = u64::from(board.candidates(cell));
        }
        let found = find_tight_group::<SIZE, _>(candidates_by_cell, &|group| {
            deduce(board, unit, eligible, group.union as DigitSet).offer(accept)
        });
        if found.is_some() {
            return found;
        }
    }
    None
}

fn deduce(board: &Board, unit: Unit, eligible: CellSet, digits: DigitSet) -> Deduction {
    let with_other_digits = board.places_of(ALL_DIGITS & !digits);
    let cells = eligible & unit.cells() & !with_other_digits;
    Deduction {
        cells,
        digits,
        units: vec![unit],
        eliminations: board.marks(digits, unit.cells() & !cells),
        placement: None,
    }
}

fn explain(deduction: &Deduction) -> String {
    let cells = cell_names(deduction.cells);
    let digits = digit_names(deduction.digits);
    let unit = deduction.units[0];
    let removals = deduction.removals();
    format!(
        "{cells} can hold only {digits}, so no other cell of {unit} can. That removes {removals}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &PAIR,
            "12-r1 12+r1c1,r1c9 1+r1c5 r1c1=12 r1c9=12",
            "r1c1 and r1c9 can hold only 1 and 2, so no other cell of row 1 can. That removes 1 \
             from r1c5.",
        );
        assert_explains(
            &TRIPLE,
            "123-r1 123+r1c1,r1c5,r1c9 3+r1c2 r1c1=12 r1c5=23 r1c9=13",
            "r1c1, r1c5 and r1c9 can hold only 1, 2 and 3, so no other cell of row 1 can. That \
             removes 3 from r1c2.",
        );
        assert_explains(
            &QUAD,
            "1234-r1 1234+r1c1,r1c4,r1c5,r1c9 4+r1c2 r1c1=12 r1c4=234 r1c5=1234 r1c9=14",
            "r1c1, r1c4, r1c5 and r1c9 can hold only 1, 2, 3 and 4, so no other cell of row 1 \
             can. That removes 4 from r1c2.",
        );
    }
}
