//! One worker's instance of an entrant.

use super::entrant::Entrant;
use super::function::Function;
use super::in_process::InProcess;
use crate::bench::external::{Exchange, Filter, Mode, Probed, Reply, Session};
use crate::bench::results::TOO_SHORT;
use crate::grid::{AnyPuzzle, PuzzleKind};
use crate::solver::verify::measured;
use crate::solver::{Count, End, Limits, Measurement, Outcome, Status, Time, Timing};
use crate::system::clock::nanos;
use std::time::Duration;

/// To ask after every quick puzzle whether to stop would cost a good part of what it does.
const NS_BETWEEN_CHECKS: u64 = 50_000;

/// An outside program gets no more puzzles at once than this.
const MAX_REQUESTS: usize = 256;

pub enum Runner {
    Strategy(InProcess),
    Function(Function),
    Protocol(Session),
    Filter(Filter),
    Failed(Box<Measurement>),
}

impl Runner {
    pub fn new(entrant: &Entrant) -> Self {
        match entrant {
            Entrant::Strategy(strategy) => Self::Strategy(InProcess::new(strategy)),
            Entrant::Function(function) => Self::Function(function.clone()),
            Entrant::Failed { cause, .. } => {
                Self::Failed(Measurement::unanswered(Status::Crashed, cause.clone()).into())
            }
            Entrant::Program(program) => match program.mode {
                Mode::Filter => Self::Filter(Filter::new(Probed::clone(program))),
                Mode::Protocol => Self::Protocol(Session::new(Probed::clone(program))),
            },
        }
    }

    /// Does what is needed only once for each kind of puzzle.
    pub fn start(&mut self, kind: PuzzleKind, limits: &Limits) {
        match self {
            Self::Strategy(solver) => solver.start(kind, limits),
            Self::Protocol(program) => program.start(kind, limits),
            Self::Filter(_) | Self::Function(_) | Self::Failed(_) => {}
        }
    }

    /// Has it solve puzzles whose results nobody wants, for about this long.
    pub fn warm_up(
        &mut self,
        puzzles: impl Iterator<Item = AnyPuzzle>,
        time: Duration,
        limits: &Limits,
    ) {
        match self {
            Self::Strategy(solver) => solver.warm_up(puzzles, time, limits),
            Self::Protocol(program) => program.lead_in(puzzles, time),
            // It starts afresh for every batch.
            Self::Filter(_) => {}
            // It cannot be given a guess budget, and may know only the puzzles of the run.
            Self::Function(_) | Self::Failed(_) => {}
        }
    }

    /// The waits for a core that were taken off its times since the last call.
    pub fn take_waited(&mut self) -> Duration {
        match self {
            Self::Strategy(solver) => solver.take_waited(),
            Self::Protocol(program) => program.take_waited(),
            Self::Filter(filter) => filter.take_waited(),
            Self::Function(_) | Self::Failed(_) => Duration::ZERO,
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
        let mut unchecked_ns = 0;
        while !left.is_empty() {
            match self {
                Self::Strategy(solver) => {
                    results.push(solver.alone(&left[0], limits));
                    let time = results.last().and_then(|result| result.time);
                    unchecked_ns += time.map_or(NS_BETWEEN_CHECKS, |time| time.ns + 1);
                    if unchecked_ns < NS_BETWEEN_CHECKS {
                        left = &left[1..];
                        continue;
                    }
                    unchecked_ns = 0;
                }
                Self::Function(function) => function.ask(&left[..1], limits, results),
                Self::Protocol(program) => results.extend(ask(program, left, limits)),
                Self::Filter(_) | Self::Failed(_) => {
                    results.extend(self.together(&left[..1], limits))
                }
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
            Self::Strategy(_) | Self::Function(_) | Self::Protocol(_) | Self::Failed(_) => 1,
        }
    }

    /// The result for one puzzle, as a batch of its own.
    pub fn alone(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Measurement {
        self.together(std::slice::from_ref(puzzle), limits)
            .remove(0)
    }

    /// A result for each puzzle, even if cancelled.
    pub fn together(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Measurement> {
        let mut results = Vec::new();
        match self {
            Self::Strategy(solver) => return solver.together(puzzles, limits),
            Self::Function(function) => function.ask(puzzles, limits, &mut results),
            Self::Failed(result) => results.resize(puzzles.len(), Measurement::clone(result)),
            Self::Protocol(program) => {
                while results.len() < puzzles.len() && !limits.is_cancelled() {
                    results.extend(ask(program, &puzzles[results.len()..], limits));
                }
            }
            Self::Filter(filter) => {
                let replies = filter.ask(puzzles, limits);
                results = measurements(replies, filter.program(), limits);
            }
        }
        let interrupted = Measurement::unanswered(Status::GaveUp, "interrupted".into());
        results.resize(puzzles.len(), interrupted);
        results
    }

    /// What passed between us and a program that was last asked this puzzle alone.
    pub fn last_exchange(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Exchange {
        match self {
            Self::Strategy(_) | Self::Function(_) | Self::Failed(_) => Exchange::default(),
            Self::Protocol(program) => program.last_exchange(puzzle, limits),
            Self::Filter(filter) => filter.last_exchange(),
        }
    }
}

/// Results for the first puzzle, and for some more unless the program fails.
fn ask(program: &mut Session, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Measurement> {
    let replies = program.ask(&puzzles[..puzzles.len().min(MAX_REQUESTS)], limits);
    measurements(replies, program.program(), limits)
}

fn measurements(replies: Vec<Reply>, program: &Probed, limits: &Limits) -> Vec<Measurement> {
    let (limits, timing) = (program.own_limits(limits), program.timing());
    let replies = replies.into_iter();
    replies.map(|it| measurement(it, &limits, timing)).collect()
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
            let mut result = measured(&outcome, ns.map(|ns| Time::new(ns, timing)), limits);
            result.guesses = guesses;
            if ns.is_none() {
                result.note = TOO_SHORT.into();
            }
            result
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
