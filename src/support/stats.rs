//! The statistics behind reports. `docs/method.md` says why these.

use crate::support::rng::Rng;
use std::ops::{AddAssign, RangeInclusive};

/// The number of draws of a bootstrap.
pub const RESAMPLES: usize = 1000;

/// The index, in `len` sorted values, of the smallest that at least `share` of them do not exceed.
pub fn rank(len: usize, share: f64) -> usize {
    /// Keeps 0.9 * 10 from rounding up to the tenth value.
    const ALLOWANCE: f64 = 1e-9;

    let values = (share * len as f64 - ALLOWANCE).ceil() as usize;
    values.clamp(1, len) - 1
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.into_iter().map(f64::ln).collect();
    mean(&logarithms).exp()
}

/// The sample standard deviation over the mean. It takes two values, and a mean above 0.
pub fn relative_deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values);
    if values.len() < 2 || mean <= 0.0 {
        return None;
    }
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let variance = squares / (values.len() - 1) as f64;
    Some(variance.sqrt() / mean)
}

/// Two measurements of one thing, or the sums of many: the top and the bottom of a ratio.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paired {
    pub top: f64,
    pub bottom: f64,
}

impl AddAssign for Paired {
    fn add_assign(&mut self, other: Self) {
        self.top += other.top;
        self.bottom += other.bottom;
    }
}

/// The sum of the tops over the sum of the bottoms.
pub fn ratio_of_sums(pairs: &[Paired]) -> f64 {
    let mut sums = Paired::default();
    for &pair in pairs {
        sums += pair;
    }
    sums.top / sums.bottom
}

/// The ratio of the two sums in each of [`RESAMPLES`] draws of the pairs, with replacement.
pub fn resampled_ratios(pairs: &[Paired], rng: &mut Rng) -> Vec<f64> {
    let mut ratios = Vec::with_capacity(RESAMPLES);
    for _ in 0..RESAMPLES {
        let mut sums = Paired::default();
        for _ in 0..pairs.len() {
            sums += pairs[rng.index(pairs.len())];
        }
        ratios.push(sums.top / sums.bottom);
    }
    ratios
}

/// The central 95% of the values.
pub fn interval(values: &[f64]) -> RangeInclusive<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let low = sorted[rank(sorted.len(), 0.025)];
    let high = sorted[rank(sorted.len(), 0.975)];
    low..=high
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Purpose;

    #[test]
    fn ranks_are_nearest_ranks() {
        // The textbook example has the five values 15, 20, 35, 40 and 50.
        let ranks = [0.05, 0.3, 0.4, 0.5, 1.0].map(|share| rank(5, share));
        assert_eq!(ranks, [0, 1, 1, 2, 4]);
        assert_eq!(rank(10, 0.9), 8);
        assert_eq!(rank(100, 0.99), 98);
        assert_eq!(rank(1, 0.0), 0);
    }

    #[test]
    fn means_and_deviations_match_arithmetic() {
        assert!((geometric_mean([4.0, 1.0, 1.0 / 32.0]) - 0.5).abs() < 1e-12);
        // Mean 5, and squared deviations that add up to 32.
        let deviation = relative_deviation(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]).unwrap();
        assert!((deviation - (32.0f64 / 7.0).sqrt() / 5.0).abs() < 1e-12);
        assert_eq!(relative_deviation(&[3.0]), None);
        assert_eq!(relative_deviation(&[0.0, 0.0]), None);
    }

    #[test]
    fn the_bootstrap_matches_the_normal_approximation() {
        // 400 values of 1 and 3 have mean 2 and standard error 0.05, so 95% of the resampled means
        // lie between 1.902 and 2.098.
        let pairs = [1.0, 3.0]
            .map(|top| Paired { top, bottom: 1.0 })
            .repeat(200);
        let mut rng = Rng::new(0, Purpose::Bootstrap, 0);
        let found = interval(&resampled_ratios(&pairs, &mut rng));
        assert_eq!(ratio_of_sums(&pairs), 2.0);
        assert!((found.start() - 1.902).abs() < 0.015, "{found:?}");
        assert!((found.end() - 2.098).abs() < 0.015, "{found:?}");
    }
}
