//! Archives, whose members are inputs of their own. `docs/containers.md` gives the rules.
//!
//! A `zip` or a `tar` lists its entries. `members` goes through them, and a `verdict` on each says
//! whether it holds puzzles. A member is read where it lies, each time that it is needed.

mod members;
mod tar;
mod verdict;
mod zip;

pub use members::{Members, Skipped};
pub use tar::TarCache;

use super::source::Input;
use super::store::Store;
use super::unpack::Bytes;
use crate::cancel::Cancel;
use std::io;

/// An archive with more entries is refused, as each costs memory until the job ends.
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub enum Kind {
    Zip,
    Tar,
}

pub struct Archive {
    input: Input,
    kind: Kind,
    store: Store,
    /// The member or the folder that was asked for, if not all.
    only: Option<String>,
}

impl Archive {
    pub fn new(input: &Input, kind: Kind, store: Store) -> Self {
        Self {
            input: input.clone(),
            kind,
            store,
            only: None,
        }
    }

    pub fn only(self, member: &str) -> Self {
        let only = Some(member.into());
        Self { only, ..self }
    }
}

/// One name in an archive.
struct Entry {
    path: String,
    body: Body,
}

enum Body {
    File(Member),
    Folder,
    /// Or a device.
    Link,
}

/// Where a file lies in its archive.
#[derive(Clone, Debug)]
pub enum Member {
    Zip(zip::Member),
    Tar(tar::Member),
}

impl Member {
    pub fn open(&self, cancel: &Cancel) -> io::Result<Bytes> {
        match self {
            Self::Zip(member) => member.open(),
            Self::Tar(member) => Ok(member.open(cancel)),
        }
    }
}

fn too_many_entries() -> io::Error {
    io::Error::other("the archive has more than a million entries")
}
