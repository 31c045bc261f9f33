//! XML: OpenSudoku's `<game data="..."/>`, or any elements that hold a puzzle each.

mod events;
mod split;
mod tree;

use super::block::Decoded;
use super::cause::Cause;
use super::form::{Decode, Form, Frame, Parsed};
use super::notation::Notation;
use super::options::Format;
use super::record_fields::{RecordField, Role};
use super::roles::{Holds, Wanted};
use super::sample::Sample;
use super::to_grid;
use super::values::decode::ValueDecoder;
use super::values::look::held_within;
use super::values::record::datum_of;
use super::values::{Member, Value};
use split::{ElementSplitter, Records};
use std::sync::Arc;
use tree::Element;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// Whether the sample is markup, and no web page: those have elements that are never closed.
pub fn resembles(sample: Sample<'_>) -> bool {
    let start = sample.text.trim_ascii_start();
    let is_page = |mark: &str| {
        start
            .get(..mark.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
    };
    start.starts_with(b"<") && !["<!doctype html", "<html"].into_iter().any(is_page)
}

pub fn is_opensudoku(sample: Sample<'_>) -> bool {
    let has = |text: &[u8]| memchr::memmem::find(sample.text, text).is_some();
    let has_games = has(b"<game ") && (has(b" data=") || has(b" data ="));
    resembles(sample) && (has(b"<opensudoku") || has_games)
}

pub fn form(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Result<Form, Cause> {
    let document = Element::document(sample.text)?;
    let path = match is_opensudoku(sample) {
        true => None,
        false => path_to_record(&document, notation),
    };
    let Some([_, around @ .., record]) = path.as_deref() else {
        return Ok(opensudoku(&document, notation));
    };
    let records = Records::Named {
        name: record.name.clone(),
        depth: around.len(),
    };
    let mut splitter = ElementSplitter::new(records.clone(), notation);
    let spans = sample.spans(&mut splitter);
    let decoder = ValueDecoder::new(record_of, wanted, notation).fitted_to(sample, &spans)?;
    Ok(Form {
        format: Format::Xml,
        description: decoder.description(&format!("XML, a record in each <{}>", record.name), &[]),
        splitter: Box::new(ElementSplitter::new(records, notation)),
        decoder: Arc::new(decoder),
        frame: frame_in(around),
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
    Form {
        format: Format::Xml,
        description: "OpenSudoku XML, puzzles in 'data'".into(),
        splitter: Box::new(ElementSplitter::new(Records::Games, notation)),
        decoder: Arc::new(GameDecoder {
            notation: *notation,
        }),
        frame,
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

/// The elements from the document down to one record.
fn path_to_record<'a>(document: &'a Element, notation: &Notation) -> Option<Vec<&'a Element>> {
    let holds = held_within(&document.to_value(), notation);
    if holds == Holds::Other {
        return None;
    }
    let search = Search { notation, holds };
    search
        .deepest_repeat(document)
        .or_else(|| Some(search.only_record(document)))
}

struct Search<'a> {
    notation: &'a Notation,
    /// What a record holds: a puzzle, unless there are only full grids.
    holds: Holds,
}

impl Search<'_> {
    fn holders<'a>(&self, element: &'a Element) -> Vec<&'a Element> {
        let is_holder =
            |child: &&Element| held_within(&child.to_value(), self.notation) == self.holds;
        element.children.iter().filter(is_holder).collect()
    }

    /// The way to the innermost element that holds a puzzle, as a namesake beside it does.
    fn deepest_repeat<'a>(&self, element: &'a Element) -> Option<Vec<&'a Element>> {
        let holders = self.holders(element);
        let inner = holders
            .iter()
            .find_map(|holder| self.deepest_repeat(holder));
        let repeated = || {
            holders
                .windows(2)
                .find(|two| two[0].key() == two[1].key())
                .map(|two| vec![two[0]])
        };
        let mut path = inner.or_else(repeated)?;
        path.insert(0, element);
        Some(path)
    }

    /// With one puzzle in sight, its record is the first element on the way that has a namesake, or
    /// else the last that has the puzzle's fields.
    fn only_record<'a>(&self, document: &'a Element) -> Vec<&'a Element> {
        let mut path = vec![document];
        let mut element = document;
        while let Some(&holder) = self.holders(element).first() {
            let namesakes = element
                .children
                .iter()
                .filter(|child| child.key() == holder.key());
            let has_grid =
                |child: &&Element| held_within(&child.to_value(), self.notation) != Holds::Other;
            let is_field = element.children.iter().filter(has_grid).count() > 1
                || (path.len() > 2 && holder.to_value().text().is_some());
            let is_repeated = namesakes.count() > 1;
            if is_field && !is_repeated && path.len() > 1 {
                break;
            }
            path.push(holder);
            if is_repeated {
                break;
            }
            element = holder;
        }
        path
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
        Ok(to_grid::from_text(data.as_bytes(), &self.notation)?.into())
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
