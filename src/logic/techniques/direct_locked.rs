//! Pointing or claiming that at once leaves a hidden single, in a unit beside the first.

use super::*;

pub const POINTING: Technique = Technique {
    name: "direct pointing",
    rating: Rating(17),
    find: |board, accept| find(board, true, accept),
    explain,
};
pub const CLAIMING: Technique = Technique {
    name: "direct claiming",
    rating: Rating(19),
    find: |board, accept| find(board, false, accept),
    explain,
};

fn find(board: &Board, from_box: bool, accept: Accept<'_>) -> Option<Step> {
    locked::patterns(board, from_box).find_map(|step| {
        let digit = first(step.digits);
        let (places, gone) = (board.places[digit], step.eliminations[digit]);
        let is_parallel =
            |unit: &Unit| std::mem::discriminant(unit) == std::mem::discriminant(&step.units[0]);
        Unit::all()
            .filter(is_parallel)
            .filter(|unit| unit.cells() & gone != 0)
            .find_map(|unit| {
                let left = Some(places & unit.cells() & !gone).filter(|&left| is_single(left))?;
                let (units, eliminations) = (
                    [&step.units[..], &[unit]].concat(),
                    board.marks(step.digits, gone & unit.cells()),
                );
                Step {
                    units,
                    eliminations,
                    placement: Some((first(left), digit)),
                    ..step
                }
                .offer(accept)
            })
    })
}

fn explain(step: &Step) -> String {
    let (cell, digit) = step.target();
    format!(
        "{} Then {cell} is the only place for {digit} in {}.",
        locked::explain(step),
        step.units[2]
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &POINTING,
        "5-r1,r2,r3 5+r1c1,r1c2,r1c4,r2c5",
        "In box 1, 5 has only r1c1 and r1c2, so the 5 of row 1 is one of them. That removes 5 from r1c4. Then r2c5 is the only place for 5 in box 2.",
    );
    assert_explains(
        &CLAIMING,
        "5-r1,r2 5+r1c1,r1c2,r2c3,r2c9",
        "In row 1, 5 has only r1c1 and r1c2, so the 5 of box 1 is one of them. That removes 5 from r2c3. Then r2c9 is the only place for 5 in row 2.",
    );
}
