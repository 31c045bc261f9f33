//! A digit that a box keeps to one line leaves the rest of the line (pointing), and the reverse (claiming).

use super::*;

pub const POINTING: Technique = Technique {
    name: "pointing",
    rating: Rating(26),
    find: |board, accept| patterns(board, true).find_map(|step| step.offer(accept)),
    explain,
};
pub const CLAIMING: Technique = Technique {
    name: "claiming",
    rating: Rating(28),
    find: |board, accept| patterns(board, false).find_map(|step| step.offer(accept)),
    explain,
};

/// Each step's units are the one that locks the digit in, and the one that loses it elsewhere.
pub fn patterns(board: &Board, from_box: bool) -> impl Iterator<Item = Step> {
    let sources = Unit::all().filter(move |unit| unit.is_box() == from_box);
    sources.flat_map(move |source| {
        let is_few = |digit: usize| {
            let cells = folded(board.places[digit] & source.cells());
            has_at_most(cells, 3) & !has_at_most(cells, 1)
        };
        let digits = (0..9).fold(0u16, |digits, digit| {
            digits | u16::from(is_few(digit)) << digit
        });
        members(digits).filter_map(move |digit| pattern(board, source, digit))
    })
}

fn pattern(board: &Board, source: Unit, digit: usize) -> Option<Step> {
    let cells = board.places[digit] & source.cells();
    let crosses = |unit: &Unit| unit.is_box() != source.is_box() && cells & !unit.cells() == 0;
    let crossing = Unit::of(first(cells)).into_iter().find(crosses)?;
    let others =
        Some(board.places[digit] & crossing.cells() & !cells).filter(|&others| others != 0)?;
    let digits = 1 << digit;
    Some(Step {
        cells,
        digits,
        units: vec![source, crossing],
        eliminations: board.marks(digits, others),
        placement: None,
    })
}

pub fn explain(step: &Step) -> String {
    let (digit, cells, [source, crossing]) = (
        digit_names(step.digits),
        cell_names(step.cells),
        [0, 1].map(|i| step.units[i]),
    );
    format!(
        "In {source}, {digit} has only {cells}, so the {digit} of {crossing} is one of them. That removes {}.",
        step.removals()
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &POINTING,
        "5-r2c1,r2c2,r2c3,r3c1,r3c2,r3c3,r1c3,r1c5,r1c6,r1c7,r1c8",
        "In box 1, 5 has only r1c1 and r1c2, so the 5 of row 1 is one of them. That removes 5 from r1c4 and r1c9.",
    );
    assert_explains(
        &CLAIMING,
        "5-r1,r2c1,r2c2,r3c1,r3c2 5+r1c1,r1c2",
        "In row 1, 5 has only r1c1 and r1c2, so the 5 of box 1 is one of them. That removes 5 from r2c3 and r3c3.",
    );
}
