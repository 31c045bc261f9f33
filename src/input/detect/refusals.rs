//! Names the kind of file, when it holds no puzzle that can be read.

use crate::error::Setting;
use crate::input::cause::Cause;
use crate::input::record::split::Sample;
use crate::input::text::{is_whole_number, words};

const BYTES_TO_JUDGE: usize = 4096;

const DIMACS: &str = "this is a formula in DIMACS for a SAT solver, and its clauses are no puzzles; \
                      give the puzzle that it was made from";

/// Refuses what could pass for puzzles. The zeros of UTF-16 would part cells, and the numbers of a
/// clause look like the cells of a row.
pub fn check_marks(sample: Sample<'_>) -> Result<(), Cause> {
    // In UTF-16, every other byte of ASCII text is zero.
    let head = &sample.text[..sample.text.len().min(BYTES_TO_JUDGE)];
    let zeros = memchr::memchr_iter(0, head).count();
    if (45..=55).contains(&(zeros * 100 / head.len().max(1))) && count_controls(head) == zeros {
        let cause =
            "this looks like UTF-16 without a byte-order mark; name it as utf-16le or utf-16be";
        return Err(Cause::with_remedy(cause, Setting::Encoding));
    }
    let is_comment = |line: &&[u8]| matches!(line.trim_ascii(), [] | [b'c' | b'%' | b'#', ..]);
    let first = sample
        .lines()
        .find(|line| !is_comment(line))
        .unwrap_or_default();
    match words(first).take(3).collect::<Vec<_>>()[..] {
        [b"p", b"cnf" | b"wcnf", variables] if is_whole_number(variables) => Err(DIMACS.into()),
        _ => Ok(()),
    }
}

/// Refuses a sample that has no whole record, if it is no text.
pub fn check_content(sample: Sample<'_>) -> Result<(), Cause> {
    let head = &sample.text[..sample.text.len().min(BYTES_TO_JUDGE)];
    let controls = count_controls(head);
    // Text may have a stray control character or two, but not one in every 25 bytes.
    if controls > 2 && controls * 25 > head.len() {
        return Err("this is a binary file, not text".into());
    }
    Ok(())
}

fn count_controls(text: &[u8]) -> usize {
    text.iter().filter(|byte| is_control(byte)).count()
}

fn is_control(byte: &u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}
