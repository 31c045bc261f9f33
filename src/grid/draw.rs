//! Grids drawn with `-`, `|` and `+`.

use super::any_grid::AnyGrid;
use super::pencilmarks::Pencilmarks;
use super::shape::Shape;
use super::symbols::symbol_of;

/// Drawings stand next to each other as far as this width allows.
const WIDTH: usize = 80;

/// A character to put before some cells, by their index.
pub type CellMarks = [(usize, char)];

/// The lines of a boxed grid. Pencilmarks show each cell's candidates, as the forums draw them.
pub fn lines(grid: &AnyGrid, marks: &CellMarks) -> Vec<String> {
    let cells: Vec<_> = match grid {
        AnyGrid::Pencilmarks(pencilmarks) => candidate_words(pencilmarks),
        _ => (grid.digits().iter())
            .map(|&digit| char::from(symbol_of(digit)).to_string())
            .collect(),
    };
    boxed(grid.shape(), &cells, marks)
}

/// A cell that has no candidate is a dash, since a dot would say that it has all.
fn candidate_words(pencilmarks: &Pencilmarks) -> Vec<String> {
    let text = pencilmarks.to_string();
    let word = |cell: usize| match text[cell * 9..][..9].replace('.', "") {
        none if none.is_empty() => "-".to_owned(),
        some => some,
    };
    (0..81).map(word).collect()
}

/// Each column is as wide as its widest cell.
fn boxed(shape: Shape, cells: &[String], marks: &CellMarks) -> Vec<String> {
    let side = shape.side();
    let widest = |column: usize| cells[column..].iter().step_by(side).map(String::len).max();
    let widths: Vec<_> = (0..side).filter_map(widest).collect();

    let mut rule = String::from("+");
    for stack in widths.chunks(shape.box_columns()) {
        rule += &"-".repeat(stack.iter().sum::<usize>() + stack.len() + 1);
        rule.push('+');
    }

    let mut lines = vec![rule.clone()];
    for row in 0..side {
        let mut line = String::from("|");
        for (column, &width) in widths.iter().enumerate() {
            let cell = row * side + column;
            line += &format!("{}{:width$}", mark_of(cell, marks), cells[cell]);
            if (column + 1) % shape.box_columns() == 0 {
                line.push_str(" |");
            }
        }
        lines.push(line);
        if (row + 1) % shape.box_rows() == 0 {
            lines.push(rule.clone());
        }
    }
    lines
}

fn mark_of(cell: usize, marks: &CellMarks) -> char {
    match marks.iter().find(|&&(marked, _)| marked == cell) {
        Some(&(_, symbol)) => symbol,
        None => ' ',
    }
}

/// Captioned grids next to each other, or under each other where they would be too wide.
pub fn side_by_side(grids: &[(&str, &AnyGrid)], marks: &CellMarks) -> String {
    with_gap(3, grids, marks)
}

/// The same, with this many spaces between them.
pub fn with_gap(gap: usize, grids: &[(&str, &AnyGrid)], marks: &CellMarks) -> String {
    let mut text = String::new();
    // The lines of the grids that stand next to each other so far, all of one length.
    let mut adjacent: Vec<String> = Vec::new();
    for &(caption, grid) in grids {
        let mut panel = vec![caption.to_owned()];
        panel.extend(lines(grid, marks));
        let width = panel.iter().map(|line| line.chars().count()).max();
        let width = width.unwrap_or_default();
        let used = adjacent.first().map_or(0, |line| line.chars().count());
        if used + width > WIDTH || adjacent.len() != panel.len() {
            push_lines(&mut text, &adjacent);
            adjacent = vec![String::new(); panel.len()];
        }
        for (line, part) in adjacent.iter_mut().zip(panel) {
            *line += &format!("{part:0$}", width + gap);
        }
    }
    push_lines(&mut text, &adjacent);
    text
}

fn push_lines(text: &mut String, lines: &[String]) {
    for line in lines {
        text.push_str(line.trim_end());
        text.push('\n');
    }
}

/// A large 9x9 grid with nine symbols in each cell, in three rows of three.
pub fn with_notes(symbols_of: impl Fn(usize) -> [u8; 9]) -> String {
    const WIDE_RULE: &str = "+---------------+---------------+---------------+\n";
    const GAP: &str = "|               |               |               |\n";
    let ends_a_box = |line: usize| line % 3 == 2;

    let mut text = String::from(WIDE_RULE);
    for row in 0..9 {
        let cells: [[u8; 9]; 9] = std::array::from_fn(|column| symbols_of(row * 9 + column));
        for first_symbol in [0, 3, 6] {
            text.push('|');
            for (column, symbols) in cells.iter().enumerate() {
                let three = String::from_utf8_lossy(&symbols[first_symbol..first_symbol + 3]);
                text += &format!(" {three} ");
                if ends_a_box(column) {
                    text.push('|');
                }
            }
            text.push('\n');
        }
        text += if ends_a_box(row) { WIDE_RULE } else { GAP };
    }
    text
}
