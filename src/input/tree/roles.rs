//! Which of a record's named fields is the puzzle, and which its solution.

use crate::error::Setting;
use crate::grid::AnyGrid;
use crate::input::cause::Cause;
use crate::input::cells::grid::is_full;
use crate::input::options::Wanted;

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

/// From the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Other,
    FullGrid,
    /// A grid with blanks, or a damaged one.
    Puzzle,
}

impl Holds {
    pub fn of(grid: &Result<AnyGrid, Cause>) -> Self {
        match grid {
            Ok(grid) if is_full(grid) => Self::FullGrid,
            _ => Self::Puzzle,
        }
    }

    /// What a field holds in most of the records where it holds a grid at all.
    pub fn mostly(held: &[Self]) -> Self {
        let count = |wanted: Self| held.iter().filter(|&&holds| holds == wanted).count();
        match (count(Self::Puzzle), count(Self::FullGrid)) {
            (0, 0) => Self::Other,
            (puzzles, full) if full > puzzles => Self::FullGrid,
            _ => Self::Puzzle,
        }
    }
}

#[derive(Clone)]
pub struct NamedField {
    /// Empty if it has none.
    pub name: String,
    /// The name, after those of the fields that it is nested in.
    pub path: String,
    pub holds: Holds,
}

impl NamedField {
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

fn is_one_of(name: &str, names: &[&str]) -> bool {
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

/// The same for the name of a variable or of one key among many, such as `solution_2`.
pub fn starts_like_solution(name: &str) -> bool {
    names_a_solution(name.trim_end_matches(|sign: char| !sign.is_alphabetic()))
}

/// The fields that have the best claim to be the puzzle. There is one at least.
pub fn contenders(fields: &[NamedField], wanted: &Wanted) -> Result<Vec<usize>, Cause> {
    if let Some(wanted) = &wanted.puzzle {
        return find_wanted(fields, wanted);
    }
    let solutions = match &wanted.solution {
        Some(wanted) => find_wanted(fields, wanted)?,
        None => Vec::new(),
    };
    let has_one_name = fields.iter().filter(|it| !it.name.is_empty()).count() == 1;
    for claim in PuzzleClaim::SUREST_FIRST {
        let mut found: Vec<_> = (0..fields.len())
            .filter(|index| {
                solutions.binary_search(index).is_err()
                    && claim.is_shown_by(&fields[*index], has_one_name)
            })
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
pub fn only(fields: &[NamedField], contenders: &[usize]) -> Result<usize, Cause> {
    if let [only] = *contenders {
        return Ok(only);
    }
    let names = listed(fields, contenders.iter().copied());
    Err(Cause::with_remedy(
        format!("{names} all hold puzzles; choose one"),
        Setting::Column,
    ))
}

pub fn solution_of(
    fields: &[NamedField],
    puzzle: usize,
    wanted: &Wanted,
) -> Result<Option<usize>, Cause> {
    let solution = match &wanted.solution {
        Some(wanted) => find_wanted(fields, wanted)?.first().copied(),
        None => find_solution(fields, puzzle),
    };
    if solution == Some(puzzle) {
        let field = listed(fields, [puzzle]);
        return Err(format!("{field} cannot hold both the puzzles and their solutions").into());
    }
    Ok(solution)
}

/// The first field with this path, or else those with this name, or else the one with this number.
fn find_wanted(fields: &[NamedField], wanted: &str) -> Result<Vec<usize>, Cause> {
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
enum PuzzleClaim {
    GridWithPuzzleName,
    BlanksWithLooseName,
    BlanksWithoutSolutionName,
    PuzzleName,
    GridWithoutSolutionName,
    /// With one name in the whole record, even a "solution" is all there is to read.
    GridWhereOneFieldIsNamed,
}

impl PuzzleClaim {
    const SUREST_FIRST: [Self; 6] = [
        Self::GridWithPuzzleName,
        Self::BlanksWithLooseName,
        Self::BlanksWithoutSolutionName,
        Self::PuzzleName,
        Self::GridWithoutSolutionName,
        Self::GridWhereOneFieldIsNamed,
    ];

    fn is_shown_by(self, field: &NamedField, has_one_name: bool) -> bool {
        let has_blanks = field.holds == Holds::Puzzle;
        match self {
            Self::GridWithPuzzleName => field.holds_grid() && field.is_named(&PUZZLE_NAMES),
            Self::BlanksWithLooseName => has_blanks && field.is_named(&LOOSE_PUZZLE_NAMES),
            Self::BlanksWithoutSolutionName => has_blanks && !field.is_named(&SOLUTION_NAMES),
            Self::PuzzleName => field.is_named(&PUZZLE_NAMES),
            Self::GridWithoutSolutionName => field.holds_grid() && !field.is_named(&SOLUTION_NAMES),
            Self::GridWhereOneFieldIsNamed => field.holds_grid() && has_one_name,
        }
    }
}

fn find_solution(fields: &[NamedField], puzzle: usize) -> Option<usize> {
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
fn listed(fields: &[NamedField], indexes: impl IntoIterator<Item = usize>) -> String {
    let label = |index: usize| match &fields[index] {
        NamedField { name, path, .. } if name.is_empty() && !path.contains('.') => path.clone(),
        NamedField { path, .. } => format!("'{path}'"),
    };
    let labels: Vec<_> = indexes.into_iter().take(MAX_LISTED).map(label).collect();
    labels.join(", ")
}
