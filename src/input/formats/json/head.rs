//! The first value of a document, as far as it is looked at.

use crate::input::record::form::Probe;
use crate::input::tree::json::json_length;
use crate::input::tree::literal::{Literal, LiteralParser, filler_length};
use crate::input::tree::value::Value;

/// How much of a value is looked at to tell what it is.
pub const LOOK_AHEAD: usize = 1 << 19;

pub struct DocumentHead<'a> {
    pub value: Value<'a>,
    pub is_json: bool,
    /// The rest of the sample, if the value has ended.
    pub after: Option<&'a [u8]>,
    /// Whether it goes on past the look-ahead.
    pub is_large: bool,
}

impl<'a> DocumentHead<'a> {
    /// `None` if the sample starts with no bracket, or if that is nested too deep.
    pub fn of(probe: Probe<'a>) -> Option<Self> {
        let text = &probe.sample.text[first_bracket(probe.sample.text)?..];
        let seen = &text[..text.len().min(LOOK_AHEAD)];
        let mut parser = LiteralParser::new(seen, probe.notation);
        let Literal::Value(first) = parser.next(0).ok()? else {
            return None;
        };
        Some(Self {
            value: first.value,
            is_json: json_length(seen)?.map_or_else(|error| error.is_eof(), |_| true),
            after: (!parser.is_partial()).then(|| &text[first.bytes.end..]),
            is_large: parser.is_partial() && seen.len() == LOOK_AHEAD,
        })
    }
}

pub fn first_bracket(text: &[u8]) -> Option<usize> {
    filler_length(text).filter(|&start| matches!(text[start..], [b'[' | b'{', ..]))
}
