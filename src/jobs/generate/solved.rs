//! Full grids to start from.

use crate::puzzle::Grid;
use crate::puzzle::symmetry::line_order;
use crate::puzzle::units::box_of;
use crate::support::rng::Rng;

/// Fills the cells in order with random digits that fit, and starts a row again when it gets stuck. Every
/// grid can come out, though not all equally often.
pub fn random(rng: &mut Rng) -> Grid {
    let mut grid = Grid::EMPTY;
    // The digits used in each column and each box before each row.
    let mut used = [([0u16; 9], [0u16; 9]); 10];
    let (mut row, mut failures) = (0, 0);
    while row < 9 {
        if let Some(after) = fill_row(&mut grid, row, used[row], rng) {
            used[row + 1] = after;
            (row, failures) = (row + 1, 0);
        } else if failures == 30 {
            (row, failures) = (row - row.min(2), 0);
        } else {
            failures += 1;
        }
    }
    grid
}

/// Takes the cell with the fewest digits left first, so that few attempts fail.
fn fill_row(
    grid: &mut Grid,
    row: usize,
    (mut columns, mut boxes): ([u16; 9], [u16; 9]),
    rng: &mut Rng,
) -> Option<([u16; 9], [u16; 9])> {
    const DONE: u16 = 0xfe00;
    let mut free: [u16; 9] =
        std::array::from_fn(|column| 0x1ff & !columns[column] & !boxes[box_of(row * 9 + column)]);
    let count = |digits: u16| {
        if digits >= DONE {
            10
        } else {
            COUNTS[usize::from(digits)]
        }
    };
    for _ in 0..9 {
        let column = (0..9)
            .map(|column| usize::from(count(free[column])) << 4 | column)
            .min()?
            & 0xf;
        let choices = Some(free[column]).filter(|&digits| digits != 0)?;
        let digit = (0..rng.below(count(choices).into()))
            .fold(choices, |rest, _| rest & (rest - 1))
            .trailing_zeros();
        grid.0[row * 9 + column] = digit as u8 + 1;
        columns[column] |= 1 << digit;
        boxes[box_of(row * 9 + column)] |= 1 << digit;
        free = free.map(|digits| digits & !(1 << digit));
        free[column] = DONE;
    }
    Some((columns, boxes))
}

/// A default build has no instruction for counting bits.
static COUNTS: [u8; 512] = {
    let (mut counts, mut digits) = ([0; 512], 0usize);
    while digits < 512 {
        counts[digits] = digits.count_ones() as u8;
        digits += 1;
    }
    counts
};

/// The grid whose rows are 1 to 9 shifted, with rows, columns, bands and stacks swapped at random.
pub fn from_pattern(rng: &mut Rng) -> Grid {
    let (rows, columns) = (line_order(rng), line_order(rng));
    Grid(std::array::from_fn(|cell| {
        let (row, column) = (rows[cell / 9], columns[cell % 9]);
        ((row * 3 + row / 3 + column) % 9 + 1) as u8
    }))
}
