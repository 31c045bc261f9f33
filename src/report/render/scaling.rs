//! What a report says about runs that differ only in their threads.

use super::charts;
use super::document::Part;
use super::table::Table;
use crate::report::analysis::{Report, Scaling};
use crate::text::{grouped, listed, rate};

pub fn parts(report: &Report) -> Vec<Part> {
    let mut parts = Vec::new();
    for scaling in report.scaling() {
        let solvers = listed(scaling.solvers());
        parts.extend([
            Part::Heading(format!("Threads: {solvers}")),
            Part::Text(
                "These runs differ only in their threads. Wall throughput is that of the whole \
                 run, with all its solvers, and with reading, checking and writing."
                    .into(),
            ),
            Part::Table(table(scaling)),
            Part::Charts(vec![charts::speed_up(scaling)]),
        ]);
    }
    parts
}

fn table(scaling: &Scaling) -> Table {
    let mut table = Table::new(&["file", "threads", "wall puzzles/s", "speed-up"], &[0]);
    for run in scaling.runs() {
        table.rows.push(vec![
            run.file().into(),
            grouped(run.threads() as u64),
            rate(run.puzzles_per_second()),
            rate(run.speed_up()),
        ]);
    }
    table
}
