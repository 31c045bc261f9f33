//! The canonical form of a 9x9 grid: the least of the 3,359,232 arrangements of its cells, read row
//! by row with its digits named in order of appearance, and blanks lowest.
//!
//! The form is built a row at a time, keeping only the arrangements that tie so far. An
//! [`Arrangement`] leaves open what no given has decided yet, so a sparse grid has few of them.

mod arrangement;
mod full;

use super::nine::Grid;
use arrangement::{Arrangement, Reading, Views};

/// The canonical form of a grid. Two grids are equivalent exactly when their forms are equal.
///
/// ```
/// let grid: sudoku_bench::Grid =
///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
/// assert_eq!(grid.shuffled(7).canonical().grid(), grid.canonical().grid());
/// assert_eq!(grid.canonical().symmetries(), 1);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Canonical {
    grid: Grid,
    symmetries: u32,
    arrangement: Arrangement,
}

impl Canonical {
    /// The least equivalent grid, read row by row with blanks lowest.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many arrangements of the cells give that grid: 1 unless the grid is symmetric, and all
    /// 3,359,232 for the empty one.
    pub fn symmetries(&self) -> u32 {
        self.symmetries
    }

    /// Moves and relabels another grid in the same way. This turns a solution of the puzzle into
    /// one of its form.
    #[must_use]
    pub fn apply(&self, other: &Grid) -> Grid {
        self.arrangement.with_all_labels().apply(other)
    }
}

impl Grid {
    /// The same grid for all that differ from this one only by transposition, the order of bands,
    /// stacks, rows and columns, and the names of the digits.
    pub fn canonical(&self) -> Canonical {
        let views = Views::of(self);
        let mut search = Search::start(self, &views);
        while search.tied[0].rows_placed() < 9 {
            search.offer_next_rows();
            search.take_least();
        }
        let arrangement = search.tied[0];
        Canonical {
            grid: arrangement.apply(self),
            symmetries: search.tied.iter().map(Arrangement::stands_for).sum(),
            arrangement,
        }
    }
}

/// A row that an arrangement could have next.
#[derive(Clone, Copy)]
struct Offer {
    /// The arrangement's place among those that tie.
    arrangement: u32,
    row: u8,
    /// The rows that would do just the same, this one included.
    copies: u8,
}

struct Search<'a> {
    views: &'a Views,
    /// A digit may stand twice in a row.
    has_clash: bool,
    /// The arrangements that give the least rows so far. Never empty.
    tied: Vec<Arrangement>,
    /// The offers that give the least next row, and how it reads.
    offers: Vec<Offer>,
    least: Reading,
    /// Kept only so that its memory is used again.
    spare: Vec<Arrangement>,
}

impl<'a> Search<'a> {
    /// Few puzzles need room for more.
    const USUAL_TIES: usize = 24;

    fn start(grid: &Grid, views: &'a Views) -> Self {
        let mut search = Self {
            views,
            has_clash: grid.has_clash(),
            tied: Vec::with_capacity(Self::USUAL_TIES),
            offers: Vec::with_capacity(Self::USUAL_TIES),
            least: Reading::MAX,
            spare: Vec::with_capacity(Self::USUAL_TIES),
        };
        if search.has_clash {
            Arrangement::push_every_column_order(&mut search.tied);
        } else if grid.clues() == 81 {
            full::offer_second_rows(&mut search);
            search.take_least();
        } else {
            search.tied.extend([false, true].map(Arrangement::open));
        }
        search
    }

    fn offer_next_rows(&mut self) {
        for place in 0..self.tied.len() {
            let arrangement = &self.tied[place];
            for (row, copies) in arrangement.next_rows(self.views) {
                self.offer(Offer {
                    arrangement: place as u32,
                    row,
                    copies,
                });
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, offer: Offer) {
        let arrangement = &self.tied[offer.arrangement as usize];
        let reading = if self.has_clash {
            arrangement.reading_with_repeats(self.views, offer.row)
        } else {
            arrangement.least_reading(self.views, offer.row)
        };
        if reading < self.least {
            self.least = reading;
            self.offers.clear();
        }
        if reading == self.least {
            self.offers.push(offer);
        }
    }

    fn take_least(&mut self) {
        self.spare.clear();
        for offer in self.offers.drain(..) {
            let arrangement = &self.tied[offer.arrangement as usize];
            arrangement.push_extensions(self.views, offer.row, offer.copies, &mut self.spare);
        }
        std::mem::swap(&mut self.tied, &mut self.spare);
        self.least = Reading::MAX;
    }
}
