//! Edits the schema that Arrow keeps in a Parquet file. It alone knows categories, time zones and
//! durations, and Polars reads only the columns that it names.
//!
//! It is a FlatBuffer, whose offsets point only forward. So the new list of fields goes after the
//! old buffer, and is followed by a copy of that, into which it points.

use super::value_type::ValueType;
use base64::prelude::{BASE64_STANDARD, Engine};

/// A marker and a length come before the buffer.
const PREFIX: usize = 8;
// The places of members in Arrow's tables `Message` and `Schema`.
const MESSAGE_HEADER: usize = 2;
const SCHEMA_FIELDS: usize = 1;
const SCHEMA_METADATA: usize = 2;

pub enum ArrowField {
    /// The old schema's field at this place.
    Kept(usize),
    New(String, ValueType),
}

/// Both are in Base64. `None` if the old one cannot be read.
pub fn with_fields(old: &str, fields: &[ArrowField], keeps_notes: bool) -> Option<String> {
    let old = BASE64_STANDARD.decode(old).ok()?;
    let mut buffer = Buffer(old.strip_prefix(&[0xff; 4])?.get(PREFIX - 4..)?.to_vec());
    let schema = buffer.follow(buffer.member(buffer.follow(0)?, MESSAGE_HEADER)?)?;
    let list_pointer = buffer.member(schema, SCHEMA_FIELDS)?;
    let old_list = buffer.follow(list_pointer)?;
    // Arrow prefers this copy of the file's other notes.
    if !keeps_notes
        && let Some(notes) = buffer
            .member(schema, SCHEMA_METADATA)
            .and_then(|it| buffer.follow(it))
    {
        buffer.0.get_mut(notes..notes + 4)?.fill(0);
    }
    let copy = buffer.0.clone();
    let pointers = buffer.push_list(list_pointer, fields.len());
    let copy_start = buffer.align();
    buffer.0.extend(copy);
    for (pointer, field) in pointers.into_iter().zip(fields) {
        match field {
            ArrowField::Kept(place) => {
                if *place >= buffer.word(old_list)? as usize {
                    return None;
                }
                buffer.point(
                    pointer,
                    copy_start + buffer.follow(old_list + 4 + 4 * place)?,
                );
            }
            ArrowField::New(name, value_type) => buffer.push_field(pointer, name, value_type),
        }
    }
    let length = u32::try_from(buffer.align()).ok()?;
    Some(BASE64_STANDARD.encode([&[0xff; 4][..], &length.to_le_bytes(), &buffer.0].concat()))
}

struct Buffer(Vec<u8>);

impl Buffer {
    fn word(&self, at: usize) -> Option<u32> {
        Some(u32::from_le_bytes(*self.0.get(at..)?.first_chunk()?))
    }

    fn half_word(&self, at: usize) -> Option<usize> {
        Some(u16::from_le_bytes(*self.0.get(at..)?.first_chunk()?).into())
    }

    fn follow(&self, pointer: usize) -> Option<usize> {
        pointer.checked_add(self.word(pointer)? as usize)
    }

    /// Where a table's member is. `None` if it is absent.
    fn member(&self, table: usize, place: usize) -> Option<usize> {
        let listing = table.checked_add_signed(-(self.word(table)?.cast_signed() as isize))?;
        let entry = listing + 4 + 2 * place;
        let offset = self.half_word(entry).filter(|&it| it > 0)?;
        (entry < listing + self.half_word(listing)?).then_some(table + offset)
    }

    fn align(&mut self) -> usize {
        self.0.resize(self.0.len().next_multiple_of(8), 0);
        self.0.len()
    }

    fn point(&mut self, pointer: usize, target: usize) {
        self.0[pointer..pointer + 4].copy_from_slice(&((target - pointer) as u32).to_le_bytes());
    }

    /// Each `push` appends something and points `pointer` at it. This returns the places of the items.
    fn push_list(&mut self, pointer: usize, count: usize) -> Vec<usize> {
        let start = self.align();
        self.point(pointer, start);
        self.0.extend((count as u32).to_le_bytes());
        self.0.resize(start + 4 + 4 * count, 0);
        (0..count).map(|item| start + 4 + 4 * item).collect()
    }

    /// Every member gets a word. Returns their places.
    fn push_table(&mut self, pointer: usize, members: &[Option<u32>]) -> Vec<usize> {
        let listing = self.align();
        let offsets = members
            .iter()
            .zip(1..)
            .map(|(it, word)| it.map_or(0, |_| 4 * word));
        let sizes = [4 + 2 * members.len(), 4 + 4 * members.len()];
        self.0.extend(
            sizes
                .into_iter()
                .chain(offsets)
                .flat_map(|it| (it as u16).to_le_bytes()),
        );
        let table = self.align();
        self.point(pointer, table);
        self.0.extend(((table - listing) as u32).to_le_bytes());
        self.0
            .extend(members.iter().flat_map(|it| it.unwrap_or(0).to_le_bytes()));
        (0..members.len())
            .map(|member| table + 4 + 4 * member)
            .collect()
    }

    fn push_text(&mut self, pointer: usize, text: &str) {
        let start = self.align();
        self.point(pointer, start);
        self.0.extend(
            (text.len() as u32)
                .to_le_bytes()
                .into_iter()
                .chain(text.bytes())
                .chain([0]),
        );
    }

    fn push_field(&mut self, pointer: usize, name: &str, value_type: &ValueType) {
        // The number of the type in Arrow's union, and the members of its table.
        let (number, settings, children): (u32, &[_], Vec<_>) = match value_type {
            ValueType::Integer => (2, &[Some(64), Some(1)], Vec::new()),
            ValueType::Float => (3, &[Some(2)], Vec::new()),
            ValueType::Bool => (6, &[], Vec::new()),
            ValueType::List(item) => (12, &[], vec![("element", &**item)]),
            ValueType::Struct(fields) if !fields.is_empty() => (
                13,
                &[],
                fields
                    .iter()
                    .map(|(name, it)| (name.as_str(), it))
                    .collect(),
            ),
            _ => (5, &[], Vec::new()),
        };
        // Its name, whether it is nullable, its type in two parts, its dictionary and its children.
        let members = self.push_table(
            pointer,
            &[Some(0), Some(1), Some(number), Some(0), None, Some(0)],
        );
        self.push_text(members[0], name);
        self.push_table(members[3], settings);
        for (pointer, (name, child)) in self
            .push_list(members[5], children.len())
            .into_iter()
            .zip(children)
        {
            self.push_field(pointer, name, child);
        }
    }
}
