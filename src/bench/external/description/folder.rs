//! The programs that an argument stands for, which may be a folder of submissions.

use super::program::{Program, shown_name};
use crate::error::{About, Error, Result, shown};
use std::path::Path;

const DESCRIPTION: &str = "solver.toml";

impl Program {
    /// The programs of `NAME=COMMAND`, of a TOML file or of a folder. A path that exists wins, as its
    /// name may hold an equals sign.
    pub fn from_argument(argument: &str) -> Result<Vec<Self>> {
        let path = Path::new(argument);
        if path.is_dir() {
            Self::from_folder(path)
        } else if path.is_file() || path.exists() && !argument.contains('=') {
            Self::from_file(path)
        } else if argument.contains('=') {
            Ok(vec![Self::parse(argument)?])
        } else {
            Err(Error::invalid(format!(
                "'{argument}' is neither NAME=COMMAND nor a TOML file nor a folder"
            )))
        }
    }

    /// Every executable in a folder, and every `solver.toml` one level down, in the order of their
    /// names. One that does not build or start is a failed entrant, and stops no other.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Vec<Self>> {
        let folder = std::path::absolute(&folder).about(folder.as_ref())?;
        let entries = folder
            .read_dir()
            .and_then(|entries| entries.map(|it| Ok(it?.file_name())).collect());
        let mut entries: Vec<std::ffi::OsString> = entries.about(&folder)?;
        entries.sort();
        let mut found = Vec::new();
        for entry in entries
            .iter()
            .filter(|it| !it.as_encoded_bytes().starts_with(b"."))
        {
            let name = shown_name(&entry.to_string_lossy());
            let programs = submitted(&name, &folder, &folder.join(entry));
            found.extend(programs.into_iter().map(|program| (name.clone(), program)));
        }
        if found.is_empty() {
            return Err(Error::invalid(format!(
                "{} has no executable, and no folder with a {DESCRIPTION}",
                shown(&folder)
            )));
        }
        // Many submissions keep the name that their template had.
        let names: Vec<_> = found
            .iter()
            .map(|(_, program)| program.name.clone())
            .collect();
        let named_apart = |(entry, mut program): (String, Self)| {
            if program.name != entry && names.iter().filter(|it| **it == program.name).count() > 1 {
                program.name = format!("{entry}/{}", program.name);
            }
            Self {
                is_submission: true,
                ..program
            }
        };
        Ok(found.into_iter().map(named_apart).collect())
    }
}

fn submitted(name: &str, folder: &Path, path: &Path) -> Vec<Program> {
    let itself = Program::new(name, [path.to_string_lossy()]).folder(folder);
    let description = path.join(DESCRIPTION);
    if description.is_file() {
        let defective = |error: Error| {
            vec![Program {
                defect: Some(error.to_string()),
                ..itself
            }]
        };
        Program::from_file(description).unwrap_or_else(defective)
    } else {
        Vec::from_iter(is_executable(path).then_some(itself))
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata()
        .is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("exe"))
}
