//! Wall throughput against threads, beside the line that a perfect share of the work would give.

use super::axis::Axis;
use super::plot_area::{PlotArea, X_PIXELS, Y_PIXELS};
use crate::report::render::document::Chart;
use crate::report::stats::scaling::Scaling;
use crate::text::{counted, listed};
use maud::html;

const DOT_WIDTH: f64 = 7.0;

pub fn speed_up(scaling: &Scaling) -> Chart {
    let runs = &scaling.runs;
    let fewest = runs[0].threads.max(1) as f64;
    let most = runs[runs.len() - 1].threads as f64;
    let ideal = most / fewest;
    let highest = runs.iter().map(|run| run.speed_up).fold(ideal, f64::max);
    let area = PlotArea {
        x: &Axis::counts(most, X_PIXELS),
        x_title: "threads",
        y: &Axis::counts(highest, Y_PIXELS),
        y_title: "speed-up",
    };
    let point = |threads, speed_up| format!("{} {}", area.x.at(threads), area.y.at(speed_up));
    let points: Vec<String> = runs
        .iter()
        .map(|run| point(run.threads as f64, run.speed_up))
        .collect();
    let marks = html! {
        path.even d=(format!("M{}L{}", point(fewest, 1.0), point(most, ideal))) {}
        polyline.line.c4 points=(points.join(" ")) {}
        path.dots.c4 d=(format!("M{}h0", points.join("h0M"))) stroke-width=(DOT_WIDTH) {}
    };
    let title = format!("Speed-up of {}", listed(&scaling.solvers));
    Chart {
        svg: area.draw(&title, marks),
        title,
        caption: format!(
            "Wall throughput as a multiple of that with {}. The dashed line is the ideal.",
            counted(runs[0].threads as u64, "thread")
        ),
        legend: Vec::new(),
    }
}
