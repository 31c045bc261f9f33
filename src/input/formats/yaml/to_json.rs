//! Rewrites YAML as JSON while it is read, with every value on the line that it had.

use super::nesting::Nesting;
use crate::grid::Shape;
use crate::input::cause::Cause;
use crate::input::options::{MAX_RECORD, too_long};
use crate::input::source::compression::Bytes;
use crate::input::source::stream::read_of_pieces;
use crate::input::tree::value::check_nesting;
use saphyr_parser::{Event, Parser, ScalarStyle};
use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const READ_SIZE: u64 = 1 << 13;

/// What anchors may hold in all. Since an alias repeats its anchor, a few lines could fill memory.
const MAX_ANCHORED: usize = 64 * MAX_RECORD;

pub fn as_json(text: Bytes) -> Bytes {
    let supply = SharedSupply::default();
    let mut parser = Parser::new_from_iter(characters(text, supply.clone()));
    let mut writer = JsonWriter {
        line: 1,
        ..JsonWriter::default()
    };
    let invalid = |cause: String| io::Error::other(Cause::from(cause));
    read_of_pieces(move |out| {
        let event = parser.next();
        // To the parser, a failure looks like the end of the text.
        if let Some(failure) = supply.take_failure() {
            return Err(failure);
        }
        let damaged = |error: saphyr_parser::ScanError| {
            invalid(format!(
                "the YAML is damaged on line {} ({})",
                error.marker().line(),
                error.info()
            ))
        };
        let Some((event, span)) = event.transpose().map_err(damaged)? else {
            return Ok(false);
        };
        writer
            .push(event, span.start.line(), out)
            .map_err(invalid)?;
        Ok(true)
    })
}

/// What the parser's characters cannot tell it.
#[derive(Default)]
struct CharacterSupply {
    failure: Option<io::Error>,
    /// The parser holds all of these in memory.
    bytes_since_event: usize,
}

#[derive(Clone, Default)]
struct SharedSupply(Arc<Mutex<CharacterSupply>>);

impl SharedSupply {
    fn lock(&self) -> MutexGuard<'_, CharacterSupply> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It is called after each event.
    fn take_failure(&self) -> Option<io::Error> {
        std::mem::take(&mut *self.lock()).failure
    }
}

/// `text` is UTF-8.
fn characters(mut text: Bytes, supply: SharedSupply) -> impl Iterator<Item = char> + Send {
    let mut bytes = Vec::new();
    let pieces = std::iter::from_fn(move || {
        let mut supply = supply.lock();
        match text.by_ref().take(READ_SIZE).read_to_end(&mut bytes) {
            Ok(count) if supply.bytes_since_event <= MAX_RECORD => {
                supply.bytes_since_event += count
            }
            Ok(_) => supply.failure = Some(io::Error::other(Cause::from(too_long(MAX_RECORD)))),
            Err(failure) => supply.failure = Some(failure),
        }
        let whole = bytes
            .utf8_chunks()
            .next()
            .filter(|_| supply.failure.is_none())?
            .valid();
        let piece: Vec<_> = whole.chars().collect();
        bytes.drain(..whole.len());
        Some(piece).filter(|piece| !piece.is_empty())
    });
    pieces.fuse().flatten()
}

#[derive(Default)]
struct JsonWriter {
    line: usize,
    nesting: Nesting,
    /// The JSON of each anchor, which grows while its collection is open.
    anchors: HashMap<usize, Vec<u8>>,
    anchored_bytes: usize,
}

impl JsonWriter {
    fn push(&mut self, event: Event<'_>, line: usize, out: &mut Vec<u8>) -> Result<(), String> {
        let place = self.nesting.place();
        let (json, anchor) = match &event {
            Event::Scalar(text, style, anchor, _) => {
                let is_plain = *style == ScalarStyle::Plain && !place.is_key();
                let plain = plain_value(text, !place.is_mapping).filter(|_| is_plain);
                let json = plain.map_or_else(
                    || serde_json::Value::from(&**text).to_string(),
                    String::from,
                );
                (json.into_bytes(), *anchor)
            }
            Event::Alias(anchor) => {
                let is_closed = self.nesting.open.iter().all(|it| it.anchor != *anchor);
                let json = self.anchors.get(anchor).filter(|_| is_closed);
                (json.ok_or("an alias of the YAML holds itself")?.clone(), 0)
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if place.is_key() => {
                return Err("a key of the YAML is no text".into());
            }
            Event::SequenceStart(..) => (b"[".into(), 0),
            Event::MappingStart(..) => (b"{".into(), 0),
            Event::SequenceEnd | Event::MappingEnd => {
                self.write(if place.is_mapping { b"}" } else { b"]" }, 0, out)?;
                self.nesting.follow(&event);
                return Ok(());
            }
            // Documents follow each other as values do, and their anchors end with them.
            _ => {
                self.anchors.clear();
                self.anchored_bytes = 0;
                return self.write(b" ", 0, out);
            }
        };
        if place.nodes > 0 {
            self.write(
                if place.is_mapping && !place.is_key() {
                    b":"
                } else {
                    b","
                },
                0,
                out,
            )?;
        }
        out.resize(out.len() + line.saturating_sub(self.line), b'\n');
        self.line = self.line.max(line);
        self.nesting.follow(&event);
        check_nesting(self.nesting.open.len().saturating_sub(1))?;
        self.write(&json, anchor, out)
    }

    /// It goes to `own_anchor` too, and to that of each open collection.
    fn write(&mut self, json: &[u8], own_anchor: usize, out: &mut Vec<u8>) -> Result<(), String> {
        out.extend_from_slice(json);
        let anchors = self
            .nesting
            .open
            .iter()
            .map(|it| it.anchor)
            .chain([own_anchor]);
        for anchor in anchors.filter(|&anchor| anchor > 0) {
            let anchored = self.anchors.entry(anchor).or_default();
            anchored.extend_from_slice(json);
            self.anchored_bytes += json.len();
            if anchored.len() > MAX_RECORD || self.anchored_bytes > MAX_ANCHORED {
                return Err("the anchors of the YAML hold more than their limit".into());
            }
        }
        Ok(())
    }
}

/// The JSON of a scalar without quotes, unless that is a string. To YAML, `530070000` is a number,
/// but in a list it is rather a row, and a longer one is a grid.
fn plain_value(text: &str, is_item: bool) -> Option<&str> {
    let may_be_cells = text.len() >= Shape::MIN_SIDE.pow(2) && !text.contains('.')
        || Shape::of_cells(text.len()).is_some()
        || is_item && Shape::of_side(text.len()).is_some();
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some("null"),
        "true" | "True" | "TRUE" => Some("true"),
        "false" | "False" | "FALSE" => Some("false"),
        _ => Some(text).filter(|_| !may_be_cells && text.parse::<serde_json::Number>().is_ok()),
    }
}
