//! The records of a run in row order: round by round, input by input, as chosen by `--sample` and `--shard`.

use super::Plan;
use super::survey::Survey;
use crate::engine::admit::Admitted;
use crate::input::{Block, Reader, Reading};
use crate::results::Measurement;
use crate::support::error::{Error, Result};
use crate::support::rng::{Purpose, Rng};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// A block of chosen records. Workers take it in chunks, which may be single puzzles beside a slow solver.
/// A batch solver gets it whole, so that its lanes are full whatever else is in the run.
pub struct Batch {
    pub round: u32,
    pub input: usize,
    pub block: Block,
    pub decoded: OnceLock<Decoded>,
    /// By solver, for those that take the batch whole.
    pub results: Vec<OnceLock<Vec<Measurement>>>,
}

pub struct Decoded {
    pub records: Admitted,
    /// The batch's part of the hash of an input that was not surveyed.
    pub hash: u64,
}

/// Chooses exactly `wanted` of `left` records as they pass, every such set being equally likely.
struct Sampler {
    rng: Rng,
    wanted: u64,
    left: u64,
}

impl Sampler {
    fn takes_next(&mut self) -> bool {
        let take = self.rng.below(self.left) < self.wanted;
        self.wanted -= u64::from(take);
        self.left = self.left.saturating_sub(1);
        take
    }
}

/// One reading of one input.
struct Pass {
    reader: Reader,
    sampler: Option<Sampler>,
    /// The records that were sampled so far, for any shard.
    sampled: u64,
}

pub struct Feed<'a> {
    plan: &'a Plan,
    surveys: &'a [Option<Survey>],
    passes_done: u64,
    /// Records of this pass that an earlier run has measured.
    to_skip: u64,
    pass: Option<Pass>,
    /// Raised after the records that came before it.
    failure: Option<Error>,
    readings: BTreeMap<usize, Reading>,
}

impl<'a> Feed<'a> {
    /// Starts after the first `done` records.
    pub fn new(plan: &'a Plan, surveys: &'a [Option<Survey>], done: u64) -> Self {
        let sizes = surveys
            .iter()
            .cycle()
            .map_while(|survey| Some(plan.options.chosen(survey.as_ref()?.reading.records)));
        let (mut passes_done, mut to_skip) = (0, done);
        for size in sizes {
            if to_skip == 0 || size >= to_skip {
                break;
            }
            (passes_done, to_skip) = (passes_done + 1, to_skip - size);
        }
        Self {
            plan,
            surveys,
            passes_done,
            to_skip,
            pass: None,
            failure: None,
            readings: BTreeMap::new(),
        }
    }

    /// What was read of each input that was reached, by its index.
    pub fn into_readings(self) -> BTreeMap<usize, Reading> {
        self.readings
    }

    pub fn next_batch(&mut self) -> Result<Option<(Batch, usize)>> {
        let inputs = self.plan.inputs.len() as u64;
        while self.failure.is_none()
            && self.passes_done < inputs * u64::from(self.plan.options.rounds)
        {
            let (round, input) = (
                (self.passes_done / inputs) as u32 + 1,
                (self.passes_done % inputs) as usize,
            );
            let mut gathered = None;
            self.failure = self.gather(input, &mut gathered).err();
            if let Some(block) = gathered {
                let (records, results) =
                    (block.len(), vec![OnceLock::new(); self.plan.entrants.len()]);
                return Ok(Some((
                    Batch {
                        round,
                        input,
                        block,
                        decoded: OnceLock::new(),
                        results,
                    },
                    records,
                )));
            }
        }
        self.failure.take().map_or(Ok(None), Err)
    }

    /// Reads on until a batch is large enough or the pass ends.
    fn gather(&mut self, input: usize, gathered: &mut Option<Block>) -> Result<()> {
        let Plan {
            inputs,
            read,
            options,
            ..
        } = self.plan;
        let expected = self.surveys[input]
            .as_ref()
            .map(|survey| survey.reading.records);
        let pass = match &mut self.pass {
            Some(pass) => pass,
            None => self.pass.insert(Pass {
                reader: Reader::open(&inputs[input], read)?,
                sampled: 0,
                sampler: options.sample.zip(expected).map(|(wanted, left)| Sampler {
                    rng: Rng::new(options.seed, Purpose::Sample, 0),
                    wanted,
                    left,
                }),
            }),
        };
        while !gathered.as_ref().is_some_and(Block::is_ample) {
            let next = pass.reader.next_block();
            let reading = pass.reader.reading();
            let changed =
                expected.is_some_and(|records| records != reading.records) && !read.cancelled();
            self.readings.insert(input, reading);
            let Some(mut block) = next?.filter(|_| !read.cancelled()) else {
                if changed {
                    return Err(Error::invalid(format!(
                        "{} changed during the run",
                        inputs[input].name
                    )));
                }
                self.passes_done = if read.cancelled() {
                    u64::MAX
                } else {
                    self.passes_done + 1
                };
                self.pass = None;
                break;
            };
            block.retain(|| {
                if !pass.sampler.as_mut().is_none_or(Sampler::takes_next) {
                    return false;
                }
                pass.sampled += 1;
                let is_ours = options
                    .shard
                    .is_none_or(|shard| shard.takes(pass.sampled - 1));
                let is_done = is_ours && self.to_skip > 0;
                self.to_skip -= u64::from(is_done);
                is_ours && !is_done
            });
            match gathered {
                Some(earlier) => earlier.append(&block),
                None => *gathered = Some(block),
            }
            // A slow pipe is not waited for.
            if expected.is_none() {
                break;
            }
        }
        Ok(())
    }
}
