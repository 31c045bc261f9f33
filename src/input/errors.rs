//! The errors that reading ends in. A name or a cause may hold any text, so each is made printable.

use super::builtin::built_in_names;
use super::cause::{Cause, SettingName};
use crate::error::Error;
use crate::text::{printable, suggestion};

pub fn not_found(argument: &str) -> Error {
    let is_meant_as_path = argument.contains(['/', '\\', '.']);
    let cause = if is_meant_as_path {
        "no such file".into()
    } else {
        let names = suggestion(argument, &built_in_names());
        format!("no such file or built-in name; {names}")
    };
    Error::NoSuchInput {
        name: printable(argument),
        cause,
    }
}

/// The whole input is at fault, as `message` says.
pub fn unreadable(name: &str, message: &str) -> Error {
    Error::UnreadableInput {
        name: printable(name),
        line: None,
        message: printable(message),
        remedy: None,
    }
}

/// No form can read the input.
pub fn refused(name: &str, cause: Cause, setting_name: Option<SettingName>) -> Error {
    let remedy = cause.remedy();
    let cause = cause.into_text(setting_name);
    Error::UnreadableInput {
        name: printable(name),
        line: None,
        message: printable(&format!("{name}: {cause}")),
        remedy,
    }
}

/// The input cannot be read beyond `line`.
pub fn broken_off(name: &str, line: u64, cause: &str) -> Error {
    Error::UnreadableInput {
        name: printable(name),
        line: Some(line),
        message: printable(&format!("{name}:{line}: {cause}")),
        remedy: None,
    }
}

pub fn bad_record(name: &str, line: u64, cause: &str) -> Error {
    Error::BadRecord {
        name: printable(name),
        line,
        cause: printable(cause),
    }
}
