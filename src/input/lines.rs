//! One puzzle a line.

use super::cells::is_cell;
use super::form::{Cuts, Decode, Form, Record, Split, first_line};
use crate::Grid;
use std::sync::Arc;

struct Lines;

pub fn form() -> Form {
    Form { description: "one puzzle a line".into(), splitter: Box::new(Lines), decoder: Arc::new(Lines) }
}

impl Split for Lines {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut start = 0;
        while let Some((length, with_end)) = first_line(&text[start..], at_end).filter(|_| !cuts.is_full()) {
            if !matches!(text[start..start + length].trim_ascii_start(), [] | [b'#', ..]) {
                cuts.push(start..start + length, cuts.line, None);
            }
            cuts.line += 1;
            start += with_end;
        }
        Ok(start)
    }
}

impl Decode for Lines {
    fn decode(&self, text: &[u8]) -> Result<Record, String> {
        let text = text.trim_ascii_start();
        let whole = text.first_chunk().filter(|_| !text.get(81).copied().is_some_and(is_cell));
        whole.and_then(Grid::from_ascii).map(Record::from).ok_or_else(|| {
            let cells = text.iter().take_while(|&&byte| is_cell(byte)).count();
            match text.get(cells).filter(|byte| cells < 81 && byte.is_ascii_alphabetic()) {
                Some(&letter) => {
                    format!("cell {} is '{}', not a digit or a blank", cells + 1, char::from(letter))
                }
                None => format!("{cells} cells, expected 81"),
            }
        })
    }
}
