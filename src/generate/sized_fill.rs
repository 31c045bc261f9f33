//! Full grids of any shape to start from. No solver has a part in them, so a seed keeps its grids.

use super::carve::shuffled;
use crate::grid::Shape;
use crate::grid::units::members;
use crate::rng::Rng;

/// Fills a band at a time: it shares each box's digits among its columns, then each column's among
/// the rows. Both are matchings in regular bipartite graphs, so neither can get stuck. Every grid
/// can come out, though not all equally often.
pub fn random(shape: Shape, rng: &mut Rng) -> Vec<u8> {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let mut digits = Vec::with_capacity(shape.cells());
    let mut lacking = vec![shape.all_digits(); side];
    for _band in 0..width {
        let mut in_band = vec![0; side];
        for left in (0..side).step_by(width) {
            let column_of = |position: usize| left + position % width;
            let cells: Vec<_> = (0..side).map(|at| lacking[column_of(at)]).collect();
            for (position, digit) in matching(&cells, rng).into_iter().enumerate() {
                in_band[column_of(position)] |= 1 << digit;
                lacking[column_of(position)] ^= 1 << digit;
            }
        }
        for _row in 0..height {
            for (column, digit) in matching(&in_band, rng).into_iter().enumerate() {
                in_band[column] ^= 1 << digit;
                digits.push(digit as u8 + 1);
            }
        }
    }
    digits
}

/// A different digit, counted from 0, out of each set. There must be a way.
fn matching(sets: &[u32], rng: &mut Rng) -> Vec<usize> {
    let mut owners = vec![None; sets.len()];
    for set in shuffled(0..sets.len(), rng) {
        let mut tried = 0;
        let is_served = serve(set, sets, &mut owners, &mut tried, rng);
        assert!(
            is_served,
            "a regular bipartite graph has a perfect matching"
        );
    }
    let mut digits = vec![0; sets.len()];
    for (digit, owner) in owners.into_iter().flatten().enumerate() {
        digits[owner] = digit;
    }
    digits
}

/// Gives a set a random digit that is free, or whose owner can be given another.
fn serve(
    set: usize,
    sets: &[u32],
    owners: &mut [Option<usize>],
    tried: &mut u32,
    rng: &mut Rng,
) -> bool {
    for digit in shuffled(members(sets[set]), rng) {
        if *tried & (1 << digit) != 0 {
            continue;
        }
        *tried |= 1 << digit;
        if owners[digit].is_none_or(|owner| serve(owner, sets, owners, tried, rng)) {
            owners[digit] = Some(set);
            return true;
        }
    }
    false
}

/// Each row of a band is shifted by a box's width more than the last, and each band by one more.
/// Then rows, columns, bands and stacks are swapped at random.
pub fn from_pattern(shape: Shape, rng: &mut Rng) -> Vec<u8> {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let rows = line_order(width, height, rng);
    let columns = line_order(height, width, rng);
    let mut digits = Vec::with_capacity(shape.cells());
    for row in rows {
        let shift = row * width + row / height;
        digits.extend(
            columns
                .iter()
                .map(|column| ((shift + column) % side + 1) as u8),
        );
    }
    digits
}

/// An order of lines that keeps those of each group together.
fn line_order(groups: usize, lines_in_group: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::new();
    for group in shuffled(0..groups, rng) {
        let first = group * lines_in_group;
        order.extend(shuffled(first..first + lines_in_group, rng));
    }
    order
}
