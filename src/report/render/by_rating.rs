//! The best times by the puzzles' ratings.

use super::bands::{Band, solvers};
use super::charts;
use super::document::Part;
use super::table::{Table, at_least};
use crate::report::analysis::{Dataset, Figures, RatingGroup, Report};
use crate::text::{counted, duration, grouped};

pub const NOTHING_RATED: &str = "No puzzle has both a rating and a time of its own. A rating needs \
    a 9x9 puzzle with one solution, and a time needs a solver that is not timed by batch.";

pub fn parts(report: &Report, dataset: &Dataset) -> Vec<Part> {
    let mut parts = vec![Part::Subheading("Best time by rating")];
    match table(dataset) {
        Some(table) => parts.extend([
            Part::Text(explanation(dataset)),
            Part::Charts(Vec::from_iter(charts::by_rating(dataset, report.solvers()))),
            Part::Table(table),
        ]),
        None => parts.push(Part::Text(NOTHING_RATED.into())),
    }
    parts
}

fn explanation(dataset: &Dataset) -> String {
    let mut text =
        String::from("The rating is that of the hardest step, on Sudoku Explainer's scale.");
    let left_out = |figures: &Figures| {
        let rated: u64 = figures.by_rating().iter().map(RatingGroup::puzzles).sum();
        figures.puzzles().saturating_sub(rated)
    };
    let left_out = solvers(dataset).map(left_out).min().unwrap_or(0);
    if left_out > 0 {
        text += &format!(
            " It leaves out {} without a rating or a time.",
            counted(left_out, "puzzle")
        );
    }
    if solvers(dataset).count() < dataset.figures().len() {
        text += " Solvers without a time for each puzzle are not shown.";
    }
    text
}

/// `None` if no puzzle has both a rating and a time.
pub fn table(dataset: &Dataset) -> Option<Table> {
    let mut header = vec!["rating", "puzzles"];
    header.extend(solvers(dataset).map(Figures::solver));
    let mut table = Table::new(&header, &[]);
    for band in Band::all(dataset) {
        let groups: Vec<_> = solvers(dataset).map(|figures| band.of(figures)).collect();
        let puzzles = groups.iter().flatten().map(RatingGroup::puzzles).max();
        let mut row = vec![band.label(), grouped(puzzles.unwrap_or(0))];
        for group in groups {
            row.push(at_least(group.map(|group| group.best_ns()), duration));
        }
        table.rows.push(row);
    }
    (!table.rows.is_empty()).then_some(table)
}
