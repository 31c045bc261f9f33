//! Two to four digits that have only as many cells in a unit fill those cells.

use super::technique::Technique;
use crate::grid::units::Unit;
use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction, cell_names, digit_names};
use crate::logic::rating::Rating;
use crate::logic::sets::{DigitSet, find_tight_group, folded, has_at_most};

pub const PAIR: Technique = Technique {
    name: "hidden pair",
    rating: Rating(34),
    find: find::<2>,
    explain,
};

pub const TRIPLE: Technique = Technique {
    name: "hidden triple",
    rating: Rating(40),
    find: find::<3>,
    explain,
};

pub const QUAD: Technique = Technique {
    name: "hidden quad",
    rating: Rating(54),
    find: find::<4>,
    explain,
};

fn find<const SIZE: u32>(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    search::<SIZE>(board, &|set| set.offer(accept))
}

/// Shows `visit` each hidden set, even one that removes nothing, until it returns something.
pub fn search<const SIZE: u32>(
    board: &Board,
    visit: &dyn Fn(Deduction) -> Option<Deduction>,
) -> Option<Deduction> {
    for unit in board.in_focus(Unit::all()) {
        let cells = unit.cells();
        // A set that fills the unit has no other digits to hide among.
        if has_at_most(folded(board.open & cells), SIZE) {
            continue;
        }
        let places_by_digit = board.places.map(|places| folded(places & cells));
        let found = find_tight_group::<SIZE, _>(places_by_digit, &|group| {
            visit(deduce(board, unit, group.chosen))
        });
        if found.is_some() {
            return found;
        }
    }
    None
}

fn deduce(board: &Board, unit: Unit, digits: DigitSet) -> Deduction {
    let cells = board.places_of(digits) & unit.cells();
    Deduction {
        cells,
        digits,
        units: vec![unit],
        eliminations: board.marks(!digits, cells),
        placement: None,
    }
}

pub fn explain(deduction: &Deduction) -> String {
    let unit = deduction.units[0];
    let digits = digit_names(deduction.digits);
    let cells = cell_names(deduction.cells);
    let removals = deduction.removals();
    format!(
        "In {unit}, {digits} have only {cells}, so they fill those cells. That removes {removals}."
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
            "12-r1 12+r1c1,r1c9 r1c1=123 r1c9=124",
            "In row 1, 1 and 2 have only r1c1 and r1c9, so they fill those cells. That removes \
             3 from r1c1; 4 from r1c9.",
        );
        assert_explains(
            &TRIPLE,
            "123-r1 123+r1c1,r1c5,r1c9 r1c1=12 r1c5=23 r1c9=137",
            "In row 1, 1, 2 and 3 have only r1c1, r1c5 and r1c9, so they fill those cells. That \
             removes 7 from r1c9.",
        );
        assert_explains(
            &QUAD,
            "1234-r1 1234+r1c1,r1c4,r1c5,r1c9 r1c1=12 r1c4=23 r1c5=34 r1c9=147",
            "In row 1, 1, 2, 3 and 4 have only r1c1, r1c4, r1c5 and r1c9, so they fill those \
             cells. That removes 7 from r1c9.",
        );
    }
}
