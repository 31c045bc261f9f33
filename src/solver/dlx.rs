//! Knuth's Algorithm X on dancing links.
//!
//! The matrix has a row for each digit in each cell, and 324 columns: each cell, and each digit in
//! each row, column and box. A row's four nodes lie side by side, so `node ^ 1`, `^ 2` and `^ 3`
//! are its neighbours and only column heads need left and right links.

use super::{Search, Solver, Stop};
use crate::puzzle::units::constraints;
use crate::puzzle::{Grid, Puzzle};
use crate::support::machine::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

const COLUMNS: u16 = 324;
/// Nodes below this are column heads; it heads the list of uncovered columns.
const ROOT: u16 = COLUMNS;
/// A multiple of four, as the neighbour rule needs.
const FIRST_ROW_NODE: u16 = 328;
/// Powers of two, so that masking an index replaces its bounds check.
const NODE_ROOM: usize = 4096;
const HEAD_ROOM: usize = 512;

#[derive(Clone, Copy, Default)]
struct Node {
    up: u16,
    down: u16,
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Head {
    left: u16,
    right: u16,
    size: u16,
}

#[derive(Clone, Copy)]
struct Links {
    nodes: [Node; NODE_ROOM],
    heads: [Head; HEAD_ROOM],
}

struct Matrix {
    links: Links,
    column_of: [u16; NODE_ROOM],
}

pub struct Dlx {
    level: SimdLevel,
    matrix: Box<Matrix>,
    /// Copying this back is far quicker than uncovering every column after a puzzle.
    whole: Box<Links>,
}

impl Dlx {
    pub fn new(level: SimdLevel) -> Self {
        let links = Links {
            nodes: [Node::default(); NODE_ROOM],
            heads: [Head::default(); HEAD_ROOM],
        };
        let mut matrix = Box::new(Matrix {
            links,
            column_of: [0; NODE_ROOM],
        });
        for column in 0..=ROOT {
            *matrix.node(column) = Node {
                up: column,
                down: column,
            };
            *matrix.head(column) = Head {
                left: (column + ROOT) % (ROOT + 1),
                right: (column + 1) % (ROOT + 1),
                size: 0,
            };
        }
        for (cell, digit) in (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit))) {
            for (node, column) in (row_node(cell, digit)..).zip(constraints(cell, digit)) {
                matrix.append(node, column as u16);
            }
        }
        Self {
            level,
            whole: Box::new(matrix.links),
            matrix,
        }
    }
}

fn row_node(cell: usize, digit: usize) -> u16 {
    FIRST_ROW_NODE + 4 * (cell * 9 + digit) as u16
}

impl Matrix {
    #[inline(always)]
    fn node(&mut self, node: u16) -> &mut Node {
        &mut self.links.nodes[usize::from(node) % NODE_ROOM]
    }

    #[inline(always)]
    fn head(&mut self, column: u16) -> &mut Head {
        &mut self.links.heads[usize::from(column) % HEAD_ROOM]
    }

    #[inline(always)]
    fn column(&self, node: u16) -> u16 {
        self.column_of[usize::from(node) % NODE_ROOM]
    }

    fn append(&mut self, node: u16, column: u16) {
        let last = self.node(column).up;
        *self.node(node) = Node {
            up: last,
            down: column,
        };
        self.node(last).down = node;
        self.node(column).up = node;
        self.head(column).size += 1;
        self.column_of[usize::from(node)] = column;
    }

    #[inline(always)]
    fn cover(&mut self, column: u16) {
        let Head { left, right, .. } = *self.head(column);
        self.head(left).right = right;
        self.head(right).left = left;
        let mut row = self.node(column).down;
        while row != column {
            for node in [row ^ 1, row ^ 2, row ^ 3] {
                let Node { up, down } = *self.node(node);
                self.node(up).down = down;
                self.node(down).up = up;
                self.head(self.column(node)).size -= 1;
            }
            row = self.node(row).down;
        }
    }

    #[inline(always)]
    fn uncover(&mut self, column: u16) {
        let mut row = self.node(column).up;
        while row != column {
            for node in [row ^ 3, row ^ 2, row ^ 1] {
                let Node { up, down } = *self.node(node);
                self.node(up).down = node;
                self.node(down).up = node;
                self.head(self.column(node)).size += 1;
            }
            row = self.node(row).up;
        }
        let Head { left, right, .. } = *self.head(column);
        self.head(left).right = column;
        self.head(right).left = column;
    }

    /// The uncovered column with the fewest rows, or `ROOT` if all are covered.
    #[inline(always)]
    fn shortest_column(&mut self) -> u16 {
        // With the size above the column in one number, `min` keeps the best without a branch.
        let (mut best, mut column) = (u32::MAX << 16 | u32::from(ROOT), self.head(ROOT).right);
        while column != ROOT {
            let Head { right, size, .. } = *self.head(column);
            if size <= 1 {
                return column;
            }
            best = best.min(u32::from(size) << 16 | u32::from(column));
            column = right;
        }
        best as u16
    }
}

impl Solver for Dlx {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let (matrix, mut grid) = (&mut *self.matrix, **puzzle);
        matrix.links = *self.whole;
        dispatch!(self.level.0, cpu => {
            for (cell, &digit) in puzzle.digits().iter().enumerate().filter(|(_, digit)| **digit != 0) {
                let row = row_node(cell, usize::from(digit - 1));
                for node in row..row + 4 {
                    matrix.cover(matrix.column(node));
                }
            }
            extend(cpu, matrix, &mut grid, search)
        })
    }
}

#[simd]
fn extend<S: Simd>(
    cpu: S,
    matrix: &mut Matrix,
    grid: &mut Grid,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let column = matrix.shortest_column();
    if column == ROOT {
        return search.solution(|| *grid);
    }
    if matrix.head(column).size == 0 {
        return Ok(());
    }
    matrix.cover(column);
    let mut row = matrix.node(column).down;
    while row != column {
        let next = matrix.node(row).down;
        if next != column {
            search.guess()?;
        }
        let choice = usize::from(row - FIRST_ROW_NODE) / 4;
        grid.0[choice / 9] = (choice % 9) as u8 + 1;
        for node in [row ^ 1, row ^ 2, row ^ 3] {
            matrix.cover(matrix.column(node));
        }
        extend(cpu, matrix, grid, search)?;
        for node in [row ^ 3, row ^ 2, row ^ 1] {
            matrix.uncover(matrix.column(node));
        }
        row = next;
    }
    matrix.uncover(column);
    Ok(())
}
