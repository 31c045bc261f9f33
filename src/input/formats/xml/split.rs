//! Cuts the elements that are records from XML of any size.

use super::events::{self, Markup};
use crate::grid::notation::Notation;
use crate::input::options::{MAX_RECORD, too_long};
use crate::input::record::split::{Cuts, Split};
use crate::input::text::count_line_ends;
use crate::input::tree::value::check_nesting;
use quick_xml::events::Event;

/// The elements that are records.
#[derive(Clone)]
pub enum RecordElements {
    /// OpenSudoku's, at any depth.
    Games,
    Named {
        name: String,
        depth: usize,
    },
}

impl RecordElements {
    fn include(&self, element: &str, inside: usize) -> bool {
        match self {
            Self::Games => element == "game",
            Self::Named { name, depth } => element == name && inside >= *depth,
        }
    }
}

#[derive(Clone)]
pub struct ElementSplitter {
    records: RecordElements,
    notation: Notation,
    /// The names of the elements that have been entered and not left, outermost first.
    open: Vec<String>,
}

impl ElementSplitter {
    pub fn new(records: RecordElements, notation: &Notation) -> Self {
        Self {
            records,
            notation: *notation,
            open: Vec::new(),
        }
    }

    /// The length of the record that `text` starts with, whose start tag takes `start_tag` bytes.
    /// `None` if its end has not come.
    fn record_length(
        &self,
        text: &str,
        name: &str,
        start_tag: usize,
        at_end: bool,
    ) -> Option<usize> {
        let is_game = matches!(self.records, RecordElements::Games);
        let mut depth = 0;
        let mut at = start_tag;
        while let Some(next) = events::next(&text[at..], at_end) {
            at += next.length;
            match next.piece {
                // A game has all that matters in its start tag, and may lack its end tag.
                Markup::Event(Event::Start(tag) | Event::Empty(tag))
                    if is_game && tag.name().as_ref() == name =>
                {
                    return Some(start_tag);
                }
                Markup::Event(Event::Start(tag)) if tag.name().as_ref() == name => depth += 1,
                Markup::Event(Event::End(tag)) if tag.name().as_ref() == name => match depth {
                    0 => return Some(at),
                    _ => depth -= 1,
                },
                _ => {}
            }
        }
        (is_game && at_end).then_some(start_tag)
    }

    fn is_record(&self, name: &str) -> bool {
        self.records.include(name, self.open.len())
    }
}

impl Split for ElementSplitter {
    fn split(&mut self, bytes: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let text = events::as_utf8(bytes);
        let mut consumed = 0;
        while !cuts.is_full() {
            let rest = &text[consumed..];
            let Some(next) = events::next(rest, at_end) else {
                break;
            };
            let mut length = next.length;
            match next.piece {
                Markup::Event(Event::Start(tag)) if self.is_record(tag.name().as_ref()) => {
                    match self.record_length(rest, tag.name().as_ref(), length, at_end) {
                        Some(whole) if whole > MAX_RECORD => return Err(too_long(MAX_RECORD)),
                        Some(whole) => length = whole,
                        None => break,
                    }
                    cuts.push(consumed..consumed + length, cuts.line);
                }
                Markup::Event(Event::Empty(tag)) if self.is_record(tag.name().as_ref()) => {
                    cuts.push(consumed..consumed + length, cuts.line);
                }
                Markup::Broken(tag) if self.is_record(name_of_broken(tag)) => {
                    cuts.push_damaged(
                        consumed..consumed + length,
                        cuts.line,
                        "the tag is never closed",
                    );
                }
                Markup::Event(Event::Start(tag)) => {
                    check_nesting(self.open.len())?;
                    self.open.push(tag.name().as_ref().to_owned());
                }
                Markup::Event(Event::End(tag)) => {
                    let closed = self
                        .open
                        .iter()
                        .rposition(|name| name == tag.name().as_ref());
                    self.open.truncate(closed.unwrap_or(usize::MAX));
                }
                Markup::Event(Event::Text(_) | Event::Empty(_))
                    if self.notation.is_grid_like(&rest.as_bytes()[..length]) =>
                {
                    cuts.skipped += 1;
                }
                _ => {}
            }
            cuts.line += count_line_ends(&bytes[consumed..consumed + length]);
            consumed += length;
        }
        let has_seen_all = at_end && !cuts.is_full();
        if has_seen_all && (!self.open.is_empty() || consumed < text.len()) {
            return Err("the XML is cut off".into());
        }
        Ok(consumed)
    }
}

fn name_of_broken(tag: &str) -> &str {
    let inside = tag.strip_prefix('<').unwrap_or_default();
    inside.split_ascii_whitespace().next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::record::testing::{SplitOutcome, split_every_way};

    fn split(text: &str) -> SplitOutcome {
        split_every_way(
            || ElementSplitter::new(RecordElements::Games, &Notation::nine()),
            text,
        )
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
        let found =
            split("<!-- > <game/> -->\n<![CDATA[<game/>]]>\n<game-info/>\u{e9} &amp; &\n<game/>");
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
            assert_eq!(found.error.as_deref(), Some("3: the XML is cut off"));
        }
    }

    #[test]
    fn a_record_may_hold_an_element_of_its_own_name() {
        let records = RecordElements::Named {
            name: "p".into(),
            depth: 1,
        };
        let splitter = || ElementSplitter::new(records.clone(), &Notation::nine());
        let found = split_every_way(splitter, "<p><p><p>1</p></p>\n<p/></p>");
        assert_eq!(found.texts(), ["<p><p>1</p></p>", "<p/>"]);
    }
}
