//! One file for each kind of reasoning. Sizes of one pattern, such as pairs and triples, share a file.

mod direct_hidden_set;
mod direct_locked;
mod fish;
mod hidden_set;
mod hidden_single;
mod last_cell;
mod locked;
mod naked_set;
mod naked_single;
mod xy_wing;
mod xyz_wing;

use super::step::{Accept, cell_names, digit_names};
use super::{Board, Rating, Step, Technique};
use crate::puzzle::units::{CellName, CellSet, PEERS, Unit, is_single, members};

/// Easiest first.
pub static TECHNIQUES: [Technique; 18] = [
    last_cell::LAST_CELL,
    hidden_single::IN_BOX,
    hidden_single::IN_LINE,
    direct_locked::POINTING,
    direct_locked::CLAIMING,
    direct_hidden_set::PAIR,
    naked_single::NAKED_SINGLE,
    direct_hidden_set::TRIPLE,
    locked::POINTING,
    locked::CLAIMING,
    naked_set::PAIR,
    fish::X_WING,
    hidden_set::PAIR,
    naked_set::TRIPLE,
    fish::SWORDFISH,
    hidden_set::TRIPLE,
    xy_wing::XY_WING,
    xyz_wing::XYZ_WING,
];

pub fn easiest_step(board: &Board) -> Option<(&'static Technique, Step)> {
    TECHNIQUES
        .iter()
        .find_map(|technique| Some((technique, (technique.find)(board, &|_| true)?)))
}

fn first(set: impl Into<u128>) -> usize {
    set.into().trailing_zeros() as usize
}

/// The cells of one unit in half the bits. No two of them lie 64 apart, so none is lost.
fn folded(cells: CellSet) -> u64 {
    cells as u64 | (cells >> 64) as u64
}

/// Quicker than counting, as a default build has no instruction for that. `count` is 1, 2 or 3.
fn has_at_most(set: u64, count: u32) -> bool {
    let without_lowest = |set: u64| set & set.wrapping_sub(1);
    let (one_less, two_less) = (without_lowest(set), without_lowest(without_lowest(set)));
    [one_less, two_less, without_lowest(two_less)][count as usize - 1] == 0
}

/// Finds two or three of nine sets, each with at least two members, that together have only as many members
/// as they are. `found` gets their indexes as bits, and their union.
#[inline]
fn tight_group(
    sets: [u64; 9],
    size: u32,
    found: &dyn Fn(u16, u64) -> Option<Step>,
) -> Option<Step> {
    let is_usable = |set: u64| has_at_most(set, size) & !has_at_most(set, 1);
    let (mut usable, mut count) = ([(0, 0); 9], 0);
    for (index, set) in sets.into_iter().enumerate() {
        usable[count] = (1u16 << index, set);
        count += usize::from(is_usable(set));
    }
    for a in 0..count {
        for b in a + 1..count {
            let (two, union) = (usable[a].0 | usable[b].0, usable[a].1 | usable[b].1);
            if !has_at_most(union, size) {
                continue;
            }
            let thirds = if size == 2 {
                &[(0, 0)]
            } else {
                &usable[b + 1..count]
            };
            let groups = thirds
                .iter()
                .map(|&(index, set)| (two | index, union | set));
            let mut tight = groups.filter(|&(_, union)| union.count_ones() == size);
            if let Some(step) = tight.find_map(|(chosen, union)| found(chosen, union)) {
                return Some(step);
            }
        }
    }
    None
}

/// Checks the first step of a technique on an empty board after `setup`: `r1c1:5` places a digit,
/// `r1c1=12` leaves a cell those candidates, `3-r1,c2,r5c5` takes a candidate away, and `3+r1c1` gives it back.
#[cfg(test)]
#[track_caller]
fn assert_explains(technique: &Technique, setup: &str, expected: &str) {
    let cell =
        |name: &str| usize::from((name.as_bytes()[1] - b'1') * 9 + name.as_bytes()[3] - b'1');
    let cells = |name: &str| match (
        name.len(),
        name.as_bytes()[0],
        usize::from(name.as_bytes()[1] - b'1'),
    ) {
        (2, b'r', index) => Unit::Row(index).cells(),
        (2, b'c', index) => Unit::Column(index).cells(),
        _ => 1 << cell(name),
    };
    let mut board = Board::new(&crate::puzzle::Puzzle(crate::puzzle::Grid::EMPTY));
    for item in setup.split(' ') {
        let (left, right) = item.split_once(['=', '-', '+', ':']).unwrap();
        let has = |digits: &str, digit: usize| digits.contains(char::from(b'1' + digit as u8));
        let listed = || {
            right
                .split(',')
                .map(cells)
                .fold(0, |all, cells| all | cells)
        };
        match item.as_bytes()[left.len()] {
            b':' => board.place(cell(left), usize::from(right.as_bytes()[0] - b'1')),
            b'=' => (0..9)
                .filter(|&digit| !has(right, digit))
                .for_each(|digit| board.places[digit] &= !cells(left)),
            b'-' => (0..9)
                .filter(|&digit| has(left, digit))
                .for_each(|digit| board.places[digit] &= !listed()),
            _ => (0..9)
                .filter(|&digit| has(left, digit))
                .for_each(|digit| board.places[digit] |= listed()),
        }
    }
    let step = (technique.find)(&board, &|_| true);
    assert_eq!(
        step.map_or("no step".into(), |step| (technique.explain)(&step)),
        expected
    );
}
