//! The ways to fill one band, given the column splits of its three boxes.
//!
//! A row split and a column split together fill a box in at most one way. So the ways are those
//! choices of row splits for the band that go with the three column splits.

use super::chute::{Chute, Split};

/// The choices of the lane stack that are counted at once.
pub const LANES: usize = 32;

/// A number of ways for each lane. A band has at most 1,728.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Ways(pub [u16; LANES]);

impl Ways {
    pub const NONE: Self = Self([0; LANES]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }
}

/// For each column split of a box, the row splits that fill the box with it.
type Fillings = Vec<Vec<u16>>;

pub struct BandTable {
    /// Of the outer, the middle and the lane box.
    fillings: [Fillings; 3],
    /// For each row split of the outer box, those of the middle and the lane box that go with it.
    partners: Vec<Vec<[u16; 2]>>,
    row_splits: [usize; 3],
}

/// One box of a band.
pub struct BandBox<'a> {
    /// Its place in the band.
    pub stack: usize,
    /// By column, and then by row.
    pub candidates: [[u16; 3]; 3],
    pub column_splits: &'a [Split],
}

impl BandTable {
    /// `boxes` are the outer, the middle and the lane box.
    pub fn new(rows: &Chute, boxes: [BandBox; 3]) -> Self {
        let [outer, middle, lanes] = boxes.each_ref().map(|it| it.stack);
        let mut partners = vec![Vec::new(); rows.splits[outer].len()];
        for choice in &rows.choices {
            partners[usize::from(choice[outer])].push([choice[middle], choice[lanes]]);
        }
        Self {
            row_splits: [outer, middle, lanes].map(|stack| rows.splits[stack].len()),
            fillings: boxes.map(|it| fillings(&it, &rows.splits[it.stack])),
            partners,
        }
    }

    pub fn outer_splits(&self) -> usize {
        self.fillings[0].len()
    }

    pub fn middle_splits(&self) -> usize {
        self.fillings[1].len()
    }

    /// For each row split of the lane box, a 1 in the lanes whose column split it goes with.
    pub fn lane_fits(&self, column_splits: impl Iterator<Item = u16>) -> Vec<Ways> {
        let mut fits = vec![Ways::NONE; self.row_splits[2]];
        for (lane, split) in column_splits.enumerate() {
            for &rows in &self.fillings[2][usize::from(split)] {
                fits[usize::from(rows)].0[lane] = 1;
            }
        }
        fits
    }

    /// Writes the ways for each column split of the middle box, given that of the outer box. Returns
    /// the most of them.
    #[inline(always)]
    pub fn fill_ways(
        &self,
        outer: u16,
        lane_fits: &[Ways],
        by_rows: &mut Vec<Ways>,
        ways: &mut [Ways],
    ) -> u16 {
        by_rows.clear();
        by_rows.resize(self.row_splits[1], Ways::NONE);
        for &rows in &self.fillings[0][usize::from(outer)] {
            for &[middle, lanes] in &self.partners[usize::from(rows)] {
                let mut sum = by_rows[usize::from(middle)];
                sum.add(&lane_fits[usize::from(lanes)]);
                by_rows[usize::from(middle)] = sum;
            }
        }
        let mut most = [0; LANES];
        for (ways, row_splits) in ways.iter_mut().zip(&self.fillings[1]) {
            let mut sum = Ways::NONE;
            for &rows in row_splits {
                sum.add(&by_rows[usize::from(rows)]);
            }
            for (most, ways) in most.iter_mut().zip(sum.0) {
                *most = ways.max(*most);
            }
            *ways = sum;
        }
        most.into_iter().fold(0, u16::max)
    }
}

/// The nine cells share out nine digits, so none may be left without one.
fn fillings(block: &BandBox, row_splits: &[Split]) -> Fillings {
    let of_split = |columns: &Split| {
        let cells =
            [0, 1, 2].map(|column| block.candidates[column].map(|cell| cell & columns[column]));
        let fits = |rows: &Split| {
            let least = |row: usize| {
                (cells[0][row] & rows[row])
                    .min(cells[1][row] & rows[row])
                    .min(cells[2][row] & rows[row])
            };
            least(0).min(least(1)).min(least(2)) != 0
        };
        let places = (0..).zip(row_splits);
        places
            .filter(|(_, rows)| fits(rows))
            .map(|(place, _)| place)
            .collect()
    };
    block.column_splits.iter().map(of_split).collect()
}
