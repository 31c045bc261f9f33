//! Reads the waiting rows again, one level of JSON at a time, so that numbers keep their digits.

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};

/// The members of an object, in their order, each with its value's JSON.
pub struct Members<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Members<'a> {
    pub fn of(json: &'a str) -> Option<Self> {
        serde_json::Deserializer::from_str(json)
            .deserialize_map(MembersVisitor)
            .ok()
    }

    /// `null` if there is none. Most objects have it at its `usual_place`.
    pub fn get(&self, name: &str, usual_place: usize) -> &'a str {
        let mut candidates = self.0.get(usual_place).into_iter().chain(&self.0);
        candidates
            .find(|(key, _)| key == name)
            .map_or("null", |(_, json)| json)
    }
}

pub fn items_of(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

pub fn for_each_row(
    mut rows: &File,
    mut visit: impl FnMut(&Members<'_>) -> io::Result<()>,
) -> io::Result<()> {
    rows.rewind()?;
    let (mut rows, mut line) = (BufReader::with_capacity(1 << 16, rows), String::new());
    while rows.read_line(&mut line)? > 0 {
        visit(
            &Members::of(&line).ok_or_else(|| io::Error::other("a record has no named fields"))?,
        )?;
        line.clear();
    }
    Ok(())
}

struct MembersVisitor;

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for MembersVisitor {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Members<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some((Key(name), value)) = object.next_entry::<_, &RawValue>()? {
            members.push((name, value.get()));
        }
        Ok(Members(members))
    }
}
