//! Array literals and strings as people paste them, with the code around them.

mod walker;

use super::form::{Form, Frame};
use super::notation::Notation;
use super::options::Format;
use super::roles::Wanted;
use super::values::decode::{ValueDecoder, literal};
use std::sync::Arc;
use walker::Walker;

/// Code has no one layout, so each record shows where its puzzle is.
pub fn form(wanted: &Wanted, notation: &Notation) -> Form {
    Form {
        format: Format::Arrays,
        description: "array literals".into(),
        splitter: Box::new(Walker::new(notation)),
        decoder: Arc::new(ValueDecoder::new(literal, wanted, notation)),
        frame: Frame::array(),
    }
}
