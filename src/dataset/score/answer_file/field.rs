//! Which field of a file holds the answers.
//!
//! A data set's own solutions often stand beside a model's, and grading those would give 100%. So
//! fields are only ever ruled out, and if two remain the user must choose.

use super::record::{AnswerField, AnswerRecord};
use crate::grid::notation::Notation;
use crate::input::{may_name_a_puzzle, names_a_solution};
use crate::text::listed;
use std::collections::HashMap;

/// Paths that differ from record to record must not fill the memory.
const MAX_PATHS: usize = 10_000;

const PROMPT_NAMES: [&str; 4] = ["prompt", "user", "human", "system"];
const REPLY_NAMES: [&str; 6] = [
    "response",
    "reply",
    "prediction",
    "pred",
    "completion",
    "output",
];

/// Whether a field is the puzzle, or the words that it was asked in.
pub fn is_question(path: &str) -> bool {
    let steps: Vec<_> = path.split('.').map(str::to_lowercase).collect();
    steps.iter().any(|step| PROMPT_NAMES.contains(&&**step))
        || steps
            .last()
            .is_some_and(|name| may_name_a_puzzle(name) && !is_vague(name))
}

/// These may as well name an answer.
fn is_vague(name: &str) -> bool {
    ["value", "grid", "grids", "board", "boards"].contains(&name)
}

/// Whether a word shows its line to be a header.
pub fn is_known_name(name: &str) -> bool {
    let name = name.to_lowercase();
    is_question(&name) || names_a_solution(&name) || REPLY_NAMES.contains(&&*name)
}

/// How a record gives its answer.
#[derive(Clone)]
pub enum AnswerPlace {
    /// Empty for records that have no fields.
    Path(String),
    /// A field for each cell, perhaps after an index.
    Cells(usize),
}

impl AnswerPlace {
    pub fn answer(&self, record: AnswerRecord) -> String {
        match self {
            Self::Path(path) => record.into_text(path),
            Self::Cells(cells) => {
                let fields = &record.fields[record.fields.len().saturating_sub(*cells)..];
                let texts = fields
                    .iter()
                    .map(|it| if it.text.is_empty() { "0" } else { &it.text });
                format!("[{}]", Vec::from_iter(texts).join(","))
            }
        }
    }
}

/// The fields of all records, in the order in which they first come.
#[derive(Default)]
pub struct FieldSurvey {
    fields: Vec<SurveyedField>,
    places: HashMap<String, usize>,
    /// Whether a line is nothing but two full grids.
    has_unnamed_rivals: bool,
}

struct SurveyedField {
    path: String,
    has_numbers: bool,
    has_text: bool,
}

impl FieldSurvey {
    pub fn add(&mut self, record: &AnswerRecord, notation: &Notation) {
        for AnswerField { path, text } in &record.fields {
            if path.is_empty() {
                self.has_unnamed_rivals |= has_two_bare_grids(text, notation);
                continue;
            }
            if !self.places.contains_key(path) && self.fields.len() < MAX_PATHS {
                self.places.insert(path.clone(), self.fields.len());
                self.fields.push(SurveyedField {
                    path: path.clone(),
                    has_numbers: false,
                    has_text: false,
                });
            }
            if let Some(&place) = self.places.get(path).filter(|_| !text.is_empty()) {
                let is_number = is_number_or_flag(text, notation);
                self.fields[place].has_numbers |= is_number;
                self.fields[place].has_text |= !is_number;
            }
        }
    }

    /// The field with this path, or else with this name, or else with this number.
    pub fn named(&self, wanted: &str) -> Result<AnswerPlace, String> {
        let wanted = wanted.trim().to_lowercase();
        let paths = || self.fields.iter().map(|field| &field.path);
        let (start, end) = (format!("{wanted}."), format!(".{wanted}"));
        let mut found: Vec<_> = paths().filter(|it| it.to_lowercase() == wanted).collect();
        if found.is_empty() {
            let is_near = |path: String| path.starts_with(&start) || path.ends_with(&end);
            found.extend(paths().filter(|it| is_near(it.to_lowercase())));
        }
        if found.is_empty() {
            let place = wanted
                .parse::<usize>()
                .ok()
                .and_then(|it| it.checked_sub(1));
            found.extend(place.and_then(|place| paths().nth(place)));
        }
        match found[..] {
            [only] => Ok(AnswerPlace::Path(only.clone())),
            [] => Err(format!(
                "it has no column '{wanted}'; choose one of {}",
                quoted(paths())
            )),
            _ => Err(format!("{} could each be meant; choose one", quoted(found))),
        }
    }

    /// The one field that could hold answers.
    pub fn only(&self, notation: &Notation) -> Result<AnswerPlace, String> {
        let could_answer =
            |it: &&SurveyedField| !is_question(&it.path) && (it.has_text || !it.has_numbers);
        let paths: Vec<_> = self
            .fields
            .iter()
            .filter(could_answer)
            .map(|it| &it.path)
            .collect();
        let cells = notation.cells();
        match paths[..] {
            [] if self.has_unnamed_rivals => {
                Err("two columns could each hold the answers; choose one by its number".into())
            }
            [] if self.fields.is_empty() => Ok(AnswerPlace::Path(String::new())),
            [] if (cells..=cells + 1).contains(&self.fields.len()) => Ok(AnswerPlace::Cells(cells)),
            [] => Err("no field holds answers; name one".into()),
            [only] => Ok(AnswerPlace::Path(only.clone())),
            _ => Err(format!(
                "{} could each hold the answers; choose one",
                quoted(paths)
            )),
        }
    }
}

fn quoted<'a>(paths: impl IntoIterator<Item = &'a String>) -> String {
    listed(paths.into_iter().take(12).map(|path| format!("'{path}'")))
}

/// An id, a time or a score. A grid may be a number too, but a long one.
fn is_number_or_flag(text: &str, notation: &Notation) -> bool {
    let text = text.trim();
    let is_short = text.len() < notation.cells() || text.contains('.');
    is_short && text.parse::<f64>().is_ok_and(f64::is_finite)
        || ["true", "false"]
            .iter()
            .any(|flag| flag.eq_ignore_ascii_case(text))
}

fn has_two_bare_grids(line: &str, notation: &Notation) -> bool {
    if line.len() <= 2 * notation.cells() {
        return false;
    }
    let is_full = |word: &&str| {
        word.len() == notation.cells() && word.bytes().all(|sign| notation.cell(sign) > Some(0))
    };
    let words = line.trim().split([',', ';', '\t', ' ']);
    let mut words = words.skip_while(|word| !is_full(word));
    words.nth(1).is_some_and(|next| is_full(&next))
}
