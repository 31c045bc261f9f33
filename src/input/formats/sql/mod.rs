//! SQL dumps: the rows that `INSERT` or PostgreSQL's `COPY` puts in a table of puzzles.
//!
//! The `dialect` is decided once for a dump, and one `lexer` then reads all of it: the `statements`
//! around the rows, and the `rows` themselves.

mod dialect;
mod lexer;
mod rows;
mod split;
mod statements;

use crate::input::cause::Cause;
use crate::input::options::{Format, Wanted};
use crate::input::record::form::{Form, Frame, InputFormat, Likelihood, Probe, ReadAs};
use crate::input::text::trimmed;
use crate::input::tree::decode::TreeDecoder;
use dialect::SqlDialect;
use split::{RowSource, RowSplitter};

const STATEMENTS: [&str; 7] = [
    "insert into ",
    "insert or ",
    "insert ignore ",
    "insert [",
    "replace into ",
    "create table ",
    "copy ",
];

pub struct SqlDump;

impl InputFormat for SqlDump {
    fn choice(&self) -> Format {
        Format::Sql
    }

    /// Prose or code may quote a statement, so only rows of puzzles make it certain.
    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        // One statement may be longer than the sample, so an unfinished line counts.
        let mut lines = probe
            .sample
            .text
            .split(|byte| b"\r\n".contains(byte))
            .map(trimmed);
        if !lines.any(starts_statement) {
            return Likelihood::No;
        }
        let mut scout = RowSplitter::new(
            SqlDialect::of(probe.sample.text),
            probe.wanted,
            probe.notation,
        );
        match probe.sample.cuts(&mut scout).records {
            0 => Likelihood::Possible,
            _ => Likelihood::Certain,
        }
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let dialect = SqlDialect::of(probe.sample.text);
        let splitter = RowSplitter::new(dialect, probe.wanted, probe.notation);
        let mut scout = splitter.clone();
        let spans = probe.sample.cuts(&mut scout).spans;
        let column = |path: &Option<String>| path.as_deref()?.rsplit('.').next().map(String::from);
        let wanted = &Wanted {
            puzzle: column(&probe.wanted.puzzle),
            solution: column(&probe.wanted.solution),
            ..*probe.wanted
        };
        let first = scout.first.as_ref();
        let syntax = rows::syntax_of(dialect, first.map(|it| it.is_copy));
        let names = first.and_then(|it| it.columns.clone()).unwrap_or_default();
        let decoder = TreeDecoder::new(syntax, names, Probe { wanted, ..probe }, &spans)?;
        let route = Vec::from_iter(first.map(|it| it.table.clone()));
        let frame = first.map_or_else(Frame::lines, |source| frame_of(source, dialect));
        Ok(Form {
            frame,
            ..decoder.into_form(Format::Sql, "SQL", &route, splitter)
        }
        .into())
    }
}

fn starts_statement(line: &[u8]) -> bool {
    let starts_so = |start: &str| {
        line.get(..start.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    };
    let is_prose = starts_so("copy ") && !line.ends_with(b";");
    STATEMENTS.into_iter().any(starts_so) && !is_prose
}

/// Rows that are kept must read back in the dialect that they were written in.
fn frame_of(source: &RowSource, dialect: SqlDialect) -> Frame {
    let (between, end) = if source.is_copy {
        ("\n", "\\.\n")
    } else {
        (",\n", ";\n")
    };
    let mark = if SqlDialect::of(&source.text) == dialect {
        ""
    } else {
        dialect.mark()
    };
    Frame {
        between,
        end: end.into(),
        ..Frame::lines_under(&[mark.as_bytes(), &source.text].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::notation::Notation;
    use crate::input::record::testing::{PUZZLE, SOLUTION, SplitOutcome, split_every_way};

    fn split(text: &str, dialect: SqlDialect) -> SplitOutcome {
        split_every_way(
            || RowSplitter::new(dialect, &Wanted::default(), &Notation::nine()),
            text,
        )
    }

    #[test]
    fn only_the_rows_of_the_table_of_puzzles_are_cut() {
        for (dialect, strings) in [
            (
                SqlDialect::Standard,
                [r"'a\'", r"E'it\'s ''('' ;', $q$ ') $$ $q$"],
            ),
            (SqlDialect::MySql, [r"'a\\'", r"'it\'s ''('' ;'"]),
        ] {
            let rows = [
                format!("({}, '{PUZZLE}')", strings[0]),
                format!("({}, f(1, 2))", strings[1]),
            ];
            let text = format!(
                "-- it's\r\nINSERT INTO solved VALUES ('{SOLUTION}');\n\
                 /* ( */ INSERT INTO t (a, b) VALUES\r\n{};\n-- the end",
                rows.join(",\r\n")
            );
            let found = split(&text, dialect);
            assert_eq!(found.texts(), rows);
            assert_eq!(found.lines(), [4, 5]);
            assert_eq!((found.skipped, found.error), (1, None));
        }
    }

    #[test]
    fn a_dump_that_ends_inside_its_rows_is_cut_off() {
        for text in [
            format!("INSERT INTO t VALUES ('{PUZZLE}'), ('1.."),
            format!("COPY t (a) FROM stdin;\r\n{PUZZLE}\r\n"),
        ] {
            let found = split(&text, SqlDialect::Standard);
            assert_eq!(found.records.len(), 1);
            assert!(found.error.unwrap().ends_with("the SQL is cut off"));
        }
    }
}
