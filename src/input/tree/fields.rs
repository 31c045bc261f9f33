//! The named fields of a record that is a tree.

use super::choose::{ChosenField, ChosenFields, GridPlace};
use super::json::JsonKey;
use super::paths::follow;
use super::value::Value;
use crate::grid::notation::{Notation, is_missing};
use crate::input::record::fields::{Datum, RecordField, Role, numbered_name};
use serde::de::{self, Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// One field for each child of a record, after one for each grid that lies deeper. `names` are those
/// of the items, if the record is a row under a header. Without `chosen`, the record is a bare grid.
pub fn fields_of<'a>(
    text: &'a [u8],
    record: &Value<'a>,
    names: &[String],
    chosen: Option<&ChosenFields>,
    notation: &Notation,
) -> Vec<RecordField<'a>> {
    let Some(chosen) = chosen else {
        return vec![RecordField::new(
            Role::Puzzle.name(),
            Role::Puzzle,
            datum_of(record),
        )];
    };
    let sources = serde_json::Deserializer::from_slice(text).deserialize_any(RawChildren);
    let sources = sources.ok().filter(|it| it.len() == record.child_count());
    let own_name = |place: usize| match record.members().get(place) {
        Some(member) => Some(member.name().into_owned()),
        None => names.get(place).cloned(),
    };
    let field = |(place, child): (usize, _)| {
        let datum = match &sources {
            Some(sources) => Datum::Json(sources[place].get().into()),
            None => datum_of(child),
        };
        RecordField::new(
            own_name(place).unwrap_or(numbered_name(place)),
            Role::Other,
            datum,
        )
    };
    let mut fields: Vec<_> = record.children().enumerate().map(field).collect();
    let mut nested = Vec::new();
    for (chosen, role) in [
        (Some(&chosen.puzzle), Role::Puzzle),
        (chosen.solution.as_ref(), Role::Solution),
    ] {
        let steps = match chosen.map(|it: &ChosenField| &it.place) {
            Some(GridPlace::At(steps)) if steps.len() > 1 => {
                nested.extend(follow(record, steps, notation).map(|value| RecordField {
                    is_nested: true,
                    ..RecordField::new(role.name(), role, datum_of(value))
                }));
                continue;
            }
            Some(GridPlace::At(steps) | GridPlace::Cells { steps, .. }) => steps,
            None => continue,
        };
        for place in steps
            .iter()
            .filter_map(|step| step.index_in(record, notation))
        {
            fields[place].role = role;
            if steps.len() == 1 && own_name(place).is_none() {
                fields[place].name = role.name().into();
            }
        }
    }
    nested.extend(fields);
    nested
}

pub fn datum_of(value: &Value<'_>) -> Datum<'static> {
    match value {
        Value::Text(text) => Datum::Text(String::from_utf8_lossy(text).into_owned().into()),
        _ => Datum::Json(json_of(value).into()),
    }
}

fn json_of(value: &Value<'_>) -> String {
    let string = |text: &[u8]| serde_json::Value::from(String::from_utf8_lossy(text)).to_string();
    match value {
        Value::Number(number) => number.to_string(),
        Value::Word(word) if is_missing(word) => "null".into(),
        Value::Word(word) => match &*String::from_utf8_lossy(word) {
            "true" | "True" | "TRUE" => "true".into(),
            "false" | "False" | "FALSE" => "false".into(),
            number if number.parse::<serde_json::Number>().is_ok() => number.into(),
            _ => string(word),
        },
        Value::Text(text) => string(text),
        Value::List(items) | Value::Statements(items) => {
            let items: Vec<_> = items.iter().map(json_of).collect();
            format!("[{}]", items.join(","))
        }
        Value::Object(members) => {
            let members: Vec<_> = (members.iter())
                .map(|member| format!("{}:{}", string(&member.key), json_of(&member.value)))
                .collect();
            format!("{{{}}}", members.join(","))
        }
    }
}

/// Takes the children of a JSON value as they are written, since a [`Value`] rounds its numbers.
struct RawChildren;

impl<'a> Visitor<'a> for RawChildren {
    type Value = Vec<&'a RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, list: A) -> Result<Self::Value, A::Error> {
        serde::Deserialize::deserialize(de::value::SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut sources = Vec::new();
        while object.next_key_seed(JsonKey)?.is_some() {
            sources.push(object.next_value()?);
        }
        Ok(sources)
    }
}
