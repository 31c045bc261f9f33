//! A document as plain text.

use super::grids;
use crate::report::render::document::{DocPart, Document};
use crate::text::{COLUMNS, wrapped};

pub fn render(document: &Document) -> String {
    let mut blocks = vec![wrapped(&document.conclusion, "")];
    for warning in &document.warnings {
        blocks.push(wrapped(&format!("Warning: {warning}"), "  "));
    }
    blocks.extend(document.parts.iter().filter_map(block));
    blocks.join("\n")
}

fn block(part: &DocPart) -> Option<String> {
    let block = match part {
        DocPart::Heading(text) => format!("\n{}", underlined(text, "=")),
        DocPart::Subheading(text) => underlined(text, "-"),
        DocPart::Text(text) => wrapped(text, ""),
        DocPart::Table(table) => table.to_text(),
        DocPart::Command(line) => continued(line),
        DocPart::Grids { solver, grids } => format!("{solver}\n{}", grids::as_text(grids)),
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

fn underlined(text: &str, sign: &str) -> String {
    let width = text.chars().count().min(COLUMNS);
    format!("{}{}\n", wrapped(text, ""), sign.repeat(width))
}

/// A command line, broken between its words so that a shell still reads it as one.
fn continued(command: &str) -> String {
    const CONTINUES: &str = " \\\n";
    let mut lines = Vec::new();
    let mut line = String::from(" ");
    for word in shell_words(command) {
        let length = line.chars().count() + word.chars().count() + CONTINUES.len();
        if length > COLUMNS && !line.trim().is_empty() {
            lines.push(line);
            line = "   ".into();
        }
        line += " ";
        line += word;
    }
    lines.push(line);
    lines.join(CONTINUES) + "\n"
}

/// The words of a line that is quoted with apostrophes, each as it stands there.
fn shell_words(command: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let mut is_escaped = false;
    let ends_word = |c: char| {
        if c == '\'' && !is_escaped {
            is_quoted = !is_quoted;
        }
        is_escaped = c == '\\' && !is_quoted;
        c == ' ' && !is_quoted
    };
    command.split(ends_word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_command_is_broken_only_between_words() {
        let quoted = format!(r"'it'\''s {}'", "a ".repeat(30));
        assert_eq!(
            continued(&format!("sudoku-bench run {quoted} --out rows.csv")),
            format!("  sudoku-bench run \\\n    {quoted} \\\n    --out rows.csv\n")
        );
    }
}
