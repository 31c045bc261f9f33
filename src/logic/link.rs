//! The links of a chain, as a hint gives them.

use super::candidate::Candidate;
use crate::grid::units::CellName;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// An assumption, and then what follows from it.
pub(super) type Chain = Vec<Link>;

/// The claim that a candidate is true or false, with its reason.
///
/// A chain is a list of links: the first is an assumption, and each other follows from earlier
/// ones.
///
/// ```
/// let puzzle: sudoku_bench::Puzzle =
///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..41.....7..7...3..".parse()?;
/// let hint = sudoku_bench::hint(&puzzle);
/// let links = &hint.steps()[0].chains()[0];
/// assert_eq!(links[0].rule(), "assumption");
/// assert!(links[1..].iter().all(|link| !link.premises().is_empty()));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
// Scripts rely on the names and the order of the fields in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    #[serde(flatten)]
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
    pub(super) rule: &'static str,
    pub(super) explanation: String,
    #[serde(serialize_with = "serialize_cells")]
    pub(super) cells: Vec<usize>,
    pub(super) premises: Vec<usize>,
    pub(super) contradicts: Option<usize>,
    #[serde(serialize_with = "serialize_chains")]
    pub(super) chains: Vec<Chain>,
}

impl Link {
    /// The candidate that the claim is about.
    pub fn candidate(&self) -> Candidate {
        self.candidate
    }

    /// Whether the claim is that the cell has the digit, rather than that it has not.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// `assumption`; `rival`, if a true candidate excludes this one; `last digit` of a cell;
    /// `last place` in a unit; or the name of a technique.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// The claim and its reason in English. Its wording may change between releases.
    pub fn explanation(&self) -> &str {
        &self.explanation
    }

    /// The cells that the rule is applied to, as indexes in row order. An assumption, a rival and
    /// a link with chains of its own have none.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The earlier links of the same chain that this one needs, by their places from 0.
    pub fn premises(&self) -> &[usize] {
        &self.premises
    }

    /// The place of the earlier link that claims the opposite, if one does.
    pub fn contradicts(&self) -> Option<usize> {
        self.contradicts
    }

    /// The chains that prove this link, in a nested chain. They take its premises as given.
    pub fn chains(&self) -> &[Vec<Link>] {
        &self.chains
    }
}

/// Writes each cell by its name, such as `r1c2`.
pub(super) fn serialize_cells<S: Serializer>(
    cells: &[usize],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|&cell| CellName(cell).to_string()))
}

/// Writes each chain as an object with the one key `links`.
pub(super) fn serialize_chains<S: Serializer>(
    chains: &[Chain],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        chains
            .iter()
            .map(|links| BTreeMap::from([("links", links)])),
    )
}
