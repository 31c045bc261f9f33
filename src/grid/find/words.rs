//! Cuts a text into lines and words, past the escapes of JSON and the commands of LaTeX.

use crate::grid::notation::Notation;
use std::ops::Range;

/// LaTeX's commands whose first arguments are no text, such as `\begin{array}{cccc}`, with the
/// number of those.
const COMMANDS_WITH_SETTINGS: [(&[u8], usize); 6] = [
    (b"begin", 2),
    (b"end", 1),
    (b"cline", 1),
    (b"color", 1),
    (b"textcolor", 1),
    (b"cellcolor", 1),
];

/// The lines without their ends. An escaped line end counts too, as in the text of a JSON string.
pub fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends = memchr::memchr3_iter(b'\n', b'\r', b'\\', text).chain([text.len()]);
    ends.filter_map(move |at| {
        let length = match text[at..] {
            _ if at < start => return None,
            [b'\r', b'\n', ..] | [b'\\', b'n', ..] => 2,
            [b'\\', ..] => return None,
            _ => 1,
        };
        let line = start..at;
        start = at + length;
        Some(line)
    })
}

/// What `*` stands for: `5*3` has a blank, and `**5**` is in bold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stars {
    AreBlanks,
    AreEmphasis,
}

/// The words of one line. All that lies between them is spaces, walls and punctuation.
pub fn words(
    text: &[u8],
    line: Range<usize>,
    stars: Stars,
    notation: &Notation,
) -> Vec<Range<usize>> {
    let text = &text[..line.end];
    let is_in_word = |at: usize| match text[at] {
        b'*' => stars == Stars::AreBlanks,
        b'+' if text[..at].ends_with(b"e") => text.get(at + 1) == Some(&b'0'),
        sign => sign.is_ascii_alphanumeric() || notation.is_cell(sign),
    };
    let mut words = Vec::new();
    let mut start = line.start;
    while start < text.len() {
        if text[start] == b'\\' {
            start += 1 + length_of_escape(&text[start + 1..]);
            continue;
        }
        let end = (start..text.len()).find(|&at| !is_in_word(at));
        let end = end.unwrap_or(text.len());
        let is_arrow = text[start..].starts_with(b"->") || text[start..].starts_with(b"-->");
        // `np.int64(5)`
        let is_cast = text[start..end].starts_with(b"np.") && text.get(end) == Some(&b'(');
        if end > start && !is_arrow && !is_cast {
            words.push(start..end);
        }
        start = end.max(start + 1);
    }
    words
}

/// The bytes after a backslash that belong to it.
fn length_of_escape(rest: &[u8]) -> usize {
    if let [b'u', code @ ..] = rest
        && code.len() >= 4
        && code[..4].iter().all(u8::is_ascii_hexdigit)
    {
        return 5;
    }
    let mut length = rest.iter().take_while(|it| it.is_ascii_lowercase()).count();
    let command = COMMANDS_WITH_SETTINGS
        .iter()
        .find(|(name, _)| *name == &rest[..length]);
    for _ in 0..command.map_or(0, |&(_, settings)| settings) {
        if rest.get(length) == Some(&b'{') {
            let closing = memchr::memchr(b'}', &rest[length..]);
            length = closing.map_or(rest.len(), |at| length + at + 1);
        }
    }
    length
}
