//! What a report says about runs that differ only in their threads.

use crate::report::compare::report::Report;
use crate::report::render::charts;
use crate::report::render::document::DocPart;
use crate::report::stats::scaling::Scaling;
use crate::table::Table;
use crate::text::{grouped, listed, rate};

pub fn parts(report: &Report) -> Vec<DocPart> {
    let mut parts = Vec::new();
    for scaling in &report.scaling {
        let solvers = listed(&scaling.solvers);
        parts.extend([
            DocPart::Heading(format!("Threads: {solvers}")),
            DocPart::Text(
                "These runs differ only in their threads. Wall throughput is that of the whole \
                 run, with all its solvers, and with reading, checking and writing."
                    .into(),
            ),
            DocPart::Table(table(scaling)),
            DocPart::Charts(vec![charts::speed_up(scaling)]),
        ]);
    }
    parts
}

fn table(scaling: &Scaling) -> Table {
    let mut table = Table::new(&["file", "threads", "wall puzzles/s", "speed-up"], &[0]);
    for run in &scaling.runs {
        table.rows.push(vec![
            run.file.clone(),
            grouped(run.threads as u64),
            rate(run.puzzles_per_second),
            rate(run.speed_up),
        ]);
    }
    table
}
