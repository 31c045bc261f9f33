//! A quick pass over an input before it is measured, to count and hash its records.

use crate::engine::pipeline::{self, Job};
use crate::input::{Block, Input, ReadOptions, Reader, Reading};
use crate::support::error::Result;
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone)]
pub struct Survey {
    pub reading: Reading,
    pub hash: u64,
}

/// An input's hash is the wrapping sum of one hash for each record, so workers can take any part of it.
pub fn hash(block: &Block, items: Range<usize>) -> u64 {
    let (mut grids, mut malformed) = (Vec::new(), Vec::new());
    block.decode_all(items.clone(), &mut grids, |index, extra| {
        malformed.extend(extra.is_err().then_some(index))
    });
    let mut grids = grids.iter();
    let record_hash = |index: usize| {
        let grid = malformed
            .binary_search(&index)
            .err()
            .and_then(|_| grids.next());
        xxh3_64_with_seed(
            grid.map_or(&[], |grid| grid.digits()),
            block.line(index).rotate_left(32) ^ block.ordinal(index),
        )
    };
    items.map(record_hash).fold(0, u64::wrapping_add)
}

pub fn take(input: &Input, options: &ReadOptions, threads: usize) -> Result<Survey> {
    let (mut reader, mut hash) = (Reader::open(input, options)?, 0u64);
    let result = pipeline::run(
        &Hasher(options),
        threads,
        || {
            Ok(reader
                .next_block()?
                .map(|block| (block.len(), block))
                .map(|(records, block)| (block, records)))
        },
        |_, part| {
            hash = hash.wrapping_add(part);
            Ok(())
        },
    );
    let reading = reader.reading();
    // An input that breaks off fails again when it is measured, after its whole records have their rows.
    if reading.records == 0 {
        result?;
    }
    Ok(Survey { reading, hash })
}

struct Hasher<'a>(&'a ReadOptions);

impl Job for Hasher<'_> {
    type Block = Block;
    type Worker = ();
    type Output = u64;

    fn worker(&self) {}

    fn smallest_chunk(&self) -> usize {
        4096
    }

    fn work(&self, (): &mut (), block: &Block, items: Range<usize>) -> (u64, usize) {
        (hash(block, items.clone()), items.len())
    }

    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
