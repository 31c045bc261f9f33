//! A document as Markdown.

use super::document::{Document, Part};
use super::table::Table;
use super::terminal::drawn;

/// Text that stays text: no markup, no HTML, no table cell cut in two, and no list or heading at its start.
fn escaped(text: &str) -> String {
    let start = text.len()
        - text
            .trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit())
            .len();
    let starts_block = text[start..].starts_with(['-', '+', '=', '.', ')'])
        && text[start + 1..].starts_with([' ', '-', '=']);
    let mut safe = String::new();
    for (at, c) in text.char_indices() {
        match c {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            _ if "\\`*_[]|#~$@".contains(c)
                || at == start && starts_block
                || text[at..].starts_with("://") =>
            {
                safe.extend(['\\', c])
            }
            _ => safe.push(c),
        }
    }
    safe
}

fn table(table: &Table) -> String {
    let row = |cells: &Vec<String>| {
        format!(
            "| {} |\n",
            cells
                .iter()
                .map(|cell| escaped(cell))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let rule: String = (0..table.header.len())
        .map(|column| {
            if table.word_columns.contains(&column) {
                "|---"
            } else {
                "|---:"
            }
        })
        .collect();
    format!(
        "{}{rule}|\n{}",
        row(&table.header),
        table.rows.iter().map(row).collect::<String>()
    )
}

/// A fence longer than any run of backticks inside it.
fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(3.max(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0)));
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

pub fn render(document: &Document) -> String {
    let mut blocks = vec![
        format!("# {}\n", document.title),
        format!("{}\n", escaped(&document.conclusion)),
    ];
    blocks.extend(
        document
            .warnings
            .iter()
            .map(|warning| format!("> **Warning:** {}\n", escaped(warning))),
    );
    blocks.extend(document.parts.iter().filter_map(|part| {
        Some(match part {
            Part::Heading(text) => format!("## {}\n", escaped(text)),
            Part::Subheading(text) => format!("### {text}\n"),
            Part::Text(text) => format!("{}\n", escaped(text)),
            Part::Table(rows) => table(rows),
            Part::Command(line) => fenced("sh", line),
            Part::Grids(solver, grids) => {
                format!("{}\n\n{}", escaped(solver), fenced("text", &drawn(grids)))
            }
            Part::Charts(_) => return None,
        })
    }));
    blocks.join("\n")
}
