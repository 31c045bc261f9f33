//! Answers in JSON: a value on each line, one array, or one object.

use super::record::{AnswerRecord, AnswerRecords};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;
use std::io::{self, BufRead, Read};

/// Values that lie deeper are taken whole, as one text.
const MAX_DEPTH: usize = 8;

/// The keys that say who speaks in a message.
const SPEAKER_KEYS: [&str; 2] = ["role", "from"];

/// The members of an object in their order, as they are written: a grid may be a number of 81 digits.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// The members of an object, or the items of an array with their numbers from 1.
fn children(value: &RawValue) -> Vec<(String, &RawValue)> {
    match value.get().as_bytes()[0] {
        b'{' => serde_json::from_str(value.get()).map_or(Vec::new(), |Members(all)| all),
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or_default();
            (1..)
                .map(|number: u64| number.to_string())
                .zip(items)
                .collect()
        }
        _ => Vec::new(),
    }
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn text_of(value: &RawValue) -> String {
    match serde_json::from_str::<Option<String>>(value.get()) {
        Ok(text) => text.unwrap_or_default(),
        Err(_) => value.get().into(),
    }
}

/// Adds a field for each value that has no named parts, and is no list of several texts.
fn push_fields(record: &mut AnswerRecord, path: &str, value: &RawValue, depth: usize) {
    let parts = children(value);
    let is_long_text = |part: &RawValue| part.get().starts_with('"') && part.get().len() > 80;
    let has_fields = parts
        .iter()
        .any(|(_, part)| is_object(part) || is_long_text(part));
    if depth == MAX_DEPTH || !is_object(value) && !has_fields {
        return record.push(path.into(), text_of(value));
    }
    for (key, part) in parts {
        if SPEAKER_KEYS.contains(&&*key) {
            continue;
        }
        let speaker = (children(part).into_iter())
            .find(|(key, _)| !is_object(value) && SPEAKER_KEYS.contains(&&**key));
        let key = speaker.map_or(key, |(_, name)| text_of(name));
        let path = if path.is_empty() {
            key
        } else {
            format!("{path}.{key}")
        };
        push_fields(record, &path, part, depth + 1);
    }
}

fn record_of(value: &RawValue) -> AnswerRecord {
    let mut record = AnswerRecord::default();
    push_fields(&mut record, "", value, 0);
    record
}

/// A line that is no JSON, such as a Python literal, is an answer as it stands.
pub fn record_of_line(line: String) -> AnswerRecord {
    match serde_json::from_str(&line) {
        Ok(value) => record_of(value),
        Err(_) => AnswerRecord::whole(line),
    }
}

/// The items of one array, which is never held whole.
pub fn items(mut text: impl BufRead + Send + 'static) -> io::Result<AnswerRecords> {
    text.skip_until(b'[')?;
    let mut next = move || loop {
        match text.fill_buf()?.first() {
            Some(b',' | b' ' | b'\t' | b'\r' | b'\n') => text.consume(1),
            None | Some(b']') => return Ok(None),
            Some(_) => {
                let item: Box<RawValue> = Deserialize::deserialize(
                    &mut serde_json::Deserializer::from_reader(&mut text),
                )?;
                return Ok(Some(record_of(&item)));
            }
        }
    };
    Ok(Box::new(std::iter::from_fn(move || next().transpose())))
}

/// So many answers in one object: by column as pandas has it, in one list, or each under its own key.
pub fn members(text: impl Read, expected: usize) -> io::Result<AnswerRecords> {
    let document: Box<RawValue> = serde_json::from_reader(text)?;
    let members = children(&document);
    let mut columns: Vec<_> = members
        .iter()
        .map(|(name, it)| (name, children(it)))
        .collect();
    columns.retain(|(_, values)| values.len() == expected);
    let records: Vec<_> = if !columns.is_empty() {
        let record = |row: usize| {
            let mut record = AnswerRecord::default();
            for (name, values) in &columns {
                push_fields(&mut record, name, values[row].1, 1);
            }
            record
        };
        (0..expected).map(record).collect()
    } else if members.len() == expected {
        let record = |(key, value): &(String, &RawValue)| {
            let mut record = record_of(value);
            record
                .fields
                .iter_mut()
                .filter(|it| it.path.is_empty())
                .for_each(|it| it.path = "value".into());
            record.push("puzzle".into(), key.clone());
            record
        };
        members.iter().map(record).collect()
    } else {
        vec![record_of(&document)]
    };
    Ok(Box::new(records.into_iter().map(Ok)))
}
