//! A TOML file that describes outside programs.

use super::{Mode, Program};
use crate::support::error::{About, Error, Result};
use serde::Deserialize;
use std::path::Path;
use std::time::Duration;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    solver: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    command: Command,
    mode: Option<ModeName>,
    version: Option<String>,
    startup_seconds: Option<u32>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
enum Command {
    Line(String),
    Words(Vec<String>),
}

/// Apart from [`Mode`], so that the file's format is no part of the public API.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ModeName {
    Protocol,
    Filter,
}

pub fn read(path: &Path) -> Result<Vec<Program>> {
    let text = std::fs::read_to_string(path).about(path)?;
    let file: File = toml::from_str(&text).map_err(|cause| syntax_error(path, &text, &cause))?;
    // The parent of a bare file name is empty, which is no folder to run in.
    let absolute = std::path::absolute(path).about(path)?;
    let entries = file.solver.into_iter();
    entries
        .map(|entry| entry.into_program(absolute.parent()))
        .collect()
}

fn syntax_error(path: &Path, text: &str, cause: &toml::de::Error) -> Error {
    let offset = cause.span().map_or(0, |span| span.start);
    let before = text.bytes().take(offset);
    let line = 1 + before.filter(|&byte| byte == b'\n').count();
    Error::invalid(format!("{}:{line}: {}", path.display(), cause.message()))
}

impl Entry {
    fn into_program(self, folder: Option<&Path>) -> Result<Program> {
        let mut program = match self.command {
            Command::Line(line) => Program::from_line(&self.name, &line)?,
            Command::Words(words) => Program::new(&self.name, words),
        };
        program.check()?;
        if let Some(mode) = self.mode {
            program = program.mode(match mode {
                ModeName::Protocol => Mode::Protocol,
                ModeName::Filter => Mode::Filter,
            });
        }
        if let Some(version) = self.version {
            program = program.version(version);
        }
        if let Some(seconds) = self.startup_seconds {
            program = program.startup_limit(Duration::from_secs(seconds.into()));
        }
        if let Some(folder) = folder {
            program = program.folder(folder);
        }
        Ok(program)
    }
}
