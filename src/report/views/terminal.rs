//! A document as plain text.

use super::document::{Document, Part};
use super::grids;
use crate::support::text::wrapped;

/// A heading is never cut, but its underline stops at a terminal's width.
const LONGEST_UNDERLINE: usize = 80;

pub fn render(document: &Document) -> String {
    let mut blocks = vec![wrapped(&document.conclusion, "")];
    for warning in &document.warnings {
        blocks.push(wrapped(&format!("Warning: {warning}"), "  "));
    }
    blocks.extend(document.parts.iter().filter_map(block));
    blocks.join("\n")
}

fn block(part: &Part) -> Option<String> {
    let block = match part {
        Part::Heading(text) => format!("\n{}", underlined(text, "=")),
        Part::Subheading(text) => underlined(text, "-"),
        Part::Text(text) => wrapped(text, ""),
        Part::Table(table) => table.to_text(),
        Part::Command(line) => format!("  {line}\n"),
        Part::Grids { solver, grids } => format!("{solver}\n{}", grids::as_text(grids)),
        Part::Charts(_) => return None,
    };
    Some(block)
}

fn underlined(text: &str, sign: &str) -> String {
    let width = text.chars().count().min(LONGEST_UNDERLINE);
    format!("{text}\n{}\n", sign.repeat(width))
}
