//! The fields of a CSV row.
//!
//! A general CSV reader lets one stray quote swallow the rows after it. Here a quoted field runs on to
//! further lines only if that makes exactly one well-formed row.

use super::cells::is_grid_like;
use super::form::first_line;

const MAX_LINES_IN_A_ROW: u64 = 64;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// The number of fields in a row.
    pub width: usize,
}

/// Each field without its outer quotes, and whether all its quotes were closed. A space as the delimiter
/// stands for any number of them.
pub fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = (&[u8], bool)> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        let text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let closing = text.starts_with(b"\"").then(|| closing_quote(text));
        let after_quotes = closing.flatten().unwrap_or(0);
        let end = memchr::memchr(delimiter, &text[after_quotes..]).map(|at| at + after_quotes);
        rest = end.map(|end| &text[end + 1..]);
        let field = text[..end.unwrap_or(text.len())].trim_ascii();
        Some(match closing {
            Some(Some(at)) if at + 1 == field.len() => (&field[1..at], true),
            Some(_) => (field, false),
            None => (field, true),
        })
    })
}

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

impl Dialect {
    /// A full row whose first field is a name like `#12`, which is no comment.
    pub fn is_numbered_row(self, line: &[u8]) -> bool {
        let mut fields = fields(line, self.delimiter).map(|(field, _)| field);
        line.starts_with(b"#")
            && matches!(fields.next(), Some(name @ [b'#', next, ..]) if next.is_ascii_alphanumeric() && !is_grid_like(name))
            && fields.count() + 1 == self.width
            && is_grid_like(line)
    }

    /// The length of the row that `text` starts with, without and with its line end, and its lines.
    /// `None` if that depends on text still to come.
    pub fn record_extent(self, text: &[u8], at_end: bool) -> Option<(usize, usize, u64)> {
        let is_closed = |row: &[u8]| fields(row, self.delimiter).all(|(_, closed)| closed);
        let is_whole_row = |row: &[u8]| {
            is_grid_like(row) && row.split(|&byte| byte == self.delimiter).count() >= self.width
        };
        let (first, first_with_end) = first_line(text, at_end)?;
        let mut end = first_with_end;
        for lines in (2..=MAX_LINES_IN_A_ROW).take_while(|_| !is_closed(&text[..first])) {
            let Some((length, with_end)) = first_line(&text[end..], at_end) else {
                return (at_end || text.len() > 1 << 16).then_some((first, first_with_end, 1));
            };
            let row = &text[..end + length];
            if row.len() > 1 << 16 || is_grid_like(&text[..first]) && is_whole_row(&row[end..]) {
                break;
            }
            if is_closed(row) && fields(row, self.delimiter).count() == self.width {
                return Some((row.len(), end + with_end, lines));
            }
            end += with_end;
        }
        Some((first, first_with_end, 1))
    }
}
