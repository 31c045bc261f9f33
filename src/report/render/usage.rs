//! What outside programs cost in CPU time and memory, and the warnings about them.

use super::document::Part;
use super::table::{Table, or_missing};
use crate::bench::results::usage::Usage;
use crate::report::analysis::{Report, Source};
use crate::text::{duration, printable, significant};
use serde::Serialize;

const EXPLANATION: &str = "CPU time is that of all its processes in the whole run, with a \
    filter's start-up and repeats. Cores is that over the time for which they were waited for. Memory is that of the \
    largest process; ≤ marks one that ended before it could be measured more closely.";

/// One outside program in one file.
#[derive(Serialize)]
pub struct Entry<'a> {
    solver: &'a str,
    file: &'a str,
    #[serde(flatten)]
    usage: Usage,
    cores: Option<f64>,
}

pub fn entries(report: &Report) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for source in report.sources() {
        for solver in source.meta.iter().flat_map(|meta| &meta.solvers) {
            if let Some(usage) = solver.usage
                && is_shown(report, &solver.name, source)
            {
                entries.push(Entry {
                    solver: &solver.name,
                    file: &source.file,
                    usage,
                    cores: usage.cores(),
                });
            }
        }
    }
    entries
}

fn is_shown(report: &Report, solver: &str, source: &Source) -> bool {
    let name = printable(solver);
    let labelled = format!("{name} ({})", source.file);
    let mut shown = report.solvers().iter();
    shown.any(|shown| *shown == name || *shown == labelled)
}

pub fn parts(report: &Report) -> Vec<Part> {
    let Some(table) = table(report) else {
        return Vec::new();
    };
    vec![
        Part::Heading("CPU time and memory of outside programs".into()),
        Part::Table(table),
        Part::Text(EXPLANATION.into()),
    ]
}

fn table(report: &Report) -> Option<Table> {
    let mut table = Table::new(&["program", "CPU time", "cores", "peak memory"], &[0]);
    for entry in entries(report) {
        let name = match report.sources() {
            [_] => entry.solver.into(),
            _ => format!("{} ({})", entry.solver, entry.file),
        };
        table.rows.push(vec![
            printable(&name),
            duration(entry.usage.cpu_ns as f64),
            or_missing(entry.cores, |cores| format!("{cores:.2}")),
            peak_memory(entry.usage),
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

pub fn several_cores(solver: &str, usage: Usage) -> String {
    format!(
        "{solver} used more than one core: {} of CPU time in {}. Its times do not compare with \
         those of one thread. Hold it to one core, with its own option or with taskset.",
        duration(usage.cpu_ns as f64),
        duration(usage.busy_ns as f64)
    )
}

pub fn given_up(solver: &str, cause: &str) -> String {
    format!(
        "{solver} was given up: it failed on its first puzzles, and then on an easy one ({cause}). \
         Its later rows were not tried. Look into it with solvers test."
    )
}
