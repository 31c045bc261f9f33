//! Where a file's rows came from, and how to measure them again.

use crate::bench::results::meta::{InputMeta, Machine, Meta, SolverMeta};
use crate::report::load::loaded::SourceFile;
use crate::report::render::cells::{limit, timeout};
use crate::report::render::document::DocPart;
use crate::text::{counted, duration, printable, shell_line};

pub fn parts(source: &SourceFile) -> Vec<DocPart> {
    let file_and_rows = format!("{}: {}", source.file, counted(source.rows, "row"));
    let Some(meta) = &source.meta else {
        return vec![DocPart::Text(format!(
            "{file_and_rows}, with no meta file."
        ))];
    };
    let mut lines = vec![format!("{file_and_rows}, {}.", origin(meta))];
    lines.extend(machines(&meta.machines));
    lines.push(inputs(&meta.inputs));
    for solver in &meta.solvers {
        if !solver.command.is_empty() {
            lines.push(outside_program(solver));
            lines.extend(startup(solver));
        }
    }

    // A meta file can hold any text.
    let safe_text = |line: &String| DocPart::Text(printable(line));
    let mut parts: Vec<DocPart> = lines.iter().map(safe_text).collect();
    if !meta.command.is_empty() {
        parts.push(DocPart::Command(shell_line(&meta.command)));
    }
    parts
}

/// What an outside program's start costs, and whether its times include that.
fn startup(solver: &SolverMeta) -> Option<String> {
    let time = duration(solver.startup_ns? as f64);
    let place = match solver.warm_up {
        _ if solver.has_startup_in_times() => "included in each puzzle's time".into(),
        Some(puzzles) if solver.has_warm_up() => {
            let puzzles = counted(puzzles as u64, "puzzle");
            format!("with a warm-up on {puzzles}, not included in its times")
        }
        _ => "not included in its times".into(),
    };
    let name = printable(&solver.name);
    Some(format!("Start-up of {name}: {time}, {place}."))
}

fn origin(meta: &Meta) -> String {
    format!(
        "from sudoku-bench {} at {}; limit {}, timeout {}, seed {}",
        meta.version,
        meta.started,
        limit(meta.options.limit),
        timeout(meta.options.timeout_ns),
        meta.options.seed
    )
}

/// A line for each kind of machine. Each shard measures its clock anew, so clocks do not count.
fn machines(machines: &[Machine]) -> Vec<String> {
    let mut kinds = Vec::new();
    let mut lines = Vec::new();
    for machine in machines {
        let kind = machine_kind(machine);
        if kinds.contains(&kind) {
            continue;
        }
        lines.push(format!(
            "Machine: {kind}. The clock has a step of {} ns and costs {} ns.",
            machine.clock_step_ns, machine.clock_cost_ns
        ));
        kinds.push(kind);
    }
    lines
}

fn machine_kind(machine: &Machine) -> String {
    let Machine { cpu, os, simd, .. } = machine;
    let threads = counted(machine.threads as u64, "thread");
    let cores = counted(machine.cores as u64, "core");
    format!("{cpu}, {os}, {simd}, {threads} of {cores}")
}

fn inputs(inputs: &[InputMeta]) -> String {
    let with_hash = |input: &InputMeta| {
        let hash = input.hash.as_deref().unwrap_or("unknown");
        format!("{} (hash {hash})", input.name)
    };
    let inputs: Vec<String> = inputs.iter().map(with_hash).collect();
    format!("Inputs: {}.", inputs.join(", "))
}

fn outside_program(solver: &SolverMeta) -> String {
    let version = solver.version.as_deref().unwrap_or("unknown");
    let command = shell_line(&solver.command);
    format!("{}, version {version}: {command}", solver.name)
}
