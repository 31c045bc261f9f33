//! One worker's instance of an entrant.

use super::Function;
use super::entrant::{Entrant, SharedClocks, timing_of};
use crate::engine::guarded::Guarded;
use crate::engine::verify::measured;
use crate::puzzle::{AnyPuzzle, PuzzleKind};
use crate::results::meta::Clocks;
use crate::results::{Count, Measurement, Status, Time, Timing};
use crate::solver::external::{Client, Exchange, Filter, Mode, Reply};
use crate::solver::{End, Limits, Outcome};
use crate::support::clock::nanos;
use crate::support::pauses;
use std::time::{Duration, Instant};

/// An outside program gets no more puzzles at once than this.
const MAX_REQUESTS: usize = 256;
/// A program cannot be given a guess budget, so it warms up only once for each kind of puzzle, and
/// for about this long.
const WARM_UP_TIME: Duration = Duration::from_millis(100);
const WARM_UP_TIMEOUT: Duration = Duration::from_millis(500);

pub enum Runner {
    Strategy(Guarded),
    Function(Function),
    Protocol(Conversation),
    Filter(Filter),
}

impl Runner {
    pub fn new(entrant: &Entrant) -> Self {
        match entrant {
            Entrant::Strategy(strategy) => Self::Strategy(Guarded::new(strategy)),
            Entrant::Function(function) => Self::Function(function.clone()),
            Entrant::Program(program, _) if program.mode == Mode::Filter => {
                Self::Filter(Filter::new(program.clone()))
            }
            Entrant::Program(program, clocks) => Self::Protocol(Conversation {
                client: Client::new(program.clone()),
                clocks: clocks.clone(),
                warm_kinds: Vec::new(),
            }),
        }
    }

    /// Solves puzzles whose results nobody wants.
    pub fn warm_up(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) {
        match self {
            Self::Strategy(solver) => drop(solver.together(puzzles, limits)),
            Self::Protocol(program) => program.warm_up(puzzles, limits),
            // It starts afresh for every batch.
            Self::Filter(_) => {}
            // It cannot be given a guess budget, and may know only the puzzles of the run.
            Self::Function(_) => {}
        }
    }

    /// Appends a result for the first puzzle, and for the next ones until `should_stop`.
    pub fn one_by_one(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        results: &mut Vec<Measurement>,
        should_stop: impl Fn() -> bool,
    ) {
        let start = results.len();
        let mut left = puzzles;
        while !left.is_empty() {
            match self {
                Self::Strategy(solver) => results.push(solver.alone(&left[0], limits)),
                Self::Function(function) => function.ask(&left[..1], limits, results),
                Self::Protocol(program) => {
                    program.ask(&left[..left.len().min(MAX_REQUESTS)], limits, results);
                }
                Self::Filter(_) => results.extend(self.together(&left[..1], limits)),
            }
            left = &puzzles[results.len() - start..];
            if should_stop() {
                break;
            }
        }
    }

    /// How many batches like this one to give it in one call.
    pub fn batches_at_once(&self, sample: &[AnyPuzzle], limits: &Limits) -> usize {
        match self {
            Self::Filter(filter) => filter.batches_at_once(sample, limits),
            Self::Strategy(_) | Self::Function(_) | Self::Protocol(_) => 1,
        }
    }

    /// Takes out of a call's times what only the first process on an input should pay.
    pub fn discount_first_use(&self, results: &mut [Measurement]) {
        let Self::Filter(filter) = self else {
            return;
        };
        let share = nanos(filter.first_use()) / results.len().max(1) as u64;
        for result in results.iter_mut().filter(|it| it.status.is_answer()) {
            if let Some(time) = &mut result.time {
                // It is an estimate, and must not swallow a short batch.
                *time = Time::new(time.ns - share.min(time.ns / 2), time.timing);
            }
        }
    }

    /// A result for each puzzle, even if cancelled.
    pub fn together(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Measurement> {
        let mut results = Vec::new();
        match self {
            Self::Strategy(solver) => return solver.together(puzzles, limits),
            Self::Function(function) => function.ask(puzzles, limits, &mut results),
            Self::Protocol(program) => {
                while results.len() < puzzles.len() && !limits.cancel.is_set() {
                    program.ask(&puzzles[results.len()..][..1], limits, &mut results);
                }
            }
            Self::Filter(filter) => {
                let own_limits = filter.program().own_limits(limits);
                let timing = timing_of(filter.program());
                for reply in filter.ask(puzzles, limits) {
                    results.push(measurement(reply, &own_limits, timing));
                }
            }
        }
        let interrupted = Measurement::unanswered(Status::GaveUp, "interrupted".into());
        results.resize(puzzles.len(), interrupted);
        results
    }

    /// What passed between us and a program that was last asked this puzzle alone.
    pub fn last_exchange(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Exchange {
        match self {
            Self::Strategy(_) | Self::Function(_) => Exchange::default(),
            Self::Protocol(program) => program.client.last_exchange(puzzle, limits),
            Self::Filter(filter) => filter.last_exchange(),
        }
    }
}

/// A program that speaks the protocol.
pub struct Conversation {
    client: Client,
    clocks: SharedClocks,
    warm_kinds: Vec<PuzzleKind>,
}

impl Conversation {
    fn warm_up(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) {
        let kind = puzzles.first().map(|puzzle| puzzle.kind());
        let Some(kind) = kind.filter(|kind| !self.warm_kinds.contains(kind)) else {
            return;
        };
        self.warm_kinds.push(kind);
        let limits = limits.clone().timeout(WARM_UP_TIMEOUT);
        let start = Instant::now();
        for puzzle in puzzles {
            let mut has_answered = false;
            self.client
                .ask(std::slice::from_ref(puzzle), &limits, |reply, _| {
                    has_answered = matches!(reply, Reply::Answer { .. });
                });
            if !has_answered || start.elapsed() >= WARM_UP_TIME {
                break;
            }
        }
    }

    /// Appends a result for the first puzzle, and for the others unless the program fails.
    fn ask(&mut self, puzzles: &[AnyPuzzle], limits: &Limits, results: &mut Vec<Measurement>) {
        // While we are paused the program runs on, but its deadlines pass and our clock is wrong.
        let replies = pauses::undisturbed(|| {
            let mut replies = Vec::with_capacity(puzzles.len());
            self.client
                .ask(puzzles, limits, |reply, wall| replies.push((reply, wall)));
            replies
        });
        let mut seen = Clocks::default();
        for (reply, wall) in replies {
            if let Reply::Answer { ns, .. } = reply {
                seen += Clocks {
                    answers: 1,
                    reported_ns: ns,
                    wall_ns: nanos(wall),
                };
            }
            results.push(measurement(reply, limits, Timing::Reported));
        }
        self.clocks.add(seen);
    }
}

fn measurement(reply: Reply, limits: &Limits, timing: Timing) -> Measurement {
    match reply {
        Reply::Answer {
            count,
            solution,
            guesses,
            ns,
        } => {
            let has_stopped = count >= limits.solutions;
            let outcome = Outcome {
                solutions: count,
                first: solution,
                end: if has_stopped {
                    End::Limit
                } else {
                    End::Exhausted
                },
                ..Outcome::NONE
            };
            let result = measured(&outcome, Some(Time::new(ns, timing)), limits);
            Measurement { guesses, ..result }
        }
        Reply::TimedOut(time) => stopped("out of time", time, timing),
        Reply::Endless(time) => stopped("too many solutions to list", time, timing),
        Reply::Crashed(cause) => Measurement::unanswered(Status::Crashed, cause),
        Reply::Nonsense(cause) => Measurement::unanswered(Status::Wrong, cause),
    }
}

fn stopped(reason: &str, time: Duration, timing: Timing) -> Measurement {
    let note = format!("{reason}; the program was stopped");
    Measurement {
        count: Some(Count {
            solutions: 0,
            capped: true,
        }),
        time: Some(Time::new(nanos(time), timing)),
        ..Measurement::unanswered(Status::GaveUp, note)
    }
}
