//! A unit with one blank takes its one missing digit.

use super::*;

pub const LAST_CELL: Technique = Technique {
    name: "last cell",
    rating: Rating(10),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    Unit::all()
        .filter(|unit| is_single(board.open & unit.cells()))
        .find_map(|unit| {
            let cell = first(board.open & unit.cells());
            let digit = members(board.candidates(cell)).next()?;
            Step {
                cells: unit.cells(),
                units: vec![unit],
                placement: Some((cell, digit)),
                ..Step::default()
            }
            .offer(accept)
        })
}

fn explain(step: &Step) -> String {
    let (cell, digit) = step.target();
    format!(
        "{cell} is the last blank of {}, which lacks only {digit}.",
        step.units[0]
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &LAST_CELL,
        "r2c1:1 r2c2:2 r2c3:3 r2c4:4 r2c6:6 r2c7:7 r2c8:8 r2c9:9",
        "r2c5 is the last blank of row 2, which lacks only 5.",
    );
}
