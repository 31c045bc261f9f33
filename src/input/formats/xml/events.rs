//! The events of quick-xml, one at a time, from text that may stop anywhere.

use quick_xml::Reader;
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::events::Event;

/// `<![CDATA[` cannot be told from other markup in fewer bytes.
const LONGEST_OPENING: usize = 9;

/// The text up to any character that its end cuts in two.
pub fn as_utf8(text: &[u8]) -> &str {
    str::from_utf8(text).unwrap_or_else(|_| text.utf8_chunks().next().map_or("", |it| it.valid()))
}

pub enum Markup<'a> {
    Event(Event<'a>),
    /// A tag that lacks its `>` or a quote, up to the next `<`, so that it swallows no other.
    Broken(&'a str),
}

pub struct NextMarkup<'a> {
    pub piece: Markup<'a>,
    pub length: usize,
}

/// What `text` starts with. `None` if there is nothing, or further text could change it.
pub fn next(text: &str, at_end: bool) -> Option<NextMarkup<'_>> {
    let next_tag = text
        .bytes()
        .skip(1)
        .position(|byte| byte == b'<')
        .map(|at| at + 1);
    let is_tag = text.starts_with('<');
    let may_hold_tags = text.starts_with("<!") || text.starts_with("<?");
    let window = match next_tag {
        Some(next_tag) if !may_hold_tags => &text[..next_tag],
        None if !is_tag && !at_end => return None,
        _ => text,
    };
    // The reader would drop a byte-order mark without counting it.
    let marks = window.len() - window.trim_start_matches('\u{feff}').len();
    if marks > 0 {
        let piece = Markup::Broken(&window[..marks]);
        return Some(NextMarkup {
            piece,
            length: marks,
        });
    }
    let mut reader = Reader::from_str(window);
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().allow_dangling_amp = true;
    let broken = |length: usize| NextMarkup {
        piece: Markup::Broken(&text[..length]),
        length,
    };
    match reader.read_event() {
        Ok(Event::Eof) => None,
        Ok(event) => Some(NextMarkup {
            piece: Markup::Event(event),
            length: (reader.buffer_position() as usize).max(1),
        }),
        Err(_) if text.len() < LONGEST_OPENING && !at_end => None,
        Err(Error::Syntax(fault)) if may_hold_tags && fault != SyntaxError::InvalidBangMarkup => {
            None
        }
        Err(_) => next_tag.map(broken),
    }
}
