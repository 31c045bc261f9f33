//! Which records a run takes, round by round and input by input.

use crate::bench::results::meta::{RunOptions, Shard};
use crate::input::feed::{Opened, Pass};
use crate::rng::Sampler;
use std::sync::Arc;

/// What is known of an input before it is measured.
pub enum KnownInput {
    Surveyed {
        records: u64,
        blocks: Arc<[u64]>,
    },
    /// It can be read only once, and its reading may have begun.
    Pipe(Option<Box<Opened>>),
}

/// The passes of a run, in row order, less the records that an earlier run has measured.
pub struct RunPasses<'a> {
    options: &'a RunOptions,
    inputs: &'a mut [KnownInput],
    round: u32,
    input: usize,
    records_to_skip: u64,
}

impl<'a> RunPasses<'a> {
    pub fn new(options: &'a RunOptions, inputs: &'a mut [KnownInput], records_done: u64) -> Self {
        Self {
            options,
            inputs,
            round: 1,
            input: 0,
            records_to_skip: records_done,
        }
    }

    /// The pass that is next, unless an earlier run has done all of it.
    fn current(&mut self) -> Option<Pass> {
        let mut pass = Pass {
            input: self.input,
            round: self.round,
            ..Pass::default()
        };
        match &mut self.inputs[self.input] {
            KnownInput::Pipe(opened) => pass.opened = opened.take().map(|opened| *opened),
            KnownInput::Surveyed { records, blocks } => {
                let records = *records;
                let chosen = self.options.chosen(records);
                // A pass that was only just finished is read again: it may end in an error.
                if chosen < self.records_to_skip {
                    self.records_to_skip -= chosen;
                    return None;
                }
                let to_skip = std::mem::take(&mut self.records_to_skip);
                let mut chooser = Chooser::new(self.options, records, to_skip);
                if to_skip > 0 || chosen < records {
                    pass.selection = Some(Box::new(move || chooser.takes_next()));
                }
                pass.expected_blocks = Some(Arc::clone(blocks));
            }
        }
        Some(pass)
    }
}

impl Iterator for RunPasses<'_> {
    type Item = Pass;

    fn next(&mut self) -> Option<Pass> {
        loop {
            if self.input == self.inputs.len() {
                if self.round == self.options.rounds {
                    return None;
                }
                self.round += 1;
                self.input = 0;
            }
            let pass = self.current();
            self.input += 1;
            if pass.is_some() {
                return pass;
            }
        }
    }
}

/// Samples first and shards second, so that the shards together have the unsharded run's records.
struct Chooser {
    sampler: Option<Sampler>,
    shard: Option<Shard>,
    /// The records that were sampled so far, for any shard.
    sampled: u64,
    to_skip: u64,
}

impl Chooser {
    fn new(options: &RunOptions, records: u64, to_skip: u64) -> Self {
        let sampler = options
            .sample
            .map(|wanted| Sampler::new(wanted, records, options.seed));
        Self {
            sampler,
            shard: options.shard,
            sampled: 0,
            to_skip,
        }
    }

    fn takes_next(&mut self) -> bool {
        if let Some(sampler) = &mut self.sampler
            && !sampler.takes_next()
        {
            return false;
        }
        let is_ours = self.shard.is_none_or(|shard| shard.takes(self.sampled));
        self.sampled += 1;
        if is_ours && self.to_skip > 0 {
            self.to_skip -= 1;
            return false;
        }
        is_ours
    }
}
