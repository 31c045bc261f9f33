//! Lines of text: where they end, and those that say nothing in any form.

pub use crate::grid::notation::is_separator;

/// The byte-order mark of UTF-8.
pub const BOM: &[u8] = b"\xef\xbb\xbf";

const COMMENT_MARKS: [&str; 4] = ["#", "//", "%", "```"];

/// A row that starts with one of these is damaged, and no comment.
const SPREADSHEET_ERRORS: [&str; 7] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
];

const FORM_FEED: u8 = 0x0c;
/// Old editors end a file with it.
const END_OF_FILE_MARK: u8 = 0x1a;

/// The bytes that a line takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineLength {
    pub without_end: usize,
    pub with_end: usize,
}

/// The first line of `text`, which ends in LF, CRLF or CR. `None` if there is no line, or more text
/// could change it.
#[inline]
pub fn first_line(text: &[u8], at_end: bool) -> Option<LineLength> {
    let without_end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let line_end = match text[without_end..] {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', _, ..] => 1,
        [b'\r'] if at_end => 1,
        [] if at_end && !text.is_empty() => 0,
        _ => return None,
    };
    Some(LineLength {
        without_end,
        with_end: without_end + line_end,
    })
}

/// The lines that no further text could change, without their ends.
pub fn whole_lines(text: &[u8], at_end: bool) -> impl Iterator<Item = &[u8]> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let length = first_line(rest, at_end)?;
        let line = &rest[..length.without_end];
        rest = &rest[length.with_end..];
        Some(line)
    })
}

/// The lines of a text that is complete, without their ends.
pub fn all_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    whole_lines(text, true)
}

/// `text` must not end between a CR and its LF.
pub fn count_line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    // A CRLF is counted at its LF.
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// Files that were joined have a byte-order mark at the start of each.
pub fn without_bom(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line)
}

pub fn trimmed(line: &[u8]) -> &[u8] {
    without_bom(line).trim_ascii()
}

pub fn starts_with_any(line: &[u8], starts: &[&str]) -> bool {
    starts
        .iter()
        .any(|start| line.starts_with(start.as_bytes()))
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_separator(byte))
        .filter(|word| !word.is_empty())
}

pub fn has_line_end(text: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', text).is_some()
}

pub fn is_whole_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

pub fn is_comment(line: &[u8]) -> bool {
    starts_with_any(line, &COMMENT_MARKS) && !starts_with_any(line, &SPREADSHEET_ERRORS)
}

/// A spreadsheet's empty row is blank too.
pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|&byte| {
        matches!(
            byte,
            b' ' | b'\t' | b',' | b';' | b'"' | FORM_FEED | END_OF_FILE_MARK
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_lf_crlf_or_cr() {
        let text = b"a\nb\r\nc\r\rd";
        let lines: Vec<_> = all_lines(text).map(String::from_utf8_lossy).collect();
        assert_eq!(lines, ["a", "b", "c", "", "d"]);
        assert_eq!(count_line_ends(text), 4);
    }

    #[test]
    fn a_line_that_could_still_change_is_waited_for() {
        for text in [&b"a"[..], b"a\r"] {
            assert_eq!(first_line(text, false), None);
            assert_eq!(first_line(text, true).unwrap().with_end, text.len());
        }
        assert_eq!(first_line(b"", true), None);
    }
}
