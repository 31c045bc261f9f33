//! The errors that reading ends in. A name or a cause may hold any text, so each is made printable.

use super::cause::{Cause, SettingName};
use crate::error::Error;
use crate::text::printable;

/// The whole input is at fault, as `message` says.
pub fn unreadable(name: &str, message: &str) -> Error {
    Error::UnreadableInput {
        name: printable(name),
        line: None,
        message: printable(message),
        remedy: None,
    }
}

/// The input cannot be read at all, or not beyond `line`.
pub fn refused(
    name: &str,
    line: Option<u64>,
    cause: Cause,
    setting_name: Option<SettingName>,
) -> Error {
    let remedy = cause.remedy();
    let cause = cause.into_text(setting_name);
    let message = match line {
        Some(line) => format!("{name}:{line}: {cause}"),
        None => format!("{name}: {cause}"),
    };
    Error::UnreadableInput {
        name: printable(name),
        line,
        message: printable(&message),
        remedy,
    }
}

pub fn bad_record(name: &str, line: u64, cause: &str) -> Error {
    Error::BadRecord {
        name: printable(name),
        line,
        cause: printable(cause),
    }
}
