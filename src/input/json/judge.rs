//! Tells a record from a collection of records, and both from the data around them.

use super::MAX_FIELDS;
use crate::input::notation::Notation;
use crate::input::roles::{self, Holds, Wanted, may_name_a_puzzle};
use crate::input::values::look::{
    Look, has_cell_members, held_by, held_within, is_string_named_puzzle, is_tuple,
};
use crate::input::values::paths::{self, Slot, is_conversation};
use crate::input::values::{Member, Value};
use std::collections::HashSet;

/// With fewer puzzles than this, an object is a record whose fields compete, and no collection.
const MIN_NAMED_PUZZLES: usize = 3;

/// Where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Outermost,
    Item,
    Member,
}

pub enum Verdict {
    Record,
    Collection(Contents),
    Nothing,
}

/// Which children of a collection are read.
#[derive(Clone)]
pub enum Contents {
    /// Each is a record, if perhaps a damaged one.
    Records,
    /// Only the one with this key.
    Only(String),
    /// Only `data`, whose items are records.
    Table,
    /// Each is judged. Beside puzzles, full grids are their solutions.
    Mixed {
        holds: Holds,
    },
    Ignored,
}

pub struct Judge<'a> {
    pub notation: &'a Notation,
}

impl Judge<'_> {
    /// `wanted` is what is left of the user's path to the puzzle.
    pub fn verdict(&self, value: &Value<'_>, position: Position, wanted: Option<&str>) -> Verdict {
        match value {
            _ if held_by(value, self.notation) != Holds::Other => Verdict::Record,
            Value::List(_) => self.of_list(value, position, wanted),
            Value::Object(_) => self.of_object(value, position, wanted),
            _ => Verdict::Nothing,
        }
    }

    fn of_list(&self, list: &Value<'_>, position: Position, wanted: Option<&str>) -> Verdict {
        let holds = held_within(list, self.notation);
        // Even if all of them are damaged, the items of the outermost list are worth a look.
        if holds == Holds::Other && position != Position::Outermost {
            return Verdict::Nothing;
        }
        if is_conversation(list) || (position == Position::Item && self.is_row(list, wanted)) {
            return Verdict::Record;
        }
        for item in list.items() {
            match self.verdict(item, Position::Item, wanted) {
                Verdict::Record => return Verdict::Collection(Contents::Records),
                Verdict::Collection(_) => return Verdict::Collection(Contents::Mixed { holds }),
                Verdict::Nothing => {}
            }
        }
        Verdict::Nothing
    }

    /// Whether the items of a list are the fields of one record.
    fn is_row(&self, list: &Value<'_>, wanted: Option<&str>) -> bool {
        let items = list.items();
        if !(2..=MAX_FIELDS).contains(&items.len()) {
            return false;
        }
        let looks: Vec<_> = items
            .iter()
            .map(|item| Look::of(item, self.notation))
            .collect();
        if looks.iter().any(|look| look.has_puzzles_inside()) {
            return false;
        }
        let has_number = items.iter().any(|item| matches!(item, Value::Number(_)));
        let grids = looks.iter().filter(|&&look| look == Look::Grid).count();
        let names_item = wanted.is_some_and(|wanted| wanted.parse::<usize>().is_ok());
        names_item || has_number || grids == 1 || is_tuple(list, self.notation)
    }

    fn of_object(&self, object: &Value<'_>, position: Position, wanted: Option<&str>) -> Verdict {
        if position == Position::Outermost && column_names(object).is_some() {
            return Verdict::Collection(Contents::Table);
        }
        if let Some(key) = wanted.and_then(|wanted| self.collection_named(object, wanted)) {
            return Verdict::Collection(Contents::Only(key));
        }
        let holds = held_within(object, self.notation);
        if has_cell_members(object.members(), self.notation) {
            return Verdict::Record;
        }
        if holds == Holds::Other {
            let is_damaged = object.members().iter().any(is_string_named_puzzle);
            return if is_damaged {
                Verdict::Record
            } else {
                Verdict::Nothing
            };
        }
        let slots = paths::slots(object, &[], self.notation);
        let best = contenders(&slots, wanted);
        let mixed = Verdict::Collection(Contents::Mixed { holds });
        if best.is_empty() {
            return if position == Position::Item {
                Verdict::Record
            } else {
                mixed
            };
        }
        let keys: HashSet<_> = best.iter().map(|slot| slot.steps[0].label()).collect();
        let collections: Vec<_> = object
            .members()
            .iter()
            .filter(|member| {
                keys.contains(&*member.name()) && self.is_collection(&member.value, wanted)
            })
            .map(Member::name)
            .collect();
        match &collections[..] {
            [key] if may_name_a_puzzle(key) => Verdict::Collection(Contents::Only(key.to_string())),
            [_, ..] => mixed,
            [] if position == Position::Item => Verdict::Record,
            [] if is_numbered_collection(object, &best) => Verdict::Collection(Contents::Records),
            [] if are_alike(&best) => mixed,
            [] => Verdict::Record,
        }
    }

    fn is_collection(&self, value: &Value<'_>, wanted: Option<&str>) -> bool {
        matches!(
            self.verdict(value, Position::Member, wanted),
            Verdict::Collection(_)
        )
    }

    /// The key of the collection that the user's path starts with, if it starts with one.
    fn collection_named(&self, object: &Value<'_>, wanted: &str) -> Option<String> {
        object.members().iter().find_map(|member| {
            let rest = after_key(wanted, &member.name())?;
            let is_collection =
                self.is_collection(&member.value, Some(rest).filter(|rest| !rest.is_empty()));
            is_collection.then(|| member.name().into())
        })
    }
}

/// The rest of a path that starts with this key.
pub fn after_key<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = path.split_at_checked(key.len())?;
    let rest = if rest.is_empty() {
        rest
    } else {
        rest.strip_prefix('.')?
    };
    start.eq_ignore_ascii_case(key).then_some(rest)
}

/// The places with the best claim to be the puzzle. If the user's choice is not among them, it may
/// lie deeper, or be refused later.
fn contenders<'s, 'v, 'a>(
    slots: &'s [Slot<'v, 'a>],
    wanted: Option<&str>,
) -> Vec<&'s Slot<'v, 'a>> {
    let fields: Vec<_> = slots.iter().map(|slot| slot.field.clone()).collect();
    let wanted = Wanted {
        puzzle: wanted
            .filter(|wanted| wanted.parse::<usize>().is_err())
            .map(String::from),
        ..Wanted::default()
    };
    let mut best = roles::contenders(&fields, &wanted)
        .or_else(|_| roles::contenders(&fields, &Wanted::default()))
        .unwrap_or_default();
    // A count named "puzzles" has no claim beside the grids that are there.
    best.retain(|&index| {
        fields[index].holds_grid() || matches!(slots[index].value, Value::Text(_))
    });
    best.into_iter().map(|index| &slots[index]).collect()
}

/// `{"0": puzzle, "1": solution}` is one record, and `{"0": {...}}` holds one.
fn is_numbered_collection(object: &Value<'_>, best: &[&Slot<'_, '_>]) -> bool {
    object.is_numbered() && (best.len() > 1 || best[0].steps.len() > 1)
}

/// Whether the puzzles lie at the same place in different members, which are then records that go
/// by their keys.
fn are_alike(best: &[&Slot<'_, '_>]) -> bool {
    let inner_path = |slot: &Slot<'_, '_>| -> Vec<_> {
        slot.steps[1..].iter().map(|step| step.label()).collect()
    };
    let first = inner_path(best[0]);
    let least = if first.is_empty() {
        MIN_NAMED_PUZZLES
    } else {
        2
    };
    best.len() >= least && best.iter().all(|slot| inner_path(slot) == first)
}

/// The names in `{"columns": [...], "data": [[...], ...]}`, which is pandas' layout `split`. A table
/// that is one grid is no such layout.
pub fn column_names(object: &Value<'_>) -> Option<Vec<String>> {
    let names = object.member(b"columns")?.items();
    let is_table = match object.member(b"data") {
        Some(data) => {
            let is_square = data.child_count() == names.len()
                && data.children().flat_map(Value::children).all(is_short);
            !is_square && data.items().iter().all(|row| matches!(row, Value::List(_)))
        }
        None => object.member(b"index").is_some(),
    };
    let has_names = !names.is_empty() && !names.iter().any(Value::is_group);
    (is_table && has_names).then(|| names.iter().map(|name| name.shown().into()).collect())
}

fn is_short(value: &Value<'_>) -> bool {
    !value.is_group() && value.shown().len() <= "null".len()
}
