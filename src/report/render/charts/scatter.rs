//! One solver's time against another's, puzzle by puzzle. Lengths are in pixels.

use super::axis::{Axis, power_at};
use super::frame::{ACROSS, Frame, UP};
use crate::report::analysis::Scatter;
use crate::report::render::colours::colour;
use crate::report::render::document::Chart;
use maud::{Markup, html};

/// The shades of dots, from the emptiest to the fullest.
const OPACITIES: [f64; 4] = [0.3, 0.5, 0.75, 1.0];
/// Just under the number of shades, so that the fullest dot falls in the last.
const SHADE_SCALE: f64 = 3.99;
const DOT_WIDTH: f64 = 4.5;
const CROSS_WIDTH: f64 = 6.0;

pub fn chart(scatter: &Scatter, solvers: &[String]) -> Chart {
    let spots = || scatter.spots.keys();
    let frame = Frame {
        across: &Axis::fitted_times(spots().map(|spot| middle_of(spot.across)), ACROSS),
        across_title: &scatter.across,
        up: &Axis::fitted_times(spots().map(|spot| middle_of(spot.up)), UP),
        up_title: &scatter.up,
    };
    let marks = Marks::new(scatter, &frame);

    let title = format!("{} against {}", scatter.up, scatter.across);
    let mut caption = String::from("Every puzzle is in a dot; stronger dots hold more.");
    if marks.equal_times.is_some() {
        caption += &format!(" Above the dashed line, {} is slower.", scatter.up);
    }
    if !marks.crosses.is_empty() {
        caption += " Crosses are lower bounds.";
    }
    Chart {
        svg: frame.around(&title, marks.draw(&colour(&scatter.up, solvers))),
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
struct Marks {
    equal_times: Option<String>,
    /// By shade. A dot is a line of no length, with round ends.
    dots: [String; OPACITIES.len()],
    crosses: String,
}

impl Marks {
    fn new(scatter: &Scatter, frame: &Frame<'_>) -> Self {
        let mut marks = Self {
            equal_times: equal_times(frame),
            ..Self::default()
        };
        let fullest = scatter.spots.values().copied().max().unwrap_or(1);
        for (spot, &puzzles) in &scatter.spots {
            let x = frame.across.at(middle_of(spot.across)).round();
            let y = frame.up.at(middle_of(spot.up)).round();
            if spot.gave_up {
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
fn equal_times(frame: &Frame<'_>) -> Option<String> {
    let Frame { across, up, .. } = frame;
    let from = across.values.start.max(up.values.start);
    let to = across.values.end.min(up.values.end);
    if from >= to {
        return None;
    }
    let point = |power: f64| format!("{} {}", across.at(power), up.at(power));
    Some(format!("M{}L{}", point(from), point(to)))
}

/// The square root tells the emptier spots apart, which are most.
fn shade(puzzles: u64, fullest: u64) -> usize {
    let fullness = puzzles as f64 / fullest as f64;
    (fullness.sqrt() * SHADE_SCALE) as usize
}

fn cross(x: f64, y: f64) -> String {
    let left = x - CROSS_WIDTH / 2.0;
    let top = y - CROSS_WIDTH / 2.0;
    format!("M{left} {top}l{0} {0}m0-{0}l-{0} {0}", CROSS_WIDTH)
}
