//! The accuracy of a collection's answers, in words.

use crate::dataset::accuracy::Accuracy;
use crate::dataset::totals::Totals;
use crate::table::{MISSING, Table};
use crate::text::{counted, grouped, percent};

pub fn lines(totals: &Totals) -> Vec<String> {
    let all = totals.accuracy;
    let mut lines = Vec::new();
    if all.puzzles() > 0 {
        lines.push(format!("\n{}", by_clues(totals).to_text()));
        let [solved, interval, cells] = figures(all);
        lines.push(format!(
            "puzzle accuracy: {solved} (95% interval: {interval})"
        ));
        lines.push(format!("accuracy on blank cells: {cells}"));
    }
    let mut total = format!(
        "{}: {} solved, {} wrong, {} malformed",
        counted(all.puzzles(), "answer"),
        grouped(all.solved()),
        grouped(all.wrong()),
        grouped(all.malformed())
    );
    let left_out = totals.read.saturating_sub(all.puzzles());
    if left_out > 0 {
        total += &format!(
            "; {} left out, as the puzzle is at fault",
            grouped(left_out)
        );
    }
    lines.push(total);
    lines
}

fn by_clues(totals: &Totals) -> Table {
    let mut table = Table::new(
        &["clues", "puzzles", "solved", "95% interval", "blank cells"],
        &[],
    );
    for (clues, &accuracy) in &totals.accuracy_by_clues {
        let counts = [clues.to_string(), grouped(accuracy.puzzles())];
        table
            .rows
            .push(counts.into_iter().chain(figures(accuracy)).collect());
    }
    table
}

/// The share of puzzles, its interval, and the share of cells.
fn figures(accuracy: Accuracy) -> [String; 3] {
    let interval = accuracy.interval();
    [
        accuracy.share_solved().map(percent),
        interval.map(|range| format!("{} to {}", percent(*range.start()), percent(*range.end()))),
        accuracy.share_of_cells().map(percent),
    ]
    .map(|figure| figure.unwrap_or(MISSING.into()))
}
