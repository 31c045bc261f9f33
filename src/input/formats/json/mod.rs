//! Values in brackets: JSON documents of any size, and array literals with the code around them.
//!
//! One `walker` finds the records of both. serde_json then reads each record that is JSON, and the
//! literal parser any other. A table that is stored `by_column` is first turned into its `rows`.

mod by_column;
mod head;
mod rows;
#[cfg(test)]
mod tests;
mod walker;

pub use by_column::JsonByColumn;

use crate::input::cause::Cause;
use crate::input::options::{Format, Wanted};
use crate::input::record::form::{Form, Frame, InputFormat, Likelihood, Probe, ReadAs};
use crate::input::tree::decode::TreeDecoder;
use crate::input::tree::json::json_or_literal;
use crate::input::tree::judge::column_names;
use crate::input::tree::literal::filler_length;
use crate::input::tree::outline::Outline;
use crate::input::tree::value::Value;
use head::{DocumentHead, first_bracket};
use walker::Walker;

pub struct JsonDocument;

impl InputFormat for JsonDocument {
    fn choice(&self) -> Format {
        Format::Arrays
    }

    /// A row of a grid and a note in brackets also start with one, and are no document.
    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let Some(head) = DocumentHead::of(probe) else {
            return Likelihood::certain_if(first_bracket(probe.sample.text).is_some());
        };
        let is_object = |value: &Value<'_>| !value.members().is_empty();
        let has_keys = is_object(&head.value) || head.value.children().any(is_object);
        let Some(after) = head.after else {
            return Likelihood::certain_if(head.is_json || has_keys);
        };
        let next = filler_length(after).unwrap_or(after.len());
        let is_alone = matches!(after[next..], [] | [b'[' | b'{', ..]);
        // Prose may follow a document, but what shares its last line is a further field.
        let ends_line = is_alone || crate::input::text::has_line_end(&after[..next]);
        Likelihood::certain_if(match Outline::of(&head.value, probe.notation).has_grids() {
            true => ends_line && (head.is_json || has_keys),
            false => is_alone && has_keys,
        })
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let walker = Walker::new(probe.wanted, probe.notation);
        let mut scout = walker.clone();
        let spans = probe.sample.cuts(&mut scout).spans;
        let route = scout.route.unwrap_or_default();
        let way_there = route.keys.join(".") + ".";
        let below = |path: &String| path.strip_prefix(&way_there).unwrap_or(path).into();
        let wanted = &Wanted {
            puzzle: if spans.is_empty() {
                probe.wanted.puzzle.clone()
            } else {
                route.wanted
            },
            solution: probe.wanted.solution.as_ref().map(below),
            ..*probe.wanted
        };
        let names = DocumentHead::of(probe).and_then(|head| column_names(&head.value));
        let frame = names.as_deref().map_or_else(Frame::array, frame_under);
        let decoder = TreeDecoder::new(
            json_or_literal,
            names.unwrap_or_default(),
            Probe { wanted, ..probe },
            &spans,
        )?;
        let form = decoder.into_form(Format::Arrays, "JSON", &route.keys, walker);
        Ok(Form { frame, ..form }.into())
    }
}

fn frame_under(names: &[String]) -> Frame {
    let names = serde_json::Value::from(names);
    Frame {
        start: format!("{{\"columns\": {names}, \"data\": [\n").into(),
        end: "]}\n".into(),
        ..Frame::array()
    }
}

pub struct CodeLiterals;

impl InputFormat for CodeLiterals {
    fn choice(&self) -> Format {
        Format::Arrays
    }

    /// Bare puzzles, and plain strings outside all brackets, read better line by line.
    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let text = probe.sample.text;
        if !text.iter().any(|byte| b"[{(\"'".contains(byte)) {
            return Likelihood::No;
        }
        let mut scout = Walker::new(probe.wanted, probe.notation);
        let spans = probe.sample.cuts(&mut scout).spans;
        let is_in_brackets = scout.route.is_some_and(|route| route.depth > 0);
        let literals = spans.iter().filter(|span| match &text[span.bytes.clone()] {
            [b'[' | b'{' | b'(', ..] => true,
            [b'"' | b'\'', inside @ .., _] => {
                is_in_brackets || inside.iter().any(|byte| b"\"'\\".contains(byte))
            }
            _ => false,
        });
        let opens_array = matches!(text.trim_ascii_start(), [b'[', b'[', ..] | [b'{', ..]);
        match literals.count() * 2 > spans.len() || (opens_array && spans.is_empty()) {
            true => Likelihood::Possible,
            false => Likelihood::No,
        }
    }

    /// Code has no one layout, so each record shows where its puzzle is.
    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let walker = Walker::new(probe.wanted, probe.notation);
        let decoder = TreeDecoder::new(json_or_literal, Vec::new(), probe, &[])?;
        let form = decoder.into_form(Format::Arrays, "array literals", &[], walker);
        Ok(Form {
            frame: Frame::array(),
            ..form
        }
        .into())
    }
}
