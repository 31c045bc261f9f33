//! The named fields of a record that is a tree.

use super::Value;
use super::fields::{Chosen, Fields, Place};
use super::parse::Key;
use super::paths::follow;
use crate::input::notation::{Notation, is_missing};
use crate::input::record_fields::{Datum, RecordField, Role, numbered_name};
use crate::text::utf8_or_latin1;
use serde::de::{self, Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// One record, parsed.
pub struct Tree<'r, 'a> {
    pub text: &'a [u8],
    pub value: &'r Value<'a>,
    /// Of the items, if the record is a row under a header.
    pub names: &'r [String],
    pub notation: &'r Notation,
}

impl<'a> Tree<'_, 'a> {
    /// One for each child, after one for each grid that lies deeper.
    pub fn fields(&self, chosen: &Fields) -> Vec<RecordField<'a>> {
        let Fields::Some { puzzle, solution } = chosen else {
            let whole = datum_of(self.value);
            return vec![RecordField::new(Role::Puzzle.name(), Role::Puzzle, whole)];
        };
        let mut fields = self.children();
        let mut nested = Vec::new();
        nested.extend(self.mark(&mut fields, puzzle, Role::Puzzle));
        if let Some(solution) = solution {
            nested.extend(self.mark(&mut fields, solution, Role::Solution));
        }
        nested.extend(fields);
        nested
    }

    fn children(&self) -> Vec<RecordField<'a>> {
        let sources = serde_json::Deserializer::from_slice(self.text).deserialize_any(Sources);
        let sources = sources.unwrap_or_default();
        let is_json = sources.len() == self.value.child_count();
        let field = |(place, child)| {
            let name = self.own_name(place);
            let datum = match sources.get(place).filter(|_| is_json) {
                Some(source) => Datum::Json(RawValue::get(source).into()),
                None => datum_of(child),
            };
            RecordField::new(name.unwrap_or(numbered_name(place)), Role::Other, datum)
        };
        self.value.children().enumerate().map(field).collect()
    }

    fn own_name(&self, place: usize) -> Option<String> {
        match self.value.members().get(place) {
            Some(member) => Some(utf8_or_latin1(&member.key).into()),
            None => self.names.get(place).cloned(),
        }
    }

    /// Gives its role to the children that hold a grid. One that lies deeper gets a new field.
    fn mark(
        &self,
        fields: &mut [RecordField<'a>],
        chosen: &Chosen,
        role: Role,
    ) -> Option<RecordField<'a>> {
        let paths: Vec<_> = match &chosen.place {
            Place::At(steps) => vec![&steps[..]],
            Place::Cells { steps, .. } => steps.chunks(1).collect(),
        };
        for steps in &paths {
            let value = follow(self.value, steps, self.notation)?;
            let mut children = self.value.children();
            let Some(place) = children.position(|child| std::ptr::eq(child, value)) else {
                return Some(RecordField {
                    is_nested: true,
                    ..RecordField::new(role.name(), role, datum_of(value))
                });
            };
            fields[place].role = role;
            if paths.len() == 1 && self.own_name(place).is_none() {
                fields[place].name = role.name().into();
            }
        }
        None
    }
}

pub fn datum_of(value: &Value<'_>) -> Datum<'static> {
    match value {
        Value::Text(text) => Datum::Text(utf8_or_latin1(text).into_owned().into()),
        _ => Datum::Json(json_of(value).into()),
    }
}

fn json_of(value: &Value<'_>) -> String {
    let string = |text: &[u8]| serde_json::Value::from(utf8_or_latin1(text)).to_string();
    match value {
        Value::Number(number) => number.to_string(),
        Value::Word(word) if is_missing(word) => "null".into(),
        Value::Word(word) => match &*utf8_or_latin1(word) {
            "true" | "True" | "TRUE" => "true".into(),
            "false" | "False" | "FALSE" => "false".into(),
            number if number.parse::<serde_json::Number>().is_ok() => number.into(),
            _ => string(word),
        },
        Value::Text(text) => string(text),
        Value::List(items) => {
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
struct Sources;

impl<'a> Visitor<'a> for Sources {
    type Value = Vec<&'a RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, list: A) -> Result<Self::Value, A::Error> {
        serde::Deserialize::deserialize(de::value::SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut sources = Vec::new();
        while object.next_key_seed(Key)?.is_some() {
            sources.push(object.next_value()?);
        }
        Ok(sources)
    }
}
