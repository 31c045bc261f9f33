//! OpenSudoku XML: `<game data="..."/>` elements inside `<opensudoku>`.

use super::form::{Cuts, Decode, Form, Frame, Record, Sample, Split, count_line_ends};
use super::one_line;
use memchr::{memchr, memmem::find};
use std::sync::Arc;

#[derive(Default)]
struct Games {
    root_is_open: bool,
}

pub fn resembles(sample: Sample<'_>) -> bool {
    sample.text.trim_ascii_start().starts_with(b"<")
        && find(sample.text, b"<opensudoku")
            .or(find(sample.text, b"<game "))
            .is_some()
}

pub fn form() -> Form {
    let start = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n".into();
    Form {
        description: "OpenSudoku XML".into(),
        splitter: Box::new(Games::default()),
        decoder: Arc::new(Games::default()),
        frame: Frame {
            start,
            between: "\n",
            end: "</opensudoku>\n",
        },
    }
}

/// The length of the markup that `text` starts with. A tag that lacks its `>` ends before the next `<`.
fn markup_length(text: &[u8]) -> Option<usize> {
    for (start, end) in [("<!--", "-->"), ("<![CDATA[", "]]>")] {
        if text.starts_with(start.as_bytes()) {
            return find(text, end.as_bytes()).map(|at| at + end.len());
        }
    }
    let mut quote = None;
    text.iter().enumerate().skip(1).find_map(|(at, &byte)| {
        match (byte, quote) {
            (b'<', _) => return Some(at),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        None
    })
}

fn is_tag(markup: &[u8], name: &[u8]) -> bool {
    markup[1..].strip_prefix(name).is_some_and(|rest| {
        rest.first()
            .is_none_or(|byte| !byte.is_ascii_alphanumeric())
    })
}

impl Split for Games {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while let Some(start) = memchr(b'<', &text[consumed..]).map(|at| consumed + at) {
            let Some(length) = markup_length(&text[start..]).filter(|_| !cuts.is_full()) else {
                break;
            };
            let (markup, mut end) = (&text[start..start + length], start + length);
            if is_tag(markup, b"game") {
                if !markup.ends_with(b"/>") {
                    let after = text[end..].trim_ascii_start();
                    if after.len() < 7 && !at_end {
                        break;
                    }
                    end = after
                        .strip_prefix(b"</game>")
                        .map_or(end, |rest| text.len() - rest.len());
                }
                cuts.push(
                    start..end,
                    cuts.line + count_line_ends(&text[consumed..start]),
                    None,
                );
            }
            self.root_is_open = (self.root_is_open || is_tag(markup, b"opensudoku"))
                && !is_tag(markup, b"/opensudoku");
            cuts.line += count_line_ends(&text[consumed..end]);
            consumed = end;
        }
        if at_end && !cuts.is_full() && (self.root_is_open || text[consumed..].contains(&b'<')) {
            return Err("the XML is cut off".into());
        }
        Ok(consumed)
    }
}

impl Decode for Games {
    fn decode(&self, text: &[u8]) -> Result<Record, String> {
        let value = |at: usize| {
            let rest = text[at + 4..]
                .trim_ascii_start()
                .strip_prefix(b"=")?
                .trim_ascii_start();
            let (&quote, rest) = rest
                .split_first()
                .filter(|_| text[..at].last().is_some_and(u8::is_ascii_whitespace))?;
            Some(&rest[..memchr(quote, rest)?])
        };
        let data = memchr::memmem::find_iter(text, b"data")
            .find_map(value)
            .ok_or("the game has no data attribute")?;
        one_line::decode(data, false)
    }
}
