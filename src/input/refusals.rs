//! Names the kind of file, when it holds no puzzle that can be read.

use super::cells::{count_cells, words};
use super::form::Sample;
use super::line_split::{is_comment, trimmed};

const ARCHIVES: [(&[u8], &str); 4] = [
    (
        b"PK\x03\x04",
        "a zip archive or an Excel workbook; unpack it, or save it as CSV",
    ),
    (
        b"\xfd7zXZ\0",
        "compressed with xz; pipe it through `xz -dc`",
    ),
    (
        b"BZh9",
        "compressed with bzip2; pipe it through `bzip2 -dc`",
    ),
    (b"PAR1", "a Parquet file; export it as CSV"),
];

pub fn binary(sample: Sample<'_>) -> Option<String> {
    if let Some((_, kind)) = ARCHIVES
        .iter()
        .find(|(magic, _)| sample.text.starts_with(magic))
    {
        return Some(format!("this is {kind}"));
    }
    let head = &sample.text[..sample.text.len().min(4096)];
    let zeros = head.iter().filter(|&&byte| byte == 0).count();
    let controls = head
        .iter()
        .filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
        .count();
    match (zeros * 100).checked_div(head.len())? {
        45..=55 if controls == zeros => {
            Some("this looks like UTF-16 without a byte-order mark; save it as UTF-8".into())
        }
        _ => (controls * 25 > head.len() && controls > 2)
            .then(|| "this is a binary file, not text".into()),
    }
}

pub fn other_puzzles(sample: Sample<'_>) -> Option<String> {
    let lines = sample
        .lines()
        .map(trimmed)
        .filter(|line| !is_comment(line))
        .take(100);
    let is_rule = |word: &&[u8]| {
        word.iter().all(|byte| b"-+".contains(byte)) && word.len() != 1 || *word == b"+"
    };
    let lines: Vec<Vec<_>> = lines
        .map(|line| words(line).filter(|word| !is_rule(word)).collect())
        .collect();
    let count = |test: &dyn Fn(&[&[u8]]) -> bool| lines.iter().filter(|line| test(line)).count();
    let has_digit = |signs: &[u8]| signs.iter().any(u8::is_ascii_digit);
    let is_small = |signs: &[u8]| {
        count_cells(signs) == signs.len() && !signs.iter().any(|sign| (b'5'..=b'9').contains(sign))
    };
    let is_large_row = |line: &[&[u8]]| {
        line.len() == 16 && line.iter().all(|word| word.len() <= 2)
            || line.concat().len() == 16
                && line
                    .concat()
                    .iter()
                    .all(|sign| sign.is_ascii_hexdigit() || b".Gg".contains(sign))
    };
    let is_candidate_row = |line: &[&[u8]]| {
        line.len() == 9
            && line.iter().all(|word| has_digit(word) && word.len() <= 10)
            && line.iter().any(|word| word.len() > 2)
    };
    let kind = if count(&|line| line.iter().any(|word| word.len() == 729)) > 0
        || count(&is_candidate_row) >= 4
    {
        "pencilmark puzzles, which list each cell's candidates"
    } else if count(&|line| line.len() == 256 || line.iter().any(|word| word.len() == 256)) > 0
        || count(&is_large_row) >= 12
            && count(&|line| line.concat().len() == 16 && is_small(&line.concat())) * 2
                < count(&is_large_row)
    {
        "16x16 puzzles"
    } else if count(&|line| line.iter().any(|word| word.len() == 16 && is_small(word))) > 0
        || count(&|line| line.concat().len() == 4 && is_small(&line.concat())) >= 4
    {
        "4x4 puzzles"
    } else {
        return None;
    };
    Some(format!(
        "this holds {kind}; only 9x9 puzzles of givens and blanks are supported"
    ))
}
