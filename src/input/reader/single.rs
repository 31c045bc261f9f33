//! Reads one text, which is an input or a member of an archive.

use super::block::Block;
use super::buffer::TextBuffer;
use super::interactive::{self, Answered, READ_OTHERWISE};
use super::reading::Reading;
use crate::error::{Error, Result};
use crate::grid::PuzzleKind;
use crate::input::cause::Cause;
use crate::input::detect::format::FormatChoice;
use crate::input::detect::size::decide;
use crate::input::detect::trial::{Trial, TrialOutcome};
use crate::input::errors;
use crate::input::options::{Format, MAX_RECORD, ReadOptions, too_long};
use crate::input::record::form::Form;
use crate::input::record::split::{BLOCK_RECORDS, Cuts, RecordSpan, Sample, Split};
use crate::input::source::stream::Filled;
use std::sync::Arc;

/// The form is detected from this much text, unless that holds no whole record.
const SAMPLE: usize = 1 << 15;

/// Few records are shorter, so this says how many spans to make room for.
const SHORT_RECORD: usize = 64;

pub struct TextReader {
    name: String,
    options: ReadOptions,
    buffer: TextBuffer,
    decision: Decision,
    cuts: Cuts,
    answered: Answered,
}

/// How the text is read, as far as that is known.
struct Decision {
    form: Arc<Form>,
    splitter: Box<dyn Split>,
    kind: PuzzleKind,
    next: ReaderStep,
}

/// What the reader does next.
enum ReaderStep {
    /// Hand out so many records of a pipe that has paused, and keep their text.
    CutEarly(usize),
    /// Go on reading the sample.
    Detect,
    /// Cut the buffer's text, which may hold a whole record.
    Cut,
    /// Read more text first.
    Read,
    /// Raise the splitter's error. The records before it have been handed out by then.
    Refuse(String),
}

impl Decision {
    fn new(trial: Trial, next: ReaderStep) -> Self {
        Self {
            kind: trial.kind(),
            splitter: (trial.form.new_splitter)(),
            form: Arc::new(trial.form),
            next,
        }
    }

    /// Reads until the form can be told, or until a pipe has more than the `answered` records to
    /// hand out early. All that was read stays in the buffer.
    fn of(buffer: &mut TextBuffer, options: &ReadOptions, answered: usize) -> Result<Self, Cause> {
        let mut choice = FormatChoice::Asked(match buffer.binary {
            Some(_) => Format::JsonLines,
            None => options.format,
        });
        let mut rewritten_from = "JSON";
        let mut size = SAMPLE;
        let mut tried_length = buffer.text().len();
        loop {
            if !buffer.has_all_of_sample(size) {
                buffer.grow();
            }
            let is_complete = buffer.has_all_of_sample(size);
            // A pipe that pauses may be waiting for an answer. One that has had some is not kept
            // waiting until it pauses again.
            let may_wait = buffer.last_fill == Filled::Paused || answered > 0;
            let awaits_answer = may_wait && buffer.text().len() > tried_length;
            if !is_complete && !awaits_answer {
                continue;
            }
            tried_length = buffer.text().len();
            let sample = buffer.sample(size);
            let can_enlarge =
                size < options.wanted.record_limit() + SAMPLE && buffer.text().len() > size;
            let larger = (size * 4)
                .max(MAX_RECORD)
                .min(options.wanted.record_limit())
                + SAMPLE;
            match decide(sample, choice, options) {
                Ok(TrialOutcome::Read(trial)) if !is_complete => {
                    let settled = interactive::settled(&trial, sample);
                    if settled > answered {
                        return Ok(Self::new(*trial, ReaderStep::CutEarly(settled)));
                    }
                }
                _ if !is_complete => {}
                Ok(TrialOutcome::Rewrite(json)) => {
                    buffer.rewrite(json);
                    (choice, rewritten_from, size) = (FormatChoice::Rewritten, json.name, SAMPLE);
                }
                Ok(TrialOutcome::NeedsMore) if can_enlarge => size = larger,
                Ok(TrialOutcome::Read(trial)) if trial.whole() == 0 && can_enlarge => size = larger,
                Ok(TrialOutcome::Read(mut trial)) => {
                    let form = &mut trial.form;
                    form.binary.clone_from(&buffer.binary);
                    form.description = match &form.binary {
                        Some(schema) => {
                            form.description
                                .replacen("JSON Lines", schema.format().name(), 1)
                        }
                        None if form.description.starts_with("JSON") => {
                            form.description.replacen("JSON", rewritten_from, 1)
                        }
                        None => std::mem::take(&mut form.description),
                    };
                    return Ok(Self::new(*trial, ReaderStep::Cut));
                }
                Err(cause) if !buffer.is_broken_off() || buffer.text().len() > size => {
                    return Err(cause);
                }
                // A sample that a failure has cut short is no ground for a refusal.
                _ => {
                    let trial = FormatChoice::Asked(Format::Lines).trial_of_nine(sample)?;
                    return Ok(Self::new(trial, ReaderStep::Cut));
                }
            }
        }
    }
}

impl TextReader {
    pub fn new(name: &str, mut buffer: TextBuffer, options: &ReadOptions) -> Result<Self> {
        let decision = Decision::of(&mut buffer, options, 0);
        Ok(Self {
            decision: decision
                .map_err(|cause| errors::refused(name, None, cause, options.setting_name))?,
            name: name.into(),
            options: options.clone(),
            buffer,
            cuts: Cuts::new(),
            answered: Answered::default(),
        })
    }

    pub fn reading(&self) -> Reading {
        let Decision { form, kind, .. } = &self.decision;
        let mut parts = vec![form.description.clone()];
        parts.extend((*kind != PuzzleKind::NINE).then(|| kind.to_string()));
        parts.extend(form.notation.remark().map(String::from));
        let encoding = self.buffer.stream.guessed_encoding();
        parts.extend(encoding.map(|name| format!("text taken for {name}")));
        Reading {
            name: self.name.clone(),
            form: parts.join(", "),
            kind: *kind,
            records: self.cuts.records.max(self.answered.count() as u64),
            skipped: self.cuts.skipped,
        }
    }

    /// The next records, at least one, or `None` at the end and when cancelled.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        loop {
            let mut block = match &self.decision.next {
                ReaderStep::CutEarly(records) => self.early_block(*records),
                ReaderStep::Detect => {
                    self.detect_again()?;
                    continue;
                }
                ReaderStep::Read if !self.buffer.can_grow() => {
                    return self.check_end().map(|()| None);
                }
                ReaderStep::Cut | ReaderStep::Read => match self.read_block() {
                    Some(block) => block,
                    None => continue,
                },
                ReaderStep::Refuse(cause) => {
                    return Err(self.refusal(self.cuts.line, cause.as_str()));
                }
            };
            self.answered
                .remove_from(&mut block)
                .map_err(|line| self.refusal(line, READ_OTHERWISE))?;
            if matches!(self.decision.next, ReaderStep::Detect) {
                self.answered.add(&block);
            }
            if block.len() > 0 {
                self.note_kind(&block);
                return Ok(Some(block));
            }
        }
    }

    fn refusal(&self, line: u64, cause: impl Into<Cause>) -> Error {
        errors::refused(
            &self.name,
            Some(line),
            cause.into(),
            self.options.setting_name,
        )
    }

    fn early_block(&mut self, records: usize) -> Block {
        let text = self.buffer.text().to_vec();
        let mut spans = self
            .decision
            .form
            .cut(Sample {
                text: &text,
                at_end: false,
            })
            .spans;
        spans.truncate(records);
        self.decision.next = ReaderStep::Detect;
        self.block_of(text, spans)
    }

    fn detect_again(&mut self) -> Result<()> {
        let decision = Decision::of(&mut self.buffer, &self.options, self.answered.count());
        let mut decision = decision
            .map_err(|cause| errors::refused(&self.name, None, cause, self.options.setting_name))?;
        // The records that were handed out may already have been written in their frame.
        if let Some(form) = Arc::get_mut(&mut decision.form) {
            form.frame = self.decision.form.frame.clone();
        }
        self.decision = decision;
        Ok(())
    }

    /// `None` if the text has no whole record yet.
    fn read_block(&mut self) -> Option<Block> {
        if matches!(self.decision.next, ReaderStep::Read) {
            self.buffer.grow();
        }
        let used = self.cut();
        if self.cuts.spans.is_empty() {
            self.buffer.discard(used);
            return None;
        }
        let text = self.buffer.hand_over(used);
        if matches!(self.decision.next, ReaderStep::Cut) && self.buffer.should_top_up() {
            self.decision.next = ReaderStep::Read;
        }
        let spans = std::mem::take(&mut self.cuts.spans);
        Some(self.block_of(text, spans))
    }

    fn block_of(&self, text: Vec<u8>, spans: Vec<RecordSpan>) -> Block {
        Block {
            text,
            spans,
            form: Arc::clone(&self.decision.form),
            setting_name: self.options.setting_name,
        }
    }

    /// Only a library of HoDoKu can show its first candidates after its sample.
    fn note_kind(&mut self, block: &Block) {
        if !self.decision.form.allows_candidates || self.decision.kind == PuzzleKind::Pencilmarks {
            return;
        }
        let mut records = (0..block.len()).filter_map(|index| block.decode(index).ok());
        if records.any(|record| record.grid.kind() == PuzzleKind::Pencilmarks) {
            self.decision.kind = PuzzleKind::Pencilmarks;
        }
    }

    /// Runs the splitter over the buffer's text, and returns the bytes that it has dealt with.
    fn cut(&mut self) -> usize {
        let text = self.buffer.text();
        self.cuts
            .spans
            .reserve(BLOCK_RECORDS.min(text.len() / SHORT_RECORD));
        let used = match self
            .decision
            .splitter
            .split(text, self.buffer.at_end(), &mut self.cuts)
        {
            Ok(used) => used,
            Err(cause) => {
                self.decision.next = ReaderStep::Refuse(cause);
                return text.len();
            }
        };
        let (uncut, limit) = (text.len() - used, self.options.wanted.record_limit());
        self.decision.next = if self.cuts.is_full() && uncut > 0 {
            ReaderStep::Cut
        } else if uncut > 2 * limit {
            // The splitter will never find the end of a record in that.
            ReaderStep::Refuse(too_long(limit))
        } else {
            ReaderStep::Read
        };
        used
    }

    /// Fails if the stream did, or if the whole input had no record.
    fn check_end(&mut self) -> Result<()> {
        let (name, line) = (&self.name, self.cuts.line);
        if let Some(failure) = self.buffer.take_failure_if(|_| true) {
            return Err(match failure.downcast::<Cause>() {
                Ok(cause) => self.refusal(line, cause),
                Err(failure) => Error::io(format!("{name}:{line}"), failure),
            });
        }
        if !self.buffer.at_end() {
            return Ok(());
        }
        if let Some(line) = self.answered.first_beyond(self.cuts.records) {
            return Err(self.refusal(line, READ_OTHERWISE));
        }
        match (self.cuts.records, self.buffer.has_had_text) {
            (0, true) => Err(errors::unreadable(name, &format!("{name} holds no puzzle"))),
            (0, false) => Err(errors::unreadable(name, &format!("{name} is empty"))),
            _ => Ok(()),
        }
    }
}
