//! The four kinds of chart. Every time axis is logarithmic.

use super::document::Chart;
use super::plot::{ACROSS, Axis, UP, WIDTH, canvas, colour, framed, shortened};
use super::table::ratio;
use crate::report::analysis::{Analysis, BINS_PER_DECADE, Bound, Dataset, Figures, Scatter};
use maud::html;
use std::collections::BTreeMap;

/// The power of ten at a place counted in bins.
fn power(bins: f64) -> f64 {
    bins / f64::from(BINS_PER_DECADE)
}

pub fn ranking(analysis: &Analysis) -> Chart {
    const ROW: f64 = 26.0;
    let powers = || {
        analysis.ranking.iter().map(|rank| {
            rank.versus_baseline
                .as_ref()
                .map_or(0.0, |c| c.ratio.log10())
        })
    };
    // Bars grow from the baseline's ratio of 1, since a logarithmic axis has no zero.
    let axis = Axis::ratios(powers().chain([0.0]), [104.0, WIDTH - 62.0]);
    let (bottom, one) = (ROW * analysis.ranking.len() as f64 + 6.0, axis.at(0.0));
    let bars = html! {
        (axis.along_bottom(2.0, bottom))
        @for (place, (rank, power)) in analysis.ranking.iter().zip(powers()).enumerate() {
            @let (middle, end) = (ROW * place as f64 + 17.0, axis.at(power));
            @let exact = rank.versus_baseline.as_ref().filter(|comparison| comparison.bound == Bound::Exact);
            @let is_bound = rank.versus_baseline.is_some() && exact.is_none();
            text.name x="96" y=(middle + 4.0) text-anchor="end" { (shortened(&rank.solver, 13)) }
            rect class={ "bar " (colour(&rank.solver, &analysis.solvers)) @if is_bound { " bound" } }
                x=(end.min(one - 2.0)) y=(middle - 8.0) width=(format!("{:.1}", (end - one).abs() + 2.0)) height="16" { title { (rank.solver) } }
            @let ends = exact.map_or([end; 2], |comparison| comparison.interval.map(|ratio| axis.at(ratio.log10())));
            @if exact.is_some() { path.mark d=(format!("M{} {middle}H{}", ends[0], ends[1])) {} }
            text.name x=(ends[1].max(one) + 6.0) y=(middle + 4.0) { (rank.versus_baseline.as_ref().map_or("1".into(), ratio)) }
        }
    };
    let title = format!("Time as a multiple of {}", analysis.baseline);
    Chart {
        svg: canvas(&title, bottom + 24.0, bars),
        title,
        caption: "Lines are 95% intervals. A pale bar is only a bound, as a solver gave up.".into(),
        legend: Vec::new(),
    }
}

pub fn for_dataset(analysis: &Analysis, dataset: &Dataset) -> Vec<Chart> {
    let solvers: Vec<_> = dataset
        .solvers
        .iter()
        .filter(|figures| !figures.shape.finished.is_empty())
        .collect();
    let bins = || {
        solvers
            .iter()
            .flat_map(|figures| figures.shape.finished.keys())
    };
    let time = Axis::times(
        bins().flat_map(|&bin| [power(bin.into()), power((bin + 1).into())]),
        ACROSS,
    );
    let curves = |title: &str,
                  up_title: &str,
                  caption: &str,
                  curve: fn(&Figures, &Axis) -> Vec<(f64, f64)>| {
        let curves: Vec<_> = solvers
            .iter()
            .map(|figures| curve(figures, &time))
            .collect();
        let up = Axis::shares(
            curves
                .iter()
                .flatten()
                .map(|point| point.1)
                .fold(0.0, f64::max),
            UP,
        );
        let lines = html! {
            @for (figures, points) in solvers.iter().zip(curves) {
                @let points: Vec<_> = points.iter().map(|&(x, y)| format!("{},{}", time.at(x), up.at(y))).collect();
                polyline class={ "line " (colour(&figures.solver, &analysis.solvers)) } points=(points.join(" ")) { title { (figures.solver) } }
            }
        };
        let legend = solvers
            .iter()
            .map(|figures| figures.solver.clone())
            .collect();
        Chart {
            svg: framed(title, (&time, "time for a puzzle"), (&up, up_title), lines),
            title: title.into(),
            caption: caption.into(),
            legend,
        }
    };
    let mut charts = Vec::new();
    if !solvers.is_empty() {
        let caption = "Finished puzzles, in five steps for each power of ten. Solvers timed by batch are not shown.";
        charts.push(curves(
            "Distribution of times",
            "share of puzzles",
            caption,
            distribution,
        ));
        let caption = "Further left is faster. A line ends below 100% if the solver gave up or failed on some puzzles.";
        charts.push(curves(
            "Puzzles solved within a time",
            "puzzles solved",
            caption,
            cactus,
        ));
    }
    charts.extend(
        dataset
            .scatters
            .iter()
            .map(|pair| scatter(pair, &analysis.solvers)),
    );
    charts
}

fn distribution(figures: &Figures, _: &Axis) -> Vec<(f64, f64)> {
    const JOINED: i32 = BINS_PER_DECADE / 5;
    let mut steps = BTreeMap::<i32, u64>::new();
    for (bin, count) in &figures.shape.finished {
        *steps.entry(bin / JOINED).or_default() += count;
    }
    let (first, last) = (
        steps.keys().next().copied().unwrap_or(0),
        steps.keys().last().copied().unwrap_or(0),
    );
    let share = |step: i32| {
        steps
            .get(&step)
            .map_or(0.0, |&count| count as f64 / figures.shape.puzzles as f64)
    };
    (first..=last + 1)
        .flat_map(|step| [share(step - 1), share(step)].map(|y| (power((step * JOINED).into()), y)))
        .collect()
}

fn cactus(figures: &Figures, time: &Axis) -> Vec<(f64, f64)> {
    let (mut points, mut share) = (Vec::new(), 0.0);
    for (&bin, &count) in &figures.shape.finished {
        points.push((power(bin.into()), share));
        share += count as f64 / figures.shape.puzzles as f64;
        points.push((power((bin + 1).into()), share.min(1.0)));
    }
    points.push((time.range()[1], share.min(1.0)));
    points.dedup();
    points
}

fn scatter(pair: &Scatter, solvers: &[String]) -> Chart {
    let middle = |bin: i32| power(f64::from(bin) + 0.5);
    let across = Axis::times(pair.cells.keys().map(|cell| middle(cell.0)), ACROSS);
    let up = Axis::times(pair.cells.keys().map(|cell| middle(cell.1)), UP);
    let fullest = pair.cells.values().copied().max().unwrap_or(1) as f64;
    let (mut shades, mut crosses) = (<[String; 4]>::default(), String::new());
    for (&(x, y, gave_up), &count) in &pair.cells {
        let (x, y) = (across.at(middle(x)).round(), up.at(middle(y)).round());
        if gave_up {
            crosses += &format!("M{} {}l6 6m0-6l-6 6", x - 3.0, y - 3.0);
        } else {
            shades[((count as f64 / fullest).sqrt() * 3.99) as usize] += &format!("M{x} {y}h0");
        }
    }
    let (from, to) = (
        across.range()[0].max(up.range()[0]),
        across.range()[1].min(up.range()[1]),
    );
    let marks = html! {
        @if from < to { path.even d=(format!("M{} {}L{} {}", across.at(from), up.at(from), across.at(to), up.at(to))) {} }
        @for (dots, opacity) in shades.iter().zip([0.3, 0.5, 0.75, 1.0]).filter(|(dots, _)| !dots.is_empty()) {
            path class={ "dots " (colour(&pair.up, solvers)) } d=(dots) stroke-width="4.5" opacity=(opacity) {}
        }
        @if !crosses.is_empty() { path.mark d=(crosses) {} }
    };
    let title = format!("{} against {}", pair.up, pair.across);
    let mut caption = String::from("Every puzzle is in a dot; stronger dots hold more.");
    if from < to {
        caption += &format!(" Above the dashed line, {} is slower.", pair.up);
    }
    if !crosses.is_empty() {
        caption += " Crosses are lower bounds.";
    }
    Chart {
        svg: framed(&title, (&across, &pair.across), (&up, &pair.up), marks),
        title,
        caption,
        legend: Vec::new(),
    }
}
