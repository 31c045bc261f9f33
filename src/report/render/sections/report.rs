//! What a report says, in order.

use super::{dataset, overview, provenance, scaling, usage};
use crate::input::famous_name;
use crate::report::compare::ranking::{Lead, RankedSolver};
use crate::report::compare::report::Report;
use crate::report::load::problems::Problem;
use crate::report::render::cells::{interval, ratio_to_baseline};
use crate::report::render::charts;
use crate::report::render::document::{DocPart, Document};
use crate::stats::RESAMPLES;
use crate::table::Table;
use crate::text::grouped;

/// A crash's note can hold all that the program printed.
const NOTE_CHARS: usize = 240;

pub fn document(report: &Report) -> Document {
    let mut parts = overview::parts(report);
    parts.extend(scaling::parts(report));
    if report.ranking.len() > 1 {
        parts.extend(ranking(report));
    }
    parts.extend(problems(report));
    for dataset in &report.datasets {
        parts.extend(dataset::parts(report, dataset));
    }
    parts.extend(usage::parts(report));
    parts.extend(how_to_read(report));
    for source in &report.sources {
        parts.extend(provenance::parts(source));
    }
    Document {
        title: "Sudoku solver comparison",
        conclusion: report.conclusion(),
        warnings: report.warnings().iter().map(ToString::to_string).collect(),
        solvers: report.solvers().to_vec(),
        parts,
    }
}

fn ranking(report: &Report) -> Vec<DocPart> {
    let scope = match &report.ranked_datasets[..] {
        [only] => format!("on {only}"),
        several => format!("as the geometric mean over {}", several.join(", ")),
    };
    let explanation = format!(
        "Each solver's time over that of {}, on the same puzzles, {scope}. Lower is faster.",
        report.baseline()
    );
    vec![
        DocPart::Heading("Ranking".into()),
        DocPart::Text(explanation),
        DocPart::Charts(vec![charts::ranking(report)]),
        DocPart::Table(ranking_table(report)),
    ]
}

fn ranking_table(report: &Report) -> Table {
    let header = ["solver", "time ratio", "95% interval", "lead over the next"];
    let mut table = Table::new(&header, &[0]).with_words_last();
    table.rows.extend(report.ranking.iter().map(rank_row));
    table
}

fn rank_row(rank: &RankedSolver) -> Vec<String> {
    let lead = match rank.lead {
        Some(Lead::Clear) => "clear",
        Some(Lead::TooCloseToCall) => "too close to call",
        Some(Lead::Unknown) => "unknown",
        None => "",
    };
    let is_baseline = rank.versus_baseline.as_ref().is_none();
    vec![
        rank.solver.clone(),
        ratio_to_baseline(rank.versus_baseline.as_ref(), is_baseline),
        interval(rank.versus_baseline.as_ref()),
        lead.into(),
    ]
}

fn problems(report: &Report) -> Vec<DocPart> {
    let mut parts = vec![DocPart::Heading("Wrong answers and disagreements".into())];
    if report.problems.is_empty() {
        let text = "None. Each run checked every solution and compared the counts.";
        parts.push(DocPart::Text(text.into()));
        return parts;
    }
    let mut table = Table::of_words(&["solver", "where", "what", "why", "puzzle"]);
    table.rows.extend(report.problems.iter().map(problem_row));
    parts.push(DocPart::Table(table));
    let left_out = report.problem_count() - report.problems.len() as u64;
    if left_out > 0 {
        let left_out = grouped(left_out);
        let text = format!("And {left_out} more, which the rows themselves hold.");
        parts.push(DocPart::Text(text));
    }
    parts
}

fn problem_row(problem: &Problem) -> Vec<String> {
    let puzzle = problem.puzzle.as_ref().map(ToString::to_string);
    let mut place = format!("{}:{}", problem.dataset, problem.line);
    if let Some(name) = problem.puzzle.as_ref().and_then(famous_name) {
        place += &format!(" ({name})");
    }
    vec![
        problem.solver.clone(),
        place,
        problem.kind.into(),
        problem.note.chars().take(NOTE_CHARS).collect(),
        puzzle.unwrap_or_default(),
    ]
}

fn how_to_read(report: &Report) -> Vec<DocPart> {
    let text = format!(
        "Times are for one puzzle on one thread, inside the solver. Best is their mean with each \
         puzzle at its fastest round, and ratios rest on it. ≥ and ≤ mark bounds, where a solver \
         gave up. Percentiles show the spread between puzzles, each at the median of its rounds; \
         noise is how much whole rounds differ. An interval takes in the noise of timing and {} \
         resamplings of the puzzles, with seed {}, and a lead is clear if that of the two \
         neighbours leaves out 1.",
        grouped(RESAMPLES as u64),
        report.seed
    );
    let mut parts = vec![
        DocPart::Heading("How to read this, and how to run it again".into()),
        DocPart::Text(text),
    ];
    parts.extend(
        report
            .notes
            .iter()
            .map(|note| DocPart::Text(note.to_string())),
    );
    parts
}
