//! A report or a diff as JSON.
//!
//! Scripts rely on the keys, so they are spelled out here, in their order, rather than derived from
//! the types of the analysis. A new key goes after the old ones.

use super::answers::{answer, differing_answer, problem_kind};
use crate::bench::results::{Figure, Meta};
use crate::grid::AnyGrid;
use crate::input::famous_name;
use crate::report::analysis::{
    Bound, Change, ChangedAnswer, ClueGroup, Comparison, Dataset, Diff, Figures, Lead, Problem,
    Rank, RatingGroup, Report, Scaling, SlowPuzzle, Source, Unranked, Verdict, Warning,
};
use crate::solver::{Counts, Timing};
use crate::text::is_unsafe;
use serde::{Serialize, Serializer};

pub fn report(report: &Report) -> String {
    pretty(&ReportJson {
        conclusion: report.conclusion().to_string(),
        warnings: each(report.warnings(), Warning::to_string),
        baseline: report.baseline(),
        ranking: each(report.ranking(), rank),
        ranked_datasets: report.ranked_datasets(),
        solvers: report.solvers(),
        datasets: each(report.datasets(), dataset),
        problems: each(report.problems(), problem),
        problem_count: report.problem_count(),
        sources: each(report.sources(), source),
        seed: report.seed(),
        notes: each(&report.notes, Warning::to_string),
        scaling: each(report.scaling(), scaling),
        usage: super::usage::entries(report),
        unranked: &report.conclusion().unranked,
    })
}

#[derive(Serialize)]
struct ReportJson<'a> {
    conclusion: String,
    warnings: Vec<String>,
    baseline: &'a str,
    ranking: Vec<RankJson<'a>>,
    ranked_datasets: &'a [String],
    solvers: &'a [String],
    datasets: Vec<DatasetJson<'a>>,
    problems: Vec<ProblemJson<'a>>,
    problem_count: u64,
    sources: Vec<SourceJson<'a>>,
    seed: u64,
    notes: Vec<String>,
    scaling: Vec<ScalingJson<'a>>,
    usage: Vec<super::usage::Entry<'a>>,
    unranked: &'a [Unranked],
}

pub fn diff(diff: &Diff) -> String {
    pretty(&DiffJson {
        warnings: each(diff.warnings(), Warning::to_string),
        changes: each(diff.changes(), change),
        changed_answers: each(diff.changed_answers(), changed_answer),
        changed_answer_count: diff.changed_answer_count(),
        reference: diff.reference.as_deref(),
    })
}

#[derive(Serialize)]
struct DiffJson<'a> {
    warnings: Vec<String>,
    changes: Vec<ChangeJson<'a>>,
    changed_answers: Vec<ChangedAnswerJson<'a>>,
    changed_answer_count: u64,
    reference: Option<&'a str>,
}

fn pretty(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("all keys are text");
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        // JSON escapes only the ASCII controls. The rest can stand only in strings, where they
        // become the visible escapes that the other views show.
        if c != '\n' && is_unsafe(c) {
            safe.push('\\');
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe + "\n"
}

fn each<'a, T, Json>(items: &'a [T], convert: impl Fn(&'a T) -> Json) -> Vec<Json> {
    items.iter().map(convert).collect()
}

/// Always two numbers, as scripts expect. Without an interval, they rule nothing out.
fn ends(comparison: &Comparison) -> [f64; 2] {
    let interval = comparison.interval().unwrap_or(0.0..=f64::MAX);
    [*interval.start(), *interval.end()]
}

#[derive(Serialize)]
struct RankJson<'a> {
    solver: &'a str,
    versus_baseline: Option<ComparisonJson>,
    lead: Option<&'static str>,
}

fn rank(rank: &Rank) -> RankJson<'_> {
    RankJson {
        solver: rank.solver(),
        versus_baseline: rank.versus_baseline().map(comparison),
        lead: rank.lead().map(|lead| match lead {
            Lead::Clear => "clear",
            Lead::TooCloseToCall => "too_close_to_call",
            Lead::Unknown => "unknown",
        }),
    }
}

#[derive(Serialize)]
struct ComparisonJson {
    puzzles: u64,
    ratio: f64,
    bound: &'static str,
    interval: [f64; 2],
    won: Option<f64>,
    round_margin: Option<f64>,
    has_interval: bool,
}

fn comparison(comparison: &Comparison) -> ComparisonJson {
    ComparisonJson {
        puzzles: comparison.puzzles(),
        ratio: comparison.ratio(),
        bound: bound_name(comparison.bound()),
        interval: ends(comparison),
        won: comparison.won(),
        round_margin: comparison.round_margin,
        has_interval: comparison.interval().is_some(),
    }
}

pub fn bound_name(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "exact",
        Bound::AtLeast => "at_least",
        Bound::AtMost => "at_most",
        Bound::Unknown => "unknown",
    }
}

#[derive(Serialize)]
struct ScalingJson<'a> {
    solvers: &'a [String],
    runs: Vec<ThroughputJson<'a>>,
}

#[derive(Serialize)]
struct ThroughputJson<'a> {
    file: &'a str,
    threads: usize,
    puzzles_per_second: f64,
    speed_up: f64,
}

fn scaling(scaling: &Scaling) -> ScalingJson<'_> {
    ScalingJson {
        solvers: scaling.solvers(),
        runs: each(scaling.runs(), |run| ThroughputJson {
            file: run.file(),
            threads: run.threads(),
            puzzles_per_second: run.puzzles_per_second(),
            speed_up: run.speed_up(),
        }),
    }
}

#[derive(Serialize)]
struct DatasetJson<'a> {
    name: &'a str,
    solvers: Vec<FiguresJson<'a>>,
}

fn dataset(dataset: &Dataset) -> DatasetJson<'_> {
    DatasetJson {
        name: dataset.name(),
        solvers: each(dataset.figures(), figures),
    }
}

#[derive(Serialize)]
struct FiguresJson<'a> {
    solver: &'a str,
    timing: &'a [Timing],
    puzzles: u64,
    rounds: u32,
    #[serde(serialize_with = "by_status")]
    outcomes: Counts,
    total_ns: Option<Figure>,
    mean_ns: Option<Figure>,
    median_ns: Option<Figure>,
    p90_ns: Option<Figure>,
    p99_ns: Option<Figure>,
    max_ns: Option<Figure>,
    guesses: Option<Figure>,
    without_guess: Option<f64>,
    puzzles_per_second: Option<Figure>,
    round_noise: Option<f64>,
    versus_baseline: Option<ComparisonJson>,
    slowest: Vec<SlowPuzzleJson<'a>>,
    by_clues: Vec<ClueGroupJson>,
    best_ns: Option<Figure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    by_rating: Vec<RatingGroupJson>,
}

fn figures(figures: &Figures) -> FiguresJson<'_> {
    FiguresJson {
        solver: figures.solver(),
        timing: figures.timing(),
        puzzles: figures.puzzles(),
        rounds: figures.rounds(),
        outcomes: figures.outcomes,
        total_ns: figures.total_ns(),
        mean_ns: figures.mean_ns(),
        median_ns: figures.median_ns(),
        p90_ns: figures.p90_ns(),
        p99_ns: figures.p99_ns(),
        max_ns: figures.max_ns(),
        guesses: figures.guesses(),
        without_guess: figures.without_guess(),
        puzzles_per_second: figures.puzzles_per_second(),
        round_noise: figures.round_noise(),
        versus_baseline: figures.versus_baseline().map(comparison),
        slowest: each(figures.slowest(), slow_puzzle),
        by_clues: each(figures.by_clues(), clue_group),
        by_rating: each(figures.by_rating(), rating_group),
        best_ns: figures.best_ns(),
    }
}

fn by_status<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    let present = counts.present();
    serializer.collect_map(present.map(|(status, count)| (status.name(), count)))
}

#[derive(Serialize)]
struct SlowPuzzleJson<'a> {
    line: u64,
    puzzle: &'a AnyGrid,
    time_ns: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
}

fn slow_puzzle(slow: &SlowPuzzle) -> SlowPuzzleJson<'_> {
    SlowPuzzleJson {
        line: slow.line(),
        puzzle: slow.puzzle(),
        time_ns: slow.time_ns(),
        name: famous_name(slow.puzzle()),
    }
}

#[derive(Serialize)]
struct ClueGroupJson {
    clues: usize,
    puzzles: u64,
    mean_ns: Figure,
}

fn clue_group(group: &ClueGroup) -> ClueGroupJson {
    ClueGroupJson {
        clues: group.clues(),
        puzzles: group.puzzles(),
        mean_ns: group.mean_ns(),
    }
}

#[derive(Serialize)]
struct RatingGroupJson {
    rating: f64,
    puzzles: u64,
    best_ns: Figure,
}

fn rating_group(group: &RatingGroup) -> RatingGroupJson {
    RatingGroupJson {
        rating: f64::from(group.rating().least_tenths()) / 10.0,
        puzzles: group.puzzles(),
        best_ns: group.best_ns(),
    }
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    dataset: &'a str,
    line: u64,
    solver: &'a str,
    kind: &'static str,
    puzzle: Option<&'a AnyGrid>,
    note: String,
}

fn problem(problem: &Problem) -> ProblemJson<'_> {
    ProblemJson {
        dataset: problem.dataset(),
        line: problem.line(),
        solver: problem.solver(),
        kind: problem_kind(problem.kind()),
        puzzle: problem.puzzle(),
        note: problem.note(),
    }
}

#[derive(Serialize)]
struct SourceJson<'a> {
    file: &'a str,
    rows: u64,
    complete: bool,
    meta: Option<&'a Meta>,
}

fn source(source: &Source) -> SourceJson<'_> {
    SourceJson {
        file: &source.file,
        rows: source.rows,
        complete: source.complete,
        meta: source.meta.as_ref(),
    }
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    dataset: &'a str,
    solver: &'a str,
    old_ns: Figure,
    new_ns: Figure,
    comparison: ComparisonJson,
    range: [f64; 2],
    verdict: &'static str,
    old_best_ns: Figure,
    new_best_ns: Figure,
    old_guesses: Option<f64>,
    new_guesses: Option<f64>,
    changed_guesses: u64,
}

fn change(change: &Change) -> ChangeJson<'_> {
    ChangeJson {
        dataset: change.dataset(),
        solver: change.solver(),
        old_ns: change.old_ns(),
        new_ns: change.new_ns(),
        comparison: comparison(change.comparison()),
        range: ends(change.comparison()),
        verdict: verdict_name(change.verdict()),
        old_best_ns: change.old_best_ns(),
        new_best_ns: change.new_best_ns(),
        old_guesses: change.old_guesses(),
        new_guesses: change.new_guesses(),
        changed_guesses: change.changed_guesses(),
    }
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Faster => "faster",
        Verdict::Slower => "slower",
        Verdict::WithinNoise => "within_noise",
        Verdict::Unknown => "unknown",
    }
}

#[derive(Serialize)]
struct ChangedAnswerJson<'a> {
    dataset: &'a str,
    line: u64,
    solver: &'a str,
    old: String,
    new: String,
}

fn changed_answer(changed: &ChangedAnswer) -> ChangedAnswerJson<'_> {
    ChangedAnswerJson {
        dataset: changed.dataset(),
        line: changed.line(),
        solver: changed.solver(),
        old: answer(changed.old),
        new: differing_answer(changed.new, changed.old),
    }
}
