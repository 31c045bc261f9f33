//! Goes through an archive, and opens each member that holds puzzles.

use super::tar::{self, TarCache};
use super::verdict::{self, Verdict};
use super::{Archive, Body, Entry, Kind, zip};
use crate::error::{About, Error, Result};
use crate::input::block::Block;
use crate::input::errors;
use crate::input::options::ReadOptions;
use crate::input::reader::Reader;
use crate::input::source::{Input, Names};
use crate::input::stream::refusal;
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

/// A member whose reading has begun.
pub struct Found {
    pub input: Input,
    pub reader: Reader,
    pub first_block: Block,
}

pub struct Members {
    archive: Input,
    only: Option<String>,
    entries: Entries,
    options: ReadOptions,
    names: Names,
    has_puzzles: bool,
    pub skipped: Vec<Skipped>,
}

enum Entries {
    Zip(std::vec::IntoIter<Entry>),
    Tar(tar::Entries),
}

impl Members {
    pub fn new(archive: Archive, cache: &TarCache, options: &ReadOptions) -> Result<Self> {
        let entries = match archive.kind {
            Kind::Tar => Entries::Tar(tar::Entries::new(archive.store, cache, &options.cancel)),
            Kind::Zip => match zip::entries(&archive.store) {
                Ok(entries) => Entries::Zip(entries.into_iter()),
                Err(cause) => return Err(refusal(&archive.input, &cause.to_string())),
            },
        };
        Ok(Self {
            archive: archive.input,
            only: archive.only,
            entries,
            options: options.clone(),
            names: Names::default(),
            has_puzzles: false,
            skipped: Vec::new(),
        })
    }

    /// `None` at the end, and when cancelled. The member before must not be read any further.
    pub fn next(&mut self) -> Result<Option<Found>> {
        match self.search() {
            _ if self.options.cancelled() => Ok(None),
            Ok(None) if !self.has_puzzles => Err(self.no_puzzles()),
            found => found,
        }
    }

    fn search(&mut self) -> Result<Option<Found>> {
        while !self.options.cancelled()
            && let Some(Entry { path, body }) = self.next_entry()?
        {
            let Some(name) = self.name_of(&path) else {
                continue;
            };
            let verdict = match body {
                Body::Folder => Verdict::Skip("a folder".into()),
                Body::Link => Verdict::Skip("a link or a device".into()),
                Body::File(member) => verdict::on(&name, &path, member, &self.options)?,
            };
            match verdict {
                Verdict::Skip(reason) => self.skipped.push(Skipped { name, reason }),
                Verdict::Read(found) => {
                    self.has_puzzles = true;
                    return Ok(Some(*found));
                }
            }
        }
        Ok(None)
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        match &mut self.entries {
            Entries::Zip(entries) => Ok(entries.next()),
            Entries::Tar(entries) => entries.next().about(&self.archive.name),
        }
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
            return errors::not_found(&self.archive.argument);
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
