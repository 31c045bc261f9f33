//! The statistics behind reports. `docs/method.md` says why these.

use crate::support::rng::Rng;

pub const RESAMPLES: usize = 1000;

/// The index, in `len` sorted values, of the smallest that at least `share` of them do not exceed.
pub fn rank(len: usize, share: f64) -> usize {
    // The allowance keeps 0.9 * 10 from rounding up to the tenth value.
    ((share * len as f64 - 1e-9).ceil() as usize).clamp(1, len) - 1
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(&values.into_iter().map(f64::ln).collect::<Vec<_>>()).exp()
}

/// The sample standard deviation over the mean. It takes two values.
pub fn relative_deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (values.len() > 1 && mean > 0.0).then(|| (squares / (values.len() - 1) as f64).sqrt() / mean)
}

/// The ratio of the two sums in each of [`RESAMPLES`] draws of the pairs, with replacement.
pub fn resampled_ratios(pairs: &[(f64, f64)], rng: &mut Rng) -> Vec<f64> {
    let draw = |_| {
        let drawn = pairs.iter().map(|_| pairs[rng.index(pairs.len())]);
        let (top, bottom) = drawn.fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        top / bottom
    };
    (0..RESAMPLES).map(draw).collect()
}

/// The central 95% of the values.
pub fn interval(values: &[f64]) -> [f64; 2] {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    [0.025, 0.975].map(|share| sorted[rank(sorted.len(), share)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Purpose;

    #[test]
    fn values_from_textbooks() {
        // The nearest-rank example of 15, 20, 35, 40, 50 has its 5th, 30th, 40th, 50th and 100th percentiles at:
        assert_eq!(
            [0.05, 0.3, 0.4, 0.5, 1.0].map(|share| rank(5, share)),
            [0, 1, 1, 2, 4]
        );
        assert_eq!((rank(10, 0.9), rank(100, 0.99), rank(1, 0.0)), (8, 98, 0));
        assert!((geometric_mean([4.0, 1.0, 1.0 / 32.0]) - 0.5).abs() < 1e-12);
        // Mean 5, and squared deviations that add up to 32.
        let deviation = relative_deviation(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]).unwrap();
        assert!((deviation - (32.0f64 / 7.0).sqrt() / 5.0).abs() < 1e-12);
        assert_eq!(relative_deviation(&[3.0]), None);
    }

    #[test]
    fn the_bootstrap_matches_the_normal_approximation() {
        // 400 values of 1 and 3 over 1: mean 2, standard error 0.05, so 95% lie within 1.902 and 2.098.
        let pairs: Vec<_> = (0..400).map(|i| (f64::from(1 + i % 2 * 2), 1.0)).collect();
        let [low, high] = interval(&resampled_ratios(
            &pairs,
            &mut Rng::new(0, Purpose::Bootstrap, 0),
        ));
        assert!(
            (low - 1.902).abs() < 0.015 && (high - 2.098).abs() < 0.015,
            "{low} {high}"
        );
    }
}
