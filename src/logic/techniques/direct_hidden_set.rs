//! A hidden pair or triple that at once leaves a hidden single in the same unit.

use super::hidden_set;
use super::technique::Technique;
use crate::grid::units::is_single;
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;
use crate::logic::sets::first;

pub const PAIR: Technique = Technique {
    name: "direct hidden pair",
    rating: Rating(20),
    find: find::<2>,
    explain,
};

pub const TRIPLE: Technique = Technique {
    name: "direct hidden triple",
    rating: Rating(25),
    find: find::<3>,
    explain,
};

fn find<const SIZE: u32>(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    hidden_set::search::<SIZE>(board, &|set| {
        (0..9).find_map(|digit| single_after(board, &set, digit)?.offer(accept))
    })
}

/// The hidden single that `digit` becomes when `set` takes its cells.
fn single_after(board: &Board, set: &Deduction, digit: usize) -> Option<Deduction> {
    if set.eliminations[digit] == 0 {
        return None;
    }
    let left = board.places[digit] & set.units[0].cells() & !set.cells;
    if !is_single(left) {
        return None;
    }
    Some(Deduction {
        eliminations: board.marks(1 << digit, set.cells),
        placement: Some(Candidate::new(first(left), digit)),
        ..set.clone()
    })
}

fn explain(deduction: &Deduction) -> String {
    let set = hidden_set::explain(deduction);
    let cell = deduction.placed_cell();
    let digit = deduction.placed_digit();
    let unit = deduction.units[0];
    format!("{set} Then {cell} is the only place for {digit} in {unit}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &PAIR,
            "123-r1 12+r1c1,r1c9 3+r1c1,r1c5",
            "In row 1, 1 and 2 have only r1c1 and r1c9, so they fill those cells. That removes \
             3 from r1c1. Then r1c5 is the only place for 3 in row 1.",
        );
        assert_explains(
            &TRIPLE,
            "1234-r1 123+r1c1,r1c5,r1c9 4+r1c1,r1c6",
            "In row 1, 1, 2 and 3 have only r1c1, r1c5 and r1c9, so they fill those cells. That \
             removes 4 from r1c1. Then r1c6 is the only place for 4 in row 1.",
        );
    }
}
