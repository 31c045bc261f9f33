//! A cell with candidates XY that sees cells with XZ and YZ: one of those two is Z.

use super::*;

pub const XY_WING: Technique = Technique {
    name: "XY-wing",
    rating: Rating(42),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    members(board.by_count()[1]).find_map(|pivot| {
        wings(board, pivot)
            .filter(|&(_, a, b)| a ^ b == board.candidates(pivot))
            .find_map(|(wings, a, b)| step(board, pivot, wings, a & b).offer(accept))
    })
}

/// Each two cells that the pivot sees and that have two candidates each, with those candidates.
pub fn wings(board: &Board, pivot: usize) -> impl Iterator<Item = (CellSet, u16, u16)> {
    let near = board.by_count()[1] & PEERS[pivot];
    members(near).flat_map(move |a| {
        members(near & !1 << a)
            .map(move |b| (1 << a | 1 << b, board.candidates(a), board.candidates(b)))
    })
}

/// One of `holders` is the digit `shared`, so no cell that sees them all is.
pub fn step(board: &Board, pivot: usize, holders: CellSet, shared: u16) -> Step {
    let seen = members(holders).fold(!0, |seen, cell| seen & PEERS[cell]);
    let (cells, units) = (holders | 1 << pivot, Unit::of(pivot).into());
    Step {
        cells,
        digits: board.digits_in(cells),
        units,
        eliminations: board.marks(shared, seen),
        placement: None,
    }
}

/// The pivot, where the step's units cross; the wings; the digit that is removed; and the other two.
pub fn parts(step: &Step) -> (CellName, String, usize, String) {
    let pivot = first(step.units[0].cells() & step.units[1].cells());
    let shared = step
        .eliminations
        .iter()
        .position(|&cells| cells != 0)
        .unwrap_or(0);
    let others = digit_names(step.digits & !(1 << shared)).replace("and", "or");
    (
        CellName(pivot),
        cell_names(step.cells & !(1 << pivot)),
        shared + 1,
        others,
    )
}

fn explain(step: &Step) -> String {
    let (pivot, wings, shared, others) = parts(step);
    format!(
        "{pivot} is {others}, and either way one of {wings} must be {shared}. No cell that sees both can be. That removes {}.",
        step.removals()
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &XY_WING,
        "r1c1=12 r1c5=13 r5c1=23",
        "r1c1 is 1 or 2, and either way one of r1c5 and r5c1 must be 3. No cell that sees both can be. That removes 3 from r5c5.",
    );
}
