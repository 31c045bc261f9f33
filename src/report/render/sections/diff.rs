//! What a diff says, in order.

use crate::report::compare::change::{Change, ChangeVerdict, ChangedAnswer};
use crate::report::compare::diff::Diff;
use crate::report::render::cells::{at_least, interval, or_missing, ratio};
use crate::report::render::document::{DocPart, Document};
use crate::report::stats::bound::Bound;
use crate::table::Table;
use crate::text::{counted, duration, grouped, significant};

pub fn document(diff: &Diff) -> Document {
    let mut parts = times(diff);
    parts.extend(guesses(diff));
    if diff.changed_answer_count() > 0 {
        parts.extend(changed_answers(diff));
    }
    Document {
        title: "Changes between two runs",
        conclusion: conclusion(diff),
        warnings: diff.warnings().iter().map(ToString::to_string).collect(),
        solvers: Vec::new(),
        parts,
    }
}

fn conclusion(diff: &Diff) -> String {
    let count = |wanted: ChangeVerdict| {
        let verdicts = diff.changes.iter().map(|change| change.verdict);
        verdicts.filter(|&verdict| verdict == wanted).count()
    };
    format!(
        "{} slower and {} faster beyond noise, of {}; {}.",
        count(ChangeVerdict::Slower),
        count(ChangeVerdict::Faster),
        counted(diff.changes.len() as u64, "comparison"),
        counted(diff.changed_answer_count(), "changed answer")
    )
}

pub fn changes_table(diff: &Diff) -> Table {
    let header = [
        "data set",
        "solver",
        "puzzles",
        "old",
        "new",
        "new/old",
        "95% interval",
        "verdict",
    ];
    let mut table = Table::new(&header, &[0, 1]).with_words_last();
    table.rows.extend(diff.changes.iter().map(change_row));
    table
}

fn times(diff: &Diff) -> Vec<DocPart> {
    let mut means = Table::new(&["data set", "solver", "old", "new"], &[0, 1]);
    means.rows.extend(diff.changes.iter().map(mean_row));

    let mut parts = vec![DocPart::Heading(
        "Time for a puzzle, each at its fastest round".into(),
    )];
    if let Some(reference) = &diff.reference {
        let text = format!("Each ratio is divided by that of {reference}, which did not change.");
        parts.push(DocPart::Text(text));
    }
    parts.push(DocPart::Table(changes_table(diff)));
    parts.push(DocPart::Subheading("The plain mean of all rounds"));
    parts.push(DocPart::Table(means));
    parts
}

fn change_row(change: &Change) -> Vec<String> {
    let comparison = &change.comparison;
    vec![
        change.dataset.clone(),
        change.solver.clone(),
        grouped(comparison.puzzles),
        at_least(Some(change.old_best_ns), duration),
        at_least(Some(change.new_best_ns), duration),
        ratio(comparison),
        interval(Some(comparison)),
        verdict(change),
    ]
}

fn mean_row(change: &Change) -> Vec<String> {
    vec![
        change.dataset.clone(),
        change.solver.clone(),
        at_least(Some(change.old_ns), duration),
        at_least(Some(change.new_ns), duration),
    ]
}

fn guesses(diff: &Diff) -> Vec<DocPart> {
    let header = [
        "data set",
        "solver",
        "puzzles changed",
        "old mean",
        "new mean",
    ];
    let mut table = Table::new(&header, &[0, 1]);
    for change in &diff.changes {
        if change.changed_guesses > 0 {
            table.rows.push(vec![
                change.dataset.clone(),
                change.solver.clone(),
                grouped(change.changed_guesses),
                or_missing(change.old_guesses, significant),
                or_missing(change.new_guesses, significant),
            ]);
        }
    }
    if table.rows.is_empty() {
        return Vec::new();
    }
    let heading = DocPart::Heading("Changed guess counts, which are free of noise".into());
    vec![heading, DocPart::Table(table)]
}

fn verdict(change: &Change) -> String {
    let percent = (change.comparison.ratio() - 1.0).abs() * 100.0;
    match change.verdict {
        ChangeVerdict::Faster => format!("faster: {percent:.0}% less time"),
        ChangeVerdict::Slower => format!("slower: {percent:.0}% more time"),
        ChangeVerdict::WithinNoise => "within noise".into(),
        ChangeVerdict::Unknown if change.comparison.bound() == Bound::Exact => {
            "unknown: too few times".into()
        }
        ChangeVerdict::Unknown => "unknown: gave up".into(),
    }
}

fn changed_answers(diff: &Diff) -> Vec<DocPart> {
    let listed = &diff.changed_answers;
    let mut table = Table::of_words(&["where", "solver", "old", "new"]);
    table.rows.extend(listed.iter().map(answer_row));
    let mut parts = vec![
        DocPart::Heading("Changed answers".into()),
        DocPart::Table(table),
    ];
    let left_out = diff.changed_answer_count() - listed.len() as u64;
    if left_out > 0 {
        parts.push(DocPart::Text(format!("And {} more.", grouped(left_out))));
    }
    parts
}

fn answer_row(changed: &ChangedAnswer) -> Vec<String> {
    vec![
        format!("{}:{}", changed.dataset, changed.line),
        changed.solver.clone(),
        changed.old.clone(),
        changed.new.clone(),
    ]
}
