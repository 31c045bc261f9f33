//! A record as named fields, whatever its form, so that it can be written in another.

use crate::grid::AnyGrid;
use crate::grid::notation::{Notation, is_missing};
use crate::grid::spelling::SpellingSearch;
use crate::input::text::words;
use std::borrow::Cow;

/// The solution stored beside a puzzle, or why that cannot be read.
pub type Stored = Box<Result<AnyGrid, String>>;

/// A record that is not malformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub grid: AnyGrid,
    pub solution: Option<Stored>,
}

impl Decoded {
    /// The stored solution, unchecked, if there is one and it is a grid.
    pub fn readable_solution(&self) -> Option<&AnyGrid> {
        self.solution.as_deref()?.as_ref().ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    Solution,
    Other,
}

impl Role {
    /// Of a field that has none of its own.
    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Solution => "solution",
            Self::Other => "note",
        }
    }
}

/// What a field holds.
#[derive(Clone, Debug)]
pub enum Datum<'a> {
    Grid(AnyGrid),
    Text(Cow<'a, str>),
    /// Text from a table, which a spreadsheet will take as it always has.
    Cell(Cow<'a, str>),
    /// Any value, with every digit of its numbers.
    Json(Cow<'a, str>),
}

impl Datum<'_> {
    pub const NOTHING: Self = Self::Json(Cow::Borrowed("null"));

    pub fn number(number: u64) -> Self {
        Self::Json(number.to_string().into())
    }

    /// A string without its quotes, and nothing for `null`.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Grid(grid) => grid.to_string().into(),
            Self::Json(json) if json == "null" => Cow::default(),
            Self::Json(json) if json.starts_with('"') => {
                serde_json::from_str::<String>(json).map_or(Cow::from(&**json), Cow::from)
            }
            Self::Text(text) | Self::Cell(text) | Self::Json(text) => Cow::from(&**text),
        }
    }
}

/// A grid may also take a field for each of its cells, and all of those then have its role.
#[derive(Clone, Debug)]
pub struct RecordField<'a> {
    pub name: Cow<'a, str>,
    pub role: Role,
    pub datum: Datum<'a>,
    /// It only repeats a grid that lies inside another field.
    pub is_nested: bool,
}

impl<'a> RecordField<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, role: Role, datum: Datum<'a>) -> Self {
        Self {
            name: name.into(),
            role,
            datum,
            is_nested: false,
        }
    }

    pub fn of_grid(role: Role, grid: &AnyGrid) -> Self {
        Self::new(role.name(), role, Datum::Grid(grid.clone()))
    }

    /// The fields of a row that is about a puzzle, and no record of one.
    pub fn named<const N: usize>(names: [&'a str; N], data: [Datum<'a>; N]) -> Vec<Self> {
        let fields = names.into_iter().zip(data);
        fields
            .map(|(name, datum)| Self::new(name, Role::Other, datum))
            .collect()
    }

    pub fn is_empty(&self) -> bool {
        !matches!(self.datum, Datum::Grid(_)) && self.datum.text().is_empty()
    }

    /// The pieces that say anything, as one note.
    pub fn note<'t>(pieces: impl IntoIterator<Item = &'t [u8]>) -> Option<Self> {
        let is_edge = |c: char| c.is_whitespace() || ",;:|#\"\u{feff}".contains(c);
        let mut note = String::new();
        for piece in pieces.into_iter().map(String::from_utf8_lossy) {
            if piece.chars().any(|c| c.is_alphanumeric() || !c.is_ascii()) {
                note += if note.is_empty() { "" } else { " " };
                note += piece.trim_matches(is_edge);
            }
        }
        let name = Role::Other.name();
        (!note.is_empty()).then(|| Self::new(name, Role::Other, Datum::Text(note.into())))
    }
}

/// The name of a field that has none, by its place from 0.
pub fn numbered_name(place: usize) -> String {
    format!("column{}", place + 1)
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is not taken.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut free = name.to_owned();
    let mut number = 1;
    while is_taken(&free) {
        number += 1;
        free = format!("{name}_{number}");
    }
    free
}

/// The fields of a line: its grids, and the rest of it as a note.
pub fn of_line(text: &[u8], record: &Decoded, notation: &Notation) -> Vec<RecordField<'static>> {
    let mut fields = vec![RecordField::of_grid(Role::Puzzle, &record.grid)];
    if text.len() == notation.cells() {
        return fields;
    }
    let mut finder = SpellingSearch::new(text, notation);
    finder.find(&record.grid);
    if let Some(solution) = record.readable_solution() {
        finder.find(solution);
        fields.push(RecordField::of_grid(Role::Solution, solution));
    }
    fields.extend(RecordField::note(finder.rest()));
    fields
}

/// What the fields of the puzzle and its solution are called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Own,
    /// By their roles, so that the records of unlike inputs line up.
    ByRole,
}

/// Gives the puzzle and its solution one field each, which holds nothing but the grid.
pub fn tidy(fields: &mut Vec<RecordField<'_>>, record: &Decoded, naming: Naming) {
    put_grid(fields, Role::Puzzle, &record.grid, naming);
    match (&record.solution, record.readable_solution()) {
        (_, Some(solution)) => put_grid(fields, Role::Solution, solution, naming),
        (Some(_), None) => demote(fields, Role::Solution),
        // An empty field must not make a column of its own, under the name that it came with.
        (None, None) if naming == Naming::ByRole => {
            fields.retain(|field| field.role != Role::Solution);
        }
        (None, None) => fields.retain(|field| !field.is_nested),
    }
}

fn demote(fields: &mut Vec<RecordField<'_>>, role: Role) {
    fields.retain(|field| !(field.role == role && field.is_nested));
    for field in fields.iter_mut().filter(|field| field.role == role) {
        field.role = Role::Other;
    }
}

fn put_grid(fields: &mut Vec<RecordField<'_>>, role: Role, grid: &AnyGrid, naming: Naming) {
    let mut tidied = RecordField::of_grid(role, grid);
    let Some(place) = fields.iter().position(|field| field.role == role) else {
        return fields.push(tidied);
    };
    let first = &mut fields[place];
    let is_prose = !first.is_nested && has_prose(&first.datum, grid);
    if is_prose {
        first.role = Role::Other;
    }
    let is_single = !fields[place + 1..].iter().any(|field| field.role == role);
    if naming == Naming::Own && is_single && !is_prose {
        tidied.name = fields[place].name.clone();
    }
    fields.retain(|field| field.role != role);
    if let Some(namesake) = fields.iter().position(|field| field.name == tidied.name) {
        let is_taken = |name: &str| fields.iter().any(|field| field.name == name);
        fields[namesake].name = free_name(&tidied.name, is_taken).into();
    }
    fields.insert(place, tidied);
}

/// Whether words would be lost if only the grid were kept.
fn has_prose(datum: &Datum<'_>, grid: &AnyGrid) -> bool {
    // Beyond 9x9, letters are symbols, and a word of them is a row or the whole grid.
    let is_cells = |word: &[u8]| grid.side() > 9 && word.len().is_multiple_of(grid.side());
    let is_word = |word: &[u8]| {
        let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic());
        letters.filter(|letter| !b"xX".contains(letter)).count() > 1
            && !is_cells(word)
            && !is_missing(word)
    };
    !matches!(datum, Datum::Grid(_)) && words(datum.text().as_bytes()).any(is_word)
}
