//! Records that are trees, whichever syntax they came in: JSON, array literals, XML or SQL.

pub mod allowance;
pub mod decode;
pub mod fields;
pub mod literal;
pub mod look;
pub mod parse;
pub mod paths;
pub mod record;
pub mod strings;

use super::text::is_whole_number;
use std::borrow::Cow;

const MAX_NESTING: usize = 32;

pub enum Value<'a> {
    Number(f64),
    /// Text without quotes, such as `null`.
    Word(&'a [u8]),
    /// A string, with its escapes resolved.
    Text(Cow<'a, [u8]>),
    List(Vec<Value<'a>>),
    Object(Vec<Member<'a>>),
}

pub struct Member<'a> {
    pub key: Cow<'a, [u8]>,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    pub const NULL: Self = Self::Word(b"null");

    /// The bytes of a word or a string.
    #[inline]
    pub fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Word(text) => Some(text),
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value as a message or a name shows it.
    pub fn shown(&self) -> Cow<'_, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Word(text) => String::from_utf8_lossy(text),
            Self::Text(text) => String::from_utf8_lossy(text),
            Self::List(_) => "[...]".into(),
            Self::Object(_) => "{...}".into(),
        }
    }

    pub fn is_group(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_))
    }

    /// Empty unless it is an object.
    pub fn members(&self) -> &[Member<'a>] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The items of a list, or the values of an object.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        let values = self.members().iter().map(|member| &member.value);
        self.items().iter().chain(values)
    }

    pub fn child_count(&self) -> usize {
        self.items().len() + self.members().len()
    }

    pub fn member(&self, key: &[u8]) -> Option<&Self> {
        let found = self.members().iter().find(|member| *member.key == *key);
        found.map(|member| &member.value)
    }

    /// Whether it is an object that stands for a list, as pandas writes them.
    pub fn is_numbered(&self) -> bool {
        let members = self.members();
        !members.is_empty() && members.iter().all(|member| is_whole_number(&member.key))
    }
}

impl Member<'_> {
    pub fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.key)
    }
}

/// Fails if a bracket or an element that opens inside `depth` others is one too many.
pub fn check_nesting(depth: usize) -> Result<(), String> {
    if depth >= MAX_NESTING {
        return Err(format!(
            "values are nested deeper than the limit of {MAX_NESTING}"
        ));
    }
    Ok(())
}
