//! A document as one HTML page that needs no network and runs no script.

use super::grids;
use crate::report::render::charts::WIDTH;
use crate::report::render::charts::colour;
use crate::report::render::document::{Canvas, CaptionedGrid, Chart, DocPart, Document};
use crate::table::Table;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// With many data sets, pictures stop after this many bytes, so that the page stays small.
const PICTURE_BUDGET: usize = 1_000_000;
const PICTURES_STOP: &str = "From here on, charts and grids are left out to keep the page small. \
                             Report fewer data sets to see them.";
/// On a phone, a table with more columns lists each row's figures under their names.
const NARROW_COLUMNS: usize = 2;
const SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const STYLES: &str = concat!(include_str!("page.css"), include_str!("chart.css"));

pub fn render(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(SECURITY_POLICY);
                title { (document.title) }
                style { (PreEscaped(STYLES)) }
            }
            body { main { (content(document)) } }
        }
    };
    page.into_string() + "\n"
}

fn content(document: &Document) -> Markup {
    html! {
        h1 { (document.title) }
        p.conclusion { (document.conclusion) }
        (warnings(&document.warnings))
        "\n"
        (Blocks::new(&document.solvers).all(&document.parts))
    }
}

/// Several are folded under their number, so that they cannot fill the first screen.
fn warnings(warnings: &[String]) -> Markup {
    let each =
        html! { @for warning in warnings { p.warning { strong { "Warning: " } (warning) } } };
    match warnings.len() {
        0 | 1 => each,
        count => {
            html! { details.warnings { summary { (count) " warnings about this comparison" } (each) } }
        }
    }
}

struct Blocks<'a> {
    solvers: &'a [String],
    picture_bytes: usize,
    /// What stands for the first picture past the budget.
    notice: Option<Markup>,
}

impl<'a> Blocks<'a> {
    fn new(solvers: &'a [String]) -> Self {
        Self {
            solvers,
            picture_bytes: 0,
            notice: Some(html! { p { (PICTURES_STOP) } }),
        }
    }

    fn all(&mut self, parts: &[DocPart]) -> Markup {
        html! { @for part in parts { (self.block(part)) "\n" } }
    }

    fn picture(&mut self, draw: impl FnOnce() -> Markup) -> Markup {
        if self.picture_bytes > PICTURE_BUDGET {
            return self.notice.take().unwrap_or_default();
        }
        let picture = draw();
        self.picture_bytes += picture.0.len();
        picture
    }

    fn block(&mut self, part: &DocPart) -> Markup {
        let solvers = self.solvers;
        match part {
            DocPart::Heading(text) => html! { h2 { (text) } },
            DocPart::Subheading(text) => html! { h3 { (text) } },
            DocPart::Text(text) => html! { p { (text) } },
            DocPart::Table(content) => table(content, solvers),
            DocPart::Command(line) => html! { pre { code { (line) } } },
            DocPart::Folded(title, parts) => {
                html! { details { summary { (title) } (self.all(parts)) } }
            }
            DocPart::Grids { solver, grids } => self.picture(|| slowest(solver, grids, solvers)),
            DocPart::MainChart(chart) => html! { div.main-chart { (figure(chart, solvers)) } },
            DocPart::Charts(charts) => html! {
                div.charts { @for chart in charts { (self.picture(|| figure(chart, solvers))) } }
            },
        }
    }
}

/// A name, after a swatch in its colour if it is a solver's.
fn with_swatch(name: &str, solvers: &[String]) -> Markup {
    let is_solver = solvers.iter().any(|solver| solver == name);
    html! {
        @if is_solver {
            i class={ "key " (colour(name, solvers)) } {}
        }
        (name)
    }
}

fn table(table: &Table, solvers: &[String]) -> Markup {
    html! {
        div.scroll {
            table.wide[table.header.len() > NARROW_COLUMNS] {
                thead { (header_row(table, solvers)) }
                tbody {
                    @for cells in &table.rows { (body_row(table, cells, solvers)) }
                }
            }
        }
    }
}

fn column_class(table: &Table, column: usize) -> Option<&'static str> {
    table.holds_words(column).then_some("words")
}

fn header_row(table: &Table, solvers: &[String]) -> Markup {
    html! {
        tr {
            @for (column, name) in table.header.iter().enumerate() {
                th class=[column_class(table, column)] { (with_swatch(name, solvers)) }
            }
        }
    }
}

fn body_row(table: &Table, cells: &[String], solvers: &[String]) -> Markup {
    // A number or a note that happens to read like a solver's name gets no swatch.
    let can_name_solver = |column: usize| column == 0 && table.holds_words(column);
    html! {
        tr {
            @for (column, cell) in cells.iter().enumerate() {
                td class=[column_class(table, column)] data-name=(table.header[column]) {
                    @if can_name_solver(column) { (with_swatch(cell, solvers)) } @else { (cell) }
                }
            }
        }
    }
}

fn figure(chart: &Chart, solvers: &[String]) -> Markup {
    html! {
        figure {
            h4 { (chart.title) }
            "\n" (svg(&chart.svg)) "\n"
            figcaption {
                @if !chart.legend.is_empty() { (legend(&chart.legend, solvers)) }
                (chart.caption)
            }
        }
    }
}

fn svg(canvas: &Canvas) -> Markup {
    let view_box = format!("0 0 {WIDTH} {}", canvas.height);
    html! {
        svg.chart viewBox=(view_box) role="img" aria-label=(canvas.label) { (canvas.content) }
    }
}

fn legend(names: &[String], solvers: &[String]) -> Markup {
    html! {
        p.legend {
            @for name in names {
                span { (with_swatch(name, solvers)) } " "
            }
        }
    }
}

fn slowest(solver: &str, puzzles: &[CaptionedGrid], solvers: &[String]) -> Markup {
    html! {
        section.slowest {
            h4 { (with_swatch(solver, solvers)) }
            div {
                @for puzzle in puzzles {
                    figure {
                        (grids::as_svg(&puzzle.grid))
                        figcaption { (puzzle.caption) }
                    }
                }
            }
        }
    }
}
