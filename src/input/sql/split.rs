//! Cuts the rows of the table of puzzles from a dump of any size.

use super::rows;
use super::tokens::{Kind, Token, Tokens};
use crate::input::notation::Notation;
use crate::input::roles::{Holds, Wanted, may_name_a_puzzle};
use crate::input::split::{Cuts, MAX_RECORD, Split, too_long};
use crate::input::text::{count_line_ends, first_line};
use crate::input::values::Value;
use crate::input::values::decode::Syntax;
use crate::input::values::look::held_within;
use std::collections::HashMap;
use std::ops::Range;

/// What a `CREATE TABLE` lists beside its columns.
const CONSTRAINTS: [&str; 7] = [
    "constraint",
    "primary",
    "foreign",
    "unique",
    "check",
    "key",
    "index",
];

/// The tables whose columns are remembered.
const MAX_TABLES: usize = 1000;

/// The start of a statement that gives rows.
#[derive(Clone)]
pub struct Statement {
    pub table: String,
    /// Empty if the dump does not say.
    pub columns: Vec<String>,
    pub is_copy: bool,
    /// Up to its first row.
    pub text: Vec<u8>,
    /// Whether its rows are known to be records.
    is_taken: bool,
}

impl Statement {
    pub fn syntax(&self) -> Syntax {
        if self.is_copy {
            rows::copied
        } else {
            rows::inserted
        }
    }

    fn is_named_for_puzzles(&self) -> bool {
        may_name_a_puzzle(&self.table) || self.columns.iter().any(|name| is_puzzle_column(name))
    }
}

fn is_puzzle_column(name: &str) -> bool {
    name.eq_ignore_ascii_case("puzzle")
}

pub struct RowSplitter {
    notation: Notation,
    /// The table that the user named, as in `hard.puzzle`.
    wanted_table: Option<String>,
    columns_of: HashMap<String, Vec<String>>,
    /// The statement whose rows are being read.
    current: Option<Statement>,
    /// The one that gave the first record.
    pub first: Option<Statement>,
}

/// What one step has read.
struct Step {
    end: usize,
    row: Option<Range<usize>>,
}

impl Step {
    fn to(end: usize) -> Option<Self> {
        Some(Self { end, row: None })
    }
}

impl Split for RowSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while !cuts.is_full() {
            let mut tokens = Tokens::new(text, consumed, at_end);
            let step = match &self.current {
                None => self.between_statements(text, &mut tokens),
                Some(statement) if statement.is_copy => self.in_copy(text, consumed, at_end),
                Some(_) => self.in_insert(&mut tokens),
            };
            let Some(Step { end, row }) = step else {
                let is_in_copy = self
                    .current
                    .as_ref()
                    .is_some_and(|statement| statement.is_copy);
                if at_end && (is_in_copy || tokens.at > consumed) {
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
    pub fn new(wanted: &Wanted, notation: &Notation) -> Self {
        let table = wanted
            .puzzle
            .as_deref()
            .and_then(|path| path.split_once('.'));
        Self {
            notation: *notation,
            wanted_table: table.map(|(table, _)| table.into()),
            columns_of: HashMap::new(),
            current: None,
            first: None,
        }
    }

    fn between_statements(&mut self, text: &[u8], tokens: &mut Tokens<'_>) -> Option<Step> {
        let first = tokens.next()?;
        if !["insert", "replace", "copy", "create"]
            .into_iter()
            .any(|keyword| first.is(keyword))
        {
            return Step::to(tokens.at);
        }
        let mut table = String::new();
        let mut columns = None;
        let last = loop {
            let token = tokens.next()?;
            match token.kind {
                Kind::Sign(b'(') => columns = columns.or(Some(names_in(&tokens.list()?))),
                Kind::Sign(b';') => break token,
                _ if ["values", "value", "select", "stdin"]
                    .into_iter()
                    .any(|word| token.is(word)) =>
                {
                    break token;
                }
                _ if columns.is_none() && !token.is("from") => {
                    table = token.name().unwrap_or(table)
                }
                _ => {}
            }
            if first.is("create") && columns.is_some() {
                break token;
            }
        };
        if first.is("create") {
            if self.columns_of.len() < MAX_TABLES {
                self.columns_of
                    .entry(table)
                    .or_insert(columns.unwrap_or_default());
            }
            return Step::to(tokens.at);
        }
        let is_copy = last.is("stdin");
        let mut end = tokens.at;
        let mut head = first.bytes.start..end;
        if is_copy {
            let line = first_line(&text[end..], false)?;
            head.end += line.without_end;
            end += line.with_end;
        }
        if is_copy || last.is("values") || last.is("value") {
            self.current = Some(Statement {
                columns: columns
                    .or_else(|| self.columns_of.get(&table).cloned())
                    .unwrap_or_default(),
                table,
                is_copy,
                text: text[head].into(),
                is_taken: false,
            });
        }
        Step::to(end)
    }

    fn in_insert(&mut self, tokens: &mut Tokens<'_>) -> Option<Step> {
        let before = tokens.at;
        let mut token = tokens.next()?;
        if token.kind == Kind::Sign(b',') {
            token = tokens.next()?;
        }
        if token.kind != Kind::Sign(b'(') {
            self.current = None;
            return Step::to(before);
        }
        tokens.list()?;
        Some(Step {
            end: tokens.at,
            row: Some(token.bytes.start..tokens.at),
        })
    }

    fn in_copy(&mut self, text: &[u8], start: usize, at_end: bool) -> Option<Step> {
        let line = first_line(&text[start..], at_end)?;
        let row = start..start + line.without_end;
        let end = start + line.with_end;
        if text[row.clone()] == *b"\\." {
            self.current = None;
            return Step::to(end);
        }
        Some(Step {
            end,
            row: Some(row),
        })
    }

    fn take_row(&mut self, text: &[u8], row: Range<usize>, cuts: &mut Cuts) -> Result<(), String> {
        if row.len() > MAX_RECORD {
            return Err(too_long());
        }
        let Some(mut statement) = self.current.take() else {
            return Ok(());
        };
        statement.is_taken =
            statement.is_taken || self.has_records(&statement, &text[row.clone()])?;
        if statement.is_taken {
            self.first.get_or_insert_with(|| statement.clone());
            cuts.push(row, cuts.line);
        } else if self.notation.is_grid_like(&text[row]) {
            cuts.skipped += 1;
        }
        self.current = Some(statement);
        Ok(())
    }

    /// Whether the statement's rows are records, as this one shows.
    fn has_records(&self, statement: &Statement, row: &[u8]) -> Result<bool, String> {
        if self
            .wanted_table
            .as_ref()
            .is_some_and(|table| !table.eq_ignore_ascii_case(&statement.table))
        {
            return Ok(false);
        }
        let is_alike = |first: &Statement| {
            first.columns == statement.columns && first.is_copy == statement.is_copy
        };
        match &self.first {
            Some(first) if first.table == statement.table && is_alike(first) => Ok(true),
            _ if !self.holds_puzzle(statement, row) => Ok(false),
            None => Ok(true),
            Some(first) if is_alike(first) => Ok(true),
            Some(first) if first.is_named_for_puzzles() && !statement.is_named_for_puzzles() => {
                Ok(false)
            }
            Some(first) => Err(format!(
                "'{}' has puzzles in other columns than '{}' before it; choose one, as table.column",
                statement.table, first.table
            )),
        }
    }

    fn holds_puzzle(&self, statement: &Statement, row: &[u8]) -> bool {
        let Ok(row) = statement.syntax()(row, &self.notation) else {
            return false;
        };
        let is_named = |(name, value): (&String, &Value<'_>)| {
            is_puzzle_column(name) && matches!(value, Value::Text(_))
        };
        match held_within(&row, &self.notation) {
            Holds::Puzzle => true,
            Holds::FullGrid if may_name_a_puzzle(&statement.table) => true,
            _ => statement.columns.iter().zip(row.items()).any(is_named),
        }
    }
}

/// The names of the columns in a list of them, or of their definitions.
fn names_in(parts: &[Vec<Token<'_>>]) -> Vec<String> {
    let firsts = parts
        .iter()
        .filter_map(|part| part.iter().find(|token| token.name().is_some()));
    let columns = firsts.filter(|first| !CONSTRAINTS.into_iter().any(|word| first.is(word)));
    columns.filter_map(Token::name).collect()
}
