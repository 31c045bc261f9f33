//! Each solver's best time against the puzzles' rating.

use super::axis::Axis;
use super::palette::colour;
use super::plot_area::{PlotArea, X_PIXELS, Y_PIXELS};
use crate::report::render::document::Chart;
use crate::report::render::rating_bands::{self, RatingBand};
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use maud::{Markup, html};

const TITLE: &str = "Time against rating";
const DOT_RADIUS: f64 = 3.0;

struct RatingPoint {
    rating: f64,
    /// A time, as a power of ten.
    power: f64,
    is_bound: bool,
}

/// The chart, or `None` if no puzzle has both a rating and a time.
pub fn by_rating(dataset: &Dataset, solvers: &[String]) -> Option<Chart> {
    let bands = RatingBand::all(dataset);
    let (easiest, hardest) = (bands.first()?, bands.last()?);
    let shown: Vec<&Figures> = rating_bands::solvers(dataset).collect();
    let all_points = shown.iter().flat_map(|figures| points(figures, &bands));
    let area = PlotArea {
        x: &Axis::ratings(easiest.middle(), hardest.middle(), X_PIXELS),
        x_title: "rating",
        y: &Axis::fitted_times(all_points.map(|point| point.power), Y_PIXELS),
        y_title: "best time for a puzzle",
    };
    let lines = html! {
        @for figures in &shown { (line(figures, &bands, &area, solvers)) }
    };
    Some(Chart {
        svg: area.draw(TITLE, lines),
        title: TITLE.into(),
        caption: "Neighbouring ratings may share a point. \
                  A pale point is a lower bound: the solver gave up on some of its puzzles."
            .into(),
        legend: shown.iter().map(|figures| figures.solver.clone()).collect(),
    })
}

fn points(figures: &Figures, bands: &[RatingBand]) -> impl Iterator<Item = RatingPoint> {
    bands.iter().filter_map(|band| {
        let best_ns = band.sum_of(figures)?.mean_ns();
        Some(RatingPoint {
            rating: band.middle(),
            // A clock too coarse for the puzzles can give a time of zero.
            power: best_ns.value.max(1.0).log10(),
            is_bound: best_ns.bound,
        })
    })
}

fn line(
    figures: &Figures,
    bands: &[RatingBand],
    area: &PlotArea<'_>,
    solvers: &[String],
) -> Markup {
    let x = |point: &RatingPoint| area.x.at(point.rating);
    let y = |point: &RatingPoint| area.y.at(point.power);
    let points: Vec<RatingPoint> = points(figures, bands).collect();
    let pixels = points
        .iter()
        .map(|point| format!("{},{}", x(point), y(point)));
    let colour = colour(&figures.solver, solvers);
    html! {
        polyline class={ "line " (colour) } points=(pixels.collect::<Vec<_>>().join(" ")) {
            title { (figures.solver) }
        }
        @for point in &points {
            circle class={ "bar " (colour) @if point.is_bound { " bound" } }
                cx=(x(point)) cy=(y(point)) r=(DOT_RADIUS) {}
        }
    }
}
