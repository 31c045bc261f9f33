//! Single values to JSON and back, with nothing lost.

use serde::Serialize;
use std::borrow::Cow;
use std::str::FromStr;

pub fn push_value(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("memory takes any value");
}

/// JSON has no number for `NaN` and `inf`, so those are strings.
pub fn push_float<T: Copy + Into<f64> + Serialize>(out: &mut Vec<u8>, value: T) {
    match value.into() {
        wide if wide.is_finite() => push_value(out, &value),
        wide => push_value(out, &wide.to_string()),
    }
}

pub fn float_of<T: FromStr>(json: &str) -> Option<T> {
    match json {
        r#""NaN""# | r#""inf""# | r#""-inf""# => json.trim_matches('"').parse().ok(),
        _ => json.parse().ok(),
    }
}

/// A string without its quotes, nothing for `null`, and any other value as it is written.
pub fn text_of(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(text) if !text.contains('\\') => text.into(),
        Some(_) => serde_json::from_str::<String>(json).map_or(json.into(), Cow::from),
        None if json == "null" => Cow::default(),
        None => json.into(),
    }
}
