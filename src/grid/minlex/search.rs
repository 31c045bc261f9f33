//! Chooses the least next row, and keeps every arrangement that can give it.

use super::arrangement::{Arrangement, Orientations, SortKey};
use crate::grid::nine::Grid;

/// A row that an arrangement could have next.
#[derive(Clone, Copy)]
struct NextRow {
    /// The arrangement's place among those that tie.
    arrangement: u32,
    row: u8,
    /// The rows that would do just the same, this one included.
    copies: u8,
}

pub struct MinlexSearch<'a> {
    pub orientations: &'a Orientations,
    /// A digit may stand twice in a row.
    pub has_clash: bool,
    /// The arrangements that give the least rows so far.
    pub tied: Vec<Arrangement>,
    /// The offers that give the least next row, and how it reads.
    offers: Vec<NextRow>,
    least: SortKey,
    /// This list is kept only so that its memory is used again.
    spare: Vec<Arrangement>,
}

impl<'a> MinlexSearch<'a> {
    /// Few puzzles need room for more.
    pub const USUAL_TIES: usize = 24;

    /// The caller fills `tied` with the arrangements to start from.
    pub fn new(grid: &Grid, orientations: &'a Orientations) -> Self {
        Self {
            orientations,
            has_clash: grid.has_clash(),
            tied: Vec::with_capacity(Self::USUAL_TIES),
            offers: Vec::with_capacity(Self::USUAL_TIES),
            least: SortKey::MAX,
            spare: Vec::with_capacity(Self::USUAL_TIES),
        }
    }

    pub fn offer_next_rows(&mut self) {
        for place in 0..self.tied.len() {
            let arrangement = &self.tied[place];
            for (row, copies) in arrangement.next_rows(self.orientations) {
                self.offer(NextRow {
                    arrangement: place as u32,
                    row,
                    copies,
                });
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, mut offer: NextRow) {
        let arrangement = &self.tied[offer.arrangement as usize];
        let key = if self.has_clash {
            // Rows can be equal, as in nine times `123456789`, and all their orders would tie.
            let Some(copies) = arrangement.copies_left(self.orientations, offer.row) else {
                return;
            };
            // A blank row may already stand for those of other bands too.
            offer.copies = offer.copies.max(copies);
            arrangement.key_with_repeats(self.orientations, offer.row)
        } else {
            arrangement.least_key(self.orientations, offer.row)
        };
        if key < self.least {
            self.least = key;
            self.offers.clear();
        }
        if key == self.least {
            self.offers.push(offer);
        }
    }

    pub fn take_least(&mut self) {
        self.spare.clear();
        for offer in self.offers.drain(..) {
            let arrangement = &self.tied[offer.arrangement as usize];
            arrangement.push_extensions(
                self.orientations,
                offer.row,
                offer.copies,
                &mut self.spare,
            );
        }
        std::mem::swap(&mut self.tied, &mut self.spare);
        self.least = SortKey::MAX;
    }
}
