//! A TOML file that describes outside programs.

use super::layout::{Blank, Layout};
use super::program::{Mode, Program};
use crate::error::{About, Error, Result};
use serde::Deserialize;
use std::path::Path;
use std::time::Duration;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    solver: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    command: Command,
    mode: Option<ModeName>,
    version: Option<String>,
    startup_seconds: Option<u32>,
    warm_up_seconds: Option<u32>,
    input: Option<LayoutName>,
    blank: Option<BlankSign>,
    count: Option<Spanned<String>>,
    takes: Option<String>,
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

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum LayoutName {
    Line,
    Grid,
    Spaced,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct BlankSign(Blank);

impl TryFrom<String> for BlankSign {
    type Error = &'static str;

    fn try_from(sign: String) -> Result<Self, Self::Error> {
        match sign.as_str() {
            "." => Ok(Self(Blank::Dot)),
            "0" => Ok(Self(Blank::Zero)),
            _ => Err("blank must be \".\" or \"0\""),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<Program>> {
    let text = std::fs::read_to_string(path).about(path)?;
    let error_at = |offset: usize, cause: &str| {
        let before = text.bytes().take(offset);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::invalid(format!("{}:{line}: {cause}", path.display()))
    };
    let file: File = toml::from_str(&text)
        .map_err(|cause| error_at(cause.span().map_or(0, |span| span.start), cause.message()))?;
    // The parent of a bare file name is empty, which is no folder to run in.
    let absolute = std::path::absolute(path).about(path)?;
    let mut programs = Vec::new();
    for entry in file.solver {
        let offset = entry.span().start;
        let in_entry = |cause: Error| error_at(offset, &cause.to_string());
        let mut entry = entry.into_inner();
        let count = entry.count.take();
        let mut program = entry.into_program(absolute.parent()).map_err(in_entry)?;
        if let Some(pattern) = count {
            program = program
                .count(pattern.get_ref())
                .map_err(|cause| error_at(pattern.span().start, &cause.to_string()))?;
        }
        program.check().map_err(in_entry)?;
        programs.push(program);
    }
    Ok(programs)
}

impl Entry {
    fn into_program(self, folder: Option<&Path>) -> Result<Program> {
        let mut program = match self.command {
            Command::Line(line) => Program::from_line(&self.name, &line)?,
            Command::Words(words) => Program::new(&self.name, words),
        };
        if let Some(layout) = self.input {
            program = program.input(match layout {
                LayoutName::Line => Layout::Line,
                LayoutName::Grid => Layout::Grid,
                LayoutName::Spaced => Layout::Spaced,
            });
        }
        if let Some(BlankSign(blank)) = self.blank {
            program = program.blank(blank);
        }
        if let Some(mode) = self.mode {
            program = program.mode(match mode {
                ModeName::Protocol => Mode::Protocol,
                ModeName::Filter => Mode::Filter,
            });
        }
        if let Some(kinds) = &self.takes {
            program = program.takes(kinds)?;
        }
        if let Some(version) = self.version {
            program = program.version(version);
        }
        if let Some(seconds) = self.startup_seconds {
            program = program.startup_limit(Duration::from_secs(seconds.into()));
        }
        if let Some(seconds) = self.warm_up_seconds {
            program = program.warm_up_limit(Duration::from_secs(seconds.into()));
        }
        if let Some(folder) = folder {
            program = program.folder(folder);
        }
        Ok(program)
    }
}
