//! Notices a results file that was edited. It is no defence against forgery.
//!
//! A file that lost its end in a crash is not edited, and can be resumed. So besides the hash of
//! the whole there are hashes of the file's beginning, at even steps, to check what is left.

use crate::error::{About, Result};
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::path::Path;
use xxhash_rust::xxh3::Xxh3Default;

const FIRST_STEP: u64 = 128;
/// At this many prefixes, the step doubles, and every other one goes.
const MAX_PREFIXES: usize = 64;

/// The hashes of a results file, as its meta file stores them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    bytes: u64,
    hash: String,
    step: u64,
    /// Eight digits for the first `step` bytes, then for twice as many, and so on.
    prefixes: String,
}

/// How a file compares with its checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Whole,
    /// It goes on after the bytes that the checksum covers.
    Longer,
    /// It ends early, and is right as far as that can be told.
    Shorter,
    Edited,
}

impl Checksum {
    pub fn compare(&self, path: &Path, mut file: impl Read) -> Result<Match> {
        let mut hasher = Hasher::with_step(self.step.max(FIRST_STEP));
        io::copy(&mut file.by_ref().take(self.bytes), &mut hasher).about(path)?;
        let found = hasher.checksum();
        if found.bytes < self.bytes && self.prefixes.starts_with(&found.prefixes) {
            return Ok(Match::Shorter);
        }
        if found != *self {
            return Ok(Match::Edited);
        }
        let has_more = file.read(&mut [0]).about(path)? > 0;
        Ok(if has_more {
            Match::Longer
        } else {
            Match::Whole
        })
    }
}

/// Makes the checksum of the bytes that are written to it.
pub struct Hasher {
    state: Box<Xxh3Default>,
    bytes: u64,
    step: u64,
    prefixes: Vec<u32>,
}

impl Default for Hasher {
    fn default() -> Self {
        Self::with_step(FIRST_STEP)
    }
}

impl Hasher {
    fn with_step(step: u64) -> Self {
        Self {
            state: Box::default(),
            bytes: 0,
            step,
            prefixes: Vec::new(),
        }
    }

    pub fn add(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let to_step = self.step - self.bytes % self.step;
            let (piece, rest) = bytes.split_at(to_step.min(bytes.len() as u64) as usize);
            self.state.update(piece);
            self.bytes += piece.len() as u64;
            if self.bytes.is_multiple_of(self.step) {
                self.note_prefix();
            }
            bytes = rest;
        }
    }

    fn note_prefix(&mut self) {
        self.prefixes.push(self.state.digest() as u32);
        if self.prefixes.len() == MAX_PREFIXES {
            self.prefixes = self.prefixes.chunks(2).map(|pair| pair[1]).collect();
            self.step *= 2;
        }
    }

    pub fn checksum(&self) -> Checksum {
        let prefixes = self.prefixes.iter().map(|hash| format!("{hash:08x}"));
        Checksum {
            bytes: self.bytes,
            hash: format!("{:016x}", self.state.digest()),
            step: self.step,
            prefixes: prefixes.collect(),
        }
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_is_told_from_an_edit() {
        let file: Vec<u8> = (0..100_000u32).map(|place| (place % 251) as u8).collect();
        let mut hasher = Hasher::default();
        file.chunks(777).for_each(|piece| hasher.add(piece));
        let checksum = hasher.checksum();
        let compare = |bytes: &[u8]| checksum.compare(Path::new("rows"), bytes).unwrap();
        assert_eq!(compare(&file), Match::Whole);
        assert_eq!(compare(&[&file[..], b"x"].concat()), Match::Longer);
        for cut in [0, 1, 2048, 50_001, 99_999] {
            assert_eq!(compare(&file[..cut]), Match::Shorter, "{cut}");
        }
        for place in [0, 2047, 50_000, 99_999] {
            let mut changed = file.clone();
            changed[place] ^= 1;
            assert_eq!(compare(&changed), Match::Edited, "{place}");
        }
        let lacks_a_row = [&file[..5000], &file[5200..]].concat();
        assert_eq!(compare(&lacks_a_row), Match::Edited);
    }
}
