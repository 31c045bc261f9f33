//! The forms of a file of answers.
//!
//! Unlike a file of puzzles, it has no titles. Text without a grid is an answer too, or all later
//! ones would be held against the wrong puzzles.

use super::field::is_known_name;
use super::json;
use super::record::{AnswerRecord, AnswerRecords};
use crate::grid::find::grids_in;
use crate::grid::notation::Notation;
use serde::de::IgnoredAny;
use std::io::{self, BufRead};

const DELIMITERS: [u8; 3] = *b",\t;";
const MAX_BYTES_OF_A_LABEL: usize = 40;

#[derive(Clone, Copy)]
pub enum AnswerForm {
    JsonArray,
    JsonObject,
    JsonLines,
    Table {
        delimiter: u8,
        has_header: bool,
    },
    Lines {
        counts_blank_ones: bool,
    },
    Paragraphs,
    /// Each grid, wherever it stands.
    Grids,
}

impl AnswerForm {
    /// Those that a file may have, by its first lines that are not blank. The first of them that
    /// gives an answer for each puzzle is meant.
    pub fn likely(lines: &[String], column: Option<&str>, notation: &Notation) -> Vec<Self> {
        let first = lines.first().map_or("", |line| line.trim());
        let is_value = serde_json::from_str::<IgnoredAny>(first).is_ok();
        let by_lines = [false, true].map(|counts_blank_ones| Self::Lines { counts_blank_ones });
        let text = [&by_lines[..], &[Self::Paragraphs, Self::Grids]].concat();
        match first.as_bytes() {
            [b'{', ..] if is_value && lines.len() > 1 => return vec![Self::JsonLines],
            [b'{', ..] if is_value => return vec![Self::JsonLines, Self::JsonObject],
            [b'{'] | [b'{', b'"', ..] => return vec![Self::JsonObject],
            [b'[' | b'"', ..]
                if is_value && lines.len() > 1 && first.len() > MAX_BYTES_OF_A_LABEL =>
            {
                return vec![Self::JsonLines];
            }
            [b'[', ..] if !is_value || lines.len() == 1 => {
                return [vec![Self::JsonArray], text].concat();
            }
            _ => {}
        }
        let count_of = |delimiter: &u8| first.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = DELIMITERS
            .into_iter()
            .rev()
            .max_by_key(count_of)
            .unwrap_or(b',');
        let names: Vec<_> = first
            .split(char::from(delimiter))
            .map(|it| it.trim_matches([' ', '"']))
            .collect();
        let are_labels = first.contains(char::is_alphabetic)
            && names
                .iter()
                .all(|name| name.len() <= MAX_BYTES_OF_A_LABEL && !name.ends_with('.'))
            && grids_in(first.as_bytes(), notation).is_empty();
        let table = |delimiter, has_header| Self::Table {
            delimiter,
            has_header,
        };
        // `No idea, sorry` has the look of a header, but later lines have fewer fields.
        let has_all_fields =
            |line: &String| line.split(char::from(delimiter)).count() >= names.len();
        let is_wide = names.len() > 1 && lines.len() > 1 && lines.iter().all(has_all_fields);
        if are_labels && (column.is_some() || is_wide || names.iter().any(|it| is_known_name(it))) {
            vec![table(delimiter, true)]
        } else if column.is_some() {
            vec![table(if names.len() > 1 { delimiter } else { b' ' }, false)]
        } else if are_labels {
            [text, vec![table(delimiter, true)]].concat()
        } else {
            text
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::JsonArray | Self::JsonObject => "JSON",
            Self::JsonLines => "JSON Lines",
            Self::Table { .. } => "table",
            Self::Lines { .. } => "one answer a line",
            Self::Paragraphs | Self::Grids => "grids",
        }
    }

    /// The records of a text that should have so many.
    pub fn records(
        self,
        mut text: impl BufRead + Send + 'static,
        expected: usize,
        notation: Notation,
    ) -> io::Result<AnswerRecords> {
        Ok(match self {
            Self::JsonArray => json::items(text)?,
            Self::JsonObject => json::members(text, expected)?,
            Self::JsonLines => {
                let lines =
                    lines_of(text).filter(|line| !line.as_ref().is_ok_and(|it| is_blank(it)));
                Box::new(lines.map(|line| line.map(json::record_of_line)))
            }
            Self::Table {
                delimiter,
                has_header,
            } => rows(text, delimiter, has_header)?,
            Self::Lines { counts_blank_ones } => {
                let is_skipped = move |line: &String| {
                    let is_comment = ["#", "//", "```"].iter().any(|mark| line.starts_with(mark));
                    is_blank(line) && !counts_blank_ones
                        || is_comment && grids_in(line.as_bytes(), &notation).is_empty()
                };
                let lines = lines_of(text).filter(move |line| !line.as_ref().is_ok_and(is_skipped));
                Box::new(lines.map(|line| line.map(AnswerRecord::whole)))
            }
            Self::Paragraphs => paragraphs(text),
            Self::Grids => {
                let mut bytes = Vec::new();
                text.read_to_end(&mut bytes)?;
                let grids = grids_in(&bytes, &notation).into_iter();
                let texts =
                    grids.map(move |it| String::from_utf8_lossy(&bytes[it.bytes]).into_owned());
                Box::new(texts.map(AnswerRecord::whole).map(Ok))
            }
        })
    }
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn lines_of(text: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    text.split(b'\n')
        .map(|line| Ok(String::from_utf8_lossy(&line?).into_owned()))
}

fn paragraphs(text: impl BufRead + Send + 'static) -> AnswerRecords {
    let mut lines = lines_of(text);
    let mut next = move || {
        let mut paragraph = String::new();
        while let Some(line) = lines.next().transpose()? {
            if !is_blank(&line) {
                paragraph.extend([&*line, "\n"]);
            } else if !paragraph.is_empty() {
                break;
            }
        }
        Ok((!paragraph.is_empty()).then(|| AnswerRecord::whole(paragraph)))
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}

/// Without a header, columns go by their numbers. The last named one gets any surplus fields, as a
/// reply may have been written without quotes.
fn rows(
    text: impl BufRead + Send + 'static,
    delimiter: u8,
    has_header: bool,
) -> io::Result<AnswerRecords> {
    let mut table = (csv::ReaderBuilder::new())
        .delimiter(delimiter)
        .has_headers(has_header)
        .flexible(true)
        .from_reader(text);
    let mut names = Vec::new();
    for (number, name) in (1..).zip(table.byte_headers()?).filter(|_| has_header) {
        let name = String::from_utf8_lossy(name).trim().to_owned();
        let is_unfit = name.is_empty() || names.contains(&name);
        names.push(if is_unfit {
            format!("column{number}")
        } else {
            name
        });
    }
    let record_of = move |row: csv::ByteRecord| {
        let mut record = AnswerRecord::default();
        for (place, text) in row.iter().map(String::from_utf8_lossy).enumerate() {
            match (names.get(place), record.fields.last_mut()) {
                (Some(name), _) => record.push(name.clone(), text.into()),
                (None, Some(last)) if has_header => last.text.extend([",", &text]),
                (None, _) => record.push(format!("column{}", place + 1), text.into()),
            }
        }
        record
    };
    Ok(Box::new(
        table
            .into_byte_records()
            .map(move |row| Ok(record_of(row?))),
    ))
}
