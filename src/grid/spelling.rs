//! Where a text spells a grid that is known, cell by cell, so that another grid can take its place
//! and all else stays as it is. To learn which grids a text has, see `find`.

use super::any_grid::AnyGrid;
use super::notation::{Notation, is_separator};
use super::symbols::digit_of;
use std::borrow::Cow;
use std::ops::Range;

/// A row's label may stand on both of its sides.
const MAX_LABELS_BETWEEN_ROWS: usize = 2;

/// One cell, as a text has it.
#[derive(Clone)]
struct Token {
    bytes: Range<usize>,
    digit: u8,
}

/// A way to take a text for cells.
#[derive(Clone, Copy)]
enum Tokenizer {
    /// Each symbol, and each of this one sign for a blank. The other such signs may draw rules.
    Signs { blank: u8 },
    /// Each word that is one cell, such as `12`, `"5"` or `null`.
    Words,
    /// Those, and each empty field.
    Fields,
}

/// One place where a text has a grid.
pub struct Spelling(Vec<Token>);

impl Spelling {
    pub fn bytes(&self) -> Range<usize> {
        self.0[0].bytes.start..self.0[self.0.len() - 1].bytes.end
    }
}

/// Finds grids in one text. No two that it finds overlap.
pub struct SpellingSearch<'a> {
    text: &'a [u8],
    notation: &'a Notation,
    taken: Vec<Range<usize>>,
}

impl<'a> SpellingSearch<'a> {
    pub fn new(text: &'a [u8], notation: &'a Notation) -> Self {
        Self {
            text,
            notation,
            taken: Vec::new(),
        }
    }

    /// Every place that has this grid. A data set may have it twice: in a prompt, and as an array.
    pub fn find(&mut self, grid: &AnyGrid) -> Vec<Spelling> {
        let (text, notation) = (self.text, self.notation);
        let cells = cells_of(grid);
        let is_full = !cells.contains(&0);
        let blanks = notation
            .blanks()
            .filter(|&blank| is_full && blank == b'.' || !is_full && text.contains(&blank));
        let tokenizers = blanks.map(|blank| Tokenizer::Signs { blank });
        let mut found = Vec::new();
        for tokenizer in tokenizers.chain([Tokenizer::Words, Tokenizer::Fields]) {
            if self.free_bytes() + 1 < cells.len() {
                break;
            }
            let tokens = self.tokens(tokenizer);
            // A label could pass for a cell, so it is looked for only where nothing else fits.
            for labels in [0, MAX_LABELS_BETWEEN_ROWS] {
                for start in 0..(tokens.len() + 1).saturating_sub(cells.len()) {
                    let spelling = spelt(&tokens[start..], &cells, grid.side(), labels);
                    found.extend(spelling.filter(|spelling| self.take(spelling.bytes())));
                }
            }
        }
        found
    }

    /// The pieces of the text between the grids that were found.
    pub fn rest(mut self) -> Vec<&'a [u8]> {
        self.taken.sort_by_key(|bytes| bytes.start);
        let mut pieces = Vec::new();
        let mut start = 0;
        for bytes in self.taken {
            pieces.push(&self.text[start..bytes.start]);
            start = bytes.end;
        }
        pieces.push(&self.text[start..]);
        pieces
    }

    fn free_bytes(&self) -> usize {
        self.text.len() - self.taken.iter().map(Range::len).sum::<usize>()
    }

    /// Returns whether these bytes were still free.
    fn take(&mut self, bytes: Range<usize>) -> bool {
        let overlaps = |other: &Range<usize>| other.start < bytes.end && bytes.start < other.end;
        if self.taken.iter().any(overlaps) {
            return false;
        }
        self.taken.push(bytes);
        true
    }

    fn tokens(&self, tokenizer: Tokenizer) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(self.notation.cells());
        match tokenizer {
            Tokenizer::Signs { blank } => self.push_signs(blank, &mut tokens),
            Tokenizer::Words => self.push_words(false, &mut tokens),
            Tokenizer::Fields => self.push_words(true, &mut tokens),
        }
        tokens
    }

    fn push_signs(&self, blank: u8, tokens: &mut Vec<Token>) {
        for (at, &sign) in self.text.iter().enumerate() {
            if let Some(digit) = self.notation.cell(sign)
                && (digit != 0 || sign == blank)
            {
                let bytes = at..at + 1;
                tokens.push(Token { bytes, digit });
            }
        }
    }

    fn push_words(&self, with_empty_fields: bool, tokens: &mut Vec<Token>) {
        let text = self.text;
        let mut start = 0;
        for word in text.split(|&byte| is_separator(byte)) {
            let bytes = with_quotes(text, start..start + word.len());
            start += word.len() + 1;
            let is_word = !bytes.is_empty() || with_empty_fields && is_field(text, bytes.start);
            let is_key = text.get(bytes.end) == Some(&b':');
            if is_word
                && !is_key
                && let Some(digit) = self.notation.lone_cell(word)
            {
                tokens.push(Token { bytes, digit });
            }
        }
    }
}

fn with_quotes(text: &[u8], word: Range<usize>) -> Range<usize> {
    match (text[..word.start].last(), text.get(word.end)) {
        (Some(b'"'), Some(b'"')) | (Some(b'\''), Some(b'\'')) => word.start - 1..word.end + 1,
        _ => word,
    }
}

/// Whether an empty field lies here.
fn is_field(text: &[u8], at: usize) -> bool {
    let sides = [text[..at].last(), text.get(at)];
    let is_delimiter = |side: &Option<&u8>| matches!(side, Some(b',' | b';' | b'\t'));
    let is_edge = |side: &Option<&u8>| matches!(side, None | Some(b'\r' | b'\n'));
    sides.iter().any(is_delimiter) && sides.iter().all(|side| is_delimiter(side) || is_edge(side))
}

/// The digit of each sign of a grid. Pencilmarks have nine signs for a cell.
fn cells_of(grid: &AnyGrid) -> Cow<'_, [u8]> {
    match grid {
        AnyGrid::Pencilmarks(marks) => marks.to_string().bytes().filter_map(digit_of).collect(),
        _ => grid.digits().into(),
    }
}

/// The tokens of these cells, if `tokens` starts with them. Up to `labels` others may part two rows.
fn spelt(mut tokens: &[Token], cells: &[u8], rows: usize, labels: usize) -> Option<Spelling> {
    let mut taken = Vec::new();
    for row in cells.chunks(cells.len() / rows) {
        let most_skipped = if taken.is_empty() { 0 } else { labels };
        let is_row = |here: &&[Token]| here.iter().map(|token| token.digit).eq(row.iter().copied());
        let (skipped, found) = (0..=most_skipped).find_map(|skipped| {
            let here = tokens.get(skipped..skipped + row.len());
            Some((skipped, here.filter(is_row)?))
        })?;
        taken.reserve(cells.len() - taken.len());
        taken.extend_from_slice(found);
        tokens = &tokens[skipped + row.len()..];
    }
    Some(Spelling(taken))
}

/// How one [`Spelling`] writes each digit, with a blank first.
struct Symbols<'a> {
    words: Vec<Option<&'a [u8]>>,
    is_packed: bool,
    notation: &'a Notation,
}

impl<'a> Symbols<'a> {
    fn of(spelling: &Spelling, text: &'a [u8], notation: &'a Notation) -> Self {
        let mut words = vec![None; notation.side() + 1];
        for token in &spelling.0 {
            words[usize::from(token.digit)] = Some(&text[token.bytes.clone()]);
        }
        Self {
            words,
            is_packed: spelling.0[0].bytes.end == spelling.0[1].bytes.start,
            notation,
        }
    }

    fn push(&self, digit: u8, out: &mut Vec<u8>) -> Option<()> {
        match self.words.get(usize::from(digit))? {
            Some(word) => out.extend_from_slice(word),
            None => out.extend(self.by_analogy(digit)?.bytes()),
        }
        Some(())
    }

    /// A digit that the grid lacks is written as its highest one is.
    fn by_analogy(&self, digit: u8) -> Option<String> {
        let model = self.words.iter().rposition(Option::is_some)?;
        let word = str::from_utf8(self.words[model]?).ok()?;
        let sign = |digit: u8| match digit {
            0 if self.is_packed || self.notation.cell(b'0') != Some(0) => Some(".".to_owned()),
            0 => Some("0".to_owned()),
            _ => Some(char::from(self.notation.symbol(digit)?).to_string()),
        };
        let number = model.to_string();
        if model > 9 && word.contains(&number) {
            return Some(word.replacen(&number, &digit.to_string(), 1));
        }
        Some(word.replacen(&sign(model as u8)?, &sign(digit)?, 1))
    }
}

/// One grid that is to become another of its kind.
#[derive(Clone, Copy)]
pub struct Replacement<'a> {
    pub old: &'a AnyGrid,
    pub new: &'a AnyGrid,
}

/// The text with each old grid replaced, wherever that was found. The caller must see whether it
/// then reads as it should.
pub fn respelt(text: &[u8], grids: &[Replacement<'_>], notation: &Notation) -> Option<Vec<u8>> {
    let mut search = SpellingSearch::new(text, notation);
    let mut places = Vec::new();
    for grid in grids {
        let spellings = search.find(grid.old).into_iter();
        places.extend(spellings.map(|spelling| (spelling, grid.new)));
    }
    places.sort_by_key(|(spelling, _)| spelling.bytes().start);

    let mut out = Vec::with_capacity(text.len());
    let mut copied = 0;
    for (spelling, new) in places {
        let symbols = Symbols::of(&spelling, text, notation);
        for (token, &digit) in spelling.0.iter().zip(cells_of(new).iter()) {
            out.extend_from_slice(&text[copied..token.bytes.start]);
            symbols.push(digit, &mut out)?;
            copied = token.bytes.end;
        }
    }
    out.extend_from_slice(&text[copied..]);
    Some(out)
}
