//! The places inside a record that is a tree.

use super::outline::Outline;
use super::roles::{Holds, NamedField};
use super::value::Value;
use crate::grid::notation::Notation;

/// The children of a nested value that are looked at.
const MAX_NESTED_CHILDREN: usize = 64;

/// The nested places of one record that are looked at.
const MAX_SLOTS: usize = 4096;

/// The keys that say who speaks in a message.
const SPEAKER_KEYS: [&[u8]; 2] = [b"role", b"from"];

/// The way from a value to one of its children.
#[derive(Clone)]
pub enum PathStep {
    Item(usize),
    /// `index` is where it is looked for first, and where a row without keys has it.
    Member {
        key: Vec<u8>,
        index: usize,
    },
    /// In a conversation, the last message of this speaker with a grid, wherever it stands.
    Speaker(Vec<u8>),
}

impl PathStep {
    /// The place of the child among the others.
    #[inline]
    pub fn index_in(&self, from: &Value<'_>, notation: &Notation) -> Option<usize> {
        match (self, from) {
            (Self::Member { key, index }, Value::Object(members)) => match members.get(*index) {
                Some(member) if *member.key == **key => Some(*index),
                _ => members.iter().position(|member| *member.key == **key),
            },
            (Self::Item(index) | Self::Member { index, .. }, _) => {
                Some(*index).filter(|&it| it < from.items().len())
            }
            (Self::Speaker(name), _) => {
                let messages = from.items();
                let mut said =
                    (0..messages.len()).filter(|&at| speaker(&messages[at]) == Some(name));
                let first = said.next();
                said.rfind(|&at| Outline::of(&messages[at], notation).has_grids())
                    .or(first)
            }
        }
    }

    /// Its part of a path. Items are counted from 1.
    pub fn label(&self) -> String {
        match self {
            Self::Item(index) => (index + 1).to_string(),
            Self::Member { key, .. } | Self::Speaker(key) => String::from_utf8_lossy(key).into(),
        }
    }
}

#[inline]
pub fn follow<'v, 'a>(
    record: &'v Value<'a>,
    steps: &[PathStep],
    notation: &Notation,
) -> Option<&'v Value<'a>> {
    steps.iter().try_fold(record, |value, step| {
        value.child(step.index_in(value, notation)?)
    })
}

fn speaker<'v>(message: &'v Value<'_>) -> Option<&'v [u8]> {
    SPEAKER_KEYS
        .iter()
        .find_map(|key| message.member(key)?.text())
}

/// Whether it is a list of the messages that a language model is trained or tested on.
pub fn is_conversation(value: &Value<'_>) -> bool {
    let is_message = |item: &Value<'_>| speaker(item).is_some() && item.child_count() <= 3;
    !value.items().is_empty() && value.items().iter().all(is_message)
}

/// The step to each child. `names` are those of the items, as far as a table's header gives them.
pub fn steps_in(value: &Value<'_>, names: &[String]) -> Vec<PathStep> {
    if is_conversation(value) {
        let mut speakers: Vec<_> = value.items().iter().filter_map(speaker).collect();
        speakers.sort_unstable();
        speakers.dedup();
        speakers.truncate(MAX_NESTED_CHILDREN);
        return speakers
            .into_iter()
            .map(|name| PathStep::Speaker(name.into()))
            .collect();
    }
    let step = |index: usize| {
        let name = names
            .get(index)
            .map(String::as_bytes)
            .filter(|name| !name.is_empty());
        match value
            .members()
            .get(index)
            .map(|member| &*member.key)
            .or(name)
        {
            Some(key) => PathStep::Member {
                key: key.into(),
                index,
            },
            None => PathStep::Item(index),
        }
    };
    (0..value.child_count()).map(step).collect()
}

/// One place in one record.
pub struct FieldSlot<'o> {
    pub field: NamedField,
    pub steps: Vec<PathStep>,
    pub outline: &'o Outline<'o, 'o>,
}

/// The record's own fields in their order, and then those nested in them, level by level.
pub fn slots<'o>(
    record: &'o Outline<'o, 'o>,
    names: &[String],
    notation: &Notation,
) -> Vec<FieldSlot<'o>> {
    let root = FieldSlot {
        field: NamedField::new("", Holds::Other),
        steps: Vec::new(),
        outline: record,
    };
    let mut slots = root.children(steps_in(record.value, names), notation);
    let mut next = 0;
    while next < slots.len() && slots.len() < MAX_SLOTS {
        let outline = slots[next].outline;
        let is_plain_list = !outline.value.items().is_empty() && !outline.has_grids();
        if !outline.is_grid() && !is_plain_list {
            let mut steps = steps_in(outline.value, &[]);
            steps.truncate(MAX_NESTED_CHILDREN);
            slots.extend(slots[next].children(steps, notation));
        }
        next += 1;
    }
    slots
}

impl FieldSlot<'_> {
    fn children(&self, steps: Vec<PathStep>, notation: &Notation) -> Vec<Self> {
        let value = self.outline.value;
        // The items of a list go by its name.
        let has_names = self.steps.is_empty() || !value.is_numbered();
        let child = |step: PathStep| {
            let outline = &self.outline.children[step.index_in(value, notation)?];
            let label = step.label();
            let has_own_name = has_names && matches!(step, PathStep::Member { .. });
            let field = NamedField {
                name: if has_own_name {
                    &label
                } else {
                    &self.field.name
                }
                .clone(),
                path: match self.steps[..] {
                    [] => label,
                    _ => format!("{}.{label}", self.field.path),
                },
                holds: outline.holds,
            };
            let steps = [&self.steps[..], &[step]].concat();
            Some(Self {
                field,
                steps,
                outline,
            })
        };
        steps.into_iter().filter_map(child).collect()
    }
}
