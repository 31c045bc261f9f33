//! What surrounds a chart's marks: the canvas, rules, labels and titles. Lengths are in pixels.

use super::axis::{Axis, Span, Tick};
use crate::report::render::document::Canvas;
use maud::{Markup, html};

pub const WIDTH: f64 = 420.0;
/// The pixels of a framed chart's level axis.
pub const ACROSS: Span = Span {
    start: 66.0,
    end: WIDTH - 24.0,
};
/// The pixels of a framed chart's upright axis.
pub const UP: Span = Span {
    start: 220.0,
    end: 10.0,
};
/// Text stands on its `y`, so it must go this much lower to be centred on a line.
pub const TEXT_DROP: f64 = 4.0;

/// How far below the level axis its labels stand.
const LABELS_BELOW: f64 = 16.0;
/// How far left of the upright axis its labels end.
const LABELS_LEFT: f64 = 5.0;
const ACROSS_TITLE_Y: f64 = UP.start + 34.0;
const ACROSS_TITLE_CHARS: usize = 50;
const UP_TITLE_X: f64 = 11.0;
const UP_TITLE_CHARS: usize = 32;
const FRAMED_HEIGHT: f64 = UP.start + 42.0;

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

/// An upright rule for each tick, from `top` to `bottom`, with its label below.
pub fn upright_rules(axis: &Axis, top: f64, bottom: f64) -> Markup {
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

/// A level rule across the frame, with its label on the left.
fn level_rule(axis: &Axis, tick: &Tick) -> Markup {
    let y = axis.at(tick.value);
    let path = format!("M{} {y}H{}", ACROSS.start, ACROSS.end);
    let label_x = ACROSS.start - LABELS_LEFT;
    let label_y = y + TEXT_DROP;
    html! {
        path.rule d=(path) {}
        text x=(label_x) y=(label_y) text-anchor="end" { (tick.label) }
    }
}

/// Two titled axes, which must have the pixels [`ACROSS`] and [`UP`].
pub struct Frame<'a> {
    pub across: &'a Axis,
    pub across_title: &'a str,
    pub up: &'a Axis,
    pub up_title: &'a str,
}

impl Frame<'_> {
    pub fn around(&self, label: &str, marks: Markup) -> Canvas {
        let across_title = shortened(self.across_title, ACROSS_TITLE_CHARS);
        let up_title = shortened(self.up_title, UP_TITLE_CHARS);
        let turned = format!("translate({UP_TITLE_X} {}) rotate(-90)", UP.middle());
        let content = html! {
            (upright_rules(self.across, UP.end, UP.start))
            @for tick in &self.up.ticks { (level_rule(self.up, tick)) }
            text x=(ACROSS.middle()) y=(ACROSS_TITLE_Y) text-anchor="middle" { (across_title) }
            text transform=(turned) text-anchor="middle" { (up_title) }
            (marks)
        };
        canvas(label, FRAMED_HEIGHT, content)
    }
}
