//! Grids drawn with `-`, `|` and `+`.

use super::Grid;

/// A sign to put before some cells, by their index.
pub type Marks = [(usize, char)];

/// The 13 lines of a boxed grid.
pub fn lines(grid: &Grid, marks: &Marks) -> Vec<String> {
    let rule = || "+-------+-------+-------+".to_owned();
    let mut lines = vec![rule()];
    for (row, cells) in grid.to_ascii().chunks(9).enumerate() {
        let mut line = String::from("|");
        let mark = |column: usize| {
            marks
                .iter()
                .find(|mark| mark.0 == row * 9 + column)
                .map_or(' ', |mark| mark.1)
        };
        for stack in [0, 3, 6] {
            line.extend(
                (stack..stack + 3).flat_map(|column| [mark(column), char::from(cells[column])]),
            );
            line.push_str(" |");
        }
        lines.push(line);
        if row % 3 == 2 {
            lines.push(rule());
        }
    }
    lines
}

/// Captioned grids next to each other.
pub fn side_by_side(grids: &[(&str, Grid)], marks: &Marks) -> String {
    let columns: Vec<Vec<String>> = grids
        .iter()
        .map(|(caption, grid)| [vec![(*caption).to_owned()], lines(grid, marks)].concat())
        .collect();
    let mut text = String::new();
    for row in 0..columns.first().map_or(0, Vec::len) {
        let line: Vec<_> = columns
            .iter()
            .map(|column| format!("{:25}", column[row]))
            .collect();
        text += line.join("   ").trim_end();
        text.push('\n');
    }
    text
}

/// A large grid with up to nine signs in each cell, in three rows of three.
pub fn with_notes(signs: impl Fn(usize) -> [u8; 9]) -> String {
    let rule = format!("{}+\n", format!("+{}", "-".repeat(15)).repeat(3));
    let mut text = rule.clone();
    for row in 0..9 {
        for part in [0, 3, 6] {
            let cell = |column: usize| {
                String::from_utf8_lossy(&signs(row * 9 + column)[part..part + 3]).into_owned()
            };
            text.extend([0, 3, 6].map(|first| {
                format!(
                    "| {}  {}  {} ",
                    cell(first),
                    cell(first + 1),
                    cell(first + 2)
                )
            }));
            text += "|\n";
        }
        text += &if row % 3 == 2 {
            rule.clone()
        } else {
            rule.replace('-', " ").replace('+', "|")
        };
    }
    text
}
