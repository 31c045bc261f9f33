//! Two or three digits that have only as many cells in a unit fill those cells.

use super::*;

pub const PAIR: Technique = Technique {
    name: "hidden pair",
    rating: Rating(34),
    find: |board, accept| find(board, 2, &|step| step.offer(accept)),
    explain,
};
pub const TRIPLE: Technique = Technique {
    name: "hidden triple",
    rating: Rating(40),
    find: |board, accept| find(board, 3, &|step| step.offer(accept)),
    explain,
};

pub fn find(board: &Board, size: u32, found: &dyn Fn(Step) -> Option<Step>) -> Option<Step> {
    Unit::all()
        .filter(|unit| !has_at_most(folded(board.open & unit.cells()), size))
        .find_map(|unit| {
            tight_group(
                board.places.map(|places| folded(places & unit.cells())),
                size,
                &|digits, _| {
                    let cells = board.places_of(digits) & unit.cells();
                    found(Step {
                        cells,
                        digits,
                        units: vec![unit],
                        eliminations: board.marks(!digits, cells),
                        placement: None,
                    })
                },
            )
        })
}

pub fn explain(step: &Step) -> String {
    let (digits, cells) = (digit_names(step.digits), cell_names(step.cells));
    format!(
        "In {}, {digits} have only {cells}, so they fill those cells. That removes {}.",
        step.units[0],
        step.removals()
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &PAIR,
        "12-r1 12+r1c1,r1c9 r1c1=123 r1c9=124",
        "In row 1, 1 and 2 have only r1c1 and r1c9, so they fill those cells. That removes 3 from r1c1; 4 from r1c9.",
    );
    assert_explains(
        &TRIPLE,
        "123-r1 123+r1c1,r1c5,r1c9 r1c1=12 r1c5=23 r1c9=137",
        "In row 1, 1, 2 and 3 have only r1c1, r1c5 and r1c9, so they fill those cells. That removes 7 from r1c9.",
    );
}
