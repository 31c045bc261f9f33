//! Two or three cells of a unit that have only as many candidates keep them from its other cells.

use super::*;

pub const PAIR: Technique = Technique {
    name: "naked pair",
    rating: Rating(30),
    find: |board, accept| find(board, 2, accept),
    explain,
};
pub const TRIPLE: Technique = Technique {
    name: "naked triple",
    rating: Rating(36),
    find: |board, accept| find(board, 3, accept),
    explain,
};

fn find(board: &Board, size: u32, accept: Accept<'_>) -> Option<Step> {
    let [_, pairs, triples] = board.by_count();
    let few = if size == 2 { pairs } else { pairs | triples };
    Unit::all().find_map(|unit| {
        let mut sets = [0; 9];
        sets.iter_mut()
            .zip(members(few & unit.cells()))
            .for_each(|(set, cell)| *set = board.candidates(cell).into());
        tight_group(sets, size, &|_, digits| {
            let digits = digits as u16;
            let cells = few & unit.cells() & !board.places_of(0x1ff & !digits);
            let eliminations = board.marks(digits, unit.cells() & !cells);
            Step {
                cells,
                digits,
                units: vec![unit],
                eliminations,
                placement: None,
            }
            .offer(accept)
        })
    })
}

fn explain(step: &Step) -> String {
    let (cells, digits) = (cell_names(step.cells), digit_names(step.digits));
    format!(
        "{cells} can hold only {digits}, so no other cell of {} can. That removes {}.",
        step.units[0],
        step.removals()
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &PAIR,
        "12-r1 12+r1c1,r1c9 1+r1c5 r1c1=12 r1c9=12",
        "r1c1 and r1c9 can hold only 1 and 2, so no other cell of row 1 can. That removes 1 from r1c5.",
    );
    assert_explains(
        &TRIPLE,
        "123-r1 123+r1c1,r1c5,r1c9 3+r1c2 r1c1=12 r1c5=23 r1c9=13",
        "r1c1, r1c5 and r1c9 can hold only 1, 2 and 3, so no other cell of row 1 can. That removes 3 from r1c2.",
    );
}
