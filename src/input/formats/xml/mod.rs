//! XML: OpenSudoku's `<game data="..."/>`, or any elements that hold a puzzle each.
//!
//! The sample is parsed into a `tree`, in which a `search` finds the element that is a record. The
//! splitter then cuts every element of that name.

mod events;
mod search;
mod split;
mod tree;

use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::field::grid_in_text;
use crate::input::cells::grid::Parsed;
use crate::input::options::Format;
use crate::input::record::fields::{Decoded, RecordField, Role};
use crate::input::record::form::{Decode, Form, Frame, InputFormat, Likelihood, Probe, ReadAs};
use crate::input::tree::decode::TreeDecoder;
use crate::input::tree::fields::datum_of;
use crate::input::tree::value::{Member, Value};
use search::path_to_record;
use split::{ElementSplitter, RecordElements};
use tree::Element;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

pub struct Xml;

impl InputFormat for Xml {
    fn choice(&self) -> Format {
        Format::Xml
    }

    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let start = probe.sample.text.trim_ascii_start();
        let starts_so = |mark: &str| {
            start
                .get(..mark.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(mark.as_bytes()))
        };
        // A web page has elements that are never closed.
        if !starts_so("<") || starts_so("<!doctype html") || starts_so("<html") {
            return Likelihood::No;
        }
        // Text that only starts with a tag, such as a post from a forum, may read well by lines.
        let has_puzzles = match form(probe) {
            Ok(form) => form
                .cut(probe.sample)
                .spans
                .into_iter()
                .any(|it| form.decoder.decode(&probe.sample.text[it.bytes]).is_ok()),
            Err(cause) => cause.remedy().is_some() || probe.wanted.is_any(),
        };
        match has_puzzles || is_opensudoku(start) {
            false if starts_so("<?xml") => Likelihood::Possible,
            is_xml => Likelihood::certain_if(is_xml),
        }
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        form(probe).map(ReadAs::from)
    }
}

fn is_opensudoku(text: &[u8]) -> bool {
    let has = |mark: &[u8]| memchr::memmem::find(text, mark).is_some();
    has(b"<opensudoku") || has(b"<game ") && (has(b" data=") || has(b" data ="))
}

fn form(probe: Probe<'_>) -> Result<Form, Cause> {
    let Probe {
        sample, notation, ..
    } = probe;
    let document = Element::document(sample.text)?;
    let path = (!is_opensudoku(sample.text)).then(|| path_to_record(&document, notation));
    let Some([_, around @ .., record]) = path.as_deref() else {
        return Ok(opensudoku(&document, notation));
    };
    let records = RecordElements::Named {
        name: record.name.clone(),
        depth: around.len(),
    };
    let splitter = ElementSplitter::new(records, notation);
    let spans = sample.cuts(&mut splitter.clone()).spans;
    let decoder = TreeDecoder::new(record_of, Vec::new(), probe, &spans)?;
    let name = format!("XML, a record in each <{}>", record.name);
    Ok(Form {
        frame: frame_in(around),
        ..decoder.into_form(Format::Xml, &name, &[], splitter)
    })
}

fn opensudoku(document: &Element, notation: &Notation) -> Form {
    // Version 2 keeps its games in folders.
    let root = document
        .children
        .iter()
        .find(|root| root.attribute("version") == Some("2"));
    let folder = root.and_then(|root| root.children.iter().find(|child| child.name == "folder"));
    let frame = match root.zip(folder) {
        Some((root, folder)) => frame_in(&[root, folder]),
        None => Frame {
            start: format!("{DECLARATION}<opensudoku>\n").into(),
            between: "\n",
            end: "</opensudoku>\n".into(),
        },
    };
    let splitter = ElementSplitter::new(RecordElements::Games, notation);
    let decoder = GameDecoder {
        notation: *notation,
    };
    let description = "OpenSudoku XML, puzzles in 'data'";
    Form {
        frame,
        ..Form::new(Format::Xml, description, notation, splitter, decoder)
    }
}

fn frame_in(around: &[&Element]) -> Frame {
    let starts: String = around
        .iter()
        .map(|element| format!("{}\n", element.start_tag))
        .collect();
    Frame {
        start: format!("{DECLARATION}{starts}").into(),
        between: "\n",
        end: around
            .iter()
            .rev()
            .map(|element| format!("</{}>\n", element.name))
            .collect(),
    }
}

fn first_element(text: &[u8]) -> Result<Element, Cause> {
    let first = Element::document(text)?.children.into_iter().next();
    Ok(first.ok_or("the element is damaged")?)
}

fn record_of<'a>(text: &'a [u8], _: &Notation) -> Result<Value<'a>, Cause> {
    Ok(first_element(text)?.to_value())
}

struct GameDecoder {
    notation: Notation,
}

impl Decode for GameDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let game = first_element(text)?;
        let data = game
            .attribute("data")
            .ok_or("the game has no data attribute")?;
        Ok(grid_in_text(data.as_bytes(), &self.notation)?.into())
    }

    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        _: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        let field = |member: &Member<'_>| {
            let datum = datum_of(&member.value);
            match member.name() {
                name if name == "data" => {
                    RecordField::new(Role::Puzzle.name(), Role::Puzzle, datum)
                }
                name => RecordField::new(name.into_owned(), Role::Other, datum),
            }
        };
        let game = record_of(text, notation).unwrap_or(Value::NULL);
        game.members().iter().map(field).collect()
    }
}
