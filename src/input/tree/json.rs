//! Parses a record as JSON with serde_json, or else as what programs print in its place.

use super::literal::{Literal, LiteralParser};
use super::outline::Outline;
use super::value::{Member, Value, check_nesting};
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::no_puzzle_in;
use crate::input::text::trimmed;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use std::borrow::Cow;
use std::fmt;

pub const SEVERAL_PUZZLES: &str = "more than one puzzle in the record";

/// A larger number may be a grid, whose digits only the literal parser keeps.
const MAX_NUMBER: f64 = 1e20;

/// Saves most lists from growing: the cells of a row, and the place for a next one.
const USUAL_LENGTH: usize = 10;

/// `NaN`, a trailing comma or Python's quotes must lose no record.
pub fn json_or_literal<'a>(text: &'a [u8], notation: &Notation) -> Result<Value<'a>, Cause> {
    if let Some(value) = whole_json(text) {
        return Ok(value);
    }
    let mut parser = LiteralParser::new(trimmed(text), notation);
    let Literal::Value(first) = parser.next(0)? else {
        return Err(no_puzzle_in(text).into());
    };
    if parser.is_partial() && first.value.is_group() {
        return Err("a bracket is never closed".into());
    }
    if let Literal::Value(second) = parser.next(0)?
        && Outline::of(&second.value, notation).has_grids()
    {
        return Err(SEVERAL_PUZZLES.into());
    }
    Ok(first.value)
}

/// The value of a text that is JSON and nothing else.
#[inline]
pub fn whole_json(text: &[u8]) -> Option<Value<'_>> {
    let mut value = Value::NULL;
    // One test of the whole is quicker than one for each string.
    let mut json = Deserializer::from_str(str::from_utf8(text).ok()?);
    let builder = ValueBuilder {
        value: &mut value,
        depth: 0,
    };
    builder.deserialize(&mut json).ok()?;
    json.end().ok()?;
    Some(value)
}

/// The bytes of the JSON value that `text` starts with. It is much quicker than parsing that.
pub fn json_length(text: &[u8]) -> Option<serde_json::Result<usize>> {
    let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    Some(values.next()?.map(|_| values.byte_offset()))
}

/// Builds a value where it is to stay, as moving it would take longer than parsing a digit.
struct ValueBuilder<'v, 'a> {
    value: &'v mut Value<'a>,
    depth: usize,
}

impl<'a> ValueBuilder<'_, 'a> {
    #[inline]
    fn set<E>(self, value: Value<'a>) -> Result<(), E> {
        *self.value = value;
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for ValueBuilder<'_, 'a> {
    type Value = ();

    #[inline]
    fn deserialize<D: de::Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for ValueBuilder<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.set(Value::NULL)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.set(Value::Word(if truth { b"true" } else { b"false" }))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.set(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.set(Value::Number(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        if number > MAX_NUMBER {
            return Err(E::custom("the number has lost digits"));
        }
        self.set(Value::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<(), E> {
        self.set(Value::Text(text.as_bytes().into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.set(Value::Text(text.as_bytes().to_vec().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        check_nesting(self.depth).map_err(de::Error::custom)?;
        let depth = self.depth + 1;
        let mut items = Vec::with_capacity(USUAL_LENGTH);
        loop {
            let next = items.len();
            items.push(Value::NULL);
            let value = &mut items[next];
            if list
                .next_element_seed(ValueBuilder { value, depth })?
                .is_none()
            {
                items.pop();
                return self.set(Value::List(items));
            }
        }
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<(), A::Error> {
        check_nesting(self.depth).map_err(de::Error::custom)?;
        let mut members = Vec::new();
        while let Some(key) = object.next_key_seed(JsonKey)? {
            let mut value = Value::NULL;
            object.next_value_seed(ValueBuilder {
                value: &mut value,
                depth: self.depth + 1,
            })?;
            members.push(Member { key, value });
        }
        self.set(Value::Object(members))
    }
}

/// Borrows a key that has no escapes.
pub struct JsonKey;

impl<'a> DeserializeSeed<'a> for JsonKey {
    type Value = Cow<'a, [u8]>;

    fn deserialize<D: de::Deserializer<'a>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_bytes(self)
    }
}

impl<'a> Visitor<'a> for JsonKey {
    type Value = Cow<'a, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_borrowed_bytes<E>(self, key: &'a [u8]) -> Result<Self::Value, E> {
        Ok(key.into())
    }

    fn visit_bytes<E>(self, key: &[u8]) -> Result<Self::Value, E> {
        Ok(key.to_vec().into())
    }
}
