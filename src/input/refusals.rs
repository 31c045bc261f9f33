//! Names the kind of file, when it holds no puzzle that can be read.

use super::sample::Sample;

const BYTES_TO_JUDGE: usize = 4096;
const PARQUET_MARK: &[u8] = b"PAR1";
const PARQUET: &str = "this is a Parquet file; export it as CSV, or read it in Python with \
                       pandas.read_parquet or polars.read_parquet and pass its column to the \
                       package sudoku_bench";

/// Why the sample cannot be read, if it is of a kind that can be named.
pub fn refusal(sample: Sample<'_>) -> Option<String> {
    parquet(sample)
        .or_else(|| not_text(sample.text))
        .map(String::from)
}

/// For use before any form is tried. Parquet may keep some of its strings as they are, and those
/// would pass for all its puzzles.
pub fn certain_refusal(sample: Sample<'_>) -> Option<String> {
    // Text may start with the same four signs, but does not go on with a control character.
    let is_binary = sample.text.get(PARQUET_MARK.len()).is_some_and(is_control);
    parquet(sample).filter(|_| is_binary).map(String::from)
}

fn parquet(sample: Sample<'_>) -> Option<&'static str> {
    sample.text.starts_with(PARQUET_MARK).then_some(PARQUET)
}

fn is_control(byte: &u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}

fn not_text(bytes: &[u8]) -> Option<&'static str> {
    let head = &bytes[..bytes.len().min(BYTES_TO_JUDGE)];
    if head.is_empty() {
        return None;
    }
    let controls = head.iter().filter(|byte| is_control(byte)).count();
    let zeros = head.iter().filter(|&&byte| byte == 0).count();

    // In UTF-16, every other byte of ASCII text is zero.
    let percent_zeros = zeros * 100 / head.len();
    if (45..=55).contains(&percent_zeros) && controls == zeros {
        return Some("this looks like UTF-16 without a byte-order mark; save it as UTF-8");
    }
    // Text may have a stray control character or two, but not one in every 25 bytes.
    if controls > 2 && controls * 25 > head.len() {
        return Some("this is a binary file, not text");
    }
    None
}
