//! A cell with candidates XYZ that sees cells with XZ and YZ: one of the three is Z.

use super::*;

pub const XYZ_WING: Technique = Technique {
    name: "XYZ-wing",
    rating: Rating(44),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    members(board.by_count()[2]).find_map(|pivot| {
        let mut fitting =
            xy_wing::wings(board, pivot).filter(|&(_, a, b)| a | b == board.candidates(pivot));
        fitting.find_map(|(wings, a, b)| {
            xy_wing::step(board, pivot, wings | 1 << pivot, a & b).offer(accept)
        })
    })
}

fn explain(step: &Step) -> String {
    let (pivot, wings, shared, others) = xy_wing::parts(step);
    format!(
        "{pivot} is {shared}, or it is {others} and one of {wings} is {shared}. No cell that sees all three can be. That removes {}.",
        step.removals()
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &XYZ_WING,
        "r1c1=123 r1c5=13 r2c2=23",
        "r1c1 is 3, or it is 1 or 2 and one of r1c5 and r2c2 is 3. No cell that sees all three can be. That removes 3 from r1c2 and r1c3.",
    );
}
