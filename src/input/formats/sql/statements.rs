//! The starts of the statements that define a table or give its rows.

use super::lexer::{SqlLexer, SqlToken, TokenKind};

/// What a `CREATE TABLE` lists beside its columns. MySQL's `KEY` is not among them, as elsewhere a
/// column may have that name. It comes after the columns, and has its own in brackets.
const CONSTRAINTS: [&str; 5] = ["constraint", "primary", "foreign", "unique", "check"];
const INDEXES: [&str; 4] = ["key", "index", "fulltext", "spatial"];

/// What may have a body of statements, whose rows are not in the database.
const ROUTINES: [&str; 5] = ["trigger", "procedure", "function", "event", "rule"];

#[derive(Clone)]
pub struct DefinedColumn {
    pub name: String,
    /// SQLite's dumps leave its values out.
    pub is_generated: bool,
}

pub enum Statement {
    Create {
        table: String,
        columns: Vec<DefinedColumn>,
    },
    /// The rows come next, in the named columns if it names any.
    Rows {
        table: String,
        columns: Option<Vec<String>>,
        is_copy: bool,
    },
    Other,
}

impl Statement {
    /// Reads on from the token `first`. `None` if the text ends too soon.
    pub fn read(first: &SqlToken<'_>, lexer: &mut SqlLexer<'_>) -> Option<Self> {
        if first.is("create") {
            read_create(lexer)
        } else if first.is_any(&["insert", "replace", "copy"]) {
            read_rows(lexer)
        } else {
            Some(Self::Other)
        }
    }
}

/// The table is the last name before the columns or the rows, which leaves out keywords and schemas.
fn read_rows(lexer: &mut SqlLexer<'_>) -> Option<Statement> {
    let mut table = String::new();
    let mut columns = None;
    loop {
        let token = lexer.next()?;
        match token.kind {
            TokenKind::Sign(b'(') => {
                let mut names = Vec::new();
                lexer.list(|item| names.extend(item.iter().find_map(SqlToken::name)))?;
                columns.get_or_insert(names);
            }
            TokenKind::Sign(b';') => return Some(Statement::Other),
            _ if token.is_any(&["select", "go"]) => return Some(Statement::Other),
            // `OVERRIDING SYSTEM VALUE` comes before `VALUES`.
            _ if token.is("overriding") => {
                lexer.nth(1)?;
            }
            _ if token.is_any(&["values", "value", "stdin"]) => {
                let is_copy = token.is("stdin");
                return Some(Statement::Rows {
                    table,
                    columns,
                    is_copy,
                });
            }
            _ if columns.is_none() && !token.is("from") => table = token.name().unwrap_or(table),
            _ => {}
        }
    }
}

fn read_create(lexer: &mut SqlLexer<'_>) -> Option<Statement> {
    let mut table = None;
    loop {
        let token = lexer.next()?;
        match (token.kind, table.take()) {
            (TokenKind::Sign(b'('), Some(table)) => {
                let mut columns = Vec::new();
                lexer.list(|item| columns.extend(defined_column(item)))?;
                return Some(Statement::Create { table, columns });
            }
            (TokenKind::Sign(b';' | b'('), _) => return Some(Statement::Other),
            (_, Some(name)) => table = token.name().or(Some(name)),
            _ if token.is("table") => table = Some(String::new()),
            _ if token.is_any(&ROUTINES) => return skip_routine(lexer),
            _ if token.is("go") => return Some(Statement::Other),
            _ => {}
        }
    }
}

fn defined_column(tokens: &[SqlToken<'_>]) -> Option<DefinedColumn> {
    let opens = |token: &SqlToken<'_>| token.kind == TokenKind::Sign(b'(');
    let mut after_bracket = tokens.iter().skip_while(|token| !opens(token)).skip(1);
    // `key varchar(20)` is a column, and `KEY k (puzzle)` is not.
    let lists_names = after_bracket
        .next()
        .is_some_and(|token| !token.text.iter().all(u8::is_ascii_digit));
    let has_type = tokens
        .get(2)
        .is_some_and(|token| token.kind == TokenKind::Word)
        && tokens[0].is_any(&INDEXES[..2]);
    if tokens.first()?.is_any(&CONSTRAINTS)
        || tokens[0].is_any(&INDEXES) && lists_names && !has_type
    {
        return None;
    }
    Some(DefinedColumn {
        name: tokens.iter().find_map(SqlToken::name)?,
        is_generated: tokens
            .windows(2)
            .any(|two| two[0].is("as") && opens(&two[1])),
    })
}

/// Goes to the first semicolon outside `BEGIN ... END`.
fn skip_routine(lexer: &mut SqlLexer<'_>) -> Option<Statement> {
    let mut depth = 0_usize;
    let mut follows_end = false;
    loop {
        let token = lexer.next()?;
        // `END IF` and its like close what was never counted, and `END CASE` opens nothing.
        let opens = match follows_end {
            true => token.is_any(&["if", "loop", "while", "repeat"]),
            false => token.is_any(&["begin", "case"]),
        };
        follows_end = token.is("end");
        depth = (depth + usize::from(opens)).saturating_sub(usize::from(follows_end));
        if token.is("go") || depth == 0 && matches!(token.kind, TokenKind::Sign(b';' | b'$')) {
            return Some(Statement::Other);
        }
    }
}
