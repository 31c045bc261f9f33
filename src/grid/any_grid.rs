//! A board of any kind, as files, rows and reports carry it.

use super::conflict::Conflict;
use super::nine::Grid;
use super::pencilmarks::Pencilmarks;
use super::shape::{PuzzleKind, Shape};
use super::sized::SizedGrid;
use super::symbols::{digit_of, symbol_of};
use crate::error::Error;
use std::{fmt, str::FromStr};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A grid of any size, or pencilmarks. The digits may clash: see [`AnyPuzzle`](super::AnyPuzzle).
///
/// ```
/// use sudoku_bench::{AnyGrid, Grid};
///
/// let small: AnyGrid = ".1..2..4...2....".parse()?;
/// assert_eq!((small.side(), small.clues(), small.as_nine()), (4, 4, None));
/// assert_eq!(AnyGrid::from(Grid::EMPTY).as_nine(), Some(&Grid::EMPTY));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyGrid {
    /// The usual 9x9 grid.
    Nine(Grid),
    /// A grid of any other shape.
    Sized(SizedGrid),
    /// The candidates of each cell of a 9x9 board.
    Pencilmarks(Box<Pencilmarks>),
}

impl AnyGrid {
    /// A grid from digits in row order, with 0 for a blank. `None` unless there is one for each
    /// cell, and none is above the side.
    pub fn from_digits(shape: Shape, digits: &[u8]) -> Option<Self> {
        if shape == Shape::NINE {
            return Grid::from_digits(digits.try_into().ok()?).map(Self::Nine);
        }
        let fits = |&digit: &u8| usize::from(digit) <= shape.side();
        if digits.len() != shape.cells() || !digits.iter().all(fits) {
            return None;
        }
        let digits = digits.into();
        Some(Self::Sized(SizedGrid { shape, digits }))
    }

    /// Reads a symbol for each cell of this shape: `1` to `9` then `A` to `P`, with `.` or `0` for
    /// a blank. [`str::parse`] needs no shape where the usual one is meant.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, Error> {
        let mut digits = Vec::with_capacity(shape.cells());
        for (at, symbol) in text.bytes().enumerate() {
            match digit_of(symbol) {
                Some(digit) if usize::from(digit) <= shape.side() => digits.push(digit),
                _ => {
                    let message = format!("character {} is neither a digit nor a dot", at + 1);
                    return Err(Error::invalid(message));
                }
            }
        }
        Self::from_digits(shape, &digits).ok_or_else(|| {
            let (found, expected) = (digits.len(), shape.cells());
            Error::invalid(format!("{found} cells, expected {expected}"))
        })
    }

    /// The usual 9x9 grid, if it is one.
    #[inline]
    pub fn as_nine(&self) -> Option<&Grid> {
        match self {
            Self::Nine(grid) => Some(grid),
            _ => None,
        }
    }

    /// The grid of a solution that ought to be 9x9. The empty grid solves nothing, so it will be
    /// found out.
    pub(crate) fn nine_or_empty(&self) -> Grid {
        self.as_nine().copied().unwrap_or(Grid::EMPTY)
    }

    /// The shape of its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.kind().shape()
    }

    /// What a solver must understand to take it.
    #[inline]
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Nine(_) => PuzzleKind::NINE,
            Self::Sized(grid) => PuzzleKind::Givens(grid.shape),
            Self::Pencilmarks(_) => PuzzleKind::Pencilmarks,
        }
    }

    /// The number of cells in a row.
    pub fn side(&self) -> usize {
        self.shape().side()
    }

    /// The digits in row order, with 0 for a blank. Of pencilmarks, the cells with one candidate.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        match self {
            Self::Nine(grid) => grid.digits(),
            Self::Sized(grid) => &grid.digits,
            Self::Pencilmarks(marks) => marks.givens().digits(),
        }
    }

    /// The digits that a cell may hold before any rule is applied, with bit 0 for the digit 1.
    ///
    /// # Panics
    ///
    /// If the board has no such cell.
    #[inline]
    pub fn candidates(&self, cell: usize) -> u32 {
        match (self, self.digits()[cell]) {
            (Self::Pencilmarks(marks), _) => marks.candidates()[cell].into(),
            (_, 0) => self.shape().all_digits(),
            (_, given) => 1 << (given - 1),
        }
    }

    /// The number of filled cells.
    #[inline]
    pub fn clues(&self) -> usize {
        match self {
            Self::Nine(grid) => grid.clues(),
            _ => self.digits().iter().filter(|&&digit| digit != 0).count(),
        }
    }

    /// Whether this grid is full, obeys the rules, and has in each cell a digit that `puzzle`
    /// allows there.
    #[inline]
    pub fn solves(&self, puzzle: &Self) -> bool {
        match (self, puzzle) {
            (Self::Nine(grid), Self::Nine(puzzle)) => grid.solves(puzzle),
            _ => self.flaw(puzzle).is_none(),
        }
    }

    /// Why this grid does not solve `puzzle`, if it does not.
    pub(crate) fn flaw(&self, puzzle: &Self) -> Option<String> {
        let shape = puzzle.shape();
        if self.shape() != shape {
            return Some(format!("its boxes are {}, not {shape}", self.shape()));
        }
        let digits = self.digits();
        if let Some(cell) = digits.iter().position(|&digit| digit == 0) {
            return Some(format!("{} is blank", shape.cell_name(cell)));
        }
        let is_allowed = |cell: usize| puzzle.candidates(cell) & (1 << (digits[cell] - 1)) != 0;
        if let Some(cell) = (0..shape.cells()).find(|&cell| !is_allowed(cell)) {
            let (name, symbol) = (shape.cell_name(cell), char::from(symbol_of(digits[cell])));
            return Some(match puzzle.digits()[cell] {
                0 => format!("{name} is {symbol}, which is not among its candidates"),
                given => {
                    let given = char::from(symbol_of(given));
                    format!("{name} is {symbol}, but the given is {given}")
                }
            });
        }
        self.first_conflict().map(|conflict| conflict.to_string())
    }

    #[inline]
    pub(crate) fn has_clash(&self) -> bool {
        match self {
            Self::Nine(grid) => grid.has_clash(),
            Self::Sized(grid) => grid.has_clash(),
            Self::Pencilmarks(marks) => marks.givens().has_clash(),
        }
    }

    /// Every pair of equal digits in a unit, each pair once.
    pub(crate) fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        Conflict::all(self.shape(), self.digits())
    }

    /// Nearly every grid has none, which the quick test shows without looking at pairs.
    pub(super) fn first_conflict(&self) -> Option<Conflict> {
        if self.has_clash() {
            self.conflicts().next()
        } else {
            None
        }
    }

    /// A hash that stored results rely on, so it must stay the same in every release.
    #[inline]
    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        match self {
            Self::Nine(grid) => xxh3_64_with_seed(grid.digits(), seed),
            _ => xxh3_64_with_seed(format!("{} {self}", self.shape()).as_bytes(), seed),
        }
    }

    /// Appends the word that it displays as.
    #[inline]
    pub(crate) fn push_ascii(&self, out: &mut Vec<u8>) {
        match self {
            Self::Nine(grid) => grid.push_ascii(out),
            Self::Sized(grid) => out.extend(grid.digits.iter().map(|&digit| symbol_of(digit))),
            Self::Pencilmarks(marks) => marks.push_ascii(out),
        }
    }
}

impl From<Grid> for AnyGrid {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self::Nine(grid)
    }
}

impl From<Pencilmarks> for AnyGrid {
    fn from(marks: Pencilmarks) -> Self {
        Self::Pencilmarks(Box::new(marks))
    }
}

impl fmt::Display for AnyGrid {
    /// As one word: `1` to `9` then `A` to `P`, with dots for blanks; or as [`Pencilmarks`] do.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.push_ascii(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for AnyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.shape())
    }
}

impl serde::Serialize for AnyGrid {
    /// As the word that it displays as.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for AnyGrid {
    type Err = Error;

    /// Reads the word that a grid of a usual shape displays as. Its length tells its kind.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text.len(), Shape::of_cells(text.len())) {
            (Pencilmarks::SIGNS, _) => text.parse::<Pencilmarks>().map(Self::from),
            (_, Some(Shape::NINE) | None) => text.parse().map(Self::Nine),
            (_, Some(shape)) => Self::parse(shape, text),
        }
    }
}
