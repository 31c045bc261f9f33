//! A quick pass over an input before it is measured, to count and hash its records.

use crate::bench::results::meta::InputMeta;
use crate::error::{Error, Result};
use crate::input::feed::Feed;
use crate::input::{Block, Input, ReadOptions, Reading};
use crate::parallel::{Stream, Task, Threads};
use std::ops::Range;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A smaller file is hashed in less time than another thread takes to start.
const SMALL_FILE_BYTES: u64 = 1 << 16;

pub struct InputSurvey {
    pub reading: Reading,
    pub hash: u64,
    /// The fingerprint of each block, by which a later reading notices a change.
    pub blocks: Arc<[u64]>,
    /// Why the input breaks off after these records, if it does.
    pub failure: Option<Error>,
}

impl InputSurvey {
    /// Fails if the input has no record at all.
    pub fn take(input: &Input, options: &ReadOptions, threads: Threads) -> Result<Self> {
        let threads = if is_small_file(input) {
            Threads::ONE
        } else {
            threads
        };
        let mut feed = Feed::once(std::slice::from_ref(input), options);
        let mut hash = 0u64;
        let mut blocks = Vec::new();
        let source = || {
            let batch = feed.next_block()?;
            blocks.extend(batch.as_ref().map(|batch| batch.block.fingerprint()));
            Ok(batch.map(|it| {
                let len = it.block.len();
                (it.block, len)
            }))
        };
        let work = |(): &mut (), block: &Block, task: &mut Task| self::hash(block, task.items());
        let result = Stream::new(threads, &options.cancel).run(
            source,
            || (),
            work,
            |_, part| {
                hash = hash.wrapping_add(part);
                Ok(())
            },
        );
        options.cancel.check()?;
        match feed.into_readings().remove(0) {
            Some(reading) => Ok(Self {
                reading,
                hash,
                blocks: blocks.into(),
                failure: result.err(),
            }),
            None => Err(result.err().unwrap_or(Error::Cancelled)),
        }
    }
}

fn is_small_file(input: &Input) -> bool {
    let file = input.path().and_then(|path| path.metadata().ok());
    file.is_some_and(|file| file.is_file() && file.len() < SMALL_FILE_BYTES)
}

/// An input as the meta file lists it, with its reading and hash once those are known.
pub fn describe(input: &Input, found: Option<(&Reading, u64)>) -> InputMeta {
    InputMeta {
        name: input.name.clone(),
        argument: input.argument.clone(),
        form: found.map_or_else(String::new, |(reading, _)| reading.form.clone()),
        records: found.map(|(reading, _)| reading.records),
        hash: found.map(|(_, hash)| format!("{hash:016x}")),
    }
}

/// An input's hash is the wrapping sum of one hash for each record, so that workers can take any
/// part of it.
pub fn hash(block: &Block, items: Range<usize>) -> u64 {
    let mut grids = Vec::new();
    let mut malformed = Vec::new();
    block.decode_all(items.clone(), &mut grids, |index, extra| {
        if extra.is_err() {
            malformed.push(index);
        }
    });
    let mut grids = grids.iter();
    let mut sum = 0u64;
    for index in items {
        let has_grid = malformed.binary_search(&index).is_err();
        let grid = if has_grid { grids.next() } else { None };
        let place = block.line(index).rotate_left(32) ^ block.ordinal(index);
        sum = sum.wrapping_add(match grid {
            Some(grid) => grid.fingerprint(place),
            None => xxh3_64_with_seed(&[], place),
        });
    }
    sum
}
