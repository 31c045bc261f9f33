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
struct SolversFile {
    solver: Vec<Spanned<SolverTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolverTable {
    name: Option<String>,
    command: CommandValue,
    build: Option<CommandValue>,
    build_seconds: Option<u32>,
    mode: Option<Mode>,
    version: Option<String>,
    startup_seconds: Option<u32>,
    warm_up_seconds: Option<u32>,
    #[serde(default)]
    input: Layout,
    #[serde(default)]
    blank: Blank,
    count: Option<Spanned<String>>,
    takes: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
enum CommandValue {
    Line(String),
    Words(Vec<String>),
}

impl Program {
    /// Reads the `[[solver]]` tables of a TOML file. Each program runs in the file's folder.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("solvers.toml");
    /// std::fs::write(&path, "[[solver]]\nname = 'mine'\ncommand = './mine --fast'")?;
    /// let programs = sudoku_bench::Program::from_file(&path)?;
    /// assert_eq!(programs[0].name(), "mine");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_file(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        read(path.as_ref())
    }
}

fn read(path: &Path) -> Result<Vec<Program>> {
    let text = std::fs::read_to_string(path).about(path)?;
    let error_at = |offset: usize, cause: &str| {
        let before = text.bytes().take(offset);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::invalid(format!("{}:{line}: {cause}", path.display()))
    };
    // A file for one solver may do without the heading.
    let is_bare = text
        .parse::<toml::Table>()
        .is_ok_and(|keys| keys.contains_key("command"));
    let tables = match is_bare {
        true => toml::from_str(&text).map(|table| vec![Spanned::new(0..0, table)]),
        false => toml::from_str(&text).map(|file: SolversFile| file.solver),
    };
    let tables = tables
        .map_err(|cause| error_at(cause.span().map_or(0, |span| span.start), cause.message()))?;
    // The parent of a bare file name is empty, which is no folder to run in.
    let absolute = std::path::absolute(path).about(path)?;
    let mut programs = Vec::new();
    for table in tables {
        let offset = table.span().start;
        let in_table = |cause: Error| error_at(offset, &cause.to_string());
        let mut table = table.into_inner();
        let count = table.count.take();
        let mut program = table.into_program(absolute.parent()).map_err(in_table)?;
        if let Some(pattern) = count {
            program = program
                .count(pattern.get_ref())
                .map_err(|cause| error_at(pattern.span().start, &cause.to_string()))?;
        }
        program.check().map_err(in_table)?;
        programs.push(program);
    }
    Ok(programs)
}

impl SolverTable {
    fn into_program(self, folder: Option<&Path>) -> Result<Program> {
        let of_folder = || Some(folder?.file_name()?.to_string_lossy().into_owned());
        let name = self.name.or_else(of_folder).unwrap_or_default();
        let with_command = |command| match command {
            CommandValue::Line(line) => Program::from_line(&name, &line),
            CommandValue::Words(words) => Ok(Program::new(&name, words)),
        };
        let mut program = with_command(self.command)?;
        if let Some(build) = self.build {
            program.build = with_command(build)?.command;
        }
        if let Some(seconds) = self.build_seconds {
            program.build_limit = Duration::from_secs(seconds.into());
        }
        program.mode = self.mode;
        program.layout = self.input;
        program.blank = self.blank;
        program.version = self.version;
        program.folder = folder.map(Into::into);
        if let Some(kinds) = &self.takes {
            program = program.takes(kinds)?;
        }
        if let Some(seconds) = self.startup_seconds {
            program = program.startup_limit(Duration::from_secs(seconds.into()));
        }
        if let Some(seconds) = self.warm_up_seconds {
            program = program.warm_up_limit(Duration::from_secs(seconds.into()));
        }
        Ok(program)
    }
}
