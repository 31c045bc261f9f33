//! SQL dumps: the rows that `INSERT` or PostgreSQL's `COPY` puts in a table of puzzles.

mod rows;
mod split;
mod tokens;

use super::cause::Cause;
use super::form::{Form, Frame};
use super::notation::Notation;
use super::options::Format;
use super::roles::Wanted;
use super::sample::Sample;
use super::text::trimmed;
use super::values::decode::ValueDecoder;
use split::{RowSplitter, Statement};
use std::sync::Arc;

const STATEMENTS: [&str; 6] = [
    "insert into ",
    "insert or ",
    "insert ignore ",
    "replace into ",
    "create table ",
    "copy ",
];

pub fn resembles(sample: Sample<'_>) -> bool {
    // One statement may be longer than the sample, so an unfinished line counts.
    let mut lines = sample
        .text
        .split(|byte| b"\r\n".contains(byte))
        .map(trimmed);
    lines.any(|line| {
        let starts_so = |start: &str| {
            line.get(..start.len())
                .is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
        };
        let is_prose = starts_so("copy ") && !line.ends_with(b";");
        STATEMENTS.into_iter().any(starts_so) && !is_prose
    })
}

pub fn form(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Result<Form, Cause> {
    let mut probe = RowSplitter::new(wanted, notation);
    let spans = sample.spans(&mut probe);
    let column = |path: &Option<String>| path.as_deref()?.rsplit('.').next().map(String::from);
    let columns = Wanted {
        puzzle: column(&wanted.puzzle),
        solution: column(&wanted.solution),
        ..*wanted
    };
    let statement = probe.first.as_ref();
    let decoder = ValueDecoder::new(
        statement.map_or(rows::any, Statement::syntax),
        &columns,
        notation,
    )
    .under_header(statement.map_or(Vec::new(), |statement| statement.columns.clone()))
    .fitted_to(sample, &spans)?;
    let route: Vec<_> = statement
        .iter()
        .map(|statement| statement.table.clone())
        .collect();
    Ok(Form {
        format: Format::Sql,
        description: decoder.description("SQL", &route),
        splitter: Box::new(RowSplitter::new(wanted, notation)),
        decoder: Arc::new(decoder),
        frame: statement.map_or_else(Frame::lines, frame_of),
    })
}

fn frame_of(statement: &Statement) -> Frame {
    let (between, end) = if statement.is_copy {
        ("\n", "\\.\n")
    } else {
        (",\n", ";\n")
    };
    Frame {
        between,
        end: end.into(),
        ..Frame::lines_under(&statement.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::{Outcome, PUZZLE, SOLUTION, split_every_way};

    fn split(text: &str) -> Outcome {
        split_every_way(
            || RowSplitter::new(&Wanted::default(), &Notation::nine()),
            text,
        )
    }

    #[test]
    fn only_the_rows_of_the_table_of_puzzles_are_cut() {
        let rows = [
            format!("('a\\', '{PUZZLE}')"),
            "('it\\'s ''('' ;', f(1, 2))".into(),
        ];
        let found = split(&format!(
            "-- it's\r\nINSERT INTO solved VALUES ('{SOLUTION}');\n\
             /* ( */ INSERT INTO t (a, b) VALUES\r\n{};\n",
            rows.join(",\r\n")
        ));
        assert_eq!(found.texts(), rows);
        assert_eq!(found.lines(), [4, 5]);
        assert_eq!((found.skipped, found.error), (1, None));
    }

    #[test]
    fn a_dump_that_ends_inside_its_rows_is_cut_off() {
        for text in [
            format!("INSERT INTO t VALUES ('{PUZZLE}'), ('1.."),
            format!("COPY t (a) FROM stdin;\r\n{PUZZLE}\r\n"),
        ] {
            let found = split(&text);
            assert_eq!(found.records.len(), 1);
            assert!(found.error.unwrap().ends_with("the SQL is cut off"));
        }
    }
}
