//! A report or a diff as CSV, with a row for each solver and data set. A new column goes last.

use crate::bench::results::Figure;
use crate::output::csv::guarded;
use crate::report::compare::diff::Diff;
use crate::report::compare::history::RunHistory;
use crate::report::compare::report::Report;
use crate::report::render::cells::shown_interval;
use crate::report::stats::bound::Bound;
use crate::report::stats::comparison::Comparison;
use crate::solver::Status;
use crate::text::printable;
use serde::Serialize;

const REPORT_COLUMNS: [&str; 25] = [
    "dataset",
    "solver",
    "timing",
    "puzzles",
    "rounds",
    "gave_up",
    "wrong",
    "crashed",
    "total_ns",
    "best_ns",
    "mean_ns",
    "median_ns",
    "p90_ns",
    "p99_ns",
    "max_ns",
    "puzzles_per_second",
    "guesses",
    "baseline",
    "ratio",
    "ratio_low",
    "ratio_high",
    "ratio_bound",
    "solved",
    "par2_ns",
    "ns_per_guess",
];

const HISTORY_COLUMNS: [&str; 10] = [
    "dataset",
    "solver",
    "run",
    "best_ns",
    "against_first",
    "ratio",
    "ratio_low",
    "ratio_high",
    "ratio_bound",
    "verdict",
];

const RATING_COLUMNS: [&str; 6] = [
    "dataset",
    "solver",
    "rating",
    "puzzles",
    "best_ns",
    "best_bound",
];

const DIFF_COLUMNS: [&str; 13] = [
    "dataset",
    "solver",
    "puzzles",
    "old_best_ns",
    "new_best_ns",
    "old_mean_ns",
    "new_mean_ns",
    "ratio",
    "ratio_low",
    "ratio_high",
    "ratio_bound",
    "verdict",
    "changed_guesses",
];

pub fn report(report: &Report) -> String {
    let mut csv = CsvText::new(&REPORT_COLUMNS);
    for dataset in &report.datasets {
        for figures in &dataset.figures {
            let failures = [Status::GaveUp, Status::Wrong, Status::Crashed];
            let measured = [
                figures.total_ns,
                figures.best_ns(),
                figures.mean_ns(),
                figures.median_ns(),
                figures.p90_ns,
                figures.p99_ns,
                figures.max_ns,
                figures.puzzles_per_second,
                figures.guesses,
            ];
            let ratio = match &figures.versus_baseline {
                Some(comparison) => RatioColumns::of(comparison),
                None if figures.is_baseline => RatioColumns::of_baseline(),
                None => RatioColumns::default(),
            };
            csv.push((
                text(&dataset.name),
                text(&figures.solver),
                figures.timing_names().join(" "),
                figures.puzzles(),
                figures.rounds,
                failures.map(|status| figures.outcomes[status]),
                measured.map(|figure| figure.map(Figure::value).map(decimal)),
                text(report.baseline()),
                ratio,
                [figures.solved, figures.par2_ns, figures.ns_per_guess].map(|it| it.map(decimal)),
            ));
        }
    }
    csv.finish()
}

/// A row for each rating that a solver met in a data set.
pub fn by_rating(report: &Report) -> String {
    let mut csv = CsvText::new(&RATING_COLUMNS);
    for dataset in &report.datasets {
        for figures in &dataset.figures {
            for group in &figures.by_rating {
                let bound = if group.best_ns.bound {
                    Bound::AtLeast
                } else {
                    Bound::Exact
                };
                csv.push((
                    text(&dataset.name),
                    text(&figures.solver),
                    group.rating.to_string(),
                    group.puzzles,
                    decimal(group.best_ns.value),
                    bound,
                ));
            }
        }
    }
    csv.finish()
}

pub fn diff(diff: &Diff) -> String {
    let mut csv = CsvText::new(&DIFF_COLUMNS);
    for change in &diff.changes {
        let times = [
            change.old_best_ns,
            change.new_best_ns,
            change.old_ns,
            change.new_ns,
        ];
        csv.push((
            text(&change.dataset),
            text(&change.solver),
            change.comparison.puzzles,
            times.map(|time| decimal(time.value)),
            RatioColumns::of(&change.comparison),
            change.verdict,
            change.changed_guesses,
        ));
    }
    csv.finish()
}

/// A row for each run of each solver on each data set. Its ratio is to the run before.
pub fn history(history: &RunHistory) -> String {
    let mut csv = CsvText::new(&HISTORY_COLUMNS);
    for track in &history.tracks {
        for point in &track.points {
            csv.push((
                text(&track.dataset),
                text(&track.solver),
                text(&history.runs[point.run]),
                decimal(point.best_ns.value),
                decimal(point.against_first),
                point
                    .step
                    .as_ref()
                    .map_or_else(RatioColumns::default, RatioColumns::of),
                point.verdict,
            ));
        }
    }
    csv.finish()
}

/// The default leaves all four columns empty.
#[derive(Default, Serialize)]
struct RatioColumns {
    ratio: Option<String>,
    low: Option<String>,
    high: Option<String>,
    bound: Option<Bound>,
}

impl RatioColumns {
    fn of(comparison: &Comparison) -> Self {
        let interval = shown_interval(comparison);
        Self {
            ratio: Some(decimal(comparison.ratio())),
            low: interval.as_ref().map(|it| decimal(*it.start())),
            high: interval.as_ref().map(|it| decimal(*it.end())),
            bound: Some(comparison.bound()),
        }
    }

    fn of_baseline() -> Self {
        Self {
            ratio: Some(decimal(1.0)),
            bound: Some(Bound::Exact),
            ..Self::default()
        }
    }
}

/// A CSV file in memory. It has its header even if it has no row.
struct CsvText(csv::Writer<Vec<u8>>);

impl CsvText {
    fn new(columns: &[&str]) -> Self {
        // Spreadsheets in some locales split at semicolons, which would expose a formula further
        // in. The writer quotes any field that holds its comment character.
        let writer = csv::WriterBuilder::new()
            .has_headers(false)
            .comment(Some(b';'))
            .from_writer(Vec::new());
        let mut csv = Self(writer);
        csv.push(columns);
        csv
    }

    /// An array or a struct within the row fills a column with each of its values.
    fn push(&mut self, row: impl Serialize) {
        self.0.serialize(row).expect("each row fits the header");
    }

    fn finish(self) -> String {
        let bytes = self.0.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("all fields are text")
    }
}

/// A name that stays on one line, and that a spreadsheet does not run as a formula.
fn text(name: &str) -> String {
    guarded(&printable(name)).into_owned()
}

/// A number to six decimals at most, and with no exponent.
fn decimal(value: f64) -> String {
    let text = format!("{value:.6}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}
