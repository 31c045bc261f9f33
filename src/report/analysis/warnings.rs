//! Reasons to doubt a comparison, each with its remedy.

use super::distinct;
use super::load::{Loaded, Series, Source};
use crate::results::meta::Machine;
use crate::results::{Meta, Timing};
use crate::support::text::{duration, grouped, percent, printable};

const TINY_SAMPLE: usize = 100;
const NOISY_ROUNDS: f64 = 0.10;
/// A typical time within this many steps of the clock is coarse, or largely the clock's own cost.
const FEW_CLOCK_STEPS: f32 = 5.0;

fn listed(items: Vec<String>) -> String {
    let more = if items.len() > 6 {
        format!(" and {} more", items.len() - 6)
    } else {
        String::new()
    };
    printable(&(items[..items.len().min(6)].join(", ") + &more))
}

/// The settings that differ between the runs, each with its values.
fn differences(loaded: &Loaded) -> Vec<(&'static str, Vec<String>)> {
    let metas = || {
        loaded
            .sources
            .iter()
            .filter_map(|source| source.meta.as_ref())
    };
    let machines = |setting: fn(&Machine) -> String| {
        distinct(metas().flat_map(|meta| &meta.machines).map(setting))
    };
    let options = |setting: fn(&Meta) -> Option<String>| {
        distinct(metas().map(|meta| setting(meta).unwrap_or("none".into())))
    };
    let limit = |series: &Series| {
        series.limit.map(|limit| {
            if limit == u64::MAX {
                "all".into()
            } else {
                grouped(limit)
            }
        })
    };
    let settings = [
        ("limits", distinct(loaded.series.iter().filter_map(limit))),
        ("CPUs", machines(|machine| machine.cpu.clone())),
        ("SIMD levels", machines(|machine| machine.simd.clone())),
        (
            "thread counts",
            machines(|machine| machine.threads.to_string()),
        ),
        (
            "timeouts",
            options(|meta| meta.options.timeout_ns.map(|ns| duration(ns as f64))),
        ),
        (
            "guess budgets",
            options(|meta| meta.options.max_guesses.map(grouped)),
        ),
    ];
    settings
        .into_iter()
        .filter(|(_, values)| values.len() > 1)
        .collect()
}

pub fn mixes_conditions(loaded: &Loaded) -> bool {
    !differences(loaded).is_empty()
}

fn about_file(
    Source {
        file,
        rows,
        complete,
        meta,
    }: &Source,
) -> Vec<String> {
    let Some(meta) = meta else {
        return vec![format!(
            "{file} has no meta file, so its limit, its machine and whether it finished are unknown. Keep X.meta.json beside X.csv."
        )];
    };
    let state = match meta.finished {
        false => Some(format!(
            "{file} is from an unfinished run, so it covers only the first puzzles. Finish it with run --resume."
        )),
        true if !complete => Some(format!(
            "{file} has {} rows, but its run wrote {}: it was cut or edited. Copy it again, or run again.",
            grouped(*rows),
            grouped(meta.rows)
        )),
        true => None,
    };
    let shard = meta
        .options
        .shard
        .filter(|shard| shard.count > 1)
        .map(|shard| {
            format!("{file} is only shard {shard} of its run. Join the shards with merge.")
        });
    state
        .into_iter()
        .chain(shard)
        .chain(
            meta.solvers
                .iter()
                .flat_map(|solver| solver.caveats(&meta.options)),
        )
        .collect()
}

/// What holds for a report and for a diff.
pub fn common(loaded: &Loaded) -> Vec<String> {
    let mut warnings: Vec<_> = loaded.sources.iter().flat_map(about_file).collect();
    for (what, values) in differences(loaded) {
        warnings.push(format!("These results mix {what}: {}. Their times do not compare; measure them in one run, on one kind of machine.", listed(values)));
    }
    let mut warn = |describe: &dyn Fn(&Series) -> Option<String>,
                    text: &dyn Fn(String) -> String| {
        let cases = distinct(loaded.series.iter().filter_map(describe));
        warnings.extend((!cases.is_empty()).then(|| text(listed(cases))));
    };
    let name = |series: &Series| format!("{} on {}", series.solver, series.dataset);
    warn(
        &|series| {
            (series.entries.len() < TINY_SAMPLE)
                .then(|| format!("{} ({})", series.dataset, series.entries.len()))
        },
        &|cases| {
            format!(
                "A tiny sample says little about other puzzles: {cases}. Use at least {TINY_SAMPLE} puzzles."
            )
        },
    );
    warn(
        &|series| {
            series
                .noise()
                .filter(|&noise| noise > NOISY_ROUNDS)
                .map(|noise| format!("{} (±{})", name(series), percent(noise)))
        },
        &|cases| {
            format!(
                "The rounds are noisy: {cases}. Use a quiet machine, fewer --threads, or more puzzles and --rounds."
            )
        },
    );
    let is_coarse = |series: &Series| {
        let machines = loaded.sources[series.source]
            .meta
            .iter()
            .flat_map(|meta| &meta.machines);
        let step = machines
            .map(|machine| machine.clock_step_ns.max(machine.clock_cost_ns))
            .max()
            .unwrap_or(0);
        let brief = series
            .timed()
            .filter(|entry| entry.median_ns < FEW_CLOCK_STEPS * step as f32)
            .count();
        series.has_own_times() && brief * 2 > series.entries.len()
    };
    warn(
        &|series| is_coarse(series).then(|| name(series)),
        &|cases| {
            format!(
                "Most times are near the clock's step: {cases}. Trust only the mean, or use harder puzzles or a solver timed by batch."
            )
        },
    );
    warnings
}

pub fn for_report(loaded: &Loaded) -> Vec<String> {
    let mut warnings = common(loaded);
    let kinds = [
        (Timing::Alone, "alone, puzzle by puzzle"),
        (
            Timing::Shared,
            "by batch, which shows throughput and gives no percentiles",
        ),
        (Timing::Reported, "by the program's own clock"),
    ];
    let kinds = kinds.iter().filter_map(|(kind, how)| {
        let solvers = distinct(
            loaded
                .series
                .iter()
                .filter(|series| series.timings.contains(kind))
                .map(|series| &series.solver),
        );
        (!solvers.is_empty()).then(|| format!("{} {how}", listed(solvers)))
    });
    if let kinds @ [_, _, ..] = &kinds.collect::<Vec<_>>()[..] {
        warnings.push(format!(
            "Kinds of timing differ: {}. Compare their means and nothing finer.",
            kinds.join("; ")
        ));
    }
    let first_of = |series: &Series| {
        loaded
            .series
            .iter()
            .find(|other| other.dataset == series.dataset)
    };
    let differs = |series: &&Series| {
        first_of(series).is_some_and(|first| {
            first.beside(series).count() < first.entries.len().max(series.entries.len())
        })
    };
    let uneven = distinct(
        loaded
            .series
            .iter()
            .filter(differs)
            .map(|series| &series.dataset),
    );
    if !uneven.is_empty() {
        warnings.push(format!(
            "Solvers saw different puzzles of {}; ratios use only those they share. Use the same --sample, --shuffle and --seed.",
            listed(uneven)
        ));
    }
    warnings
}
