//! What a run compares: strategies in this process, and outside programs.

use crate::engine::guarded::Guarded;
use crate::engine::pipeline::OVERDUE;
use crate::puzzle::Puzzle;
use crate::results::meta::{self, Clocks};
use crate::results::{Measurement, Status, Timing};
use crate::solver::external::{Client, Filter, Mode, Probed, Reply};
use crate::solver::{End, Limits, Outcome, Strategy};
use crate::support::clock::nanos;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// An outside program gets no more puzzles at once than this.
const MAX_REQUESTS: usize = 256;

#[derive(Clone)]
pub enum Entrant {
    Strategy(Strategy),
    /// With what all workers have seen of its clock.
    Program(Probed, Arc<Mutex<Clocks>>),
}

impl Entrant {
    pub fn program(program: Probed) -> Self {
        Self::Program(program, Arc::default())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Strategy(strategy) => strategy.name(),
            Self::Program(program, _) => &program.name,
        }
    }

    pub(super) fn is_built_in(&self) -> bool {
        matches!(self, Self::Strategy(strategy) if strategy.built_in)
    }

    fn timing(&self) -> Timing {
        match self {
            Self::Strategy(Strategy { batched: true, .. })
            | Self::Program(
                Probed {
                    mode: Mode::Filter, ..
                },
                _,
            ) => Timing::Shared,
            Self::Strategy(_) => Timing::Alone,
            Self::Program(..) => Timing::Reported,
        }
    }

    pub(super) fn is_batched(&self) -> bool {
        self.timing() == Timing::Shared
    }

    pub(super) fn clocks(&self) -> Option<Clocks> {
        let Self::Program(_, clocks) = self else {
            return None;
        };
        clocks
            .lock()
            .ok()
            .map(|clocks| *clocks)
            .filter(|clocks| clocks.answers > 0)
    }

    pub(super) fn describe(&self) -> meta::Solver {
        let (version, command, limit) = match self {
            Self::Strategy(strategy) => (
                strategy.built_in.then(|| env!("CARGO_PKG_VERSION").into()),
                Vec::new(),
                None,
            ),
            Self::Program(program, _) => (
                program.version.clone(),
                program.command.clone(),
                self.is_batched().then_some(1),
            ),
        };
        meta::Solver {
            name: self.name().into(),
            version,
            timing: self.timing(),
            command,
            limit,
            clocks: None,
        }
    }
}

/// One worker's instance of an entrant.
pub(crate) enum Runner {
    Strategy(Guarded),
    Protocol {
        client: Client,
        clocks: Arc<Mutex<Clocks>>,
        is_warm: bool,
    },
    Filter(Filter),
}

impl Runner {
    pub fn new(entrant: &Entrant) -> Self {
        match entrant {
            Entrant::Strategy(strategy) => Self::Strategy(Guarded::new(strategy)),
            Entrant::Program(program, _) if entrant.is_batched() => {
                Self::Filter(Filter::new(program.clone()))
            }
            Entrant::Program(program, clocks) => Self::Protocol {
                client: Client::new(program.clone()),
                clocks: Arc::clone(clocks),
                is_warm: false,
            },
        }
    }

    /// Solves puzzles whose results nobody wants. A program cannot be given a guess budget, so it warms up
    /// only once, and briefly; a filter starts afresh for every batch.
    pub fn warm_up(&mut self, puzzles: &[Puzzle], limits: &Limits) {
        match self {
            Self::Strategy(solver) => drop(solver.together(puzzles, limits)),
            Self::Protocol {
                client,
                is_warm: is_warm @ false,
                ..
            } => {
                let (start, brief) = (Instant::now(), Duration::from_millis(100));
                let mut answered = true;
                for puzzle in puzzles.chunks(1).take_while(|_| start.elapsed() < brief) {
                    client.ask(puzzle, &limits.clone().timeout(brief * 5), |reply, _| {
                        answered = matches!(reply, Reply::Answer { .. })
                    });
                    if !answered {
                        break;
                    }
                }
                *is_warm = true;
            }
            _ => {}
        }
    }

    /// Appends a result for the first puzzle, and for the next ones until it is overdue.
    pub fn one_by_one(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        results: &mut Vec<Measurement>,
    ) {
        let (mut done, mut spent) = (0, Duration::ZERO);
        while done < puzzles.len() && spent < OVERDUE && !limits.cancelled() {
            let before = results.len();
            match self {
                Self::Strategy(solver) => {
                    results.push(solver.alone(&puzzles[done], limits));
                    spent += Duration::from_nanos(results[before].time.map_or(0, |(ns, _)| ns));
                }
                Self::Protocol { client, clocks, .. } => {
                    // Growing the number at once keeps a slow program from running far past being overdue.
                    let (count, start) = (
                        (1 + done * 3).min(MAX_REQUESTS).min(puzzles.len() - done),
                        Instant::now(),
                    );
                    let mut seen = Clocks::default();
                    client.ask(&puzzles[done..done + count], limits, |reply, wall| {
                        if let Reply::Answer { ns, .. } = reply {
                            seen += Clocks {
                                answers: 1,
                                reported_ns: ns,
                                wall_ns: nanos(wall),
                            };
                        }
                        results.push(measured(reply, limits.solutions, Timing::Reported));
                    });
                    let _ = clocks.lock().map(|mut clocks| *clocks += seen);
                    spent += start.elapsed();
                }
                Self::Filter(_) => results.extend(self.together(puzzles, limits)),
            }
            done += results.len() - before;
        }
    }

    /// A result for each puzzle, even if cancelled.
    pub fn together(&mut self, puzzles: &[Puzzle], limits: &Limits) -> Vec<Measurement> {
        let mut results = Vec::new();
        match self {
            Self::Strategy(solver) => return solver.together(puzzles, limits),
            Self::Filter(filter) => results.extend(
                filter
                    .ask(puzzles, limits)
                    .into_iter()
                    .map(|reply| measured(reply, 1, Timing::Shared)),
            ),
            Self::Protocol { .. } => {
                while results.len() < puzzles.len() && !limits.cancelled() {
                    self.one_by_one(&puzzles[results.len()..], limits, &mut results);
                }
            }
        }
        results.resize(
            puzzles.len(),
            Measurement::unanswered(Status::GaveUp, "interrupted".into()),
        );
        results
    }
}

fn measured(reply: Reply, limit: u64, timing: Timing) -> Measurement {
    match reply {
        Reply::Answer {
            count,
            solution,
            guesses,
            ns,
        } => {
            let end = if count >= limit {
                End::Limit
            } else {
                End::Exhausted
            };
            let outcome = Outcome {
                solutions: count,
                first: solution,
                end,
                ..Outcome::NONE
            };
            Measurement {
                guesses,
                ..Measurement::of(&outcome, Some((ns, timing)))
            }
        }
        Reply::TimedOut(time) => Measurement {
            solutions: Some((0, true)),
            time: Some((nanos(time), timing)),
            ..Measurement::unanswered(
                Status::GaveUp,
                "out of time; the program was stopped".into(),
            )
        },
        Reply::Crashed(cause) => Measurement::unanswered(Status::Crashed, cause),
        Reply::Nonsense(cause) => Measurement::unanswered(Status::Wrong, cause),
    }
}
