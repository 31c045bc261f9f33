//! Which of a record's named fields is the puzzle, and which its solution.

use super::cause::Cause;
use super::notation::is_full;
use crate::error::Setting;
use crate::grid::AnyGrid;

const PUZZLE_NAMES: [&str; 7] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
];

/// These may as well name a number or a whole entry, so they count only on a field that holds a
/// grid.
const LOOSE_PUZZLE_NAMES: [&str; 12] = [
    "board", "boards", "grid", "grids", "sudoku", "sudokus", "input", "inputs", "givens", "clues",
    "start", "value",
];

const SOLUTION_NAMES: [&str; 7] = [
    "solution",
    "solutions",
    "answer",
    "answers",
    "solved",
    "output",
    "outputs",
];

/// The most fields that a message lists.
const MAX_LISTED: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// A grid with blanks, or a damaged one.
    Puzzle,
    FullGrid,
    Other,
}

impl Holds {
    pub fn of(grid: &Result<AnyGrid, Cause>) -> Self {
        match grid {
            Ok(grid) if is_full(grid) => Self::FullGrid,
            _ => Self::Puzzle,
        }
    }

    /// What a field holds in most of the records where it holds a grid at all.
    pub fn mostly(held: impl IntoIterator<Item = Self>) -> Self {
        let grids: Vec<_> = held
            .into_iter()
            .filter(|&holds| holds != Self::Other)
            .collect();
        let full = grids.iter().filter(|&&holds| holds == Self::FullGrid);
        if grids.is_empty() {
            Self::Other
        } else if full.count() * 2 > grids.len() {
            Self::FullGrid
        } else {
            Self::Puzzle
        }
    }
}

/// The user's choice of fields: each a name, a path like `metadata.puzzle`, or a number from 1.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub puzzle: Option<String>,
    pub solution: Option<String>,
    /// The solutions are someone's answers, and may be long prose.
    pub has_answers: bool,
}

impl Wanted {
    pub fn is_any(&self) -> bool {
        self.puzzle.is_some() || self.solution.is_some()
    }
}

#[derive(Clone)]
pub struct Field {
    /// Empty if it has none.
    pub name: String,
    /// The name, after those of the fields that it is nested in.
    pub path: String,
    pub holds: Holds,
}

impl Field {
    pub fn new(name: &str, holds: Holds) -> Self {
        Self {
            name: name.into(),
            path: name.into(),
            holds,
        }
    }

    pub fn holds_grid(&self) -> bool {
        self.holds != Holds::Other
    }

    fn is_named(&self, names: &[&str]) -> bool {
        is_one_of(&self.name, names)
    }
}

pub fn is_one_of(name: &str, names: &[&str]) -> bool {
    names
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name.trim()))
}

pub fn names_a_puzzle(name: &str) -> bool {
    is_one_of(name, &PUZZLE_NAMES)
}

/// Whether the name is that of a puzzle, if its field holds one.
pub fn may_name_a_puzzle(name: &str) -> bool {
    names_a_puzzle(name) || is_one_of(name, &LOOSE_PUZZLE_NAMES)
}

pub fn names_a_solution(name: &str) -> bool {
    is_one_of(name, &SOLUTION_NAMES)
}

/// Indexes of fields.
pub struct Roles {
    pub puzzle: usize,
    pub solution: Option<usize>,
}

/// The fields that have the best claim to be the puzzle. There is one at least.
pub fn contenders(fields: &[Field], wanted: &Wanted) -> Result<Vec<usize>, Cause> {
    if let Some(wanted) = &wanted.puzzle {
        return find_wanted(fields, wanted);
    }
    let solutions = match &wanted.solution {
        Some(wanted) => find_wanted(fields, wanted)?,
        None => Vec::new(),
    };
    for sign in Sign::SUREST_FIRST {
        let mut found: Vec<_> = (0..fields.len())
            .filter(|index| !solutions.contains(index) && sign.is_shown_by(&fields[*index], fields))
            .collect();
        // A canonical form is about a puzzle, wherever there is one beside it.
        let is_form = |&index: &usize| fields[index].is_named(&["canonical"]);
        if !found.iter().all(is_form) {
            found.retain(|index| !is_form(index));
        }
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Err(Cause::with_remedy(
        "no field holds a puzzle; name one",
        Setting::Column,
    ))
}

/// If several fields have an equal claim, nothing is guessed.
pub fn only(fields: &[Field], contenders: &[usize]) -> Result<usize, Cause> {
    if let [only] = *contenders {
        return Ok(only);
    }
    let names = listed(fields, contenders.iter().copied());
    Err(Cause::with_remedy(
        format!("{names} all hold puzzles; choose one"),
        Setting::Column,
    ))
}

pub fn with_solution(fields: &[Field], puzzle: usize, wanted: &Wanted) -> Result<Roles, Cause> {
    let solution = match &wanted.solution {
        Some(wanted) => find_wanted(fields, wanted)?.first().copied(),
        None => find_solution(fields, puzzle),
    };
    if solution == Some(puzzle) {
        let field = listed(fields, [puzzle]);
        return Err(format!("{field} cannot hold both the puzzles and their solutions").into());
    }
    Ok(Roles { puzzle, solution })
}

/// The first field with this path, or else those with this name, or else the one with this number.
pub fn find_wanted(fields: &[Field], wanted: &str) -> Result<Vec<usize>, Cause> {
    let names = [wanted.trim()];
    if let Some(index) = fields
        .iter()
        .position(|field| is_one_of(&field.path, &names))
    {
        return Ok(vec![index]);
    }
    let named: Vec<_> = (0..fields.len())
        .filter(|&index| fields[index].is_named(&names))
        .collect();
    if !named.is_empty() {
        return Ok(named);
    }
    if let Ok(number) = wanted.parse::<usize>()
        && (1..=fields.len()).contains(&number)
    {
        return Ok(vec![number - 1]);
    }
    let columns = listed(fields, 0..fields.len());
    Err(format!("there is no column '{wanted}'; the columns are {columns}").into())
}

/// A reason to take a field for the puzzle.
#[derive(Clone, Copy)]
enum Sign {
    GridWithPuzzleName,
    BlanksWithLooseName,
    BlanksWithoutSolutionName,
    PuzzleName,
    GridWithoutSolutionName,
    /// With one name in the whole record, even a "solution" is all there is to read.
    GridWhereOneFieldIsNamed,
}

impl Sign {
    const SUREST_FIRST: [Self; 6] = [
        Self::GridWithPuzzleName,
        Self::BlanksWithLooseName,
        Self::BlanksWithoutSolutionName,
        Self::PuzzleName,
        Self::GridWithoutSolutionName,
        Self::GridWhereOneFieldIsNamed,
    ];

    fn is_shown_by(self, field: &Field, all: &[Field]) -> bool {
        let has_blanks = field.holds == Holds::Puzzle;
        match self {
            Self::GridWithPuzzleName => field.holds_grid() && field.is_named(&PUZZLE_NAMES),
            Self::BlanksWithLooseName => has_blanks && field.is_named(&LOOSE_PUZZLE_NAMES),
            Self::BlanksWithoutSolutionName => has_blanks && !field.is_named(&SOLUTION_NAMES),
            Self::PuzzleName => field.is_named(&PUZZLE_NAMES),
            Self::GridWithoutSolutionName => field.holds_grid() && !field.is_named(&SOLUTION_NAMES),
            Self::GridWhereOneFieldIsNamed => {
                let named = all.iter().filter(|other| !other.name.is_empty());
                field.holds_grid() && named.take(2).count() == 1
            }
        }
    }
}

fn find_solution(fields: &[Field], puzzle: usize) -> Option<usize> {
    let others = (0..fields.len()).filter(|&index| index != puzzle);
    let grids: Vec<_> = others
        .clone()
        .filter(|&index| fields[index].holds_grid())
        .collect();
    if let Some(&named) = grids
        .iter()
        .find(|&&index| fields[index].is_named(&SOLUTION_NAMES))
    {
        return Some(named);
    }
    // Beside several puzzles, a full grid without a telling name could belong to any of them.
    if let [only] = grids[..]
        && fields[only].holds == Holds::FullGrid
    {
        return Some(only);
    }
    // A column may be empty in the first rows, or hold prose.
    let named = |name| {
        others
            .clone()
            .find(|&index| fields[index].is_named(&[name]))
    };
    named("solution").or_else(|| named("answer"))
}

/// Each field by its name, or else by its number.
fn listed(fields: &[Field], indexes: impl IntoIterator<Item = usize>) -> String {
    let label = |index: usize| match fields[index].path.as_str() {
        "" => (index + 1).to_string(),
        name => format!("'{name}'"),
    };
    let labels: Vec<_> = indexes.into_iter().take(MAX_LISTED).map(label).collect();
    labels.join(", ")
}
