//! Reads the places of clues: from puzzles, or from a mask that someone has drawn.

use super::options::ReadOptions;
use super::source::input::Input;
use crate::error::{About, Error, Result};
use crate::grid::{AnyGrid, Shape};
use crate::text::located;
use std::io::Read;

const MOST_BYTES: u64 = 64 << 20;
/// A mask has one of these for its blanks: the first that it has at all.
const BLANKS: [char; 7] = ['.', '\u{b7}', '_', '0', '\u{25a1}', 'o', '-'];

impl Input {
    /// Its puzzles, as [patterns](crate::Generator::pattern). It may also be one mask, drawn with one
    /// sign for the clues, such as `x` or `#`, and one such as `.` for the blanks.
    pub fn patterns(&self, options: &ReadOptions) -> Result<Vec<AnyGrid>> {
        let mut bytes = Vec::new();
        self.text(options)?
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .about(self.name())?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Error::invalid(format!(
                "{}: patterns may take up to 64 MiB",
                self.name()
            )));
        }
        if let Some(mask) = drawn_mask(&String::from_utf8_lossy(&bytes), options.shape) {
            return Ok(vec![mask]);
        }
        let records =
            Self::from_bytes(self.name(), bytes).open(&options.clone().encoding("utf-8"))?;
        let patterns = records.map(|record| {
            let record = record?;
            let fault = |cause| Error::invalid(located(self.name(), record.line(), cause));
            record.grid().cloned().map_err(fault)
        });
        patterns.collect()
    }
}

/// A grid with a 1 for each mark.
fn drawn_mask(text: &str, shape: Option<Shape>) -> Option<AnyGrid> {
    let blank = BLANKS.into_iter().find(|&sign| text.contains(sign))?;
    let is_border = |sign: char| {
        sign.is_whitespace()
            || "|+-=,;[]".contains(sign)
            || ('\u{2500}'..='\u{257f}').contains(&sign)
    };
    let signs: Vec<_> = text
        .chars()
        .filter(|&sign| sign == blank || !is_border(sign))
        .collect();
    let mark = *signs.iter().find(|&&sign| sign != blank)?;
    if signs.iter().any(|&sign| sign != blank && sign != mark) {
        return None;
    }
    let digits: Vec<_> = signs.iter().map(|&sign| u8::from(sign == mark)).collect();
    AnyGrid::from_digits(shape.or(Shape::of_side(digits.len().isqrt()))?, &digits)
}
