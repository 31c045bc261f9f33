//! Makes one record of a puzzle and the solution that follows it on a line, in a grid or under a key
//! of its own. It works on the records of any form that has no other place for solutions.

use super::fields::{Decoded, RecordField, Role};
use super::form::{Decode, Form};
use super::split::{Cuts, RecordSpan, Sample, Split};
use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::LONE_SOLUTION;
use crate::input::cells::grid::{Parsed, is_full};
use crate::input::options::MAX_RECORD;
use std::ops::Range;
use std::sync::Arc;

/// Whether a full grid was meant as this puzzle's solution. It may be wrong in a few cells.
pub fn is_meant_to_solve(full: &AnyGrid, puzzle: &AnyGrid) -> bool {
    let cells = puzzle.digits().iter().zip(full.digits());
    let kept = cells.filter(|(given, digit)| given == digit).count();
    is_full(full) && !is_full(puzzle) && kept * 4 > puzzle.clues() * 3
}

/// The form in which every full grid is the stored solution of the record before it.
pub fn paired(single: Form) -> Form {
    let single = Arc::new(single);
    let new_splitter = {
        let single = Arc::clone(&single);
        move || Box::new(PairSplitter::new(&single)) as Box<dyn Split>
    };
    Form {
        format: single.format,
        description: format!("{}, each with its solution after it", single.description),
        notation: single.notation,
        new_splitter: Box::new(new_splitter),
        frame: single.frame.clone(),
        columns: None,
        binary: None,
        is_plain: false,
        expects_solutions: true,
        is_paired: true,
        allows_candidates: single.allows_candidates,
        decoder: Box::new(PairDecoder(single)),
    }
}

struct PairSplitter {
    single: Arc<Form>,
    inner: Box<dyn Split>,
    inner_cuts: Cuts,
    /// The last record, which waits for the one after it. Its text is not consumed until then.
    waiting: Option<RecordSpan>,
    /// The bytes that the inner splitter has consumed, and this one has not.
    ahead: usize,
}

impl PairSplitter {
    fn new(single: &Arc<Form>) -> Self {
        Self {
            inner: (single.new_splitter)(),
            single: Arc::clone(single),
            inner_cuts: Cuts::new(),
            waiting: None,
            ahead: 0,
        }
    }

    fn take(&mut self, span: RecordSpan, text: &[u8], cuts: &mut Cuts) {
        if !is_solution(&self.single, &span, text) {
            self.release(cuts);
            self.waiting = Some(span);
            return;
        }
        let is_next_to =
            |puzzle: &mut RecordSpan| !leaves_list(&text[puzzle.bytes.end..span.bytes.start]);
        if let Some(puzzle) = self.waiting.take_if(is_next_to) {
            let bytes = puzzle.bytes.start..span.bytes.end;
            cuts.push_span(bytes, puzzle.line, puzzle.fault);
        } else {
            self.release(cuts);
            cuts.push_damaged(span.bytes, span.line, LONE_SOLUTION);
        }
    }

    fn release(&mut self, cuts: &mut Cuts) {
        if let Some(span) = self.waiting.take() {
            cuts.push_span(span.bytes, span.line, span.fault);
        }
    }
}

fn is_solution(single: &Form, span: &RecordSpan, text: &[u8]) -> bool {
    if let Some(fault) = &span.fault {
        return **fault == LONE_SOLUTION;
    }
    let parsed = single.decoder.decode(&text[span.bytes.clone()]);
    parsed.is_ok_and(|it| it.solution.is_none() && is_full(&it.grid))
}

/// Whether the text between two records closes a bracket that the first is in.
fn leaves_list(between: &[u8]) -> bool {
    let bracket = between.iter().find(|byte| b"[]{}".contains(byte));
    matches!(bracket, Some(b']' | b'}'))
}

impl Split for PairSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let has_more = loop {
            let start = self.ahead;
            let used = self
                .inner
                .split(&text[start..], at_end, &mut self.inner_cuts);
            let has_more = self.inner_cuts.is_full();
            for mut span in std::mem::take(&mut self.inner_cuts.spans) {
                span.bytes = start + span.bytes.start..start + span.bytes.end;
                self.take(span, text, cuts);
            }
            cuts.line = self.inner_cuts.line;
            cuts.skipped = self.inner_cuts.skipped;
            self.ahead += used.inspect_err(|_| self.release(cuts))?;
            if !has_more || cuts.is_full() {
                break has_more;
            }
        };
        let is_far = |span: &RecordSpan| self.ahead - span.bytes.start > MAX_RECORD;
        if (at_end && !has_more) || self.waiting.as_ref().is_some_and(is_far) {
            self.release(cuts);
        }
        let consumed = self
            .waiting
            .as_ref()
            .map_or(self.ahead, |span| span.bytes.start);
        self.ahead -= consumed;
        if let Some(span) = &mut self.waiting {
            span.bytes = 0..span.bytes.len();
        }
        Ok(consumed)
    }
}

struct PairDecoder(Arc<Form>);

impl PairDecoder {
    /// Where the text has its puzzle, and its solution if it has one.
    fn halves(&self, text: &[u8]) -> (Range<usize>, Option<Range<usize>>) {
        match &self.0.cut(Sample { text, at_end: true }).spans[..] {
            [.., last] if !is_solution(&self.0, last, text) => (0..text.len(), None),
            [puzzle, .., solution] => (puzzle.bytes.clone(), Some(solution.bytes.clone())),
            // A puzzle that is damaged enough looks like a title on its own.
            [solution] if solution.bytes.start > 0 => (0..solution.bytes.start, None),
            _ => (0..text.len(), None),
        }
    }
}

impl Decode for PairDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let (puzzle, solution) = self.halves(text);
        let mut parsed = self.0.decoder.decode(&text[puzzle])?;
        if let Some(solution) = solution {
            parsed.solution = Some(self.0.decoder.decode(&text[solution]).map(|it| it.grid));
        }
        Ok(parsed)
    }

    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        record: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        let (puzzle, solution) = self.halves(text);
        let mut fields = self.0.decoder.fields(&text[puzzle], record, notation);
        if let Some((bytes, grid)) = solution.zip(record.readable_solution()) {
            let alone = Decoded {
                grid: grid.clone(),
                solution: None,
            };
            let mut notes = self.0.decoder.fields(&text[bytes], &alone, notation);
            notes.retain(|field| field.role == Role::Other);
            for note in &mut notes {
                note.name = format!("solution_{}", note.name).into();
            }
            fields.retain(|field| field.role != Role::Solution);
            fields.push(RecordField::of_grid(Role::Solution, grid));
            fields.extend(notes);
        }
        fields
    }
}
