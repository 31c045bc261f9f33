//! A table of text, and the figures in it.

use crate::report::analysis::{Bound, Comparison};
use crate::results::Figure;
use crate::support::text::rate;
use comfy_table::{CellAlignment, presets};

pub struct Table {
    pub header: Vec<String>,
    /// The columns that hold words. The rest hold numbers, and are aligned right.
    pub word_columns: Vec<usize>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: &[&str], word_columns: &[usize]) -> Self {
        Self {
            header: header.iter().map(|&name| name.into()).collect(),
            word_columns: word_columns.into(),
            rows: Vec::new(),
        }
    }

    pub fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(&self.header)
            .add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((2, 0));
            if !self.word_columns.contains(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt() + "\n"
    }
}

/// A figure that would be higher if the solver had finished every puzzle.
pub fn at_least(figure: Option<Figure>, show: impl Fn(f64) -> String) -> String {
    figure.map_or("-".into(), |figure| {
        format!(
            "{}{}",
            if figure.bound { "≥" } else { "" },
            show(figure.value)
        )
    })
}

/// Puzzles a second on one thread, from a mean time.
pub fn throughput(mean_ns: Option<Figure>) -> String {
    mean_ns
        .filter(|mean| mean.value > 0.0)
        .map_or("-".into(), |mean| {
            format!(
                "{}{}",
                if mean.bound { "≤" } else { "" },
                rate(1e9 / mean.value)
            )
        })
}

pub fn ratio(comparison: &Comparison) -> String {
    match comparison.bound {
        Bound::Exact => rate(comparison.ratio),
        Bound::AtLeast => format!("≥{}", rate(comparison.ratio)),
        Bound::AtMost => format!("≤{}", rate(comparison.ratio)),
        Bound::Unknown => "unknown".into(),
    }
}
