//! The values that flags take.

use crate::solver::Status;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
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
    match seconds(text).map(Duration::try_from_secs_f64) {
        Some(Ok(timeout)) if !timeout.is_zero() => Ok(timeout),
        _ => Err("expected a time such as 200ms, 1.5s or 2m, or 'none'".into()),
    }
}

fn seconds(text: &str) -> Option<f64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let scale = match &text[number.len()..] {
        "ns" => 1e-9,
        "us" | "µs" => 1e-6,
        "ms" => 1e-3,
        "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => return None,
    };
    Some(number.trim().parse::<f64>().ok()? * scale)
}

/// `10%` or `10`, as a share.
pub fn percentage(text: &str) -> Result<f64, String> {
    match text.trim_end_matches('%').trim().parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number / 100.0),
        _ => Err("expected a percentage such as 10%".into()),
    }
}

/// One of some values of the library, which knows nothing of clap. Each has a name, and then any
/// aliases.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [(T, &'static [&'static str])],
) -> impl TypedValueParser<Value = T> {
    let possible =
        |(_, names): &(T, &[&'static str])| PossibleValue::new(names[0]).aliases(&names[1..]);
    PossibleValuesParser::new(values.iter().map(possible)).try_map(move |name| {
        let found = values
            .iter()
            .find(|(_, names)| names.contains(&name.as_str()));
        found.map(|(value, _)| *value).ok_or("no such value")
    })
}

pub fn status() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(Status::ALL.map(Status::name))
        .try_map(|name| Status::named(&name).ok_or("no such status"))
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
