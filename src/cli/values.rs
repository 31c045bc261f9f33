//! The values that flags take.

use crate::results::Status;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::time::Duration;

/// A whole number from 1.
pub fn positive(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or_else(|| "expected a whole number from 1".into())
}

pub fn limit(text: &str) -> Result<u64, String> {
    if text == "all" {
        Ok(u64::MAX)
    } else {
        positive(text).map_err(|expected| expected + ", or 'all'")
    }
}

/// `none` is `Duration::MAX`.
pub fn timeout(text: &str) -> Result<Duration, String> {
    const UNITS: [(&str, f64); 8] = [
        ("ns", 1e-9),
        ("us", 1e-6),
        ("µs", 1e-6),
        ("ms", 1e-3),
        ("s", 1.0),
        ("m", 60.0),
        ("min", 60.0),
        ("h", 3600.0),
    ];
    if text == "none" {
        return Ok(Duration::MAX);
    }
    let seconds = UNITS.iter().find_map(|(unit, scale)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale)
    });
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout
        .filter(|timeout| !timeout.is_zero())
        .ok_or_else(|| "expected a time such as 200ms, 1.5s or 2m, or 'none'".into())
}

/// `10%` or `10`, as a share.
pub fn percentage(text: &str) -> Result<f64, String> {
    let number = text
        .trim_end_matches('%')
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite() && *number >= 0.0);
    number
        .map(|number| number / 100.0)
        .ok_or_else(|| "expected a percentage such as 10%".into())
}

/// One of some values of the library, which knows nothing of clap. Each has a name, and then any aliases.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [(T, &'static [&'static str])],
) -> impl TypedValueParser<Value = T> {
    let names = values
        .iter()
        .map(|(_, names)| PossibleValue::new(names[0]).aliases(&names[1..]));
    PossibleValuesParser::new(names).map(move |name| {
        values
            .iter()
            .find(|(_, names)| names.contains(&&*name))
            .unwrap_or(&values[0])
            .0
    })
}

pub fn status() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(Status::ALL.map(Status::name))
        .try_map(|name| Status::named(name.as_bytes()).ok_or("no status"))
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
