//! Neighbouring ratings taken together, so that a table has few rows and a chart few points.

use crate::logic::Rating;
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use crate::report::stats::groups::TimeSum;
use std::collections::BTreeMap;

const MAX_BANDS: usize = 12;
/// The widths of a band, in tenths of a point. The narrowest that gives few enough is taken.
const WIDTHS: [u8; 4] = [1, 2, 5, 10];

/// The least and the greatest rating that some puzzle of the band has.
#[derive(Clone, Copy)]
pub struct RatingBand {
    pub lowest: Rating,
    pub highest: Rating,
}

impl RatingBand {
    /// The bands that hold a puzzle, easiest first.
    pub fn all(dataset: &Dataset) -> Vec<Self> {
        let mut bands = BTreeMap::new();
        for width in WIDTHS {
            bands.clear();
            for group in dataset.figures.iter().flat_map(|it| &it.by_rating) {
                let rating = group.rating;
                let band = bands.entry(rating.least_tenths() / width).or_insert(Self {
                    lowest: rating,
                    highest: rating,
                });
                band.lowest = band.lowest.min(rating);
                band.highest = band.highest.max(rating);
            }
            if bands.len() <= MAX_BANDS {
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

    /// The rating halfway between its ends.
    pub fn middle(self) -> f64 {
        (f64::from(self.lowest.least_tenths()) + f64::from(self.highest.least_tenths())) / 20.0
    }

    /// A solver's time on the band's puzzles, if it has any.
    pub fn sum_of(self, figures: &Figures) -> Option<TimeSum> {
        let groups = figures.by_rating.iter();
        let within = groups.filter(|group| (self.lowest..=self.highest).contains(&group.rating));
        within.map(|group| group.sum).reduce(TimeSum::plus)
    }
}

/// The solvers that have a time for some puzzle with a rating.
pub fn solvers(dataset: &Dataset) -> impl Iterator<Item = &Figures> {
    let all = dataset.figures.iter();
    all.filter(|figures| !figures.by_rating.is_empty())
}
