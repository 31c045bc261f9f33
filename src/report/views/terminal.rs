//! A document as plain text.

use super::document::{Document, Part};
use crate::puzzle::Grid;
use crate::puzzle::draw::side_by_side;
use crate::support::text::wrapped;

pub fn drawn(grids: &[(String, Grid)]) -> String {
    side_by_side(
        &grids
            .iter()
            .map(|(caption, grid)| (caption.as_str(), *grid))
            .collect::<Vec<_>>(),
        &[],
    )
}

pub fn render(document: &Document) -> String {
    let mut blocks = vec![wrapped(&document.conclusion, "")];
    blocks.extend(
        document
            .warnings
            .iter()
            .map(|warning| wrapped(&format!("Warning: {warning}"), "  ")),
    );
    blocks.extend(document.parts.iter().filter_map(|part| {
        Some(match part {
            Part::Heading(text) => {
                format!("\n{text}\n{}\n", "=".repeat(text.chars().count().min(80)))
            }
            Part::Subheading(text) => format!("{text}\n{}\n", "-".repeat(text.len())),
            Part::Text(text) => wrapped(text, ""),
            Part::Table(table) => table.to_text(),
            Part::Command(line) => format!("  {line}\n"),
            Part::Grids(solver, grids) => format!("{solver}\n{}", drawn(grids)),
            Part::Charts(_) => return None,
        })
    }));
    blocks.join("\n")
}
