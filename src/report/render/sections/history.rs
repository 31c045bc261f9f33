//! What a history of runs says, in order.

use crate::report::compare::history::RunHistory;
use crate::report::render::cells::{at_least, interval, ratio};
use crate::report::render::charts;
use crate::report::render::document::{DocPart, Document};
use crate::table::{MISSING, Table};
use crate::text::{counted, duration, rate};

pub fn document(history: &RunHistory) -> Document {
    let mut parts = Vec::new();
    for dataset in history.datasets() {
        parts.push(DocPart::Heading(dataset.into()));
        parts.push(DocPart::MainChart(charts::history(history, dataset)));
        parts.push(DocPart::Table(table(history, dataset)));
    }
    let mut text = String::from(
        "Times are for a puzzle, each at its fastest round. A step is a time over that in the run before, and is unchanged if noise could explain it.",
    );
    if let Some(reference) = &history.reference {
        text += &format!(
            " Steps and charts are divided by the change of {reference}, which is the machine's."
        );
    }
    parts.push(DocPart::Text(text));
    Document {
        title: "History of runs",
        conclusion: conclusion(history),
        warnings: history.warnings().iter().map(ToString::to_string).collect(),
        solvers: history.solvers(),
        parts,
    }
}

fn conclusion(history: &RunHistory) -> String {
    let verdicts = || {
        history
            .tracks
            .iter()
            .flat_map(|it| &it.points)
            .filter_map(|it| it.verdict)
    };
    let count = |wanted| verdicts().filter(|&it| it == wanted).count();
    format!(
        "{} faster and {} slower, of {} over {}; {}.",
        count("faster"),
        count("slower"),
        counted(verdicts().count() as u64, "step"),
        counted(history.runs.len() as u64, "run"),
        counted(history.changed_answer_count(), "changed answer")
    )
}

pub fn table(history: &RunHistory, dataset: &str) -> Table {
    let header = [
        "solver",
        "run",
        "time",
        "of first",
        "step",
        "95% interval",
        "verdict",
    ];
    let mut table = Table::new(&header, &[0, 1]).with_words_last();
    for track in history.tracks.iter().filter(|it| it.dataset == dataset) {
        for point in &track.points {
            table.rows.push(vec![
                track.solver.clone(),
                format!("{}: {}", point.run + 1, history.runs[point.run]),
                at_least(Some(point.best_ns), duration),
                rate(point.against_first),
                point.step.as_ref().map_or(MISSING.into(), ratio),
                interval(point.step.as_ref()),
                point.verdict.unwrap_or_default().into(),
            ]);
        }
    }
    table
}
