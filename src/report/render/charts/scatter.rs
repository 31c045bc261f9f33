//! Charts with a dot for each puzzle: a solver's time against another's, and against its guesses.
//! Lengths are in pixels.

use super::axis::{Axis, power_at};
use super::palette::colour;
use super::plot_area::{PlotArea, X_PIXELS, Y_PIXELS};
use crate::report::render::document::Chart;
use crate::report::stats::dataset::Dataset;
use crate::report::stats::histogram::{Dot, Dots, Scatter};
use crate::text::{duration, grouped};
use maud::{Markup, html};

/// The shades of dots, from the emptiest to the fullest.
const OPACITIES: [f64; 4] = [0.3, 0.5, 0.75, 1.0];
/// Just under the number of shades, so that the fullest dot falls in the last.
const SHADE_SCALE: f64 = 3.99;
const DOT_WIDTH: f64 = 4.5;
const CROSS_WIDTH: f64 = 6.0;

pub fn chart(scatter: &Scatter, solvers: &[String]) -> Chart {
    let bins = || scatter.dots.0.keys();
    let area = PlotArea {
        x: &Axis::fitted_times(bins().map(|bin| middle_of(bin.x)), X_PIXELS),
        x_title: &scatter.x,
        y: &Axis::fitted_times(bins().map(|bin| middle_of(bin.y)), Y_PIXELS),
        y_title: &scatter.y,
    };
    let times = |dot: &Dot| {
        format!(
            "{} {}, {} {}",
            scatter.x,
            duration(dot.x),
            scatter.y,
            duration(dot.y)
        )
    };
    let equal_times = equal_times(&area);
    let marks = html! {
        @if let Some(line) = &equal_times { path.even d=(line) {} }
        (draw(&scatter.dots, &area, &colour(&scatter.y, solvers), times))
    };

    let title = format!("{} against {}", scatter.y, scatter.x);
    let mut caption = String::from("Every puzzle is in a dot; stronger dots hold more.");
    if equal_times.is_some() {
        caption += &format!(" Above the dashed line, {} is slower.", scatter.y);
    }
    if bins().any(|bin| bin.gave_up) {
        caption += " Crosses are lower bounds.";
    }
    Chart {
        svg: area.draw(&title, marks),
        title,
        caption,
        legend: Vec::new(),
    }
}

/// The power of ten in the middle of a bin.
fn middle_of(bin: i32) -> f64 {
    power_at(f64::from(bin) + 0.5)
}

/// `None` unless a solver has a time and guesses for each puzzle.
pub fn against_guesses(dataset: &Dataset, solvers: &[String]) -> Option<Chart> {
    let shown: Vec<_> = dataset
        .figures
        .iter()
        .filter(|it| !it.by_guesses.0.is_empty())
        .collect();
    let bins = || shown.iter().flat_map(|it| it.by_guesses.0.keys());
    bins().next()?;
    let area = PlotArea {
        x: &Axis::large_counts(bins().map(|bin| middle_of(bin.x)), X_PIXELS),
        x_title: "guesses + 1",
        y: &Axis::fitted_times(bins().map(|bin| middle_of(bin.y)), Y_PIXELS),
        y_title: "time for a puzzle",
    };
    let marks = html! {
        @for figures in &shown {
            @let said = |dot: &Dot| format!("{} {}, {} guesses", figures.solver, duration(dot.y), grouped(dot.x as u64));
            (draw(&figures.by_guesses, &area, &colour(&figures.solver, solvers), said))
        }
    };
    let title = "Time against guesses";
    Some(Chart {
        svg: area.draw(title, marks),
        title: title.into(),
        caption: "Further left needs fewer guesses, and lower takes less time for as many.".into(),
        legend: shown.iter().map(|it| it.solver.clone()).collect(),
    })
}

/// A dot is a line of no length, with round ends. Under the pointer it shows one of its puzzles,
/// with what `figures` says of that.
fn draw(
    dots: &Dots,
    area: &PlotArea<'_>,
    colour: &str,
    figures: impl Fn(&Dot) -> String,
) -> Markup {
    let fullest = dots.0.values().map(|dot| dot.puzzles).max().unwrap_or(1);
    html! {
        g class={ "dots " (colour) } stroke-width=(DOT_WIDTH) {
            @for (bin, dot) in &dots.0 {
                @let (x, y) = (area.x.at(middle_of(bin.x)).round(), area.y.at(middle_of(bin.y)).round());
                @let title = html! {
                    title {
                        "line " (dot.line) ": " (figures(dot))
                        @if dot.puzzles > 1 { "; and " (grouped(dot.puzzles - 1)) " more" }
                    }
                };
                @if bin.gave_up {
                    path.mark d=(cross(x, y)) stroke-width="1" { (title) }
                } @else {
                    path d=(format!("M{x} {y}h0")) opacity=(OPACITIES[shade(dot.puzzles, fullest)]) { (title) }
                }
            }
        }
    }
}

/// The line on which both solvers take as long, if their axes overlap.
fn equal_times(area: &PlotArea<'_>) -> Option<String> {
    let PlotArea { x, y, .. } = area;
    let from = x.values.start.max(y.values.start);
    let to = x.values.end.min(y.values.end);
    if from >= to {
        return None;
    }
    let point = |power: f64| format!("{} {}", x.at(power), y.at(power));
    Some(format!("M{}L{}", point(from), point(to)))
}

/// The square root tells the emptier bins apart, which are most.
fn shade(puzzles: u64, fullest: u64) -> usize {
    let fullness = puzzles as f64 / fullest as f64;
    (fullness.sqrt() * SHADE_SCALE) as usize
}

fn cross(x: f64, y: f64) -> String {
    let left = x - CROSS_WIDTH / 2.0;
    let top = y - CROSS_WIDTH / 2.0;
    format!("M{left} {top}l{0} {0}m0-{0}l-{0} {0}", CROSS_WIDTH)
}
