//! The accuracy of a collection's answers, in words.

use crate::dataset::accuracy::Accuracy;
use crate::dataset::totals::Totals;
use crate::table::{MISSING, Table};
use crate::text::{counted, grouped, percent, printable};

pub fn lines(totals: &Totals, group_by: Option<&str>) -> Vec<String> {
    let all = totals.accuracy;
    let mut lines = Vec::new();
    if all.puzzles() > 0 {
        let table = match group_by {
            Some(column) => table(column, totals.accuracy_by_group.iter().cloned()),
            None => table(
                "clues",
                totals
                    .accuracy_by_clues
                    .iter()
                    .map(|(clues, &it)| (clues.to_string(), it)),
            ),
        };
        lines.push(format!("\n{}", table.to_text()));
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

fn table(column: &str, groups: impl Iterator<Item = (String, Accuracy)>) -> Table {
    let mut table = Table::new(
        &[
            &printable(column),
            "puzzles",
            "solved",
            "95% interval",
            "blank cells",
        ],
        &[],
    );
    for (value, accuracy) in groups {
        let value = if value.is_empty() {
            MISSING.into()
        } else {
            printable(&value)
        };
        let counts = [value, grouped(accuracy.puzzles())];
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
