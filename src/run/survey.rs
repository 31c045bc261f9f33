//! A quick pass over an input before it is measured, to count and hash its records.

use crate::error::Result;
use crate::input::{Block, Input, ReadOptions, Reader, Reading, Record};
use crate::pipeline::{self, Job};
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone)]
pub struct Survey {
    pub reading: Reading,
    pub hash: u64,
}

/// An input's hash is the wrapping sum of these, so workers can take the records in any order.
#[inline]
pub fn record_hash(block: &Block, index: usize, record: &Result<Record, String>) -> u64 {
    let cells: &[u8] = record.as_ref().map_or(&[], |record| record.grid.digits());
    xxh3_64_with_seed(cells, block.line(index).rotate_left(32) ^ block.ordinal(index))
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
        let hashes = items.clone().map(|index| record_hash(block, index, &block.decode(index)));
        (hashes.fold(0, u64::wrapping_add), items.len())
    }

    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
