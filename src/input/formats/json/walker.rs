//! The splitter for brackets. It walks into collections without keeping them, so that a document may
//! have any size.
//!
//! Each value is parsed as far as a fixed window, judged by that much, and then cut, entered or
//! passed over. The window is fixed so that nothing depends on where a read has ended.

use super::head::LOOK_AHEAD;
use crate::grid::notation::Notation;
use crate::input::cells::diagnosis::LONE_SOLUTION;
use crate::input::options::{Wanted, too_long};
use crate::input::record::split::{Cuts, Split};
use crate::input::text::count_line_ends;
use crate::input::tree::grid::grid_in_value;
use crate::input::tree::json::json_length;
use crate::input::tree::judge::{ChildrenRead, Judgement, Standing, after_key, judge};
use crate::input::tree::literal::{KeyedValue, Literal, LiteralParser, filler_length};
use crate::input::tree::outline::Outline;
use crate::input::tree::roles::{Holds, starts_like_solution};
use crate::input::tree::value::Value;

/// This much of a list is enough if it shows puzzles. An object needs more, as a later member may
/// have a better claim.
const FIRST_WINDOW: usize = 1 << 14;

#[derive(Clone)]
pub struct Walker {
    notation: Notation,
    look_ahead: usize,
    limit: usize,
    /// The document itself, and then the groups that have been entered and not left.
    levels: Vec<OpenGroup>,
    /// Whether the last record was a bare grid in the present group.
    follows_grid: bool,
    pub route: Option<Route>,
}

#[derive(Clone)]
struct OpenGroup {
    /// The document has none.
    bracket: Option<u8>,
    children: Standing,
    read: ChildrenRead,
    /// The rest of the user's path to the puzzle.
    wanted: Option<String>,
    key: Option<String>,
    line: u64,
}

/// The way to the first record.
#[derive(Clone, Default)]
pub struct Route {
    pub depth: usize,
    pub keys: Vec<String>,
    /// The rest of the user's path, which lies inside the record.
    pub wanted: Option<String>,
}

/// What to do with a value.
enum WalkStep {
    Cut {
        is_grid: bool,
    },
    /// Its key says that it is the solution of the record before it.
    CutSolution,
    Enter(ChildrenRead),
    /// It has no record, though it may have grids beside the puzzles.
    Skip {
        has_grids: bool,
    },
    /// It has no grid as far as it was seen.
    Ignore,
}

impl Split for Walker {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while !cuts.is_full() {
            let filler = filler_length(&text[consumed..]);
            let start = filler.map_or(text.len(), |length| consumed + length);
            if start == text.len() {
                // A parenthesis may be left open by prose, and is no sign that the input was cut off.
                let mut groups = self.levels[1..].iter();
                return match groups.find(|group| group.bracket != Some(b'(')) {
                    _ if !at_end => Ok(consumed),
                    Some(group) => Err(still_open(group.line)),
                    None => Ok(text.len()),
                };
            }
            let line = cuts.line + count_line_ends(&text[consumed..start]);
            let Some(end) = self.step(text, start, line, at_end, cuts)? else {
                break;
            };
            cuts.line = line + count_line_ends(&text[start..end]);
            consumed = end;
        }
        Ok(consumed)
    }
}

impl Walker {
    pub fn new(wanted: &Wanted, notation: &Notation) -> Self {
        let document = OpenGroup {
            bracket: None,
            children: Standing::Outermost,
            read: ChildrenRead::Mixed(Holds::Other),
            wanted: wanted.puzzle.clone(),
            key: None,
            line: 1,
        };
        let limit = wanted.record_limit();
        Self {
            notation: *notation,
            // A record's answer may come before its puzzle.
            look_ahead: if wanted.has_answers {
                limit
            } else {
                LOOK_AHEAD
            },
            limit,
            levels: vec![document],
            follows_grid: false,
            route: None,
        }
    }

    fn level(&self) -> &OpenGroup {
        &self.levels[self.levels.len() - 1]
    }

    /// Deals with whatever is at `start`, on `line`, and returns where to go on. `None` if it needs
    /// more text.
    fn step(
        &mut self,
        text: &[u8],
        start: usize,
        line: u64,
        at_end: bool,
        cuts: &mut Cuts,
    ) -> Result<Option<usize>, String> {
        let rest = &text[start..];
        if let Some(length) = self.length_of_json_record(rest) {
            self.note_route(None);
            cuts.push(start..start + length, line);
            return Ok(Some(start + length));
        }
        for window in [FIRST_WINDOW, self.look_ahead, self.limit] {
            let seen = &rest[..rest.len().min(window)];
            let is_all = at_end && rest.len() <= window;
            let mut parser = LiteralParser::new(seen, &self.notation);
            let literal = parser.next(self.levels.len() - 1)?;
            let (is_partial, end) = (parser.is_partial(), start + parser.position());
            if is_partial && !is_all && rest.len() <= window {
                return Ok(None);
            }
            let found = match literal {
                Literal::Value(found) => found,
                Literal::End if !is_all => continue,
                Literal::End => return Ok(Some(end)),
                Literal::Closer => {
                    self.levels.truncate((self.levels.len() - 1).max(1));
                    self.follows_grid = false;
                    return Ok(Some(end));
                }
            };
            let may_end_input = matches!(found.value, Value::Text(_))
                || (!found.value.is_group() && self.levels.len() == 1);
            let is_whole = !is_partial || (is_all && may_end_input);
            let is_last_look = found.value.is_group() && (is_all || window >= self.look_ahead);
            let key = found.key.as_deref().map(String::from_utf8_lossy);
            let key = key.as_deref();
            let line = line + count_line_ends(&seen[..found.bytes.start]);
            let bytes = start + found.bytes.start..start + found.bytes.end;
            let read = match self.step_for(&found.value, key, cuts) {
                WalkStep::Cut { is_grid } if is_whole => {
                    self.note_record(&found.value, key, is_grid);
                    cuts.push(bytes, line);
                    return Ok(Some(end));
                }
                WalkStep::CutSolution if is_whole => {
                    self.follows_grid = false;
                    cuts.push_damaged(bytes, line, LONE_SOLUTION);
                    return Ok(Some(end));
                }
                WalkStep::Skip { has_grids } if is_whole || is_last_look => {
                    cuts.skipped += u64::from(has_grids);
                    (!is_whole).then_some(ChildrenRead::None)
                }
                WalkStep::Ignore if is_whole => None,
                WalkStep::Ignore if is_last_look => Some(ChildrenRead::Mixed(Holds::Other)),
                WalkStep::Enter(read)
                    if is_whole || is_last_look || found.value.members().is_empty() =>
                {
                    Some(read)
                }
                _ if is_all => {
                    return Err(still_open(self.levels.get(1).map_or(line, |it| it.line)));
                }
                _ => continue,
            };
            return Ok(Some(match read {
                Some(read) => {
                    self.enter(&found, text[bytes.start], key, read, line);
                    bytes.start + 1
                }
                None => end,
            }));
        }
        Err(too_long(self.limit))
    }

    /// Most records are the items of a list of JSON, and serde_json finds their ends without
    /// building them.
    fn length_of_json_record(&self, text: &[u8]) -> Option<usize> {
        let level = self.level();
        if !matches!(level.read, ChildrenRead::Records) || level.children == Standing::Named {
            return None;
        }
        let length = json_length(&text[..text.len().min(self.limit)])?.ok()?;
        // In code, one string may be joined to the next.
        let is_item = level.bracket.is_some() && text.get(length) == Some(&b',');
        (is_item || matches!(text[0], b'[' | b'{')).then_some(length)
    }

    fn step_for(&self, value: &Value<'_>, key: Option<&str>, cuts: &Cuts) -> WalkStep {
        let level = self.level();
        match &level.read {
            // Prose may follow a document.
            ChildrenRead::Records if level.bracket.is_some() || value.is_group() => {
                return WalkStep::Cut { is_grid: false };
            }
            ChildrenRead::Table if key == Some("data") && value.is_group() => {
                return WalkStep::Enter(ChildrenRead::Records);
            }
            ChildrenRead::Table | ChildrenRead::None => return WalkStep::Skip { has_grids: false },
            _ => {}
        }
        let outline = Outline::of(value, &self.notation);
        let wanted = self.wanted_in(key);
        let is_asked_for = wanted != level.wanted.as_deref();
        // A "solution" that stands first and alone is what the user wants read.
        let is_solution =
            key.is_some_and(starts_like_solution) && (cuts.records > 0 || level.bracket.is_some());
        let is_beside = match &level.read {
            ChildrenRead::Only(only) => key != Some(only),
            _ if key.is_none() || is_asked_for => false,
            _ if is_solution && self.follows_grid && outline.is_grid() => {
                return WalkStep::CutSolution;
            }
            ChildrenRead::Mixed(Holds::Puzzle) => {
                is_solution || outline.within == Holds::FullGrid || self.is_unsound_array(value)
            }
            _ => is_solution,
        };
        if is_beside {
            return WalkStep::Skip {
                has_grids: outline.has_grids(),
            };
        }
        let standing = if key.is_some() {
            Standing::Named
        } else {
            level.children
        };
        match judge(&outline, standing, wanted, &self.notation) {
            Judgement::Record => WalkStep::Cut {
                is_grid: outline.is_grid(),
            },
            Judgement::Collection(read) => WalkStep::Enter(read),
            Judgement::Nothing => WalkStep::Ignore,
        }
    }

    /// Among the members that hold the puzzles, a plain list of small numbers is other data, unless
    /// it makes a sound grid.
    fn is_unsound_array(&self, value: &Value<'_>) -> bool {
        let is_flat = value.items().first().is_some_and(Value::is_number)
            && !value.children().any(Value::is_group);
        is_flat && !grid_in_value(value, &self.notation).is_ok_and(|grid| !grid.has_clash())
    }

    /// What is left of the user's path inside the child with this key.
    fn wanted_in(&self, key: Option<&str>) -> Option<&str> {
        let level = self.level();
        let wanted = level.wanted.as_deref()?;
        let is_record = matches!(level.read, ChildrenRead::Records);
        let rest = key
            .filter(|_| !is_record)
            .and_then(|key| after_key(wanted, key));
        Some(rest.unwrap_or(wanted)).filter(|rest| !rest.is_empty())
    }

    fn enter(
        &mut self,
        found: &KeyedValue<'_>,
        bracket: u8,
        key: Option<&str>,
        read: ChildrenRead,
        line: u64,
    ) {
        let is_list = matches!(found.value, Value::List(_));
        let read = match read {
            // Braces and parentheses may as well hold code, which is no damaged record.
            ChildrenRead::Records if is_list && bracket != b'[' => {
                ChildrenRead::Mixed(Holds::Other)
            }
            read => read,
        };
        self.levels.push(OpenGroup {
            bracket: Some(bracket),
            children: if is_list {
                Standing::Item
            } else {
                Standing::Named
            },
            read,
            wanted: self.wanted_in(key).map(String::from),
            key: key.map(String::from),
            line,
        });
        self.follows_grid = false;
    }

    fn note_route(&mut self, key: Option<&str>) {
        if self.route.is_none() {
            self.route = Some(Route {
                depth: self.levels.len() - 1,
                keys: self
                    .levels
                    .iter()
                    .filter_map(|level| level.key.clone())
                    .collect(),
                wanted: self.wanted_in(key).map(String::from),
            });
        }
    }

    /// In a list that has a record, whatever follows is one too. The same holds for a file of one
    /// object after another.
    fn note_record(&mut self, value: &Value<'_>, key: Option<&str>, is_grid: bool) {
        self.note_route(key);
        self.follows_grid = is_grid;
        let last = self.levels.len() - 1;
        let is_bare_object = last == 0 && key.is_none() && matches!(value, Value::Object(_));
        if self.levels[last].bracket == Some(b'[') || is_bare_object {
            self.levels[last].read = ChildrenRead::Records;
        }
    }
}

fn still_open(line: u64) -> String {
    format!("the input ends, but the bracket on line {line} is still open")
}
