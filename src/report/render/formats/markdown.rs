//! A document as Markdown.

use super::grids;
use crate::report::render::document::{DocPart, Document};
use crate::table::Table;

/// The characters that are markup anywhere in a line, in some dialect.
const MARKUP: &str = "\\`*_[]|#~$@";
const SHORTEST_FENCE: usize = 3;

pub fn render(document: &Document) -> String {
    let mut blocks = vec![
        format!("# {}\n", document.title),
        format!("{}\n", escaped(&document.conclusion)),
    ];
    for warning in &document.warnings {
        blocks.push(format!("> **Warning:** {}\n", escaped(warning)));
    }
    blocks.extend(document.parts.iter().filter_map(block));
    blocks.join("\n")
}

fn block(part: &DocPart) -> Option<String> {
    let block = match part {
        DocPart::Heading(text) => format!("## {}\n", escaped(text)),
        DocPart::Subheading(text) => format!("### {text}\n"),
        DocPart::Text(text) => format!("{}\n", escaped(text)),
        DocPart::Table(content) => table(content),
        DocPart::Command(line) => fenced("sh", line),
        DocPart::Grids { solver, grids } => {
            let drawing = fenced("text", &grids::as_text(grids));
            format!("{}\n\n{drawing}", escaped(solver))
        }
        DocPart::Folded(title, parts) => {
            let blocks: Vec<_> = parts.iter().filter_map(block).collect();
            if blocks.is_empty() {
                return None;
            }
            format!(
                "{}\n{}",
                block(&DocPart::Subheading(title))?,
                blocks.join("\n")
            )
        }
        DocPart::Charts(_) | DocPart::MainChart(_) => return None,
    };
    Some(block)
}

/// Text that stays text: no markup, HTML or link, no table cell cut in two, and no list.
fn escaped(text: &str) -> String {
    let block_marker = block_marker(text);
    let mut safe = String::new();
    for (at, c) in text.char_indices() {
        let makes_link = text[at..].starts_with("://");
        if MARKUP.contains(c) || block_marker == Some(at) || makes_link {
            safe.push('\\');
        }
        match c {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            _ => safe.push(c),
        }
    }
    safe
}

/// The place of a sign that would start a list, a rule or an underline, as in `1. ` or `---`.
fn block_marker(text: &str) -> Option<usize> {
    let from_marker = text.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    let after_marker = from_marker.strip_prefix(['-', '+', '=', '.', ')'])?;
    if after_marker.starts_with([' ', '-', '=']) {
        Some(text.len() - from_marker.len())
    } else {
        None
    }
}

fn table(table: &Table) -> String {
    let mut text = row(&table.header);
    for column in 0..table.header.len() {
        if table.holds_words(column) {
            text.push_str("|---");
        } else {
            text.push_str("|---:");
        }
    }
    text.push_str("|\n");
    for cells in &table.rows {
        text.push_str(&row(cells));
    }
    text
}

fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

/// The fence is longer than any run of backticks inside it, so that the text cannot close it.
fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(SHORTEST_FENCE.max(longest_run + 1));
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}
