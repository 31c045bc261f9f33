//! The one loop over inputs: it reads them pass by pass, and gives their records in batches.

use super::options::ReadOptions;
use super::reader::block::Block;
use super::reader::dialect::InputDialect;
use super::reader::readers::{Account, Readers};
use super::reader::reading::Reading;
use super::source::input::Input;
use crate::error::{Error, Result};
use crate::grid::PuzzleKind;
use std::collections::HashMap;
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
    reader: Readers,
    blocks_given: usize,
}

impl Opened {
    /// Reads as far as the first records, to find out whether there are any. Refuses an archive.
    pub fn new(input: &Input, options: &ReadOptions) -> Result<Self> {
        Self::of(Readers::open_plain(input, options)?)
    }

    fn of(mut reader: Readers) -> Result<Self> {
        reader.look_ahead()?;
        Ok(Self {
            reader,
            blocks_given: 0,
        })
    }

    /// `None` if the job was cancelled before the first records came.
    pub fn dialect(&self) -> Option<InputDialect> {
        self.reader.dialect()
    }

    pub fn kind(&self) -> PuzzleKind {
        self.reader.reading().kind()
    }
}

/// Some records of one pass.
pub struct InputBlock {
    pub input: usize,
    /// Of the input, or of the member if that is an archive.
    pub name: Arc<str>,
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
    open: fn(&Input, &ReadOptions) -> Result<Readers>,
    /// By input, for the archives that were reached.
    accounts: HashMap<usize, Account>,
}

impl<'a> Feed<'a> {
    /// The members of any archives must have been made inputs of their own.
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
            open: Readers::open_plain,
            accounts: HashMap::new(),
        }
    }

    /// Every record of each input, once. An archive is gone through when it is reached.
    pub fn once(inputs: &'a [Input], options: &'a ReadOptions) -> Self {
        let passes = (0..inputs.len()).map(|input| Pass {
            input,
            ..Pass::default()
        });
        Self {
            open: Readers::open,
            ..Self::new(inputs, options, passes)
        }
    }

    /// What was read of each input, if it was reached.
    pub fn into_readings(self) -> Vec<Option<Reading>> {
        self.readings
    }

    /// The same in one list, with its members in the place of an archive.
    pub fn into_account(mut self) -> Account {
        if let Some(pass) = self.current.take() {
            self.close(pass);
        }
        let mut all = Account::default();
        for (input, reading) in self.readings.into_iter().enumerate() {
            match self.accounts.remove(&input) {
                Some(members) => {
                    all.readings.extend(members.readings);
                    all.skipped.extend(members.skipped);
                }
                None => all.readings.extend(reading),
            }
        }
        all
    }

    fn close(&mut self, pass: Pass) {
        if let Some(account) = pass.opened.and_then(|opened| opened.reader.into_account()) {
            self.accounts.insert(pass.input, account);
        }
    }

    /// `None` at the end, and when cancelled.
    pub fn next_block(&mut self) -> Result<Option<InputBlock>> {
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
    /// for `next_block`.
    pub fn more_of_pass(&mut self) -> Option<InputBlock> {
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

    fn batch_of(&mut self, mut pass: Pass) -> Option<InputBlock> {
        let (input, round) = (pass.input, pass.round);
        let mut gathered = None;
        let outcome = self.gather(&mut pass, &mut gathered);
        let name = pass.opened.as_ref().map(|opened| opened.reader.name());
        let name = name.cloned().unwrap_or_default();
        match outcome {
            Ok(Gathered::Enough) => self.current = Some(pass),
            Ok(Gathered::All) => self.close(pass),
            Err(error) => {
                self.close(pass);
                // Cancelling breaks off the way through an archive.
                self.failure = Some(error).filter(|_| !self.options.cancel.is_set());
            }
        }
        let reading = self.readings[input].as_ref();
        gathered.map(|block| InputBlock {
            input,
            name,
            round,
            kind: reading.map_or(PuzzleKind::NINE, Reading::kind),
            block,
        })
    }

    /// Reads on until the selected records would fill a batch solver's lanes, or the pass ends.
    fn gather(&mut self, pass: &mut Pass, gathered: &mut Option<Block>) -> Result<Gathered> {
        while let Some(mut block) = self.read_block(pass)? {
            if let Some(selection) = &mut pass.selection {
                block.retain(selection);
                if block.len() == 0 {
                    continue;
                }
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

    fn read_block(&mut self, pass: &mut Pass) -> Result<Option<Block>> {
        let input = &self.inputs[pass.input];
        let opened = match &mut pass.opened {
            Some(opened) => opened,
            None => pass
                .opened
                .insert(Opened::of((self.open)(input, self.options)?)?),
        };
        let next = opened.reader.next_block();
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
