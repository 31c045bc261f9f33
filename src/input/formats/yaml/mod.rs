//! YAML. saphyr parses it, and it is read as the JSON that it stands for.

mod nesting;
mod to_json;

use crate::input::cause::Cause;
use crate::input::options::Format;
use crate::input::record::form::{InputFormat, JsonRewrite, Likelihood, Probe, ReadAs};
use crate::input::record::split::Sample;
use nesting::Nesting;
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span};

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

/// Nearly any text is valid YAML: `Puzzle 1: ...` is a key, a row of dashes is a list, and a grid
/// under a title is one long string. So the sample must have what lines, grids and code do not.
#[derive(Default)]
struct YamlSigns {
    nesting: Nesting,
    /// A mapping with several keys inside something else, or a block of text.
    has_entries: bool,
    /// A list under a key, or a list of rows.
    has_lists: bool,
    /// The outermost keys `puzzle` of the present document. A second is no YAML, but the next line.
    puzzle_keys: usize,
}

impl YamlSigns {
    /// Returns whether the text may still be YAML.
    fn add(&mut self, event: &Event<'_>, span: Span) -> bool {
        let (depth, place) = (self.nesting.open.len(), self.nesting.place());
        match event {
            Event::Scalar(text, ScalarStyle::Plain, ..)
                if span.end.line() > span.start.line() && is_drawing(text) =>
            {
                return false;
            }
            Event::Scalar(_, ScalarStyle::Literal | ScalarStyle::Folded, ..) => {
                self.has_entries = true
            }
            Event::Scalar(text, ..) if depth == 1 => {
                self.puzzle_keys += usize::from(place.is_key() && text == "puzzle")
            }
            Event::Scalar(..) if place.is_key() => self.has_entries |= place.nodes > 0,
            Event::Scalar(text, ..) if depth > 1 && !place.is_mapping => {
                let is_under_key = self.nesting.open[depth - 2].is_mapping;
                self.has_lists |= is_under_key || place.nodes > 0 && !text.contains(' ');
            }
            Event::DocumentStart(_) => self.puzzle_keys = 0,
            _ => {}
        }
        self.nesting.follow(event);
        self.puzzle_keys < 2
    }
}

fn has_structure(sample: Sample<'_>) -> bool {
    let lines = || sample.lines().map(<[u8]>::trim_ascii);
    let first = lines().find(|line| !matches!(line, [] | [b'#' | b'%', ..]));
    let may_start = |line: &[u8]| {
        line.starts_with(b"-") || line.contains(&b':') && !matches!(line[0], b'[' | b'{')
    };
    let Some(text) = first
        .filter(|line| may_start(line))
        .and_then(|_| sample.text.utf8_chunks().next())
    else {
        return false;
    };
    // The sample may end anywhere, also in a string that has started long before.
    let is_cut = |error: &ScanError| {
        !sample.at_end
            && (error.marker().line() >= lines().count() || error.info().contains("end of stream"))
    };
    let mut signs = YamlSigns::default();
    for event in Parser::new_from_str(text.valid()) {
        match event {
            Ok((event, span)) if signs.add(&event, span) => {}
            Err(error) if is_cut(&error) => break,
            _ => return false,
        }
    }
    // Lists in brackets alone are read as the literals of any other language.
    let has_bullets = lines().any(|line| matches!(line, [b'-'] | [b'-', b' ', ..]));
    signs.has_entries || signs.has_lists && has_bullets || signs.puzzle_keys == 1
}

/// As opposed to prose that was wrapped.
fn is_drawing(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_lowercase).count() * 2 < text.len()
}
