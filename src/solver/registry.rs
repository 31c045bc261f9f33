//! Strategies by name.

use super::{Solver, bitmask::Bitmask, dlx::Dlx, naive::Naive, sat::Sat, simd};
use crate::support::error::Error;
use crate::support::machine::SimdLevel;
use std::{fmt, sync::Arc};

type Make = dyn Fn(SimdLevel) -> Box<dyn Solver> + Send + Sync;

/// A named kind of solver, from which each thread makes its own.
#[derive(Clone)]
pub struct Strategy {
    name: String,
    make: Arc<Make>,
    pub(crate) about: &'static str,
    pub(crate) level: SimdLevel,
    pub(crate) built_in: bool,
    by_default: bool,
    /// It solves many puzzles at once, so only a whole batch can be timed.
    pub(crate) batched: bool,
}

impl Strategy {
    /// The built-in strategies.
    pub fn all() -> Vec<Self> {
        vec![
            Self::built_in(
                "naive",
                "first empty cell, digits 1 to 9, scan row, column and box",
                Naive::new,
            ),
            Self::built_in(
                "bitmask",
                "row, column and box masks, fewest candidates first",
                Bitmask::new,
            ),
            Self::built_in("dlx", "Knuth's Algorithm X on dancing links", Dlx::new),
            Self::built_in(
                "simd",
                "branch-free rules on all nine boxes at once",
                simd::Single::new,
            ),
            Self {
                batched: true,
                ..Self::built_in(
                    "simd-batch",
                    "the same rules, with one puzzle in each lane",
                    simd::Batch::new,
                )
            },
            Self {
                by_default: false,
                ..Self::built_in(
                    "sat",
                    "a general SAT solver, batsat; only run when named",
                    |_| Sat,
                )
            },
        ]
    }

    /// The built-in strategies that a run compares unless told otherwise.
    pub fn defaults() -> Vec<Self> {
        Self::all()
            .into_iter()
            .filter(|strategy| strategy.by_default)
            .collect()
    }

    /// The built-in strategy of this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        let all = Self::all();
        let names: Vec<_> = all.iter().map(Self::name).collect();
        all.iter()
            .find(|strategy| strategy.name == name)
            .cloned()
            .ok_or_else(|| {
                Error::invalid(format!(
                    "no solver is named '{name}'; {}",
                    crate::support::text::suggestion(name, &names)
                ))
            })
    }

    /// A strategy of your own.
    pub fn new<S: Solver + 'static>(
        name: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            built_in: false,
            ..Self::built_in(name, "", move |_| make())
        }
    }

    fn built_in<S: Solver + 'static>(
        name: &str,
        about: &'static str,
        make: impl Fn(SimdLevel) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: crate::support::text::printable(name),
            make: Arc::new(move |level| Box::new(make(level))),
            about,
            level: SimdLevel::best(),
            built_in: true,
            by_default: true,
            batched: false,
        }
    }

    /// Makes a built-in strategy use this instruction set instead of the best.
    #[must_use]
    pub fn at_level(self, level: SimdLevel) -> Self {
        Self { level, ..self }
    }

    /// The name, as `--solver` takes it and results show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on how a built-in strategy works.
    pub fn description(&self) -> &str {
        self.about
    }

    /// A new solver. Making one is the costly part: use it for many puzzles.
    pub fn solver(&self) -> Box<dyn Solver> {
        (self.make)(self.level)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.level)
    }
}
