//! Grids drawn with `-`, `|` and `+`.

use super::Grid;

/// The 13 lines of a boxed grid.
pub fn lines(grid: &Grid) -> Vec<String> {
    let rule = || "+-------+-------+-------+".to_owned();
    let mut lines = vec![rule()];
    for (row, cells) in grid.to_ascii().chunks(9).enumerate() {
        let mut line = String::from("|");
        for triad in cells.chunks(3) {
            line.extend(triad.iter().flat_map(|&cell| [' ', char::from(cell)]));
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
pub fn side_by_side(grids: &[(&str, Grid)]) -> String {
    let columns: Vec<Vec<String>> =
        grids.iter().map(|(caption, grid)| [vec![(*caption).to_owned()], lines(grid)].concat()).collect();
    let mut text = String::new();
    for row in 0..columns.first().map_or(0, Vec::len) {
        let line: Vec<_> = columns.iter().map(|column| format!("{:25}", column[row])).collect();
        text += line.join("   ").trim_end();
        text.push('\n');
    }
    text
}
