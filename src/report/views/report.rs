//! What a report says, in order.

use super::charts;
use super::document::{Document, Part};
use super::summary::outcomes;
use super::table::{Table, at_least, ratio, throughput};
use crate::report::analysis::{
    Analysis, Bound, Comparison, Dataset, Figures, Lead, SlowPuzzle, Source,
};
use crate::results::Figure;
use crate::support::text::{
    counted, duration, grouped, percent, printable, rate, shell_line, significant,
};

const MAX_CLUE_ROWS: u8 = 12;

pub fn document(analysis: &Analysis) -> Document {
    let mut parts = Vec::new();
    if analysis.ranking.len() > 1 {
        parts.extend(ranking(analysis));
    }
    parts.extend(problems(analysis));
    for dataset in &analysis.datasets {
        parts.extend(section(analysis, dataset));
    }
    parts.push(Part::Heading(
        "How to read this, and how to run it again".into(),
    ));
    parts.push(Part::Text(format!(
        "Times are for one puzzle on one thread, inside the solver. ≥ and ≤ mark bounds, where a solver gave up. \
         Percentiles show the spread between puzzles, each at the median of its rounds; noise is how much whole \
         rounds differ. Intervals come from 1,000 resamplings of the puzzles, with seed {}.",
        analysis.seed
    )));
    parts.extend(analysis.sources.iter().flat_map(provenance));
    let Analysis {
        conclusion,
        warnings,
        solvers,
        ..
    } = analysis;
    Document {
        title: "Sudoku solver comparison",
        conclusion: conclusion.clone(),
        warnings: warnings.clone(),
        solvers: solvers.clone(),
        parts,
    }
}

/// The ratio and its interval. A bound has no interval.
fn ratio_cells(comparison: Option<&Comparison>, is_baseline: bool) -> [String; 2] {
    let interval = comparison.filter(|comparison| comparison.bound == Bound::Exact);
    [
        comparison.map_or(if is_baseline { "baseline" } else { "-" }.into(), ratio),
        interval.map_or("-".into(), |comparison| {
            comparison.interval.map(rate).join(" to ")
        }),
    ]
}

fn ranking(analysis: &Analysis) -> Vec<Part> {
    let mut table = Table::new(
        &["solver", "time ratio", "95% interval", "lead over the next"],
        &[0, 3],
    );
    for rank in &analysis.ranking {
        let [ratio, interval] = ratio_cells(rank.versus_baseline.as_ref(), true);
        let lead = rank.lead.map_or("", |lead| match lead {
            Lead::Clear => "clear",
            Lead::TooCloseToCall => "too close to call",
            Lead::Unknown => "unknown",
        });
        table
            .rows
            .push(vec![rank.solver.clone(), ratio, interval, lead.into()]);
    }
    let over = match &analysis.ranked_datasets[..] {
        [only] => format!("on {only}"),
        several => format!("as the geometric mean over {}", several.join(", ")),
    };
    vec![
        Part::Heading("Ranking".into()),
        Part::Text(format!(
            "Each solver's time over that of {}, on the same puzzles, {over}. Lower is faster.",
            analysis.baseline
        )),
        Part::Charts(vec![charts::ranking(analysis)]),
        Part::Table(table),
    ]
}

fn problems(analysis: &Analysis) -> Vec<Part> {
    let heading = Part::Heading("Wrong answers and disagreements".into());
    if analysis.problems.is_empty() {
        return vec![
            heading,
            Part::Text("None. Each run checked every solution and compared the counts.".into()),
        ];
    }
    let mut table = Table::new(
        &["solver", "where", "what", "why", "puzzle"],
        &[0, 1, 2, 3, 4],
    );
    table.rows.extend(analysis.problems.iter().map(|problem| {
        let place = format!("{}:{}", problem.dataset, problem.line);
        let note = problem.note.chars().take(240).collect();
        vec![
            problem.solver.clone(),
            place,
            problem.kind.into(),
            note,
            problem.puzzle.clone().unwrap_or_default(),
        ]
    }));
    let rest = analysis.problem_count - analysis.problems.len() as u64;
    let rest = (rest > 0).then(|| {
        Part::Text(format!(
            "And {} more, which the rows themselves hold.",
            grouped(rest)
        ))
    });
    [heading, Part::Table(table)]
        .into_iter()
        .chain(rest)
        .collect()
}

fn section(analysis: &Analysis, dataset: &Dataset) -> Vec<Part> {
    let share = |share: Option<f64>| share.map_or("-".into(), percent);
    let mut times = Table::new(
        &[
            "solver",
            "puzzles",
            "total",
            "mean",
            "median",
            "p90",
            "p99",
            "max",
            "puzzles/s",
        ],
        &[0],
    );
    let mut paired = Table::new(
        &[
            "solver",
            "time ratio",
            "95% interval",
            "won",
            "noise",
            "guesses",
            "no guess",
            "timing",
        ],
        &[0, 7],
    );
    for figures in &dataset.solvers {
        let Figures {
            total_ns,
            mean_ns,
            median_ns,
            p90_ns,
            p99_ns,
            max_ns,
            ..
        } = *figures;
        let mut row = vec![figures.solver.clone(), grouped(figures.puzzles)];
        row.extend(
            [total_ns, mean_ns, median_ns, p90_ns, p99_ns, max_ns]
                .map(|time| at_least(time, duration)),
        );
        row.push(throughput(mean_ns));
        times.rows.push(row);
        let [ratio, interval] = ratio_cells(
            figures.versus_baseline.as_ref(),
            figures.solver == analysis.baseline,
        );
        paired.rows.push(vec![
            figures.solver.clone(),
            ratio,
            interval,
            share(
                figures
                    .versus_baseline
                    .as_ref()
                    .and_then(|comparison| comparison.won),
            ),
            figures
                .round_noise
                .map_or("-".into(), |noise| format!("±{}", percent(noise))),
            at_least(figures.guesses, significant),
            share(figures.without_guess),
            figures
                .timing
                .iter()
                .map(|timing| timing.name())
                .collect::<Vec<_>>()
                .join(", "),
        ]);
    }
    let rounds = dataset
        .solvers
        .iter()
        .map(|figures| figures.rounds)
        .max()
        .unwrap_or(0)
        .max(1);
    let outcomes = outcomes(
        dataset
            .solvers
            .iter()
            .map(|figures| (&*figures.solver, figures.outcomes)),
    );
    let mut parts = vec![
        Part::Heading(dataset.name.clone()),
        Part::Text(format!(
            "In {}, {}.",
            counted(rounds as u64, "round"),
            outcomes.join("; ")
        )),
        Part::Table(times),
        Part::Table(paired),
        Part::Charts(charts::for_dataset(analysis, dataset)),
    ];
    parts.extend(by_clues(dataset).into_iter().flat_map(|table| {
        [
            Part::Subheading("Mean time by clue count"),
            Part::Table(table),
        ]
    }));
    let slow: Vec<_> = dataset
        .solvers
        .iter()
        .filter(|figures| !figures.slowest.is_empty())
        .collect();
    parts.extend((!slow.is_empty()).then_some(Part::Subheading("The slowest puzzles")));
    let captioned = |slow: &SlowPuzzle| {
        (
            format!(
                "line {}: {}",
                slow.line,
                at_least(Some(slow.time_ns), duration)
            ),
            slow.puzzle,
        )
    };
    parts.extend(slow.iter().map(|figures| {
        Part::Grids(
            figures.solver.clone(),
            figures.slowest.iter().map(captioned).collect(),
        )
    }));
    parts
}

fn by_clues(dataset: &Dataset) -> Option<Table> {
    let clues = || {
        dataset
            .solvers
            .iter()
            .flat_map(|figures| &figures.by_clues)
            .map(|group| group.clues)
    };
    let (fewest, most) = (clues().min()?, clues().max()?);
    let width = (most - fewest) / MAX_CLUE_ROWS + 1;
    let names: Vec<_> = ["clues", "puzzles"]
        .into_iter()
        .chain(dataset.solvers.iter().map(|figures| &*figures.solver))
        .collect();
    let mut table = Table::new(&names, &[]);
    for first in (fewest..=most).step_by(width.into()) {
        let last = most.min(first + width - 1);
        let sums = dataset.solvers.iter().map(|figures| {
            let groups = figures
                .by_clues
                .iter()
                .filter(|group| (first..=last).contains(&group.clues));
            groups.fold((0, 0.0, false), |(puzzles, ns, bound), group| {
                (
                    puzzles + group.puzzles,
                    ns + group.mean_ns.value * group.puzzles as f64,
                    bound || group.mean_ns.bound,
                )
            })
        });
        let Some(puzzles) = sums
            .clone()
            .map(|(puzzles, ..)| puzzles)
            .max()
            .filter(|&puzzles| puzzles > 0)
        else {
            continue;
        };
        let mut row = vec![
            if first == last {
                first.to_string()
            } else {
                format!("{first} to {last}")
            },
            grouped(puzzles),
        ];
        row.extend(sums.map(|(puzzles, ns, bound)| {
            at_least(
                (puzzles > 0).then(|| Figure {
                    value: ns / puzzles as f64,
                    bound,
                }),
                duration,
            )
        }));
        table.rows.push(row);
    }
    Some(table)
}

fn provenance(source: &Source) -> Vec<Part> {
    let Some(meta) = &source.meta else {
        return vec![Part::Text(format!(
            "{}: {}, with no meta file.",
            source.file,
            counted(source.rows, "row")
        ))];
    };
    let options = &meta.options;
    let mut lines = vec![format!(
        "{}: {}, from sudoku-bench {} at {}; limit {}, timeout {}, seed {}.",
        source.file,
        counted(source.rows, "row"),
        meta.version,
        meta.started,
        options.limit.map_or("all".into(), grouped),
        options
            .timeout_ns
            .map_or("none".into(), |ns| duration(ns as f64)),
        options.seed
    )];
    for machine in &meta.machines {
        let (cpu, os, simd, threads) = (
            &machine.cpu,
            &machine.os,
            &machine.simd,
            counted(machine.threads as u64, "thread"),
        );
        let line = format!(
            "Machine: {cpu}, {os}, {simd}, {threads} of {}.",
            counted(machine.cores as u64, "core")
        );
        if !lines.iter().any(|known| known.starts_with(&line)) {
            lines.push(format!(
                "{line} The clock has a step of {} ns and costs {} ns.",
                machine.clock_step_ns, machine.clock_cost_ns
            ));
        }
    }
    let inputs = meta.inputs.iter().map(|input| {
        format!(
            "{} (hash {})",
            input.name,
            input.hash.as_deref().unwrap_or("unknown")
        )
    });
    lines.push(format!(
        "Inputs: {}.",
        inputs.collect::<Vec<_>>().join(", ")
    ));
    lines.extend(
        meta.solvers
            .iter()
            .filter(|solver| !solver.command.is_empty())
            .map(|solver| {
                format!(
                    "{}, version {}: {}",
                    solver.name,
                    solver.version.as_deref().unwrap_or("unknown"),
                    shell_line(&solver.command)
                )
            }),
    );
    let command = (!meta.command.is_empty()).then(|| Part::Command(shell_line(&meta.command)));
    lines
        .iter()
        .map(|line| Part::Text(printable(line)))
        .chain(command)
        .collect()
}
