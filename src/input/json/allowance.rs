//! Bounds the work of judging a deep document.
//!
//! Each level of a value is judged by all that lies below it, and again when it is entered. That is
//! cheap for the few levels that data has, but not for thirty.

use super::LOOK_AHEAD;
use crate::input::notation::Notation;
use crate::input::values::Value;
use crate::input::values::parse::{self, Parse};

/// What may be spent on each [`LOOK_AHEAD`] bytes. It pays for cells under six levels.
const FULL: usize = 1 << 24;

/// A value with no more levels is always judged. A list of records with grids in rows has so many.
const SHALLOW: usize = 4;

#[derive(Clone, Copy)]
pub struct Allowance {
    left: usize,
    bytes_since_renewal: usize,
}

impl Allowance {
    pub fn new() -> Self {
        Self {
            left: FULL,
            bytes_since_renewal: 0,
        }
    }

    /// The value that `text` starts with, or `None` if it is too deep to be judged with what is left.
    pub fn parse<'a>(
        &mut self,
        text: &'a [u8],
        at_end: bool,
        notation: &Notation,
    ) -> Result<Option<Parse<'a>>, String> {
        if self.left > 0 {
            let parse = parse::first_value(text, at_end, notation)?;
            if self.pay_for(&parse.value) {
                return Ok(Some(parse));
            }
        }
        Ok(parse::first_value_within(SHALLOW, text, at_end, notation).ok())
    }

    /// Whether there was enough to judge the value.
    pub fn pay_for(&mut self, value: &Value<'_>) -> bool {
        self.left = self.left.saturating_sub(cost(value, 0));
        self.left > 0
    }

    /// Notes that so many bytes of the document are dealt with.
    pub fn pass(&mut self, bytes: usize) {
        self.bytes_since_renewal += bytes;
        if self.bytes_since_renewal >= LOOK_AHEAD {
            self.bytes_since_renewal %= LOOK_AHEAD;
            self.left = FULL;
        }
    }
}

/// Each value costs the square of its depth, as each level above it may search level by level.
fn cost(value: &Value<'_>, depth: usize) -> usize {
    let groups = value.children().filter(|child| child.is_group());
    let below: usize = groups.map(|group| cost(group, depth + 1)).sum();
    below + value.child_count() * (depth + 1).pow(2)
}
