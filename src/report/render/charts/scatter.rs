//! One solver's time against another's, puzzle by puzzle. Lengths are in pixels.

use super::axis::{Axis, power_at};
use super::palette::colour;
use super::plot_area::{PlotArea, X_PIXELS, Y_PIXELS};
use crate::report::render::document::Chart;
use crate::report::stats::histogram::Scatter;
use maud::{Markup, html};

/// The shades of dots, from the emptiest to the fullest.
const OPACITIES: [f64; 4] = [0.3, 0.5, 0.75, 1.0];
/// Just under the number of shades, so that the fullest dot falls in the last.
const SHADE_SCALE: f64 = 3.99;
const DOT_WIDTH: f64 = 4.5;
const CROSS_WIDTH: f64 = 6.0;

pub fn chart(scatter: &Scatter, solvers: &[String]) -> Chart {
    let bins = || scatter.bins.keys();
    let area = PlotArea {
        x: &Axis::fitted_times(bins().map(|bin| middle_of(bin.x)), X_PIXELS),
        x_title: &scatter.x,
        y: &Axis::fitted_times(bins().map(|bin| middle_of(bin.y)), Y_PIXELS),
        y_title: &scatter.y,
    };
    let marks = ScatterPaths::new(scatter, &area);

    let title = format!("{} against {}", scatter.y, scatter.x);
    let mut caption = String::from("Every puzzle is in a dot; stronger dots hold more.");
    if marks.equal_times.is_some() {
        caption += &format!(" Above the dashed line, {} is slower.", scatter.y);
    }
    if !marks.crosses.is_empty() {
        caption += " Crosses are lower bounds.";
    }
    Chart {
        svg: area.draw(&title, marks.draw(&colour(&scatter.y, solvers))),
        title,
        caption,
        legend: Vec::new(),
    }
}

/// The power of ten in the middle of a bin.
fn middle_of(bin: i32) -> f64 {
    power_at(f64::from(bin) + 0.5)
}

/// SVG paths. All marks that look alike share one, which keeps the page small.
#[derive(Default)]
struct ScatterPaths {
    equal_times: Option<String>,
    /// The dots of each shade. A dot is a line of no length, with round ends.
    dots: [String; OPACITIES.len()],
    crosses: String,
}

impl ScatterPaths {
    fn new(scatter: &Scatter, area: &PlotArea<'_>) -> Self {
        let mut marks = Self {
            equal_times: equal_times(area),
            ..Self::default()
        };
        let fullest = scatter.bins.values().copied().max().unwrap_or(1);
        for (bin, &puzzles) in &scatter.bins {
            let x = area.x.at(middle_of(bin.x)).round();
            let y = area.y.at(middle_of(bin.y)).round();
            if bin.gave_up {
                marks.crosses += &cross(x, y);
            } else {
                marks.dots[shade(puzzles, fullest)] += &format!("M{x} {y}h0");
            }
        }
        marks
    }

    fn draw(&self, colour: &str) -> Markup {
        html! {
            @if let Some(line) = &self.equal_times { path.even d=(line) {} }
            @for (dots, opacity) in self.dots.iter().zip(OPACITIES) {
                @if !dots.is_empty() {
                    path class={ "dots " (colour) } d=(dots)
                        stroke-width=(DOT_WIDTH) opacity=(opacity) {}
                }
            }
            @if !self.crosses.is_empty() { path.mark d=(self.crosses) {} }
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
