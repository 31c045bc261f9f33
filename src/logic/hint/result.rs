//! A hint as data, and as JSON.

use super::step::Step;
use crate::grid::units::{PEERS, members};
use crate::grid::{Grid, Pencilmarks, UnitKind};
use crate::logic::candidate::Candidate;
use crate::solver::Status;
use serde::ser::{Serialize, SerializeStruct, Serializer};

const CLASHES_NAMED: usize = 5;

/// The steps that [`hint`](super::hint()) or [`HintOptions::hint`](super::HintOptions::hint) found
/// for a board.
///
/// It displays as the command `hint` prints it, and serializes as its JSON.
#[derive(Clone, Debug)]
pub struct Hint {
    puzzle: Grid,
    status: Status,
    pub(super) steps: Vec<Step>,
    /// The kind of unit that gave no clue, if that ended the steps.
    pub(super) stuck_on: Option<UnitKind>,
    pub(super) board: Grid,
    /// For each cell of `puzzle`, a bit for each digit, with 1 lowest.
    pub(super) candidates: [u16; 81],
    pub(super) shows_candidates: bool,
    pub(super) shows_nested_chains: bool,
}

impl Hint {
    pub(super) fn without_steps(grid: &Grid, status: Status) -> Self {
        Self {
            puzzle: *grid,
            status,
            steps: Vec::new(),
            stuck_on: None,
            board: *grid,
            candidates: [0; 81],
            shows_candidates: false,
            shows_nested_chains: false,
        }
    }

    /// The board before the steps.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// Whether that board is unique, has multiple solutions, is unsolvable or has a conflict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A sentence on what is wrong with the board. `None` if it has exactly one solution.
    ///
    /// A board with clashing digits or no solution gets no steps. On one with several solutions, a
    /// digit that is not reasoned fits only some of them.
    pub fn warning(&self) -> Option<String> {
        match self.status {
            Status::Conflict => {
                let first_few = self.puzzle.conflicts().take(CLASHES_NAMED);
                let named: Vec<_> = first_few.map(|clash| clash.to_string()).collect();
                Some(format!(
                    "This board has clashing digits: {}.",
                    named.join("; ")
                ))
            }
            Status::Unsolvable => Some(
                "This board has no solution: no digits clash yet, but one of them is wrong.".into(),
            ),
            Status::Multiple => Some(
                "This board has more than one solution, so logic alone cannot finish it.".into(),
            ),
            _ => None,
        }
    }

    /// The steps in order. The last one places a digit.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The first digit that the steps place.
    pub fn placement(&self) -> Option<Candidate> {
        self.steps.iter().find_map(Step::placement)
    }

    /// A sentence on why the steps end early or there are none, unless the warning says so.
    pub fn note(&self) -> Option<String> {
        if self.status == Status::Unique && self.puzzle.clues() == 81 {
            return Some("This board is complete and correct.".into());
        }
        let units = match self.stuck_on? {
            UnitKind::Row => "rows",
            UnitKind::Column => "columns",
            UnitKind::Box => "boxes",
        };
        Some(format!(
            "The {units} give no clue: in each, every blank differs between the ways to complete it."
        ))
    }

    /// Whether its text leaves out the links of nested chains.
    pub fn hides_nested_chains(&self) -> bool {
        !self.shows_nested_chains && self.steps.iter().any(Step::has_nested_chains)
    }

    /// The board after the steps.
    pub fn board(&self) -> &Grid {
        &self.board
    }

    /// The pencilmarks after the steps: without the candidates that they eliminate, and those that
    /// their digits rule out.
    pub fn applied_to(&self, marks: &Pencilmarks) -> Pencilmarks {
        let bit = |candidate: Candidate| 1 << (candidate.digit() - 1);
        let mut candidates = *marks.candidates();
        for step in &self.steps {
            for &eliminated in step.eliminations() {
                candidates[eliminated.cell()] &= !bit(eliminated);
            }
            if let Some(placed) = step.placement() {
                for peer in members(PEERS[placed.cell()]) {
                    candidates[peer] &= !bit(placed);
                }
                candidates[placed.cell()] = bit(placed);
            }
        }
        Pencilmarks::new(candidates)
    }

    /// The digits that a cell's row, column and box, and any pencilmarks, leave it before the
    /// steps, lowest first. A filled cell has none, and nor has any cell of a board whose digits
    /// clash.
    ///
    /// # Panics
    ///
    /// If `cell`, an index in row order, is above 80.
    pub fn candidates(&self, cell: usize) -> Vec<u8> {
        let indexes = members(self.candidates[cell]);
        indexes.map(|index| index as u8 + 1).collect()
    }
}

impl Serialize for Hint {
    /// Scripts rely on the names and the order of these fields.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = 6 + usize::from(self.shows_candidates);
        let mut fields = serializer.serialize_struct("Hint", count)?;
        fields.serialize_field("puzzle", &self.puzzle)?;
        fields.serialize_field("status", &self.status)?;
        fields.serialize_field("warning", &self.warning())?;
        fields.serialize_field("steps", &self.steps)?;
        fields.serialize_field("note", &self.note())?;
        fields.serialize_field("board", &self.board)?;
        if self.shows_candidates {
            let candidates: Vec<_> = (0..81).map(|cell| self.candidates(cell)).collect();
            fields.serialize_field("candidates", &candidates)?;
        }
        fields.end()
    }
}
