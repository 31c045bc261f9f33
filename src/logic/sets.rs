//! Small sets as bits. Rating spends most of its time here.
//!
//! A default build has no instruction for counting bits, so sizes are told by clearing bits.

use crate::puzzle::units::CellSet;

/// One bit for each digit, counted from 0.
pub type DigitSet = u16;

pub const ALL_DIGITS: DigitSet = 0x1ff;

/// The lowest member of a set that is not empty.
#[inline]
pub fn first(set: impl Into<u128>) -> usize {
    set.into().trailing_zeros() as usize
}

/// The cells of one unit in half the bits. No two of them lie 64 apart, so none is lost.
#[inline]
pub fn folded(cells: CellSet) -> u64 {
    let low = cells as u64;
    let high = (cells >> 64) as u64;
    low | high
}

#[inline]
fn without_lowest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

/// `count` is 1, 2 or 3. All three answers are worked out, so that choosing one takes no branch.
#[inline]
pub fn has_at_most(set: u64, count: u32) -> bool {
    let one_less = without_lowest(set);
    let two_less = without_lowest(one_less);
    let three_less = without_lowest(two_less);
    [one_less, two_less, three_less][count as usize - 1] == 0
}

/// Whether the set has from two to `most` members. `&&` would add a branch that is hard to predict.
#[inline]
pub fn has_two_to(set: u64, most: u32) -> bool {
    has_at_most(set, most) & !has_at_most(set, 1)
}

/// Some of nine sets.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// One bit for the index of each set.
    pub chosen: u16,
    pub union: u64,
}

impl Group {
    #[inline]
    fn joined(self, other: Self) -> Self {
        Self {
            chosen: self.chosen | other.chosen,
            union: self.union | other.union,
        }
    }
}

/// Shows `visit` each tight group, until it returns something. A tight group is `size` of the sets,
/// each with at least two members, that together have only `size` members. `size` is 2 or 3.
///
/// Naked sets, hidden sets and fish are all this pattern, on different sets.
#[inline]
pub fn find_tight_group<T>(
    sets: [u64; 9],
    size: u32,
    visit: &dyn Fn(Group) -> Option<T>,
) -> Option<T> {
    let mut usable = [Group::default(); 9];
    let mut count = 0;
    // Which sets are usable is hard to predict, so each is written, and kept by counting it.
    for (index, set) in sets.into_iter().enumerate() {
        usable[count] = Group {
            chosen: 1 << index,
            union: set,
        };
        count += usize::from(has_two_to(set, size));
    }

    for a in 0..count {
        for b in a + 1..count {
            let pair = usable[a].joined(usable[b]);
            if !has_at_most(pair.union, size) {
                continue;
            }
            let found = if size == 2 {
                visit(pair)
            } else {
                find_tight_triple(pair, &usable[b + 1..count], visit)
            };
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

#[inline]
fn find_tight_triple<T>(
    pair: Group,
    thirds: &[Group],
    visit: &dyn Fn(Group) -> Option<T>,
) -> Option<T> {
    let triples = thirds.iter().map(|&third| pair.joined(third));
    triples
        .filter(|triple| triple.union.count_ones() == 3)
        .find_map(visit)
}
