//! Splitters that make a record of every answer, whatever it holds.

use super::Answering;
use crate::input::csv_fields::{Dialect, Extent};
use crate::input::notation::Notation;
use crate::input::split::{Cuts, Split, still_open};
use crate::input::text::{count_line_ends, first_line, is_comment, trimmed};
use crate::input::values::parse::{End, first_end};

#[derive(Clone)]
pub struct LineSplitter {
    notation: Notation,
    counts_blank_lines: bool,
    /// If the lines are rows, the first of which is a header.
    dialect: Option<Dialect>,
    has_passed_header: bool,
}

impl LineSplitter {
    pub fn new(answering: &Answering) -> Self {
        Self {
            notation: answering.notation,
            counts_blank_lines: answering.counts_blank_lines,
            dialect: None,
            has_passed_header: true,
        }
    }

    pub fn under_header(self, dialect: Dialect) -> Self {
        Self {
            dialect: Some(dialect),
            has_passed_header: false,
            ..self
        }
    }

    fn extent(&self, text: &[u8], at_end: bool) -> Option<Extent> {
        match self.dialect {
            Some(dialect) => dialect.row_extent(text, at_end, &self.notation),
            None => first_line(text, at_end).map(Extent::one_line),
        }
    }

    fn is_answer(&self, line: &[u8]) -> bool {
        match line {
            [] => self.counts_blank_lines,
            _ => self.dialect.is_some() || !is_comment(line) || self.notation.is_grid_like(line),
        }
    }
}

impl Split for LineSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut start = 0;
        while !cuts.is_full()
            && let Some(extent) = self.extent(&text[start..], at_end)
        {
            let bytes = start..start + extent.length.without_end;
            let line = trimmed(&text[bytes.clone()]);
            if !self.has_passed_header {
                self.has_passed_header = !line.is_empty();
                cuts.skipped += u64::from(self.has_passed_header);
            } else if self.is_answer(line) {
                cuts.push(bytes, cuts.line);
            }
            start += extent.length.with_end;
            cuts.line += extent.lines;
        }
        Ok(start)
    }
}

/// Cuts the items of one JSON array.
#[derive(Default)]
pub struct ItemSplitter {
    /// The line of the array's bracket, while that is open.
    opened_on: Option<u64>,
}

impl Split for ItemSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b',';
        let mut done = 0;
        while !cuts.is_full() {
            let start = done + text[done..].iter().take_while(is_filler).count();
            let line = cuts.line + count_line_ends(&text[done..start]);
            let length = match (text.get(start), self.opened_on) {
                (None, Some(opened_on)) if at_end => return Err(still_open(opened_on)),
                (None, _) => break,
                (Some(b'['), None) => {
                    self.opened_on = Some(line);
                    1
                }
                (Some(b']'), Some(_)) => {
                    self.opened_on = None;
                    1
                }
                (Some(_), None) => return Err("text follows the array of answers".into()),
                (Some(_), Some(opened_on)) => {
                    match first_end(&text[start..], at_end, &Notation::nine())? {
                        End::After(length) => {
                            cuts.push(start..start + length, line);
                            length
                        }
                        _ if at_end => return Err(still_open(opened_on)),
                        _ => break,
                    }
                }
            };
            done = start + length;
            cuts.line = line + count_line_ends(&text[start..done]);
        }
        Ok(done)
    }
}
