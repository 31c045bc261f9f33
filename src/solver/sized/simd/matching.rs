//! Finds pigeonholes, such as twelve cells of a row that have only eleven digits between them. The
//! rules do not see those, and a search would try every order of the digits.

use crate::grid::Shape;
use crate::grid::units::members;

/// Whether each unit can give its cells different digits, and each digit can take different columns
/// in its rows. `candidates` are those of the cells, in row order.
pub fn has_all_matchings(shape: Shape, candidates: &[u32]) -> bool {
    let side = shape.side();
    let mut units = vec![Vec::with_capacity(side); 3 * side];
    let mut columns_of_digits = vec![vec![0; side]; side];
    for (cell, &digits) in candidates.iter().enumerate() {
        let (row, column) = (cell / side, cell % side);
        for unit in [row, side + column, 2 * side + shape.box_of(cell)] {
            units[unit].push(digits);
        }
        for digit in members(digits) {
            columns_of_digits[digit][row] |= 1 << column;
        }
    }
    units
        .iter()
        .chain(&columns_of_digits)
        .all(|sets| has_matching(sets))
}

/// Whether each set can be given a member of its own.
fn has_matching(sets: &[u32]) -> bool {
    let mut owners = [None; Shape::MAX_SIDE];
    (0..sets.len()).all(|set| serve(set, sets, &mut owners, &mut 0))
}

/// Gives a set a member that is free, or whose owner can be given another that is not `tried` yet.
fn serve(set: usize, sets: &[u32], owners: &mut [Option<usize>], tried: &mut u32) -> bool {
    while let Some(member) = members(sets[set] & !*tried).next() {
        *tried |= 1 << member;
        if owners[member].is_none_or(|owner| serve(owner, sets, owners, tried)) {
            owners[member] = Some(set);
            return true;
        }
    }
    false
}
