//! Writes the rows of a run byte by byte. Every other CSV is the `csv` crate's, but with that a row
//! would cost a good part of what an easy puzzle does: `docs/speed.md` has the figure.

use crate::output::csv::{Quoting, as_text};
use std::sync::LazyLock;

/// Users' text, escaped once for a column that repeats it in every row.
pub struct EscapedField(Vec<u8>);

impl EscapedField {
    pub fn new(text: &str) -> Self {
        let mut bytes = Vec::new();
        push_escaped(&mut bytes, text);
        Self(bytes)
    }
}

/// A row that is being appended to a buffer. Each field is followed by a comma, and
/// [`end`](Self::end) turns the last one into the line's end.
#[must_use = "a row must be ended"]
pub struct RowWriter<'a>(&'a mut Vec<u8>);

impl<'a> RowWriter<'a> {
    #[inline]
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self(out)
    }

    /// A field that `push` writes, and that can need no escaping.
    #[inline]
    pub fn plain(self, push: impl FnOnce(&mut Vec<u8>)) -> Self {
        push(self.0);
        self.0.push(b',');
        self
    }

    /// One of this program's own words.
    #[inline]
    pub fn word(self, word: &str) -> Self {
        self.plain(|out| out.extend_from_slice(word.as_bytes()))
    }

    #[inline]
    pub fn field(self, field: &EscapedField) -> Self {
        self.plain(|out| out.extend_from_slice(&field.0))
    }

    /// Text from anywhere. It stays on one line, and stays text in a spreadsheet.
    #[inline]
    pub fn text(self, text: &str) -> Self {
        self.plain(|out| {
            if !text.is_empty() {
                push_escaped(out, text);
            }
        })
    }

    /// `None` leaves the field empty.
    #[inline(always)]
    pub fn number(self, number: impl Into<Option<u64>>) -> Self {
        match number.into() {
            // Rounds, clues and most counts are short, and this way need no call to copy them.
            Some(number @ ..10) => self.plain(|out| out.push(b'0' + number as u8)),
            Some(number @ ..100) => self.plain(|out| {
                out.extend([number / 10, number % 10].map(|digit| b'0' + digit as u8))
            }),
            Some(number) => self.word(itoa::Buffer::new().format(number)),
            None => self.word(""),
        }
    }

    #[inline]
    pub fn end(self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

fn push_escaped(out: &mut Vec<u8>, text: &str) {
    static QUOTING: LazyLock<Quoting> = LazyLock::new(|| Quoting::new(b','));
    QUOTING.push(out, &as_text(text));
}
