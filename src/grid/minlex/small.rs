//! The minlex form of a 4x4 or 6x6 grid. There are only 128 or 3,456 arrangements, so it tries each
//! order of the columns, and places rows for as long as they tie with the least grid so far.

use crate::grid::sized::SizedGrid;
use crate::grid::symmetry::Rearrangement;
use std::cmp::Ordering;

pub const LARGEST_SIDE: usize = 6;

type Line = [u8; LARGEST_SIDE];

/// Also returns the number of arrangements that give the form.
pub fn least_arrangement(grid: &SizedGrid) -> (Rearrangement, u32) {
    let shape = grid.shape;
    let mut search = SmallSearch {
        grid,
        side: shape.side(),
        least: [[u8::MAX; LARGEST_SIDE]; LARGEST_SIDE],
        best: Placing::default(),
        ties: 0,
    };
    let is_square = shape.box_rows() == shape.box_columns();
    let orientations: &[bool] = if is_square { &[false, true] } else { &[false] };
    for &is_transposed in orientations {
        search.place_columns(
            Placing {
                is_transposed,
                ..Placing::default()
            },
            0,
        );
    }
    let SmallSearch {
        mut best,
        side,
        ties,
        ..
    } = search;
    // Digits that the grid lacks need names too, to move its solution.
    let labels = (0..=side as u8).map(|digit| best.label(digit)).collect();
    let sources = (0..shape.cells())
        .map(|cell| best.source(cell / side, cell % side, side))
        .collect();
    (Rearrangement { sources, labels }, ties)
}

/// An arrangement in the making.
#[derive(Clone, Copy, Default)]
struct Placing {
    is_transposed: bool,
    rows: Line,
    columns: Line,
    labels: [u8; LARGEST_SIDE + 1],
    labels_given: u8,
}

impl Placing {
    fn source(&self, row: usize, column: usize, side: usize) -> usize {
        let (row, column) = (
            usize::from(self.rows[row]),
            usize::from(self.columns[column]),
        );
        if self.is_transposed {
            column * side + row
        } else {
            row * side + column
        }
    }

    /// Digits are named in the order in which they appear.
    fn label(&mut self, digit: u8) -> u8 {
        let label = &mut self.labels[usize::from(digit)];
        if digit != 0 && *label == 0 {
            self.labels_given += 1;
            *label = self.labels_given;
        }
        *label
    }
}

struct SmallSearch<'a> {
    grid: &'a SizedGrid,
    side: usize,
    least: [Line; LARGEST_SIDE],
    best: Placing,
    ties: u32,
}

impl SmallSearch<'_> {
    fn place_columns(&mut self, mut placing: Placing, placed: usize) {
        if placed == self.side {
            return self.place_rows(placing, 0);
        }
        for column in next_lines(
            placing.columns,
            placed,
            self.grid.shape.box_columns(),
            self.side,
        ) {
            placing.columns[placed] = column;
            self.place_columns(placing, placed + 1);
        }
    }

    fn place_rows(&mut self, before: Placing, placed: usize) {
        if placed == self.side {
            self.best = before;
            self.ties += 1;
            return;
        }
        for row in next_lines(before.rows, placed, self.grid.shape.box_rows(), self.side) {
            let (mut placing, mut line) = (before, Line::default());
            placing.rows[placed] = row;
            for (column, cell) in line[..self.side].iter_mut().enumerate() {
                *cell = placing.label(self.grid.digits[placing.source(placed, column, self.side)]);
            }
            match line.cmp(&self.least[placed]) {
                Ordering::Greater => continue,
                Ordering::Equal => {}
                Ordering::Less => {
                    self.least[placed] = line;
                    self.least[placed + 1..].fill([u8::MAX; LARGEST_SIDE]);
                    self.ties = 0;
                }
            }
            self.place_rows(placing, placed + 1);
        }
    }
}

/// Those that may follow the first `placed` of an order which keeps each group of `together` lines together.
fn next_lines(
    order: Line,
    placed: usize,
    together: usize,
    side: usize,
) -> impl Iterator<Item = u8> {
    let group = match placed % together {
        0 => 0..side,
        _ => {
            let start = usize::from(order[placed - 1]) / together * together;
            start..start + together
        }
    };
    group
        .map(|line| line as u8)
        .filter(move |line| !order[..placed].contains(line))
}
