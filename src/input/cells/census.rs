//! Works out the size of the puzzles in a text by counting their cells, before its format is known.
//!
//! Cells come in runs, which end at a line end, a bracket or a word of prose. A run with a square
//! number of cells speaks for a board of that side, and so do enough runs as long as its rows. The
//! count is rough, since a run may take in an ID or a label, so a text can suggest several sizes.

use super::programs;
use crate::grid::Pencilmarks;
use crate::grid::Shape;
use crate::grid::find::grids_in;
use crate::grid::notation::{Alphabet, Notation, is_missing};
use crate::input::cause::Cause;
use std::collections::BTreeMap;

/// A row may have a label on each side. Its first and last field do not count if they are empty.
const SLACK: usize = 2;

/// A square of more cells is other data, and no board that is merely too large.
const LARGEST_NAMED_SIDE: usize = 100;

/// A board that a text suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeenBoard {
    pub side: usize,
    /// Only a game ID of Solo says what its boxes are.
    shape: Option<Shape>,
    has_only_letters: bool,
    has_plus_for_blank: bool,
}

impl SeenBoard {
    /// `None` if no usual box, or not the `given` one, has this side.
    pub fn notation(&self, given: Option<Shape>) -> Option<Notation> {
        let shape = given.or(self.shape).or(Shape::of_side(self.side))?;
        let alphabet = if self.has_only_letters {
            Alphabet::Letters
        } else {
            Alphabet::FromOne
        };
        let notation = Notation::new(shape, alphabet);
        let notation = if self.has_plus_for_blank {
            notation.with_blank(b'+')
        } else {
            notation
        };
        (shape.side() == self.side).then_some(notation)
    }
}

/// The boards that a text suggests, from the one that would take the most of its cells.
pub fn boards_in(text: &[u8]) -> Vec<SeenBoard> {
    let mut census = Census::default();
    let mut at = 0;
    while at < text.len() {
        let length = text[at..]
            .iter()
            .take_while(|&&sign| is_in_word(sign))
            .count();
        match length {
            0 => at += census.pass_separator(&text[at..]),
            _ => {
                census.count_word(&text[..at], &text[at..], length);
                at += length;
            }
        }
    }
    census.end_run();
    let mut boards = Vec::from_iter(census.cells);
    boards.retain(|(board, cells)| cells * 3 >= board.side * board.side * 2);
    boards.sort_by_key(|(board, cells)| (std::cmp::Reverse(*cells), board.side != 9));
    boards.into_iter().map(|(board, _)| board).collect()
}

/// Says so if a record that is malformed has a sound puzzle of another size than its input's.
#[cold]
pub fn other_size(record: &[u8], notation: &Notation) -> Option<Cause> {
    if record.len() < Shape::MIN_SIDE.pow(2) {
        return None;
    }
    let own = notation.side();
    let is_sound = |other: Notation| {
        let mut grids = grids_in(record, &other).into_iter().map(|found| found.grid);
        grids.any(|grid| grid.clues() > 0 && !grid.has_clash())
    };
    let mut others = boards_in(record)
        .into_iter()
        .take_while(|it| it.side != own);
    let side = others
        .find(|it| it.side > Shape::MAX_SIDE || it.notation(None).is_some_and(is_sound))?
        .side;
    Some(format!("a {side}x{side} puzzle, in an input of {own}x{own} ones").into())
}

fn is_in_word(sign: u8) -> bool {
    sign.is_ascii_alphanumeric() || matches!(sign, b'.' | b'_' | b'*' | b'-' | b'?' | b'+')
}

/// What some cells are written with.
#[derive(Clone, Copy, Default)]
struct CellCounts {
    cells: usize,
    digits: usize,
    letters: usize,
    pluses: usize,
    other_blanks: usize,
    highest: usize,
}

impl CellCounts {
    fn add_sign(&mut self, sign: u8) {
        self.cells += 1;
        match sign {
            b'1'..=b'9' => self.add_number(usize::from(sign - b'0')),
            b'+' => self.pluses += 1,
            _ if sign.is_ascii_alphabetic() && !sign.eq_ignore_ascii_case(&b'x') => {
                self.letters += 1
            }
            _ => self.other_blanks += 1,
        }
    }

    fn add_number(&mut self, number: usize) {
        self.digits += 1;
        self.highest = self.highest.max(number);
    }

    fn add_all(&mut self, other: Self) {
        self.cells += other.cells;
        self.digits += other.digits;
        self.letters += other.letters;
        self.pluses += other.pluses;
        self.other_blanks += other.other_blanks;
        self.highest = self.highest.max(other.highest);
    }

    fn add_word(&mut self, word: &[u8]) {
        if let [sign] = word {
            return self.add_sign(*sign);
        }
        self.cells += 1;
        let number = str::from_utf8(word)
            .ok()
            .and_then(|word| word.parse::<f64>().ok());
        match number {
            Some(number @ 1.0..100.0) => self.add_number(number as usize),
            _ => self.other_blanks += 1,
        }
    }

    /// `None` if these cannot be the cells of such a board, as the letters of a hash cannot.
    fn board(&self, side: usize, labels: usize) -> Option<SeenBoard> {
        let has_symbols_beyond =
            self.highest > Shape::MAX_SIDE || self.letters.min(self.digits) > side;
        let fits = (Shape::MIN_SIDE..=LARGEST_NAMED_SIDE).contains(&side)
            && self.highest <= side
            && (side > 9 || self.letters <= labels)
            && (side <= Shape::MAX_SIDE || has_symbols_beyond);
        fits.then_some(SeenBoard {
            side,
            shape: None,
            has_only_letters: side > 9 && self.digits <= labels && self.letters > 4 * self.digits,
            has_plus_for_blank: self.pluses > SLACK && self.other_blanks == 0,
        })
    }
}

#[derive(Default)]
struct Census {
    /// The cells that speak for each board.
    cells: BTreeMap<SeenBoard, usize>,
    /// The present run, counted with each word as one cell.
    by_words: CellCounts,
    /// The same with each sign as one, as in `53. .7. ...`.
    by_signs: CellCounts,
    last_width: usize,
    words_on_line: usize,
    /// The delimiter or wall since the last word. A second one means an empty cell.
    delimiter: Option<u8>,
    /// An array may go on over several lines.
    follows_bracket: bool,
}

impl Census {
    /// Returns the bytes that the separator takes.
    fn pass_separator(&mut self, rest: &[u8]) -> usize {
        match *rest {
            [b'\\', b'n', ..] => {
                self.end_run();
                return 2;
            }
            [b'\n' | b'\r', ..] => {
                let is_one_cell_a_line = self.words_on_line <= 1 && self.last_width <= 2;
                if !self.follows_bracket && !is_one_cell_a_line {
                    self.end_run();
                }
                self.words_on_line = 0;
                self.delimiter = None;
            }
            [bracket @ (b'[' | b'{' | b']' | b'}'), ..]
            | [bracket @ b')', b',', b' ', b'(', ..] => {
                self.end_run();
                self.follows_bracket = matches!(bracket, b'[' | b'{');
            }
            [sign @ (b',' | b';' | b'\t' | b'|'), ..] => {
                if self.delimiter == Some(sign) {
                    self.by_words.cells += 1;
                }
                self.delimiter = Some(sign);
            }
            _ => {}
        }
        1
    }

    /// The word is the first `length` bytes of `rest`.
    fn count_word(&mut self, before: &[u8], rest: &[u8], length: usize) {
        let (word, after) = rest.split_at(length);
        if let Some(shape) = programs::box_of_game_id(rest) {
            let board = CellCounts::default().board(shape.side().min(Shape::MAX_SIDE), 0);
            self.add(
                board.map(|it| SeenBoard {
                    shape: Some(shape),
                    ..it
                }),
                shape.cells(),
            );
        }
        let is_key = after.starts_with(b"\":") || after.starts_with(b"':");
        let is_tag = before.ends_with(b"<") || before.ends_with(b"</");
        if is_key || is_tag || word.starts_with(b"np.") {
            return;
        }
        self.delimiter = None;
        self.words_on_line += 1;
        let mut signs = CellCounts::default();
        word.iter().for_each(|&sign| signs.add_sign(sign));
        let is_prose =
            signs.letters == length && length > 1 && length != self.last_width && !is_missing(word);
        let is_long = length >= Shape::MIN_SIDE;
        if is_long {
            // A word may be a grid or a row of its own, whatever stands around it.
            self.count(signs, 0);
        }
        if is_prose {
            self.end_run();
            return;
        }
        self.last_width = length;
        self.by_words.add_word(word);
        self.by_signs.add_all(signs);
    }

    fn end_run(&mut self) {
        let by_words = std::mem::take(&mut self.by_words);
        let by_signs = std::mem::take(&mut self.by_signs);
        self.count(by_words, SLACK);
        if by_signs.cells != by_words.cells && by_words.cells > 1 {
            self.count(by_signs, 0);
        }
        self.follows_bracket = false;
    }

    /// Counts some cells as a grid, as a puzzle with its solution, and as a row.
    fn count(&mut self, counts: CellCounts, slack: usize) {
        let cells = counts.cells;
        if cells == Pencilmarks::SIGNS {
            return self.add(counts.board(9, 0), cells);
        }
        for grids in [1, 2] {
            let side = ((cells + slack) / grids).isqrt();
            if cells <= grids * side * side + slack * slack {
                // Fields beside the cells may hold any number.
                let highest = if cells > grids * side * side {
                    side.min(counts.highest)
                } else {
                    counts.highest
                };
                self.add(
                    CellCounts { highest, ..counts }.board(side, slack),
                    grids * side * side,
                );
            }
        }
        // A letter may touch the row that it labels.
        let labels = slack.max(counts.letters.min(1));
        for side in cells.saturating_sub(labels)..=cells + slack {
            let is_near_enough = side == cells || side <= Shape::MAX_SIDE;
            // A row of prose or of IDs must not speak for a large board.
            let has_row_signs = counts.letters < cells || side > 9;
            if is_near_enough && has_row_signs && counts.digits + counts.letters > 0 {
                self.add(counts.board(side, labels), side.min(cells));
            }
        }
    }

    fn add(&mut self, board: Option<SeenBoard>, cells: usize) {
        if let Some(board) = board {
            *self.cells.entry(board).or_default() += cells;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::record::testing::{PUZZLE, SOLUTION};

    fn sides(text: &str) -> Vec<usize> {
        boards_in(text.as_bytes())
            .iter()
            .map(|board| board.side)
            .collect()
    }

    #[test]
    fn only_the_sizes_that_the_cells_show_are_suggested() {
        assert_eq!(sides(&format!("{PUZZLE} {SOLUTION}\n")), [9]);
        assert_eq!(sides("1 .1..2..4...2.... easy\n"), [4]);
        assert_eq!(sides(&format!("[{}0]", "0,16,".repeat(30_000))), [0; 0]);
        assert_eq!(sides(&"9f86d081884c7d65".repeat(4)), [0; 0]);
    }
}
