//! The columns that `convert` can add, each of which says something about the puzzle.

use crate::grid::{AnyGrid, AnyPuzzle, Minlex};
use crate::input::Datum;
use crate::logic::rate::RateOptions;
use crate::logic::{Grade, HintOptions};
use crate::output::number_or_bound;
use crate::solver::{Limits, Status};
use std::cell::OnceCell;

/// A column that [`Collection::convert`](crate::Collection::convert) can add. It is about the puzzle
/// as that is written. The measures of difficulty are empty unless it has exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AddedColumn {
    /// Its [canonical form](crate::Canonical::grid).
    Canonical,
    /// Its number of [symmetries](crate::Canonical::symmetries).
    Symmetries,
    /// Its stored solution if that is right, and else its first. Empty if it has none.
    Solution,
    /// Its number of givens.
    Clues,
    /// Its [rating](Grade::rating).
    Rating,
    /// The [technique](Grade::technique) of its hardest step.
    Technique,
    /// The rating [up to its first digit](Grade::ep).
    Ep,
    /// The rating [of its first step](Grade::ed).
    Ed,
    /// Its [trial-and-error depth](Grade::depth).
    Depth,
    /// The size of its smallest [backdoor](Grade::backdoor).
    Backdoor,
    /// The [steps](crate::Hint::steps) of its whole solving path, as JSON.
    Steps,
}

impl AddedColumn {
    /// Those that change with the givens.
    pub(super) const OF_THE_GIVENS: [Self; 9] = [
        Self::Canonical,
        Self::Symmetries,
        Self::Clues,
        Self::Rating,
        Self::Technique,
        Self::Ep,
        Self::Ed,
        Self::Depth,
        Self::Backdoor,
    ];

    /// Its name in a header.
    pub fn name(self) -> &'static str {
        match self {
            Self::Canonical => "canonical",
            Self::Symmetries => "symmetries",
            Self::Solution => "solution",
            Self::Clues => "clues",
            Self::Rating => "rating",
            Self::Technique => "technique",
            Self::Ep => "ep",
            Self::Ed => "ed",
            Self::Depth => "depth",
            Self::Backdoor => "backdoor",
            Self::Steps => "steps",
        }
    }

    pub(super) fn needs_minlex(self) -> bool {
        matches!(self, Self::Canonical | Self::Symmetries)
    }

    pub(super) fn is_difficulty(self) -> bool {
        !self.needs_minlex() && !matches!(self, Self::Solution | Self::Clues)
    }
}

/// One puzzle, of which each costly fact is found when it is first asked for.
pub struct PuzzleFacts<'a> {
    pub grid: &'a AnyGrid,
    /// Verified.
    solution: Option<&'a AnyGrid>,
    is_unique: bool,
    rating: &'a RateOptions,
    limits: &'a Limits,
    grade: OnceCell<Option<Grade>>,
}

impl<'a> PuzzleFacts<'a> {
    pub fn new(
        grid: &'a AnyGrid,
        solution: Option<&'a AnyGrid>,
        is_unique: bool,
        rating: &'a RateOptions,
        limits: &'a Limits,
    ) -> Self {
        Self {
            grid,
            solution,
            is_unique,
            rating,
            limits,
            grade: OnceCell::new(),
        }
    }

    fn measure(&self, options: &RateOptions) -> Option<Grade> {
        let solution = self.solution.filter(|_| self.is_unique)?;
        options.rate_unique(&AnyPuzzle(self.grid.clone()), solution, self.limits)
    }

    pub fn grade(&self) -> Option<Grade> {
        *self.grade.get_or_init(|| self.measure(self.rating))
    }

    pub fn value(&self, column: AddedColumn) -> Option<Datum<'static>> {
        let minlex = || Minlex::of(self.grid);
        let by_trials = || RateOptions::default().full(false);
        Some(match column {
            AddedColumn::Canonical => Datum::Grid(minlex()?.grid),
            AddedColumn::Symmetries => Datum::number(minlex()?.symmetries.into()),
            AddedColumn::Solution => Datum::Grid(self.solution?.clone()),
            AddedColumn::Clues => Datum::number(self.grid.clues() as u64),
            AddedColumn::Rating => number_or_bound(self.grade()?.rating()),
            AddedColumn::Technique => Datum::Text(self.grade()?.technique()?.into()),
            AddedColumn::Ep => number_or_bound(self.grade()?.ep()?),
            AddedColumn::Ed => number_or_bound(self.grade()?.ed()?),
            AddedColumn::Depth => number_or_bound(self.measure(&by_trials().depth(true))?.depth()?),
            AddedColumn::Backdoor => {
                number_or_bound(self.measure(&by_trials().backdoor(true))?.backdoor()?)
            }
            AddedColumn::Steps => {
                let hint = HintOptions::default()
                    .whole_path(true)
                    .hint(self.grid, self.limits)
                    .ok();
                let hint = hint.filter(|it| it.status() == Status::Unique)?;
                Datum::Json(
                    serde_json::to_string(hint.steps())
                        .expect("all keys are text")
                        .into(),
                )
            }
        })
    }

    /// Whether a record's own field says what this column would, or nothing that it could contradict.
    pub fn agrees(&self, column: AddedColumn, text: &str) -> bool {
        let text = text.trim();
        let Some(value) = (!text.is_empty()).then(|| self.value(column)).flatten() else {
            return true;
        };
        if let Datum::Grid(grid) = &value {
            return AnyGrid::parse(grid.shape(), text).is_ok_and(|own| own == *grid);
        }
        let value = value.text();
        match (Span::of(text), Span::of(&value)) {
            (Some(own), Some(ours)) => own.least.max(ours.least) <= own.most.min(ours.most),
            _ => text == value,
        }
    }
}

/// The values that `7.2`, `>4.4` or `>=9.5` allows.
struct Span {
    least: f64,
    most: f64,
}

impl Span {
    fn of(text: &str) -> Option<Self> {
        let number = text.trim_start_matches(['>', '=']);
        let least = number.parse().ok()?;
        let most = if number == text { least } else { f64::INFINITY };
        Some(Self { least, most })
    }
}
