//! Warnings in words, each with its remedy.

use super::provenance::{limit, timeout};
use crate::bench::results::usage::Clocks;
use crate::report::analysis::{
    ALL_SOLUTIONS, Doubt, ErraticSeries, Mixture, NoisySeries, OwnLimit, RepeatedPuzzles,
    SampleSize, SeriesName, SlowStartup, TINY_SAMPLE, TimedSolvers, Warning, distinct,
};
use crate::solver::Timing;
use crate::text::{counted, duration, grouped, percent, printable, rate};
use std::fmt;

/// A warning names this many of its cases, and counts the rest.
const CASES_LISTED: usize = 6;
const TIMER_ADVICE: &str = "Its timer must cover all the solving, in nanoseconds.";

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentences(&self.0))
    }
}

fn sentences(doubt: &Doubt) -> String {
    match doubt {
        Doubt::NoMetaFile { file } => format!(
            "{file} has no meta file, so its limit, its machine and whether it finished are \
             unknown. Keep X.meta.json beside X.csv."
        ),
        Doubt::Unfinished { file } => format!(
            "{file} is from an unfinished run, so it covers only the first puzzles. \
             Finish it with run --resume."
        ),
        Doubt::Edited {
            file,
            rows,
            written,
        } => format!(
            "{file} has {} rows, but its run wrote {}: it was cut or edited. \
             Copy it again, or run again.",
            grouped(*rows),
            grouped(*written)
        ),
        Doubt::OneShard { file, shard } => {
            format!("{file} is only shard {shard} of its run. Join the shards with merge.")
        }
        Doubt::OwnLimit(own) => own_limit(own),
        Doubt::GuessBudgetIgnored { solver } => {
            format!("--max-guesses cannot stop the outside program {solver}. Use --timeout.")
        }
        Doubt::ClocksDisagree { solver, clocks } => {
            format!(
                "{}, so it is not ranked. {TIMER_ADVICE}",
                misreport(solver, *clocks)
            )
        }
        Doubt::TimerReplaced { solver, clocks } => format!(
            "{}, so it was timed by that, with its reading and printing. {TIMER_ADVICE}",
            misreport(solver, *clocks)
        ),
        Doubt::BusyMachine { share_waited } => format!(
            "The machine was busy: solvers waited for a core {:.0}% of the time. Their times leave \
             that out, but are less steady than on an idle machine.",
            share_waited * 100.0
        ),
        Doubt::NoRatio(series, reason) => format!("{series} gets no ratio, for {reason}."),
        Doubt::SlowStartup(slow) => slow_startup(slow),
        Doubt::SeveralCores { solver, usage } => super::usage::several_cores(solver, *usage),
        Doubt::GivenUp { solver, cause } => super::usage::given_up(solver, cause),
        Doubt::MixedConditions(mixture) => format!(
            "These results mix {}: {}. Their times do not compare; \
             measure them in one run, on one kind of machine.",
            mixed_condition(mixture),
            mixed_values(mixture)
        ),
        Doubt::TinySample(samples) => format!(
            "A tiny sample says little about other puzzles: {}. \
             Use at least {TINY_SAMPLE} puzzles.",
            cases(samples, sample_size)
        ),
        Doubt::EquivalentPuzzles(repeated) => format!(
            "Many puzzles are equivalent to others of their data set: {}. The intervals count each \
             as new, and so claim too much. Use dedupe first.",
            cases(repeated, repeated_puzzles)
        ),
        Doubt::NoisyRounds(noisy) => format!(
            "The rounds are noisy: {}. \
             Use a quieter machine, or more puzzles and --rounds.",
            cases(noisy, noisy_series)
        ),
        Doubt::CoarseClock(coarse) => format!(
            "Most times are near the clock's step: {}. \
             Each includes one reading of it. Use harder puzzles, or a solver timed by batch.",
            cases(coarse, SeriesName::to_string)
        ),
        Doubt::MixedTiming(groups) => format!(
            "Kinds of timing differ: {}. Their totals compare, but nothing finer.",
            timing_groups(groups)
        ),
        Doubt::DifferentPuzzles { datasets } => format!(
            "Solvers saw different puzzles of {}; ratios use only those they share. \
             Use the same --sample, --shuffle and --seed.",
            cases(datasets, String::clone)
        ),
        Doubt::TimingChanged(series) => {
            format!("{series} was timed in different ways, so the change may be the method's.")
        }
        Doubt::PuzzlesChanged(series) => format!(
            "{series} saw different puzzles; only those in both runs count. \
             Use the same input, --sample, --shuffle and --seed."
        ),
        Doubt::OnlyInOneRun { series, file } => {
            format!("{series} is only in {file}.")
        }
        Doubt::OneRound => {
            "With one round, the noise of the machine is largely unknown. Use --rounds auto.".into()
        }
        Doubt::MovedTogether { ratio } => format!(
            "All solvers moved together, to about {} times their old time, as they would if the \
             machine had changed. Name one that did not change with --reference, or time both \
             versions in one run.",
            rate(*ratio)
        ),
        Doubt::Erratic(erratic) => format!(
            "A mean is unusually far above its best time: {}. Ratios leave out such pauses, which \
             may be the solver's own, as a garbage collector's are. Compare the means too.",
            cases(erratic, erratic_series)
        ),
        Doubt::DamagedSolutions { file, rows } => format!(
            "{file} has {} whose solution is no longer a grid, as when a spreadsheet has turned it \
             into a number. Times and counts are compared, but not those solutions.",
            counted(*rows, "row")
        ),
    }
}

fn misreport(solver: &str, clocks: Clocks) -> String {
    format!(
        "{solver} reported {} for what took {} by our clock",
        duration(clocks.reported_ns as f64),
        duration(clocks.wall_ns as f64)
    )
}

fn own_limit(own: &OwnLimit) -> String {
    let (work, flag) = match own.limit {
        ALL_SOLUTIONS => ("counts all solutions".into(), "all".into()),
        most => (
            format!("stops at {}", counted(most, "solution")),
            most.to_string(),
        ),
    };
    let remedy = if own.suits_all {
        format!("Use --limit {flag} for a fair race.")
    } else {
        format!("Race it apart, with --limit {flag}.")
    };
    format!(
        "{} {work} whatever the limit, which is other work than the rest did on {}. {remedy}",
        own.solver,
        cases(&own.datasets, String::clone)
    )
}

fn slow_startup(slow: &SlowStartup) -> String {
    format!(
        "The time of {} on {} is too small to measure beside its start-up of {}. Use more or \
         harder puzzles, or the protocol.",
        slow.solver,
        cases(&slow.datasets, String::clone),
        duration(slow.startup_ns as f64)
    )
}

fn erratic_series(erratic: &ErraticSeries) -> String {
    let (own, of_others) = (rate(erratic.own), rate(erratic.of_others));
    format!(
        "{} ({own} times, against {of_others} for the others)",
        erratic.series
    )
}

/// `a, b, c and 2 more`. Cases that read alike, such as a solver's in two runs, are named once.
fn cases<T>(items: &[T], describe: impl Fn(&T) -> String) -> String {
    let mut names = distinct(items.iter().map(describe));
    let left_out = names.len().saturating_sub(CASES_LISTED);
    names.truncate(CASES_LISTED);
    let list = printable(&names.join(", "));
    if left_out > 0 {
        format!("{list} and {left_out} more")
    } else {
        list
    }
}

impl fmt::Display for SeriesName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.solver, self.dataset)
    }
}

fn sample_size(sample: &SampleSize) -> String {
    format!("{} ({})", sample.dataset, sample.puzzles)
}

fn repeated_puzzles(set: &RepeatedPuzzles) -> String {
    let which = if set.are_all { "" } else { "the first " };
    let (repeats, puzzles) = (grouped(set.repeats), grouped(set.puzzles));
    format!("{} ({repeats} of {which}{puzzles})", set.dataset)
}

fn noisy_series(noisy: &NoisySeries) -> String {
    format!("{} (±{})", noisy.series, percent(noisy.noise))
}

fn timing_groups(groups: &[TimedSolvers]) -> String {
    let groups: Vec<String> = groups.iter().map(timed_solvers).collect();
    groups.join("; ")
}

fn timed_solvers(group: &TimedSolvers) -> String {
    let how = match group.timing {
        Timing::Alone => "alone, puzzle by puzzle",
        Timing::Shared => "by batch, which shows throughput and gives no percentiles",
        Timing::Reported => "by the program's own clock",
    };
    format!("{} {how}", cases(&group.solvers, String::clone))
}

fn mixed_condition(mixture: &Mixture) -> &'static str {
    match mixture {
        Mixture::Limits(_) => "limits",
        Mixture::Cpus(_) => "CPUs",
        Mixture::SimdLevels(_) => "SIMD levels",
        Mixture::ThreadCounts(_) => "thread counts",
        Mixture::TimeoutsNs(_) => "timeouts",
        Mixture::GuessBudgets(_) => "guess budgets",
    }
}

fn mixed_values(mixture: &Mixture) -> String {
    match mixture {
        Mixture::Limits(limits) => cases(limits, |&most| match most {
            ALL_SOLUTIONS => limit(None),
            most => limit(Some(most)),
        }),
        Mixture::Cpus(names) | Mixture::SimdLevels(names) => cases(names, String::clone),
        Mixture::ThreadCounts(counts) => cases(counts, usize::to_string),
        Mixture::TimeoutsNs(timeouts) => cases(timeouts, |&ns| timeout(ns)),
        Mixture::GuessBudgets(budgets) => {
            cases(budgets, |budget| budget.map_or("none".into(), grouped))
        }
    }
}
