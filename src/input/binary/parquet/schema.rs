//! A schema, with what it takes to turn a row's flat columns into nested values and back.
//!
//! Each value of a column has two levels. That of definition counts the optional and repeated nodes
//! above it that are present. That of repetition tells in which list it starts a new item.

use super::values::Leaf;
use parquet::basic::{ConvertedType, Repetition};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;
use std::ops::Range;

const MAX_DEPTH: usize = 32;

pub struct Node {
    pub name: String,
    /// Its name in JSON, with the colon.
    pub key: Vec<u8>,
    pub repetition: Repetition,
    /// Where it is present.
    pub definition_level: i16,
    /// Of its items after the first, if it is repeated.
    pub repetition_level: i16,
    /// The flat columns under it.
    pub columns: Range<usize>,
    pub kind: NodeKind,
}

pub enum NodeKind {
    Leaf(Leaf),
    Struct(Vec<Node>),
    /// One of the groups that a list is written with. Its value is that of its child.
    Wrapper(Box<Node>),
}

/// Where a node stands.
#[derive(Clone, Copy, Default)]
struct Place {
    definition_level: i16,
    repetition_level: i16,
    first_column: usize,
    depth: usize,
    is_in_list: bool,
}

impl Node {
    pub fn root(schema: &Type) -> Result<Self> {
        Self::new(schema, Place::default())
    }

    fn new(field: &Type, mut place: Place) -> Result<Self> {
        let repetition = match place.depth {
            0 => Repetition::REQUIRED,
            _ => field.get_basic_info().repetition(),
        };
        if repetition != Repetition::REQUIRED {
            place.definition_level += 1;
        }
        if repetition == Repetition::REPEATED {
            place.repetition_level += 1;
        }
        let (kind, end) = match field.is_primitive() {
            true => (NodeKind::Leaf(Leaf::of(field)), place.first_column + 1),
            false => Self::group(field, place)?,
        };
        Ok(Self {
            name: field.name().into(),
            key: format!("{}:", serde_json::Value::from(field.name())).into(),
            repetition,
            definition_level: place.definition_level,
            repetition_level: place.repetition_level,
            columns: place.first_column..end,
            kind,
        })
    }

    /// Also returns the end of its columns.
    fn group(field: &Type, place: Place) -> Result<(NodeKind, usize)> {
        if field.get_fields().is_empty() || place.depth > MAX_DEPTH {
            return Err(ParquetError::General(format!(
                "'{}' has no columns, or is nested too deep",
                field.name()
            )));
        }
        let annotation = field.get_basic_info().converted_type();
        let is_list = matches!(annotation, ConvertedType::LIST | ConvertedType::MAP);
        let mut next = Place {
            depth: place.depth + 1,
            is_in_list: is_list,
            ..place
        };
        let mut children = Vec::new();
        for child in field.get_fields() {
            let child = Self::new(child, next)?;
            next.first_column = child.columns.end;
            children.push(child);
        }
        let kind = match children.len() {
            1 if is_list || place.is_in_list => NodeKind::Wrapper(children.remove(0).into()),
            _ => NodeKind::Struct(children),
        };
        Ok((kind, next.first_column))
    }
}
