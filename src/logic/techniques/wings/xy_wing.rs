//! A cell with candidates XY that sees cells with XZ and YZ: one of those two is Z.

use super::pivot::{WingNames, Wings, deduce};
use crate::grid::units::members;
use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;
use crate::logic::techniques::technique::Technique;

pub const XY_WING: Technique = Technique {
    name: "XY-wing",
    rating: Rating(42),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    members(board.by_count().two).find_map(|pivot| find_at(board, pivot, accept))
}

fn find_at(board: &Board, pivot: usize, accept: Accept<'_>) -> Option<Deduction> {
    let candidates = board.candidates(pivot);
    // The digits that only one wing has are the pivot's X and Y.
    Wings::around(board, pivot)
        .filter(|wings| wings.left ^ wings.right == candidates)
        .find_map(|wings| deduce(board, pivot, wings.cells, wings.shared()).offer(accept))
}

fn explain(deduction: &Deduction) -> String {
    let WingNames {
        pivot,
        wings,
        shared,
        others,
    } = WingNames::of(deduction);
    let removals = deduction.removals();
    format!(
        "{pivot} is {others}, and either way one of {wings} must be {shared}. \
         No cell that sees both can be. That removes {removals}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &XY_WING,
            "r1c1=12 r1c5=13 r5c1=23",
            "r1c1 is 1 or 2, and either way one of r1c5 and r5c1 must be 3. No cell that sees \
             both can be. That removes 3 from r5c5.",
        );
    }
}
