//! Percentiles of any number of times, in bounded memory.

use hdrhistogram::Histogram;

/// A histogram takes more room than a list of this many, which matters in a run of many inputs.
const MOST_LISTED: usize = 4096;

#[derive(Clone, Debug)]
pub enum Percentiles {
    Listed(Vec<u64>),
    Binned(Box<Histogram<u64>>),
}

impl Percentiles {
    pub fn new() -> Self {
        Self::Listed(Vec::new())
    }

    #[inline]
    pub fn add(&mut self, ns: u64) {
        match self {
            Self::Binned(histogram) => record(histogram, ns),
            Self::Listed(list) => {
                list.push(ns);
                if list.len() == MOST_LISTED {
                    *self = Self::Binned(Box::new(binned(list)));
                }
            }
        }
    }

    /// The time within which this share lie, to three digits and rounded up.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        match self {
            Self::Binned(histogram) => Some(histogram.value_at_quantile(share)),
            Self::Listed(list) if list.is_empty() => None,
            Self::Listed(list) => Some(binned(list).value_at_quantile(share)),
        }
    }
}

fn binned(list: &[u64]) -> Histogram<u64> {
    let mut histogram = Histogram::new(3).expect("three digits is a valid precision");
    for &ns in list {
        record(&mut histogram, ns);
    }
    histogram
}

#[inline]
fn record(histogram: &mut Histogram<u64>, ns: u64) {
    if histogram.record(ns).is_err() {
        histogram.saturating_record(ns);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_is_lost_when_the_list_becomes_a_histogram() {
        let mut times = Percentiles::new();
        assert_eq!(times.quantile(0.5), None);
        for _ in 0..2 {
            (0..3000).for_each(|count| times.add(1 + count / 3));
            let quantiles = [0.5, 1.0].map(|share| times.quantile(share));
            assert_eq!(quantiles, [Some(500), Some(1000)]);
        }
        assert!(matches!(times, Percentiles::Binned(_)));
    }
}
