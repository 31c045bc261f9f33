//! A game ID of Solo, from Simon Tatham's collection: `3x3:b2a1_9...`, alone or ending a link.
//!
//! It starts with the rows and columns of a box. Then a number is a given, a letter is a run of
//! blanks from 1 to 26, and `_` parts two numbers.

use crate::error::Setting;
use crate::grid::notation::Notation;
use crate::grid::{AnyGrid, Shape};
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::{bad_cell, quoted};

/// The most that the parameters take, as in `3x3xkdb`.
const MAX_BYTES_OF_PARAMETERS: usize = 12;

/// Enough of an ID to show its parameters, a given and a run of blanks.
const BYTES_TO_RECOGNISE: usize = 200;

struct GameId<'a> {
    parameters: &'a str,
    cells: &'a [u8],
}

impl<'a> GameId<'a> {
    fn of(text: &'a [u8]) -> Option<Self> {
        let start = if text.starts_with(b"http") {
            memchr::memchr(b'#', text)? + 1
        } else {
            0
        };
        let text = &text[start..];
        let head = &text[..text.len().min(MAX_BYTES_OF_PARAMETERS)];
        let colon = head.iter().position(|&byte| byte == b':')?;
        let is_box = matches!(head, [b'1'..=b'9', b'x', b'1'..=b'9', ..]);
        let is_jigsaw = matches!(head, [b'1'..=b'9', b'j', ..]);
        let cells = text[colon + 1..].split(u8::is_ascii_whitespace).next()?;
        // A label like `9x9:` before an ordinary puzzle makes no game ID.
        let is_mark = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x';
        let has_marks = cells.iter().any(is_mark) && !cells.contains(&b'.');
        let parameters = str::from_utf8(&head[..colon]).ok()?;
        let is_id = (is_box || is_jigsaw) && has_marks && cells.iter().any(u8::is_ascii_digit);
        is_id.then_some(Self { parameters, cells })
    }
}

pub fn resembles(text: &[u8]) -> bool {
    GameId::of(text).is_some()
}

/// The box of the game ID that `text` starts with.
pub fn box_of_game_id(text: &[u8]) -> Option<Shape> {
    let [b'1'..=b'9', b'x', ..] = text else {
        return None;
    };
    GameId::of(&text[..text.len().min(BYTES_TO_RECOGNISE)])?
        .parameters
        .parse()
        .ok()
}

pub fn decode(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    let id = GameId::of(text).ok_or("this is no game ID")?;
    let Ok(shape) = id.parameters.parse::<Shape>() else {
        let parameters = quoted(id.parameters.as_bytes());
        return Err(format!("{parameters} is a variant of Solo with other rules").into());
    };
    if shape != notation.shape() {
        let text = format!(
            "its boxes are {shape}, not {}; give the box",
            notation.shape()
        );
        return Err(Cause::with_remedy(text, Setting::Box));
    }
    let mut cells = Vec::with_capacity(shape.cells());
    for part in id
        .cells
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    {
        let number = str::from_utf8(part)
            .ok()
            .and_then(|part| part.parse::<u8>().ok());
        match (part, number) {
            (b"_", _) => {}
            ([run @ b'a'..=b'z'], _) => cells.resize(cells.len() + usize::from(run - b'a') + 1, 0),
            (_, Some(given)) => cells.push(given),
            _ => return Err(bad_cell(cells.len(), &quoted(part), notation).into()),
        }
    }
    notation.grid(&cells)
}
