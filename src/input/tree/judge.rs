//! Tells a record from a collection of records, and both from the data around them.

use super::outline::{GridPart, Outline, has_cell_members};
use super::paths::{self, FieldSlot, is_conversation};
use super::roles::{self, Holds, may_name_a_puzzle, names_a_puzzle};
use super::value::{Member, Value};
use crate::grid::notation::Notation;
use crate::input::options::Wanted;
use std::collections::HashSet;

/// No row has more fields, so an object or a list with more is a column or a collection.
pub const MAX_FIELDS: usize = 1500;

/// With fewer puzzles than this, an object is a record whose fields compete, and no collection.
const MIN_NAMED_PUZZLES: usize = 3;

/// Where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Outermost,
    Item,
    /// Under a key, or in a variable.
    Named,
}

pub enum Judgement {
    Record,
    Collection(ChildrenRead),
    Nothing,
}

/// Which children of a collection are read.
#[derive(Clone)]
pub enum ChildrenRead {
    /// Each is a record, if perhaps a damaged one.
    Records,
    /// Only the one with this key.
    Only(String),
    /// Only `data`, whose items are records.
    Table,
    /// Each is judged. It has the most that any of them holds.
    Mixed(Holds),
    None,
}

/// `wanted` is what is left of the user's path to the puzzle.
pub fn judge(
    outline: &Outline<'_, '_>,
    standing: Standing,
    wanted: Option<&str>,
    notation: &Notation,
) -> Judgement {
    match outline.value {
        _ if outline.is_grid() => Judgement::Record,
        Value::List(_) => judge_list(outline, standing, wanted, notation),
        Value::Object(_) => judge_object(outline, standing, wanted, notation),
        _ if outline.has_grids() => Judgement::Collection(ChildrenRead::Mixed(Holds::Other)),
        _ => Judgement::Nothing,
    }
}

fn judge_list(
    list: &Outline<'_, '_>,
    standing: Standing,
    wanted: Option<&str>,
    notation: &Notation,
) -> Judgement {
    // Even if all of them are damaged, the items of the outermost list are worth a look.
    if !list.has_grids() && standing != Standing::Outermost {
        return Judgement::Nothing;
    }
    if is_conversation(list.value) || (standing == Standing::Item && is_table_row(list, wanted)) {
        return Judgement::Record;
    }
    for item in &list.children {
        match judge(item, Standing::Item, wanted, notation) {
            Judgement::Record => return Judgement::Collection(ChildrenRead::Records),
            Judgement::Collection(_) => {
                return Judgement::Collection(ChildrenRead::Mixed(list.within));
            }
            Judgement::Nothing => {}
        }
    }
    Judgement::Nothing
}

/// Whether the items of a list are the fields of one record, as in `["name", puzzle, solution]`.
fn is_table_row(list: &Outline<'_, '_>, wanted: Option<&str>) -> bool {
    let items = &list.children;
    let count = |holds: Holds| items.iter().filter(|item| item.holds == holds).count();
    let is_flat = items.iter().all(|item| item.is_grid() || !item.has_grids());
    let names_item = wanted.is_some_and(|wanted| wanted.parse::<usize>().is_ok());
    let has_number = items.iter().any(|item| item.value.is_number());
    let has_one_grid = items
        .iter()
        .filter(|item| item.part == GridPart::Whole)
        .count()
        == 1;
    let has_one_puzzle = count(Holds::Puzzle) == 1 && count(Holds::FullGrid) <= 1;
    (2..=MAX_FIELDS).contains(&items.len())
        && is_flat
        && (names_item || has_number || has_one_grid || has_one_puzzle)
}

fn judge_object(
    object: &Outline<'_, '_>,
    standing: Standing,
    wanted: Option<&str>,
    notation: &Notation,
) -> Judgement {
    if standing == Standing::Outermost && column_names(object.value).is_some() {
        return Judgement::Collection(ChildrenRead::Table);
    }
    let members = || object.value.members().iter().zip(&object.children);
    let is_collection = |child: &Outline<'_, '_>, wanted: Option<&str>| {
        matches!(
            judge(child, Standing::Named, wanted, notation),
            Judgement::Collection(_)
        )
    };
    for (member, child) in members() {
        if let Some(rest) = wanted.and_then(|path| after_key(path, &member.name()))
            && is_collection(child, Some(rest).filter(|rest| !rest.is_empty()))
        {
            return Judgement::Collection(ChildrenRead::Only(member.name().into()));
        }
    }
    let is_damaged =
        |it: &Member<'_>| matches!(it.value, Value::Text(_)) && names_a_puzzle(&it.name());
    if !object.has_grids() && !object.value.members().iter().any(is_damaged) {
        return Judgement::Nothing;
    }
    if !object.has_grids() || has_cell_members(object.value, notation) {
        return Judgement::Record;
    }
    let slots = paths::slots(object, &[], notation);
    let best = contenders(&slots, wanted);
    let keys: HashSet<_> = best.iter().map(|slot| slot.steps[0].label()).collect();
    let collections: Vec<_> = members()
        .filter(|(member, child)| keys.contains(&*member.name()) && is_collection(child, wanted))
        .map(|(member, _)| member.name())
        .collect();
    let mixed = Judgement::Collection(ChildrenRead::Mixed(object.within));
    match &collections[..] {
        [key] if may_name_a_puzzle(key) => {
            Judgement::Collection(ChildrenRead::Only(key.to_string()))
        }
        [_, ..] => mixed,
        [] if standing == Standing::Item => Judgement::Record,
        [] if best.is_empty() => mixed,
        [] if is_numbered_collection(object.value, &best) => {
            Judgement::Collection(ChildrenRead::Records)
        }
        [] if are_alike(&best) => mixed,
        [] => Judgement::Record,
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
fn contenders<'s, 'o>(slots: &'s [FieldSlot<'o>], wanted: Option<&str>) -> Vec<&'s FieldSlot<'o>> {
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
        fields[index].holds_grid() || matches!(slots[index].outline.value, Value::Text(_))
    });
    best.into_iter().map(|index| &slots[index]).collect()
}

/// `{"0": puzzle, "1": solution}` is one record, and `{"0": {...}}` holds one.
fn is_numbered_collection(object: &Value<'_>, best: &[&FieldSlot<'_>]) -> bool {
    object.is_numbered() && (best.len() > 1 || best[0].steps.len() > 1)
}

/// Whether the puzzles lie at the same place in different members, which are then records that go
/// by their keys.
fn are_alike(best: &[&FieldSlot<'_>]) -> bool {
    let inner_path = |slot: &FieldSlot<'_>| -> Vec<_> {
        slot.steps[1..].iter().map(|step| step.label()).collect()
    };
    let first = inner_path(best[0]);
    // `p1` and `p2` are two puzzles, where `start` and `current` may be one game.
    let stem = |slot: &FieldSlot<'_>| slot.steps[0].label().replace(char::is_numeric, "");
    let are_numbered = best.iter().all(|slot| stem(slot) == stem(best[0]));
    let least = if first.is_empty() && !are_numbered {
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
                && data
                    .children()
                    .flat_map(Value::children)
                    .all(Value::is_short);
            !is_square && data.items().iter().all(|row| matches!(row, Value::List(_)))
        }
        None => object.member(b"index").is_some(),
    };
    let has_names = !names.is_empty() && !names.iter().any(Value::is_group);
    (is_table && has_names).then(|| names.iter().map(|name| name.shown().into()).collect())
}
