//! Each solver's time over a row of runs.

use super::axis::Axis;
use super::palette::colour;
use super::plot_area::{PlotArea, X_PIXELS, Y_PIXELS};
use crate::report::compare::history::{RunHistory, Track, TrackPoint};
use crate::report::render::document::Chart;
use crate::text::duration;
use maud::html;

/// The time on the machine as it was in the track's first run.
fn ns_of(track: &Track, point: &TrackPoint) -> f64 {
    (track.points[0].best_ns.value * point.against_first).max(1.0)
}

pub fn history(history: &RunHistory, dataset: &str) -> Chart {
    let tracks: Vec<_> = history
        .tracks
        .iter()
        .filter(|it| it.dataset == dataset)
        .collect();
    let powers = tracks
        .iter()
        .flat_map(|track| track.points.iter().map(|it| ns_of(track, it).log10()));
    let area = PlotArea {
        x: &Axis::numbered(history.runs.len(), X_PIXELS),
        x_title: "run",
        y: &Axis::fitted_times(powers, Y_PIXELS),
        y_title: "time for a puzzle",
    };
    let at = |track: &Track, point: &TrackPoint| {
        format!(
            "{} {}",
            area.x.at(point.run as f64 + 1.0),
            area.y.at(ns_of(track, point).log10())
        )
    };
    let solvers = history.solvers();
    let marks = html! {
        @for track in &tracks {
            @let colour = colour(&track.solver, &solvers);
            polyline class={ "line " (colour) } points=(Vec::from_iter(track.points.iter().map(|it| at(track, it))).join(" ")) {}
            @for point in &track.points {
                @let shape = match point.verdict {
                    Some("faster") => "m-5-4h10l-5 9z",
                    Some("slower") => "m-5 4h10l-5-9z",
                    _ => "m-2.5-2.5h5v5h-5z",
                };
                path class={ "bar " (colour) } d={ "M" (at(track, point)) (shape) } {
                    title {
                        (track.solver) " in " (history.runs[point.run]) ": " (duration(ns_of(track, point)))
                        @if let Some(verdict) = point.verdict { ", " (verdict) }
                    }
                }
            }
        }
    };
    let title = format!("Time over the runs, on {dataset}");
    Chart {
        svg: area.draw(&title, marks),
        title,
        caption:
            "A triangle points down where a step is faster beyond noise, and up where it is slower."
                .into(),
        legend: solvers,
    }
}
