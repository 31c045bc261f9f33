//! Equivalent puzzles: the same puzzle to logic, another to a solver that depends on order.

use super::any_grid::AnyGrid;
use super::nine::Grid;
use super::pencilmarks::Pencilmarks;
use super::shape::{PuzzleKind, Shape};
use super::sized::SizedGrid;
use super::units::members;
use crate::rng::{Purpose, Rng};

impl Grid {
    /// An equivalent grid, chosen by `seed`: digits relabelled; rows, columns, bands and stacks
    /// reordered; and perhaps transposed. It has as many solutions, and needs the same logic.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        shuffled(self, &mut Rng::new(seed, Purpose::Shuffle, 0))
    }
}

impl AnyGrid {
    /// An equivalent grid, as [`Grid::shuffled`] gives. Only square boxes allow transposing.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        self.shuffled_by(&mut Rng::new(seed, Purpose::Shuffle, 0))
    }

    /// Shuffles a puzzle and any solution alike, in the way that `seed` gives the one at `index` of many.
    #[must_use]
    #[inline]
    pub fn shuffled_with(
        &self,
        solution: Option<&Self>,
        seed: u64,
        index: u64,
    ) -> (Self, Option<Self>) {
        let rng = || Rng::new(seed, Purpose::Shuffle, index);
        if let (Self::Nine(grid), None | Some(Self::Nine(_))) = (self, solution) {
            let shuffle = NineShuffle::random(&mut rng());
            let solution = solution.and_then(Self::as_nine);
            return (
                shuffle.of(grid).into(),
                solution.map(|it| shuffle.of(it).into()),
            );
        }
        let moved = |grid: &Self| grid.shuffled_as(self.kind(), &mut rng());
        (moved(self), solution.map(moved))
    }

    /// Shuffles it as the same draws shuffle a puzzle of this kind, so that a solution stays one.
    pub(crate) fn shuffled_as(&self, kind: PuzzleKind, rng: &mut Rng) -> Self {
        match (self, kind) {
            (Self::Nine(grid), PuzzleKind::Pencilmarks) => {
                let rearrangement = Rearrangement::random(Shape::NINE, rng);
                Self::Nine(*rearrangement.of_pencilmarks(&grid.into()).givens())
            }
            _ => self.shuffled_by(rng),
        }
    }

    pub(crate) fn shuffled_by(&self, rng: &mut Rng) -> Self {
        match self {
            Self::Nine(grid) => shuffled(grid, rng).into(),
            Self::Sized(grid) => Self::Sized(Rearrangement::random(grid.shape, rng).of_sized(grid)),
            Self::Pencilmarks(marks) => {
                let rearrangement = Rearrangement::random(Shape::NINE, rng);
                rearrangement.of_pencilmarks(marks).into()
            }
        }
    }
}

/// One of the ways to move the cells of a board and rename its digits that keep the rules.
pub(super) struct Rearrangement {
    /// For each cell of the result, the cell that it comes from.
    pub sources: Vec<usize>,
    /// The new name of each digit. That of a blank stays 0.
    pub labels: Vec<u8>,
}

impl Rearrangement {
    fn random(shape: Shape, rng: &mut Rng) -> Self {
        let side = shape.side();
        // A seed's result depends on the order of these draws.
        let rows = grouped_order(side, shape.box_rows(), rng);
        let columns = grouped_order(side, shape.box_columns(), rng);
        let is_transposed = shape.box_rows() == shape.box_columns() && rng.below(2) == 1;
        let mut labels: Vec<u8> = (0..=side as u8).collect();
        rng.shuffle(&mut labels[1..]);
        let source = |cell: usize| {
            let (row, column) = (rows[cell / side], columns[cell % side]);
            if is_transposed {
                column * side + row
            } else {
                row * side + column
            }
        };
        Self {
            sources: (0..shape.cells()).map(source).collect(),
            labels,
        }
    }

    pub fn of_sized(&self, grid: &SizedGrid) -> SizedGrid {
        let digit_from = |&source: &usize| self.labels[usize::from(grid.digits[source])];
        SizedGrid {
            shape: grid.shape,
            digits: self.sources.iter().map(digit_from).collect(),
        }
    }

    fn of_pencilmarks(&self, marks: &Pencilmarks) -> Pencilmarks {
        Pencilmarks::new(std::array::from_fn(|cell| {
            let digits = members(marks.candidates()[self.sources[cell]]);
            digits.fold(0, |set, digit| set | 1 << (self.labels[digit + 1] - 1))
        }))
    }
}

/// An order of so many lines that keeps each group of `together` lines together.
fn grouped_order(lines: usize, together: usize, rng: &mut Rng) -> Vec<usize> {
    let mut starts: Vec<_> = (0..lines).step_by(together).collect();
    rng.shuffle(&mut starts);
    let groups = starts.into_iter().map(|start| start..start + together);
    let mut order: Vec<_> = groups.flatten().collect();
    for group in order.chunks_mut(together) {
        rng.shuffle(group);
    }
    order
}

/// Relabels the digits, reorders rows, columns, bands and stacks, and may transpose.
pub fn shuffled(grid: &Grid, rng: &mut Rng) -> Grid {
    NineShuffle::random(rng).of(grid)
}

/// A [`Rearrangement`] of the usual board, which needs no allocation.
struct NineShuffle {
    /// A cell comes from the sum of its row's and its column's offset.
    row_offsets: [usize; 9],
    column_offsets: [usize; 9],
    /// That of a blank stays 0. With 16, a digit's low bits are always a place among them.
    labels: [u8; 16],
}

impl NineShuffle {
    #[inline]
    fn random(rng: &mut Rng) -> Self {
        // A seed's result depends on the order of these draws.
        let rows = line_order(rng);
        let columns = line_order(rng);
        let is_transposed = rng.below(2) == 1;
        // Exchanging the two strides transposes, with no test for each cell.
        let (row_step, column_step) = if is_transposed { (1, 9) } else { (9, 1) };
        let mut labels: [u8; 16] = std::array::from_fn(|digit| digit as u8);
        rng.shuffle(&mut labels[1..=9]);
        Self {
            row_offsets: rows.map(|row| row * row_step),
            column_offsets: columns.map(|column| column * column_step),
            labels,
        }
    }

    #[inline]
    fn of(&self, grid: &Grid) -> Grid {
        let mut result = Grid::EMPTY;
        for (cells, row) in result.0.chunks_exact_mut(9).zip(self.row_offsets) {
            for (cell, column) in cells.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(grid.0[row + column] & 15)];
            }
        }
        result
    }
}

/// An order of nine lines that keeps each three together.
pub fn line_order(rng: &mut Rng) -> [usize; 9] {
    let within: [[usize; 3]; 3] = std::array::from_fn(|_| rng.permutation());
    let groups: [usize; 3] = rng.permutation();
    std::array::from_fn(|line| groups[line / 3] * 3 + within[line / 3][line % 3])
}
