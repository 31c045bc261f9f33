//! Where the answers are, and reading a file of them in step with the puzzles.

use crate::error::{Error, Result};
use crate::grid::AnyGrid;
use crate::input::feed::Feed;
use crate::input::{Block, Contents, Copying, Input, InputDialect, ReadOptions, Reading};
use crate::text::{counted, listed};
use std::path::PathBuf;
use std::sync::Arc;

/// Where [`Collection::score`](crate::Collection::score) finds the answers.
#[derive(Clone, Debug)]
pub struct Answers {
    pub(super) input: Option<Input>,
    pub(super) column: Option<String>,
}

impl Answers {
    /// In this column or key of the puzzles' own records.
    pub fn in_column(column: impl Into<String>) -> Self {
        Self {
            input: None,
            column: Some(column.into()),
        }
    }

    /// In a second input, one for each record and in their order.
    pub fn in_input(input: impl Into<Input>) -> Self {
        Self {
            input: Some(input.into()),
            column: None,
        }
    }

    /// Takes them from this column or key of that input, instead of the one that is detected.
    #[must_use]
    pub fn column(self, column: impl Into<String>) -> Self {
        let column = Some(column.into());
        Self { column, ..self }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        self.input.as_ref()?.path()
    }
}

/// A file that was seen to have an answer for each puzzle.
pub struct AnswerFile {
    inputs: Vec<Input>,
    options: ReadOptions,
    pub readings: Vec<Reading>,
}

impl AnswerFile {
    /// `read` and `dialects` are those of the puzzles, of which there are so many `records`.
    pub fn open(
        input: &Input,
        column: Option<&String>,
        read: &ReadOptions,
        dialects: &[InputDialect],
        records: u64,
    ) -> Result<Self> {
        let options =
            |counts_blank_lines| read.for_answers(&dialects[0], column, counts_blank_lines);
        let inputs = Contents::of(
            std::slice::from_ref(input),
            &options(false),
            Copying::Everything,
        )?
        .inputs;
        let mut counts = Vec::new();
        // A blank line is an empty answer if that is what it takes, and else only a blank line.
        for options in [false, true].map(options) {
            let surveys = inputs.iter().map(|input| input.survey(&options));
            let readings = surveys.collect::<Result<Vec<_>>>()?;
            options.cancel.check()?;
            counts.push(readings.iter().map(Reading::records).sum());
            if counts.last() == Some(&records) {
                return Ok(Self {
                    inputs,
                    options,
                    readings,
                });
            }
        }
        Err(Error::invalid(format!(
            "{} has {}, but there are {} in {}; the two must be of one length, in one order",
            input.name(),
            counted(counts[0], "answer"),
            counted(records, "puzzle"),
            listed(dialects.iter().map(|dialect| &dialect.input)),
        )))
    }

    pub fn reader(&self) -> AnswerReader<'_> {
        AnswerReader {
            feed: Feed::once(&self.inputs, &self.options),
            file: self,
            next: None,
        }
    }
}

/// One answer, not yet decoded.
#[derive(Clone)]
pub struct UndecodedAnswer {
    block: Arc<Block>,
    index: usize,
}

impl UndecodedAnswer {
    /// Its grid, or why it has none. A record that has a puzzle too gives its solution.
    pub fn grid(&self) -> Result<AnyGrid, String> {
        let record = self.block.decode(self.index)?;
        record
            .solution
            .map_or(Ok(record.grid), |solution| *solution)
    }
}

pub struct AnswerReader<'a> {
    feed: Feed<'a>,
    file: &'a AnswerFile,
    next: Option<UndecodedAnswer>,
}

impl AnswerReader<'_> {
    pub fn take(&mut self, count: usize) -> Result<Vec<UndecodedAnswer>> {
        (0..count).map(|_| self.take_one()).collect()
    }

    fn take_one(&mut self) -> Result<UndecodedAnswer> {
        let answer = match self.next.take() {
            Some(answer) => answer,
            None => UndecodedAnswer {
                block: Arc::new(self.next_block()?),
                index: 0,
            },
        };
        let index = answer.index + 1;
        self.next = (index < answer.block.len()).then(|| UndecodedAnswer {
            index,
            ..answer.clone()
        });
        Ok(answer)
    }

    fn next_block(&mut self) -> Result<Block> {
        let batch = self.feed.next_block()?;
        self.file.options.cancel.check()?;
        let name = self.file.inputs[0].name().into();
        Ok(batch.ok_or(Error::InputChanged { name })?.block)
    }
}
