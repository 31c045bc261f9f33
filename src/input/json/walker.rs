//! The splitter for a document. It walks into collections without keeping them, so that a document
//! may have any size.

use super::judge::{Contents, Judge, Position, Verdict, after_key};
use super::{LOOK_AHEAD, tokens};
use crate::input::notation::Notation;
use crate::input::roles::{Holds, Wanted, names_a_solution};
use crate::input::split::{Cuts, MAX_RECORD, Split, still_open, too_long};
use crate::input::text::count_line_ends;
use crate::input::to_grid;
use crate::input::values::allowance::Allowance;
use crate::input::values::look::held_within;
use crate::input::values::parse::{self, End};
use crate::input::values::{Value, check_nesting};

/// This much of a list is enough if it shows puzzles. An object needs more, as a later member may
/// have a better claim.
const BYTES_TO_CLASSIFY: usize = 1 << 14;

pub struct Walker {
    notation: Notation,
    /// What is outside all brackets.
    document: Level,
    /// The collections that have been entered and not left, outermost first.
    open: Vec<Level>,
    route: Option<Route>,
    allowance: Allowance,
}

struct Level {
    /// Of its children.
    position: Position,
    contents: Contents,
    /// The rest of the user's path to the puzzle.
    wanted: Option<String>,
    key: Option<String>,
    line: u64,
}

/// The way to the first record.
#[derive(Default)]
pub struct Route {
    pub keys: Vec<String>,
    /// The rest of the user's path, which lies inside the record.
    pub wanted: Option<String>,
}

/// What to do with a value.
enum Action {
    Cut,
    Enter(Contents),
    /// It takes this many bytes, and has no record.
    Pass(usize),
    /// That depends on text still to come.
    Wait,
}

impl Action {
    /// For a group of which nothing is known but whether it lies beside the puzzles.
    fn enter_unjudged(is_beside: bool) -> Self {
        if is_beside {
            return Self::Enter(Contents::Ignored);
        }
        Self::Enter(Contents::Mixed {
            holds: Holds::Other,
        })
    }
}

/// A value, and the text from its start.
#[derive(Clone, Copy)]
struct Next<'a> {
    key: Option<&'a str>,
    text: &'a [u8],
    at_end: bool,
}

impl<'a> Next<'a> {
    fn opens_group(self) -> bool {
        matches!(self.text, [b'[' | b'{' | b'(', ..])
    }

    /// The same with at most `size` bytes, so that nothing depends on how much has been read.
    fn within(self, size: usize) -> Self {
        Self {
            text: &self.text[..self.text.len().min(size)],
            at_end: self.at_end && self.text.len() <= size,
            ..self
        }
    }
}

impl Split for Walker {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while !cuts.is_full() {
            let Some(start) = tokens::after_filler(text, consumed, at_end) else {
                break;
            };
            let end = match text.get(start) {
                None if self.open.is_empty() => return Ok(text.len()),
                None => None,
                Some(b']' | b'}' | b')') => {
                    self.open.pop();
                    Some(start + 1)
                }
                Some(_) => self.step(text, consumed, start, at_end, cuts)?,
            };
            match end {
                Some(end) => {
                    cuts.line += count_line_ends(&text[consumed..end]);
                    self.allowance.pass(end - consumed);
                    consumed = end;
                }
                None if at_end => {
                    let own_line = cuts.line + count_line_ends(&text[consumed..start]);
                    return Err(still_open(
                        self.open.first().map_or(own_line, |level| level.line),
                    ));
                }
                None => break,
            }
        }
        Ok(consumed)
    }
}

impl Walker {
    pub fn new(wanted: &Wanted, notation: &Notation) -> Self {
        Self {
            notation: *notation,
            document: Level {
                position: Position::Outermost,
                contents: Contents::Mixed {
                    holds: Holds::Other,
                },
                wanted: wanted.puzzle.clone(),
                key: None,
                line: 1,
            },
            open: Vec::new(),
            route: None,
            allowance: Allowance::new(),
        }
    }

    pub fn into_route(self) -> Route {
        self.route.unwrap_or_default()
    }

    fn level(&self) -> &Level {
        self.open.last().unwrap_or(&self.document)
    }

    /// Deals with the item or member at `start`, and returns where to go on. `None` if it needs more
    /// text.
    fn step(
        &mut self,
        text: &[u8],
        consumed: usize,
        mut start: usize,
        at_end: bool,
        cuts: &mut Cuts,
    ) -> Result<Option<usize>, String> {
        let mut key = None;
        if self.level().position == Position::Member {
            let Some(member) = tokens::member(text, start)? else {
                return Ok(None);
            };
            key = Some(String::from_utf8_lossy(&member.key).into_owned());
            start = member.value;
        }
        let next = Next {
            key: key.as_deref(),
            text: &text[start..],
            at_end,
        };
        let line = cuts.line + count_line_ends(&text[consumed..start]);
        let mut allowance = self.allowance;
        let length = match self.action(next, &mut allowance, cuts)? {
            Action::Wait => None,
            Action::Pass(length) => Some(length),
            Action::Enter(contents) => Some(self.enter(next, contents, line)?),
            Action::Cut => {
                let length = self.length_of(next)?;
                if let Some(length) = length {
                    cuts.push(start..start + length, line);
                    self.note_record(next);
                }
                length
            }
        };
        // A step that waits is taken again, and must not be paid for twice.
        if length.is_some() {
            self.allowance = allowance;
        }
        Ok(length.map(|length| start + length))
    }

    fn action(
        &self,
        next: Next<'_>,
        allowance: &mut Allowance,
        cuts: &mut Cuts,
    ) -> Result<Action, String> {
        let level = self.level();
        if level.position == Position::Item
            && !matches!(level.contents, Contents::Records)
            && let length @ 1.. = tokens::short_numbers(next.text)
        {
            return Ok(Action::Pass(length));
        }
        match &level.contents {
            // Only what is in brackets counts there, as prose may follow a document.
            Contents::Records if level.position != Position::Outermost || next.opens_group() => {
                Ok(Action::Cut)
            }
            Contents::Table if next.key == Some("data") && next.opens_group() => {
                Ok(Action::Enter(Contents::Records))
            }
            Contents::Ignored | Contents::Table if next.opens_group() => {
                Ok(Action::Enter(Contents::Ignored))
            }
            Contents::Ignored | Contents::Table => {
                Ok(self.length_of(next)?.map_or(Action::Wait, Action::Pass))
            }
            _ => self.action_after_a_look(next, allowance, cuts),
        }
    }

    fn action_after_a_look(
        &self,
        next: Next<'_>,
        allowance: &mut Allowance,
        cuts: &mut Cuts,
    ) -> Result<Action, String> {
        let windows: &[usize] = match next.text {
            [b'[', ..] => &[BYTES_TO_CLASSIFY, LOOK_AHEAD],
            _ => &[LOOK_AHEAD],
        };
        for &size in windows {
            let seen = next.within(size);
            let Some(parse) = allowance.parse(seen.text, seen.at_end, &self.notation)? else {
                let is_beside = self.is_beside_the_puzzles(next.key, &Value::NULL);
                return Ok(Action::enter_unjudged(is_beside));
            };
            if parse.end == End::NotYet && seen.text.len() < size && !seen.at_end {
                break;
            }
            let is_last_look = size == LOOK_AHEAD || seen.at_end;
            let is_beside = self.is_beside_the_puzzles(next.key, &parse.value);
            let verdict = if is_beside {
                Verdict::Nothing
            } else {
                self.verdict(next.key, &parse.value)
            };
            let action = match (verdict, parse.end) {
                (Verdict::Collection(contents), _) => Action::Enter(contents),
                (Verdict::Record, End::After(_)) => Action::Cut,
                (Verdict::Nothing, End::After(length)) => Action::Pass(length),
                _ if !is_last_look => continue,
                (Verdict::Record, _) => Action::Cut,
                _ if !next.opens_group() => {
                    self.length_of(next)?.map_or(Action::Wait, Action::Pass)
                }
                _ => Action::enter_unjudged(is_beside),
            };
            if is_beside
                && !matches!(action, Action::Wait)
                && held_within(&parse.value, &self.notation) != Holds::Other
            {
                cuts.skipped += 1;
            }
            return Ok(action);
        }
        Ok(Action::Wait)
    }

    /// Whether a member has no records, whatever grids it holds.
    fn is_beside_the_puzzles(&self, key: Option<&str>, value: &Value<'_>) -> bool {
        let Some(key) = key else {
            return false;
        };
        match &self.level().contents {
            Contents::Only(only) => only != key,
            _ if self.wanted_in(Some(key)) != self.level().wanted.as_deref() => false,
            _ if names_a_solution(key) => true,
            Contents::Mixed { holds } => match held_within(value, &self.notation) {
                Holds::FullGrid => *holds == Holds::Puzzle,
                _ => self.is_unsound_array(value),
            },
            _ => false,
        }
    }

    /// Among the members that hold the puzzles, a plain list of small numbers is other data, unless
    /// it makes a sound grid.
    fn is_unsound_array(&self, value: &Value<'_>) -> bool {
        let is_flat = matches!(value.items(), [Value::Number(_), ..])
            && !value.children().any(Value::is_group);
        is_flat && !to_grid::from_value(value, &self.notation).is_ok_and(|grid| !grid.has_clash())
    }

    fn verdict(&self, key: Option<&str>, value: &Value<'_>) -> Verdict {
        let judge = Judge {
            notation: &self.notation,
        };
        judge.verdict(value, self.level().position, self.wanted_in(key))
    }

    /// What is left of the user's path inside the child with this key.
    fn wanted_in(&self, key: Option<&str>) -> Option<&str> {
        let level = self.level();
        let wanted = level.wanted.as_deref()?;
        let is_record = matches!(level.contents, Contents::Records);
        let rest = key
            .filter(|_| !is_record)
            .and_then(|key| after_key(wanted, key));
        Some(rest.unwrap_or(wanted)).filter(|rest| !rest.is_empty())
    }

    fn length_of(&self, next: Next<'_>) -> Result<Option<usize>, String> {
        let seen = next.within(MAX_RECORD + 1);
        match parse::first_end(seen.text, seen.at_end, &self.notation)? {
            End::After(length) if length <= MAX_RECORD => Ok(Some(length)),
            End::NotYet if seen.text.len() <= MAX_RECORD => Ok(None),
            _ => Err(too_long()),
        }
    }

    /// Returns the bytes up to the group's first child. A name may stand before its bracket, as in
    /// `array([...])`.
    fn enter(&mut self, next: Next<'_>, contents: Contents, line: u64) -> Result<usize, String> {
        check_nesting(self.open.len())?;
        let bracket = memchr::memchr3(b'[', b'{', b'(', next.text).unwrap_or(0);
        let position = match next.text[bracket] {
            b'{' => Position::Member,
            _ => Position::Item,
        };
        self.open.push(Level {
            position,
            contents,
            wanted: self.wanted_in(next.key).map(String::from),
            key: next.key.map(String::from),
            line,
        });
        Ok(bracket + 1)
    }

    /// In a list that has a record, whatever follows is one too.
    fn note_record(&mut self, next: Next<'_>) {
        if self.route.is_none() {
            self.route = Some(Route {
                keys: self
                    .open
                    .iter()
                    .filter_map(|level| level.key.clone())
                    .collect(),
                wanted: self.wanted_in(next.key).map(String::from),
            });
        }
        let level = self.open.last_mut().unwrap_or(&mut self.document);
        if level.position == Position::Item
            || (level.position == Position::Outermost && next.text.starts_with(b"{"))
        {
            level.contents = Contents::Records;
        }
    }
}
