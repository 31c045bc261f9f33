//! Reports and diffs, against values that follow from the rows by plain arithmetic.

use crate::boards::ESCARGOT;
use crate::boards::stored::{HEADER, StoredRow};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use sudoku_bench::Error;
use sudoku_bench::report::{
    Bound, Diff, DiffOptions, GateOutcome, Report, ReportOptions, View, Warning,
};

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

fn data(value: impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

/// One field of each item in a list.
fn column(list: &Value, key: &str) -> Value {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[key].clone()).collect()
}

fn exactly(value: f64) -> Value {
    json!({ "value": value, "bound": false })
}

fn bounded(value: f64) -> Value {
    json!({ "value": value, "bound": true })
}

fn mentions(warnings: &[Warning], words: &str) -> bool {
    warnings.iter().any(|it| it.to_string().contains(words))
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

    assert_eq!(figures.puzzles(), 4);
    assert_eq!(data(figures.mean_ns()), exactly(500.0));
    assert_eq!(data(figures.best_ns()), exactly(250.0));
    assert_eq!(data(figures.median_ns()), exactly(400.0));

    let figures = data(figures);
    assert_eq!(figures["solver"], "s");
    assert_eq!(figures["timing"], json!(["alone"]));
    assert_eq!(figures["rounds"], 3);
    assert_eq!(figures["outcomes"], json!({ "unique": 12 }));
    assert_eq!(figures["total_ns"], exactly(2000.0));
    assert_eq!(figures["p90_ns"], exactly(800.0));
    assert_eq!(figures["p99_ns"], exactly(800.0));
    assert_eq!(figures["max_ns"], exactly(800.0));
    assert_eq!(figures["puzzles_per_second"], exactly(2e6));
    assert_eq!(figures["guesses"], exactly(1.5));
    assert_eq!(figures["without_guess"], 0.25);
    // The rounds take 1,000, 2,000 and 3,000 ns: a deviation of 1,000 about 2,000.
    assert_eq!(figures["round_noise"], 0.5);
    assert!(figures["versus_baseline"].is_null());

    assert_eq!(column(&figures["slowest"], "line"), json!([4, 3, 2]));
    assert_eq!(figures["slowest"][0]["puzzle"], ESCARGOT);
    assert_eq!(figures["slowest"][0]["time_ns"], exactly(800.0));
    assert_eq!(
        figures["by_clues"],
        json!([{ "clues": 23, "puzzles": 4, "mean_ns": exactly(500.0) }])
    );

    assert_eq!(report.conclusion(), "s takes 250 ns a puzzle on d.");
    let expected = [
        "no meta file",
        "tiny sample",
        "rounds are noisy",
        "are equivalent",
    ];
    assert_eq!(report.warnings().len(), expected.len());
    for (warning, words) in report.warnings().iter().zip(expected) {
        assert!(warning.to_string().contains(words), "{warning}");
    }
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
    assert_eq!(a_over_b.ratio(), 2.0);
    assert_eq!(data(&a_over_b)["puzzles"], 4);
    assert_eq!(a_over_b.bound(), Bound::Exact);
    assert_eq!(data(&a_over_b)["won"], 0.25);
    assert_eq!(a_over_b.interval(), None, "four puzzles in one round");
    assert_eq!(data(&a_over_b).get("interval"), Some(&Value::Null));

    assert_eq!(report.ratio("b", "a").unwrap().ratio(), 0.5);
    assert!(report.ratio("a", "nobody").is_none());
    assert!(mentions(report.warnings(), "saw different puzzles"));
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
    assert_eq!(data(&a_over_b)["puzzles"], 11);
    assert!(data(&a_over_b)["won"].is_null());

    assert_eq!(report.solvers(), ["a", "b", "c"]);
    assert_eq!(report.baseline(), "b");
    assert_eq!(report.ranking(), ["b", "c", "a"]);
    assert!(report.conclusion().starts_with("b is the fastest"));

    let report = data(report);
    let ranking = &report["ranking"];
    assert!(ranking[0]["versus_baseline"].is_null());
    assert_near(
        ranking[2]["versus_baseline"]["ratio"].as_f64().unwrap(),
        8.0,
    );
    assert_eq!(ranking[0]["lead"], "clear");
    assert!(ranking[2]["lead"].is_null());

    let datasets = &report["datasets"];
    assert_eq!(column(datasets, "name"), json!(["x", "y"]));
    let solvers_on = |index: usize| column(&datasets[index]["solvers"], "solver");
    assert_eq!(solvers_on(0), json!(["a", "b", "c"]));
    assert_eq!(solvers_on(1), json!(["a", "b"]));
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
    let b_over_a = &data(report.figures("d", "b"))["versus_baseline"];
    assert_near(b_over_a["ratio"].as_f64().unwrap(), 5000.0 / 42_925.0);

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
    assert_eq!(data(figures.mean_ns()), bounded(200.0));
    assert_eq!(data(figures.median_ns()), exactly(100.0));
    assert_eq!(data(figures)["max_ns"], bounded(500.0));
    assert_eq!(
        report.ratio("quitter", "steady").unwrap().bound(),
        Bound::AtLeast
    );
    assert_eq!(
        report.ratio("steady", "quitter").unwrap().bound(),
        Bound::AtMost
    );
    assert_eq!(report.baseline(), "steady");
    assert!(
        report
            .conclusion()
            .starts_with("No solver can be called the fastest")
    );
}

#[test]
fn shared_times_give_a_mean_and_nothing_finer() {
    let batch = changed(series("d", "batch", &[100, 300]), |row| {
        row.timing = "shared"
    });
    let report = report_of(&[batch, series("d", "single", &[100, 300])]);
    let figures = report.figures("d", "batch").unwrap();
    assert_eq!(data(figures.mean_ns()), exactly(200.0));
    assert_eq!(figures.median_ns(), None);
    assert_eq!(data(figures)["slowest"], json!([]));
    assert_eq!(data(figures)["by_clues"], json!([]));
    assert!(data(report.ratio("batch", "single").unwrap())["won"].is_null());
    assert_eq!(report.baseline(), "single");
    assert!(
        report
            .conclusion()
            .starts_with("No solver can be called the fastest")
    );
    assert!(mentions(report.warnings(), "Kinds of timing differ"));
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
    let problems = &data(&report)["problems"];
    assert_eq!(
        column(problems, "kind"),
        json!(["wrong", "crashed", "disagreement"])
    );
    let wrong = json!({
        "dataset": "d",
        "line": 1,
        "solver": "faulty",
        "kind": "wrong",
        "puzzle": ESCARGOT,
        "note": "r1c1 is blank",
    });
    assert_eq!(problems[0], wrong);
    assert_eq!(
        problems[2]["note"],
        "it says multiple (2), but sound says unique"
    );
    assert_eq!(report.ranking().len(), 1);
}

#[test]
fn problems_past_the_list_are_still_counted() {
    let all_wrong = changed(series("d", "s", &[100; 1200]), |row| row.status = "wrong");
    let report = report_of(&[all_wrong]);
    assert_eq!(
        (
            data(&report)["problems"].as_array().unwrap().len(),
            report.problem_count()
        ),
        (1000, 1200)
    );
    assert!(report.conclusion().starts_with("No solver can be ranked"));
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
    let changes = &data(&diff)["changes"];
    assert_eq!(
        column(changes, "verdict"),
        json!(["slower", "faster", "within_noise"])
    );

    let up = &changes[0];
    assert_eq!(up["dataset"], "d");
    assert_eq!(up["solver"], "up");
    assert_eq!(up["old_ns"], exactly(100.0));
    assert_eq!(up["new_ns"], exactly(200.0));
    assert_eq!(up["comparison"]["ratio"], 2.0);
    // With one short round, the machine may have been much slower for all of it.
    let end = |index: usize| up["comparison"]["interval"][index].as_f64().unwrap();
    assert!(end(0) <= 1.5 && end(1) >= 2.5);
    assert!(mentions(diff.warnings(), "With one round"));

    let regressions = |share| {
        let gate = diff.gate(share);
        let outcomes = gate.objections().map(|(outcome, _)| outcome);
        outcomes.filter(|&it| it == GateOutcome::Fail).count()
    };
    assert_eq!([0.0, 0.99, 1.0].map(regressions), [1, 1, 0]);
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
    let all = data(&diff);
    let listed = all["changed_answers"].as_array().unwrap();
    assert_eq!((listed.len(), diff.changed_answer_count()), (100, 150));
    assert!(listed.is_sorted_by_key(|answer| answer["line"].as_u64().unwrap()));
    let first = &listed[0];
    assert_eq!(first["dataset"], "d");
    assert_eq!(first["solver"], "s");
    assert_eq!(first["old"], "unique");
    assert_eq!(first["new"], "multiple (2)");
    assert!(mentions(diff.warnings(), "dropped on d is only in"));
}

#[test]
fn rating_reports_its_progress_from_the_callers_pool() {
    let folder = Folder::new();
    let rows = folder.store("rows.csv", &[series("d", "s", &[100])]);
    let steps = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&steps);
    let options = ReportOptions::default()
        .by_rating(true)
        .on_progress(move |progress| {
            let step = (progress.done, progress.total, rayon::current_num_threads());
            seen.lock().unwrap().push(step);
        });
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    let report = pool
        .install(|| Report::load_with([rows], &options))
        .unwrap();
    assert_eq!(*steps.lock().unwrap(), [(1, Some(1), 3)]);
    assert_eq!(
        data(report.figures("d", "s"))["by_rating"][0]["rating"],
        10.5
    );
    assert!(report.rating_warning().is_none());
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
    assert!(mentions(
        &report.warnings()[..1],
        "--max-guesses cannot stop"
    ));
    for file in ["a.txt", "a.md", "a.JSON", "a.html"] {
        let view = View::of(file).unwrap();
        for text in [report.render(view), diff.render(view)] {
            assert!(
                text.contains("cannot stop the outside program hasty"),
                "{file}"
            );
        }
    }
    let json: Value = serde_json::from_str(&report.render(View::Json)).unwrap();
    assert_eq!(json["conclusion"], report.conclusion());
    assert_eq!(json["warnings"][0], report.warnings()[0].to_string());
}
