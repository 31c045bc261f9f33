//! The ranking, as a bar for each solver. Lengths are in pixels.

use super::axis::{Axis, AxisRange};
use super::palette::colour;
use super::plot_area::{TEXT_DROP, WIDTH, canvas, shortened, vertical_grid_lines};
use crate::report::compare::ranking::RankedSolver;
use crate::report::compare::report::Report;
use crate::report::render::cells::{ratio, shown_interval};
use crate::report::render::document::Chart;
use crate::report::stats::bound::Bound;
use maud::{Markup, html};

/// The bars leave room for names on their left, and for ratios on their right.
const BARS: AxisRange = AxisRange {
    start: 104.0,
    end: WIDTH - 62.0,
};
const NAME_END: f64 = 96.0;
const NAME_CHARS: usize = 13;
const RATIO_GAP: f64 = 6.0;

const GRID_TOP: f64 = 2.0;
const FIRST_ROW_MIDDLE: f64 = 17.0;
const ROW_HEIGHT: f64 = 26.0;
const ROWS_PADDING: f64 = 6.0;
const LABELS_HEIGHT: f64 = 24.0;

const BAR_HEIGHT: f64 = 16.0;
/// Every bar is this much longer, so that the baseline's can be seen.
const BAR_STUB: f64 = 2.0;

/// Bars grow from the baseline's ratio of 1, since a logarithmic axis has no zero.
const BASELINE_POWER: f64 = 0.0;

pub fn ranking(report: &Report) -> Chart {
    let ranking = &report.ranking;
    let powers = ranking.iter().map(|rank| rank.ratio().log10());
    let axis = Axis::ratios(powers.chain([BASELINE_POWER]), BARS);
    let bottom = ROW_HEIGHT * ranking.len() as f64 + ROWS_PADDING;
    let content = html! {
        (vertical_grid_lines(&axis, GRID_TOP, bottom))
        @for (index, rank) in ranking.iter().enumerate() {
            (row(rank, index, &axis, report.solvers()))
        }
    };
    let title = format!("Time as a multiple of {}", report.baseline());
    Chart {
        svg: canvas(&title, bottom + LABELS_HEIGHT, content),
        title,
        caption: "Lines are 95% intervals. A pale bar is only a bound, as a solver gave up.".into(),
        legend: Vec::new(),
    }
}

/// A solver's name, its bar, the line of its interval, and its ratio.
fn row(rank: &RankedSolver, index: usize, axis: &Axis, solvers: &[String]) -> Markup {
    let middle = ROW_HEIGHT * index as f64 + FIRST_ROW_MIDDLE;
    let text_y = middle + TEXT_DROP;

    let origin = axis.at(BASELINE_POWER);
    let tip = axis.at(rank.ratio().log10());
    let left = tip.min(origin - BAR_STUB);
    let top = middle - BAR_HEIGHT / 2.0;
    let width = format!("{:.1}", (tip - origin).abs() + BAR_STUB);

    let interval = interval_pixels(rank, axis);
    let line = interval.map(|span| format!("M{} {middle}H{}", span.start, span.end));
    let marks_end = interval.map_or(tip, |span| span.end).max(origin);
    let ratio_x = marks_end + RATIO_GAP;
    let ratio = rank.versus_baseline.as_ref().map_or("1".into(), ratio);

    let name = shortened(&rank.solver, NAME_CHARS);
    html! {
        text.name x=(NAME_END) y=(text_y) text-anchor="end" { (name) }
        rect class=(bar_classes(rank, solvers)) x=(left) y=(top) width=(width) height=(BAR_HEIGHT) {
            title { (rank.solver) }
        }
        @if let Some(line) = line { path.mark d=(line) {} }
        text.name x=(ratio_x) y=(text_y) { (ratio) }
    }
}

fn bar_classes(rank: &RankedSolver, solvers: &[String]) -> String {
    let colour = colour(&rank.solver, solvers);
    match rank.versus_baseline.as_ref() {
        Some(comparison) if comparison.bound() != Bound::Exact => format!("bar {colour} bound"),
        _ => format!("bar {colour}"),
    }
}

/// Neither the baseline nor a ratio that is only a bound has an interval.
fn interval_pixels(rank: &RankedSolver, axis: &Axis) -> Option<AxisRange> {
    let interval = shown_interval(rank.versus_baseline.as_ref()?)?;
    // The axis fits the ratios. A wider interval must not run through the names.
    let at = |ratio: &f64| {
        axis.at(ratio.log10())
            .clamp(NAME_END + RATIO_GAP, BARS.end + RATIO_GAP)
    };
    Some(AxisRange {
        start: at(interval.start()),
        end: at(interval.end()),
    })
}
