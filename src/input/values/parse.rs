//! Parses one value: as JSON, or else as a literal of Python or the like.

use super::literal::{Next, Parser};
use super::{MAX_NESTING, Member, Value, check_nesting};
use crate::input::notation::Notation;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use std::borrow::Cow;
use std::fmt;

/// A larger number may be a grid, whose digits only the literal parser keeps.
const MAX_NUMBER: f64 = 1e20;

/// Saves most lists from growing: the cells of a row, and the place for a next one.
const USUAL_LENGTH: usize = 10;

pub struct Parse<'a> {
    /// As much of it as there is.
    pub value: Value<'a>,
    pub end: End,
    pub is_json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The value takes this many bytes.
    After(usize),
    /// Further text could lengthen it.
    NotYet,
    /// It is no JSON, and has more values than the literal parser takes.
    TooMany,
}

/// The value of a text that is JSON and nothing else.
#[inline]
pub fn whole_json(text: &[u8]) -> Option<Value<'_>> {
    let mut value = Value::NULL;
    let mut json = Deserializer::from_slice(text);
    Builder::of(&mut value).deserialize(&mut json).ok()?;
    json.end().ok()?;
    Some(value)
}

/// The value that `text` starts with. It fails only if that is nested too deep.
pub fn first_value<'a>(
    text: &'a [u8],
    at_end: bool,
    notation: &Notation,
) -> Result<Parse<'a>, String> {
    first_value_within(MAX_NESTING, text, at_end, notation)
}

/// The same, but it fails as soon as more than so many brackets are open.
pub fn first_value_within<'a>(
    levels: usize,
    text: &'a [u8],
    at_end: bool,
    notation: &Notation,
) -> Result<Parse<'a>, String> {
    let depth = MAX_NESTING - levels;
    let mut value = Value::NULL;
    let builder = Builder {
        value: &mut value,
        depth,
    };
    let built = builder.deserialize(&mut Deserializer::from_slice(text));
    let end = match built {
        Ok(()) => json_end(text, at_end),
        Err(error) => error.is_eof().then_some(End::NotYet),
    };
    match end {
        Some(end) => Ok(Parse {
            value,
            end,
            is_json: true,
        }),
        None => first_literal(text, at_end, depth, notation),
    }
}

/// Where the value that `text` starts with ends. It is much faster than parsing it.
pub fn first_end(text: &[u8], at_end: bool, notation: &Notation) -> Result<End, String> {
    match json_end(text, at_end) {
        Some(end) => Ok(end),
        None => Ok(first_literal(text, at_end, 0, notation)?.end),
    }
}

/// `None` if the text does not start with JSON.
pub fn json_end(text: &[u8], at_end: bool) -> Option<End> {
    let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next()? {
        Ok(_) => {
            let length = values.byte_offset();
            let is_closed = matches!(text[length - 1], b']' | b'}' | b'"');
            let is_sure = is_closed || length < text.len() || at_end;
            Some(if is_sure {
                End::After(length)
            } else {
                End::NotYet
            })
        }
        Err(error) => error.is_eof().then_some(End::NotYet),
    }
}

/// `depth` is the number of brackets that count as open.
fn first_literal<'a>(
    text: &'a [u8],
    at_end: bool,
    depth: usize,
    notation: &Notation,
) -> Result<Parse<'a>, String> {
    let mut parser = Parser::new(text, 0, notation);
    let value = match parser.next(depth)? {
        Next::Node(node) => node.value,
        Next::Closer | Next::End => Value::NULL,
    };
    let end = if parser.is_over_budget() {
        End::TooMany
    } else if parser.is_partial() && (value.is_group() || !at_end) {
        End::NotYet
    } else {
        End::After(parser.position())
    };
    Ok(Parse {
        value,
        end,
        is_json: false,
    })
}

/// Builds a value in place, so that what was read before an error is kept.
struct Builder<'v, 'a> {
    value: &'v mut Value<'a>,
    depth: usize,
}

impl<'v, 'a> Builder<'v, 'a> {
    fn of(value: &'v mut Value<'a>) -> Self {
        Self { value, depth: 0 }
    }

    #[inline]
    fn set<E>(self, value: Value<'a>) -> Result<(), E> {
        *self.value = value;
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Builder<'_, 'a> {
    type Value = ();

    #[inline]
    fn deserialize<D: de::Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Builder<'_, 'a> {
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
        let mut items = Vec::with_capacity(USUAL_LENGTH);
        let result = loop {
            // Built where it is to stay, as moving it would take longer than parsing a digit.
            let next = items.len();
            items.push(Value::NULL);
            let builder = Builder {
                value: &mut items[next],
                depth: self.depth + 1,
            };
            match list.next_element_seed(builder) {
                Ok(Some(())) => {}
                ended => break ended.map(drop),
            }
        };
        items.pop_if(|unfinished| !unfinished.is_group());
        *self.value = Value::List(items);
        result
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<(), A::Error> {
        check_nesting(self.depth).map_err(de::Error::custom)?;
        let mut members = Vec::new();
        let result = loop {
            let key = match object.next_key_seed(Key) {
                Ok(Some(key)) => key,
                Ok(None) => break Ok(()),
                Err(error) => break Err(error),
            };
            let mut value = Value::NULL;
            let built = object.next_value_seed(Builder {
                value: &mut value,
                depth: self.depth + 1,
            });
            members.push(Member { key, value });
            if built.is_err() {
                break built;
            }
        };
        *self.value = Value::Object(members);
        result
    }
}

/// Takes a key as bytes, so that one in Latin-1 does no harm.
pub struct Key;

impl<'a> DeserializeSeed<'a> for Key {
    type Value = Cow<'a, [u8]>;

    fn deserialize<D: de::Deserializer<'a>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_bytes(self)
    }
}

impl<'a> Visitor<'a> for Key {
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
