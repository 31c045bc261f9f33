//! The classes that have been seen, each with where it was first, in 20 to 25 bytes a class.
//!
//! A general hash table doubles when it grows, and holds both halves meanwhile. This one is many
//! small tables, each of which grows by a quarter. They do that by taking further pages, as an
//! allocator would keep the outgrown arrays, which fit nothing that comes later.

use super::class::Class;
use crate::error::{Error, Result};
use std::sync::Arc;

/// With those that choose the table, 96 bits of a class's hash are kept.
const TABLE_BITS: u32 = 8;
/// The low bits of a slot hold a position. It counts from 1, so only an empty slot is 0.
const POSITION_BITS: u32 = 40;
const PAGE_SLOTS: usize = 64;

/// A line of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputLine {
    pub input: Arc<str>,
    pub line: u64,
    /// Whether it is in a collection that the job's own is held against.
    pub is_foreign: bool,
}

pub struct Seen {
    tables: Vec<HashTable>,
    /// A position is a line, counted through all inputs. These are the positions before each input,
    /// with its line 0.
    starts: Vec<(u64, InputLine)>,
    last_position: u64,
}

impl Seen {
    pub fn new() -> Self {
        Self {
            tables: (0..1 << TABLE_BITS).map(|_| HashTable::new()).collect(),
            starts: Vec::new(),
            last_position: 0,
        }
    }

    /// Where the class was seen first, unless that is here. Places must come in their order.
    pub fn first_place(&mut self, class: Class, here: &InputLine) -> Result<Option<InputLine>> {
        let position = self.position_of(here)?;
        let table = &mut self.tables[class.0 as usize % (1 << TABLE_BITS)];
        let first = table.insert(class.0 >> POSITION_BITS, position);
        Ok(first.map(|position| self.place_of(position)))
    }

    fn position_of(&mut self, place: &InputLine) -> Result<u64> {
        let is_same_input =
            |start: &InputLine| start.input == place.input && start.is_foreign == place.is_foreign;
        let start = match self.starts.last() {
            Some((position, start)) if is_same_input(start) => *position,
            _ => {
                self.starts.push((
                    self.last_position,
                    InputLine {
                        line: 0,
                        ..place.clone()
                    },
                ));
                self.last_position
            }
        };
        self.last_position = start + place.line;
        if self.last_position >> POSITION_BITS > 0 {
            return Err(Error::invalid(
                "the inputs have over a million million lines",
            ));
        }
        Ok(self.last_position)
    }

    fn place_of(&self, position: u64) -> InputLine {
        let input = self.starts.partition_point(|&(start, _)| start < position) - 1;
        let (start, place) = &self.starts[input];
        InputLine {
            line: position - start,
            ..place.clone()
        }
    }
}

/// Open addressing, at most four fifths full.
struct HashTable {
    pages: Vec<SlotPage>,
    filled: usize,
}

type SlotPage = Box<[u128; PAGE_SLOTS]>;

fn empty_page() -> SlotPage {
    Box::new([0; PAGE_SLOTS])
}

impl HashTable {
    fn new() -> Self {
        Self {
            pages: vec![empty_page()],
            filled: 0,
        }
    }

    fn slots(&self) -> usize {
        self.pages.len() * PAGE_SLOTS
    }

    /// Returns the position that the key already has, if it has one.
    fn insert(&mut self, key: u128, position: u64) -> Option<u64> {
        let slot = self.slot_for(key);
        if *slot != 0 {
            return Some(*slot as u64 % (1 << POSITION_BITS));
        }
        *slot = key << POSITION_BITS | u128::from(position);
        self.filled += 1;
        if self.filled * 5 > self.slots() * 4 {
            self.grow();
        }
        None
    }

    /// The one that has the key, or else the empty one where it belongs.
    fn slot_for(&mut self, key: u128) -> &mut u128 {
        let slots = self.slots();
        // Scaling keeps the keys in order, so that growing reads and writes from front to back.
        let mut at = ((u128::from(key as u64) * slots as u128) >> u64::BITS) as usize;
        while *self.slot(at) != 0 && *self.slot(at) >> POSITION_BITS != key {
            at = if at + 1 == slots { 0 } else { at + 1 };
        }
        self.slot(at)
    }

    fn slot(&mut self, at: usize) -> &mut u128 {
        &mut self.pages[at / PAGE_SLOTS][at % PAGE_SLOTS]
    }

    fn grow(&mut self) {
        let mut entries: Vec<u128> = Vec::with_capacity(self.filled);
        for page in &mut self.pages {
            entries.extend(page.iter().filter(|&&slot| slot != 0));
            page.fill(0);
        }
        let pages = self.pages.len() + (self.pages.len() / 4).max(1);
        self.pages.resize_with(pages, empty_page);
        for entry in entries {
            *self.slot_for(entry >> POSITION_BITS) = entry;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use xxhash_rust::xxh3::xxh3_128;

    #[test]
    fn every_class_is_found_again_where_it_was_first_in_under_26_bytes() {
        let place = |number: u64| InputLine {
            input: format!("input {}", number / 70_000).into(),
            line: number % 70_000 + 1,
            is_foreign: false,
        };
        let class = |number: u64| Class(xxh3_128(&number.to_le_bytes()));
        let mut seen = Seen::new();
        for number in 0..200_000 {
            assert_eq!(
                seen.first_place(class(number), &place(number)).unwrap(),
                None
            );
            if number > 60_000 && number % 1000 == 0 {
                let slots: usize = seen.tables.iter().map(HashTable::slots).sum();
                assert!(slots * size_of::<u128>() < 26 * number as usize);
            }
        }
        for number in 0..200_000 {
            let first = seen.first_place(class(number), &place(210_000 + number));
            assert_eq!(first.unwrap(), Some(place(number)));
        }
    }
}
