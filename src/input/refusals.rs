//! Names the kind of file, when it holds no puzzle that can be read.

use super::cells::{CELLS_OF_4X4, CELLS_OF_16X16, PENCILMARKS, SIDE, is_all_cells, words};
use super::sample::Sample;
use super::text::{has_digit, is_comment, trimmed};

const BYTES_TO_JUDGE: usize = 4096;
const LINES_TO_JUDGE: usize = 100;

/// Fewer rows than these could be chance.
const MIN_CANDIDATE_ROWS: usize = 4;
const MIN_ROWS_OF_16: usize = 12;
const MIN_ROWS_OF_4: usize = 4;

/// Why the sample cannot be read, if it is of a kind that can be named.
pub fn refusal(sample: Sample<'_>) -> Option<String> {
    if let Some(kind) = archive_kind(sample.text) {
        return Some(format!("this is {kind}"));
    }
    if let Some(refusal) = not_text(sample.text) {
        return Some(refusal.into());
    }
    let kind = other_puzzles(sample)?;
    Some(format!(
        "this holds {kind}; only 9x9 puzzles of givens and blanks are supported"
    ))
}

fn archive_kind(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"PK\x03\x04") {
        Some("a zip archive or an Excel workbook; unpack it, or save it as CSV")
    } else if bytes.starts_with(b"\xfd7zXZ\0") {
        Some("compressed with xz; pipe it through `xz -dc`")
    } else if bytes.starts_with(b"BZh9") {
        Some("compressed with bzip2; pipe it through `bzip2 -dc`")
    } else if bytes.starts_with(b"PAR1") {
        Some("a Parquet file; export it as CSV")
    } else {
        None
    }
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

fn other_puzzles(sample: Sample<'_>) -> Option<&'static str> {
    let lines: Vec<_> = sample
        .lines()
        .map(trimmed)
        .filter(|line| !is_comment(line))
        .take(LINES_TO_JUDGE)
        .map(Line::of)
        .collect();
    if are_pencilmarks(&lines) {
        Some("pencilmark puzzles, which list each cell's candidates")
    } else if are_16x16(&lines) {
        Some("16x16 puzzles")
    } else if are_4x4(&lines) {
        Some("4x4 puzzles")
    } else {
        None
    }
}

fn count(lines: &[Line<'_>], test: impl Fn(&Line<'_>) -> bool) -> usize {
    lines.iter().filter(|line| test(line)).count()
}

fn are_pencilmarks(lines: &[Line<'_>]) -> bool {
    lines.iter().any(|line| line.has_word_of(PENCILMARKS))
        || count(lines, |line| line.is_candidate_row()) >= MIN_CANDIDATE_ROWS
}

fn are_16x16(lines: &[Line<'_>]) -> bool {
    let is_whole_puzzle =
        |line: &Line<'_>| line.words.len() == CELLS_OF_16X16 || line.has_word_of(CELLS_OF_16X16);
    if lines.iter().any(is_whole_puzzle) {
        return true;
    }
    // A 4x4 puzzle on one line looks like a row of a 16x16 one, but has only small digits.
    let rows = count(lines, |line| line.is_row_of_16());
    let small_puzzles = count(lines, |line| is_4x4_cells(&line.signs, CELLS_OF_4X4));
    rows >= MIN_ROWS_OF_16 && small_puzzles * 2 < rows
}

fn are_4x4(lines: &[Line<'_>]) -> bool {
    let mut words = lines.iter().flat_map(|line| &line.words);
    words.any(|word| is_4x4_cells(word, CELLS_OF_4X4))
        || count(lines, |line| is_4x4_cells(&line.signs, 4)) >= MIN_ROWS_OF_4
}

/// Whether these are `count` cells with no digit above 4.
fn is_4x4_cells(signs: &[u8], count: usize) -> bool {
    let is_too_high = |sign: &u8| (b'5'..=b'9').contains(sign);
    signs.len() == count && is_all_cells(signs) && !signs.iter().any(is_too_high)
}

/// A line without the parts that only draw a box.
struct Line<'a> {
    words: Vec<&'a [u8]>,
    /// The words, run together.
    signs: Vec<u8>,
}

impl<'a> Line<'a> {
    fn of(line: &'a [u8]) -> Self {
        let words: Vec<_> = words(line).filter(|word| !is_rule(word)).collect();
        let signs = words.concat();
        Self { words, signs }
    }

    fn has_word_of(&self, length: usize) -> bool {
        self.words.iter().any(|word| word.len() == length)
    }

    /// Sixteen numbers, or sixteen digits and letters.
    fn is_row_of_16(&self) -> bool {
        let is_number = |word: &&[u8]| word.len() <= 2;
        let is_symbol = |sign: &u8| sign.is_ascii_hexdigit() || b".Gg".contains(sign);
        (self.words.len() == 16 && self.words.iter().all(is_number))
            || (self.signs.len() == 16 && self.signs.iter().all(is_symbol))
    }

    /// Nine lists of digits, each perhaps with a mark, of which one is too long to be a cell.
    fn is_candidate_row(&self) -> bool {
        let is_list = |word: &&[u8]| has_digit(word) && word.len() <= SIDE + 1;
        self.words.len() == SIDE
            && self.words.iter().all(is_list)
            && self.words.iter().any(|word| word.len() > 2)
    }
}

/// A lone dash is a blank cell.
fn is_rule(word: &[u8]) -> bool {
    word != b"-" && word.iter().all(|byte| b"-+".contains(byte))
}
