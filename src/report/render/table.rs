//! A table of text, and the figures in it.

use crate::bench::results::Figure;
use crate::report::analysis::{Bound, Comparison};
use crate::text::rate;
use std::ops::RangeInclusive;

/// The cell of a figure that there is none of.
pub const MISSING: &str = "-";
const NS_PER_SECOND: f64 = 1e9;

pub struct Table {
    pub header: Vec<String>,
    word_columns: Vec<usize>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The columns at the places `word_columns` hold words. The rest hold numbers.
    pub fn new(header: &[&str], word_columns: &[usize]) -> Self {
        Self {
            header: header.iter().map(|&name| name.into()).collect(),
            word_columns: word_columns.into(),
            rows: Vec::new(),
        }
    }

    /// A table with no column of numbers.
    pub fn of_words(header: &[&str]) -> Self {
        let all: Vec<usize> = (0..header.len()).collect();
        Self::new(header, &all)
    }

    /// Makes the last column one of words too.
    pub fn with_words_last(mut self) -> Self {
        self.word_columns.push(self.header.len() - 1);
        self
    }

    /// Words are aligned left, and numbers right.
    pub fn holds_words(&self, column: usize) -> bool {
        self.word_columns.contains(&column)
    }
}

pub fn or_missing(value: Option<f64>, show: impl Fn(f64) -> String) -> String {
    value.map_or(MISSING.into(), show)
}

/// A figure that would be higher if the solver had finished every puzzle.
pub fn at_least(figure: Option<Figure>, show: impl Fn(f64) -> String) -> String {
    match figure {
        Some(figure) if figure.bound => format!("≥{}", show(figure.value)),
        Some(figure) => show(figure.value),
        None => MISSING.into(),
    }
}

/// Puzzles a second on one thread, from a mean time.
pub fn throughput(mean_ns: Option<Figure>) -> String {
    match mean_ns {
        Some(mean) if mean.value > 0.0 => {
            let sign = if mean.bound { "≤" } else { "" };
            format!("{sign}{}", rate(NS_PER_SECOND / mean.value))
        }
        _ => MISSING.into(),
    }
}

pub fn ratio(comparison: &Comparison) -> String {
    let ratio = rate(comparison.ratio());
    match comparison.bound() {
        Bound::Exact => ratio,
        Bound::AtLeast => format!("≥{ratio}"),
        Bound::AtMost => format!("≤{ratio}"),
        Bound::Unknown => "unknown".into(),
    }
}

pub fn ratio_to_baseline(comparison: Option<&Comparison>, is_baseline: bool) -> String {
    match comparison {
        Some(comparison) => ratio(comparison),
        None if is_baseline => "baseline".into(),
        None => MISSING.into(),
    }
}

/// A ratio that is only a bound could lie far outside its interval, so none is shown.
pub fn shown_interval(comparison: &Comparison) -> Option<RangeInclusive<f64>> {
    let is_exact = comparison.bound() == Bound::Exact;
    comparison.interval().filter(|_| is_exact)
}

pub fn interval(comparison: Option<&Comparison>) -> String {
    let interval = comparison.and_then(shown_interval);
    interval.as_ref().map_or(MISSING.into(), range)
}

/// An end near 1 gets another digit, and is never rounded onto 1: the interval that is shown
/// must agree with its verdict.
pub fn range(range: &RangeInclusive<f64>) -> String {
    let end = |value: f64| match value {
        0.9995..1.0 => "0.999".into(),
        1.0..1.0005 if value > 1.0 => "1.001".into(),
        0.99..1.01 => format!("{value:.3}"),
        _ => rate(value),
    };
    format!("{} to {}", end(*range.start()), end(*range.end()))
}
