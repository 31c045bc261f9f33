//! The two ways in which dumps write strings and comments.

use crate::input::text::starts_with_any;

/// What starts a line only in the dumps of SQLite, PostgreSQL and SQL Server.
const STANDARD_MARKS: [&str; 6] = [
    "PRAGMA ",
    "BEGIN TRANSACTION",
    "-- PostgreSQL",
    "SET standard_conforming_strings = on",
    "COPY ",
    "SET ANSI_NULLS",
];

/// The same for MySQL and MariaDB.
const MYSQL_MARKS: [&str; 8] = [
    "/*!",
    "/*M!",
    "-- MySQL",
    "-- MariaDB",
    "-- phpMyAdmin",
    "# ",
    "LOCK TABLES",
    ") ENGINE",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SqlDialect {
    /// A backslash is a character like any other, except in PostgreSQL's `E'...'`.
    Standard,
    /// A backslash escapes what follows it, and `#` starts a comment.
    MySql,
}

impl SqlDialect {
    /// The first mark in the start of a dump decides. Without one, only MySQL quotes a table's name
    /// with backticks, and only there can a word go on after `\'`.
    pub fn of(start: &[u8]) -> Self {
        let marked = |line: &[u8]| {
            let head = line.split(|&byte| byte == b'(').next().unwrap_or_default();
            if starts_with_any(line, &STANDARD_MARKS) {
                Some(Self::Standard)
            } else {
                (starts_with_any(line, &MYSQL_MARKS) || head.contains(&b'`')).then_some(Self::MySql)
            }
        };
        let escapes_quote =
            |signs: &[u8]| matches!(signs, [b'\\', b'\'', next] if next.is_ascii_alphanumeric());
        let unmarked = || match start.windows(3).any(escapes_quote)
            && memchr::memmem::find(start, b"E'").is_none()
        {
            true => Self::MySql,
            false => Self::Standard,
        };
        start
            .split(|byte| b"\r\n".contains(byte))
            .find_map(marked)
            .unwrap_or_else(unmarked)
    }

    /// A harmless line by which a dump is known to be in this dialect.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Standard => "-- PostgreSQL, SQLite or other standard SQL\n",
            Self::MySql => "-- MySQL\n",
        }
    }
}
