//! Whether two runs have the same rows, times aside.

use super::{FilterSettings, InputMeta, Meta, RunOptions, SolverMeta};
use crate::error::{Mismatch, Setting};
use crate::text::{duration, listed, shell_line};

impl Meta {
    /// The first thing that would make the rows of `new` differ from ours.
    pub fn check_same_run(&self, new: &Self) -> Result<(), Mismatch> {
        let boxes = |meta: &Self| shown(meta.options.unusual_box, "the usual one");
        same("the box", &boxes(self), &boxes(new))?;
        let inputs = |meta: &Self| listed(meta.inputs.iter().map(|input| &input.name));
        same("the inputs", &inputs(self), &inputs(new))?;
        let solvers = |meta: &Self| listed(meta.solvers.iter().map(|solver| &solver.name));
        same("the solvers", &solvers(self), &solvers(new))?;
        for (old, new) in self.inputs.iter().zip(&new.inputs) {
            same_contents(old, new)?;
        }
        for (old, new) in self.solvers.iter().zip(&new.solvers) {
            same_solver(old, new)?;
        }
        // These come last, as another solver can bring another limit with it.
        same_options(&self.options, &new.options)
    }
}

fn same(what: &str, old: &str, new: &str) -> Result<(), Mismatch> {
    if old == new {
        return Ok(());
    }
    Err(Mismatch::Other(format!(
        "{what} changed from {old} to {new}"
    )))
}

fn same_options(old: &RunOptions, new: &RunOptions) -> Result<(), Mismatch> {
    for ((setting, old), (_, new)) in settings(old).into_iter().zip(settings(new)) {
        if old != new {
            return Err(Mismatch::Setting { setting, old, new });
        }
    }
    Ok(())
}

fn settings(options: &RunOptions) -> [(Setting, String); 8] {
    let timeout = |ns| format!("{} ({ns} ns)", duration(ns as f64));
    let rounds = if options.auto_rounds {
        "auto".into()
    } else {
        options.rounds.to_string()
    };
    let shuffle = if options.shuffle { "on" } else { "off" };
    [
        (Setting::Limit, shown(options.limit, "all")),
        (
            Setting::Timeout,
            shown(options.timeout_ns.map(timeout), "none"),
        ),
        (Setting::MaxGuesses, shown(options.max_guesses, "none")),
        (Setting::Rounds, rounds),
        (Setting::Sample, shown(options.sample, "none")),
        (Setting::Shuffle, shuffle.into()),
        (Setting::Seed, options.seed.to_string()),
        (Setting::Shard, shown(options.shard, "none")),
    ]
}

fn shown(value: Option<impl ToString>, absent: &str) -> String {
    value.map_or(absent.into(), |value| value.to_string())
}

fn same_contents(old: &InputMeta, new: &InputMeta) -> Result<(), Mismatch> {
    if old.hash.is_some() && old.hash == new.hash {
        return Ok(());
    }
    let name = &old.name;
    Err(Mismatch::Other(match (old.records, new.records) {
        (Some(was), Some(is)) => {
            format!("the contents of the input {name} changed ({was} records, then {is})")
        }
        _ => format!("{name} was a pipe that was not read to its end"),
    }))
}

fn same_solver(old: &SolverMeta, new: &SolverMeta) -> Result<(), Mismatch> {
    let its = |what: &str| format!("the {what} of {}", old.name);
    let command = |solver: &SolverMeta| shell_line(&solver.command);
    let version = |solver: &SolverMeta| shown(solver.version.as_ref(), "none");
    same(&its("command"), &command(old), &command(new))?;
    same(&its("version"), &version(old), &version(new))?;
    if let (Some(old), Some(new)) = (&old.filter, &new.filter) {
        same(&its("input"), &old.input, &new.input)?;
        let blank = |filter: &FilterSettings| format!("'{}'", filter.blank);
        same(&its("blank"), &blank(old), &blank(new))?;
        let count = |filter: &FilterSettings| shown(filter.count.as_ref(), "none");
        same(&its("count"), &count(old), &count(new))?;
    }
    let limit = |solver: &SolverMeta| shown(solver.limit, "the run's");
    // Older versions recorded no limit but 1.
    if old.warm_up.is_some() || new.limit == Some(1) {
        same(&its("limit"), &limit(old), &limit(new))?;
    }
    if old.has_startup_in_times() != new.has_startup_in_times() {
        let cause = format!(
            "an older version left the start-up of {} in its times",
            old.name
        );
        return Err(Mismatch::Other(cause));
    }
    same(&its("timing"), old.timing.name(), new.timing.name())
}
