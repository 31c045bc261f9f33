//! The fields of a record that stop being true when its puzzle changes.

use super::column::{AddedColumn, PuzzleFacts};
use crate::grid::AnyGrid;
use crate::input::{Datum, RecordField, Role};

/// Other names for the number of clues, and for that of blanks.
const CLUE_COUNTS: [&str; 5] = ["givens", "num_clues", "n_clues", "clue_count", "num_givens"];
const BLANK_COUNTS: [&str; 5] = ["blanks", "missing", "empty", "num_empty", "empty_cells"];
/// Measures of difficulty that are someone else's.
const FOREIGN_MEASURES: [&str; 3] = ["difficulty", "level", "grade"];

/// A puzzle before and after it was changed.
pub struct PuzzleChange<'a> {
    pub old: &'a PuzzleFacts<'a>,
    pub new: &'a PuzzleFacts<'a>,
}

impl PuzzleChange<'_> {
    /// What is to replace a field, if that is no longer true. It is empty if the field is on a scale
    /// of its own.
    pub fn refreshed(&self, field: &RecordField<'_>) -> Option<RecordField<'static>> {
        if field.role != Role::Other || field.is_empty() {
            return None;
        }
        let datum = self.refreshed_datum(&field.name.to_lowercase(), &field.datum.text())?;
        // A field that has the old puzzle's text moves with that, unless it is written again.
        let is_puzzle = matches!(&datum, Datum::Grid(grid) if grid == self.old.grid);
        let is_same = datum.text() == field.datum.text() && !is_puzzle;
        (!is_same).then(|| RecordField::new(field.name.to_string(), Role::Other, datum))
    }

    fn refreshed_datum(&self, name: &str, text: &str) -> Option<Datum<'static>> {
        let (old, new) = (self.old, self.new);
        if name == AddedColumn::Canonical.name() && old.agrees(AddedColumn::Canonical, text) {
            return new.value(AddedColumn::Canonical).or(Some(Datum::NOTHING));
        }
        if name == AddedColumn::Steps.name() && text.starts_with(r#"[{"technique":"#) {
            return new.value(AddedColumn::Steps).or(Some(Datum::NOTHING));
        }
        if old.grid.clues() == new.grid.clues() {
            return None;
        }
        let mut columns = AddedColumn::OF_THE_GIVENS.into_iter();
        if let Some(column) = columns.find(|column| column.name() == name) {
            let is_ours = column == AddedColumn::Clues || old.agrees(column, text);
            return new
                .value(column)
                .filter(|_| is_ours)
                .or(Some(Datum::NOTHING));
        }
        let blanks = |grid: &AnyGrid| grid.digits().len() - grid.clues();
        let recounted = |count: fn(&AnyGrid) -> usize| {
            (text.parse() == Ok(count(old.grid))).then(|| Datum::number(count(new.grid) as u64))
        };
        match name {
            _ if CLUE_COUNTS.contains(&name) => recounted(AnyGrid::clues),
            _ if BLANK_COUNTS.contains(&name) => recounted(blanks),
            _ if FOREIGN_MEASURES.contains(&name) => Some(Datum::NOTHING),
            _ if name == Role::Other.name() => Some(Datum::Text(self.refreshed_note(text).into())),
            _ => None,
        }
    }

    /// The words after a puzzle have no names, so they are known by what they say. A lone whole
    /// number could as well be an id, and stays.
    fn refreshed_note(&self, note: &str) -> String {
        let is_separator = |c: char| " ,;\t".contains(c);
        let mut columns = vec![AddedColumn::Canonical, AddedColumn::Rating];
        let column_of = |word: &str, columns: &[AddedColumn]| {
            let may_be = |column: AddedColumn| {
                (column == AddedColumn::Rating) == (word.len() < 8 && word.contains('.'))
            };
            let is_it = |column: &AddedColumn| {
                may_be(*column) && self.old.value(*column).is_some_and(|it| it.text() == word)
            };
            columns.iter().copied().find(is_it)
        };
        let is_ours = |word| word == "clues:" || column_of(word, &columns).is_some();
        if note.split(is_separator).any(is_ours) {
            columns.push(AddedColumn::Clues);
        }
        let mut refreshed = String::new();
        for piece in note.split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            let value = column_of(word, &columns).and_then(|column| self.new.value(column));
            refreshed += &value.as_ref().map_or(word.into(), Datum::text);
            refreshed += &piece[word.len()..];
        }
        refreshed
    }
}
