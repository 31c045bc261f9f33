//! What a diff says, in order.

use super::answers::{answer, differing_answer};
use super::document::{Document, Part};
use super::table::{Table, at_least, range_if_exact, ratio};
use crate::report::analysis::{Change, ChangedAnswer, Diff, Verdict};
use crate::support::text::{counted, duration, grouped};

pub fn document(diff: &Diff) -> Document {
    let mut parts = times(diff);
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
    let count = |wanted: Verdict| {
        let verdicts = diff.changes().iter().map(Change::verdict);
        verdicts.filter(|&verdict| verdict == wanted).count()
    };
    format!(
        "{} slower and {} faster beyond noise, of {}; {}.",
        count(Verdict::Slower),
        count(Verdict::Faster),
        counted(diff.changes().len() as u64, "comparison"),
        counted(diff.changed_answer_count(), "changed answer")
    )
}

fn times(diff: &Diff) -> Vec<Part> {
    let header = [
        "data set", "solver", "puzzles", "old", "new", "new/old", "could be", "verdict",
    ];
    let mut table = Table::new(&header, &[0, 1]).with_words_last();
    table.rows.extend(diff.changes().iter().map(change_row));
    vec![
        Part::Heading("Mean time for a puzzle".into()),
        Part::Table(table),
    ]
}

fn change_row(change: &Change) -> Vec<String> {
    let comparison = change.comparison();
    vec![
        change.dataset().into(),
        change.solver().into(),
        grouped(comparison.puzzles()),
        at_least(Some(change.old_ns()), duration),
        at_least(Some(change.new_ns()), duration),
        ratio(comparison),
        range_if_exact(change.range(), comparison.bound()),
        verdict(change),
    ]
}

fn verdict(change: &Change) -> String {
    let percent = (change.comparison().ratio() - 1.0).abs() * 100.0;
    match change.verdict() {
        Verdict::Faster => format!("faster: {percent:.0}% less time"),
        Verdict::Slower => format!("slower: {percent:.0}% more time"),
        Verdict::WithinNoise => "within noise".into(),
        Verdict::Unknown => "unknown: gave up".into(),
    }
}

fn changed_answers(diff: &Diff) -> Vec<Part> {
    let listed = diff.changed_answers();
    let mut table = Table::of_words(&["where", "solver", "old", "new"]);
    table.rows.extend(listed.iter().map(answer_row));
    let mut parts = vec![Part::Heading("Changed answers".into()), Part::Table(table)];
    let left_out = diff.changed_answer_count() - listed.len() as u64;
    if left_out > 0 {
        parts.push(Part::Text(format!("And {} more.", grouped(left_out))));
    }
    parts
}

fn answer_row(changed: &ChangedAnswer) -> Vec<String> {
    vec![
        format!("{}:{}", changed.dataset(), changed.line()),
        changed.solver().into(),
        answer(changed.old),
        differing_answer(changed.new, changed.old),
    ]
}
