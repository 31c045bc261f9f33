//! The fields of a CSV row, without the spaces around them.
//!
//! csv-core takes a step for each byte, so it gets only the fields that have something to unescape.
//! The end of any other is the next delimiter or quote.

use csv_core::{ReadFieldResult, ReaderBuilder};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub type CsvField<'a> = Cow<'a, [u8]>;

/// A space as the delimiter stands for any number of them.
pub fn split_row(row: &[u8], delimiter: u8) -> Vec<CsvField<'_>> {
    let mut fields = Vec::new();
    let mut rest = row;
    loop {
        // A column for each cell makes many fields that are too short to be worth a search.
        while let [b'0'..=b'9', next, after @ ..] = rest
            && *next == delimiter
        {
            fields.push(rest[..1].into());
            rest = after;
        }
        rest = without_padding(rest);
        let length = if let Some(Quoted::Closed { text, length }) = quoted_field(rest, delimiter) {
            fields.push(text);
            length
        } else {
            let length = memchr::memchr(delimiter, rest).unwrap_or(rest.len());
            fields.push(rest[..length].trim_ascii().into());
            length
        };
        match rest.get(length + 1..) {
            Some(after) => rest = after,
            None => return fields,
        }
    }
}

pub fn without_padding(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

/// What follows a quote at the start of a field.
pub enum Quoted<'a> {
    /// A delimiter, a line end or nothing comes after `length` bytes.
    Closed { text: CsvField<'a>, length: usize },
    /// The text ends before the field does.
    Open,
    /// The field goes on after the next quote, up to `length` bytes, so the two are no pair.
    Stray { length: usize },
}

/// `None` unless `text` starts with a quote.
#[inline]
pub fn quoted_field(text: &[u8], delimiter: u8) -> Option<Quoted<'_>> {
    let inside = text.strip_prefix(b"\"")?;
    let Some(quote) = memchr::memchr(b'"', inside) else {
        return Some(Quoted::Open);
    };
    let ends_field = |&next: &u8| next == delimiter || next == b'\n' || next == b'\r';
    if inside.get(quote + 1).is_none_or(ends_field) {
        let (text, length) = (inside[..quote].into(), quote + 2);
        return Some(Quoted::Closed { text, length });
    }
    Some(unescaped_field(text, delimiter))
}

fn unescaped_field(text: &[u8], delimiter: u8) -> Quoted<'static> {
    thread_local! {
        /// Making a reader takes far longer than reading a field.
        static READERS: RefCell<BTreeMap<u8, csv_core::Reader>> = RefCell::default();
    }
    let (mut plain, mut length) = (Vec::new(), 0);
    let has_ended = READERS.with_borrow_mut(|readers| {
        let new = || ReaderBuilder::new().delimiter(delimiter).build();
        let reader = readers.entry(delimiter).or_insert_with(new);
        reader.reset();
        let mut piece = [0; 256];
        while length < text.len() {
            let (result, read, written) = reader.read_field(&text[length..], &mut piece);
            plain.extend_from_slice(&piece[..written]);
            length += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                return true;
            }
        }
        false
    });
    let length = length - usize::from(has_ended);
    let source = text[..length].trim_ascii_end();
    let has_pairs = memchr::memchr_iter(b'"', source).count().is_multiple_of(2);
    if has_pairs && source.ends_with(b"\"") {
        plain.truncate(plain.len() - (length - source.len()));
        Quoted::Closed {
            text: plain.into(),
            length,
        }
    } else if has_ended || has_pairs {
        Quoted::Stray { length }
    } else {
        Quoted::Open
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields_of(row: &str, delimiter: u8) -> Vec<String> {
        let fields = split_row(row.as_bytes(), delimiter).into_iter();
        fields
            .map(|field| String::from_utf8(field.into()).unwrap())
            .collect()
    }

    #[test]
    fn fields_lose_their_quotes_and_spaces() {
        assert_eq!(
            fields_of(r#" a , "b,""c""" ,"#, b','),
            ["a", r#"b,"c""#, ""]
        );
        assert_eq!(fields_of(r#""a,b"#, b','), [r#""a"#, "b"]);
        assert_eq!(fields_of("a   b", b' '), ["a", "b"]);
    }
}
