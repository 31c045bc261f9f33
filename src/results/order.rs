//! Which rows a run has, and whether two runs have the same.

use super::Row;
use super::meta::{Meta, Options, Shard};
use crate::support::text::{duration, listed, shell_line};

impl Options {
    /// The records that a run takes from an input with this many.
    pub fn chosen(&self, records: u64) -> u64 {
        let sampled = records.min(self.sample.unwrap_or(u64::MAX));
        self.shard.map_or(sampled, |shard| {
            (sampled + u64::from(shard.count - shard.index)) / u64::from(shard.count)
        })
    }

    /// Each flag that decides the rows, with its value.
    fn flags(&self) -> [(&'static str, String); 8] {
        let or = |value: Option<u64>, absent: &str| {
            value.map_or(absent.into(), |value| value.to_string())
        };
        let timeout = self.timeout_ns.map_or("none".into(), |ns| {
            format!("{} ({ns} ns)", duration(ns as f64))
        });
        [
            ("--limit", or(self.limit, "all")),
            ("--timeout", timeout),
            ("--max-guesses", or(self.max_guesses, "none")),
            ("--rounds", self.rounds.to_string()),
            ("--sample", or(self.sample, "none")),
            ("--shuffle", if self.shuffle { "on" } else { "off" }.into()),
            ("--seed", self.seed.to_string()),
            (
                "--shard",
                self.shard.map_or("none".into(), |shard| shard.to_string()),
            ),
        ]
    }
}

impl Shard {
    /// Whether it takes the record that has this many before it.
    pub fn takes(self, before: u64) -> bool {
        before % u64::from(self.count) == u64::from(self.index - 1)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let (index, count) = numbers
            .filter(|&(index, count)| 1 <= index && index <= count)
            .ok_or("expected I/N, with I from 1 to N")?;
        Ok(Self { index, count })
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// The round and the input that some records in a row belong to, and their number.
#[derive(Clone, Copy)]
pub struct Pass {
    pub round: u32,
    pub input: usize,
    pub records: u64,
}

impl Meta {
    /// In row order. An input of unknown size counts as empty.
    pub fn passes(&self) -> impl Iterator<Item = Pass> + use<> {
        let sizes: Vec<_> = self
            .inputs
            .iter()
            .map(|input| self.options.chosen(input.records.unwrap_or(0)))
            .collect();
        let round = move |round| {
            sizes
                .clone()
                .into_iter()
                .enumerate()
                .map(move |(input, records)| Pass {
                    round,
                    input,
                    records,
                })
        };
        (1..=self.options.rounds).flat_map(round)
    }

    /// Whether `row` can be this solver's, in this pass.
    pub fn check_row(&self, row: &Row<'_>, pass: Pass, solver: usize) -> Result<(), String> {
        let (dataset, name) = (&self.inputs[pass.input].name, &self.solvers[solver].name);
        if (row.dataset, row.solver, row.round) == (dataset, name, pass.round) {
            return Ok(());
        }
        Err(format!(
            "expected a row of {name} on {dataset} in round {}; the file was edited",
            pass.round
        ))
    }

    /// The first thing that would make the rows of `new` differ from ours, times aside.
    pub fn difference(&self, new: &Self) -> Option<String> {
        let changed = |what: &str, old: String, new: String| {
            (old != new).then(|| format!("{what} changed from {old} to {new}"))
        };
        let inputs = |meta: &Self| listed(meta.inputs.iter().map(|input| &input.name));
        let solvers = |meta: &Self| listed(meta.solvers.iter().map(|solver| &solver.name));
        let mut flags = self.options.flags().into_iter().zip(new.options.flags());
        let contents = || {
            self.inputs.iter().zip(&new.inputs).find_map(|(old, new)| {
                match (&old.hash, old.records.zip(new.records)) {
                    (Some(hash), _) if Some(hash) == new.hash.as_ref() => None,
                    (_, Some((was, is))) => Some(format!(
                        "the contents of the input {} changed ({was} records, then {is})",
                        old.name
                    )),
                    _ => Some(format!(
                        "{} was a pipe that was not read to its end",
                        old.name
                    )),
                }
            })
        };
        let programs = || {
            self.solvers
                .iter()
                .zip(&new.solvers)
                .find_map(|(old, new)| {
                    let version =
                        |version: &Option<String>| version.clone().unwrap_or("none".into());
                    changed(
                        &format!("the command of {}", old.name),
                        shell_line(&old.command),
                        shell_line(&new.command),
                    )
                    .or(changed(
                        &format!("the version of {}", old.name),
                        version(&old.version),
                        version(&new.version),
                    ))
                    .or(changed(
                        &format!("the timing of {}", old.name),
                        old.timing.name().into(),
                        new.timing.name().into(),
                    ))
                })
        };
        flags
            .find_map(|((flag, old), (_, new))| changed(flag, old, new))
            .or(changed("the inputs", inputs(self), inputs(new)))
            .or(changed("the solvers", solvers(self), solvers(new)))
            .or_else(contents)
            .or_else(programs)
    }
}
