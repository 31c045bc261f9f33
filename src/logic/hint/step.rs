//! A step as a hint gives it.

use crate::grid::units::{CellSet, members};
use crate::logic::candidate::Candidate;
use crate::logic::link::{Chain, Link, serialize_cells, serialize_chains};
use crate::logic::rating::Rating;
use crate::logic::step_finder::Move;
use serde::{Serialize, Serializer};

/// One piece of reasoning, which places a digit or rules candidates out.
///
/// ```
/// let puzzle: sudoku_bench::Puzzle =
///     "1628574935341296787896435214753129869135867426287941353564782192419358678972613.4".parse()?;
/// let hint = sudoku_bench::hint(&puzzle);
/// let step = &hint.steps()[0];
/// assert_eq!(step.technique(), "last cell");
/// assert_eq!(step.explanation(), "r9c8 is the last blank of box 9, which lacks only 5.");
/// assert!(step.cells().contains(&79) && step.eliminations().is_empty());
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
// Scripts rely on the names and the order of the fields in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    technique: &'static str,
    #[serde(serialize_with = "serialize_rating")]
    rating: Option<Rating>,
    explanation: String,
    #[serde(serialize_with = "serialize_cells")]
    cells: Vec<usize>,
    eliminations: Vec<Candidate>,
    placement: Option<Candidate>,
    #[serde(serialize_with = "serialize_chains")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chains: Vec<Chain>,
}

impl Step {
    pub(super) fn explaining(made: &Move) -> Self {
        let technique = made.name();
        let rating = Some(made.rating());
        let placement = made.placement();
        match made {
            Move::Pattern(found) => Self {
                technique,
                rating,
                explanation: (found.technique.explain)(&found.deduction),
                cells: members(found.deduction.cells).collect(),
                eliminations: candidates_in(found.deduction.eliminations),
                placement,
                chains: Vec::new(),
            },
            Move::Inferred(inference) => Self {
                technique,
                rating,
                explanation: inference.explanation(),
                cells: members(inference.cells).collect(),
                eliminations: candidates_in(inference.eliminations),
                placement,
                chains: inference.chains.clone(),
            },
        }
    }

    /// A digit that is placed by some means that is not on the scale.
    pub(super) fn unrated(
        technique: &'static str,
        explanation: String,
        cells: CellSet,
        placement: Candidate,
    ) -> Self {
        Self {
            technique,
            rating: None,
            explanation,
            cells: members(cells).collect(),
            eliminations: Vec::new(),
            placement: Some(placement),
            chains: Vec::new(),
        }
    }

    /// The name of the technique, such as `naked pair`.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// How hard the step is. `None` if it lists the completions of a unit, or takes its digit from
    /// the solution.
    pub fn rating(&self) -> Option<Rating> {
        self.rating
    }

    /// The reasoning in English, for people to read. Its wording may change between releases.
    pub fn explanation(&self) -> &str {
        &self.explanation
    }

    /// The cells that the reasoning is about, as indexes in row order.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The candidates that the step rules out, by digit and then by cell.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// The digit that the step places, if it places one.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The chains that prove the step, link by link. Other techniques have none.
    ///
    /// A single chain shows that its assumption ends in a contradiction. Of several, each follows
    /// one case, and the step draws the conclusion that holds in them all.
    pub fn chains(&self) -> &[Vec<Link>] {
        &self.chains
    }

    pub(super) fn has_nested_chains(&self) -> bool {
        let mut links = self.chains.iter().flatten();
        links.any(|link| !link.chains().is_empty())
    }
}

/// `marks` has the cells of each digit.
fn candidates_in(marks: [CellSet; 9]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (digit, cells) in marks.into_iter().enumerate() {
        candidates.extend(members(cells).map(|cell| Candidate::new(cell, digit)));
    }
    candidates
}

/// Writes a rating as a number, such as 2.6.
fn serialize_rating<S: Serializer>(
    rating: &Option<Rating>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let tenths = rating.and_then(Rating::tenths);
    tenths
        .map(|tenths| f64::from(tenths) / 10.0)
        .serialize(serializer)
}
