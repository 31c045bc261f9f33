//! Neighbouring ratings taken together, so that a table has few rows and a chart few points.

use crate::logic::Rating;
use crate::report::analysis::{Dataset, Figures, RatingGroup};
use std::collections::BTreeMap;

const MOST_BANDS: usize = 12;
/// In tenths of a point. The narrowest that gives few enough bands is taken.
const WIDTHS: [u8; 4] = [1, 2, 5, 10];

/// The least and the greatest rating that some puzzle of the band has.
#[derive(Clone, Copy)]
pub struct Band {
    pub lowest: Rating,
    pub highest: Rating,
}

impl Band {
    /// Those that hold a puzzle, easiest first.
    pub fn all(dataset: &Dataset) -> Vec<Self> {
        let mut bands = BTreeMap::new();
        for width in WIDTHS {
            bands.clear();
            for group in dataset.figures().iter().flat_map(Figures::by_rating) {
                let rating = group.rating();
                let band = bands.entry(rating.least_tenths() / width).or_insert(Self {
                    lowest: rating,
                    highest: rating,
                });
                band.lowest = band.lowest.min(rating);
                band.highest = band.highest.max(rating);
            }
            if bands.len() <= MOST_BANDS {
                break;
            }
        }
        bands.into_values().collect()
    }

    pub fn label(self) -> String {
        if self.lowest == self.highest {
            return self.lowest.to_string();
        }
        format!("{} to {}", self.lowest, self.highest)
    }

    /// Halfway between its ends, in points.
    pub fn middle(self) -> f64 {
        (f64::from(self.lowest.least_tenths()) + f64::from(self.highest.least_tenths())) / 20.0
    }

    /// `None` if the solver has no time for any puzzle of the band.
    pub fn of(self, figures: &Figures) -> Option<RatingGroup> {
        let groups = figures.by_rating().iter().copied();
        let within = groups.filter(|group| (self.lowest..=self.highest).contains(&group.rating()));
        within.reduce(RatingGroup::joined)
    }
}

/// Those that have a time for some puzzle with a rating.
pub fn solvers(dataset: &Dataset) -> impl Iterator<Item = &Figures> {
    let all = dataset.figures().iter();
    all.filter(|figures| !figures.by_rating().is_empty())
}
