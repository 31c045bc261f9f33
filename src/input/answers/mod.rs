//! Answers that were made elsewhere: one for each puzzle, in any words.
//!
//! Unlike a file of puzzles, a file of answers has no titles. Text without a grid is an answer too,
//! or all later ones would be held against the wrong puzzles.

mod field;
mod prose;
mod split;

pub use prose::grid_in;

use super::cause::Cause;
use super::csv_fields::{self, Dialect};
use super::detect;
use super::dialect::InputDialect;
use super::form::{Decode, Form, Frame, Parsed};
use super::notation::Notation;
use super::options::{Format, ReadOptions};
use super::sample::Sample;
use super::text::{has_line_end, trimmed};
use super::values::Value;
use super::values::look::Look;
use super::values::parse::{self, End};
use field::{AnswerField, Syntax};
use split::{ItemSplitter, LineSplitter};
use std::sync::Arc;

const LINES_TO_JUDGE: usize = 64;
const DELIMITERS: [u8; 3] = *b",\t;";

/// Says that an input holds answers.
#[derive(Clone, Debug)]
pub struct Answering {
    /// That of the puzzles.
    pub(super) notation: Notation,
    counts_blank_lines: bool,
}

impl ReadOptions {
    /// The options for the answers to puzzles that were read with these, perhaps in a named column.
    pub(crate) fn for_answers(
        &self,
        puzzles: &InputDialect,
        column: Option<&String>,
        counts_blank_lines: bool,
    ) -> Self {
        let mut options = Self {
            answering: Some(Answering {
                notation: puzzles.notation,
                counts_blank_lines,
            }),
            cancel: self.cancel.clone(),
            setting_name: self.setting_name,
            ..Self::default()
        };
        options.wanted.puzzle = column.cloned();
        options
    }
}

/// Each record decodes to the grid of its answer, unless it is of a form that stores one beside a
/// puzzle.
pub fn form(
    sample: Sample<'_>,
    options: &ReadOptions,
    answering: &Answering,
) -> Result<Form, Cause> {
    let notation = &answering.notation;
    let wanted = options.wanted.puzzle.as_deref();
    let lines: Vec<_> = (sample.lines().map(trimmed))
        .filter(|line| !line.is_empty())
        .take(LINES_TO_JUDGE)
        .collect();
    let by_lines = LineSplitter::new(answering);

    if is_array_of_answers(sample, notation) {
        let field = AnswerField::find(
            Syntax::Json,
            sample,
            ItemSplitter::default(),
            wanted,
            notation,
        );
        return Ok(form_of("JSON", ItemSplitter::default(), field?));
    }
    if let Some((syntax, dialect)) = lines.first().and_then(|line| header_of(line, wanted)) {
        let by_rows = by_lines.under_header(dialect);
        let field = AnswerField::find(syntax, sample, by_rows.clone(), wanted, notation)?;
        return Ok(form_of("table", by_rows, field));
    }
    if lines
        .iter()
        .filter(|line| is_json_answer(line, notation))
        .count()
        * 2
        > lines.len()
    {
        let field = AnswerField::find(Syntax::Json, sample, by_lines.clone(), wanted, notation)?;
        return Ok(form_of("JSON Lines", by_lines, field));
    }
    let usual = detect::form(sample, options, notation);
    if wanted.is_some()
        || usual
            .as_ref()
            .is_ok_and(|form| outdoes_lines(form, sample, options, notation))
    {
        return usual.and_then(|form| match form.format {
            Format::Lines | Format::Grids if wanted.is_some() => Err("it has no columns".into()),
            _ => Ok(form),
        });
    }
    Ok(form_of(
        "one answer a line",
        by_lines,
        AnswerField::whole(notation),
    ))
}

fn form_of(name: &str, splitter: impl super::split::Split + 'static, field: AnswerField) -> Form {
    Form {
        format: Format::Lines,
        description: field.description(name),
        splitter: Box::new(splitter),
        decoder: Arc::new(field),
        frame: Frame::lines(),
    }
}

impl Decode for AnswerField {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        Ok(self.grid_in(text)?.into())
    }
}

/// As opposed to one grid, or to an array on each line.
fn is_array_of_answers(sample: Sample<'_>, notation: &Notation) -> bool {
    let text = sample.text.trim_ascii_start();
    text.starts_with(b"[")
        && parse::first_value(text, sample.at_end, notation).is_ok_and(|parse| {
            let is_all = match parse.end {
                End::After(length) => text[length..].trim_ascii().is_empty(),
                End::NotYet | End::TooMany => true,
            };
            is_all && parse.is_json && Look::of(&parse.value, notation) != Look::Grid
        })
}

fn is_json_answer(line: &[u8], notation: &Notation) -> bool {
    matches!(line, [b'{', .., b'}'] | [b'"', .., b'"'])
        && parse::first_value(line, true, notation).is_ok_and(|parse| {
            parse.end == End::After(line.len()) && !matches!(parse.value, Value::List(_))
        })
}

/// A header names the answers' column. Prose that happens to have such a word has sentences too.
fn header_of(line: &[u8], wanted: Option<&str>) -> Option<(Syntax, Dialect)> {
    DELIMITERS.into_iter().find_map(|delimiter| {
        let names: Vec<_> = csv_fields::values(line, delimiter)
            .map(String::from)
            .collect();
        let has_answers = match wanted {
            Some(wanted) => names.iter().any(|name| name.eq_ignore_ascii_case(wanted)),
            None => names.iter().any(|name| field::may_name_answers(name)) && are_labels(line),
        };
        let dialect = Dialect {
            delimiter,
            width: names.len(),
            trusts_quotes: true,
        };
        has_answers.then_some((Syntax::Row { delimiter, names }, dialect))
    })
}

/// Whether a line has nothing but short names.
fn are_labels(line: &[u8]) -> bool {
    const MAX_BYTES_OF_A_LABEL: usize = 32;
    let mut fields = line.split(|byte| DELIMITERS.contains(byte));
    fields.all(|field| field.len() <= MAX_BYTES_OF_A_LABEL && !field.ends_with(b"."))
}

/// Whether a form of puzzle files knows better than line ends do where the answers lie.
fn outdoes_lines(
    form: &Form,
    sample: Sample<'_>,
    options: &ReadOptions,
    notation: &Notation,
) -> bool {
    match form.format {
        Format::Grids | Format::Xml | Format::Sql => true,
        Format::Csv => {
            let header = form.frame.start.trim_ascii();
            !header.is_empty() && !header.contains(&b' ')
        }
        Format::Arrays => {
            let again = detect::form_in(Format::Arrays, sample, options, notation);
            let spans = again.map_or(Vec::new(), |mut form| sample.spans(&mut *form.splitter));
            sample.text.trim_ascii_start().starts_with(b"{")
                || (spans.into_iter()).any(|span| has_line_end(&sample.text[span.bytes]))
        }
        _ => false,
    }
}
