//! The best times by the puzzles' ratings.

use crate::report::compare::report::Report;
use crate::report::render::cells::at_least;
use crate::report::render::charts;
use crate::report::render::document::DocPart;
use crate::report::render::rating_bands::{RatingBand, solvers};
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use crate::report::warnings::warning::{Warning, WarningDetail};
use crate::table::Table;
use crate::text::{counted, duration, grouped};

pub fn parts(report: &Report, dataset: &Dataset) -> Vec<DocPart> {
    let mut parts = vec![DocPart::Subheading("Best time by rating")];
    match table(dataset) {
        Some(table) => parts.extend([
            DocPart::Text(explanation(dataset)),
            DocPart::Charts(Vec::from_iter(charts::by_rating(dataset, report.solvers()))),
            DocPart::Table(table),
        ]),
        None => parts.push(DocPart::Text(
            Warning(WarningDetail::NothingRated).to_string(),
        )),
    }
    parts
}

fn explanation(dataset: &Dataset) -> String {
    let mut text =
        String::from("The rating is that of the hardest step, on Sudoku Explainer's scale.");
    let left_out = |figures: &Figures| {
        let rated: u64 = figures.by_rating.iter().map(|it| it.puzzles).sum();
        figures.puzzles().saturating_sub(rated)
    };
    let left_out = solvers(dataset).map(left_out).min().unwrap_or(0);
    if left_out > 0 {
        text += &format!(
            " It leaves out {} without a rating or a time.",
            counted(left_out, "puzzle")
        );
    }
    if solvers(dataset).count() < dataset.figures.len() {
        text += " Solvers without a time for each puzzle are not shown.";
    }
    text
}

/// The table, or `None` if no puzzle has both a rating and a time.
pub fn table(dataset: &Dataset) -> Option<Table> {
    let mut header = vec!["rating", "puzzles"];
    header.extend(solvers(dataset).map(|it| it.solver.as_str()));
    let mut table = Table::new(&header, &[]);
    for band in RatingBand::all(dataset) {
        let groups: Vec<_> = solvers(dataset)
            .map(|figures| band.sum_of(figures))
            .collect();
        let puzzles = groups.iter().flatten().map(|it| it.puzzles).max();
        let mut row = vec![band.label(), grouped(puzzles.unwrap_or(0))];
        for group in groups {
            row.push(at_least(group.map(|group| group.mean_ns()), duration));
        }
        table.rows.push(row);
    }
    (!table.rows.is_empty()).then_some(table)
}
