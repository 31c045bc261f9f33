//! Reads an input as users give it: as it is, or member by member if it is an archive.

use super::block::Block;
use super::buffer::TextBuffer;
use super::dialect::InputDialect;
use super::members::{MemberSearch, Skipped};
use super::reading::Reading;
use super::single::TextReader;
use crate::error::Result;
use crate::input::options::ReadOptions;
use crate::input::source::input::Input;
use crate::input::source::open::Opening;
use crate::input::source::stream::ByteSource;
use crate::input::source::tar::TarCache;
use std::sync::Arc;

/// How the members of archives were dealt with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub readings: Vec<Reading>,
    pub skipped: Vec<Skipped>,
}

pub(crate) struct Readers {
    /// Of the input itself, or of the member that is being read.
    reader: TextReader,
    name: Arc<str>,
    /// A block that was read to see that there is one.
    ahead: Option<Block>,
    archive: Option<Box<InArchive>>,
}

struct InArchive {
    name: String,
    members: MemberSearch,
    /// Of the members before the present one.
    readings: Vec<Reading>,
    records: u64,
    titles: u64,
}

impl Readers {
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let archive = match Opening::of(input, &options.cancel)? {
            Opening::Archive(archive) => archive,
            other => return Self::of_opening(input, other, options),
        };
        let mut members = MemberSearch::new(input, &archive, &TarCache::default(), options)?;
        let Some(first) = members.next()? else {
            // The job was cancelled before it had any text.
            let nothing = ByteSource::Direct(Box::new(std::io::empty()));
            return Self::of_opening(input, Opening::Text(nothing), options);
        };
        Ok(Self {
            reader: first.reader,
            name: first.input.name.into(),
            ahead: Some(first.first_block),
            archive: Some(Box::new(InArchive {
                name: input.name.clone(),
                members,
                readings: Vec::new(),
                records: 0,
                titles: 0,
            })),
        })
    }

    /// Refuses an archive.
    pub fn open_plain(input: &Input, options: &ReadOptions) -> Result<Self> {
        Self::of_opening(input, Opening::of(input, &options.cancel)?, options)
    }

    fn of_opening(input: &Input, opening: Opening, options: &ReadOptions) -> Result<Self> {
        let buffer = TextBuffer::open(&input.name, opening, options)?;
        Ok(Self {
            reader: TextReader::new(&input.name, buffer, options)?,
            name: input.name.as_str().into(),
            ahead: None,
            archive: None,
        })
    }

    /// The name of the input or member that the last block came from.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// The same, if that is a member.
    pub fn member(&self) -> Option<&Arc<str>> {
        self.archive.as_ref().map(|_| &self.name)
    }

    /// For an archive, the counts are those of all members so far, and the rest is the last one's.
    pub fn reading(&self) -> Reading {
        let mut reading = self.reader.reading();
        if let Some(archive) = &self.archive {
            reading.name.clone_from(&archive.name);
            reading.records += archive.records;
            reading.skipped += archive.titles;
        }
        reading
    }

    /// The members so far. `None` unless it is an archive.
    pub fn into_account(self) -> Option<Account> {
        let mut archive = self.archive?;
        archive.readings.push(self.reader.reading());
        Some(Account {
            readings: archive.readings,
            skipped: archive.members.skipped,
        })
    }

    /// Reads as far as the first records, to find out whether there are any.
    pub fn look_ahead(&mut self) -> Result<()> {
        self.ahead = self.next_block()?;
        Ok(())
    }

    /// Known after [`look_ahead`](Self::look_ahead), unless that was cancelled.
    pub fn dialect(&self) -> Option<InputDialect> {
        let Reading { name, kind, .. } = self.reader.reading();
        Some(InputDialect::new(name, kind, self.ahead.as_ref()?))
    }

    /// The next records, at least one, or `None` at the end and when cancelled.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        if let Some(block) = self.ahead.take() {
            return Ok(Some(block));
        }
        if let Some(block) = self.reader.next_block()? {
            return Ok(Some(block));
        }
        let Some(archive) = &mut self.archive else {
            return Ok(None);
        };
        let Some(found) = archive.members.next()? else {
            return Ok(None);
        };
        let done = std::mem::replace(&mut self.reader, found.reader).reading();
        archive.records += done.records;
        archive.titles += done.skipped;
        archive.readings.push(done);
        self.name = found.input.name.into();
        Ok(Some(found.first_block))
    }

    /// The block of an input that has exactly one record, or `None` if it has more.
    pub fn only_record(mut self) -> Result<Option<Block>> {
        let Some(block) = self.next_block()? else {
            return Ok(None);
        };
        if block.len() > 1 {
            return Ok(None);
        }
        match self.next_block()? {
            Some(_) => Ok(None),
            None => Ok(Some(block)),
        }
    }
}
