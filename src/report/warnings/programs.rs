//! The checks of outside programs.

use super::warning::WarningDetail;
use crate::bench::results::Meta;
use crate::bench::results::meta::SolverMeta;
use crate::report::load::exclusion::Exclusion;
use crate::report::load::loaded::LoadedResults;
use crate::report::load::series::Series;
use crate::text::printable;

/// What makes the times of a run's outside programs unlike the others'.
pub fn caveats(meta: &Meta) -> Vec<WarningDetail> {
    let mut warnings = Vec::new();
    for solver in &meta.solvers {
        let name = || printable(&solver.name);
        let is_outside = !solver.command.is_empty();
        if is_outside && meta.options.max_guesses.is_some() {
            warnings.push(WarningDetail::GuessBudgetIgnored { solver: name() });
        }
        if let Some(clocks) = solver.clocks
            && clocks.disagree()
        {
            let solver = name();
            warnings.push(WarningDetail::ClocksDisagree { solver, clocks });
        }
        if let Some(clocks) = solver.wrong_timer {
            let solver = name();
            warnings.push(WarningDetail::TimerReplaced { solver, clocks });
        }
        let is_charged_cpu_time = solver.filter.is_some() && solver.warm_up.is_some();
        if let Some(usage) = solver
            .usage
            .filter(|usage| usage.has_several_cores(compiling_ns(solver, meta)))
            && !is_charged_cpu_time
        {
            let solver = name();
            warnings.push(WarningDetail::SeveralCores { solver, usage });
        }
    }
    let given_up = meta.solvers.iter().filter_map(|solver| {
        Some((
            printable(&solver.name),
            printable(solver.given_up.as_ref()?),
        ))
    });
    let (solvers, causes): (Vec<_>, Vec<_>) = given_up.unzip();
    if let Some(first_cause) = causes.into_iter().next() {
        warnings.push(WarningDetail::GivenUp {
            solvers,
            first_cause,
        });
    }
    warnings
}

/// A program that needs a warm-up may go on compiling for about as long again, in each worker.
fn compiling_ns(solver: &SolverMeta, meta: &Meta) -> u64 {
    let workers: usize = meta.machines.iter().map(|machine| machine.threads).sum();
    let warm_up_ns = solver.startup_ns.filter(|_| solver.has_warm_up());
    warm_up_ns.unwrap_or(0).saturating_mul(workers as u64)
}

/// Why some solvers get no ratio, for what they are and not for what they answered.
pub fn unranked(loaded: &LoadedResults) -> Vec<WarningDetail> {
    let mut warnings = Vec::new();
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
                warnings.push(WarningDetail::SlowStartup {
                    solver: name.clone(),
                    startup_ns: solver.startup_ns.unwrap_or(0),
                    datasets,
                });
            }
            if let Some(limit) = solver.limit
                && let Some(datasets) = datasets_where(&|it| has_unfair_limit(it, loaded))
            {
                let can_keep_it = |other: &SolverMeta| other.limit.is_none_or(|own| own == limit);
                warnings.push(WarningDetail::OwnLimit {
                    solver: name.clone(),
                    limit,
                    datasets,
                    suits_all: solvers.iter().all(can_keep_it),
                });
            }
        }
    }
    warnings
}

fn has_unfair_limit(series: &Series, loaded: &LoadedResults) -> bool {
    loaded.ignores_limit(series) && did_unequal_work(series, loaded)
}

pub fn did_unequal_work(series: &Series, loaded: &LoadedResults) -> bool {
    let others = loaded.series_on(&series.dataset);
    others.iter().any(|other| !series.did_same_work_as(other))
}

/// A solver that is in several files has its file's label after its name.
fn is_named(series: &Series, solver: &str) -> bool {
    let rest = series.solver.strip_prefix(solver);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
}
