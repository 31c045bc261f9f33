//! The wording of every warning, each with its remedy.

use crate::bench::results::usage::Clocks;
use crate::report::distinct::distinct;
use crate::report::load::series::{ALL_SOLUTIONS, SeriesName};
use crate::report::render::cells::{limit, timeout};
use crate::report::warnings::warning::{
    ErraticSeries, MixedCondition, NoisySeries, RepeatedPuzzles, SampleSize, TINY_SAMPLE,
    TimedSolvers, Warning, WarningDetail,
};
use crate::solver::Timing;
use crate::text::{counted, duration, grouped, listed, percent, printable, rate};
use serde::{Serialize, Serializer};
use std::fmt;

/// A warning names this many of its cases, and counts the rest.
const CASES_LISTED: usize = 6;
const TIMER_ADVICE: &str = "Its timer must cover all the solving, in nanoseconds.";

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&message(&self.0))
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn message(detail: &WarningDetail) -> String {
    match detail {
        WarningDetail::NoMetaFile { file } => format!(
            "{file} has no meta file, so its limit, its machine and whether it finished are \
             unknown. Keep X.meta.json beside X.csv."
        ),
        WarningDetail::Unfinished { file } => format!(
            "{file} is from an unfinished run, so it covers only the first puzzles. \
             Finish it with run --resume."
        ),
        WarningDetail::Edited {
            file,
            rows,
            written,
        } => format!(
            "{file} has {} rows, but its run wrote {}: it was cut or edited. \
             Copy it again, or run again.",
            grouped(*rows),
            grouped(*written)
        ),
        WarningDetail::OneShard { file, shard } => {
            format!("{file} is only shard {shard} of its run. Join the shards with merge.")
        }
        WarningDetail::OwnLimit {
            solver,
            limit,
            datasets,
            suits_all,
        } => own_limit(solver, *limit, datasets, *suits_all),
        WarningDetail::GuessBudgetIgnored { solver } => {
            format!("--max-guesses cannot stop the outside program {solver}. Use --timeout.")
        }
        WarningDetail::ClocksDisagree { solver, clocks } => {
            format!(
                "{}, so it is not ranked. {TIMER_ADVICE}",
                clock_mismatch(solver, *clocks)
            )
        }
        WarningDetail::TimerReplaced { solver, clocks } => format!(
            "{}, so it was timed by that, with its reading and printing. {TIMER_ADVICE}",
            clock_mismatch(solver, *clocks)
        ),
        WarningDetail::BusyMachine { share_waited } => format!(
            "The machine was busy: solvers waited for a core {:.0}% of the time. Their times leave \
             that out, but are less steady than on an idle machine.",
            share_waited * 100.0
        ),
        WarningDetail::NoRatio(series, reason) => format!("{series} gets no ratio, for {reason}."),
        WarningDetail::SlowStartup {
            solver,
            startup_ns,
            datasets,
        } => format!(
            "The time of {solver} on {} is too small to measure beside its start-up of {}. \
             Use more or harder puzzles, or the protocol.",
            cases(datasets, String::clone),
            duration(*startup_ns as f64)
        ),
        WarningDetail::SeveralCores { solver, usage } => format!(
            "{solver} used more than one core: {} of CPU time in {}. Its times do not compare with \
             those of one thread. Hold it to one core, with its own option or with taskset.",
            duration(usage.cpu_ns as f64),
            duration(usage.busy_ns as f64)
        ),
        WarningDetail::GivenUp {
            solvers,
            first_cause,
        } => match &solvers[..] {
            [solver] => format!(
                "{solver} was given up, as it solved not even an easy puzzle ({first_cause}). \
                 Its later rows were not tried. Look into it with solvers test."
            ),
            _ => format!(
                "{} were given up, as they solved not even an easy puzzle. Their later rows \
                 were not tried. The report lists each one's fault.",
                listed(solvers)
            ),
        },
        WarningDetail::NothingRated => String::from(
            "No puzzle has both a rating and a time of its own. A rating needs a 9x9 puzzle with \
             one solution, and a time needs a solver that is not timed by batch.",
        ),
        WarningDetail::MixedConditions(condition) => format!(
            "These results mix {}: {}. Their times do not compare; \
             measure them in one run, on one kind of machine.",
            condition_name(condition),
            condition_values(condition)
        ),
        WarningDetail::TinySample(samples) => format!(
            "A tiny sample says little about other puzzles: {}. \
             Use at least {TINY_SAMPLE} puzzles.",
            cases(samples, sample_size)
        ),
        WarningDetail::EquivalentPuzzles(repeated) => format!(
            "Many puzzles are equivalent to others of their data set: {}. The intervals count each \
             as new, and so claim too much. Use dedupe first.",
            cases(repeated, repeated_puzzles)
        ),
        WarningDetail::NoisyRounds(noisy) => format!(
            "The rounds are noisy: {}. \
             Use a quieter machine, or more puzzles and --rounds.",
            cases(noisy, noisy_series)
        ),
        WarningDetail::CoarseClock(coarse) => format!(
            "Most times are near the clock's step: {}. \
             Each includes one reading of it. Use harder puzzles, or a solver timed by batch.",
            cases(coarse, SeriesName::to_string)
        ),
        WarningDetail::MixedTiming(groups) => format!(
            "Kinds of timing differ: {}. Their totals compare, but nothing finer.",
            timing_groups(groups)
        ),
        WarningDetail::DifferentPuzzles { datasets } => format!(
            "Solvers saw different puzzles of {}; ratios use only those they share. \
             Use the same --sample, --shuffle and --seed.",
            cases(datasets, String::clone)
        ),
        WarningDetail::TimingChanged(series) => {
            format!("{series} was timed in different ways, so the change may be the method's.")
        }
        WarningDetail::PuzzlesChanged(series) => format!(
            "{series} saw different puzzles; only those in both runs count. \
             Use the same input, --sample, --shuffle and --seed."
        ),
        WarningDetail::OnlyInOneRun { series, file } => {
            format!("{series} is only in {file}.")
        }
        WarningDetail::OneRound => {
            "With one round, the noise of the machine is largely unknown. Use --rounds auto.".into()
        }
        WarningDetail::MovedTogether { ratio } => format!(
            "All solvers moved together, to about {} times their old time, as they would if the \
             machine had changed. Name one that did not change with --reference, or time both \
             versions in one run.",
            rate(*ratio)
        ),
        WarningDetail::Erratic(erratic) => format!(
            "A mean is unusually far above its best time: {}. Ratios leave out such pauses, which \
             may be the solver's own, as a garbage collector's are. Compare the means too.",
            cases(erratic, erratic_series)
        ),
        WarningDetail::DamagedSolutions { file, rows } => format!(
            "{file} has {} whose solution is no longer a grid, as when a spreadsheet has turned it \
             into a number. Times and counts are compared, but not those solutions.",
            counted(*rows, "row")
        ),
    }
}

fn clock_mismatch(solver: &str, clocks: Clocks) -> String {
    format!(
        "{solver} reported {} for what took {} by our clock",
        duration(clocks.reported_ns as f64),
        duration(clocks.wall_ns as f64)
    )
}

fn own_limit(solver: &str, limit: u64, datasets: &[String], suits_all: bool) -> String {
    let (work, flag) = match limit {
        ALL_SOLUTIONS => ("counts all solutions".into(), "all".into()),
        most => (
            format!("stops at {}", counted(most, "solution")),
            most.to_string(),
        ),
    };
    let remedy = if suits_all {
        format!("Use --limit {flag} for a fair race.")
    } else {
        format!("Race it apart, with --limit {flag}.")
    };
    format!(
        "{solver} {work} whatever the limit, which is other work than the rest did on {}. {remedy}",
        cases(datasets, String::clone)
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
    let which = if set.is_whole_dataset {
        ""
    } else {
        "the first "
    };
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

fn condition_name(condition: &MixedCondition) -> &'static str {
    match condition {
        MixedCondition::Limits(_) => "limits",
        MixedCondition::Cpus(_) => "CPUs",
        MixedCondition::SimdLevels(_) => "SIMD levels",
        MixedCondition::ThreadCounts(_) => "thread counts",
        MixedCondition::TimeoutsNs(_) => "timeouts",
        MixedCondition::GuessBudgets(_) => "guess budgets",
    }
}

fn condition_values(condition: &MixedCondition) -> String {
    match condition {
        MixedCondition::Limits(limits) => cases(limits, |&most| match most {
            ALL_SOLUTIONS => limit(None),
            most => limit(Some(most)),
        }),
        MixedCondition::Cpus(names) | MixedCondition::SimdLevels(names) => {
            cases(names, String::clone)
        }
        MixedCondition::ThreadCounts(counts) => cases(counts, usize::to_string),
        MixedCondition::TimeoutsNs(timeouts) => cases(timeouts, |&ns| timeout(ns)),
        MixedCondition::GuessBudgets(budgets) => {
            cases(budgets, |budget| budget.map_or("none".into(), grouped))
        }
    }
}
