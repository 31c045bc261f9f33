//! A file that is not yet complete.

use super::protection::Protection;
use crate::error::{About, Error, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file up to this size is forced to the disk before it replaces another. For a larger one that
/// would take longer than the job, and it can be made again: it is never the job's own input.
const LARGEST_SYNCED: u64 = 1 << 20;
/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
/// With the rest of a draft's name, this many characters stay within every file system's limit.
const NAME_CHARACTERS: usize = 50;

/// Dropping a draft deletes it, and leaves any older file as it was.
pub struct Draft {
    /// The name that the user gave, for messages.
    name: PathBuf,
    /// Where that name leads, past any links.
    target: PathBuf,
    /// Where the bytes go: beside the target.
    path: PathBuf,
    file: File,
    /// The bytes of all the writes that succeeded.
    length: u64,
    /// The file to replace, locked so that no run writes to it meanwhile.
    replaced: Option<File>,
    may_replace: bool,
    is_kept: bool,
}

impl Draft {
    /// A draft that takes its name only when it is complete.
    pub fn beside(name: &Path, protection: &Protection) -> Result<Self> {
        protection.check(name)?;
        let replaced = if name.exists() {
            Some(protection.lock(name)?)
        } else {
            None
        };
        let target = past_links(name);
        let (file, path) = create_beside(&target).about(name)?;
        let draft = Self {
            name: name.into(),
            target,
            path,
            file,
            length: 0,
            replaced,
            may_replace: protection.replace,
            is_kept: false,
        };
        draft.inherit_access().about(name)?;
        Ok(draft)
    }

    fn inherit_access(&self) -> io::Result<()> {
        let Some(replaced) = &self.replaced else {
            return Ok(());
        };
        let old = replaced.metadata()?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and others only to their own groups.
            let _ = fchown(&self.file, None, Some(old.gid()));
            let _ = fchown(&self.file, Some(old.uid()), None);
        }
        if self.file.metadata()?.permissions() == old.permissions() {
            // Some file systems have one mode for all files, and refuse to set even that.
            return Ok(());
        }
        self.file.set_permissions(old.permissions())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).about(&self.name)?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Gives the complete file its name. If that fails, the draft is still there.
    pub fn publish(&mut self) -> Result<()> {
        if self.replaced.is_some() && self.length <= LARGEST_SYNCED {
            self.sync()?;
        }
        if !self.may_replace && self.target.exists() {
            // Another job has finished first.
            let path = self.name.clone();
            return Err(Error::OutputExists { path });
        }
        std::fs::rename(&self.path, &self.target).about(&self.name)?;
        self.is_kept = true;
        Ok(())
    }

    fn sync(&self) -> Result<()> {
        use io::ErrorKind::{InvalidInput, Unsupported};
        match self.file.sync_data() {
            Err(cause) if !matches!(cause.kind(), InvalidInput | Unsupported) => {
                Err(Error::io(&self.name, cause))
            }
            _ => Ok(()),
        }
    }

    /// Keeps the incomplete file, without whatever a failed write left, and says where it is.
    pub fn keep(mut self) -> PathBuf {
        // Half a row at the end is better than no rows.
        let _ = self.file.set_len(self.length);
        self.is_kept = true;
        self.path.clone()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

/// Follows symbolic links, also to a file that does not exist yet.
fn past_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = path.read_link() else { break };
        path = path.with_file_name(link);
    }
    path
}

/// Creates `NAME.partial` in the target's folder, or `NAME.partial-2` and so on if that is taken.
fn create_beside(target: &Path) -> io::Result<(File, PathBuf)> {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().take(NAME_CHARACTERS).collect();
    let mut path = target.with_file_name(format!("{name}.partial"));
    let mut number = 1;
    loop {
        match File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return Ok((created?, path)),
        }
        path = target.with_file_name(format!("{name}.partial-{number}"));
    }
}
