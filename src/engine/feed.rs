//! The one loop over inputs: it reads them pass by pass, and gives their records in batches.

use crate::input::{Block, Input, ReadOptions, Reader, Reading};
use crate::puzzle::PuzzleKind;
use crate::support::error::{Error, Result};
use std::sync::Arc;

/// Says of each record in turn whether to take it.
pub type Selection = Box<dyn FnMut() -> bool + Send>;

/// One reading of one input.
#[derive(Default)]
pub struct Pass {
    /// The input's place among the job's inputs.
    pub input: usize,
    /// Of a benchmark, from 1.
    pub round: u32,
    /// `None` takes every record.
    pub selection: Option<Selection>,
    /// The fingerprints of the blocks that an earlier reading gave. Such an input is no pipe.
    pub expected_blocks: Option<Arc<[u64]>>,
    /// The input, if it is already open.
    pub opened: Option<Opened>,
}

/// An input whose reading has begun.
pub struct Opened {
    reader: Reader,
    first_block: Option<Block>,
    blocks_given: usize,
}

impl Opened {
    /// Reads as far as the first records, to find out whether there are any.
    pub fn new(input: &Input, options: &ReadOptions) -> Result<Self> {
        let mut reader = Reader::open(input, options)?;
        let first_block = reader.next_block()?;
        Ok(Self {
            reader,
            first_block,
            blocks_given: 0,
        })
    }

    pub fn kind(&self) -> PuzzleKind {
        self.reader.reading().kind()
    }

    fn next_block(&mut self) -> Result<Option<Block>> {
        match self.first_block.take() {
            Some(block) => Ok(Some(block)),
            None => self.reader.next_block(),
        }
    }
}

/// Some records of one pass.
pub struct Batch {
    pub input: usize,
    pub round: u32,
    /// Of the input, as far as it has been read.
    pub kind: PuzzleKind,
    pub block: Block,
}

pub struct Feed<'a> {
    inputs: &'a [Input],
    options: &'a ReadOptions,
    passes: Box<dyn Iterator<Item = Pass> + Send + 'a>,
    current: Option<Pass>,
    /// Raised after the records that came before it.
    failure: Option<Error>,
    readings: Vec<Option<Reading>>,
}

impl<'a> Feed<'a> {
    pub fn new(
        inputs: &'a [Input],
        options: &'a ReadOptions,
        passes: impl Iterator<Item = Pass> + Send + 'a,
    ) -> Self {
        Self {
            inputs,
            options,
            passes: Box::new(passes),
            current: None,
            failure: None,
            readings: vec![None; inputs.len()],
        }
    }

    /// Every record of each input, once.
    pub fn once(inputs: &'a [Input], options: &'a ReadOptions) -> Self {
        let passes = (0..inputs.len()).map(|input| Pass {
            input,
            ..Pass::default()
        });
        Self::new(inputs, options, passes)
    }

    /// What was read of each input, if it was reached.
    pub fn into_readings(self) -> Vec<Option<Reading>> {
        self.readings
    }

    /// `None` at the end, and when cancelled.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        while self.can_go_on() {
            let Some(pass) = self.current.take().or_else(|| self.passes.next()) else {
                break;
            };
            if let Some(batch) = self.batch_of(pass) {
                return Ok(Some(batch));
            }
        }
        self.failure.take().map_or(Ok(None), Err)
    }

    /// The next batch, if it is of the same pass and needs no waiting for a pipe. A failure is kept
    /// for `next_batch`.
    pub fn more_of_pass(&mut self) -> Option<Batch> {
        if !self.can_go_on() {
            return None;
        }
        let pass = self
            .current
            .take_if(|pass| pass.expected_blocks.is_some())?;
        self.batch_of(pass)
    }

    fn can_go_on(&self) -> bool {
        self.failure.is_none() && !self.options.cancel.is_set()
    }

    fn batch_of(&mut self, mut pass: Pass) -> Option<Batch> {
        let (input, round) = (pass.input, pass.round);
        let mut gathered = None;
        match self.gather(&mut pass, &mut gathered) {
            Ok(Gathered::Enough) => self.current = Some(pass),
            Ok(Gathered::All) => {}
            Err(error) => self.failure = Some(error),
        }
        let reading = self.readings[input].as_ref();
        gathered.map(|block| Batch {
            input,
            round,
            kind: reading.map_or(PuzzleKind::NINE, Reading::kind),
            block,
        })
    }

    /// Reads on until the selected records would fill a batch solver's lanes, or the pass ends.
    fn gather(&mut self, pass: &mut Pass, gathered: &mut Option<Block>) -> Result<Gathered> {
        while let Some(mut block) = self.next_block(pass)? {
            if let Some(selection) = &mut pass.selection {
                block.retain(selection);
            }
            let block = match gathered {
                Some(earlier) => {
                    earlier.append(&block);
                    earlier
                }
                None => gathered.insert(block),
            };
            // What may be a slow pipe is not waited for.
            if block.is_ample() || pass.expected_blocks.is_none() {
                return Ok(Gathered::Enough);
            }
        }
        Ok(Gathered::All)
    }

    fn next_block(&mut self, pass: &mut Pass) -> Result<Option<Block>> {
        let input = &self.inputs[pass.input];
        let opened = match &mut pass.opened {
            Some(opened) => opened,
            None => pass.opened.insert(Opened::new(input, self.options)?),
        };
        let next = opened.next_block();
        self.readings[pass.input] = Some(opened.reader.reading());
        let block = next?;
        if self.options.cancel.is_set() {
            return Ok(None);
        }
        if let Some(expected) = &pass.expected_blocks
            && expected.get(opened.blocks_given).copied() != block.as_ref().map(Block::fingerprint)
        {
            let name = input.name.clone();
            return Err(Error::InputChanged { name });
        }
        opened.blocks_given += 1;
        Ok(block)
    }
}

enum Gathered {
    Enough,
    /// The pass has ended.
    All,
}
