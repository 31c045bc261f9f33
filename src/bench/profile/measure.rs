//! Checks the solvers on a sample, and counts their work on it.

use super::cachegrind::{self, Cachegrind, EventCounts};
use super::child::Request;
use super::results::{Profile, ProfileRow};
use crate::bench::benchmark::Benchmark;
use crate::bench::entrants::entrant::Entrant;
use crate::bench::external::{Probed, run_to_exit, run_with_input};
use crate::bench::plan::Plan;
use crate::bench::results::{Row, Rows};
use crate::error::{About, Error, Result};
use crate::grid::{AnyPuzzle, samples};
use crate::parallel::Threads;
use crate::solver::Status;
use std::sync::OnceLock;

/// Unless a sample is asked for, it has a power of two of puzzles between these.
const FEWEST_PUZZLES: usize = 8;
const MOST_PUZZLES: u64 = 512;
/// About so many instructions of the slowest solver take Cachegrind a few seconds. Times could not
/// size the sample, as two runs must choose the same.
const INSTRUCTIONS_TO_COUNT: f64 = 4e8;

impl Benchmark {
    /// Counts each solver's instructions, branches and cache misses under Cachegrind, instead of
    /// timing it. Its answers are first checked, as in a [run](Self::run).
    ///
    /// Built-in strategies are counted in a process of `command`, which must be the `sudoku-bench`
    /// program. Strategies and functions of your own cannot be counted.
    pub fn profile(&self, command: &str) -> Result<Profile> {
        cachegrind::check_is_installed()?;
        let folder = tempfile::tempdir().about(std::env::temp_dir())?;
        let path = folder.path().join("rows.csv");
        let sample = self.sample.unwrap_or(MOST_PUZZLES);
        let mut run = self
            .clone()
            .sample(sample)
            .rounds(1)
            .resume(false)
            .prepare(&path)?;
        run.measure(|_| {})?;
        let all = Rows::open(&path)?.collect::<Result<Vec<_>>>()?;
        let counter = WorkCounter {
            plan: &run.plan,
            command,
            asked_level: self.level.map(|it| it.name().into()),
            level: OnceLock::new(),
        };
        let mut rows = Vec::new();
        for of_dataset in all.chunk_by(|a, b| a.dataset() == b.dataset()) {
            rows.extend(counter.rows_of(of_dataset, self.sample.is_some())?);
        }
        Ok(Profile {
            rows,
            baseline: run.plan.entrants[0].name().into(),
            findings: run.summary().findings(),
            level: counter.level.into_inner(),
        })
    }
}

struct WorkCounter<'a> {
    plan: &'a Plan,
    command: &'a str,
    asked_level: Option<String>,
    level: OnceLock<String>,
}

/// A puzzle, with each solver's row for it.
struct Checked<'a> {
    puzzle: AnyPuzzle,
    rows: &'a [Row],
}

impl WorkCounter<'_> {
    fn rows_of(&self, rows: &[Row], takes_all: bool) -> Result<Vec<ProfileRow>> {
        let entrants = &self.plan.entrants;
        let checked = rows.chunks(entrants.len()).filter_map(|rows| {
            Some(Checked {
                puzzle: AnyPuzzle::new(rows[0].puzzle()?.clone()).ok()?,
                rows,
            })
        });
        let all: Vec<_> = checked.collect();
        if all.is_empty() {
            return Err(Error::invalid(format!(
                "{} has no puzzle to solve",
                rows[0].dataset()
            )));
        }
        let mut sample: Vec<_> = all.iter().collect();
        if !takes_all && all.len() > FEWEST_PUZZLES {
            sample = spread_over(&all, self.fitting_size(&all)?);
        }
        self.for_each_solver(|solver| {
            let own = || sample.iter().map(|it| &it.rows[solver]);
            let (counts, spread) = match self.count(solver, &all, &sample)? {
                // Only our own strategies are known to take the same steps each time.
                Ok(first) if !entrants[solver].is_built_in() => {
                    let second = self.count(solver, &all, &sample)?;
                    let spread = second.as_ref().map_or(0.0, |it| {
                        (it.instructions() / first.instructions() - 1.0).abs()
                    });
                    (second, spread)
                }
                counts => (counts, 0.0),
            };
            let most = own().filter_map(Row::solutions).max().unwrap_or(0);
            let limit = entrants[solver]
                .own_limit()
                .unwrap_or(self.plan.limits.solutions);
            Ok(ProfileRow {
                dataset: rows[0].dataset().into(),
                solver: entrants[solver].name().into(),
                puzzles: sample.len(),
                counts,
                spread,
                guesses: own()
                    .map(Row::guesses)
                    .sum::<Option<u64>>()
                    .map(|sum| sum as f64 / sample.len() as f64),
                work: if most < limit.min(self.plan.limits.solutions) {
                    0
                } else {
                    limit
                },
            })
        })
    }

    fn for_each_solver<T: Send>(&self, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        Threads::exactly(self.plan.threads).map(
            self.plan.entrants.len(),
            || (),
            |(), solver| work(solver),
        )
    }

    fn fitting_size(&self, all: &[Checked]) -> Result<usize> {
        let has_process_each = |it: &Entrant| matches!(it, Entrant::Program(program) if program.behaviour.takes_one_puzzle);
        if self.plan.entrants.iter().any(has_process_each) {
            return Ok(FEWEST_PUZZLES);
        }
        let pilot = spread_over(all, FEWEST_PUZZLES);
        let counts = self.for_each_solver(|solver| self.count(solver, all, &pilot))?;
        let most = counts
            .iter()
            .flatten()
            .map(|it| it.instructions())
            .fold(1.0, f64::max);
        Ok(1 << ((INSTRUCTIONS_TO_COUNT / most) as usize)
            .max(FEWEST_PUZZLES)
            .ilog2())
    }

    /// The mean counts of a solver for a puzzle of the sample, or why there are none.
    fn count(
        &self,
        solver: usize,
        all: &[Checked],
        sample: &[&Checked],
    ) -> Result<Result<EventCounts, String>> {
        let mut statuses = all.iter().map(|it| it.rows[solver].status());
        if let Some(status) = statuses.find(|status| !status.is_answer()) {
            let why = if status == Status::GaveUp {
                "it gave up on a puzzle"
            } else {
                "it has a wrong answer or a crash"
            };
            return Ok(Err(why.into()));
        }
        let puzzles: Vec<_> = sample.iter().map(|it| it.puzzle.clone()).collect();
        let counts = match &self.plan.entrants[solver] {
            Entrant::Program(program) => self.of_program(program, &puzzles),
            Entrant::Strategy(strategy) if strategy.built_in => {
                self.of_strategy(strategy.name(), &puzzles)
            }
            _ => Err("it is no program, and is not built in".into()),
        };
        self.plan.limits.cancel.check()?;
        Ok(counts.map(|it| it.times(1.0 / puzzles.len() as f64)))
    }

    fn of_strategy(&self, name: &str, puzzles: &[AnyPuzzle]) -> Result<EventCounts, String> {
        let with_passes = |passes| {
            let request = Request {
                strategy: name.into(),
                level: self.asked_level.clone(),
                limit: self.plan.limits.solutions,
                shape: puzzles[0].shape(),
                puzzles: puzzles.iter().map(|it| it.to_string()).collect(),
                passes,
            };
            let request = serde_json::to_vec(&request).expect("a request has only text as keys");
            under_cachegrind(
                &[self.command.into(), "profile".into(), "--serve".into()],
                |words| {
                    let level = run_with_input(&words, request, &self.plan.limits.cancel)?;
                    self.level.get_or_init(|| level);
                    Ok(())
                },
            )
        };
        Ok(with_passes(1)? - with_passes(0)?)
    }

    /// Each process first gets a puzzle that takes next to no work, so that what a program does only
    /// once is in both counts.
    fn of_program(&self, program: &Probed, puzzles: &[AnyPuzzle]) -> Result<EventCounts, String> {
        let on = |puzzles: &[AnyPuzzle]| {
            under_cachegrind(&program.command, |words| {
                run_to_exit(program, words, puzzles, &self.plan.limits)
            })
        };
        let trivial = [samples::with_one_solution(puzzles[0].kind())];
        let start_up = on(&trivial)?;
        if !program.behaviour.takes_one_puzzle {
            return Ok(on(&[&trivial, puzzles].concat())? - start_up);
        }
        puzzles
            .chunks(1)
            .try_fold(EventCounts::default(), |sum, one| {
                Ok(sum + on(one)? - start_up)
            })
    }
}

fn under_cachegrind(
    words: &[String],
    run: impl FnOnce(Vec<String>) -> Result<(), String>,
) -> Result<EventCounts, String> {
    let cachegrind = Cachegrind::new().map_err(|error| error.to_string())?;
    run(cachegrind.command(words)).map_err(|cause| format!("under Valgrind, {cause}"))?;
    cachegrind
        .counts()
        .ok_or("it did not exit at the end of its input".into())
}

/// So many of the puzzles, at even steps.
fn spread_over<'a, 'r>(all: &'a [Checked<'r>], count: usize) -> Vec<&'a Checked<'r>> {
    let count = count.min(all.len());
    (0..count)
        .map(|index| &all[index * all.len() / count])
        .collect()
}
