//! Wall throughput against threads, beside the line that a perfect share of the work would give.

use super::axis::Axis;
use super::frame::{ACROSS, Frame, UP};
use crate::report::analysis::{Scaling, Throughput};
use crate::report::render::document::Chart;
use crate::text::{counted, listed};
use maud::html;

const DOT_WIDTH: f64 = 7.0;

pub fn speed_up(scaling: &Scaling) -> Chart {
    let runs = scaling.runs();
    let fewest = runs[0].threads().max(1) as f64;
    let most = runs[runs.len() - 1].threads() as f64;
    let ideal = most / fewest;
    let highest = runs.iter().map(Throughput::speed_up).fold(ideal, f64::max);
    let frame = Frame {
        across: &Axis::counts(most, ACROSS),
        across_title: "threads",
        up: &Axis::counts(highest, UP),
        up_title: "speed-up",
    };
    let point =
        |threads, speed_up| format!("{} {}", frame.across.at(threads), frame.up.at(speed_up));
    let points: Vec<String> = runs
        .iter()
        .map(|run| point(run.threads() as f64, run.speed_up()))
        .collect();
    let marks = html! {
        path.even d=(format!("M{}L{}", point(fewest, 1.0), point(most, ideal))) {}
        polyline.line.c4 points=(points.join(" ")) {}
        path.dots.c4 d=(format!("M{}h0", points.join("h0M"))) stroke-width=(DOT_WIDTH) {}
    };
    let title = format!("Speed-up of {}", listed(scaling.solvers()));
    Chart {
        svg: frame.around(&title, marks),
        title,
        caption: format!(
            "Wall throughput as a multiple of that with {}. The dashed line is the ideal.",
            counted(runs[0].threads() as u64, "thread")
        ),
        legend: Vec::new(),
    }
}
