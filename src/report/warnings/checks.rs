//! Runs the checks, in the order in which their warnings are shown.

use super::warning::{MixedCondition, Warning, WarningDetail};
use super::{measurements, programs};
use crate::bench::results::Meta;
use crate::bench::results::meta::Machine;
use crate::report::distinct::{distinct, distinct_by};
use crate::report::load::loaded::{LoadedResults, SourceFile};
use crate::report::load::series::ALL_SOLUTIONS;
use crate::text::duration;

/// The warnings that hold for a report and for a diff.
pub fn common(loaded: &LoadedResults) -> Vec<Warning> {
    let mut found: Vec<WarningDetail> = loaded.sources.iter().flat_map(about_file).collect();
    found.extend(programs::unranked(loaded));
    found.extend(
        mixed_conditions(loaded)
            .into_iter()
            .map(WarningDetail::MixedConditions),
    );
    found.extend(measurements::busy_machine(loaded));
    found.extend(measurements::tiny_samples(loaded));
    found.extend(measurements::noisy_rounds(loaded));
    found.extend(measurements::coarse_clock(loaded));
    found.extend(measurements::erratic(loaded));
    // Several runs may give the same warning.
    let warnings = found.into_iter().map(Warning);
    distinct_by(warnings, |warning| format!("{warning:?}"))
}

pub fn for_report(loaded: &LoadedResults) -> Vec<Warning> {
    let mut warnings = common(loaded);
    if !is_one_run(loaded) {
        warnings.extend(measurements::mixed_timing(loaded).map(Warning));
    }
    warnings.extend(measurements::different_puzzles(loaded).map(Warning));
    warnings.extend(measurements::equivalent_puzzles(loaded).map(Warning));
    warnings
}

/// Within one run, mixed timing is only a note: no figure takes a batch's time for a puzzle's.
pub fn notes(loaded: &LoadedResults) -> Vec<Warning> {
    if !is_one_run(loaded) {
        return Vec::new();
    }
    Vec::from_iter(measurements::mixed_timing(loaded).map(Warning))
}

fn is_one_run(loaded: &LoadedResults) -> bool {
    matches!(&loaded.sources[..], [only] if only.meta.is_some())
}

fn about_file(source: &SourceFile) -> Vec<WarningDetail> {
    let file = || source.file.clone();
    let mut warnings = Vec::new();
    if source.damaged_solutions > 0 {
        let rows = source.damaged_solutions;
        warnings.push(WarningDetail::DamagedSolutions { file: file(), rows });
    }
    let Some(meta) = &source.meta else {
        warnings.push(WarningDetail::NoMetaFile { file: file() });
        return warnings;
    };
    if !meta.finished {
        warnings.push(WarningDetail::Unfinished { file: file() });
    } else if !source.complete {
        warnings.push(WarningDetail::Edited {
            file: file(),
            rows: source.rows,
            written: meta.rows,
        });
    }
    if let Some(shard) = meta.options.shard
        && shard.count > 1
    {
        let file = file();
        warnings.push(WarningDetail::OneShard { file, shard });
    }
    warnings.extend(programs::caveats(meta));
    warnings
}

/// The conditions that differ between the runs, each with its values.
pub fn mixed_conditions(loaded: &LoadedResults) -> Vec<MixedCondition> {
    let sources = loaded.sources.iter();
    let metas: Vec<&Meta> = sources.filter_map(|source| source.meta.as_ref()).collect();
    let machines: Vec<&Machine> = metas.iter().flat_map(|meta| &meta.machines).collect();

    let limits_matter = loaded
        .series()
        .iter()
        .any(|it| programs::did_unequal_work(it, loaded));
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

    let mut conditions = vec![
        MixedCondition::Limits(distinct(limits)),
        MixedCondition::Cpus(distinct(cpus)),
        MixedCondition::SimdLevels(distinct(simd_levels)),
        MixedCondition::ThreadCounts(distinct(thread_counts)),
        MixedCondition::TimeoutsNs(distinct_by(timeouts, rounded)),
        MixedCondition::GuessBudgets(distinct(guess_budgets)),
    ];
    conditions.retain(MixedCondition::has_several_values);
    conditions
}
