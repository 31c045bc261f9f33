//! The fields of a CSV row, and where the row ends.
//!
//! A general CSV reader lets one stray quote swallow the rows after it. Here a quoted field runs on
//! to further lines only if that makes exactly one well-formed row.

use super::notation::Notation;
use super::split::MAX_RECORD;
use super::text::{Length, count_line_ends, first_line, undoubled};
use crate::text::utf8_or_latin1;
use std::borrow::Cow;

pub const MAX_LINES_IN_A_ROW: u64 = 64;

/// For a row of several lines.
const MAX_BYTES_IN_A_ROW: usize = 1 << 16;

/// Each field without its outer quotes. A space as the delimiter stands for any number of them.
pub fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    Fields::of(row, delimiter).map(|field| field.text)
}

/// The text that each field stands for.
pub fn values(row: &[u8], delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    Fields::of(row, delimiter).map(|field| match field.quotes {
        Quotes::Closed if field.text.contains(&b'"') => {
            let plain = undoubled(field.text, b'"');
            utf8_or_latin1(&plain).into_owned().into()
        }
        _ => utf8_or_latin1(field.text),
    })
}

struct Field<'a> {
    text: &'a [u8],
    quotes: Quotes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quotes {
    None,
    Closed,
    /// The field starts with one, and does not end with the one that closes it.
    Unclosed,
}

struct Fields<'a> {
    /// `None` after the last field, which may be empty.
    rest: Option<&'a [u8]>,
    delimiter: u8,
}

impl<'a> Fields<'a> {
    fn of(row: &'a [u8], delimiter: u8) -> Self {
        Self {
            rest: Some(row),
            delimiter,
        }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    #[inline]
    fn next(&mut self) -> Option<Field<'a>> {
        let rest = self.rest?;
        // A column for each cell makes many fields that are too short to be worth a search.
        if let [sign, delimiter, after @ ..] = rest
            && *delimiter == self.delimiter
            && sign.is_ascii_digit()
        {
            self.rest = Some(after);
            return Some(Field {
                text: &rest[..1],
                quotes: Quotes::None,
            });
        }
        let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
        let rest = &rest[spaces..];

        let is_quoted = rest.starts_with(b"\"");
        let closing = if is_quoted { closing_quote(rest) } else { None };
        // A delimiter between quotes is part of the field.
        let unquoted = closing.unwrap_or(0);
        let end = memchr::memchr(self.delimiter, &rest[unquoted..]).map(|at| unquoted + at);
        self.rest = end.map(|end| &rest[end + 1..]);

        let text = rest[..end.unwrap_or(rest.len())].trim_ascii();
        Some(match closing {
            Some(at) if at + 1 == text.len() => Field {
                text: &text[1..at],
                quotes: Quotes::Closed,
            },
            _ => Field {
                text,
                quotes: if is_quoted {
                    Quotes::Unclosed
                } else {
                    Quotes::None
                },
            },
        })
    }
}

/// The place of the quote that closes the one that `text` starts with. Two in a row close nothing.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// The bytes and the lines that a row takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub length: Length,
    pub lines: u64,
}

impl Extent {
    #[inline]
    pub fn one_line(length: Length) -> Self {
        Self { length, lines: 1 }
    }
}

/// The first lines that leave no quote open.
fn up_to_even_quotes(text: &[u8], at_end: bool) -> Option<Extent> {
    let mut start = 0;
    let mut quotes = 0;
    loop {
        let line = first_line(&text[start..], at_end)?;
        let end = start + line.without_end;
        quotes += memchr::memchr_iter(b'"', &text[start..end]).count();
        start += line.with_end;
        if quotes % 2 == 0 {
            let length = Length {
                without_end: end,
                with_end: start,
            };
            let lines = count_line_ends(&text[..end]) + 1;
            return Some(Extent { length, lines });
        }
    }
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// The number of fields in a row.
    pub width: usize,
    /// A quoted field runs on to its closing quote, however its lines look.
    pub trusts_quotes: bool,
}

impl Dialect {
    /// A full row whose first field is a name like `#12`, which is no comment.
    pub fn is_numbered_row(self, line: &[u8], notation: &Notation) -> bool {
        if !line.starts_with(b"#") {
            return false;
        }
        let name = fields(line, self.delimiter).next().unwrap_or_default();
        name.get(1).is_some_and(u8::is_ascii_alphanumeric)
            && !notation.is_grid_like(name)
            && self.has_every_field(line)
            && notation.is_grid_like(line)
    }

    /// The row that `text` starts with. `None` if that depends on text still to come.
    pub fn row_extent(self, text: &[u8], at_end: bool, notation: &Notation) -> Option<Extent> {
        let first = first_line(text, at_end)?;
        let first_text = &text[..first.without_end];
        if self.closes_its_quotes(first_text) {
            return Some(Extent::one_line(first));
        }
        if self.trusts_quotes {
            let is_stray = at_end || text.len() > MAX_RECORD;
            return up_to_even_quotes(text, at_end).or(is_stray.then_some(Extent::one_line(first)));
        }
        let mut line_start = first.with_end;
        for lines in 2..=MAX_LINES_IN_A_ROW {
            let Some(line) = first_line(&text[line_start..], at_end) else {
                if at_end || text.len() > MAX_BYTES_IN_A_ROW {
                    break;
                }
                return None;
            };
            let length = Length {
                without_end: line_start + line.without_end,
                with_end: line_start + line.with_end,
            };
            let row = &text[..length.without_end];
            let joins_two_puzzles = self.loses_a_puzzle(first_text, &row[line_start..], notation);
            if row.len() > MAX_BYTES_IN_A_ROW || joins_two_puzzles {
                break;
            }
            if self.closes_its_quotes(row) && self.has_every_field(row) {
                return Some(Extent { length, lines });
            }
            line_start = length.with_end;
        }
        // The open quote is a stray one.
        Some(Extent::one_line(first))
    }

    fn closes_its_quotes(self, row: &[u8]) -> bool {
        Fields::of(row, self.delimiter).all(|field| field.quotes != Quotes::Unclosed)
    }

    fn has_every_field(self, row: &[u8]) -> bool {
        fields(row, self.delimiter).count() == self.width
    }

    /// Whether a later line would do as a row of its own, and a quote that ran on to it from the
    /// first would take in the grid of either.
    fn loses_a_puzzle(self, first: &[u8], later: &[u8], notation: &Notation) -> bool {
        let is_quote = |byte: &u8| *byte == b'"';
        let quoted_parts = [first.rsplit(is_quote).next(), later.split(is_quote).next()];
        notation.is_grid_like(first)
            && notation.is_grid_like(later)
            && later.split(|&byte| byte == self.delimiter).count() >= self.width
            && (quoted_parts.into_iter().flatten()).any(|part| notation.is_grid_like(part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::PUZZLE;

    const TWO_COLUMNS: Dialect = Dialect {
        delimiter: b',',
        width: 2,
        trusts_quotes: false,
    };

    fn fields_of(row: &str, delimiter: u8) -> Vec<&str> {
        let fields = fields(row.as_bytes(), delimiter);
        fields.map(|field| str::from_utf8(field).unwrap()).collect()
    }

    /// The lines of the first row. Any start of the text must give the same row, or none yet.
    fn lines_of_first_row(text: &str) -> u64 {
        let text = text.as_bytes();
        let whole = TWO_COLUMNS
            .row_extent(text, true, &Notation::nine())
            .unwrap();
        for stop in 0..=text.len().min(1000) {
            let early = TWO_COLUMNS.row_extent(&text[..stop], false, &Notation::nine());
            assert!(early.is_none_or(|early| early == whole), "cut at {stop}");
        }
        whole.lines
    }

    #[test]
    fn fields_lose_their_outer_quotes_and_spaces() {
        assert_eq!(
            fields_of(r#" a , "b,""c""" ,"#, b','),
            ["a", r#"b,""c"""#, ""]
        );
        assert_eq!(fields_of(r#""a,b"#, b','), [r#""a"#, "b"]);
        assert_eq!(fields_of("a   b", b' '), ["a", "b"]);
    }

    #[test]
    fn a_quoted_field_runs_on_if_that_makes_one_row() {
        assert_eq!(lines_of_first_row(&format!("\"a\",{PUZZLE}\nb\n")), 1);
        assert_eq!(
            lines_of_first_row(&format!("\"a\r\n\r\nb\",{PUZZLE}\r\nc\n")),
            3
        );
        assert_eq!(lines_of_first_row(&format!("{PUZZLE},\"a\nb\"")), 2);
    }

    #[test]
    fn a_stray_quote_takes_no_further_line() {
        let never_closed = format!("\"a,{PUZZLE}\nb\n");
        let two_puzzles = format!("\"a,{PUZZLE}\nb\",{PUZZLE}\n");
        let too_many_fields = format!("\"a\nb\",c,{PUZZLE}\n");
        let second_puzzle = format!("{PUZZLE},\"a\n{PUZZLE},b\"\n");
        for text in [never_closed, two_puzzles, second_puzzle, too_many_fields] {
            assert_eq!(lines_of_first_row(&text), 1, "{text}");
        }
    }

    #[test]
    fn a_row_has_limits() {
        let row = |note: String| format!("\"{note}\",{PUZZLE}\n");
        assert_eq!(
            lines_of_first_row(&row("\n".repeat(63))),
            MAX_LINES_IN_A_ROW
        );
        assert_eq!(lines_of_first_row(&row("\n".repeat(64))), 1);
        assert_eq!(
            lines_of_first_row(&row("a".repeat(MAX_BYTES_IN_A_ROW) + "\n")),
            1
        );
    }

    #[test]
    fn a_numbered_row_is_told_from_a_comment() {
        let is_row = |line: String| TWO_COLUMNS.is_numbered_row(line.as_bytes(), &Notation::nine());
        assert!(is_row(format!("#12,{PUZZLE}")));
        assert!(!is_row(format!("# 12,{PUZZLE}")));
        assert!(!is_row(format!("#{PUZZLE},12")));
        assert!(!is_row(format!("#12,{PUZZLE},hard")));
    }
}
