//! The narrowest type that holds all values of a column.

use super::rows::{Members, items_of};
use crate::input::binary::json::text_of;
use std::io;

/// Records that are keyed by their ids would otherwise make a column each.
const MAX_COLUMNS: usize = 10_000;
/// An object with more keys, or a value that is nested deeper, is kept as its JSON.
const MAX_KEYS: usize = 100;
const MAX_DEPTH: usize = 8;
/// A longer number has more digits than a double keeps, and may well be a grid.
const LONGEST_FLOAT: usize = 24;

#[derive(Clone, Default, PartialEq)]
pub enum ValueType {
    /// It has had nothing but `null`.
    #[default]
    Unknown,
    Bool,
    Integer,
    Float,
    /// Any value fits, as its JSON.
    Text,
    List(Box<Self>),
    Struct(Vec<(String, Self)>),
}

impl ValueType {
    fn widen(&mut self, json: &str, depth: usize) {
        if json == "null" || *self == Self::Text {
            return;
        }
        let own = match json.as_bytes() {
            [b't' | b'f', ..] => Self::Bool,
            [b'[', ..] if depth < MAX_DEPTH => Self::List(Box::default()),
            [b'{', ..] if depth < MAX_DEPTH => Self::Struct(Vec::new()),
            [b'"' | b'[' | b'{', ..] => Self::Text,
            _ if json.parse::<i64>().is_ok() => Self::Integer,
            _ if json.len() <= LONGEST_FLOAT && json.contains(['.', 'e', 'E']) => Self::Float,
            _ => Self::Text,
        };
        match (&mut *self, own) {
            (Self::Unknown, own) => {
                *self = own;
                self.widen(json, depth);
            }
            (Self::List(item_type), Self::List(_)) => {
                for item in items_of(json).unwrap_or_default() {
                    item_type.widen(item, depth + 1);
                }
            }
            (Self::Struct(fields), Self::Struct(_)) => {
                for (place, (name, json)) in
                    Members::of(json).iter().flat_map(|it| &it.0).enumerate()
                {
                    entry(fields, name, place).widen(json, depth + 1);
                    if fields.len() > MAX_KEYS {
                        *self = Self::Text;
                        return;
                    }
                }
            }
            (Self::Bool, Self::Bool) | (Self::Integer | Self::Float, Self::Integer) => {}
            (Self::Integer | Self::Float, Self::Float) => *self = Self::Float,
            _ => *self = Self::Text,
        }
    }
}

/// What the rows so far have in one column.
#[derive(Default)]
pub struct ColumnSurvey {
    pub value_type: ValueType,
    /// The rows in which it is not `null`.
    pub values: u64,
    /// The most signs of a value as text.
    pub longest: usize,
}

#[derive(Default)]
pub struct Survey {
    pub rows: u64,
    /// In the order in which they first come.
    pub columns: Vec<(String, ColumnSurvey)>,
}

impl Survey {
    pub fn add(&mut self, row: &Members<'_>) -> io::Result<()> {
        self.rows += 1;
        for (place, (name, json)) in row.0.iter().enumerate() {
            let column = entry(&mut self.columns, name, place);
            column.value_type.widen(json, 0);
            if *json != "null" {
                column.values += 1;
            }
            if json.len() > column.longest {
                column.longest = column.longest.max(text_of(json).chars().count());
            }
            if self.columns.len() > MAX_COLUMNS {
                return Err(io::Error::other(format!(
                    "the records have over {MAX_COLUMNS} names of fields, too many for a table"
                )));
            }
        }
        Ok(())
    }
}

fn entry<'a, T: Default>(
    all: &'a mut Vec<(String, T)>,
    name: &str,
    usual_place: usize,
) -> &'a mut T {
    let mut places = (usual_place..all.len()).take(1).chain(0..all.len());
    let place = places
        .find(|&place| all[place].0 == name)
        .unwrap_or(all.len());
    if place == all.len() {
        all.push((name.into(), T::default()));
    }
    &mut all[place].1
}
