//! Cuts the rows of the table of puzzles from a dump of any size.

use super::dialect::SqlDialect;
use super::lexer::{SqlLexer, TokenKind};
use super::rows::syntax_of;
use super::statements::{DefinedColumn, Statement};
use crate::grid::notation::Notation;
use crate::input::options::{Wanted, too_long};
use crate::input::record::split::{Cuts, Split};
use crate::input::text::{count_line_ends, first_line};
use crate::input::tree::outline::Outline;
use crate::input::tree::roles::{Holds, may_name_a_puzzle};
use crate::input::tree::value::Value;
use std::collections::HashMap;
use std::ops::Range;

/// The tables whose columns are remembered.
const MAX_TABLES: usize = 1000;

/// A statement that gives rows.
#[derive(Clone)]
pub struct RowSource {
    pub table: String,
    /// `None` until a row shows which of the table's columns it has values for.
    pub columns: Option<Vec<String>>,
    pub is_copy: bool,
    /// Up to its first row.
    pub text: Vec<u8>,
    /// Whether its rows are known to be records.
    is_taken: bool,
}

impl RowSource {
    fn is_named_for_puzzles(&self) -> bool {
        may_name_a_puzzle(&self.table)
            || self
                .columns
                .iter()
                .flatten()
                .any(|name| is_puzzle_column(name))
    }
}

fn is_puzzle_column(name: &str) -> bool {
    name.eq_ignore_ascii_case("puzzle")
}

#[derive(Clone)]
pub struct RowSplitter {
    dialect: SqlDialect,
    notation: Notation,
    limit: usize,
    /// The table that the user named, as in `hard.puzzle`.
    wanted_table: Option<String>,
    defined: HashMap<String, Vec<DefinedColumn>>,
    /// The statement whose rows are being read.
    current: Option<RowSource>,
    /// The one that gave the first record.
    pub first: Option<RowSource>,
}

/// What one step has read.
struct SqlStep {
    end: usize,
    row: Option<Range<usize>>,
}

impl SqlStep {
    fn to(end: usize) -> Option<Self> {
        Some(Self { end, row: None })
    }
}

impl Split for RowSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while !cuts.is_full() {
            let start = SqlLexer::new(text, consumed, at_end, self.dialect);
            let is_in_copy = self.current.as_ref().map(|source| source.is_copy);
            let step = match is_in_copy {
                None => self.between_statements(text, start.clone()),
                Some(true) => self.in_copy(text, consumed, at_end),
                Some(false) => self.in_insert(start.clone()),
            };
            let Some(SqlStep { end, row }) = step else {
                if at_end && (is_in_copy == Some(true) || !start.is_finished()) {
                    return Err("the SQL is cut off".into());
                }
                break;
            };
            if let Some(row) = row {
                cuts.line += count_line_ends(&text[consumed..row.start]);
                consumed = row.start;
                self.take_row(text, row, cuts)?;
            }
            cuts.line += count_line_ends(&text[consumed..end]);
            consumed = end;
        }
        Ok(consumed)
    }
}

impl RowSplitter {
    pub fn new(dialect: SqlDialect, wanted: &Wanted, notation: &Notation) -> Self {
        let table = wanted
            .puzzle
            .as_deref()
            .and_then(|path| path.split_once('.'));
        Self {
            dialect,
            notation: *notation,
            limit: wanted.record_limit(),
            wanted_table: table.map(|(table, _)| table.into()),
            defined: HashMap::new(),
            current: None,
            first: None,
        }
    }

    fn between_statements(&mut self, text: &[u8], mut lexer: SqlLexer<'_>) -> Option<SqlStep> {
        let first = lexer.next()?;
        match Statement::read(&first, &mut lexer)? {
            Statement::Create { table, columns } if self.defined.len() < MAX_TABLES => {
                self.defined.insert(table.to_lowercase(), columns);
            }
            Statement::Rows {
                table,
                columns,
                is_copy,
            } => {
                let mut head = first.bytes.start..lexer.at;
                if is_copy {
                    let line = first_line(&text[lexer.at..], false)?;
                    head.end += line.without_end;
                    lexer.at += line.with_end;
                }
                let text = text[head].into();
                self.current = Some(RowSource {
                    table,
                    columns,
                    is_copy,
                    text,
                    is_taken: false,
                });
            }
            _ => {}
        }
        SqlStep::to(lexer.at)
    }

    fn in_insert(&mut self, mut lexer: SqlLexer<'_>) -> Option<SqlStep> {
        let before = lexer.at;
        let mut token = lexer.next()?;
        if token.kind == TokenKind::Sign(b',') {
            token = lexer.next()?;
        }
        if token.kind != TokenKind::Sign(b'(') {
            self.current = None;
            return SqlStep::to(before);
        }
        lexer.list(|_| {})?;
        let row = Some(token.bytes.start..lexer.at);
        Some(SqlStep { end: lexer.at, row })
    }

    fn in_copy(&mut self, text: &[u8], start: usize, at_end: bool) -> Option<SqlStep> {
        let line = first_line(&text[start..], at_end)?;
        let (row, end) = (start..start + line.without_end, start + line.with_end);
        if text[row.clone()] == *b"\\." {
            self.current = None;
            return SqlStep::to(end);
        }
        Some(SqlStep {
            end,
            row: Some(row),
        })
    }

    fn take_row(&mut self, text: &[u8], row: Range<usize>, cuts: &mut Cuts) -> Result<(), String> {
        if row.len() > self.limit {
            return Err(too_long(self.limit));
        }
        let Some(mut source) = self.current.take() else {
            return Ok(());
        };
        source.is_taken = source.is_taken || self.has_records(&mut source, &text[row.clone()])?;
        if source.is_taken {
            self.first.get_or_insert_with(|| source.clone());
            cuts.push(row, cuts.line);
        } else if self.notation.is_grid_like(&text[row]) {
            cuts.skipped += 1;
        }
        self.current = Some(source);
        Ok(())
    }

    /// Whether the statement's rows are records, as this one shows.
    fn has_records(&self, source: &mut RowSource, row: &[u8]) -> Result<bool, String> {
        if self
            .wanted_table
            .as_ref()
            .is_some_and(|table| !table.eq_ignore_ascii_case(&source.table))
        {
            return Ok(false);
        }
        if self
            .first
            .as_ref()
            .is_some_and(|first| first.text == source.text)
        {
            return Ok(true);
        }
        let Ok(row) = syntax_of(self.dialect, Some(source.is_copy))(row, &self.notation) else {
            return Ok(false);
        };
        if source.columns.is_none() {
            source.columns = Some(self.columns_for(&source.table, row.child_count()));
        }
        let is_alike =
            |first: &RowSource| first.columns == source.columns && first.is_copy == source.is_copy;
        match &self.first {
            Some(first) if first.table == source.table && is_alike(first) => Ok(true),
            _ if !self.holds_puzzle(source, &row) => Ok(false),
            None => Ok(true),
            Some(first) if is_alike(first) => Ok(true),
            Some(first) if first.is_named_for_puzzles() && !source.is_named_for_puzzles() => {
                Ok(false)
            }
            Some(first) => Err(format!(
                "'{}' has puzzles in other columns than '{}' before it; choose one, as table.column",
                source.table, first.table
            )),
        }
    }

    /// The names for a row of so many values. A name on the wrong value would be worse than none.
    fn columns_for(&self, table: &str, values: usize) -> Vec<String> {
        let defined = self
            .defined
            .get(&table.to_lowercase())
            .map_or(&[][..], Vec::as_slice);
        let has_all = defined.len() == values;
        let given = defined
            .iter()
            .filter(|column| has_all || !column.is_generated);
        let names: Vec<_> = given.map(|column| column.name.clone()).collect();
        if names.len() == values {
            names
        } else {
            Vec::new()
        }
    }

    fn holds_puzzle(&self, source: &RowSource, row: &Value<'_>) -> bool {
        let is_named = |(name, value): (&String, &Value<'_>)| {
            is_puzzle_column(name) && matches!(value, Value::Text(_))
        };
        match Outline::of(row, &self.notation).within {
            Holds::Puzzle => true,
            Holds::FullGrid if may_name_a_puzzle(&source.table) => true,
            _ => source
                .columns
                .iter()
                .flatten()
                .zip(row.items())
                .any(is_named),
        }
    }
}
