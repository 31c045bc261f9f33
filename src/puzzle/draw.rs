//! Grids drawn with `-`, `|` and `+`.

use super::Grid;

const RULE: &str = "+-------+-------+-------+";

/// A sign to put before some cells, by their index.
pub type Marks = [(usize, char)];

/// The 13 lines of a boxed grid.
pub fn lines(grid: &Grid, marks: &Marks) -> Vec<String> {
    let signs = grid.to_ascii();
    let mut lines = vec![RULE.to_owned()];
    for row in 0..9 {
        let mut line = String::from("|");
        for column in 0..9 {
            let cell = row * 9 + column;
            line.push(mark_of(cell, marks));
            line.push(char::from(signs[cell]));
            if ends_a_box(column) {
                line.push_str(" |");
            }
        }
        lines.push(line);
        if ends_a_box(row) {
            lines.push(RULE.to_owned());
        }
    }
    lines
}

fn mark_of(cell: usize, marks: &Marks) -> char {
    match marks.iter().find(|&&(marked, _)| marked == cell) {
        Some(&(_, sign)) => sign,
        None => ' ',
    }
}

/// Whether a row or a column is the last of its three.
fn ends_a_box(line: usize) -> bool {
    line % 3 == 2
}

/// Captioned grids next to each other.
pub fn side_by_side(grids: &[(&str, Grid)], marks: &Marks) -> String {
    with_gap(3, grids, marks)
}

/// The same, with this many spaces between them.
pub fn with_gap(gap: usize, grids: &[(&str, Grid)], marks: &Marks) -> String {
    let mut panels = Vec::new();
    for &(caption, grid) in grids {
        let mut panel = vec![caption.to_owned()];
        panel.extend(lines(&grid, marks));
        panels.push(panel);
    }
    let width = RULE.len() + gap;
    let height = panels.first().map_or(0, Vec::len);
    let mut text = String::new();
    for row in 0..height {
        let mut line = String::new();
        for panel in &panels {
            line += &format!("{:width$}", panel[row]);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// A large grid with nine signs in each cell, in three rows of three.
pub fn with_notes(signs_of: impl Fn(usize) -> [u8; 9]) -> String {
    const WIDE_RULE: &str = "+---------------+---------------+---------------+\n";
    const GAP: &str = "|               |               |               |\n";

    let mut text = String::from(WIDE_RULE);
    for row in 0..9 {
        let cells: [[u8; 9]; 9] = std::array::from_fn(|column| signs_of(row * 9 + column));
        for first_sign in [0, 3, 6] {
            text.push('|');
            for (column, signs) in cells.iter().enumerate() {
                let three = String::from_utf8_lossy(&signs[first_sign..first_sign + 3]);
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
