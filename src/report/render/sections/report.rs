//! What a report says, in order.

use super::{dataset, overview, provenance, scaling, usage};
use crate::input::famous_name;
use crate::report::compare::ranking::{Lead, RankedSolver};
use crate::report::compare::report::Report;
use crate::report::load::problems::ProblemGroup;
use crate::report::render::cells::{interval, or_missing, ratio_to_baseline};
use crate::report::render::charts;
use crate::report::render::document::{DocPart, Document};
use crate::stats::RESAMPLES;
use crate::table::{MISSING, Table};
use crate::text::{counted, grouped, percent};

/// A crash's note can hold all that the program printed.
const NOTE_CHARS: usize = 240;

pub fn document(report: &Report) -> Document {
    let mut parts = Vec::new();
    if report.ranking.len() > 1 {
        parts.push(DocPart::MainChart(charts::ranking(report)));
    }
    if report.ranking.len() > 1 || !report.unranked.is_empty() {
        parts.extend(ranking(report));
    }
    parts.extend(overview::parts(report));
    parts.extend(scaling::parts(report));
    parts.extend(problems(report));
    for dataset in &report.datasets {
        parts.extend(dataset::parts(report, dataset));
    }
    parts.extend(usage::parts(report));
    parts.extend(how_to_read(report));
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
    let mut sentences = Vec::new();
    if !report.ranking.is_empty() {
        let baseline = report.baseline();
        sentences.push(format!("Each solver's time over that of {baseline}, on the same puzzles, {scope}. Lower is faster."));
    }
    if !report.unranked.is_empty() {
        sentences
            .push("Those without a rank are in the order of the share that they solved.".into());
    }
    vec![
        DocPart::Heading("Ranking".into()),
        DocPart::Text(sentences.join(" ")),
        DocPart::Table(ranking_table(report)),
    ]
}

fn ranking_table(report: &Report) -> Table {
    let header = [
        "solver",
        "time ratio",
        "95% interval",
        "solved",
        "lead over the next",
    ];
    let mut table = Table::new(&header, &[0]).with_words_last();
    for solver in report.leaderboard() {
        let solved = or_missing(report.share_solved(solver), percent);
        if let Some(rank) = report.ranking.iter().find(|it| it.solver == solver) {
            table.rows.push(rank_row(rank, solved));
        } else if report.unranked.iter().any(|it| it.solver == solver) {
            table.rows.push(vec![
                solver.into(),
                "not ranked".into(),
                MISSING.into(),
                solved,
                String::new(),
            ]);
        }
    }
    table
}

fn rank_row(rank: &RankedSolver, solved: String) -> Vec<String> {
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
        solved,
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
    let mut groups: Vec<_> = report.problem_groups.iter().collect();
    groups.sort_by_key(|group| {
        report
            .solvers()
            .iter()
            .position(|it| *it == group.example.solver)
    });
    let mut table = Table::of_words(&["solver", "what", "first at", "why", "puzzle"]);
    table.rows.extend(groups.into_iter().map(problem_row));
    parts.push(DocPart::Table(table));
    parts
}

fn problem_row(group: &ProblemGroup) -> Vec<String> {
    let (problem, rows) = (&group.example, counted(group.rows, "row"));
    let what = match group.cause {
        Some(_) => format!("{}, in {rows}", problem.kind),
        None => format!("other causes, in {rows}"),
    };
    let puzzle = problem.puzzle.as_ref().map(ToString::to_string);
    let mut place = format!("{}:{}", problem.dataset, problem.line);
    if let Some(name) = problem.puzzle.as_ref().and_then(famous_name) {
        place += &format!(" ({name})");
    }
    vec![
        problem.solver.clone(),
        what,
        place,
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
    let competition = "PAR-2 is the best time with each unsolved puzzle at twice the timeout. The time for a \
                       guess is the best time over the guesses.";
    let mut reading = vec![DocPart::Text(text), DocPart::Text(competition.into())];
    reading.extend(
        report
            .notes
            .iter()
            .map(|note| DocPart::Text(note.to_string())),
    );
    vec![
        DocPart::Heading("About this report".into()),
        DocPart::Folded("How to read it", reading),
        DocPart::Folded(
            "How to run it again",
            report.sources.iter().flat_map(provenance::parts).collect(),
        ),
    ]
}
