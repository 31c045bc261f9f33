//! Names the kind of file, when it holds no puzzle that can be read.

use super::sample::Sample;

const BYTES_TO_JUDGE: usize = 4096;
const PARQUET: &str = "this is a Parquet file; export it as CSV, or read it in Python with \
                       pandas.read_parquet or polars.read_parquet and pass its column to the \
                       package sudoku_bench";

/// Why the sample cannot be read, if it is of a kind that can be named.
pub fn refusal(sample: Sample<'_>) -> Option<String> {
    if sample.text.starts_with(b"PAR1") {
        return Some(PARQUET.into());
    }
    not_text(sample.text).map(String::from)
}

fn not_text(bytes: &[u8]) -> Option<&'static str> {
    let head = &bytes[..bytes.len().min(BYTES_TO_JUDGE)];
    if head.is_empty() {
        return None;
    }
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let controls = head.iter().filter(is_control).count();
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
