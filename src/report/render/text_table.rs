//! A table as plain text that fits a terminal.

use super::table::Table;
use crate::text::{COLUMNS, wrapped};
use comfy_table::{CellAlignment, presets};

/// The spaces before each column.
const GAP: u16 = 2;

impl Table {
    /// A table that is too wide goes on below, or is listed row by row if it has only words.
    pub fn to_text(&self) -> String {
        let all: Vec<usize> = (0..self.header.len()).collect();
        let widths = self.with_columns(&all).column_max_content_widths();
        let widths: Vec<usize> = widths
            .iter()
            .map(|&width| usize::from(width) + usize::from(GAP))
            .collect();
        let keys = all.iter().take_while(|&&column| self.holds_words(column));
        let keys = keys.count().max(1);
        if keys == all.len() && widths.iter().sum::<usize>() > COLUMNS {
            return self.row_by_row();
        }
        let pieces = pieces(&widths, keys).into_iter();
        let pieces = pieces.map(|columns| self.with_columns(&columns).trim_fmt() + "\n");
        pieces.collect::<Vec<_>>().join("\n")
    }

    fn with_columns(&self, columns: &[usize]) -> comfy_table::Table {
        let chosen = |cells: &[String]| -> Vec<String> {
            columns.iter().map(|&place| cells[place].clone()).collect()
        };
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(chosen(&self.header))
            .add_rows(self.rows.iter().map(|cells| chosen(cells)));
        for (&place, column) in columns.iter().zip(table.column_iter_mut()) {
            column.set_padding((GAP, 0));
            if !self.holds_words(place) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table
    }

    fn row_by_row(&self) -> String {
        let listed = |cells: &Vec<String>| -> String {
            let fields = self.header.iter().zip(cells);
            let fields = fields.filter(|(_, cell)| !cell.is_empty());
            fields
                .map(|(name, cell)| wrapped(&format!("{name}: {cell}"), "  "))
                .collect()
        };
        self.rows.iter().map(listed).collect::<Vec<_>>().join("\n")
    }
}

/// The columns of each piece: the first `keys`, which name the rows, and as many more as fit.
fn pieces(widths: &[usize], keys: usize) -> Vec<Vec<usize>> {
    let mut pieces = Vec::new();
    let mut piece: Vec<usize> = (0..keys).collect();
    for column in keys..widths.len() {
        let used: usize = piece.iter().map(|&place| widths[place]).sum();
        if piece.len() > keys && used + widths[column] > COLUMNS {
            pieces.push(piece.clone());
            piece.truncate(keys);
        }
        piece.push(column);
    }
    pieces.push(piece);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_goes_on_below_with_its_keys() {
        assert_eq!(pieces(&[10, 35, 35], 1), [[0, 1, 2]]);
        assert_eq!(pieces(&[10, 35, 36], 1), [[0, 1], [0, 2]]);
        assert_eq!(pieces(&[50, 50, 9, 9], 2), [[0, 1, 2], [0, 1, 3]]);
    }
}
