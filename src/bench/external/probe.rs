//! Tries a program out, to see that it can be started and to learn how it works.

use super::command::{self, LIMIT};
use super::greeting::{self, NotReady};
use super::habits::{self, Habits};
use super::kinds::Kinds;
use super::ledger::Ledger;
use super::process::{Process, Streams};
use super::program::{Mode, Program};
use super::protocol::Client;
use super::timer::{self, Timer};
use super::warm_up::{self, Study, WarmUp};
use super::{counting, filter_clock};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::{AnyPuzzle, PuzzleKind};
use crate::solver::Limits;
use crate::text::printable;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A study of a warm-up sends no more puzzles than these.
const MOST_REQUESTS: usize = 1 << 18;

/// A program that has been seen to start, and whose mode is known.
#[derive(Clone, Debug)]
pub struct Probed {
    pub(crate) name: String,
    /// Never empty.
    pub(crate) command: Vec<String>,
    pub(crate) mode: Mode,
    pub(crate) version: Option<String>,
    pub(crate) kinds: Kinds,
    /// Why it is taken for a filter, if its description left that open.
    pub(crate) greeting_failure: Option<String>,
    pub(crate) habits: Habits,
    pub(crate) timer: Timer,
    /// For the kinds of puzzle that it was prepared for, and solved.
    pub(crate) warm_ups: HashMap<PuzzleKind, WarmUp>,
    /// The same kinds' start-up with the warm-up.
    pub(super) warm_startups: HashMap<PuzzleKind, Duration>,
    pub(crate) description: Arc<Program>,
    pub(crate) ledger: Ledger,
}

impl Probed {
    /// `words` are its command, with any placeholders filled in.
    pub(super) fn start(&self, words: &[String], streams: Streams) -> Result<Process, String> {
        let started = Process::start(words, self.description.folder.as_deref(), streams);
        self.ledger
            .enter(started)
            .map_err(|cause| format!("cannot start '{}': {cause}", self.command[0]))
    }

    /// Whether it tells how many solutions there are. If not, it is taken to stop at the first.
    pub(crate) fn counts(&self) -> bool {
        self.mode == Mode::Protocol
            || self.description.count.is_some()
            || self.habits.lists_solutions
    }

    /// The limits that its answers keep in a run that has these. A higher count is cut.
    pub(crate) fn own_limits(&self, limits: &Limits) -> Limits {
        let own = self.habits.own_limit.unwrap_or(u64::MAX);
        limits.clone().solutions(own.min(limits.solution_limit()))
    }

    /// The longest start-up that was found, with the warm-up.
    pub(crate) fn startup(&self) -> Option<Duration> {
        let warm = self.warm_startups.values().copied().max();
        warm.or(self.habits.startup)
    }

    /// What a process without a warm-up spends on these puzzles beyond solving them.
    pub(super) fn cold_startup(&self, puzzles: &[AnyPuzzle]) -> Duration {
        let warm_up = puzzles.first().and_then(|it| self.warm_ups.get(&it.kind()));
        let penalty = warm_up.map(|warm_up| warm_up.penalty);
        self.habits.startup.unwrap_or_default() + penalty.unwrap_or_default()
    }

    /// Finds its warm-up for each of these kinds of puzzle, and checks its timer on the first.
    pub(crate) fn prepare(&mut self, kinds: &[PuzzleKind], limits: &Limits) {
        if self.habits.takes_one_puzzle || self.habits.never_exits {
            return;
        }
        for (index, &kind) in kinds.iter().enumerate() {
            let found = match self.mode {
                Mode::Filter => filter_clock::study(self, kind, limits),
                Mode::Protocol => {
                    let mut client = Client::new(self.clone());
                    let found = self.study_protocol(&mut client, kind, limits);
                    if index == 0 && found.is_some() {
                        self.timer = timer::check(&mut client, kind, limits);
                    }
                    found
                }
            };
            if let Some((warm_up, startup)) = found {
                self.warm_ups.insert(kind, warm_up);
                self.warm_startups.insert(kind, startup);
            }
        }
    }

    /// Its warm-up, and its start-up with that.
    fn study_protocol(
        &self,
        client: &mut Client,
        kind: PuzzleKind,
        limits: &Limits,
    ) -> Option<(WarmUp, Duration)> {
        let study = Study {
            longest: self.description.longest_warm_up,
            most_puzzles: MOST_REQUESTS,
            noise: Duration::from_millis(2),
        };
        let limits = limits.clone().timeout(self.startup_limit());
        let mut asked = 0;
        let mut total = Duration::ZERO;
        let found = study.run(|count| {
            let puzzles = warm_up::puzzles(kind, count - asked);
            total += client.ask_all(&puzzles, &limits)?.spent.working();
            asked = count;
            Some(total)
        })?;
        let warming = found.penalty + found.pace.mul_f64(found.puzzles as f64);
        Some((found, self.habits.startup? + warming))
    }

    /// Whether it is told where to stop counting.
    pub(crate) fn is_told_limit(&self) -> bool {
        self.mode == Mode::Protocol || command::mentions(&self.command, LIMIT)
    }

    /// Makes it a speaker of the protocol if it answers.
    fn greet(&mut self, cancel: &Cancel) -> Result<(), String> {
        let start = Instant::now();
        let mut process = self.start(&self.command, Streams::Pipes)?;
        greeting::send(&process);
        // With its input closed, a filter ends instead of waiting for the rest of a puzzle.
        process.close_input();
        match greeting::await_ready(process, self.startup_limit(), cancel) {
            Ok(ready) => {
                self.habits.startup = Some(start.elapsed());
                self.mode = Mode::Protocol;
                self.kinds = ready.kinds;
                self.version = self.version.take().or(ready.version);
            }
            Err(cause) => {
                let knows_a_protocol =
                    matches!(cause, NotReady::OtherProtocol(_) | NotReady::UnknownKind(_));
                if knows_a_protocol || self.description.mode == Some(Mode::Protocol) {
                    return Err(cause.to_string());
                }
                self.greeting_failure = Some(cause.to_string());
            }
        }
        Ok(())
    }

    pub(super) fn startup_limit(&self) -> Duration {
        self.description.startup_limit
    }
}

impl Program {
    /// Starts the program a few times. Unless its description says which it is, it is a filter if it
    /// does not answer the greeting.
    pub(crate) fn probe(&self, cancel: &Cancel) -> Result<Probed> {
        self.check()?;
        let mut probed = self.as_untried_filter();
        if self.mode != Some(Mode::Filter) && !self.has_filter_settings() {
            probed.greet(cancel).map_err(|cause| self.error(&cause))?;
        }
        if probed.mode == Mode::Filter {
            probed.habits = Habits::of(&probed, cancel).map_err(|cause| self.error(&cause))?;
            probed.habits.own_limit = if probed.counts() {
                let limits = habits::limits_for_trying(&probed, cancel);
                counting::own_limit(&probed, &limits).map_err(|cause| self.error(&cause))?
            } else {
                Some(1)
            };
        }
        Ok(probed)
    }

    pub(super) fn as_untried_filter(&self) -> Probed {
        Probed {
            name: self.name.clone(),
            command: self.command.clone(),
            mode: Mode::Filter,
            version: self.version.clone(),
            kinds: self.kinds.clone(),
            greeting_failure: None,
            habits: Habits::default(),
            timer: Timer::default(),
            warm_ups: HashMap::new(),
            warm_startups: HashMap::new(),
            description: Arc::new(self.clone()),
            ledger: Ledger::default(),
        }
    }

    fn error(&self, cause: &str) -> Error {
        Error::Program {
            name: self.name.clone(),
            cause: printable(cause),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use crate::bench::external::probe::Probed;
    use crate::bench::external::program::{Mode, Program};
    use crate::cancel::Cancel;
    use crate::error::{Error, Result};
    use std::time::Duration;

    fn answering(line: &str) -> Program {
        let script = format!("read greeting; echo '{line}'");
        Program::new("guest", ["sh", "-c", &script]).startup_limit(Duration::MAX)
    }

    fn probe(program: Program) -> Result<Probed> {
        program.probe(&Cancel::default())
    }

    #[track_caller]
    fn cause_of_refusal(program: Program) -> String {
        match probe(program) {
            Err(Error::Program { cause, .. }) => cause,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_answer_to_the_greeting_gives_mode_and_version() {
        let probed = probe(answering("ready 1 2.0 beta")).unwrap();
        assert_eq!(probed.mode, Mode::Protocol);
        assert_eq!(probed.version.as_deref(), Some("2.0 beta"));
        assert_eq!(probe(answering("what?")).unwrap().mode, Mode::Filter);
    }

    #[test]
    fn what_the_description_says_wins() {
        let versioned = probe(answering("ready 1 2.0").version("mine")).unwrap();
        assert_eq!(versioned.version.as_deref(), Some("mine"));
        let filter = probe(answering("ready 1").mode(Mode::Filter)).unwrap();
        assert_eq!(filter.mode, Mode::Filter);
    }

    #[test]
    fn a_program_that_cannot_take_part_is_refused() {
        let missing = Program::new("guest", ["/no/such/program"]);
        assert!(cause_of_refusal(missing).starts_with("cannot start '/no/such/program'"));
        assert_eq!(
            cause_of_refusal(answering("ready 2")),
            "it speaks protocol 2, and this program speaks 1"
        );
        assert_eq!(
            cause_of_refusal(answering("what?").mode(Mode::Protocol)),
            "expected 'ready 1', but it printed 'what?'"
        );
        assert_eq!(
            cause_of_refusal(answering(&"x".repeat(5000)).mode(Mode::Protocol)),
            "expected 'ready 1', but it printed an overlong line"
        );
        let silent = Program::new("guest", ["sleep", "100"])
            .mode(Mode::Protocol)
            .startup_limit(Duration::from_millis(20));
        assert_eq!(
            cause_of_refusal(silent),
            "no answer to the greeting within 0.02 s"
        );
        let empty = Program::new("guest", Vec::<String>::new());
        assert!(matches!(probe(empty), Err(Error::Invalid(_))));
    }
}
