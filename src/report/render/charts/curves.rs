//! The charts that have a line for each solver: how its times are spread, how they add up, and how
//! far they are from the fastest.

use super::axis::{Axis, power_at};
use super::palette::colour;
use super::plot_area::{PlotArea, X_PIXELS, Y_PIXELS};
use crate::report::render::document::Chart;
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use crate::report::stats::histogram::{BINS_PER_DECADE, TimeHistogram};
use maud::{Markup, html};
use std::collections::BTreeMap;

/// Single bins would make a distribution jagged, so they are joined into five steps a decade.
const BINS_PER_STEP: i32 = BINS_PER_DECADE / 5;

#[derive(Clone, Copy, PartialEq)]
struct CurvePoint {
    /// A time, as a power of ten.
    power: f64,
    /// A share of the puzzles.
    share: f64,
}

struct Curve<'a> {
    solver: &'a str,
    points: Vec<CurvePoint>,
}

struct ChartLabels {
    title: &'static str,
    x_title: &'static str,
    y_title: &'static str,
    caption: &'static str,
}

const DISTRIBUTION: ChartLabels = ChartLabels {
    title: "Distribution of times",
    x_title: "time for a puzzle",
    y_title: "share of puzzles",
    caption: "Finished puzzles, in five steps for each power of ten. \
              Solvers timed by batch are not shown.",
};

const SOLVED_WITHIN: ChartLabels = ChartLabels {
    title: "Puzzles solved within a time",
    x_title: "time for a puzzle",
    y_title: "puzzles solved",
    caption: "Further left is faster. \
              A line ends below 100% if the solver gave up or failed on some puzzles.",
};

const PERFORMANCE_PROFILE: ChartLabels = ChartLabels {
    title: "Performance profile",
    x_title: "time as a multiple of the fastest solver's",
    y_title: "puzzles solved",
    caption: "The share of the puzzles that a solver finished within so many times the time of the fastest on \
              each. Higher is better. Solvers timed by batch are not shown.",
};

pub fn performance_profile(dataset: &Dataset, solvers: &[String]) -> Option<Chart> {
    let profile = &dataset.performance_profile;
    let highest = profile
        .iter()
        .filter_map(|(_, it)| it.finished.keys().next_back())
        .max()?;
    let multiples = Axis::ratios([0.0, power_at(*highest)], X_PIXELS);
    let mut curves = Vec::new();
    for (solver, histogram) in profile {
        let mut points = solved_within(histogram, multiples.values.end + power_at(1));
        // A bin of a profile reaches up to its number, and not from it.
        for point in &mut points {
            point.power = (point.power - power_at(1)).max(0.0);
        }
        curves.push(Curve { solver, points });
    }
    Some(chart(&PERFORMANCE_PROFILE, &curves, &multiples, solvers))
}

/// Both charts, or none if no solver has a time for each puzzle.
pub fn charts(dataset: &Dataset, solvers: &[String]) -> Vec<Chart> {
    let has_times = |figures: &&Figures| !figures.histogram.finished.is_empty();
    let shown: Vec<&Figures> = dataset.figures.iter().filter(has_times).collect();
    if shown.is_empty() {
        return Vec::new();
    }
    let time = time_axis(&shown);
    let mut distributions = Vec::new();
    let mut solved = Vec::new();
    for figures in shown {
        distributions.push(Curve {
            solver: &figures.solver,
            points: distribution(&figures.histogram),
        });
        solved.push(Curve {
            solver: &figures.solver,
            points: solved_within(&figures.histogram, time.values.end),
        });
    }
    vec![
        chart(&DISTRIBUTION, &distributions, &time, solvers),
        chart(&SOLVED_WITHIN, &solved, &time, solvers),
    ]
}

/// The axis reaches both edges of every bin that holds a puzzle.
fn time_axis(shown: &[&Figures]) -> Axis {
    let histograms = shown.iter().map(|figures| &figures.histogram);
    let bins = histograms.flat_map(|histogram| histogram.finished.keys());
    let edges = bins.flat_map(|&bin| [power_at(bin), power_at(bin + 1)]);
    Axis::times(edges, X_PIXELS)
}

/// The outline of a histogram: at each edge, it goes from one step's height to the next one's.
fn distribution(histogram: &TimeHistogram) -> Vec<CurvePoint> {
    let mut steps = BTreeMap::<i32, u64>::new();
    for (bin, puzzles) in &histogram.finished {
        *steps.entry(bin / BINS_PER_STEP).or_default() += puzzles;
    }
    let first = steps.keys().next().copied().unwrap_or(0);
    let last = steps.keys().next_back().copied().unwrap_or(0);
    let share_in = |step: i32| {
        let puzzles = steps.get(&step).copied().unwrap_or(0);
        puzzles as f64 / histogram.puzzles as f64
    };
    let mut points = Vec::new();
    for step in first..=last + 1 {
        let power = power_at(step * BINS_PER_STEP);
        for share in [share_in(step - 1), share_in(step)] {
            points.push(CurvePoint { power, share });
        }
    }
    points
}

/// The share that is solved within each time. It rises across each bin, and is flat between them.
fn solved_within(histogram: &TimeHistogram, last_power: f64) -> Vec<CurvePoint> {
    let mut points = Vec::new();
    let mut share: f64 = 0.0;
    for (&bin, &puzzles) in &histogram.finished {
        points.push(CurvePoint {
            power: power_at(bin),
            share,
        });
        // Rounding can take the sum a little past 1.
        share = (share + puzzles as f64 / histogram.puzzles as f64).min(1.0);
        points.push(CurvePoint {
            power: power_at(bin + 1),
            share,
        });
    }
    points.push(CurvePoint {
        power: last_power,
        share,
    });
    points.dedup();
    points
}

fn chart(labels: &ChartLabels, curves: &[Curve<'_>], time: &Axis, solvers: &[String]) -> Chart {
    let points = curves.iter().flat_map(|curve| &curve.points);
    let highest_share = points.map(|point| point.share).fold(0.0, f64::max);
    let area = PlotArea {
        x: time,
        x_title: labels.x_title,
        y: &Axis::shares(highest_share, Y_PIXELS),
        y_title: labels.y_title,
    };
    let lines = html! {
        @for curve in curves { (line(curve, &area, solvers)) }
    };
    Chart {
        svg: area.draw(labels.title, lines),
        title: labels.title.into(),
        caption: labels.caption.into(),
        legend: curves.iter().map(|curve| curve.solver.into()).collect(),
    }
}

fn line(curve: &Curve<'_>, area: &PlotArea<'_>, solvers: &[String]) -> Markup {
    let mut pixels = Vec::new();
    for point in &curve.points {
        let x = area.x.at(point.power);
        let y = area.y.at(point.share);
        pixels.push(format!("{x},{y}"));
    }
    let classes = format!("line {}", colour(curve.solver, solvers));
    html! {
        polyline class=(classes) points=(pixels.join(" ")) {
            title { (curve.solver) }
        }
    }
}
