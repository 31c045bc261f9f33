//! The choice of a view.

use super::formats::{csv, html, json, latex, markdown, terminal};
use super::sections::{diff, history, report};
use crate::output::file::Ending;
use crate::report::compare::diff::Diff;
use crate::report::compare::history::RunHistory;
use crate::report::compare::report::Report;
use std::path::Path;

/// A form in which a [`Report`] or a [`Diff`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Plain text.
    Terminal,
    /// Markdown, with tables.
    Markdown,
    /// The figures themselves, as one JSON object.
    Json,
    /// One page with charts, which needs no network and runs no script.
    Html,
    /// A row for each solver and data set.
    Csv,
    /// The main table, for the booktabs package.
    Latex,
}

impl View {
    /// The view that a file's extension asks for.
    ///
    /// ```
    /// use sudoku_bench::report::View;
    ///
    /// assert_eq!(View::of("report.html"), Some(View::Html));
    /// assert_eq!(View::of("report.pdf"), None);
    /// ```
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match &*Ending::of(path.as_ref()).extension {
            "txt" => Some(Self::Terminal),
            "md" | "markdown" => Some(Self::Markdown),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "csv" => Some(Self::Csv),
            "tex" => Some(Self::Latex),
            _ => None,
        }
    }
}

impl Report {
    /// The whole report, as `sudoku-bench report` writes it.
    pub fn render(&self, view: View) -> String {
        match view {
            View::Terminal => terminal::render(&report::document(self)),
            View::Markdown => markdown::render(&report::document(self)),
            View::Html => html::render(&report::document(self)),
            View::Json => json::render(self),
            View::Csv if self.is_by_rating => csv::by_rating(self),
            View::Csv => csv::report(self),
            View::Latex if self.is_by_rating => latex::by_rating(self),
            View::Latex => latex::report(self),
        }
    }
}

impl Diff {
    /// The whole diff, as `sudoku-bench diff` writes it.
    pub fn render(&self, view: View) -> String {
        match view {
            View::Terminal => terminal::render(&diff::document(self)),
            View::Markdown => markdown::render(&diff::document(self)),
            View::Html => html::render(&diff::document(self)),
            View::Json => json::render(self),
            View::Csv => csv::diff(self),
            View::Latex => latex::table(&diff::changes_table(self)),
        }
    }
}

impl RunHistory {
    /// The whole history, as `sudoku-bench report --history` writes it.
    pub fn render(&self, view: View) -> String {
        match view {
            View::Terminal => terminal::render(&history::document(self)),
            View::Markdown => markdown::render(&history::document(self)),
            View::Html => html::render(&history::document(self)),
            View::Json => json::render(self),
            View::Csv => csv::history(self),
            View::Latex => latex::titled_tables(
                self.datasets()
                    .into_iter()
                    .map(|it| (it, history::table(self, it))),
            ),
        }
    }
}
