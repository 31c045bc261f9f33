//! `hint`: the next digit, and why.

mod by_unit;
mod text;

pub use text::text;

use crate::logic::{Board, Step, Technique, easiest_step};
use crate::puzzle::units::{CellName, CellSet, Unit, members};
use crate::puzzle::{Grid, Puzzle};
use crate::results::Status;
use crate::solver::{Limits, Simd, Solver};
use crate::support::machine::SimdLevel;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy)]
pub enum Method {
    /// The easiest human step.
    Easiest,
    /// All completions of each unit of one kind.
    ByUnit(fn(usize) -> Unit),
}

#[derive(Serialize)]
pub struct Hint {
    pub puzzle: Grid,
    pub status: Status,
    /// What the user must know before any step.
    pub warning: Option<String>,
    pub steps: Vec<Move>,
    /// Why the steps end, if the board is not full after them, or there are none.
    pub note: Option<String>,
    /// The board after the steps.
    pub board: Grid,
    /// By cell, for the board before the steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<Vec<usize>>>,
}

/// A step as users get it.
#[derive(Serialize)]
pub struct Move {
    pub technique: &'static str,
    pub rating: Option<f64>,
    pub explanation: String,
    #[serde(serialize_with = "as_names")]
    pub cells: CellSet,
    pub eliminations: Vec<Mark>,
    pub placement: Option<Mark>,
}

#[derive(Clone, Serialize)]
pub struct Mark {
    pub cell: String,
    pub row: usize,
    pub column: usize,
    pub digit: usize,
}

impl Mark {
    /// `digit` counts from 0.
    fn new((cell, digit): (usize, usize)) -> Self {
        Self {
            cell: CellName(cell).to_string(),
            row: cell / 9 + 1,
            column: cell % 9 + 1,
            digit: digit + 1,
        }
    }

    fn index(&self) -> usize {
        (self.row - 1) * 9 + self.column - 1
    }
}

fn as_names<S: Serializer>(cells: &CellSet, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(members(*cells).map(|cell| CellName(cell).to_string()))
}

type Reasoned = (&'static Technique, Step);

impl Move {
    fn of((technique, step): &Reasoned) -> Self {
        let marks = (0..9).flat_map(|digit| {
            members(step.eliminations[digit]).map(move |cell| Mark::new((cell, digit)))
        });
        Self {
            technique: technique.name,
            rating: Some(f64::from(technique.rating.0) / 10.0),
            explanation: (technique.explain)(step),
            cells: step.cells,
            eliminations: marks.collect(),
            placement: step.placement.map(Mark::new),
        }
    }

    fn placing(
        technique: &'static str,
        explanation: String,
        cells: CellSet,
        placement: (usize, usize),
    ) -> Self {
        Self {
            technique,
            rating: None,
            explanation,
            cells,
            eliminations: Vec::new(),
            placement: Some(Mark::new(placement)),
        }
    }
}

/// The steps to the next digit, or with `whole_path` to the end.
pub fn hint(grid: Grid, method: Method, whole_path: bool, with_candidates: bool) -> Hint {
    let mut hint = Hint {
        puzzle: grid,
        status: Status::Conflict,
        warning: None,
        steps: Vec::new(),
        note: None,
        board: grid,
        candidates: None,
    };
    let Ok(puzzle) = Puzzle::new(grid) else {
        let clashes: Vec<_> = grid
            .conflicts()
            .take(5)
            .map(|clash| clash.to_string())
            .collect();
        return Hint {
            warning: Some(format!(
                "This board has clashing digits: {}.",
                clashes.join("; ")
            )),
            ..hint
        };
    };
    let (outcome, mut board) = (
        Simd::new(SimdLevel::best()).solve(&puzzle, &Limits::default()),
        Board::new(&puzzle),
    );
    hint.status = Status::of(&outcome);
    let digits = |cell| {
        members(board.candidates(cell))
            .map(|digit| digit + 1)
            .collect()
    };
    hint.candidates = with_candidates.then(|| (0..81).map(digits).collect());
    let Some(solution) = outcome.first else {
        return Hint {
            warning: Some(
                "This board has no solution: no digits clash yet, but one of them is wrong.".into(),
            ),
            ..hint
        };
    };
    let is_unique = hint.status == Status::Unique;
    hint.warning = (!is_unique)
        .then(|| "This board has more than one solution, so logic alone cannot finish it.".into());
    hint.note = board
        .is_full()
        .then(|| "This board is complete and correct.".into());
    while !board.is_full() && (whole_path || hint.steps.is_empty()) {
        let moves = match method {
            Method::Easiest => easiest_moves(&mut board, whole_path, &solution, is_unique),
            Method::ByUnit(kind) => match by_unit::find(&board, kind) {
                Ok(found) => vec![found],
                Err(note) => {
                    hint.note = Some(note);
                    break;
                }
            },
        };
        moves
            .iter()
            .filter_map(|step| step.placement.as_ref())
            .for_each(|mark| board.place(mark.index(), mark.digit - 1));
        hint.steps.extend(moves);
    }
    Hint {
        board: board.grid,
        ..hint
    }
}

/// The steps up to the next digit, which is left to be placed. On a whole path every elimination is shown and
/// stays made, as in a rating.
fn easiest_moves(
    board: &mut Board,
    whole_path: bool,
    solution: &Grid,
    is_unique: bool,
) -> Vec<Move> {
    let (start, mut steps) = (board.clone(), Vec::new());
    while let Some((technique, step)) = easiest_step(board) {
        steps.push((technique, step.clone()));
        if step.placement.is_some() {
            return if whole_path {
                steps
            } else {
                only_needed(&start, steps)
            }
            .iter()
            .map(Move::of)
            .collect();
        }
        board.apply(&step);
    }
    let open = (0..81).filter(|&cell| board.grid.0[cell] == 0);
    let cell = open
        .min_by_key(|&cell| board.candidates(cell).count_ones())
        .unwrap_or(0);
    let source = if is_unique {
        "the solution"
    } else {
        "one of the solutions"
    };
    let explanation = format!(
        "No technique up to the XYZ-wing leads to a digit here. This one is not reasoned: it is taken from {source}."
    );
    let taken = Move::placing(
        "from the solution",
        explanation,
        0,
        (cell, usize::from(solution.0[cell] - 1)),
    );
    steps
        .iter()
        .filter(|_| whole_path)
        .map(Move::of)
        .chain([taken])
        .collect()
}

/// Drops each elimination without which the later steps still hold.
fn only_needed(start: &Board, mut steps: Vec<Reasoned>) -> Vec<Reasoned> {
    let replay = |steps: &mut dyn Iterator<Item = &Reasoned>| -> Option<Vec<Reasoned>> {
        let mut board = start.clone();
        let again = |(technique, old): &Reasoned| {
            let is_same = |new: &Step| {
                (new.cells, new.digits, &new.units, new.placement)
                    == (old.cells, old.digits, &old.units, old.placement)
            };
            let step = (technique.find)(&board, &is_same)?;
            board.apply(&step);
            Some((*technique, step))
        };
        steps.map(again).collect()
    };
    for skipped in (0..steps.len() - 1).rev() {
        let fewer = replay(&mut steps[..skipped].iter().chain(&steps[skipped + 1..]));
        steps = fewer.unwrap_or(steps);
    }
    steps
}
