//! The tree that a record is parsed into.

use crate::input::text::is_whole_number;
use std::borrow::Cow;

pub const MAX_NESTING: usize = 32;

pub enum Value<'a> {
    Number(f64),
    /// Text without quotes, such as `null`.
    Word(&'a [u8]),
    /// A string, with its escapes resolved.
    Text(Cow<'a, [u8]>),
    List(Vec<Value<'a>>),
    Object(Vec<Member<'a>>),
    /// What a block of code holds, which is never the fields of one record.
    Statements(Vec<Value<'a>>),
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
            Self::Object(_) | Self::Statements(_) => "{...}".into(),
        }
    }

    pub fn is_group(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_) | Self::Statements(_))
    }

    /// Empty unless it is an object.
    pub fn members(&self) -> &[Member<'a>] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// Empty unless it is a list or a block.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) | Self::Statements(items) => items,
            _ => &[],
        }
    }

    /// The items of a list, or the values of an object.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        let values = self.members().iter().map(|member| &member.value);
        self.items().iter().chain(values)
    }

    #[inline]
    pub fn child(&self, index: usize) -> Option<&Self> {
        match self {
            Self::Object(members) => Some(&members.get(index)?.value),
            _ => self.items().get(index),
        }
    }

    /// Whether it takes no more signs than a cell may.
    pub fn is_short(&self) -> bool {
        !self.is_group() && self.shown().len() <= "null".len()
    }

    /// A longer word of digits may be a grid.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
            || matches!(self, Self::Word(word) if word.len() < 16 && is_whole_number(word))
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
