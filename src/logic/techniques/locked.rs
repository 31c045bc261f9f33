//! A digit that a box keeps to one line leaves the rest of the line (pointing), and the reverse
//! (claiming).

use super::technique::Technique;
use crate::grid::units::{Unit, members};
use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction, cell_names, digit_names};
use crate::logic::rating::Rating;
use crate::logic::sets::{DigitSet, first, folded, has_two_to};

pub const POINTING: Technique = Technique {
    name: "pointing",
    rating: Rating(26),
    find: |board, accept| find(board, Unit::boxes(), accept),
    explain,
};

pub const CLAIMING: Technique = Technique {
    name: "claiming",
    rating: Rating(28),
    find: |board, accept| find(board, Unit::lines(), accept),
    explain,
};

fn find(
    board: &Board,
    sources: impl Iterator<Item = Unit>,
    accept: Accept<'_>,
) -> Option<Deduction> {
    search(board, board.in_focus(sources), |locked| {
        locked.offer(accept)
    })
}

/// Shows `visit` each digit that one of `sources` locks in, until it returns something. A
/// deduction's units are that source, and the crossing unit that loses the digit elsewhere.
pub fn search(
    board: &Board,
    sources: impl Iterator<Item = Unit>,
    visit: impl Fn(Deduction) -> Option<Deduction>,
) -> Option<Deduction> {
    for source in sources {
        for digit in members(digits_with_few_places(board, source)) {
            if let Some(locked) = deduce(board, source, digit)
                && let Some(wanted) = visit(locked)
            {
                return Some(wanted);
            }
        }
    }
    None
}

/// A box and a line share three cells, and a digit with only one place is a single.
fn digits_with_few_places(board: &Board, unit: Unit) -> DigitSet {
    let cells = unit.cells();
    let mut digits = 0;
    for digit in members(board.focus.digits) {
        // A branch here would be hard to predict.
        digits |= DigitSet::from(has_two_to(folded(board.places[digit] & cells), 3)) << digit;
    }
    digits
}

fn deduce(board: &Board, source: Unit, digit: usize) -> Option<Deduction> {
    let cells = board.places[digit] & source.cells();
    let crosses = |unit: Unit| unit.is_box() != source.is_box();
    let holds_all = |unit: Unit| cells & !unit.cells() == 0;
    let crossing = Unit::of(first(cells))
        .into_iter()
        .find(|&unit| crosses(unit) && holds_all(unit))?;
    let others = board.places[digit] & crossing.cells() & !cells;
    if others == 0 {
        return None;
    }
    let digits = 1 << digit;
    Some(Deduction {
        cells,
        digits,
        units: vec![source, crossing],
        eliminations: board.marks(digits, others),
        placement: None,
    })
}

pub fn explain(deduction: &Deduction) -> String {
    let digit = digit_names(deduction.digits);
    let cells = cell_names(deduction.cells);
    let source = deduction.units[0];
    let crossing = deduction.units[1];
    let removals = deduction.removals();
    format!(
        "In {source}, {digit} has only {cells}, so the {digit} of {crossing} is one of them. \
         That removes {removals}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &POINTING,
            "5-r2c1,r2c2,r2c3,r3c1,r3c2,r3c3,r1c3,r1c5,r1c6,r1c7,r1c8",
            "In box 1, 5 has only r1c1 and r1c2, so the 5 of row 1 is one of them. That removes \
             5 from r1c4 and r1c9.",
        );
        assert_explains(
            &CLAIMING,
            "5-r1,r2c1,r2c2,r3c1,r3c2 5+r1c1,r1c2",
            "In row 1, 5 has only r1c1 and r1c2, so the 5 of box 1 is one of them. That removes \
             5 from r2c3 and r3c3.",
        );
    }
}
