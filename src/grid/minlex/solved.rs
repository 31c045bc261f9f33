//! The first two rows of a solved grid.
//!
//! Each of its 23,328 possible first rows reads 123456789, so only the second can tell them apart.
//! That can always begin with 45, since two of the three digits of a row in a box come from one box
//! of the row above. Only the column orders that make it so are tried: a few hundred.

use super::arrangement::Arrangement;
use super::search::{MinlexSearch, NextRow};

pub fn offer_second_rows(search: &mut MinlexSearch) {
    for is_transposed in [false, true] {
        for first in 0..9 {
            for second in others_of_three(first) {
                offer_pair(search, is_transposed, first, second);
            }
        }
    }
}

fn offer_pair(search: &mut MinlexSearch, is_transposed: bool, first: u8, second: u8) {
    let orientations = search.orientations;
    let mut column_of = [0; 16];
    for (column, &digit) in (0..9).zip(orientations.row(is_transposed, first)) {
        column_of[usize::from(digit)] = column;
    }
    // Where the first row has the digit that the second has in this column.
    let cells = orientations.row(is_transposed, second);
    let above = |column: u8| column_of[usize::from(cells[usize::from(column)])];

    for a in 0..9 {
        for b in others_of_three(a) {
            if above(a) / 3 != above(b) / 3 {
                continue;
            }
            let left = [a, b, third(a, b)];
            let middle = [above(a), above(b), third(above(a), above(b))];
            let last_stack = 3 - a / 3 - above(a) / 3;
            for c in last_stack * 3..last_stack * 3 + 3 {
                // If the third digit comes from the last stack, it had best be a 7.
                if above(left[2]) / 3 == last_stack && above(left[2]) != c {
                    continue;
                }
                for d in others_of_three(c) {
                    let columns = [left, middle, [c, d, third(c, d)]];
                    let mut arrangement = Arrangement::with_columns(is_transposed, columns);
                    arrangement.place(orientations, first);
                    search.tied.push(arrangement);
                    search.offer(NextRow {
                        arrangement: search.tied.len() as u32 - 1,
                        row: second,
                        copies: 1,
                    });
                }
            }
        }
    }
}

/// The other two lines of a band or a stack.
fn others_of_three(line: u8) -> [u8; 2] {
    [1, 2].map(|step| line / 3 * 3 + (line + step) % 3)
}

/// The remaining line of the band or stack of these two.
fn third(a: u8, b: u8) -> u8 {
    a / 3 * 9 + 3 - a - b
}
