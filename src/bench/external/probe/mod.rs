//! Tries a program out, to see that it can be started and to learn how it works.

mod behaviour;
mod build;
mod own_limit;
mod prepare;
mod suggest;
mod timer;

use super::description::program::{Mode, Program};
use super::probed::{Behaviour, Probed};
use super::process::child::Streams;
use super::protocol::greeting;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::text::printable;
use std::time::Instant;

impl Program {
    /// Builds the program, and starts it a few times. Unless its description says which it is, it is a filter if it
    /// does not answer the greeting.
    pub(crate) fn probe(&self, cancel: &Cancel) -> Result<Probed> {
        self.check()?;
        let built = self
            .defect
            .clone()
            .map_or_else(|| build::build(self, cancel), Err);
        cancel.check()?;
        built.map_err(|cause| self.error(&cause))?;
        let mut probed = Probed::untested(self);
        if self.mode != Some(Mode::Filter) && !self.has_filter_settings() {
            probed.greet(cancel).map_err(|cause| self.error(&cause))?;
        }
        if probed.mode == Mode::Filter {
            probed.behaviour =
                Behaviour::of(&probed, cancel).map_err(|cause| self.error(&cause))?;
            probed.behaviour.own_limit = if probed.counts() {
                let limits = behaviour::limits_for_trying(&probed, cancel);
                own_limit::find(&probed, &limits).map_err(|cause| self.error(&cause))?
            } else {
                Some(1)
            };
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

impl Probed {
    /// Makes it a speaker of the protocol if it answers.
    fn greet(&mut self, cancel: &Cancel) -> Result<(), String> {
        let start = Instant::now();
        let mut process = self.start(&self.command, Streams::Pipes)?;
        greeting::send(&mut process);
        // With its input closed, a filter ends instead of waiting for the rest of a puzzle.
        process.close_input();
        match greeting::await_ready(process, self.startup_limit(), cancel) {
            Ok(ready) => {
                self.behaviour.startup = Some(start.elapsed());
                self.mode = Mode::Protocol;
                self.kinds = ready.kinds;
                self.version = self.version.take().or(ready.version);
            }
            Err(failure) => {
                if failure.knows_a_protocol || self.description.mode == Some(Mode::Protocol) {
                    return Err(failure.cause);
                }
                self.greeting_failure = Some(failure.cause);
            }
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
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
        let filter = probe(answering("ready 1").mode("filter").unwrap()).unwrap();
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
            cause_of_refusal(answering("what?").mode("protocol").unwrap()),
            "expected 'ready 1', but it printed 'what?'"
        );
        assert_eq!(
            cause_of_refusal(answering(&"x".repeat(5000)).mode("protocol").unwrap()),
            "expected 'ready 1', but it printed an overlong line"
        );
        let silent = Program::new("guest", ["sleep", "100"])
            .mode("protocol")
            .unwrap()
            .startup_limit(Duration::from_millis(20));
        assert_eq!(
            cause_of_refusal(silent),
            "no answer to the greeting within 0.02 s"
        );
        let empty = Program::new("guest", Vec::<String>::new());
        assert!(matches!(probe(empty), Err(Error::Invalid(_))));
    }
}
