//! The size of a text's puzzles, and the signs that it writes their cells with.

use super::shape::Shape;

const BLANKS: &[u8] = b"0._*-?xX";
const NO_CELL: u8 = u8::MAX;

/// What programs write for a value that is missing.
const MISSING: [&[u8]; 9] = [
    b"", b"null", b"NULL", b"None", b"nil", b"nan", b"NaN", b"NA", b"\\N",
];

/// NumPy's `5.000000000000000000e+00`, and a little more.
const MAX_BYTES_OF_A_NUMBER: usize = 32;

/// The symbols that are recognised without being told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    FromOne,
    FromZero,
    Letters,
}

impl Alphabet {
    fn symbols(self) -> &'static [u8; Shape::MAX_SIDE] {
        match self {
            Self::FromOne => b"123456789ABCDEFGHIJKLMNOP",
            Self::FromZero => b"0123456789ABCDEFGHIJKLMNO",
            Self::Letters => b"ABCDEFGHIJKLMNOPQRSTUVWXY",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    shape: Shape,
    /// `None` for other symbols, which the user gave.
    alphabet: Option<Alphabet>,
    /// The digit of each byte: 0 for a blank, or [`NO_CELL`].
    digits: [u8; 256],
}

impl Notation {
    pub fn nine() -> Self {
        Self::new(Shape::NINE, Alphabet::FromOne)
    }

    pub fn new(shape: Shape, alphabet: Alphabet) -> Self {
        // On a small board a 9 still counts as a cell, so that its record is damaged and no title.
        let symbols = match alphabet {
            Alphabet::FromOne => shape.side().max(9),
            _ => shape.side(),
        };
        Self {
            shape,
            alphabet: Some(alphabet),
            digits: digits_of(&alphabet.symbols()[..symbols]),
        }
    }

    /// `text` lists the symbols in the order of their digits, perhaps with ranges: `0-9A-F`.
    pub fn with_symbols(text: &str, shape: Option<Shape>) -> Result<Self, String> {
        let symbols = expanded(text.as_bytes());
        let is_unfit = |&symbol: &u8| is_separator(symbol) || !symbol.is_ascii_graphic();
        if symbols.iter().any(is_unfit) || symbols.contains(&b'.') {
            return Err("a symbol cannot be a dot, a separator or beyond ASCII".into());
        }
        if let Some(at) = (1..symbols.len()).find(|&at| symbols[..at].contains(&symbols[at])) {
            return Err(format!(
                "the symbol {} comes twice",
                char::from(symbols[at])
            ));
        }
        let count = symbols.len();
        let shape = match shape.or(Shape::of_side(count)) {
            Some(shape) if shape.side() == count => shape,
            Some(shape) => return Err(format!("{count} symbols do not fill a {shape} box")),
            None => return Err(format!("{count} symbols fill none of the usual boxes")),
        };
        let known = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters]
            .into_iter()
            .find(|known| known.symbols()[..count].eq_ignore_ascii_case(&symbols));
        Ok(match known {
            Some(alphabet) => Self::new(shape, alphabet),
            None => Self {
                shape,
                alphabet: None,
                digits: digits_of(&symbols),
            },
        })
    }

    /// The same with one more sign for a blank, for a text that has no other use for that sign.
    pub fn with_blank(mut self, sign: u8) -> Self {
        self.digits[usize::from(sign)] = 0;
        self
    }

    /// The same symbols on a board with other boxes of the same size.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn side(&self) -> usize {
        self.shape.side()
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.shape.cells()
    }

    /// Whether this is 9x9 with the digits 1 to 9, which has tuned code and may have candidates.
    #[inline]
    pub fn is_nine(&self) -> bool {
        self.shape == Shape::NINE && self.alphabet == Some(Alphabet::FromOne)
    }

    /// Whether a cell that stands apart may be a number of two digits.
    pub fn is_large(&self) -> bool {
        self.side() > 9
    }

    /// How the symbols differ from those that are written, if they do.
    pub fn remark(&self) -> Option<&'static str> {
        match self.alphabet {
            Some(Alphabet::FromOne) => None,
            Some(Alphabet::FromZero) => Some("symbols from 0"),
            Some(Alphabet::Letters) => Some("symbols from A"),
            None => Some("the given symbols"),
        }
    }

    /// The digit, or 0 for any of the signs for a blank.
    #[inline]
    pub fn cell(&self, byte: u8) -> Option<u8> {
        Some(self.digits[usize::from(byte)]).filter(|&digit| digit != NO_CELL)
    }

    /// The sign of a digit from 1.
    pub fn symbol(&self, digit: u8) -> Option<u8> {
        (0..=u8::MAX).find(|&sign| self.cell(sign) == Some(digit))
    }

    /// The signs for a blank.
    pub fn blanks(&self) -> impl Iterator<Item = u8> {
        let signs = BLANKS.iter().copied().chain(*b"+");
        signs.filter(|&sign| self.cell(sign) == Some(0))
    }

    #[inline]
    pub fn is_cell(&self, byte: u8) -> bool {
        self.cell(byte).is_some()
    }

    /// Whether the text has a numeral or another symbol, as opposed to blanks only.
    pub fn has_symbol(&self, text: &[u8]) -> bool {
        let is_symbol = |&byte: &u8| byte.is_ascii_digit() || self.cell(byte) > Some(0);
        text.iter().any(is_symbol)
    }

    /// The most typos that a row may have and still be taken for one.
    pub fn max_strays(&self) -> usize {
        if self.side() < 8 { 1 } else { 2 }
    }

    /// A cell that has a field, a word or an array element to itself.
    #[inline]
    pub fn lone_cell(&self, text: &[u8]) -> Option<u8> {
        match text {
            [byte] if self.is_cell(*byte) => self.cell(*byte),
            _ => self.spelt_cell(text),
        }
    }

    /// It is kept apart, so that the usual single sign costs no call.
    #[inline(never)]
    fn spelt_cell(&self, text: &[u8]) -> Option<u8> {
        match text.trim_ascii() {
            [byte] => self.cell(*byte),
            text if is_missing(text) => Some(0),
            text if self.is_numeral(text) => self.number(str::from_utf8(text).ok()?.parse().ok()?),
            _ => None,
        }
    }

    #[inline]
    pub fn is_lone_cell(&self, text: &[u8]) -> bool {
        self.lone_cell(text).is_some()
    }

    /// Whether the text is one number, as opposed to several cells run together, such as `007`.
    fn is_numeral(&self, text: &[u8]) -> bool {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let whole = unsigned.iter().take_while(|byte| byte.is_ascii_digit());
        let (whole, rest) = unsigned.split_at(whole.count());
        let most_digits = if self.is_large() { 2 } else { 1 };
        (1..=most_digits).contains(&whole.len())
            && matches!(rest, [] | [b'.' | b'e' | b'E', ..])
            && text.len() <= MAX_BYTES_OF_A_NUMBER
    }

    /// The cell that a number stands for. -1 is a blank.
    #[inline]
    pub fn number(&self, number: f64) -> Option<u8> {
        let whole = number as u8;
        if f64::from(whole) != number {
            return (number == -1.0).then_some(0);
        }
        let digit = match self.alphabet {
            _ if whole <= 9 => return self.cell(b'0' + whole),
            Some(Alphabet::FromOne) => whole,
            Some(Alphabet::FromZero) => whole.saturating_add(1),
            _ => return None,
        };
        (usize::from(digit) <= self.side()).then_some(digit)
    }
}

/// Whether a field says that it has no value.
pub fn is_missing(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    text.len() <= "null".len() && MISSING.contains(&text)
}

/// Bytes beyond ASCII are separators too, as they draw boxes and spell names.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    const SEPARATORS: &[u8] = b" \t\r\n,;:|=#/\"'`()[]{}<>";
    // It is asked of nearly every byte that is read, and a table has no branches.
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut at = 0;
        while at < 128 {
            table[128 + at] = true;
            table[SEPARATORS[at % SEPARATORS.len()] as usize] = true;
            at += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// A letter stands for its digit in either case, unless each case is a symbol of its own.
fn digits_of(symbols: &[u8]) -> [u8; 256] {
    let mut digits = [NO_CELL; 256];
    for &blank in BLANKS {
        digits[usize::from(blank)] = 0;
    }
    for (digit, symbol) in (1..).zip(symbols) {
        digits[usize::from(symbol.to_ascii_lowercase())] = digit;
        digits[usize::from(symbol.to_ascii_uppercase())] = digit;
    }
    for (digit, &symbol) in (1..).zip(symbols) {
        digits[usize::from(symbol)] = digit;
    }
    digits
}

/// The symbols, with each range like `A-F` written out.
fn expanded(mut text: &[u8]) -> Vec<u8> {
    let mut symbols = Vec::new();
    loop {
        match *text {
            [] => return symbols,
            [first, b'-', last, ..] if first < last => {
                symbols.extend(first..=last);
                text = &text[3..];
            }
            [symbol, ..] => {
                symbols.push(symbol);
                text = &text[1..];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sixteen(alphabet: Alphabet) -> Notation {
        Notation::new(Shape::of_side(16).unwrap(), alphabet)
    }

    #[test]
    fn a_lone_cell_may_be_any_spelling_of_a_whole_number() {
        let nine = Notation::nine();
        for five in ["5", " 5 ", "5.", "5.0", "5.000000000000000000e+00", "5e0"] {
            assert_eq!(nine.lone_cell(five.as_bytes()), Some(5), "{five}");
        }
        for blank in ["", "?", "-1", "-1.0e+00", "0.0", "nan", "None"] {
            assert_eq!(nine.lone_cell(blank.as_bytes()), Some(0), "{blank}");
        }
        for other in ["5.5", "10", "05", "007", "-2", "5e1", "5..", "1e400"] {
            assert_eq!(nine.lone_cell(other.as_bytes()), None, "{other}");
        }
    }

    #[test]
    fn numbers_count_as_the_symbols_do() {
        let cells = |notation: Notation| {
            ["0", "9", "15", "16", "a"].map(|text| notation.lone_cell(text.as_bytes()))
        };
        assert_eq!(
            cells(sixteen(Alphabet::FromOne)),
            [0, 9, 15, 16, 10].map(Some)
        );
        assert_eq!(
            cells(sixteen(Alphabet::FromZero)),
            [Some(1), Some(10), Some(16), None, Some(11)]
        );
        assert_eq!(
            cells(sixteen(Alphabet::Letters)),
            [Some(0), None, None, None, Some(1)]
        );
    }

    #[test]
    fn symbols_must_be_distinct_and_fill_a_box() {
        let given = Notation::with_symbols("w-zAa", None).unwrap();
        assert_eq!(
            b"wXAa.".map(|sign| given.cell(sign)),
            [1, 2, 5, 6, 0].map(Some)
        );
        for unfit in ["", "1231", "12345", "12 4", "12.4", "12\u{e9}", "0-z"] {
            assert!(Notation::with_symbols(unfit, None).is_err(), "{unfit}");
        }
        assert!(Notation::with_symbols("1-4", Some(Shape::NINE)).is_err());
    }
}
