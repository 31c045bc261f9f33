//! An outside program: how it is named, started, and found to speak the protocol or not.

use super::process::{Heard, Process};
use crate::solver::Limits;
use crate::support::error::{About, Error, Result};
use crate::support::text::printable;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

const GREETING: &str = "sudoku-bench 1\n";
const DEFAULT_STARTUP_SECONDS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Protocol,
    /// Puzzles in, solutions out.
    Filter,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    pub(crate) command: Vec<String>,
    pub(crate) mode: Mode,
    pub(crate) version: Option<String>,
    folder: Option<PathBuf>,
    startup_limit: Duration,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    solver: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    command: Words,
    mode: Option<Mode>,
    version: Option<String>,
    startup_seconds: Option<u32>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
enum Words {
    Line(String),
    List(Vec<String>),
}

impl Program {
    /// The programs of `NAME=COMMAND` or of a TOML file. Each is started once, to see that it can be.
    pub fn from_argument(argument: &str, cancel: &Arc<AtomicBool>) -> Result<Vec<Self>> {
        let (path, limits) = (
            Path::new(argument),
            Limits::default().cancel_on(Arc::clone(cancel)),
        );
        if let Some((name, command)) = argument.split_once('=').filter(|_| !path.is_file()) {
            let entry = Entry {
                name: name.into(),
                command: Words::Line(command.into()),
                mode: None,
                version: None,
                startup_seconds: None,
            };
            return Ok(vec![Self::new(entry, None, &limits)?]);
        }
        if !path.exists() {
            return Err(Error::invalid(format!(
                "'{argument}' is neither NAME=COMMAND nor a TOML file"
            )));
        }
        let text = std::fs::read_to_string(path).about(path)?;
        let file: File = toml::from_str(&text).map_err(|cause| {
            let line = 1 + text
                .bytes()
                .take(cause.span().map_or(0, |span| span.start))
                .filter(|&byte| byte == b'\n')
                .count();
            Error::invalid(format!("{argument}:{line}: {}", cause.message()))
        })?;
        let folder = std::path::absolute(path)
            .about(path)?
            .parent()
            .map(PathBuf::from);
        file.solver
            .into_iter()
            .map(|entry| Self::new(entry, folder.clone(), &limits))
            .collect()
    }

    fn new(entry: Entry, folder: Option<PathBuf>, limits: &Limits) -> Result<Self> {
        let name = printable(entry.name.trim());
        let command = match entry.command {
            Words::Line(line) => shlex::split(&line).ok_or_else(|| {
                Error::invalid(format!("{name}: the command has an unclosed quote"))
            })?,
            Words::List(words) => words,
        };
        if name.is_empty() || command.is_empty() {
            return Err(Error::invalid(
                "an outside solver needs a name and a command: NAME=COMMAND",
            ));
        }
        let startup_limit = Duration::from_secs(
            entry
                .startup_seconds
                .unwrap_or(DEFAULT_STARTUP_SECONDS)
                .into(),
        );
        let mut program = Self {
            name,
            command,
            mode: Mode::Filter,
            version: entry.version,
            folder,
            startup_limit,
        };
        let cannot = |cause: String| Error::invalid(format!("{}: {cause}", entry.name));
        let mut process = program.start().map_err(cannot)?;
        if entry.mode == Some(Mode::Filter) {
            return Ok(program);
        }
        // With its input closed, a filter ends instead of waiting for the rest of a puzzle.
        process.send(GREETING.into());
        process.close_input();
        match program.await_ready(process, limits) {
            Ok((_, version)) => {
                (program.mode, program.version) = (Mode::Protocol, program.version.or(version))
            }
            Err((cause, is_other_version)) if is_other_version || entry.mode.is_some() => {
                return Err(cannot(cause));
            }
            Err(_) => {}
        }
        Ok(program)
    }

    pub fn description(&self) -> String {
        let version = self.version.as_ref().map_or(String::new(), |version| {
            format!(", version {}", printable(version))
        });
        match self.mode {
            Mode::Protocol => format!("speaks protocol 1{version}"),
            Mode::Filter => {
                format!("a plain filter, as it did not answer the protocol's greeting{version}")
            }
        }
    }

    pub(super) fn start(&self) -> Result<Process, String> {
        Process::start(&self.command, self.folder.as_deref())
            .map_err(|cause| format!("cannot start '{}': {cause}", self.command[0]))
    }

    /// Starts the program and greets it.
    pub(super) fn connect(&self, limits: &Limits) -> Result<Process, String> {
        let process = self.start()?;
        process.send(GREETING.into());
        self.await_ready(process, limits)
            .map(|(process, _)| process)
            .map_err(|(cause, _)| cause)
    }

    /// The program's version; or what went wrong, and whether that is another version of the protocol.
    fn await_ready(
        &self,
        process: Process,
        limits: &Limits,
    ) -> Result<(Process, Option<String>), (String, bool)> {
        let line = match process.listen(Some(Instant::now() + self.startup_limit), limits) {
            Heard::Line(line, _) => line,
            Heard::Closed => return Err((process.obituary(), false)),
            _ => {
                return Err((
                    format!(
                        "no answer to the greeting within {} s",
                        self.startup_limit.as_secs()
                    ),
                    false,
                ));
            }
        };
        match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["ready", "1", ref version @ ..] => {
                Ok((process, version.first().map(|version| printable(version))))
            }
            ["ready", other, ..] => Err((
                format!("it speaks protocol {other}, and this program speaks 1"),
                true,
            )),
            _ => Err((
                format!("expected 'ready 1', but it printed '{line}'"),
                false,
            )),
        }
    }

    /// How long the program takes to start and end with nothing to do.
    pub(super) fn idle_time(&self, limits: &Limits) -> Duration {
        let start = Instant::now();
        let Ok(mut process) = self.start() else {
            return Duration::ZERO;
        };
        process.close_input();
        let mut heard = (0..100).map(|_| process.listen(Some(start + self.startup_limit), limits));
        match heard.find(|heard| !matches!(heard, Heard::Line(..))) {
            Some(Heard::Closed) => start.elapsed(),
            _ => Duration::ZERO,
        }
    }
}
