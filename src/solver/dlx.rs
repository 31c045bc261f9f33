//! Knuth's Algorithm X on dancing links.
//!
//! The matrix has a row for each digit in each cell, and a column for each cell, and for each digit
//! in each row, column and box. A row's four nodes lie side by side, so `node ^ 1`, `^ 2` and
//! `^ 3` are its neighbours and only column heads need left and right links.

use super::nine::Solver;
use super::search::{Search, Stop};
use crate::grid::units::{CONSTRAINTS, constraints};
use crate::grid::{Grid, Puzzle};
use crate::system::cpu::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

#[derive(Clone, Copy, Default)]
struct MatrixNode {
    up: u16,
    down: u16,
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct ColumnHead {
    left: u16,
    right: u16,
    size: u16,
}

#[derive(Clone, Copy)]
struct DancingLinks<const MAX_NODES: usize, const MAX_HEADS: usize> {
    nodes: [MatrixNode; MAX_NODES],
    heads: [ColumnHead; MAX_HEADS],
}

/// A matrix for boards with a side of up to `SIDE`. The capacities are powers of two, so that
/// masking an index replaces its bounds check.
pub struct Matrix<const SIDE: usize, const MAX_NODES: usize, const MAX_HEADS: usize> {
    links: DancingLinks<MAX_NODES, MAX_HEADS>,
    column_of: [u16; MAX_NODES],
}

type NineMatrix = Matrix<9, 4096, 512>;

pub struct Dlx {
    level: SimdLevel,
    matrix: Box<NineMatrix>,
    /// Copying this back is far quicker than uncovering every column after a puzzle.
    whole: Box<DancingLinks<4096, 512>>,
}

impl Dlx {
    pub fn new(level: SimdLevel) -> Self {
        let mut matrix = NineMatrix::boxed();
        matrix.start(0..CONSTRAINTS);
        for (cell, digit) in (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit))) {
            matrix.add_row(cell, digit, constraints(cell, digit));
        }
        Self {
            level,
            whole: Box::new(matrix.links),
            matrix,
        }
    }
}

impl<const SIDE: usize, const MAX_NODES: usize, const MAX_HEADS: usize>
    Matrix<SIDE, MAX_NODES, MAX_HEADS>
{
    /// Nodes below this are column heads; it heads the list of uncovered columns.
    const ROOT: u16 = (4 * SIDE * SIDE) as u16;
    /// A multiple of four, as the neighbour rule needs.
    const FIRST_ROW_NODE: u16 = Self::ROOT + 4;

    pub fn boxed() -> Box<Self> {
        Box::new(Self {
            links: DancingLinks {
                nodes: [MatrixNode::default(); MAX_NODES],
                heads: [ColumnHead::default(); MAX_HEADS],
            },
            column_of: [0; MAX_NODES],
        })
    }

    /// Starts afresh with these columns, and no rows.
    pub fn start(&mut self, columns: impl Iterator<Item = usize>) {
        let mut last = Self::ROOT;
        for column in columns.map(|column| column as u16).chain([Self::ROOT]) {
            *self.node(column) = MatrixNode {
                up: column,
                down: column,
            };
            self.head(column).size = 0;
            self.head(column).left = last;
            self.head(last).right = column;
            last = column;
        }
    }

    /// Adds the row for a digit, counted from 0, in a cell.
    pub fn add_row(&mut self, cell: usize, digit: usize, columns: [usize; 4]) {
        for (node, column) in (Self::row_node(cell, digit)..).zip(columns) {
            self.append(node, column as u16);
        }
    }

    fn row_node(cell: usize, digit: usize) -> u16 {
        Self::FIRST_ROW_NODE + 4 * (cell * SIDE + digit) as u16
    }

    #[inline(always)]
    fn node(&mut self, node: u16) -> &mut MatrixNode {
        &mut self.links.nodes[usize::from(node) % MAX_NODES]
    }

    #[inline(always)]
    fn head(&mut self, column: u16) -> &mut ColumnHead {
        &mut self.links.heads[usize::from(column) % MAX_HEADS]
    }

    #[inline(always)]
    fn column(&self, node: u16) -> u16 {
        self.column_of[usize::from(node) % MAX_NODES]
    }

    fn append(&mut self, node: u16, column: u16) {
        let last = self.node(column).up;
        *self.node(node) = MatrixNode {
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
        let ColumnHead { left, right, .. } = *self.head(column);
        self.head(left).right = right;
        self.head(right).left = left;
        let mut row = self.node(column).down;
        while row != column {
            for node in [row ^ 1, row ^ 2, row ^ 3] {
                let MatrixNode { up, down } = *self.node(node);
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
                let MatrixNode { up, down } = *self.node(node);
                self.node(up).down = node;
                self.node(down).up = node;
                self.head(self.column(node)).size += 1;
            }
            row = self.node(row).up;
        }
        let ColumnHead { left, right, .. } = *self.head(column);
        self.head(left).right = column;
        self.head(right).left = column;
    }

    /// The uncovered column with the fewest rows, or `ROOT` if all are covered.
    #[inline(always)]
    fn shortest_column(&mut self) -> u16 {
        // With the size above the column in one number, `min` keeps the best without a branch.
        let mut best = u32::MAX << 16 | u32::from(Self::ROOT);
        let mut column = self.head(Self::ROOT).right;
        while column != Self::ROOT {
            let ColumnHead { right, size, .. } = *self.head(column);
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
        let (matrix, mut digits) = (&mut *self.matrix, *puzzle.digits());
        let to_grid = |digits: &[u8; 81]| Grid(*digits);
        matrix.links = *self.whole;
        dispatch!(self.level.0, cpu => {
            for (cell, &digit) in puzzle.digits().iter().enumerate().filter(|(_, digit)| **digit != 0) {
                let row = NineMatrix::row_node(cell, usize::from(digit - 1));
                for node in row..row + 4 {
                    matrix.cover(matrix.column(node));
                }
            }
            extend(cpu, matrix, &mut digits, to_grid, search)
        })
    }
}

/// Covers the remaining columns in every way, and writes the rows that it takes into `digits`.
#[simd]
pub fn extend<
    S: Simd,
    D: AsMut<[u8]>,
    G,
    const SIDE: usize,
    const MAX_NODES: usize,
    const MAX_HEADS: usize,
>(
    cpu: S,
    matrix: &mut Matrix<SIDE, MAX_NODES, MAX_HEADS>,
    digits: &mut D,
    to_grid: impl Fn(&D) -> G + Copy,
    search: &mut Search<'_, G>,
) -> Result<(), Stop> {
    let column = matrix.shortest_column();
    if column == Matrix::<SIDE, MAX_NODES, MAX_HEADS>::ROOT {
        return search.solution(|| to_grid(digits));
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
        let choice = usize::from(row - Matrix::<SIDE, MAX_NODES, MAX_HEADS>::FIRST_ROW_NODE) / 4;
        digits.as_mut()[choice / SIDE] = (choice % SIDE) as u8 + 1;
        for node in [row ^ 1, row ^ 2, row ^ 3] {
            matrix.cover(matrix.column(node));
        }
        extend(cpu, matrix, digits, to_grid, search)?;
        for node in [row ^ 3, row ^ 2, row ^ 1] {
            matrix.uncover(matrix.column(node));
        }
        row = next;
    }
    matrix.uncover(column);
    Ok(())
}
