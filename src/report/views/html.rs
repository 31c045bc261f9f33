//! A document as one HTML page that needs no network and runs no script.

use super::document::{Chart, Document, Part};
use super::plot::colour;
use super::table::Table;
use crate::puzzle::Grid;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// With many data sets, pictures stop here, so that the page stays small.
const PICTURE_BUDGET: usize = 1_000_000;

pub fn render(document: &Document) -> String {
    let (mut picture_bytes, mut has_cut) = (0, false);
    let parts = document.parts.iter().map(|part| {
        let is_picture = matches!(part, Part::Charts(_) | Part::Grids(..));
        if is_picture && picture_bytes > PICTURE_BUDGET {
            let is_first = !std::mem::replace(&mut has_cut, true);
            return html! { @if is_first { p { "From here on, charts and grids are left out to keep the page small. Report fewer data sets to see them." } } };
        }
        let markup = render_part(part, &document.solvers);
        picture_bytes += if is_picture { markup.0.len() } else { 0 };
        markup
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (document.title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(include_str!("chart.css"))) }
            }
            body { main {
                h1 { (document.title) }
                p.conclusion { (document.conclusion) }
                @for warning in &document.warnings { p.warning { strong { "Warning: " } (warning) } }
                "\n"
                @for part in parts { (part) "\n" }
            } }
        }
    };
    page.into_string() + "\n"
}

fn named(name: &str, solvers: &[String]) -> Markup {
    html! { @if solvers.iter().any(|solver| solver == name) { i class={ "key " (colour(name, solvers)) } {} } (name) }
}

fn render_part(part: &Part, solvers: &[String]) -> Markup {
    html! {
        @match part {
            Part::Heading(text) => h2 { (text) },
            Part::Subheading(text) => h3 { (text) },
            Part::Text(text) => p { (text) },
            Part::Table(rows) => (table(rows, solvers)),
            Part::Command(line) => pre { code { (line) } },
            Part::Charts(charts) => div.charts { @for chart in charts { (figure(chart, solvers)) } },
            Part::Grids(solver, grids) => section.slowest {
                h4 { (named(solver, solvers)) }
                div { @for (caption, puzzle) in grids { figure { (grid(puzzle)) figcaption { (caption) } } } }
            },
        }
    }
}

fn table(table: &Table, solvers: &[String]) -> Markup {
    let class = |column: usize| table.word_columns.contains(&column).then_some("words");
    html! {
        div.scroll { table {
            thead { tr { @for (column, name) in table.header.iter().enumerate() { th class=[class(column)] { (named(name, solvers)) } } } }
            tbody { @for row in &table.rows {
                tr { @for (column, cell) in row.iter().enumerate() {
                    td class=[class(column)] { @if column == 0 && class(0).is_some() { (named(cell, solvers)) } @else { (cell) } }
                } }
            } }
        } }
    }
}

fn figure(chart: &Chart, solvers: &[String]) -> Markup {
    html! {
        figure {
            h4 { (chart.title) }
            "\n" (chart.svg) "\n"
            figcaption {
                @if !chart.legend.is_empty() { p.legend { @for name in &chart.legend { span { (named(name, solvers)) } " " } } }
                (chart.caption)
            }
        }
    }
}

fn grid(puzzle: &Grid) -> Markup {
    let lines = |step: usize| {
        (0..=90)
            .step_by(step)
            .map(|at| format!("M{at} 0v90M0 {at}h90"))
            .collect::<String>()
    };
    let givens = || (0..81).filter(|&cell| puzzle.digits()[cell] != 0);
    let places = |place: fn(usize) -> usize| {
        givens()
            .map(|cell| place(cell).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    html! {
        svg.grid viewBox="-1 -1 92 92" role="img" {
            title { (puzzle) }
            path.thin d=(lines(10)) {}
            path d=(lines(30)) {}
            text x=(places(|cell| cell % 9 * 10 + 5)) y=(places(|cell| cell / 9 * 10 + 8)) {
                @for cell in givens() { (puzzle.digits()[cell]) }
            }
        }
    }
}
