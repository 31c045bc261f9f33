//! The kinds of puzzle that an outside program takes, and the words for them.

use crate::error::{Error, Result};
use crate::grid::{AnyPuzzle, Pencilmarks, PuzzleKind, Shape};
use crate::text::listed;
use std::borrow::Cow;
use std::fmt;

const EVERY_SIZE: &str = "sizes";
const PENCILMARKS: &str = "pencilmarks";

/// A set of kinds of puzzle. The default holds only the usual 9x9 one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kinds {
    has_every_size: bool,
    /// The kinds that were named one by one: at least one, unless it has every size.
    named: Vec<PuzzleKind>,
}

impl Default for Kinds {
    fn default() -> Self {
        Self {
            has_every_size: false,
            named: vec![PuzzleKind::NINE],
        }
    }
}

impl Kinds {
    /// Reads a list such as `9,16,3x2,pencilmarks`: sides, boxes, `sizes` for all, and pencilmarks.
    pub fn parse(list: &str) -> Result<Self> {
        let mut kinds = Self {
            has_every_size: false,
            named: Vec::new(),
        };
        for word in list.split(',').map(str::trim) {
            match word {
                EVERY_SIZE => kinds.has_every_size = true,
                PENCILMARKS => kinds.named.push(PuzzleKind::Pencilmarks),
                _ => kinds.named.push(PuzzleKind::Givens(shape_named(word)?)),
            }
        }
        Ok(kinds)
    }

    pub fn contains(&self, kind: PuzzleKind) -> bool {
        let is_size = matches!(kind, PuzzleKind::Givens(_));
        (self.has_every_size && is_size) || self.named.contains(&kind)
    }

    /// The kind to try the program out on.
    pub fn first(&self) -> PuzzleKind {
        if self.contains(PuzzleKind::NINE) {
            PuzzleKind::NINE
        } else {
            self.named[0]
        }
    }

    /// The kinds that a test of the program should cover, besides the usual one.
    pub fn others(&self) -> Vec<PuzzleKind> {
        let tall = Shape::new(3, 2).expect("it has six cells");
        let shapes = Shape::usual().chain([tall]).filter(|_| self.has_every_size);
        let mut kinds: Vec<_> = shapes.map(PuzzleKind::Givens).collect();
        for &kind in &self.named {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        kinds.retain(|&kind| kind != PuzzleKind::NINE);
        kinds
    }

    /// A library of pencilmark puzzles may hold some that are only givens.
    pub fn as_taken<'a>(&self, puzzle: &'a AnyPuzzle) -> Cow<'a, AnyPuzzle> {
        match puzzle.as_nine() {
            Some(grid) if !self.contains(PuzzleKind::NINE) => {
                Cow::Owned(AnyPuzzle(Pencilmarks::from(grid).into()))
            }
            _ => Cow::Borrowed(puzzle),
        }
    }
}

fn shape_named(word: &str) -> Result<Shape> {
    let shape = match word.parse() {
        Ok(side) => Shape::of_side(side),
        Err(_) => word.parse().ok(),
    };
    shape.ok_or_else(|| {
        Error::invalid(format!(
            "'{word}' is no kind of puzzle; give a side such as 16, a box such as 3x2, \
             {EVERY_SIZE} or {PENCILMARKS}"
        ))
    })
}

/// What a request of the protocol says after its limit. It says nothing for the usual puzzle.
pub fn word_for(kind: PuzzleKind) -> Option<String> {
    match kind {
        PuzzleKind::NINE => None,
        PuzzleKind::Givens(shape) => Some(shape.to_string()),
        PuzzleKind::Pencilmarks => Some(PENCILMARKS.into()),
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let every_size = self.has_every_size.then(|| "every size".to_owned());
        let named = self.named.iter().map(PuzzleKind::to_string);
        f.write_str(&listed(every_size.into_iter().chain(named)))
    }
}
