//! The entries of a zip or tar archive. A member is read where it lies, each time that it is needed.

use super::compression::Bytes;
use super::store::Store;
use super::tar::{TarCache, TarEntries, TarMember};
use super::zip::{self, ZipMember};
use crate::cancel::Cancel;
use std::io;

/// An archive with more entries is refused, as each costs memory until the job ends.
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub enum ArchiveKind {
    Zip,
    Tar,
}

pub struct Archive {
    pub kind: ArchiveKind,
    pub store: Store,
    /// The member or the folder that was asked for, if not all.
    pub only: Option<String>,
}

/// One name in an archive.
pub struct ArchiveEntry {
    pub path: String,
    /// `None` for a folder, a link or a device.
    pub file: Option<ArchiveMember>,
    pub is_folder: bool,
}

/// Where a file lies in its archive.
#[derive(Clone, Debug)]
pub enum ArchiveMember {
    Zip(ZipMember),
    Tar(TarMember),
}

impl ArchiveMember {
    pub fn open(&self, cancel: &Cancel) -> io::Result<Bytes> {
        match self {
            Self::Zip(member) => member.open(),
            Self::Tar(member) => Ok(member.open(cancel)),
        }
    }
}

pub type ArchiveEntries = Box<dyn Iterator<Item = io::Result<ArchiveEntry>> + Send>;

impl Archive {
    pub fn entries(&self, cache: &TarCache, cancel: &Cancel) -> io::Result<ArchiveEntries> {
        let entries: ArchiveEntries = match self.kind {
            ArchiveKind::Zip => {
                let listed = zip::entries(&self.store, MAX_ENTRIES + 1)?;
                Box::new(listed.into_iter().map(|entry| {
                    Ok(ArchiveEntry {
                        is_folder: entry.path.ends_with('/'),
                        path: entry.path,
                        file: entry.file.map(ArchiveMember::Zip),
                    })
                }))
            }
            ArchiveKind::Tar => {
                let mut entries = TarEntries::new(self.store.clone(), cache, cancel);
                let found = std::iter::from_fn(move || entries.next().transpose());
                Box::new(found.map(|entry| {
                    entry.map(|entry| ArchiveEntry {
                        is_folder: entry.is_folder,
                        path: entry.path,
                        file: entry.file.map(ArchiveMember::Tar),
                    })
                }))
            }
        };
        let too_many = || io::Error::other("the archive has more than a million entries");
        if entries.size_hint().0 > MAX_ENTRIES {
            return Err(too_many());
        }
        Ok(Box::new(entries.enumerate().map(
            move |(before, entry)| match before {
                ..MAX_ENTRIES => entry,
                _ => Err(too_many()),
            },
        )))
    }
}
