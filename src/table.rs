//! A table of text, and its layout for a terminal.

use crate::text::{COLUMNS, wrapped};
use comfy_table::{CellAlignment, presets};

/// The cell of a figure that there is none of.
pub const MISSING: &str = "-";
/// The spaces before each column.
const GAP: u16 = 2;

pub struct Table {
    pub header: Vec<String>,
    word_columns: Vec<usize>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The columns with the indexes `word_columns` hold words. The rest hold numbers.
    pub fn new(header: &[&str], word_columns: &[usize]) -> Self {
        Self {
            header: header.iter().map(|&name| name.into()).collect(),
            word_columns: word_columns.into(),
            rows: Vec::new(),
        }
    }

    /// A table with no column of numbers.
    pub fn of_words(header: &[&str]) -> Self {
        let all: Vec<usize> = (0..header.len()).collect();
        Self::new(header, &all)
    }

    /// Makes the last column one of words too.
    pub fn with_words_last(mut self) -> Self {
        self.word_columns.push(self.header.len() - 1);
        self
    }

    /// Words are aligned left, and numbers right.
    pub fn holds_words(&self, column: usize) -> bool {
        self.word_columns.contains(&column)
    }

    /// The table as plain text. If it is too wide for a terminal, it goes on below, or is listed
    /// row by row if it has only words.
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
            columns.iter().map(|&index| cells[index].clone()).collect()
        };
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(chosen(&self.header))
            .add_rows(self.rows.iter().map(|cells| chosen(cells)));
        for (&index, column) in columns.iter().zip(table.column_iter_mut()) {
            column.set_padding((GAP, 0));
            if !self.holds_words(index) {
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
        let used: usize = piece.iter().map(|&index| widths[index]).sum();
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
