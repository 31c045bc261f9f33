//! Reports and diffs, against values that follow from the rows by plain arithmetic.

use crate::boards::ESCARGOT;
use crate::boards::stored::{HEADER, StoredRow};
use std::path::PathBuf;
use sudoku_bench::Error;
use sudoku_bench::report::{
    Bound, ConclusionKind, Diff, DiffOptions, Lead, ProblemKind, Rank, Report, ReportOptions,
    Verdict, View, Warning, WarningKind,
};
use sudoku_bench::results::{Figure, Status, Timing};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.csv");

/// Its puzzle is always the same, and its line tells it from the others.
type Row = StoredRow<'static>;

/// One round, with these times for lines 1 and up. Line 1 takes no guess, line 2 one, and so on.
fn series(dataset: &'static str, solver: &'static str, times_ns: &[u64]) -> Vec<Row> {
    let row = |(line, &ns): (u64, &u64)| Row {
        guesses: line - 1,
        ..Row::new(dataset, line, solver, 1, ns)
    };
    (1..).zip(times_ns).map(row).collect()
}

fn changed(mut rows: Vec<Row>, change: impl Fn(&mut Row)) -> Vec<Row> {
    for row in &mut rows {
        change(row);
    }
    rows
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn store(&self, name: &str, series: &[Vec<Row>]) -> PathBuf {
        let rows: String = series.iter().flatten().map(Row::to_string).collect();
        let path = self.0.path().join(name);
        std::fs::write(&path, format!("{HEADER}{rows}")).unwrap();
        path
    }
}

fn report_of(series: &[Vec<Row>]) -> Report {
    Report::load([Folder::new().store("rows.csv", series)]).unwrap()
}

fn diff_of(old: &[Vec<Row>], new: &[Vec<Row>]) -> Result<Diff, Error> {
    let folder = Folder::new();
    Diff::load(folder.store("old.csv", old), folder.store("new.csv", new))
}

fn kinds(warnings: &[Warning]) -> Vec<WarningKind> {
    warnings.iter().map(Warning::kind).collect()
}

#[derive(Debug, PartialEq)]
enum Seen {
    Exactly(f64),
    Bounded(f64),
    Missing,
}
use Seen::{Bounded, Exactly, Missing};

fn seen(figure: impl Into<Option<Figure>>) -> Seen {
    match figure.into() {
        Some(figure) if figure.is_bound() => Bounded(figure.value()),
        Some(figure) => Exactly(figure.value()),
        None => Missing,
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn figures_follow_from_the_rows() {
    // Each puzzle's times are 1, 2 and 3 times its first, so the second is its mean and its median.
    let first = series("d", "s", &[100, 200, 300, 400]);
    let round = |round: u32| {
        changed(first.clone(), |row| {
            row.round = round;
            row.ns *= u64::from(round);
        })
    };
    let report = report_of(&[round(1), round(2), round(3)]);
    let figures = report.figures("d", "s").unwrap();

    assert_eq!(figures.solver(), "s");
    assert_eq!(figures.timing(), [Timing::Alone]);
    assert_eq!((figures.puzzles(), figures.rounds()), (4, 3));
    assert_eq!(figures.rows_with(Status::Unique), 12);
    assert_eq!(figures.rows_with(Status::GaveUp), 0);
    assert_eq!(seen(figures.total_ns()), Exactly(2000.0));
    assert_eq!(seen(figures.mean_ns()), Exactly(500.0));
    assert_eq!(seen(figures.best_ns()), Exactly(250.0));
    assert_eq!(seen(figures.median_ns()), Exactly(400.0));
    assert_eq!(seen(figures.p90_ns()), Exactly(800.0));
    assert_eq!(seen(figures.p99_ns()), Exactly(800.0));
    assert_eq!(seen(figures.max_ns()), Exactly(800.0));
    assert_eq!(seen(figures.puzzles_per_second()), Exactly(2e6));
    assert_eq!(seen(figures.guesses()), Exactly(1.5));
    assert_eq!(figures.without_guess(), Some(0.25));
    // The rounds take 1,000, 2,000 and 3,000 ns: a deviation of 1,000 about 2,000.
    assert_eq!(figures.round_noise(), Some(0.5));
    assert!(figures.versus_baseline().is_none());

    let lines: Vec<u64> = figures.slowest().iter().map(|slow| slow.line()).collect();
    assert_eq!(lines, [4, 3, 2]);
    assert_eq!(figures.slowest()[0].puzzle().to_string(), ESCARGOT);
    assert_eq!(seen(figures.slowest()[0].time_ns()), Exactly(800.0));

    let [group] = figures.by_clues() else {
        panic!("all puzzles have 23 clues");
    };
    assert_eq!((group.clues(), group.puzzles()), (23, 4));
    assert_eq!(seen(group.mean_ns()), Exactly(500.0));

    assert_eq!(report.conclusion().kind(), ConclusionKind::OneSolver);
    assert_eq!(
        report.conclusion().to_string(),
        "s takes 250 ns a puzzle on d."
    );
    let expected = [
        WarningKind::NoMetaFile,
        WarningKind::TinySample,
        WarningKind::NoisyRounds,
        WarningKind::EquivalentPuzzles,
    ];
    assert_eq!(kinds(report.warnings()), expected);
    assert!(report.figures("d", "other").is_none());
    assert!(report.figures("other", "s").is_none());
}

#[test]
fn a_ratio_is_over_the_puzzles_that_both_timed() {
    let report = report_of(&[
        series("d", "a", &[100, 500, 600, 600, 9000]),
        series("d", "b", &[300, 200, 200, 200]),
    ]);
    let a_over_b = report.ratio("a", "b").unwrap();
    assert_eq!((a_over_b.ratio(), a_over_b.puzzles()), (2.0, 4));
    assert_eq!(a_over_b.bound(), Bound::Exact);
    assert_eq!(a_over_b.won(), Some(0.25));
    assert_eq!(a_over_b.interval(), None, "four puzzles in one round");

    assert_eq!(report.ratio("b", "a").unwrap().ratio(), 0.5);
    assert!(report.ratio("a", "nobody").is_none());
    assert!(kinds(report.warnings()).contains(&WarningKind::DifferentPuzzles));
}

#[test]
fn a_ratio_spans_the_data_sets_of_its_two_solvers_and_a_ranking_those_of_all() {
    let report = report_of(&[
        series("x", "a", &[800; 10]),
        series("x", "b", &[100; 10]),
        series("x", "c", &[400; 10]),
        series("y", "a", &[1000]),
        series("y", "b", &[2000]),
    ]);
    // The geometric mean of 8 and 1/2.
    let a_over_b = report.ratio("a", "b").unwrap();
    assert_near(a_over_b.ratio(), 2.0);
    assert_eq!((a_over_b.puzzles(), a_over_b.won()), (11, None));

    assert_eq!(report.solvers(), ["a", "b", "c"]);
    assert_eq!(report.baseline(), "b");
    let ranking = report.ranking();
    let order: Vec<&str> = ranking.iter().map(Rank::solver).collect();
    assert_eq!(order, ["b", "c", "a"]);
    assert!(ranking[0].versus_baseline().is_none());
    assert_near(ranking[2].versus_baseline().unwrap().ratio(), 8.0);
    assert_eq!(
        (ranking[0].lead(), ranking[2].lead()),
        (Some(Lead::Clear), None)
    );
    assert_eq!(report.conclusion().kind(), ConclusionKind::Fastest);

    let [x, y] = report.datasets() else {
        panic!("there are two data sets");
    };
    assert_eq!((x.name(), x.figures().len()), ("x", 3));
    assert_eq!((y.name(), y.figures().len()), ("y", 2));
}

#[test]
fn options_choose_the_baseline_and_the_draws() {
    let rising: Vec<u64> = (1..=50).map(|n| n * n).collect();
    let folder = Folder::new();
    let rows = [series("d", "a", &rising), series("d", "b", &[100; 50])];
    let paths = [folder.store("rows.csv", &rows)];
    let load = |options: ReportOptions| Report::load_with(&paths, &options).unwrap();

    let report = load(ReportOptions::default().baseline("a"));
    assert_eq!(report.baseline(), "a");
    // The first 50 squares add up to 42,925.
    let b_over_a = report.figures("d", "b").unwrap().versus_baseline().unwrap();
    assert_near(b_over_a.ratio(), 5000.0 / 42_925.0);

    let interval = |seed| {
        let report = load(ReportOptions::default().seed(seed));
        report.ratio("a", "b").unwrap().interval()
    };
    assert_eq!(interval(1), interval(1));
    assert_ne!(interval(1), interval(2));
}

#[test]
fn a_gave_up_makes_bounds_and_no_winner() {
    let mut quitter = series("d", "quitter", &[100, 100, 100, 500]);
    quitter[3].status = "gave_up";
    let report = report_of(&[quitter, series("d", "steady", &[400; 4])]);
    let figures = report.figures("d", "quitter").unwrap();
    assert_eq!(seen(figures.mean_ns()), Bounded(200.0));
    assert_eq!(seen(figures.median_ns()), Exactly(100.0));
    assert_eq!(seen(figures.max_ns()), Bounded(500.0));
    assert_eq!(
        report.ratio("quitter", "steady").unwrap().bound(),
        Bound::AtLeast
    );
    assert_eq!(
        report.ratio("steady", "quitter").unwrap().bound(),
        Bound::AtMost
    );
    assert_eq!(report.baseline(), "steady");
    assert_eq!(report.conclusion().kind(), ConclusionKind::Undecided);
}

#[test]
fn shared_times_give_a_mean_and_nothing_finer() {
    let batch = changed(series("d", "batch", &[100, 300]), |row| {
        row.timing = "shared"
    });
    let report = report_of(&[batch, series("d", "single", &[100, 300])]);
    let figures = report.figures("d", "batch").unwrap();
    assert_eq!(seen(figures.mean_ns()), Exactly(200.0));
    assert_eq!(seen(figures.median_ns()), Missing);
    assert!(figures.slowest().is_empty() && figures.by_clues().is_empty());
    assert_eq!(report.ratio("batch", "single").unwrap().won(), None);
    assert_eq!(report.baseline(), "single");
    assert_eq!(report.conclusion().kind(), ConclusionKind::Undecided);
    assert!(kinds(report.warnings()).contains(&WarningKind::MixedTiming));
}

#[test]
fn faults_and_disagreements_are_problems() {
    let mut faulty = series("d", "faulty", &[100; 3]);
    faulty[0].status = "wrong";
    faulty[0].note = "r1c1 is blank";
    faulty[1].status = "crashed";
    faulty[2].status = "multiple";
    faulty[2].solutions = 2;
    let report = report_of(&[series("d", "sound", &[200; 3]), faulty]);
    let [wrong, crashed, disagreement] = report.problems() else {
        panic!("{:?}", report.problems());
    };
    assert_eq!(wrong.kind(), ProblemKind::Wrong);
    assert_eq!(
        (wrong.dataset(), wrong.line(), wrong.solver()),
        ("d", 1, "faulty")
    );
    assert_eq!(wrong.puzzle().unwrap().to_string(), ESCARGOT);
    assert_eq!(wrong.note(), "r1c1 is blank");
    assert_eq!(crashed.kind(), ProblemKind::Crashed);
    assert_eq!(disagreement.kind(), ProblemKind::Disagreement);
    assert_eq!(
        disagreement.note(),
        "it says multiple (2), but sound says unique"
    );
    assert_eq!(report.ranking().len(), 1);
}

#[test]
fn problems_past_the_list_are_still_counted() {
    let all_wrong = changed(series("d", "s", &[100; 1200]), |row| row.status = "wrong");
    let report = report_of(&[all_wrong]);
    assert_eq!(
        (report.problems().len(), report.problem_count()),
        (1000, 1200)
    );
    assert_eq!(report.conclusion().kind(), ConclusionKind::Unranked);
    assert!(report.ratio("s", "s").is_none());
}

#[test]
fn a_diff_finds_what_is_slower_beyond_noise() {
    let run = |[up, down, level]: [u64; 3]| {
        [
            series("d", "up", &[up; 40]),
            series("d", "down", &[down; 40]),
            series("d", "level", &[level; 40]),
        ]
    };
    let diff = diff_of(&run([100, 100, 100]), &run([200, 50, 104])).unwrap();
    let verdicts: Vec<Verdict> = diff
        .changes()
        .iter()
        .map(|change| change.verdict())
        .collect();
    assert_eq!(
        verdicts,
        [Verdict::Slower, Verdict::Faster, Verdict::WithinNoise]
    );

    let up = &diff.changes()[0];
    assert_eq!((up.dataset(), up.solver()), ("d", "up"));
    assert_eq!(seen(up.old_ns()), Exactly(100.0));
    assert_eq!(seen(up.new_ns()), Exactly(200.0));
    assert_eq!(up.comparison().ratio(), 2.0);
    // With one short round, the machine may have been much slower for all of it.
    let interval = up.comparison().interval().unwrap();
    assert!(interval.contains(&1.5) && interval.contains(&2.5));
    assert!(kinds(diff.warnings()).contains(&WarningKind::OneRound));

    assert_eq!(diff.regressions(0.0).count(), 1);
    assert_eq!(diff.regressions(0.99).count(), 1);
    assert_eq!(diff.regressions(1.0).count(), 0);
    assert_eq!(diff.changed_answer_count(), 0);
}

#[test]
fn a_diff_lists_changed_answers_by_line() {
    let old = series("d", "s", &[100; 150]);
    let new = changed(old.clone(), |row| {
        row.status = "multiple";
        row.solutions = 2;
    });
    let diff = diff_of(&[old, series("d", "dropped", &[100])], &[new]).unwrap();
    let listed = diff.changed_answers();
    assert_eq!((listed.len(), diff.changed_answer_count()), (100, 150));
    assert!(listed.is_sorted_by_key(|answer| answer.line()));
    let first = &listed[0];
    assert_eq!((first.dataset(), first.solver()), ("d", "s"));
    assert_eq!(
        (first.old_status(), first.old_solutions()),
        (Status::Unique, 1)
    );
    assert_eq!(
        (first.new_status(), first.new_solutions()),
        (Status::Multiple, 2)
    );
    assert!(kinds(diff.warnings()).contains(&WarningKind::OnlyInOneRun));
}

#[test]
fn failures_can_be_matched() {
    let folder = Folder::new();
    let missing = Report::load([folder.0.path().join("missing.csv")]);
    assert!(matches!(missing, Err(Error::Io { .. })), "{missing:?}");

    let no_paths = Report::load(Vec::<PathBuf>::new());
    assert!(matches!(no_paths, Err(Error::Invalid(_))), "{no_paths:?}");

    let empty = folder.store("empty.csv", &[]);
    match Report::load([&empty]) {
        Err(Error::BadResults { path, line, .. }) => assert_eq!((path, line), (empty, None)),
        other => panic!("{other:?}"),
    }

    let rows = folder.store("rows.csv", &[series("d", "a", &[100])]);
    match Report::load_with([rows], &ReportOptions::default().baseline("z")) {
        Err(Error::NoSuchSolver { name, known, .. }) => {
            assert_eq!(name, "z");
            assert_eq!(known, ["a"]);
        }
        other => panic!("{other:?}"),
    }

    let apart = diff_of(&[series("d", "a", &[100])], &[series("d", "b", &[100])]);
    assert!(matches!(apart, Err(Error::NothingInCommon)), "{apart:?}");
}

#[test]
fn every_view_shows_the_warnings() {
    let report = Report::load([STORED]).unwrap();
    let diff = Diff::load_with(STORED, STORED, &DiffOptions::default().seed(7)).unwrap();
    assert_eq!(report.warnings()[0].kind(), WarningKind::GuessBudgetIgnored);
    for file in ["a.txt", "a.md", "a.JSON", "a.html"] {
        let view = View::of(file).unwrap();
        for text in [report.render(view), diff.render(view)] {
            assert!(
                text.contains("cannot stop the outside program hasty"),
                "{file}"
            );
        }
    }
    let json: serde_json::Value = serde_json::from_str(&report.render(View::Json)).unwrap();
    assert_eq!(json["conclusion"], report.conclusion().to_string());
    assert_eq!(json["warnings"][0], report.warnings()[0].to_string());
}
