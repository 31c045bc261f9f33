//! The table of what outside programs cost in CPU time and memory.

use crate::bench::results::usage::Usage;
use crate::report::compare::report::Report;
use crate::report::render::cells::or_missing;
use crate::report::render::document::DocPart;
use crate::table::Table;
use crate::text::{duration, printable, significant};

const EXPLANATION: &str = "CPU time is that of all its processes in the whole run, with a \
    filter's start-up and repeats. Cores is that over the time for which they were waited for. \
    Memory is that of the largest process; ≤ marks one that ended before it could be measured more \
    closely.";

pub fn parts(report: &Report) -> Vec<DocPart> {
    let Some(table) = table(report) else {
        return Vec::new();
    };
    vec![
        DocPart::Heading("CPU time and memory of outside programs".into()),
        DocPart::Table(table),
        DocPart::Text(EXPLANATION.into()),
    ]
}

fn table(report: &Report) -> Option<Table> {
    let mut table = Table::new(&["program", "CPU time", "cores", "peak memory"], &[0]);
    for program in &report.usage {
        let name = match report.sources[..] {
            [_] => program.solver.clone(),
            _ => format!("{} ({})", program.solver, program.file),
        };
        table.rows.push(vec![
            printable(&name),
            duration(program.usage.cpu_ns as f64),
            or_missing(program.cores, |cores| format!("{cores:.2}")),
            peak_memory(program.usage),
        ]);
    }
    (!table.rows.is_empty()).then_some(table)
}

fn peak_memory(usage: Usage) -> String {
    let sign = if usage.peak_memory_is_bound {
        "≤"
    } else {
        ""
    };
    match usage.peak_memory_bytes as f64 {
        bytes @ ..999.5e6 => format!("{sign}{} MB", significant(bytes / 1e6)),
        bytes => format!("{sign}{} GB", significant(bytes / 1e9)),
    }
}
