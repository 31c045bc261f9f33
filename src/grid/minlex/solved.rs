//! The first two rows of a solved grid.
//!
//! Each of its 23,328 possible first rows reads 123456789, so only the second can tell them apart.
//! That can always begin with 45, since two of the three digits of a row in a box come from one box
//! of the row above. Choosing those two columns leaves one best order for all the others.

use super::arrangement::{Arrangement, Orientations, SortKey};
use super::search::MinlexSearch;

/// A second row reads less than this only if each of its boxes has the digits of one box above.
const STARTS_WITH_457: SortKey = 0x457_000_000;
/// Any other reads less than this only if two of its digits have changed places with those above.
const STARTS_WITH_4572: SortKey = 0x457_200_000;

/// Fills `search.tied` with the arrangements of two rows that read least.
pub fn place_two_rows(search: &mut MinlexSearch) {
    let (orientations, mut least) = (search.orientations, SortKey::MAX);
    let mut tied = Vec::with_capacity(MinlexSearch::USUAL_TIES);
    for is_transposed in [false, true] {
        for first in 0..9 {
            for second in others_of_three(first) {
                let pair = RowPair::new(orientations, is_transposed, [first, second]);
                pair.offer_column_orders(&mut least, &mut tied);
            }
        }
    }
    for (pair, columns) in tied {
        let mut arrangement = Arrangement::with_columns(pair.is_transposed, columns);
        for row in pair.rows {
            arrangement.place(orientations, row);
        }
        search.tied.push(arrangement);
    }
}

/// The grid's columns in a new order, by stack.
type ColumnOrder = [[u8; 3]; 3];

#[derive(Clone, Copy)]
struct RowPair {
    is_transposed: bool,
    rows: [u8; 2],
    /// For each column, where the first row has the digit that the second has in it.
    above: [u8; 16],
}

impl RowPair {
    #[inline(always)]
    fn new(orientations: &Orientations, is_transposed: bool, rows: [u8; 2]) -> Self {
        let [first, second] = rows.map(|row| orientations.row(is_transposed, row));
        let (mut column_of, mut above) = ([0; 16], [0; 16]);
        for (column, &digit) in (0..9).zip(first) {
            column_of[usize::from(digit % 16)] = column;
        }
        for (column, &digit) in above[..9].iter_mut().zip(second) {
            *column = column_of[usize::from(digit % 16)];
        }
        Self {
            is_transposed,
            rows,
            above,
        }
    }

    #[inline(always)]
    fn above(&self, column: u8) -> u8 {
        self.above[usize::from(column % 16)]
    }

    fn offer_column_orders(&self, least: &mut SortKey, tied: &mut Vec<(Self, ColumnOrder)>) {
        let stack_above = |column| self.above(column) / 3;
        let keeps_boxes = stack_above(0) == stack_above(1) && stack_above(0) == stack_above(2);
        if !keeps_boxes && *least < STARTS_WITH_457 {
            return;
        }
        let needs_swap = !keeps_boxes && *least < STARTS_WITH_4572;
        for a in (0..9).filter(|&a| !needs_swap || self.above(self.above(a)) == a) {
            for b in others_of_three(a) {
                if stack_above(a) != stack_above(b) {
                    continue;
                }
                let columns = self.order_starting_with(a, b);
                let key = self.second_row(&columns);
                if key < *least {
                    *least = key;
                    tied.clear();
                }
                if key == *least {
                    tied.push((*self, columns));
                }
            }
        }
    }

    /// The last stack's columns come in the order in which the second row needs their digits.
    fn order_starting_with(&self, a: u8, b: u8) -> ColumnOrder {
        let [left, middle] =
            [[a, b], [self.above(a), self.above(b)]].map(|[a, b]| [a, b, third(a, b)]);
        let last_stack = 3 - a / 3 - middle[0] / 3;
        let (mut right, mut count) = ([0; 4], 0);
        for column in [left[2], middle[0], middle[1], middle[2]] {
            right[count % 4] = self.above(column);
            count += usize::from(self.above(column) / 3 == last_stack);
        }
        [left, middle, [right[0], right[1], right[2]]]
    }

    fn second_row(&self, columns: &ColumnOrder) -> SortKey {
        let (columns, mut labels) = (columns.as_flattened(), [0; 16]);
        for (&column, label) in columns.iter().zip(1..) {
            labels[usize::from(column % 16)] = label;
        }
        let label_at = |&column: &u8| labels[usize::from(self.above(column) % 16)];
        columns
            .iter()
            .map(label_at)
            .fold(0, |key, label: u8| key << 4 | SortKey::from(label))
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
