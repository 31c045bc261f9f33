//! The ways in which other programs write a puzzle as one line or one string.

mod hodoku;
mod opensudoku;
mod solo;

pub use solo::box_of_game_id;

use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProgramLine {
    Hodoku,
    OpenSudoku,
    Solo,
}

/// The program whose marks the text has, even if the rest is damaged.
pub fn find(text: &[u8]) -> Option<ProgramLine> {
    let text = text.trim_ascii();
    if hodoku::resembles(text) {
        Some(ProgramLine::Hodoku)
    } else if opensudoku::resembles(text) {
        Some(ProgramLine::OpenSudoku)
    } else if solo::resembles(text) {
        Some(ProgramLine::Solo)
    } else {
        None
    }
}

impl ProgramLine {
    pub fn decode(self, text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
        let text = text.trim_ascii();
        match self {
            Self::Hodoku => hodoku::decode(text, notation),
            Self::OpenSudoku => opensudoku::decode(text, notation),
            Self::Solo => solo::decode(text, notation),
        }
    }

    /// What a file of such lines is called.
    pub fn form(self) -> &'static str {
        match self {
            Self::Hodoku => "HoDoKu library lines",
            Self::OpenSudoku => "OpenSudoku games",
            Self::Solo => "Solo game IDs",
        }
    }
}
