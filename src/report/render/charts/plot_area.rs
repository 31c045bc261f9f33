//! A chart's plot area: the canvas, grid lines, labels and titles. Lengths are in pixels.

use super::axis::{Axis, AxisRange, Tick};
use crate::report::render::document::Canvas;
use maud::{Markup, html};

pub const WIDTH: f64 = 420.0;
/// The pixels of a plot area's x axis.
pub const X_PIXELS: AxisRange = AxisRange {
    start: 66.0,
    end: WIDTH - 24.0,
};
/// The pixels of a plot area's y axis.
pub const Y_PIXELS: AxisRange = AxisRange {
    start: 220.0,
    end: 10.0,
};
/// Text stands on its `y`, so it must go this much lower to be centred on a line.
pub const TEXT_DROP: f64 = 4.0;

/// How far below the x axis its labels stand.
const LABELS_BELOW: f64 = 16.0;
/// How far left of the y axis its labels end.
const LABELS_LEFT: f64 = 5.0;
const X_TITLE_Y: f64 = Y_PIXELS.start + 34.0;
const X_TITLE_CHARS: usize = 50;
const Y_TITLE_X: f64 = 11.0;
const Y_TITLE_CHARS: usize = 32;
const PLOT_HEIGHT: f64 = Y_PIXELS.start + 42.0;

pub fn shortened(name: &str, most_chars: usize) -> String {
    if name.chars().count() <= most_chars {
        return name.into();
    }
    let start: String = name.chars().take(most_chars - 1).collect();
    start + "…"
}

pub fn canvas(label: &str, height: f64, content: Markup) -> Canvas {
    Canvas {
        label: label.into(),
        height,
        content,
    }
}

/// A vertical grid line for each tick, from `top` to `bottom`, with its label below.
pub fn vertical_grid_lines(axis: &Axis, top: f64, bottom: f64) -> Markup {
    let rule = |tick: &Tick| {
        let x = axis.at(tick.value);
        let path = format!("M{x} {top}V{bottom}");
        let label_y = bottom + LABELS_BELOW;
        html! {
            path.rule d=(path) {}
            text x=(x) y=(label_y) text-anchor="middle" { (tick.label) }
        }
    };
    html! { @for tick in &axis.ticks { (rule(tick)) } }
}

/// A horizontal grid line, with its label on the left.
fn horizontal_grid_line(axis: &Axis, tick: &Tick) -> Markup {
    let y = axis.at(tick.value);
    let path = format!("M{} {y}H{}", X_PIXELS.start, X_PIXELS.end);
    let label_x = X_PIXELS.start - LABELS_LEFT;
    let label_y = y + TEXT_DROP;
    html! {
        path.rule d=(path) {}
        text x=(label_x) y=(label_y) text-anchor="end" { (tick.label) }
    }
}

/// Two titled axes, which must have the pixels [`X_PIXELS`] and [`Y_PIXELS`].
pub struct PlotArea<'a> {
    pub x: &'a Axis,
    pub x_title: &'a str,
    pub y: &'a Axis,
    pub y_title: &'a str,
}

impl PlotArea<'_> {
    pub fn draw(&self, label: &str, marks: Markup) -> Canvas {
        let x_title = shortened(self.x_title, X_TITLE_CHARS);
        let y_title = shortened(self.y_title, Y_TITLE_CHARS);
        let turned = format!("translate({Y_TITLE_X} {}) rotate(-90)", Y_PIXELS.middle());
        let content = html! {
            (vertical_grid_lines(self.x, Y_PIXELS.end, Y_PIXELS.start))
            @for tick in &self.y.ticks { (horizontal_grid_line(self.y, tick)) }
            text x=(X_PIXELS.middle()) y=(X_TITLE_Y) text-anchor="middle" { (x_title) }
            text transform=(turned) text-anchor="middle" { (y_title) }
            (marks)
        };
        canvas(label, PLOT_HEIGHT, content)
    }
}
