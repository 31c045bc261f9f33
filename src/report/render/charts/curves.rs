//! The two charts that have a line for each solver: how its times are spread, and how they add up.

use super::axis::{Axis, power_at};
use super::frame::{ACROSS, Frame, UP};
use crate::report::analysis::{BINS_PER_DECADE, Dataset, Figures, Shape};
use crate::report::render::colours::colour;
use crate::report::render::document::Chart;
use maud::{Markup, html};
use std::collections::BTreeMap;

/// Single bins would make a distribution jagged, so they are joined into five steps a decade.
const BINS_PER_STEP: i32 = BINS_PER_DECADE / 5;

#[derive(Clone, Copy, PartialEq)]
struct Point {
    /// A time, as a power of ten.
    power: f64,
    /// A share of the puzzles.
    share: f64,
}

struct Curve<'a> {
    solver: &'a str,
    points: Vec<Point>,
}

struct Texts {
    title: &'static str,
    up_title: &'static str,
    caption: &'static str,
}

const DISTRIBUTION: Texts = Texts {
    title: "Distribution of times",
    up_title: "share of puzzles",
    caption: "Finished puzzles, in five steps for each power of ten. \
              Solvers timed by batch are not shown.",
};

const SOLVED_WITHIN: Texts = Texts {
    title: "Puzzles solved within a time",
    up_title: "puzzles solved",
    caption: "Further left is faster. \
              A line ends below 100% if the solver gave up or failed on some puzzles.",
};

/// Both charts, or none if no solver has a shape.
pub fn charts(dataset: &Dataset, solvers: &[String]) -> Vec<Chart> {
    let has_shape = |figures: &&Figures| !figures.shape.finished.is_empty();
    let shown: Vec<&Figures> = dataset.figures().iter().filter(has_shape).collect();
    if shown.is_empty() {
        return Vec::new();
    }
    let time = time_axis(&shown);
    let mut distributions = Vec::new();
    let mut solved = Vec::new();
    for figures in shown {
        distributions.push(Curve {
            solver: figures.solver(),
            points: distribution(&figures.shape),
        });
        solved.push(Curve {
            solver: figures.solver(),
            points: solved_within(&figures.shape, time.values.end),
        });
    }
    vec![
        chart(&DISTRIBUTION, &distributions, &time, solvers),
        chart(&SOLVED_WITHIN, &solved, &time, solvers),
    ]
}

/// It reaches both edges of every bin that holds a puzzle.
fn time_axis(shown: &[&Figures]) -> Axis {
    let shapes = shown.iter().map(|figures| &figures.shape);
    let bins = shapes.flat_map(|shape| shape.finished.keys());
    let edges = bins.flat_map(|&bin| [power_at(bin), power_at(bin + 1)]);
    Axis::times(edges, ACROSS)
}

/// The outline of a histogram: at each edge, it goes from one step's height to the next one's.
fn distribution(shape: &Shape) -> Vec<Point> {
    let mut steps = BTreeMap::<i32, u64>::new();
    for (bin, puzzles) in &shape.finished {
        *steps.entry(bin / BINS_PER_STEP).or_default() += puzzles;
    }
    let first = steps.keys().next().copied().unwrap_or(0);
    let last = steps.keys().next_back().copied().unwrap_or(0);
    let share_in = |step: i32| {
        let puzzles = steps.get(&step).copied().unwrap_or(0);
        puzzles as f64 / shape.puzzles as f64
    };
    let mut points = Vec::new();
    for step in first..=last + 1 {
        let power = power_at(step * BINS_PER_STEP);
        for share in [share_in(step - 1), share_in(step)] {
            points.push(Point { power, share });
        }
    }
    points
}

/// The share that is solved within each time. It rises across each bin, and is level between them.
fn solved_within(shape: &Shape, last_power: f64) -> Vec<Point> {
    let mut points = Vec::new();
    let mut share: f64 = 0.0;
    for (&bin, &puzzles) in &shape.finished {
        points.push(Point {
            power: power_at(bin),
            share,
        });
        // Rounding can take the sum a little past 1.
        share = (share + puzzles as f64 / shape.puzzles as f64).min(1.0);
        points.push(Point {
            power: power_at(bin + 1),
            share,
        });
    }
    points.push(Point {
        power: last_power,
        share,
    });
    points.dedup();
    points
}

fn chart(texts: &Texts, curves: &[Curve<'_>], time: &Axis, solvers: &[String]) -> Chart {
    let points = curves.iter().flat_map(|curve| &curve.points);
    let highest_share = points.map(|point| point.share).fold(0.0, f64::max);
    let frame = Frame {
        across: time,
        across_title: "time for a puzzle",
        up: &Axis::shares(highest_share, UP),
        up_title: texts.up_title,
    };
    let lines = html! {
        @for curve in curves { (line(curve, &frame, solvers)) }
    };
    Chart {
        svg: frame.around(texts.title, lines),
        title: texts.title.into(),
        caption: texts.caption.into(),
        legend: curves.iter().map(|curve| curve.solver.into()).collect(),
    }
}

fn line(curve: &Curve<'_>, frame: &Frame<'_>, solvers: &[String]) -> Markup {
    let mut pixels = Vec::new();
    for point in &curve.points {
        let x = frame.across.at(point.power);
        let y = frame.up.at(point.share);
        pixels.push(format!("{x},{y}"));
    }
    let classes = format!("line {}", colour(curve.solver, solvers));
    html! {
        polyline class=(classes) points=(pixels.join(" ")) {
            title { (curve.solver) }
        }
    }
}
