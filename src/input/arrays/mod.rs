//! Arrays as people paste them, JSON, and JSON Lines.

mod brackets;
mod decode;
mod shape;
mod walker;

use super::cells::is_grid_like;
use super::form::{Form, Frame};
use super::line_split::LineSplitter;
use super::sample::Sample;
use super::text::{is_comment, trimmed};
use brackets::{Next, Node, Parser};
use decode::{ValueDecoder, is_tuple};
use shape::Shape;
use std::sync::Arc;
use walker::Walker;

const LINES_TO_JUDGE: usize = 64;

pub fn document(column: Option<&str>) -> Form {
    Form {
        description: "arrays or JSON".into(),
        splitter: Box::new(Walker::default()),
        decoder: Arc::new(ValueDecoder::new(column)),
        frame: Frame {
            start: b"[\n".into(),
            between: ",\n",
            end: "]\n",
        },
    }
}

pub fn json_lines(column: Option<&str>) -> Form {
    Form {
        description: "JSON Lines".into(),
        splitter: Box::new(LineSplitter::for_json_lines()),
        decoder: Arc::new(ValueDecoder::new(column)),
        frame: Frame::lines(),
    }
}

/// Whether most lines are one bracketed record each, with no comma after it.
pub fn is_json_lines(sample: Sample<'_>) -> bool {
    let lines: Vec<_> = sample
        .lines()
        .map(trimmed)
        .filter(|line| !line.is_empty() && !is_comment(line))
        .take(LINES_TO_JUDGE)
        .collect();
    let Some(first) = lines.first() else {
        return false;
    };
    let opens_document = matches!(first.last(), Some(b'[' | b'{' | b',')) && !is_grid_like(first);
    let is_list_item = |line: &&[u8]| line.ends_with(b"},") || line.ends_with(b"],");
    if opens_document || lines.iter().any(is_list_item) {
        return false;
    }
    let is_record = |node: &Node<'_>| match Shape::of(node) {
        Shape::Grid | Shape::Entry => true,
        // A list on a file's only line is rather the whole document.
        Shape::Holder => lines.len() > 1 && is_tuple(node),
        _ => false,
    };
    let values = lines.iter().filter_map(|line| only_value(line));
    values.filter(is_record).count() * 2 >= lines.len()
}

/// The value that takes up the whole line, if there is one.
fn only_value(line: &[u8]) -> Option<Node<'_>> {
    let mut parser = Parser::new(line, 0);
    match parser.next(0) {
        Ok(Next::Node(node)) if node.bytes == (0..line.len()) && !parser.is_partial() => Some(node),
        _ => None,
    }
}
