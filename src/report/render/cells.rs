//! Figures as text, for table cells and messages.

use crate::bench::results::Figure;
use crate::report::stats::bound::Bound;
use crate::report::stats::comparison::Comparison;
use crate::report::stats::figures::Figures;
use crate::table::MISSING;
use crate::text::{duration, grouped, percent, rate};
use std::ops::RangeInclusive;

pub fn or_missing(value: Option<f64>, show: impl Fn(f64) -> String) -> String {
    value.map_or(MISSING.into(), show)
}

/// A figure that would be higher if the solver had finished every puzzle.
pub fn at_least(figure: Option<Figure>, show: impl Fn(f64) -> String) -> String {
    match figure {
        Some(figure) if figure.bound => format!("≥{}", show(figure.value)),
        exact => or_missing(exact.map(Figure::value), show),
    }
}

/// A figure that would be lower if the solver had finished every puzzle.
pub fn at_most(figure: Option<Figure>, show: impl Fn(f64) -> String) -> String {
    match figure {
        Some(figure) if figure.bound => format!("≤{}", show(figure.value)),
        exact => or_missing(exact.map(Figure::value), show),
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

/// The share solved, PAR-2, and the time for a guess.
pub fn competition_figures(figures: &Figures) -> [String; 3] {
    [
        or_missing(figures.solved, percent),
        or_missing(figures.par2_ns, duration),
        or_missing(figures.ns_per_guess, duration),
    ]
}

pub fn limit(solutions: Option<u64>) -> String {
    solutions.map_or("all".into(), grouped)
}

pub fn timeout(ns: Option<u64>) -> String {
    ns.map_or("none".into(), |ns| duration(ns as f64))
}
