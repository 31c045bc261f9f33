//! The checks that give warnings, in the order in which their warnings are shown.

use super::distinct::{distinct, distinct_by};
use super::exclusion::Exclusion;
use super::load::{Loaded, Source};
use super::series::{ALL_SOLUTIONS, Series};
use super::warnings::{
    Doubt, ErraticSeries, Mixture, NoisySeries, OwnLimit, RepeatedPuzzles, SampleSize, SlowStartup,
    TimedSolvers, Warning,
};
use crate::bench::results::Meta;
use crate::bench::results::meta::{Machine, Solver};
use crate::solver::Timing;
use crate::text::{duration, printable};

/// Fewer puzzles than this say little about others.
pub const TINY_SAMPLE: usize = 100;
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

/// What holds for a report and for a diff.
pub fn common(loaded: &Loaded) -> Vec<Warning> {
    let mut warnings: Vec<Warning> = loaded.sources.iter().flat_map(about_file).collect();
    warnings.extend(unranked_programs(loaded));
    for mixture in mixtures(loaded) {
        warnings.push(Warning(Doubt::MixedConditions(mixture)));
    }
    let checks = [
        busy_machine,
        tiny_samples,
        noisy_rounds,
        coarse_clock,
        erratic,
    ];
    warnings.extend(run_checks(&checks, loaded));
    // Several runs may give the same.
    distinct_by(warnings, |warning| format!("{warning:?}"))
}

pub fn for_report(loaded: &Loaded) -> Vec<Warning> {
    let mut warnings = common(loaded);
    if !is_one_run(loaded) {
        warnings.extend(run_checks(&[mixed_timing], loaded));
    }
    warnings.extend(run_checks(&[different_puzzles, equivalent_puzzles], loaded));
    warnings
}

/// Within one run a batch's time is as good as any, and no figure takes it for a puzzle's.
pub fn notes(loaded: &Loaded) -> Vec<Warning> {
    if !is_one_run(loaded) {
        return Vec::new();
    }
    run_checks(&[mixed_timing], loaded)
}

fn is_one_run(loaded: &Loaded) -> bool {
    matches!(&loaded.sources[..], [only] if only.meta.is_some())
}

/// It gives at most one warning, which lists all its cases.
type Check = fn(&Loaded) -> Option<Doubt>;

fn run_checks(checks: &[Check], loaded: &Loaded) -> Vec<Warning> {
    let doubts = checks.iter().filter_map(|check| check(loaded));
    doubts.map(Warning).collect()
}

fn equivalent_puzzles(loaded: &Loaded) -> Option<Doubt> {
    let all = loaded
        .equivalents
        .iter()
        .map(|(dataset, found)| RepeatedPuzzles {
            dataset: dataset.clone(),
            repeats: found.repeats(),
            puzzles: found.puzzles,
            are_all: found.has_seen_all(),
        });
    let has_many = |set: &RepeatedPuzzles| {
        set.repeats > 1 && set.repeats as f64 >= MANY_REPEATS * set.puzzles as f64
    };
    let repeated: Vec<_> = all.filter(has_many).collect();
    (!repeated.is_empty()).then_some(Doubt::EquivalentPuzzles(repeated))
}

fn about_file(source: &Source) -> Vec<Warning> {
    let file = || source.file.clone();
    let mut warnings = Vec::new();
    if source.damaged_solutions > 0 {
        let rows = source.damaged_solutions;
        warnings.push(Warning(Doubt::DamagedSolutions { file: file(), rows }));
    }
    let Some(meta) = &source.meta else {
        warnings.push(Warning(Doubt::NoMetaFile { file: file() }));
        return warnings;
    };
    if !meta.finished {
        warnings.push(Warning(Doubt::Unfinished { file: file() }));
    } else if !source.complete {
        warnings.push(Warning(Doubt::Edited {
            file: file(),
            rows: source.rows,
            written: meta.rows,
        }));
    }
    if let Some(shard) = meta.options.shard
        && shard.count > 1
    {
        let file = file();
        warnings.push(Warning(Doubt::OneShard { file, shard }));
    }
    warnings.extend(caveats(meta));
    warnings
}

/// What makes the times of a run's outside programs unlike the others'.
fn caveats(meta: &Meta) -> Vec<Warning> {
    let mut doubts = Vec::new();
    for solver in &meta.solvers {
        let name = || printable(&solver.name);
        let is_outside = !solver.command.is_empty();
        if is_outside && meta.options.max_guesses.is_some() {
            doubts.push(Doubt::GuessBudgetIgnored { solver: name() });
        }
        if let Some(clocks) = solver.clocks
            && clocks.disagree()
        {
            let solver = name();
            doubts.push(Doubt::ClocksDisagree { solver, clocks });
        }
        if let Some(clocks) = solver.wrong_timer {
            let solver = name();
            doubts.push(Doubt::TimerReplaced { solver, clocks });
        }
        let is_charged_cpu_time = solver.filter.is_some() && solver.warm_up.is_some();
        if let Some(usage) = solver
            .usage
            .filter(|usage| usage.has_several_cores(compiling_ns(solver, meta)))
            && !is_charged_cpu_time
        {
            let solver = name();
            doubts.push(Doubt::SeveralCores { solver, usage });
        }
        if let Some(cause) = &solver.given_up {
            let (solver, cause) = (name(), printable(cause));
            doubts.push(Doubt::GivenUp { solver, cause });
        }
    }
    doubts.into_iter().map(Warning).collect()
}

/// A program that needs a warm-up may go on compiling for about as long again, in each worker.
fn compiling_ns(solver: &Solver, meta: &Meta) -> u64 {
    let workers: usize = meta.machines.iter().map(|machine| machine.threads).sum();
    let warm_up_ns = solver.startup_ns.filter(|_| solver.has_warm_up());
    warm_up_ns.unwrap_or(0).saturating_mul(workers as u64)
}

/// Why some solvers get no ratio, for what they are and not for what they answered.
fn unranked_programs(loaded: &Loaded) -> Vec<Warning> {
    let mut doubts = Vec::new();
    for (index, source) in loaded.sources.iter().enumerate() {
        let solvers = source.meta.as_ref().map_or(&[][..], |meta| &meta.solvers);
        for solver in solvers {
            let name = printable(&solver.name);
            let datasets_where = |holds: &dyn Fn(&Series) -> bool| {
                let all = loaded.series().iter();
                let own = all.filter(|series| series.source == index && is_named(series, &name));
                let found = own.filter(|series| holds(series));
                let datasets: Vec<_> = found.map(|series| series.dataset.clone()).collect();
                (!datasets.is_empty()).then_some(datasets)
            };
            if let Some(datasets) = datasets_where(&|it| it.exclusion == Some(Exclusion::TooShort))
            {
                doubts.push(Doubt::SlowStartup(SlowStartup {
                    solver: name.clone(),
                    startup_ns: solver.startup_ns.unwrap_or(0),
                    datasets,
                }));
            }
            if let Some(limit) = solver.limit
                && let Some(datasets) = datasets_where(&|it| is_odd_one_out(it, loaded))
            {
                let can_keep_it = |other: &Solver| other.limit.is_none_or(|own| own == limit);
                doubts.push(Doubt::OwnLimit(OwnLimit {
                    solver: name.clone(),
                    limit,
                    datasets,
                    suits_all: solvers.iter().all(can_keep_it),
                }));
            }
        }
    }
    doubts.into_iter().map(Warning).collect()
}

fn is_odd_one_out(series: &Series, loaded: &Loaded) -> bool {
    loaded.ignores_limit(series) && did_unequal_work(series, loaded)
}

fn did_unequal_work(series: &Series, loaded: &Loaded) -> bool {
    let others = loaded.series_on(&series.dataset);
    others.iter().any(|other| !series.did_same_work_as(other))
}

/// A solver that is in several files has its file's label after its name.
fn is_named(series: &Series, solver: &str) -> bool {
    let rest = series.solver.strip_prefix(solver);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
}

fn busy_machine(loaded: &Loaded) -> Option<Doubt> {
    let loads = loaded
        .sources
        .iter()
        .filter_map(|it| it.meta.as_ref()?.load);
    let long = loads.filter(|load| load.waiting_ns >= BUSY_NS);
    let share_waited = long.map(|load| load.share_waited()).reduce(f64::max)?;
    (share_waited >= BUSY).then_some(Doubt::BusyMachine { share_waited })
}

/// The conditions that differ between the runs, each with its values.
pub fn mixtures(loaded: &Loaded) -> Vec<Mixture> {
    let sources = loaded.sources.iter();
    let metas: Vec<&Meta> = sources.filter_map(|source| source.meta.as_ref()).collect();
    let machines: Vec<&Machine> = metas.iter().flat_map(|meta| &meta.machines).collect();

    let limits_matter = loaded
        .series()
        .iter()
        .any(|it| did_unequal_work(it, loaded));
    let limits = metas
        .iter()
        .map(|meta| meta.options.limit.unwrap_or(ALL_SOLUTIONS));
    let limits = limits.filter(|_| limits_matter);
    let cpus = machines.iter().map(|machine| machine.cpu.clone());
    let simd_levels = machines.iter().map(|machine| machine.simd.clone());
    let thread_counts = machines.iter().map(|machine| machine.threads);
    let timeouts = metas.iter().map(|meta| meta.options.timeout_ns);
    let guess_budgets = metas.iter().map(|meta| meta.options.max_guesses);
    // Timeouts that agree in all the digits that are shown count as one.
    let rounded = |timeout: &Option<u64>| timeout.map(|ns| duration(ns as f64));

    let mut mixtures = vec![
        Mixture::Limits(distinct(limits)),
        Mixture::Cpus(distinct(cpus)),
        Mixture::SimdLevels(distinct(simd_levels)),
        Mixture::ThreadCounts(distinct(thread_counts)),
        Mixture::TimeoutsNs(distinct_by(timeouts, rounded)),
        Mixture::GuessBudgets(distinct(guess_budgets)),
    ];
    mixtures.retain(Mixture::has_several_values);
    mixtures
}

fn tiny_samples(loaded: &Loaded) -> Option<Doubt> {
    let mut samples = Vec::new();
    for series in loaded.series() {
        if series.puzzles() < TINY_SAMPLE {
            samples.push(SampleSize {
                dataset: series.dataset.clone(),
                puzzles: series.puzzles(),
            });
        }
    }
    if samples.is_empty() {
        return None;
    }
    Some(Doubt::TinySample(samples))
}

fn noisy_rounds(loaded: &Loaded) -> Option<Doubt> {
    let mut noisy = Vec::new();
    for series in loaded.series() {
        if let Some(noise) = series.noise()
            && second_fastest_over_fastest(series) > 1.0 + NOISY_ROUNDS
        {
            let series = series.name();
            noisy.push(NoisySeries { series, noise });
        }
    }
    if noisy.is_empty() {
        return None;
    }
    Some(Doubt::NoisyRounds(noisy))
}

/// Slow rounds do no harm, as long as the fastest ones agree.
fn second_fastest_over_fastest(series: &Series) -> f64 {
    let fastest_ns: f64 = series.timed().map(|entry| entry.fastest_ns()).sum();
    let gaps_ns: f64 = series.timed().map(|entry| entry.gap_ns()).sum();
    1.0 + gaps_ns / fastest_ns
}

/// A solver's own pauses, such as a garbage collector's, miss its fastest rounds and its ratio.
fn erratic(loaded: &Loaded) -> Option<Doubt> {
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
    if cases.is_empty() {
        return None;
    }
    Some(Doubt::Erratic(cases))
}

fn mean_over_best(series: &Series) -> Option<f64> {
    // A gave-up's time stands beside the fastest round without being a pause.
    if series.rounds() < 2 || series.has_gave_ups() {
        return None;
    }
    Some(series.mean_ns()? / series.best_ns()?.max(1.0))
}

fn coarse_clock(loaded: &Loaded) -> Option<Doubt> {
    let mut coarse = Vec::new();
    for series in loaded.series() {
        if is_near_clock_step(series, &loaded.sources[series.source]) {
            coarse.push(series.name());
        }
    }
    if coarse.is_empty() {
        return None;
    }
    Some(Doubt::CoarseClock(coarse))
}

/// Whether most puzzles took only a few steps of the coarsest clock that measured the file.
fn is_near_clock_step(series: &Series, source: &Source) -> bool {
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

fn mixed_timing(loaded: &Loaded) -> Option<Doubt> {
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
    Some(Doubt::MixedTiming(groups))
}

fn different_puzzles(loaded: &Loaded) -> Option<Doubt> {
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
    Some(Doubt::DifferentPuzzles { datasets })
}
