//! A file of puzzles that come from no input, perhaps with their solutions.

use super::binary::Packing;
use super::formatter::Formatter;
use super::record_file::{RecordFile, RecordTexts};
use super::style::Style;
use super::target::Target;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, PuzzleKind};
use crate::input::{BinaryFormat, RecordField, Role};

/// So many records are written at once.
const BATCH: usize = 4096;

pub struct PuzzleFile {
    formatter: Formatter,
    file: RecordFile,
}

impl PuzzleFile {
    /// It has lines, unless the target asks otherwise.
    pub fn open(target: &Target, kind: PuzzleKind, with_solutions: bool) -> Result<Self> {
        let style = target.style()?.unwrap_or(Style::Lines);
        if with_solutions && style == Style::Binary(BinaryFormat::Npy) {
            return Err(target.holds_only_puzzles());
        }
        let roles = [Role::Puzzle]
            .into_iter()
            .chain(with_solutions.then_some(Role::Solution));
        let formatter = Formatter::new(style, roles.map(|role| role.name().into()).collect());
        formatter.check(kind)?;
        let packing = Packing {
            shape: Some(kind.shape()),
            ..Packing::default()
        };
        let file = RecordFile::new(target.open_for_records(packing)?, &formatter.frame())?;
        Ok(Self { formatter, file })
    }

    pub fn write<'a>(
        &mut self,
        records: impl Iterator<Item = (&'a AnyGrid, Option<&'a AnyGrid>)>,
    ) -> Result<()> {
        let mut texts = RecordTexts::default();
        for (puzzle, solution) in records {
            let mut fields = vec![RecordField::of_grid(Role::Puzzle, puzzle)];
            fields.extend(solution.map(|it| RecordField::of_grid(Role::Solution, it)));
            texts.push(|out| self.formatter.push(out, &fields, 0));
        }
        self.file.write_all(&texts)
    }

    /// Ends the file of a job that had this result.
    pub fn close(self, result: Result<()>) -> Result<()> {
        self.file.close(result)
    }
}

impl Target {
    /// Writes puzzles of one kind, as lines unless it asks otherwise. `solutions` is empty, or has a
    /// grid of the same shape for each.
    pub fn write_puzzles(&self, puzzles: &[AnyGrid], solutions: &[AnyGrid]) -> Result<()> {
        let kind = puzzles.first().map_or(PuzzleKind::NINE, AnyGrid::kind);
        if !solutions.is_empty() && solutions.len() != puzzles.len() {
            return Err(Error::invalid("each puzzle needs one solution"));
        }
        if puzzles.iter().any(|it| it.kind() != kind)
            || solutions.iter().any(|it| it.shape() != kind.shape())
        {
            return Err(Error::invalid("one file holds one kind of puzzle"));
        }
        let mut file = PuzzleFile::open(self, kind, !solutions.is_empty())?;
        let record = |index| (&puzzles[index], solutions.get(index));
        let mut starts = (0..puzzles.len()).step_by(BATCH);
        let result =
            starts.try_for_each(|start| file.write((start..puzzles.len()).take(BATCH).map(record)));
        file.close(result)
    }
}
