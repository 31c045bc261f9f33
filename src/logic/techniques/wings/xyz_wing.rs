//! A cell with candidates XYZ that sees cells with XZ and YZ: one of the three is Z.

use super::pivot::{WingNames, Wings, deduce};
use crate::grid::units::members;
use crate::logic::board::Board;
use crate::logic::deduction::{Accept, Deduction};
use crate::logic::rating::Rating;
use crate::logic::techniques::technique::Technique;

pub const XYZ_WING: Technique = Technique {
    name: "XYZ-wing",
    rating: Rating(44),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Deduction> {
    members(board.by_count().three).find_map(|pivot| find_at(board, pivot, accept))
}

fn find_at(board: &Board, pivot: usize, accept: Accept<'_>) -> Option<Deduction> {
    let candidates = board.candidates(pivot);
    Wings::around(board, pivot)
        .filter(|wings| wings.left | wings.right == candidates)
        .find_map(|wings| {
            let holders = wings.cells | (1 << pivot);
            deduce(board, pivot, holders, wings.shared()).offer(accept)
        })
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
        "{pivot} is {shared}, or it is {others} and one of {wings} is {shared}. \
         No cell that sees all three can be. That removes {removals}."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::techniques::example::assert_explains;

    #[test]
    fn worked_example() {
        assert_explains(
            &XYZ_WING,
            "r1c1=123 r1c5=13 r2c2=23",
            "r1c1 is 3, or it is 1 or 2 and one of r1c5 and r2c2 is 3. No cell that sees all \
             three can be. That removes 3 from r1c2 and r1c3.",
        );
    }
}
