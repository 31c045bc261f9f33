//! The options that decide which rows a run has, and what they say.

use crate::grid::Shape;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunOptions {
    /// `None` counts all solutions.
    pub limit: Option<u64>,
    pub timeout_ns: Option<u64>,
    pub max_guesses: Option<u64>,
    pub rounds: u32,
    pub sample: Option<u64>,
    pub shuffle: bool,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The first round's length chooses `rounds`, which is 1 until then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub auto_rounds: bool,
    /// A box that the size of a puzzle does not imply. The rows then have a column for it.
    #[serde(default, rename = "box", skip_serializing_if = "Option::is_none")]
    pub unusual_box: Option<Shape>,
}

impl RunOptions {
    pub fn has_rounds_to_choose(&self) -> bool {
        self.auto_rounds && self.rounds == 1
    }

    pub fn has_several_rounds(&self) -> bool {
        self.auto_rounds || self.rounds > 1
    }

    /// The records that a run takes from an input with this many.
    pub fn chosen(&self, records: u64) -> u64 {
        let sampled = records.min(self.sample.unwrap_or(u64::MAX));
        match self.shard {
            Some(shard) => shard.share_of(sampled),
            None => sampled,
        }
    }
}

/// Every `count`th record, from the `index`th, which counts from 1. As text it is `index/count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index)
    }

    /// Whether it takes the record that has this many before it.
    pub fn takes(self, before: u64) -> bool {
        before % u64::from(self.count) == u64::from(self.index - 1)
    }

    fn share_of(self, records: u64) -> u64 {
        let from_its_first = records.saturating_sub(u64::from(self.index - 1));
        from_its_first.div_ceil(u64::from(self.count))
    }

    fn parse(text: &str) -> Option<Self> {
        let (index, count) = text.split_once('/')?;
        Some(Self {
            index: index.parse().ok()?,
            count: count.parse().ok()?,
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match Self::parse(&text) {
            Some(shard) if shard.is_valid() => Ok(shard),
            _ => Err("expected I/N, with I from 1 to N"),
        }
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
