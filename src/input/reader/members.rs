//! Goes through an archive, and opens each member that holds puzzles.

use super::member::{MemberVerdict, OpenMember, open_member};
use crate::error::{About, Error, Result};
use crate::input::errors;
use crate::input::options::ReadOptions;
use crate::input::source::archive::{Archive, ArchiveEntries};
use crate::input::source::input::{Input, UniqueNames};
use crate::input::source::open::not_found;
use crate::input::source::tar::TarCache;
use crate::text::printable;
use std::fmt;

/// An archive without puzzles is refused with the names of this many members.
const SKIPPED_NAMED: usize = 5;

/// A member of an archive that was passed over, as it holds no puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    name: String,
    reason: String,
}

impl Skipped {
    /// The archive's name, and the member's path in it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why, in words for people.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: skipped: {}", self.name, self.reason)
    }
}

pub struct MemberSearch {
    archive: Input,
    only: Option<String>,
    entries: ArchiveEntries,
    options: ReadOptions,
    names: UniqueNames,
    has_puzzles: bool,
    pub skipped: Vec<Skipped>,
}

impl MemberSearch {
    pub fn new(
        input: &Input,
        archive: &Archive,
        cache: &TarCache,
        options: &ReadOptions,
    ) -> Result<Self> {
        let refusal = |cause: std::io::Error| {
            errors::refused(&input.name, None, cause.to_string().into(), None)
        };
        Ok(Self {
            archive: input.clone(),
            only: archive.only.clone(),
            entries: archive.entries(cache, &options.cancel).map_err(refusal)?,
            options: options.clone(),
            names: UniqueNames::default(),
            has_puzzles: false,
            skipped: Vec::new(),
        })
    }

    /// `None` at the end, and when cancelled. The member before must not be read any further.
    pub fn next(&mut self) -> Result<Option<OpenMember>> {
        match self.search() {
            _ if self.options.cancelled() => Ok(None),
            Ok(None) if !self.has_puzzles => Err(self.no_puzzles()),
            found => found,
        }
    }

    fn search(&mut self) -> Result<Option<OpenMember>> {
        while !self.options.cancelled()
            && let Some(entry) = self.entries.next()
        {
            let entry = entry.about(&self.archive.name)?;
            let Some(name) = self.name_of(&entry.path) else {
                continue;
            };
            let verdict = match entry.file {
                Some(member) => open_member(&name, &entry.path, member, &self.options)?,
                None if entry.is_folder => MemberVerdict::Skip("a folder".into()),
                None => MemberVerdict::Skip("a link or a device".into()),
            };
            match verdict {
                MemberVerdict::Skip(reason) => self.skipped.push(Skipped { name, reason }),
                MemberVerdict::Read(found) => {
                    self.has_puzzles = true;
                    return Ok(Some(*found));
                }
            }
        }
        Ok(None)
    }

    /// `None` if it was not asked for, or is the archive's own top folder.
    fn name_of(&mut self, path: &str) -> Option<String> {
        let steps = path.split('/').filter(|step| !matches!(*step, "" | "."));
        let path = steps.collect::<Vec<_>>().join("/");
        let rest = match &self.only {
            None if path.is_empty() => return None,
            None => format!("/{path}"),
            // The input's name ends with what was asked for.
            Some(only) => path.strip_prefix(only)?.into(),
        };
        if !rest.is_empty() && !rest.starts_with('/') {
            return None;
        }
        let name = format!("{}{}", self.archive.name, printable(&rest));
        Some(self.names.unique(&name))
    }

    fn no_puzzles(&self) -> Error {
        let name = &self.archive.name;
        if self.only.is_some() && self.skipped.is_empty() {
            return not_found(&self.archive.argument);
        }
        let mut message = format!("{name} holds no puzzle");
        let mut skipped: Vec<_> = self.skipped.iter().collect();
        skipped.sort_by_key(|member| member.reason == "a folder");
        for member in skipped.iter().take(SKIPPED_NAMED) {
            message += &format!("; {member}");
        }
        if skipped.len() > SKIPPED_NAMED {
            message += &format!("; and {} more", skipped.len() - SKIPPED_NAMED);
        }
        errors::unreadable(name, &message)
    }
}
