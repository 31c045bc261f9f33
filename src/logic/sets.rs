//! Small sets as bits. Rating spends most of its time here.
//!
//! A default build has no instruction for counting bits, so sizes are told by clearing bits.

use crate::grid::units::{ALL_CELLS, CellSet, PEERS, Unit, members};

/// One bit for each digit, counted from 0.
pub type DigitSet = u16;

pub const ALL_DIGITS: DigitSet = 0x1ff;

/// The lowest member of a set that is not empty.
#[inline]
pub fn first(set: impl Into<u128>) -> usize {
    set.into().trailing_zeros() as usize
}

/// The cells that see every one of these.
#[inline]
pub fn seen_by_all(cells: CellSet) -> CellSet {
    members(cells).fold(ALL_CELLS, |seen, cell| seen & PEERS[cell])
}

/// The units that have all these cells, of which there is at least one. A box comes first.
pub fn units_holding(cells: CellSet) -> impl Iterator<Item = Unit> {
    let [row, column, block] = Unit::of(first(cells));
    let units = [block, row, column].into_iter();
    units.filter(move |unit| cells & !unit.cells() == 0)
}

/// The subsets that have `size` members, in rising order. It looks at all, so the set must be
/// small.
pub fn subsets(set: u128, size: u32) -> impl Iterator<Item = u128> {
    let next = move |&subset: &u128| (subset != set).then(|| subset.wrapping_sub(set) & set);
    std::iter::successors(Some(0), next).filter(move |subset| subset.count_ones() == size)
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

/// `count` is from 1 to 4. All the answers are worked out, so that choosing one takes no branch.
#[inline]
pub fn has_at_most(set: u64, count: u32) -> bool {
    let one_less = without_lowest(set);
    let two_less = without_lowest(one_less);
    let three_less = without_lowest(two_less);
    let four_less = without_lowest(three_less);
    [one_less, two_less, three_less, four_less][count as usize - 1] == 0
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

/// Shows `visit` each tight group, until it returns something. A tight group is `SIZE` of the sets,
/// each with at least two members, that together have only `SIZE` members. `SIZE` is 2, 3 or 4.
///
/// Naked sets, hidden sets and fish are all this pattern, on different sets.
#[inline]
pub fn find_tight_group<const SIZE: u32, T>(
    sets: [u64; 9],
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
        count += usize::from(has_two_to(set, SIZE));
    }

    for a in 0..count {
        for b in a + 1..count {
            let pair = usable[a].joined(usable[b]);
            if !has_at_most(pair.union, SIZE) {
                continue;
            }
            let found = match SIZE {
                2 => visit(pair),
                3 => find_completed(pair, &usable[b + 1..count], SIZE, visit),
                _ => find_tight_quad(pair, &usable[b + 1..count], visit),
            };
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// Tries each of `lasts` as the last set of a tight group.
#[inline]
fn find_completed<T>(
    others: Group,
    lasts: &[Group],
    size: u32,
    visit: &dyn Fn(Group) -> Option<T>,
) -> Option<T> {
    let groups = lasts.iter().map(|&last| others.joined(last));
    groups
        .filter(|group| group.union.count_ones() == size)
        .find_map(visit)
}

fn find_tight_quad<T>(
    pair: Group,
    later: &[Group],
    visit: &dyn Fn(Group) -> Option<T>,
) -> Option<T> {
    (0..later.len()).find_map(|third| {
        let triple = pair.joined(later[third]);
        if !has_at_most(triple.union, 4) {
            return None;
        }
        find_completed(triple, &later[third + 1..], 4, visit)
    })
}
