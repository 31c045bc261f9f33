//! Users' text and numbers, made safe and readable.

/// The width that text for a terminal stays within.
pub const COLUMNS: usize = 80;

/// Whether a character could move the cursor, break a line or reorder the text around it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes text from an input safe to print: control characters, and those that reorder text, become
/// visible escapes.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// `input:line: what`, safe to print.
pub fn located(input: &str, line: u64, what: &str) -> String {
    printable(&format!("{input}:{line}: {what}"))
}

/// A command line that a POSIX shell reads back as these words.
pub fn shell_line(words: &[String]) -> String {
    let words: Vec<_> = words.iter().map(|word| printable(word)).collect();
    shlex::try_join(words.iter().map(String::as_str)).expect("printable text has no zero byte")
}

/// What follows an unknown name in an error: the nearest of `known` if one is near, else them all.
pub fn suggestion(name: &str, known: &[&str]) -> String {
    let name = name.to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&name, other);
    match known.iter().min_by_key(|other| distance(other)) {
        Some(nearest) if distance(nearest) <= 1 + nearest.len() / 4 => {
            format!("did you mean '{nearest}'?")
        }
        _ => format!("the names are {}", known.join(", ")),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks a paragraph into lines that fit a terminal; all but the first start with `indent`.
pub fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(COLUMNS)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    // A word is never cut, and one that fills a line needs all of it.
    let fitted = lines.iter().map(|line| match line.chars().count() {
        ..=COLUMNS => format!("{line}\n"),
        _ => format!("{}\n", line.trim_start()),
    });
    fitted.collect()
}

/// A share as a percentage that is never rounded to none or all.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        rest if 0.0 < rest && rest < 0.05 => "<0.1%".into(),
        most if 99.95 < most && most < 100.0 => ">99.9%".into(),
        value => format!("{value:.1}%").replace(".0%", "%"),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 puzzle`, `2,000 puzzles`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// At least three significant digits, without an exponent.
pub fn significant(value: f64) -> String {
    if value >= 99.95 {
        grouped(value.round() as u64)
    } else if value >= 9.995 {
        format!("{value:.1}")
    } else if value >= 0.1 || value == 0.0 {
        format!("{value:.2}")
    } else {
        format!("{value:.3}")
    }
}

/// A measured rate, without digits that the measurement cannot support.
pub fn rate(value: f64) -> String {
    let third_digit = 10f64.powf(value.log10().floor() - 2.0);
    if third_digit > 1.0 {
        significant((value / third_digit).round() * third_digit)
    } else {
        significant(value)
    }
}

/// Nanoseconds in the unit that suits them.
pub fn duration(ns: f64) -> String {
    let (scale, unit) = match ns {
        ..999.5 => return format!("{ns:.0} ns"),
        ..999.5e3 => (1e3, "µs"),
        ..999.5e6 => (1e6, "ms"),
        ..120e9 => (1e9, "s"),
        ..7200e9 => (60e9, "min"),
        _ => (3600e9, "h"),
    };
    format!("{} {unit}", significant(ns / scale))
}

#[cfg(test)]
mod tests {
    use super::*;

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
