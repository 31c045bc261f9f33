//! Starts a program once, to see that it can be started and to learn how it works.

use super::greeting::{self, NotReady};
use super::ledger::Ledger;
use super::process::Process;
use super::{Mode, Program};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};
use crate::support::text::printable;
use std::path::PathBuf;
use std::time::Duration;

/// A program that has been seen to start, and whose mode is known.
#[derive(Clone, Debug)]
pub struct Probed {
    pub(crate) name: String,
    /// Never empty.
    pub(crate) command: Vec<String>,
    pub(crate) mode: Mode,
    pub(crate) version: Option<String>,
    folder: Option<PathBuf>,
    pub(super) startup_limit: Duration,
    pub(crate) ledger: Ledger,
}

impl Probed {
    pub(super) fn start(&self) -> Result<Process, String> {
        self.ledger
            .enter(Process::start(&self.command, self.folder.as_deref()))
            .map_err(|cause| format!("cannot start '{}': {cause}", self.command[0]))
    }
}

impl Program {
    /// Starts the program and stops it again. Unless its mode was given, it is a filter if it does
    /// not answer the greeting.
    pub(crate) fn probe(&self, cancel: &Cancel) -> Result<Probed> {
        self.check()?;
        let mut probed = Probed {
            name: self.name.clone(),
            command: self.command.clone(),
            mode: Mode::Filter,
            version: self.version.clone(),
            folder: self.folder.clone(),
            startup_limit: self.startup_limit,
            ledger: Ledger::default(),
        };
        let mut process = probed.start().map_err(|cause| self.error(&cause))?;
        if self.mode == Some(Mode::Filter) {
            return Ok(probed);
        }

        greeting::send(&process);
        // With its input closed, a filter ends instead of waiting for the rest of a puzzle.
        process.close_input();
        match greeting::await_ready(process, self.startup_limit, cancel) {
            Ok(ready) => {
                probed.mode = Mode::Protocol;
                probed.version = probed.version.or(ready.version);
            }
            Err(cause) => {
                let knows_a_protocol = matches!(cause, NotReady::OtherProtocol(_));
                if knows_a_protocol || self.mode == Some(Mode::Protocol) {
                    return Err(self.error(&cause.to_string()));
                }
            }
        }
        Ok(probed)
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
    use crate::solver::external::{Mode, Probed, Program};
    use crate::support::cancel::Cancel;
    use crate::support::error::{Error, Result};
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
