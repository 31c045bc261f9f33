//! A digit that two or three rows keep to as many columns leaves the rest of those columns, and the reverse.

use super::*;

pub const X_WING: Technique = Technique {
    name: "X-wing",
    rating: Rating(32),
    find: |board, accept| find(board, 2, accept),
    explain,
};
pub const SWORDFISH: Technique = Technique {
    name: "swordfish",
    rating: Rating(38),
    find: |board, accept| find(board, 3, accept),
    explain,
};

type Line = fn(usize) -> Unit;

fn find(board: &Board, size: u32, accept: Accept<'_>) -> Option<Step> {
    let directions: [(Line, Line); 2] = [(Unit::Row, Unit::Column), (Unit::Column, Unit::Row)];
    directions
        .into_iter()
        .flat_map(|lines| (0..9).map(move |digit| (lines, digit)))
        .find_map(|((base, cover), digit)| {
            let mut crossings = [0; 9];
            for cell in members(board.places[digit]) {
                let (own, other) = if base(0) == Unit::Row(0) {
                    (cell / 9, cell % 9)
                } else {
                    (cell % 9, cell / 9)
                };
                crossings[own] |= 1 << other;
            }
            tight_group(crossings, size, &|bases, covers| {
                let units: Vec<_> = members(bases)
                    .map(base)
                    .chain(members(covers).map(cover))
                    .collect();
                let area =
                    |units: &[Unit]| units.iter().fold(0, |cells, unit| cells | unit.cells());
                let (cells, digits) = (
                    area(&units[..size as usize]) & board.places[digit],
                    1 << digit,
                );
                let eliminations = board.marks(digits, area(&units) & !cells);
                Step {
                    cells,
                    digits,
                    units,
                    eliminations,
                    placement: None,
                }
                .offer(accept)
            })
        })
}

fn explain(step: &Step) -> String {
    let (bases, covers) = step.units.split_at(step.units.len() / 2);
    let (digit, bases, covers) = (
        digit_names(step.digits),
        crate::support::text::listed(bases),
        crate::support::text::listed(covers),
    );
    format!(
        "In {bases}, {digit} has places only in {covers}, so it uses those up. That removes {}.",
        step.removals()
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &X_WING,
        "7-r2,r8,c1,c5 7+r2c1,r2c5,r8c1,r8c5,r4c5",
        "In row 2 and row 8, 7 has places only in column 1 and column 5, so it uses those up. That removes 7 from r4c5.",
    );
    assert_explains(
        &SWORDFISH,
        "7-r1,r4,r7,c2,c5,c8 7+r1c2,r1c5,r4c5,r4c8,r7c2,r7c8,r9c2",
        "In row 1, row 4 and row 7, 7 has places only in column 2, column 5 and column 8, so it uses those up. That removes 7 from r9c2.",
    );
}
