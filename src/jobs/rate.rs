//! Rates the difficulty of every record of a collection.

use crate::engine::collection::{Collection, Examiner, Totals};
use crate::engine::guarded::Guarded;
use crate::engine::verdict::{Decided, Verdict};
use crate::logic::{Board, Grade, grade_from};
use crate::puzzle::{PuzzleKind, Shape};
use crate::results::Status;
use crate::support::error::Result;

impl Collection {
    /// Passes each record's verdict and grade to `visit`, in input order. Only a puzzle that is
    /// known to be unique has a grade, so the limits must count to at least two solutions.
    /// Pencilmarks are rated from their candidates, and other sizes are refused.
    ///
    /// ```
    /// let mut ratings = Vec::new();
    /// sudoku_bench::Collection::new(["wikipedia", "escargot"])?.rate(|_, grade| {
    ///     ratings.extend(grade.map(|grade| grade.rating().to_string()));
    /// })?;
    /// assert_eq!(ratings, ["1.2", ">4.4"]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn rate(&self, mut visit: impl FnMut(Verdict, Option<Grade>) + Send) -> Result<Totals> {
        let mut totals = Totals::default();
        self.visit(&Rate, &mut totals, |verdict, grade| {
            visit(verdict, grade);
            Ok(())
        })?;
        Ok(totals)
    }
}

pub(crate) struct Rate;

impl Examiner for Rate {
    type Extra = Option<Grade>;

    fn refusal(&self, kind: PuzzleKind) -> Option<&'static str> {
        (kind.shape() != Shape::NINE).then_some("ratings are for 9x9 puzzles only")
    }

    fn examine(&self, record: &mut Decided, _: &mut Guarded, _: bool) -> Option<Grade> {
        if record.result.status != Status::Unique {
            return None;
        }
        Board::of(record.puzzle?).map(grade_from)
    }
}
