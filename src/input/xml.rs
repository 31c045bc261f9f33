//! OpenSudoku XML: `<game data="..."/>` elements inside `<opensudoku>`.

use super::cause::Cause;
use super::form::{Decode, Form, Frame, Parsed};
use super::one_line::{self, Solutions};
use super::sample::Sample;
use super::split::{Cuts, Split};
use super::text::count_line_ends;
use memchr::{memchr, memmem};
use std::sync::Arc;

const GAME_END_TAG: &[u8] = b"</game>";
const DATA: &[u8] = b"data";

pub fn resembles(sample: Sample<'_>) -> bool {
    let has = |text: &[u8]| memmem::find(sample.text, text).is_some();
    sample.text.trim_ascii_start().starts_with(b"<") && (has(b"<opensudoku") || has(b"<game "))
}

pub fn form() -> Form {
    Form {
        description: "OpenSudoku XML".into(),
        splitter: Box::new(GameSplitter::default()),
        decoder: Arc::new(GameDecoder),
        frame: Frame {
            start: b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n".into(),
            between: "\n",
            end: "</opensudoku>\n",
        },
    }
}

#[derive(Default)]
struct GameSplitter {
    /// If it is still open at the end, the file was cut off.
    root_is_open: bool,
}

impl Split for GameSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while !cuts.is_full() {
            let Some(gap) = memchr(b'<', &text[consumed..]) else {
                break;
            };
            let start = consumed + gap;
            let Some(length) = markup_length(&text[start..]) else {
                break;
            };
            let mut end = start + length;
            let markup = &text[start..end];
            if is_tag(markup, b"game") {
                let Some(closing) = closing_length(markup, &text[end..], at_end) else {
                    break;
                };
                end += closing;
                let line = cuts.line + count_line_ends(&text[consumed..start]);
                cuts.push(start..end, line);
            } else if is_tag(markup, b"opensudoku") {
                self.root_is_open = true;
            } else if is_tag(markup, b"/opensudoku") {
                self.root_is_open = false;
            }
            cuts.line += count_line_ends(&text[consumed..end]);
            consumed = end;
        }
        let has_seen_all = at_end && !cuts.is_full();
        if has_seen_all && (self.root_is_open || text[consumed..].contains(&b'<')) {
            return Err("the XML is cut off".into());
        }
        Ok(consumed)
    }
}

/// The length of the markup that `text` starts with. `None` if its end has not come.
fn markup_length(text: &[u8]) -> Option<usize> {
    let length_through = |end: &[u8]| Some(memmem::find(text, end)? + end.len());
    if text.starts_with(b"<!--") {
        length_through(b"-->")
    } else if text.starts_with(b"<![CDATA[") {
        length_through(b"]]>")
    } else {
        tag_length(text)
    }
}

/// A tag that lacks its `>` ends before the next `<`, so that it swallows no other.
fn tag_length(text: &[u8]) -> Option<usize> {
    let mut open_quote = None;
    for (at, &byte) in text.iter().enumerate().skip(1) {
        match (byte, open_quote) {
            (b'<', _) => return Some(at),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => open_quote = Some(byte),
            (_, Some(quote)) if byte == quote => open_quote = None,
            _ => {}
        }
    }
    None
}

fn is_tag(markup: &[u8], name: &[u8]) -> bool {
    match markup[1..].strip_prefix(name) {
        Some([next, ..]) => !next.is_ascii_alphanumeric(),
        Some([]) => true,
        None => false,
    }
}

/// How much of the text after a game's start tag belongs to it: its end tag, if that comes next.
/// `None` if that depends on text still to come.
fn closing_length(start_tag: &[u8], after: &[u8], at_end: bool) -> Option<usize> {
    if start_tag.ends_with(b"/>") {
        return Some(0);
    }
    let next = after.trim_ascii_start();
    match next.strip_prefix(GAME_END_TAG) {
        Some(rest) => Some(after.len() - rest.len()),
        None if next.len() < GAME_END_TAG.len() && !at_end => None,
        None => Some(0),
    }
}

struct GameDecoder;

impl Decode for GameDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let data = memmem::find_iter(text, DATA)
            .find_map(|at| attribute_value(&text[..at], &text[at + DATA.len()..]))
            .ok_or("the game has no data attribute")?;
        one_line::decode(data, Solutions::Optional)
    }
}

/// The value of the attribute whose name stands between `before` and `after`, if that is one.
fn attribute_value<'a>(before: &[u8], after: &'a [u8]) -> Option<&'a [u8]> {
    let starts_a_name = before.last().is_some_and(u8::is_ascii_whitespace);
    if !starts_a_name {
        return None;
    }
    let quoted = after.trim_ascii_start().strip_prefix(b"=")?;
    let (&quote, rest) = quoted.trim_ascii_start().split_first()?;
    let length = memchr(quote, rest)?;
    Some(&rest[..length])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::{Outcome, PUZZLE, split_every_way};

    fn split(text: &str) -> Outcome {
        split_every_way(GameSplitter::default, text)
    }

    #[test]
    fn each_game_is_a_record_with_its_end_tag() {
        let games = ["<game a='>'/>", "<game>\r\n</game>", "<game b=\"1\">"];
        let found = split(&format!(
            "<opensudoku>\n{}\n</opensudoku>\n",
            games.join("\r\n")
        ));
        assert_eq!(found.texts(), games);
        assert_eq!(found.lines(), [2, 3, 5]);
        assert_eq!(found.error, None);
    }

    #[test]
    fn comments_character_data_and_other_tags_hold_no_games() {
        let found = split("<!-- > <game/> -->\n<![CDATA[<game/>]]>\n<games/>\n<game/>");
        assert_eq!(found.lines(), [4]);
    }

    #[test]
    fn a_tag_that_is_never_closed_swallows_no_other() {
        assert_eq!(
            split("<game a='1\n<game/>").texts(),
            ["<game a='1\n", "<game/>"]
        );
    }

    #[test]
    fn an_open_root_or_tag_at_the_end_is_an_error() {
        for text in ["<opensudoku>\n<game/>\n", "\n<game/>\n<game a="] {
            let found = split(text);
            assert_eq!(found.lines(), [2]);
            assert_eq!(found.error.as_deref(), Some("2: the XML is cut off"));
        }
    }

    #[test]
    fn only_the_data_attribute_holds_the_puzzle() {
        let game = format!("<game metadata='1' note='data' data = \"{PUZZLE}\"/>");
        let parsed = GameDecoder.decode(game.as_bytes()).unwrap();
        assert_eq!(parsed.grid.to_string(), PUZZLE);
        assert!(GameDecoder.decode(b"<game/>").is_err());
    }
}
