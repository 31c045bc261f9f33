//! The checks of the measurements. Each gives at most one warning, which lists all its cases.

use super::warning::{
    ErraticSeries, NoisySeries, RepeatedPuzzles, SampleSize, TINY_SAMPLE, TimedSolvers,
    WarningDetail,
};
use crate::bench::results::meta::Machine;
use crate::report::distinct::distinct;
use crate::report::load::loaded::{LoadedResults, SourceFile};
use crate::report::load::series::Series;
use crate::solver::Timing;

/// With this share of repeats, an interval that rests on the puzzles is about a tenth too narrow.
const MANY_REPEATS: f64 = 0.1;
/// Rounds are noisy if the puzzles' second-fastest ones take this much longer than their fastest.
const NOISY_ROUNDS: f64 = 0.10;
/// A solver is erratic if its mean over its best is this many times that of the others.
const ERRATIC: f64 = 1.3;
/// The machine was busy if solvers waited for a core for this share of their time, and this long.
const BUSY: f64 = 0.2;
const BUSY_NS: u64 = 5_000_000;
/// A typical time within this many steps of the clock is coarse, or largely the clock's own cost.
const FEW_CLOCK_STEPS: f32 = 5.0;

pub fn busy_machine(loaded: &LoadedResults) -> Option<WarningDetail> {
    let loads = loaded
        .sources
        .iter()
        .filter_map(|it| it.meta.as_ref()?.load);
    let long = loads.filter(|load| load.waiting_ns >= BUSY_NS);
    let share_waited = long.map(|load| load.share_waited()).reduce(f64::max)?;
    (share_waited >= BUSY).then_some(WarningDetail::BusyMachine { share_waited })
}

pub fn tiny_samples(loaded: &LoadedResults) -> Option<WarningDetail> {
    let mut samples = Vec::new();
    for series in loaded.series() {
        if series.puzzles() < TINY_SAMPLE {
            samples.push(SampleSize {
                dataset: series.dataset.clone(),
                puzzles: series.puzzles(),
            });
        }
    }
    (!samples.is_empty()).then_some(WarningDetail::TinySample(samples))
}

pub fn noisy_rounds(loaded: &LoadedResults) -> Option<WarningDetail> {
    let mut noisy = Vec::new();
    for series in loaded.series() {
        if let Some(noise) = series.noise()
            && second_fastest_over_fastest(series) > 1.0 + NOISY_ROUNDS
        {
            let series = series.name();
            noisy.push(NoisySeries { series, noise });
        }
    }
    (!noisy.is_empty()).then_some(WarningDetail::NoisyRounds(noisy))
}

/// Slow rounds do no harm, as long as the fastest ones agree.
fn second_fastest_over_fastest(series: &Series) -> f64 {
    let fastest_ns: f64 = series.timed().map(|entry| entry.fastest_ns()).sum();
    let gaps_ns: f64 = series.timed().map(|entry| entry.gap_ns()).sum();
    1.0 + gaps_ns / fastest_ns
}

/// A solver's own pauses, such as a garbage collector's, miss its fastest rounds and its ratio.
pub fn erratic(loaded: &LoadedResults) -> Option<WarningDetail> {
    if busy_machine(loaded).is_some() {
        return None;
    }
    let mut cases = Vec::new();
    for dataset in loaded.dataset_names() {
        let all = loaded.series_on(&dataset).into_iter();
        let excesses: Vec<_> = all
            .filter_map(|series| Some((series, mean_over_best(series)?)))
            .collect();
        for &(series, own) in &excesses {
            let others = excesses
                .iter()
                .filter(|(other, _)| !std::ptr::eq(*other, series));
            let mut others: Vec<f64> = others.map(|&(_, excess)| excess).collect();
            others.sort_by(f64::total_cmp);
            if let Some(&of_others) = others.get(others.len() / 2)
                && series.may_have_runtime
                && own > of_others * ERRATIC
            {
                let series = series.name();
                cases.push(ErraticSeries {
                    series,
                    own,
                    of_others,
                });
            }
        }
    }
    (!cases.is_empty()).then_some(WarningDetail::Erratic(cases))
}

fn mean_over_best(series: &Series) -> Option<f64> {
    // A gave-up's time stands beside the fastest round without being a pause.
    if series.rounds() < 2 || series.has_gave_ups() {
        return None;
    }
    Some(series.mean_ns()? / series.best_ns()?.max(1.0))
}

pub fn coarse_clock(loaded: &LoadedResults) -> Option<WarningDetail> {
    let mut coarse = Vec::new();
    for series in loaded.series() {
        if is_near_clock_step(series, &loaded.sources[series.source]) {
            coarse.push(series.name());
        }
    }
    (!coarse.is_empty()).then_some(WarningDetail::CoarseClock(coarse))
}

/// Whether most puzzles took only a few steps of the coarsest clock that measured the file.
fn is_near_clock_step(series: &Series, source: &SourceFile) -> bool {
    let Some(meta) = &source.meta else {
        return false;
    };
    if !series.has_own_times() {
        return false;
    }
    let step_of = |machine: &Machine| machine.clock_step_ns.max(machine.clock_cost_ns);
    let step_ns = meta.machines.iter().map(step_of).max().unwrap_or(0);
    let brief_ns = FEW_CLOCK_STEPS * step_ns as f32;
    let brief = series.timed().filter(|entry| entry.median_ns() < brief_ns);
    brief.count() * 2 > series.puzzles()
}

pub fn mixed_timing(loaded: &LoadedResults) -> Option<WarningDetail> {
    let mut groups = Vec::new();
    for timing in [Timing::Alone, Timing::Shared, Timing::Reported] {
        let all = loaded.series().iter();
        let timed_so = all.filter(|series| series.timings.contains(&timing));
        let solvers = distinct(timed_so.map(|series| series.solver.clone()));
        if !solvers.is_empty() {
            groups.push(TimedSolvers { timing, solvers });
        }
    }
    if groups.len() < 2 {
        return None;
    }
    Some(WarningDetail::MixedTiming(groups))
}

pub fn different_puzzles(loaded: &LoadedResults) -> Option<WarningDetail> {
    let mut datasets = Vec::new();
    for series in loaded.series() {
        let first = loaded.series_on(&series.dataset)[0];
        if !std::ptr::eq(first, series) && !first.saw_same_puzzles(series) {
            datasets.push(series.dataset.clone());
        }
    }
    if datasets.is_empty() {
        return None;
    }
    let datasets = distinct(datasets);
    Some(WarningDetail::DifferentPuzzles { datasets })
}

pub fn equivalent_puzzles(loaded: &LoadedResults) -> Option<WarningDetail> {
    let all = loaded
        .equivalents
        .iter()
        .map(|(dataset, found)| RepeatedPuzzles {
            dataset: dataset.clone(),
            repeats: found.repeats(),
            puzzles: found.puzzles,
            is_whole_dataset: found.has_seen_all(),
        });
    let has_many = |set: &RepeatedPuzzles| {
        set.repeats > 1 && set.repeats as f64 >= MANY_REPEATS * set.puzzles as f64
    };
    let repeated: Vec<_> = all.filter(has_many).collect();
    (!repeated.is_empty()).then_some(WarningDetail::EquivalentPuzzles(repeated))
}
