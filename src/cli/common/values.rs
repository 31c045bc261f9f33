//! The values that flags take.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::time::Duration;

/// A whole number from 1.
pub fn positive(text: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(number @ 1..) => Ok(number),
        _ => Err("expected a whole number from 1".into()),
    }
}

pub fn limit(text: &str) -> Result<u64, String> {
    if text == "all" {
        return Ok(u64::MAX);
    }
    positive(text).map_err(|expected| expected + ", or 'all'")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounds {
    Fixed(u32),
    Auto,
}

pub fn rounds(text: &str) -> Result<Rounds, String> {
    match text.parse() {
        Ok(rounds @ 1..) => Ok(Rounds::Fixed(rounds)),
        _ if text == "auto" => Ok(Rounds::Auto),
        _ => Err("expected a whole number from 1, or 'auto'".into()),
    }
}

/// `none` is `Duration::MAX`.
pub fn timeout(text: &str) -> Result<Duration, String> {
    if text == "none" {
        return Ok(Duration::MAX);
    }
    match humantime::parse_duration(text) {
        Ok(timeout) if !timeout.is_zero() => Ok(timeout),
        _ => Err("expected a time such as 200ms, 1.5s or 2m, or 'none'".into()),
    }
}

/// A seed that differs from run to run and is short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// `N` or `N-M`.
pub fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a number such as 24, or a range such as 22-26".into()),
    }
}

/// `I/N`.
pub fn shard(text: &str) -> Result<(u32, u32), String> {
    let numbers = text
        .split_once('/')
        .map(|(index, count)| (index.parse(), count.parse()));
    match numbers {
        Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok((index, count)),
        _ => Err("expected I/N, with I from 1 to N".into()),
    }
}

/// `10%` or `10`, as a share.
pub fn percentage(text: &str) -> Result<f64, String> {
    match text.trim_end_matches('%').trim().parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number / 100.0),
        _ => Err("expected a percentage such as 10%".into()),
    }
}

/// Any value of an enum of the library.
pub fn choice<T: ValueEnum + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    one_of(T::value_variants())
}

/// The library's comments on the values are for programmers, so the help leaves them out.
pub fn one_of<T: ValueEnum + Send + Sync + 'static>(
    values: &[T],
) -> impl TypedValueParser<Value = T> + use<T> {
    let names = values.iter().filter_map(T::to_possible_value);
    PossibleValuesParser::new(names.map(|name| name.help(None)))
        .try_map(|name| T::from_str(&name, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timeouts_need_a_unit_and_a_positive_number() {
        assert_eq!(timeout("200ms"), Ok(Duration::from_millis(200)));
        assert_eq!(timeout("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(timeout("2min"), Ok(Duration::from_secs(120)));
        for bad in ["200", "0s", "-1s", "infs", "NaNs", "ms", "1e30h"] {
            assert!(timeout(bad).is_err(), "{bad}");
        }
    }
}
