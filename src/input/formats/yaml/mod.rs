//! YAML. saphyr parses it, and it is read as the JSON that it stands for.

mod to_json;

use crate::input::cause::Cause;
use crate::input::options::Format;
use crate::input::record::form::{InputFormat, JsonRewrite, Likelihood, Probe, ReadAs};
use crate::input::record::split::Sample;
use saphyr_parser::{Event, Parser, ScalarStyle};

pub struct Yaml;

impl InputFormat for Yaml {
    fn choice(&self) -> Format {
        Format::Yaml
    }

    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        Likelihood::certain_if(has_structure(probe.sample))
    }

    fn open(&self, _: Probe<'_>) -> Result<ReadAs, Cause> {
        Ok(ReadAs::Json(JsonRewrite {
            name: "YAML",
            rewrite: to_json::as_json,
        }))
    }
}

/// What an open collection has had so far.
struct SeenCollection {
    is_mapping: bool,
    nodes: usize,
}

/// Nearly any text is valid YAML: `Puzzle 1: ...` is a key, a row of dashes is a list, and a grid
/// under a title is one long string. So the sample must have what lines and grids do not: entries
/// with several keys, a list or a block of text under a key, or a list of rows.
fn has_structure(sample: Sample<'_>) -> bool {
    let first = sample
        .lines()
        .map(<[u8]>::trim_ascii)
        .find(|line| !matches!(line, [] | [b'#' | b'%', ..]));
    let may_start = |line: &[u8]| {
        line.starts_with(b"-") || line.contains(&b':') && !matches!(line[0], b'[' | b'{')
    };
    let Some(text) = sample
        .text
        .utf8_chunks()
        .next()
        .filter(|_| first.is_some_and(may_start))
    else {
        return false;
    };
    let last_line = sample.lines().count();
    let mut open: Vec<SeenCollection> = Vec::new();
    let mut has_structure = false;
    let (mut has_puzzle_key, mut repeats_puzzle_key) = (false, false);
    for event in Parser::new_from_str(text.valid()) {
        let (event, span) = match event {
            Ok(event) => event,
            // The sample may end anywhere, also in a string that has started long before.
            Err(error)
                if !sample.at_end
                    && (error.marker().line() >= last_line
                        || error.info().contains("end of stream")) =>
            {
                break;
            }
            Err(_) => return false,
        };
        let is_key = open
            .last()
            .is_some_and(|it| it.is_mapping && it.nodes % 2 == 0);
        let is_under_key = !is_key && open.last().is_some_and(|it| it.is_mapping);
        match &event {
            Event::Scalar(text, ScalarStyle::Plain, ..)
                if span.end.line() > span.start.line() && is_drawing(text) =>
            {
                return false;
            }
            Event::Scalar(text, ..) if is_key => {
                has_structure |= open.len() > 1 && open[open.len() - 1].nodes > 0;
                if open.len() == 1 && text == "puzzle" {
                    repeats_puzzle_key |= std::mem::replace(&mut has_puzzle_key, true);
                }
            }
            Event::Scalar(_, ScalarStyle::Literal | ScalarStyle::Folded, ..) => {
                has_structure = true
            }
            Event::Scalar(text, ..) if !is_under_key && open.len() > 1 => {
                has_structure |= open[open.len() - 1].nodes > 0 && !text.contains(' ')
                    || open[open.len() - 2].is_mapping;
            }
            Event::DocumentStart(_) => has_puzzle_key = false,
            _ => {}
        }
        match event {
            Event::SequenceEnd | Event::MappingEnd => drop(open.pop()),
            Event::Scalar(..)
            | Event::Alias(_)
            | Event::SequenceStart(..)
            | Event::MappingStart(..) => {
                if let Some(parent) = open.last_mut() {
                    parent.nodes += 1;
                }
                if let Event::SequenceStart(..) | Event::MappingStart(..) = event {
                    let is_mapping = matches!(event, Event::MappingStart(..));
                    open.push(SeenCollection {
                        is_mapping,
                        nodes: 0,
                    });
                }
            }
            _ => {}
        }
    }
    (has_structure || has_puzzle_key) && !repeats_puzzle_key
}

/// As opposed to prose that was wrapped.
fn is_drawing(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_lowercase).count() * 2 < text.len()
}
