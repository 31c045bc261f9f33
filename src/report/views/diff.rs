//! What a diff says.

use super::document::{Document, Part};
use super::table::{Table, at_least, ratio};
use crate::report::analysis::{Bound, Diff, Verdict};
use crate::support::text::{counted, duration, grouped, rate};

pub fn document(diff: &Diff) -> Document {
    let mut table = Table::new(
        &[
            "data set", "solver", "puzzles", "old", "new", "new/old", "could be", "verdict",
        ],
        &[0, 1, 7],
    );
    for change in &diff.changes {
        let comparison = &change.comparison;
        let percent = (comparison.ratio - 1.0).abs() * 100.0;
        table.rows.push(vec![
            change.dataset.clone(),
            change.solver.clone(),
            grouped(comparison.puzzles),
            at_least(Some(change.old_ns), duration),
            at_least(Some(change.new_ns), duration),
            ratio(comparison),
            if comparison.bound == Bound::Exact {
                change.range.map(rate).join(" to ")
            } else {
                "-".into()
            },
            match change.verdict {
                Verdict::Faster => format!("faster: {percent:.0}% less time"),
                Verdict::Slower => format!("slower: {percent:.0}% more time"),
                Verdict::WithinNoise => "within noise".into(),
                Verdict::Unknown => "unknown: gave up".into(),
            },
        ]);
    }
    let mut parts = vec![
        Part::Heading("Mean time for a puzzle".into()),
        Part::Table(table),
    ];
    if diff.changed_answer_count > 0 {
        let mut table = Table::new(&["where", "solver", "old", "new"], &[0, 1, 2, 3]);
        table.rows.extend(diff.changed_answers.iter().map(|answer| {
            vec![
                format!("{}:{}", answer.dataset, answer.line),
                answer.solver.clone(),
                answer.old.clone(),
                answer.new.clone(),
            ]
        }));
        let rest = diff.changed_answer_count - diff.changed_answers.len() as u64;
        parts.extend([Part::Heading("Changed answers".into()), Part::Table(table)]);
        parts.extend((rest > 0).then(|| Part::Text(format!("And {} more.", grouped(rest)))));
    }
    let count = |verdict| {
        diff.changes
            .iter()
            .filter(|change| change.verdict == verdict)
            .count()
    };
    let (slower, faster) = (count(Verdict::Slower), count(Verdict::Faster));
    let conclusion = format!(
        "{slower} slower and {faster} faster beyond noise, of {}; {}.",
        counted(diff.changes.len() as u64, "comparison"),
        counted(diff.changed_answer_count, "changed answer")
    );
    Document {
        title: "Changes between two runs",
        conclusion,
        warnings: diff.warnings.clone(),
        solvers: Vec::new(),
        parts,
    }
}
