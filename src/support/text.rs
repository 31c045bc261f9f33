//! Users' text and numbers, made safe and readable for terminals and CSV.

/// Replaces control characters, and those that reorder text, with visible escapes.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Apostrophes are looked past so that guarding can be undone without ambiguity.
fn starts_like_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Appends one CSV field. A leading apostrophe keeps a spreadsheet from running it as a formula.
pub fn push_csv_field(out: &mut Vec<u8>, text: &str) {
    let guard = if starts_like_formula(text) { "'" } else { "" };
    // Spreadsheets in some locales split at semicolons, which would expose a formula further in.
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend_from_slice(guard.as_bytes());
        out.extend_from_slice(text.as_bytes());
    }
}

/// Undoes the guard of [`push_csv_field`].
pub fn unguarded(field: &str) -> &str {
    field
        .strip_prefix('\'')
        .filter(|rest| starts_like_formula(rest))
        .unwrap_or(field)
}

/// A command line that a POSIX shell reads back as these words.
pub fn shell_line(words: &[String]) -> String {
    let quote = |word: &String| {
        let is_plain = !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_./,:=+@%".contains(c));
        if is_plain {
            word.clone()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    printable(&words.iter().map(quote).collect::<Vec<_>>().join(" "))
}

/// The part of an error that follows an unknown name: the nearest of `known` if one is near, else all of them.
pub fn suggestion(name: &str, known: &[&str]) -> String {
    let distance = |other: &&&str| strsim::damerau_levenshtein(&name.to_lowercase(), other);
    match known
        .iter()
        .min_by_key(distance)
        .filter(|nearest| distance(nearest) <= 1 + nearest.len() / 4)
    {
        Some(nearest) => format!("did you mean '{nearest}'?"),
        None => format!("the names are {}", known.join(", ")),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks a paragraph into lines that fit a terminal; all but the first start with `indent`.
pub fn wrapped(text: &str, indent: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if line.chars().count() + word.chars().count() < 80 => {
                line.extend([" ", word])
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n") + "\n"
}

pub fn percent(share: f64) -> String {
    match share * 100.0 {
        rest if 0.0 < rest && rest < 0.05 => "<0.1%".into(),
        most if 99.95 < most && most < 100.0 => ">99.9%".into(),
        value => format!("{value:.1}%").replace(".0%", "%"),
    }
}

pub fn push_number(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 puzzle`, `2,000 puzzles`.
pub fn counted(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

/// At least three significant digits, without an exponent.
pub fn significant(value: f64) -> String {
    match value {
        v if v >= 99.95 => grouped(v.round() as u64),
        v if v >= 9.995 => format!("{v:.1}"),
        v if v >= 0.1 || v == 0.0 => format!("{v:.2}"),
        v => format!("{v:.3}"),
    }
}

/// A measured rate, without digits that the measurement cannot support.
pub fn rate(value: f64) -> String {
    let unit = 10f64.powf((value.log10().floor() - 2.0).max(0.0));
    significant(if unit > 1.0 {
        (value / unit).round() * unit
    } else {
        value
    })
}

/// Nanoseconds in the unit that suits them.
pub fn duration(ns: f64) -> String {
    let (scale, unit) = match ns {
        n if n < 999.5 => return format!("{n:.0} ns"),
        n if n < 999.5e3 => (1e3, "µs"),
        n if n < 999.5e6 => (1e6, "ms"),
        n if n < 120e9 => (1e9, "s"),
        n if n < 7200e9 => (60e9, "min"),
        _ => (3600e9, "h"),
    };
    format!("{} {unit}", significant(ns / scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(text: &str) -> String {
        let mut out = Vec::new();
        push_csv_field(&mut out, text);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn formulas_stay_text() {
        assert_eq!(field("=1+1"), "'=1+1");
        assert_eq!(field("@x,\"y\""), "\"'@x,\"\"y\"\"\"");
        assert_eq!(field("a;=1"), "\"a;=1\"");
        assert_eq!(field("plain"), "plain");
    }

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(printable("a\u{1b}[31m\n\u{9b}é"), "a\\u{1b}[31m\\n\\u{9b}é");
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(1_234_567), "1,234,567");
        let shown = [12.0, 999.6, 12_345.0, 2.5e9, 600e9].map(duration);
        assert_eq!(shown, ["12 ns", "1.00 µs", "12.3 µs", "2.50 s", "10.0 min"]);
    }
}
