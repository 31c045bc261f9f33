//! An arrangement of a grid whose first rows are chosen.
//!
//! Columns that are blank in all those rows are *open*: their order within their stack is not
//! decided yet. So is the order of stacks that are wholly blank. Blanks are lowest, so whatever is
//! open stands to the left.

use crate::grid::nine::Grid;

/// A row as a sort key, with four bits for each cell, the first highest.
pub type SortKey = u64;

/// How a digit reads that has no label yet. It will get a higher one than any so far, and such
/// digits get theirs from left to right. So keys compare as the labelled rows would, unless a
/// digit stands twice in a row.
const NEW: u8 = 15;

const FACTORIALS: [u32; 4] = [1, 1, 2, 6];
const BAND: u16 = 0b111;

/// The rows of a grid, and of its transpose. Each has room for 16 cells and there is room for 16 of
/// them, so that `% 16` replaces a bounds check.
pub struct Orientations {
    rows: [[[u8; 16]; 16]; 2],
    blank_rows: [u16; 2],
}

impl Orientations {
    pub fn of(grid: &Grid) -> Self {
        let mut rows = [[[0; 16]; 16]; 2];
        for (row, cells) in grid.digits().chunks_exact(9).enumerate() {
            rows[0][row][..9].copy_from_slice(cells);
            for (column, &digit) in cells.iter().enumerate() {
                rows[1][column][row] = digit;
            }
        }
        let blank_rows = [0, 1].map(|orientation: usize| {
            let is_blank = |row: usize| u16::from(rows[orientation][row] == [0; 16]);
            (0..9).fold(0, |set, row| set | is_blank(row) << row)
        });
        Self { rows, blank_rows }
    }

    #[inline(always)]
    pub fn row(&self, is_transposed: bool, row: u8) -> &[u8; 16] {
        &self.rows[usize::from(is_transposed)][usize::from(row % 16)]
    }

    /// How many rows of its band, among those of a set, are equal to `row`. It is `None` unless
    /// `row` is the first of them, which then stands for all.
    fn copies_of(&self, is_transposed: bool, row: u8, among: u16) -> Option<u8> {
        let is_copy = |other: &u8| {
            (among & band_of(row)) >> other & 1 == 1
                && self.row(is_transposed, *other) == self.row(is_transposed, row)
        };
        let mut copies = (0..9).filter(is_copy);
        (copies.next() == Some(row)).then(|| 1 + copies.count() as u8)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    is_transposed: bool,
    /// The grid's rows in their new order, as far as they are placed.
    rows: [u8; 9],
    rows_placed: u8,
    /// A bit for each of the grid's rows that is not placed yet.
    rows_left: u16,
    /// The grid's columns in their new order, by stack.
    columns: [[u8; 3]; 3],
    /// The number of open columns in each stack.
    open_columns: [u8; 3],
    open_stacks: u8,
    /// The new name of each digit. A blank stays 0.
    labels: [u8; 16],
    labels_given: u8,
    /// The orders of blank or equal rows, blank bands and equal columns that it stands for.
    equal_orders: u32,
}

impl Arrangement {
    /// Nothing is decided but the orientation.
    pub fn open(is_transposed: bool) -> Self {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        Self {
            is_transposed,
            rows: [0; 9],
            rows_placed: 0,
            rows_left: 0x1ff,
            columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
            open_columns: [3; 3],
            open_stacks: 3,
            labels,
            labels_given: 0,
            equal_orders: 1,
        }
    }

    /// No row is placed, and no column is open.
    pub fn with_columns(is_transposed: bool, columns: [[u8; 3]; 3]) -> Self {
        Self {
            columns,
            open_columns: [0; 3],
            open_stacks: 0,
            ..Self::open(is_transposed)
        }
    }

    /// One order of a stack's equal columns stands for all.
    pub fn push_every_column_order(orientations: &Orientations, out: &mut Vec<Self>) {
        let in_order = Self::open(false).columns;
        out.extend([false, true].map(|orientation| Self::with_columns(orientation, in_order)));
        for stack in 0..3 {
            push_other_orders(out, 0, 0..3, |other, a, b| other.columns[stack].swap(a, b));
        }
        push_other_orders(out, 0, 0..3, |other, a, b| other.columns.swap(a, b));
        out.retain_mut(|arrangement| {
            let orders = arrangement.orders_of_equal_columns(orientations);
            arrangement.equal_orders = orders.unwrap_or_default();
            orders.is_some()
        });
    }

    /// `None` unless the equal columns of each stack are in the grid's order.
    fn orders_of_equal_columns(&self, orientations: &Orientations) -> Option<u32> {
        let mut columns_left = 0x1ff;
        let mut orders = 1;
        for &column in self.columns.as_flattened() {
            orders *=
                u32::from(orientations.copies_of(!self.is_transposed, column, columns_left)?);
            columns_left &= !(1 << column);
        }
        Some(orders)
    }

    /// The rows left in its band that are equal to `row`, or `None` if one of them comes before it.
    pub fn copies_left(&self, orientations: &Orientations, row: u8) -> Option<u8> {
        orientations.copies_of(self.is_transposed, row, self.rows_left)
    }

    pub fn rows_placed(&self) -> u8 {
        self.rows_placed
    }

    /// The number of whole arrangements that give the same grid as this one, by what is left open.
    pub fn stands_for(&self) -> u32 {
        let open = self.open_columns.into_iter().chain([self.open_stacks]);
        let column_orders: u32 = open.map(|count| FACTORIALS[usize::from(count)]).product();
        column_orders * self.equal_orders
    }

    /// The rows that may come next, each with the number that it stands for: one blank row stands
    /// for all those of its band, and one blank band for all.
    #[inline(always)]
    pub fn next_rows(&self, orientations: &Orientations) -> impl Iterator<Item = (u8, u8)> + use<> {
        let mut rows = self.rows_left;
        if !self.rows_placed.is_multiple_of(3) {
            rows &= band_of(self.rows[usize::from(self.rows_placed - 1)]);
        }
        let blank = rows & orientations.blank_rows[usize::from(self.is_transposed)];
        if blank != 0 {
            // No other row can be as low.
            rows = blank;
        }
        std::iter::from_fn(move || {
            if rows == 0 {
                return None;
            }
            let row = rows.trailing_zeros() as u8;
            if blank == 0 {
                rows &= rows - 1;
                return Some((row, 1));
            }
            let alike = alike_blank_rows(blank, row);
            rows &= !alike;
            Some((row, alike.count_ones() as u8))
        })
    }

    #[inline(always)]
    fn label_at(&self, cells: &[u8; 16], column: u8) -> u8 {
        self.labels[usize::from(cells[usize::from(column % 16)] % 16)]
    }

    /// The least that a row without repeats can read, with the open columns in their best order.
    #[inline(always)]
    pub fn least_key(&self, orientations: &Orientations, row: u8) -> SortKey {
        let cells = orientations.row(self.is_transposed, row);
        let mut stacks = [0; 3];
        for (stack, key) in stacks.iter_mut().enumerate() {
            let mut labels = self.columns[stack].map(|column| self.label_at(cells, column));
            sort_first(&mut labels, self.open_columns[stack]);
            *key = joined(labels.map(SortKey::from), 4);
        }
        sort_first(&mut stacks, self.open_stacks);
        joined(stacks, 12)
    }

    /// How any row reads, if no column is open.
    pub fn key_with_repeats(&self, orientations: &Orientations, row: u8) -> SortKey {
        let cells = orientations.row(self.is_transposed, row);
        let mut next = *self;
        next.place(orientations, row);
        let columns = self.columns.as_flattened().iter();
        let labels = columns.map(|&column| SortKey::from(next.label_at(cells, column)));
        labels.fold(0, |key, label| key << 4 | label)
    }

    /// Appends each way to place this row next so that it reads least. New digits in open columns
    /// read alike in any order, but get other labels, so each order is a way of its own.
    #[inline(always)]
    pub fn push_extensions(
        &self,
        orientations: &Orientations,
        row: u8,
        copies: u8,
        out: &mut Vec<Self>,
    ) {
        let start = out.len();
        out.push(*self);
        out[start].equal_orders *= u32::from(copies);
        if self.open_columns.iter().any(|&open| open > 1) {
            self.decide_columns(orientations.row(self.is_transposed, row), out);
        }
        for extension in &mut out[start..] {
            extension.place(orientations, row);
        }
    }

    /// Orders the open columns of the last of `out`, which is a copy of this, by a row's cells.
    /// Appends the other orders that read the same.
    fn decide_columns(&self, cells: &[u8; 16], out: &mut Vec<Self>) {
        // Each column is sorted along with its label, below it, and each stack with its key.
        let mut stacks = [0_u64; 3];
        for (stack, sorted) in stacks.iter_mut().enumerate() {
            let labelled = |column| self.label_at(cells, column) << 4 | column;
            let mut columns = self.columns[stack].map(labelled);
            sort_first(&mut columns, self.open_columns[stack]);
            let key = joined(columns.map(|both| u64::from(both >> 4)), 4);
            *sorted = key << 12 | joined(columns.map(|both| u64::from(both & 15)), 4);
        }
        sort_first(&mut stacks, self.open_stacks);
        let keys = stacks.map(|both| (both >> 12) as u16);

        let start = out.len() - 1;
        let first = &mut out[start];
        first.columns = stacks.map(|both| parted(both as u16));
        for (open, key) in first.open_columns.iter_mut().zip(keys) {
            let blanks_at_left = (key.leading_zeros() as u8 - 4) / 4;
            *open = blanks_at_left.min(*open);
        }
        first.open_stacks = first.open_columns.iter().filter(|&&open| open == 3).count() as u8;

        for (stack, key) in keys.into_iter().enumerate() {
            let labels = parted(key).map(u16::from);
            if let Some(tie) = tie_among(labels, self.open_columns[stack]) {
                push_other_orders(out, start, tie, |other, a, b| {
                    other.columns[stack].swap(a, b)
                });
            }
        }
        if let Some(tie) = tie_among(keys, self.open_stacks) {
            push_other_orders(out, start, tie, |other, a, b| other.columns.swap(a, b));
        }
    }

    /// Makes this row the next, and labels its new digits from left to right.
    #[inline(always)]
    pub fn place(&mut self, orientations: &Orientations, row: u8) {
        self.rows[usize::from(self.rows_placed)] = row;
        self.rows_placed += 1;
        self.rows_left &= !(1 << row);
        if self.labels_given == 9 {
            return;
        }
        let cells = orientations.row(self.is_transposed, row);
        for &column in self.columns.as_flattened() {
            let label = &mut self.labels[usize::from(cells[usize::from(column % 16)] % 16)];
            // Which digits are new cannot be predicted, so this has no branch.
            self.labels_given += u8::from(*label == NEW);
            *label = self.labels_given.min(*label);
        }
    }

    /// The digits that the grid lacks get the remaining labels, in their order.
    pub fn with_all_labels(mut self) -> Self {
        for label in &mut self.labels[1..=9] {
            if *label == NEW {
                self.labels_given += 1;
                *label = self.labels_given;
            }
        }
        self
    }

    /// All rows must be placed, and all digits of the grid labelled.
    pub fn apply(&self, grid: &Grid) -> Grid {
        // Exchanging the two strides transposes, with no test for each cell.
        let (row_step, column_step) = if self.is_transposed { (1, 9) } else { (9, 1) };
        let mut result = Grid::EMPTY;
        for (cells, row) in result.0.chunks_exact_mut(9).zip(self.rows) {
            for (cell, &column) in cells.iter_mut().zip(self.columns.as_flattened()) {
                let digit = grid.0[usize::from(row * row_step + column * column_step)];
                *cell = self.labels[usize::from(digit % 16)];
            }
        }
        result
    }
}

fn band_of(row: u8) -> u16 {
    BAND << (row / 3 * 3)
}

/// The blank rows that would do the same as `row`, which is one of them.
fn alike_blank_rows(blank: u16, row: u8) -> u16 {
    let is_whole = |band: &u16| blank & band == *band;
    if !is_whole(&band_of(row)) {
        return blank & band_of(row);
    }
    [0, 3, 6].map(band_of).into_iter().filter(is_whole).sum()
}

/// Three values of so many bits each, the first highest.
#[inline(always)]
fn joined([a, b, c]: [u64; 3], bits: u32) -> u64 {
    (a << bits | b) << bits | c
}

/// Undoes [`joined`] for values of four bits.
#[inline(always)]
fn parted(three: u16) -> [u8; 3] {
    [8, 4, 0].map(|shift| (three >> shift & 15) as u8)
}

/// Sorts the first `count` values. It has no branch, as the values cannot be predicted.
#[inline(always)]
fn sort_first<T: Copy + Ord>(values: &mut [T; 3], count: u8) {
    for later in [1, 2, 1] {
        let (a, b) = (values[later - 1], values[later]);
        let is_swapped = (later < usize::from(count)) & (b < a);
        values[later - 1] = std::hint::select_unpredictable(is_swapped, b, a);
        values[later] = std::hint::select_unpredictable(is_swapped, a, b);
    }
}

/// The places of the equal values, other than blanks, among the first `count`, which are sorted.
#[inline(always)]
fn tie_among(values: [u16; 3], count: u8) -> Option<std::ops::Range<usize>> {
    let ties_at = |later: usize| {
        (later < usize::from(count)) & (values[later] == values[later - 1]) & (values[later] != 0)
    };
    match (ties_at(1), ties_at(2)) {
        (false, false) => None,
        (true, false) => Some(0..2),
        (false, true) => Some(1..3),
        (true, true) => Some(0..3),
    }
}

/// For each arrangement from `start` on, appends those with every other order of these places.
fn push_other_orders(
    out: &mut Vec<Arrangement>,
    start: usize,
    places: std::ops::Range<usize>,
    swap: impl Fn(&mut Arrangement, usize, usize),
) {
    for later in places.clone().skip(1) {
        let so_far = start..out.len();
        for earlier in places.start..later {
            for index in so_far.clone() {
                let mut other = out[index];
                swap(&mut other, earlier, later);
                out.push(other);
            }
        }
    }
}
