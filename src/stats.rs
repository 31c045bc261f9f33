//! The statistics behind reports. `docs/method.md` says why these.

use crate::rng::Rng;
use std::ops::RangeInclusive;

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

/// The sample standard deviation. It takes two values.
pub fn deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (squares / (values.len() - 1) as f64).sqrt()
}

/// The same over the mean. It takes two values, and a mean above 0.
pub fn relative_deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values);
    (values.len() >= 2 && mean > 0.0).then(|| deviation(values) / mean)
}

/// The standard errors that hold 95% of a normal distribution, on either side.
const NORMAL_95: f64 = 1.959_964;

/// Wilson's 95% interval for the chance of a success, which stays sound near none and all.
pub fn wilson_interval(successes: u64, trials: u64) -> RangeInclusive<f64> {
    let low = |successes: f64| {
        let (trials, square) = (trials as f64, NORMAL_95 * NORMAL_95);
        let spread = NORMAL_95 * (successes * (trials - successes) / trials + square / 4.0).sqrt();
        ((successes + square / 2.0 - spread) / (trials + square)).max(0.0)
    };
    // Rounding must not leave an end a hair from 0 or 1.
    let end = |count: u64| if count == 0 { 0.0 } else { low(count as f64) };
    end(successes)..=1.0 - end(trials - successes)
}

/// As [`NORMAL_95`], if the standard error was itself estimated, with these degrees of freedom.
pub fn student_t(degrees: usize) -> f64 {
    const FIRST: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    if let Some(&t) = FIRST.get(degrees.max(1) - 1) {
        return t;
    }
    // Fisher's expansion in powers of 1 / degrees, which is right to three digits from here on.
    let x = 1.0 / degrees as f64;
    NORMAL_95 + x * (2.372_27 + x * (2.822_50 + x * 2.555_85))
}

/// A bootstrap of few values is too narrow by this factor. One value has no spread at all.
pub fn small_sample_factor(values: usize) -> f64 {
    if values < 2 {
        return 0.0;
    }
    let unbiased = (values as f64 / (values - 1) as f64).sqrt();
    student_t(values - 1) / NORMAL_95 * unbiased
}

/// The sum of each column, in each of [`RESAMPLES`] draws of the rows with replacement.
pub fn resampled_sums<const N: usize>(
    rows: &[[f64; N]],
    rng: &mut Rng,
) -> impl Iterator<Item = [f64; N]> {
    (0..RESAMPLES).map(move |_| {
        let mut sums = [0.0; N];
        for _ in 0..rows.len() {
            let row = rows[rng.index(rows.len())];
            for (sum, value) in sums.iter_mut().zip(row) {
                *sum += value;
            }
        }
        sums
    })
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
    use crate::rng::Purpose;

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
    fn students_t_matches_the_tables() {
        for (degrees, t) in [
            (1, 12.706),
            (4, 2.776),
            (6, 2.447),
            (11, 2.201),
            (99, 1.984),
        ] {
            assert!((student_t(degrees) - t).abs() < 2e-3, "{degrees}");
        }
    }

    #[test]
    fn the_bootstrap_matches_the_normal_approximation() {
        // 400 values of 1 and 3 have mean 2 and standard error 0.05, so 95% of the resampled means
        // lie between 1.902 and 2.098.
        let rows = [[1.0], [3.0]].repeat(200);
        let mut rng = Rng::new(0, Purpose::Bootstrap, 0);
        let means: Vec<_> = resampled_sums(&rows, &mut rng)
            .map(|[sum]| sum / 400.0)
            .collect();
        let found = interval(&means);
        assert!((found.start() - 1.902).abs() < 0.015, "{found:?}");
        assert!((found.end() - 2.098).abs() < 0.015, "{found:?}");
    }
}
