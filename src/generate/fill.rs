//! Full grids to start from.

use crate::grid::Grid;
use crate::grid::symmetry::line_order;
use crate::grid::units::box_of;
use crate::rng::Rng;

/// A set of digits has a bit for each, with 1 lowest.
const ALL_DIGITS: u16 = 0x1ff;
/// Stands for the digits of a cell that is filled. It has no digit's bit, so striking a digit from
/// the whole row leaves it as it is.
const FILLED: u16 = !ALL_DIGITS;
/// A row that fails again after this many retries may be impossible under the rows above it.
const RETRIES: u32 = 30;
/// The rows that are then filled afresh.
const ROWS_UNDONE: usize = 2;

/// The digits that each column and each box has so far.
#[derive(Clone, Copy, Default)]
struct Used {
    columns: [u16; 9],
    boxes: [u16; 9],
}

/// Fills the rows in order with random digits that fit, and starts a row again when it gets stuck.
/// Every grid can come out, though not all equally often.
pub fn random(rng: &mut Rng) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut used_before = [Used::default(); 10];
    let mut row = 0;
    let mut retries = 0;
    while row < 9 {
        if let Some(used) = fill_row(&mut grid, row, used_before[row], rng) {
            row += 1;
            used_before[row] = used;
            retries = 0;
        } else if retries == RETRIES {
            row = row.saturating_sub(ROWS_UNDONE);
            retries = 0;
        } else {
            retries += 1;
        }
    }
    grid
}

/// Takes the cell with the fewest digits left first, so that few attempts fail.
fn fill_row(grid: &mut Grid, row: usize, mut used: Used, rng: &mut Rng) -> Option<Used> {
    let mut free: [u16; 9] = std::array::from_fn(|column| {
        ALL_DIGITS & !used.columns[column] & !used.boxes[box_of(row * 9 + column)]
    });
    for _ in 0..9 {
        let column = tightest_column(&free);
        if free[column] == 0 {
            return None;
        }
        let digit = random_member(free[column], rng);
        let bit = 1 << digit;
        let cell = row * 9 + column;
        grid.0[cell] = digit as u8 + 1;
        used.columns[column] |= bit;
        used.boxes[box_of(cell)] |= bit;
        free = free.map(|digits| digits & !bit);
        free[column] = FILLED;
    }
    Some(used)
}

/// The first of the columns with the fewest digits left.
#[inline]
fn tightest_column(free: &[u16; 9]) -> usize {
    // With the count above the column in one number, `min` keeps the best without a branch.
    let mut least = usize::MAX;
    for (column, &digits) in free.iter().enumerate() {
        least = least.min(usize::from(count(digits)) << 4 | column);
    }
    least & 0xf
}

/// The place of one of the bits, each as likely as the others.
#[inline]
fn random_member(digits: u16, rng: &mut Rng) -> u32 {
    let skipped = rng.below(count(digits).into());
    (MEMBERS[usize::from(digits & ALL_DIGITS)] >> (4 * skipped) & 0xf) as u32
}

/// The places of the bits of each set, four bits for each. A loop over them would be mispredicted.
static MEMBERS: [u64; 512] = {
    let mut members = [0; 512];
    let mut digits = 1usize;
    while digits < 512 {
        members[digits] = members[digits & (digits - 1)] << 4 | digits.trailing_zeros() as u64;
        digits += 1;
    }
    members
};

/// A filled cell counts as more than any open one, so that it is never chosen.
#[inline]
fn count(digits: u16) -> u8 {
    if digits >= FILLED {
        10
    } else {
        COUNTS[usize::from(digits)]
    }
}

/// A default build has no instruction for counting bits.
static COUNTS: [u8; 512] = {
    let mut counts = [0; 512];
    let mut digits = 0usize;
    while digits < 512 {
        counts[digits] = digits.count_ones() as u8;
        digits += 1;
    }
    counts
};

/// The grid whose rows are 1 to 9 shifted, with rows, columns, bands and stacks swapped at random.
pub fn from_pattern(rng: &mut Rng) -> Grid {
    let rows = line_order(rng);
    let columns = line_order(rng);
    Grid(std::array::from_fn(|cell| {
        pattern_digit(rows[cell / 9], columns[cell % 9])
    }))
}

/// Each row of a band is shifted by three more than the last, and each band by one more.
fn pattern_digit(row: usize, column: usize) -> u8 {
    let shift = row * 3 + row / 3;
    ((shift + column) % 9 + 1) as u8
}
