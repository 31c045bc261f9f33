//! Each solver's best time against the puzzles' rating.

use super::axis::Axis;
use super::frame::{ACROSS, Frame, UP};
use crate::report::analysis::{Dataset, Figures};
use crate::report::render::bands::{self, Band};
use crate::report::render::colours::colour;
use crate::report::render::document::Chart;
use maud::{Markup, html};

const TITLE: &str = "Time against rating";
const DOT_RADIUS: f64 = 3.0;

struct Point {
    rating: f64,
    /// A time, as a power of ten.
    power: f64,
    is_bound: bool,
}

/// `None` if no puzzle has both a rating and a time.
pub fn by_rating(dataset: &Dataset, solvers: &[String]) -> Option<Chart> {
    let bands = Band::all(dataset);
    let (easiest, hardest) = (bands.first()?, bands.last()?);
    let shown: Vec<&Figures> = bands::solvers(dataset).collect();
    let all_points = shown.iter().flat_map(|figures| points(figures, &bands));
    let frame = Frame {
        across: &Axis::ratings(easiest.middle(), hardest.middle(), ACROSS),
        across_title: "rating",
        up: &Axis::fitted_times(all_points.map(|point| point.power), UP),
        up_title: "best time for a puzzle",
    };
    let lines = html! {
        @for figures in &shown { (line(figures, &bands, &frame, solvers)) }
    };
    Some(Chart {
        svg: frame.around(TITLE, lines),
        title: TITLE.into(),
        caption: "Neighbouring ratings may share a point. \
                  A pale point is a lower bound: the solver gave up on some of its puzzles."
            .into(),
        legend: shown
            .iter()
            .map(|figures| figures.solver().into())
            .collect(),
    })
}

fn points(figures: &Figures, bands: &[Band]) -> impl Iterator<Item = Point> {
    bands.iter().filter_map(|band| {
        let best_ns = band.of(figures)?.best_ns();
        Some(Point {
            rating: band.middle(),
            // A clock too coarse for the puzzles can give a time of zero.
            power: best_ns.value.max(1.0).log10(),
            is_bound: best_ns.bound,
        })
    })
}

fn line(figures: &Figures, bands: &[Band], frame: &Frame<'_>, solvers: &[String]) -> Markup {
    let x = |point: &Point| frame.across.at(point.rating);
    let y = |point: &Point| frame.up.at(point.power);
    let points: Vec<Point> = points(figures, bands).collect();
    let pixels = points
        .iter()
        .map(|point| format!("{},{}", x(point), y(point)));
    let colour = colour(figures.solver(), solvers);
    html! {
        polyline class={ "line " (colour) } points=(pixels.collect::<Vec<_>>().join(" ")) {
            title { (figures.solver()) }
        }
        @for point in &points {
            circle class={ "bar " (colour) @if point.is_bound { " bound" } }
                cx=(x(point)) cy=(y(point)) r=(DOT_RADIUS) {}
        }
    }
}
