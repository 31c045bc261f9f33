//! A run of records, cut from their input but not yet decoded.

use crate::grid::spelling::{Replacement, respelt};
use crate::grid::{AnyGrid, Grid, Puzzle, PuzzleKind, validity};
use crate::input::cause::{Cause, SettingName};
use crate::input::cells::census::other_size;
use crate::input::cells::grid::Parsed;
use crate::input::cells::one_line::is_only_a_note;
use crate::input::options::MAX_RECORD;
use crate::input::record::fields::{Decoded, RecordField, Stored};
use crate::input::record::form::Form;
use crate::input::record::split::{BLOCK_RECORDS, RecordSpan};
use fearless_simd::{Level, dispatch};
use std::ops::{Deref, Range};
use std::sync::Arc;

pub struct Block {
    pub(super) text: Vec<u8>,
    pub(super) spans: Vec<RecordSpan>,
    pub(super) form: Arc<Form>,
    pub(super) setting_name: Option<SettingName>,
}

/// Its frame and notation, and whether it expects solutions, are those of its input's form.
impl Deref for Block {
    type Target = Form;

    fn deref(&self) -> &Form {
        &self.form
    }
}

impl Block {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The line where record `index` starts.
    pub fn line(&self, index: usize) -> u64 {
        self.spans[index].line
    }

    /// The number of records before record `index` in its input.
    pub fn ordinal(&self, index: usize) -> u64 {
        self.spans[index].ordinal
    }

    /// The record as the input has it, without the final line end.
    #[inline]
    pub fn text(&self, index: usize) -> &[u8] {
        &self.text[self.spans[index].bytes.clone()]
    }

    /// A hash of the text. Each reading of an unchanged file gives the same blocks.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.text)
    }

    /// The record, or why it is malformed.
    pub fn decode(&self, index: usize) -> Result<Decoded, String> {
        match self.parse(index) {
            Ok(parsed) => Ok(Decoded {
                grid: parsed.grid,
                solution: parsed.solution.map(|solution| self.stored(solution)),
            }),
            Err(cause) => Err(cause.into_text(self.setting_name)),
        }
    }

    /// Decodes a range of records. Each adds a grid to `grids`, unless it is malformed. `notable`
    /// gets the index of each that is more than a grid, with its stored solution or why it is
    /// malformed.
    pub fn decode_all(
        &self,
        items: Range<usize>,
        grids: &mut Vec<AnyGrid>,
        mut notable: impl FnMut(usize, Result<Stored, String>),
    ) {
        let is_plain = self.is_plain;
        grids.reserve(items.len());
        // The loop is compiled for each instruction set, so that `from_ascii` gets wide vectors.
        dispatch!(Level::new(), _ => for index in items {
            if is_plain
                && let Ok(cells) = self.text(index).try_into()
                && let Some(grid) = Grid::from_ascii(cells)
            {
                grids.push(grid.into());
                continue;
            }
            match self.parse(index) {
                Ok(Parsed { grid, solution }) => {
                    grids.push(grid);
                    if let Some(solution) = solution {
                        notable(index, Ok(self.stored(solution)));
                    }
                }
                Err(cause) => notable(index, Err(cause.into_text(self.setting_name))),
            }
        });
    }

    /// Replaces `puzzles` with these records, if each is 81 digits and dots that do not clash, and
    /// at most a short note. After `false`, what it holds must not be used.
    pub fn decode_bare(&self, items: Range<usize>, puzzles: &mut Vec<Puzzle>) -> bool {
        if !self.is_plain {
            return false;
        }
        puzzles.resize(items.len(), Puzzle(Grid::EMPTY));
        dispatch!(Level::new(), simd => {
            for (index, puzzle) in items.zip(puzzles.iter_mut()) {
                match self.text(index).split_first_chunk() {
                    Some((cells, rest)) if puzzle.0.read_ascii(cells) && is_only_a_note(rest, puzzle) => {}
                    _ => return false,
                }
            }
            // In a pass of its own, since a load across two recent stores must wait for both.
            for puzzle in puzzles {
                if validity::has_clash_with(simd, puzzle.digits()) {
                    return false;
                }
            }
            true
        })
    }

    #[inline]
    fn parse(&self, index: usize) -> Result<Parsed, Cause> {
        let text = self.text(index);
        let parsed = match &self.spans[index].fault {
            Some(fault) => Err(fault.as_str().into()),
            None => self.decoder.decode(text),
        };
        match parsed {
            // A job has been told the input's kind by then.
            Ok(parsed)
                if parsed.grid.kind() == PuzzleKind::Pencilmarks && !self.allows_candidates =>
            {
                Err("a pencilmark puzzle, in an input that starts with plain ones".into())
            }
            Err(cause) => Err(other_size(text, &self.notation).unwrap_or(cause)),
            parsed => parsed,
        }
    }

    #[inline]
    fn stored(&self, solution: Result<AnyGrid, Cause>) -> Stored {
        Box::new(solution.map_err(|cause| cause.into_text(self.setting_name)))
    }

    /// The fields of a record, given its text and what that decodes to.
    pub fn fields<'a>(&'a self, text: &'a [u8], record: &Decoded) -> Vec<RecordField<'a>> {
        self.decoder.fields(text, record, &self.notation)
    }

    /// The text of a record with other grids, written as its own are. `None` unless that reads back.
    /// The `others` are neither its puzzle nor its stored solution.
    pub fn respelt(
        &self,
        index: usize,
        old: &Decoded,
        new: &Decoded,
        others: &[Replacement<'_>],
    ) -> Option<Vec<u8>> {
        let solutions = old.readable_solution().zip(new.readable_solution());
        let grids: Vec<_> = [(&old.grid, &new.grid)]
            .into_iter()
            .chain(solutions)
            .map(|(old, new)| Replacement { old, new })
            .chain(others.iter().copied())
            .collect();
        let text = respelt(self.text(index), &grids, &self.notation)?;
        let read = self.decoder.decode(&text).ok()?;
        let solution = read.solution.and_then(Result::ok);
        (read.grid == new.grid && solution.as_ref() == new.readable_solution()).then_some(text)
    }

    /// Keeps the records for which `keep`, called in order, says so.
    pub fn retain(&mut self, mut keep: impl FnMut() -> bool) {
        self.spans.retain(|_| keep());
    }

    /// Whether it is about as large as the blocks of a file from which every record is taken.
    pub fn is_ample(&self) -> bool {
        self.len() >= BLOCK_RECORDS * 3 / 4 || self.text.len() > MAX_RECORD
    }

    /// Appends the records of a later block of the same input.
    pub fn append(&mut self, later: &Self) {
        for (index, span) in later.spans.iter().enumerate() {
            let start = self.text.len();
            self.text.extend_from_slice(later.text(index));
            self.spans.push(RecordSpan {
                bytes: start..self.text.len(),
                ..span.clone()
            });
        }
    }
}
