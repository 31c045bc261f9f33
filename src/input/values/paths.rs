//! The places inside a record that is a tree.

use super::Value;
use super::look::{held_by, held_within};
use crate::input::notation::Notation;
use crate::input::roles::{Field, Holds};

/// The children of a nested value that are looked at.
const MAX_NESTED_CHILDREN: usize = 64;

/// The places of one record that are looked at. It is well over the cells of two grids.
const MAX_SLOTS: usize = 4096;

/// The keys that say who speaks in a message.
const SPEAKER_KEYS: [&[u8]; 2] = [b"role", b"from"];

/// The way from a value to one of its children.
#[derive(Clone)]
pub enum Step {
    Item(usize),
    /// `index` is where it is looked for first, and where a row without keys has it.
    Member {
        key: Vec<u8>,
        index: usize,
    },
    /// In a conversation, the last message of this speaker with a grid, wherever it stands.
    Speaker(Vec<u8>),
}

impl Step {
    #[inline]
    pub fn take<'v, 'a>(&self, from: &'v Value<'a>, notation: &Notation) -> Option<&'v Value<'a>> {
        match (self, from) {
            (Self::Member { key, index }, Value::Object(members)) => match members.get(*index) {
                Some(member) if *member.key == **key => Some(&member.value),
                _ => from.member(key),
            },
            (Self::Item(index) | Self::Member { index, .. }, _) => from.items().get(*index),
            (Self::Speaker(name), _) => {
                let mut said = from
                    .items()
                    .iter()
                    .filter(|item| speaker(item) == Some(name));
                let first = said.next();
                let with_grid = said.rfind(|item| held_within(item, notation) != Holds::Other);
                with_grid.or(first)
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
    steps: &[Step],
    notation: &Notation,
) -> Option<&'v Value<'a>> {
    steps
        .iter()
        .try_fold(record, |value, step| step.take(value, notation))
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

/// The step to each child. `names` are those of the items, if a table's header gives them.
pub fn steps_in(value: &Value<'_>, names: &[String]) -> Vec<Step> {
    if is_conversation(value) {
        let mut speakers: Vec<_> = value.items().iter().filter_map(speaker).collect();
        speakers.sort_unstable();
        speakers.dedup();
        return speakers
            .into_iter()
            .map(|name| Step::Speaker(name.into()))
            .collect();
    }
    let step = |index: usize| {
        let key = value.members().get(index).map(|member| &*member.key);
        match key.or(names.get(index).map(String::as_bytes)) {
            Some(key) => Step::Member {
                key: key.into(),
                index,
            },
            None => Step::Item(index),
        }
    };
    (0..value.child_count().min(MAX_SLOTS)).map(step).collect()
}

/// One place in one record.
pub struct Slot<'v, 'a> {
    pub field: Field,
    pub steps: Vec<Step>,
    pub value: &'v Value<'a>,
}

/// The record's own fields in their order, and then those nested in them, level by level.
pub fn slots<'v, 'a>(
    record: &'v Value<'a>,
    names: &[String],
    notation: &Notation,
) -> Vec<Slot<'v, 'a>> {
    let root = Slot {
        field: Field::new("", Holds::Other),
        steps: Vec::new(),
        value: record,
    };
    let mut slots = root.children(steps_in(record, names), notation);
    let mut next = 0;
    while next < slots.len() && slots.len() < MAX_SLOTS {
        let slot = &slots[next];
        let is_plain_list =
            !slot.value.items().is_empty() && held_within(slot.value, notation) == Holds::Other;
        if !slot.field.holds_grid() && !is_plain_list {
            let mut steps = steps_in(slot.value, &[]);
            steps.truncate(MAX_NESTED_CHILDREN);
            slots.extend(slot.children(steps, notation));
        }
        next += 1;
    }
    slots
}

impl<'v, 'a> Slot<'v, 'a> {
    fn children(&self, steps: Vec<Step>, notation: &Notation) -> Vec<Self> {
        let child = |step: Step| {
            let value = step.take(self.value, notation)?;
            let label = step.label();
            // The items of a list go by its name.
            let has_own_name = matches!(step, Step::Member { .. })
                && (self.steps.is_empty() || !self.value.is_numbered());
            let field = Field {
                name: if has_own_name {
                    label.clone()
                } else {
                    self.field.name.clone()
                },
                path: match self.steps[..] {
                    [] => label,
                    _ => format!("{}.{label}", self.field.path),
                },
                holds: held_by(value, notation),
            };
            let steps = [&self.steps[..], &[step]].concat();
            Some(Self {
                field,
                steps,
                value,
            })
        };
        steps.into_iter().filter_map(child).collect()
    }
}
