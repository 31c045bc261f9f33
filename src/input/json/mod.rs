//! JSON documents of any size, and JSON Lines.
//!
//! serde_json reads every value. Where it cannot, the literal parser does, so that `NaN`, a trailing
//! comma or Python's quotes lose no record.

mod allowance;
pub mod by_column;
mod judge;
pub mod rows;
#[cfg(test)]
mod tests;
mod tokens;
mod walker;

use super::cause::Cause;
use super::form::{Form, Frame};
use super::line_split::LineSplitter;
use super::notation::Notation;
use super::options::Format;
use super::roles::{Holds, Wanted};
use super::sample::Sample;
use super::text::{is_comment, trimmed};
use super::values::Value;
use super::values::decode::{ValueDecoder, json_or_literal};
use super::values::look::{held_by, held_within};
use super::values::parse::{self, End, Parse};
use allowance::Allowance;
use judge::{Judge, Position, Verdict};
use std::sync::Arc;
use walker::Walker;

const LINES_TO_JUDGE: usize = 64;

/// No row has more fields, so an object or a list with more is a column or a collection.
const MAX_FIELDS: usize = 1500;

/// How much of a value is looked at to tell what it is.
const LOOK_AHEAD: usize = 1 << 19;

/// The first value of a document, as far as [`LOOK_AHEAD`], and where it starts.
struct Head<'a> {
    start: usize,
    parse: Parse<'a>,
}

impl<'a> Head<'a> {
    /// `None` if there is none, or if it is nested too deep.
    fn of(sample: Sample<'a>, notation: &Notation) -> Option<Self> {
        let start = first_bracket(sample)?;
        let text = &sample.text[start..];
        let parse =
            parse::first_value(&text[..text.len().min(LOOK_AHEAD)], false, notation).ok()?;
        Some(Self { start, parse })
    }
}

fn first_bracket(sample: Sample<'_>) -> Option<usize> {
    let start = tokens::after_filler(sample.text, 0, sample.at_end)?;
    matches!(sample.text[start..], [b'[' | b'{', ..]).then_some(start)
}

/// Whether the sample starts with a document, as opposed to a row of a grid or a note in brackets.
pub fn resembles(sample: Sample<'_>, notation: &Notation) -> bool {
    let Some(Head { start, parse }) = Head::of(sample, notation) else {
        return first_bracket(sample).is_some();
    };
    let is_object = |value: &Value<'_>| !value.members().is_empty();
    let has_keys = is_object(&parse.value) || parse.value.children().any(is_object);
    let holds_grids = held_within(&parse.value, notation) != Holds::Other;
    match parse.end {
        End::After(length) if has_keys && !holds_grids => {
            let next = tokens::after_filler(sample.text, start + length, sample.at_end);
            next.is_none_or(|next| matches!(sample.text[next..], [] | [b'[' | b'{', ..]))
        }
        End::After(_) => holds_grids && (parse.is_json || has_keys),
        End::NotYet | End::TooMany => parse.is_json || has_keys,
    }
}

pub fn document(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Result<Form, Cause> {
    let mut probe = Walker::new(wanted, notation);
    let spans = sample.spans(&mut probe);
    let route = probe.into_route();
    let wanted_inside = Wanted {
        puzzle: if spans.is_empty() {
            wanted.puzzle.clone()
        } else {
            route.wanted
        },
        solution: wanted
            .solution
            .as_deref()
            .map(|path| below(path, &route.keys).into()),
        ..*wanted
    };
    let head = Head::of(sample, notation);
    let names = head
        .and_then(|head| judge::column_names(&head.parse.value))
        .unwrap_or_default();
    let frame = frame_under(&names);
    let decoder = ValueDecoder::new(json_or_literal, &wanted_inside, notation);
    let decoder = decoder.under_header(names).fitted_to(sample, &spans)?;
    Ok(Form {
        format: Format::Arrays,
        description: decoder.description("JSON", &route.keys),
        splitter: Box::new(Walker::new(wanted, notation)),
        decoder: Arc::new(decoder),
        frame,
    })
}

/// The path without the keys that lead to the records, if it starts with them.
fn below<'a>(path: &'a str, keys: &[String]) -> &'a str {
    path.strip_prefix(&(keys.join(".") + ".")).unwrap_or(path)
}

fn frame_under(names: &[String]) -> Frame {
    if names.is_empty() {
        return Frame::array();
    }
    let names = serde_json::Value::from(names);
    Frame {
        start: format!("{{\"columns\": {names}, \"data\": [\n").into(),
        end: "]}\n".into(),
        ..Frame::array()
    }
}

pub fn lines(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Result<Form, Cause> {
    let spans = sample.spans(&mut LineSplitter::for_json_lines(notation));
    let decoder = ValueDecoder::new(json_or_literal, wanted, notation).fitted_to(sample, &spans)?;
    Ok(Form {
        format: Format::JsonLines,
        description: decoder.description("JSON Lines", &[]),
        splitter: Box::new(LineSplitter::for_json_lines(notation)),
        decoder: Arc::new(decoder),
        frame: Frame::lines(),
    })
}

/// Whether most lines are one bracketed record each, with no comma after it.
pub fn resembles_lines(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> bool {
    let lines: Vec<_> = sample
        .lines()
        .map(trimmed)
        .filter(|line| !line.is_empty() && !is_comment(line))
        .take(LINES_TO_JUDGE)
        .collect();
    let Some(first) = lines.first() else {
        return false;
    };
    let opens_document =
        matches!(first.last(), Some(b'[' | b'{' | b',')) && !notation.is_grid_like(first);
    let is_list_item = |line: &&[u8]| line.ends_with(b"},") || line.ends_with(b"],");
    if opens_document || lines.iter().any(is_list_item) {
        return false;
    }
    let judge = Judge { notation };
    let mut allowance = Allowance::new();
    let is_record = |value: &Value<'_>| {
        if !allowance.pay_for(value) {
            return lines.len() > 1;
        }
        // A file's only line is rather the whole document, unless it pairs a puzzle with a solution.
        let has_solution = value
            .items()
            .iter()
            .any(|item| held_by(item, notation) == Holds::FullGrid);
        let position = if lines.len() > 1 || has_solution {
            Position::Item
        } else {
            Position::Outermost
        };
        matches!(
            judge.verdict(value, position, wanted.puzzle.as_deref()),
            Verdict::Record
        )
    };
    let values = lines.iter().filter_map(|line| only_value(line, notation));
    values.filter(is_record).count() * 2 >= lines.len()
}

/// The array or object that takes up the whole line, if there is one.
fn only_value<'a>(line: &'a [u8], notation: &Notation) -> Option<Value<'a>> {
    if !matches!(line, [b'[' | b'{' | b'(', ..]) {
        return None;
    }
    let parse = parse::first_value(line, true, notation).ok()?;
    (parse.end == End::After(line.len())).then_some(parse.value)
}
