//! How a sample reads in one form.

use crate::grid::{AnyGrid, PuzzleKind};
use crate::input::cells::diagnosis::LONE_SOLUTION;
use crate::input::cells::grid::{Parsed, is_full};
use crate::input::options::Format;
use crate::input::record::form::{Form, JsonRewrite};
use crate::input::record::pairs::{is_meant_to_solve, paired};
use crate::input::record::split::{RecordSpan, Sample};

pub enum TrialOutcome {
    Read(Box<Trial>),
    Rewrite(JsonRewrite),
    /// Only a larger sample can tell.
    NeedsMore,
}

pub struct Trial {
    pub form: Form,
    pub records: Vec<Tried>,
    pub skipped: u64,
}

pub struct Tried {
    pub span: RecordSpan,
    /// `None` if it is malformed.
    pub parsed: Option<Parsed>,
}

impl Trial {
    pub fn of(form: Form, sample: Sample<'_>) -> Self {
        let cuts = form.cut(sample);
        let records = cuts.spans.into_iter().map(|span| Tried {
            parsed: match span.fault {
                Some(_) => None,
                None => form.decoder.decode(&sample.text[span.bytes.clone()]).ok(),
            },
            span,
        });
        Self {
            records: records.collect(),
            skipped: cuts.skipped,
            form,
        }
    }

    /// Those of the records that are not malformed.
    pub fn grids(&self) -> impl Iterator<Item = &AnyGrid> {
        self.records
            .iter()
            .filter_map(|record| Some(&record.parsed.as_ref()?.grid))
    }

    pub fn whole(&self) -> usize {
        self.grids().count()
    }

    pub fn sound(&self) -> usize {
        self.grids().filter(|grid| !grid.has_clash()).count()
    }

    /// The grids with blanks, or else the full ones. A format that takes solutions for records
    /// gains nothing by that.
    pub fn puzzles_found(&self) -> (usize, usize) {
        match self.grids().filter(|grid| !is_full(grid)).count() {
            0 => (0, self.whole()),
            puzzles => (puzzles, 0),
        }
    }

    pub fn kind(&self) -> PuzzleKind {
        let mut kinds = self.grids().map(AnyGrid::kind);
        let pencilmarks = kinds.find(|&kind| kind == PuzzleKind::Pencilmarks);
        pencilmarks.unwrap_or(PuzzleKind::Givens(self.form.notation.shape()))
    }

    /// Takes the solutions as stored ones, if half of the puzzles are followed by their own, or a key
    /// names one so. The rows of tables and the elements of XML have fields for that.
    pub fn with_pairs(self, sample: Sample<'_>) -> Self {
        let is_pair = |two: &&[Tried]| match (&two[0].parsed, &two[1].parsed) {
            (Some(puzzle), Some(next)) => {
                puzzle.solution.is_none() && is_meant_to_solve(&next.grid, &puzzle.grid)
            }
            _ => false,
        };
        let pairs = self.records.windows(2).filter(is_pair).count();
        let is_named = |record: &Tried| {
            record
                .span
                .fault
                .as_ref()
                .is_some_and(|it| **it == LONE_SOLUTION)
        };
        let has_pairs =
            pairs > 0 && pairs * 2 >= self.puzzles_found().0 || self.records.iter().any(is_named);
        let has_fields = self.form.expects_solutions
            || matches!(self.form.format, Format::Csv | Format::Xml | Format::Sql);
        if has_pairs && !has_fields {
            return Self::of(paired(self.form), sample);
        }
        self
    }
}
