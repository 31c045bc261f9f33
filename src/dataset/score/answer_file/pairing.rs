//! Which answer goes with which puzzle.

use super::field::is_question;
use super::record::AnswerRecord;
use crate::grid::AnyGrid;
use crate::grid::find::grids_in;
use crate::grid::notation::Notation;
use std::collections::{HashMap, VecDeque};

/// What a puzzle is known by: a hash of its cells.
pub type PuzzleKey = u64;

pub fn key_of(grid: &AnyGrid) -> PuzzleKey {
    grid.fingerprint(0)
}

/// The grids with blanks that one answer's record has. Any of them may be its puzzle.
pub struct Mentions {
    /// Those in a field that is the question come first, and otherwise the last comes first.
    keys: Vec<PuzzleKey>,
    /// Whether such a field has one. An answer's own words may miscopy the puzzle, but that may not.
    is_asked: bool,
}

impl Mentions {
    pub fn of(record: &AnswerRecord, notation: &Notation) -> Self {
        let (mut asked, mut others) = (Vec::new(), Vec::new());
        for field in &record.fields {
            let text = field.text.trim().as_bytes();
            // The usual answer is one word with no blank.
            if text.len() <= notation.cells()
                && !text.iter().any(|&it| notation.cell(it) == Some(0))
            {
                continue;
            }
            let grids = grids_in(text, notation).into_iter().map(|found| found.grid);
            let puzzles = grids.filter(|grid| grid.digits().contains(&0));
            let keys = if is_question(&field.path) {
                &mut asked
            } else {
                &mut others
            };
            keys.extend(puzzles.map(|grid| key_of(&grid)));
        }
        let is_asked = !asked.is_empty();
        let mut keys = if is_asked { asked } else { others };
        // A prompt shows its examples first.
        keys.reverse();
        Self { keys, is_asked }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }
}

/// Pairs the answers as they come.
pub struct Pairing {
    /// `None` for a malformed one.
    puzzles: Vec<Option<PuzzleKey>>,
    places: HashMap<PuzzleKey, VecDeque<usize>>,
    /// The place of each puzzle's answer.
    answers: Vec<Option<usize>>,
}

impl Pairing {
    pub fn new(puzzles: Vec<Option<PuzzleKey>>) -> Self {
        let mut places = HashMap::<_, VecDeque<_>>::new();
        for (place, key) in puzzles.iter().enumerate() {
            if let Some(key) = key {
                places.entry(*key).or_default().push_back(place);
            }
        }
        Self {
            answers: vec![None; puzzles.len()],
            puzzles,
            places,
        }
    }

    /// Takes the answer that has this place in its file.
    pub fn add(&mut self, answer: usize, mentions: &Mentions) -> Result<(), String> {
        let number = answer + 1;
        let Some(key) = mentions
            .keys
            .iter()
            .find(|key| self.places.contains_key(key))
        else {
            if mentions.is_asked && self.puzzles[answer].is_some() {
                return Err(format!(
                    "answer {number} is to a puzzle that is not among the puzzles"
                ));
            }
            return Ok(());
        };
        let is_in_place = self.puzzles[answer].is_some_and(|own| mentions.keys.contains(&own));
        let waiting = self.places.entry(*key).or_default();
        let place = match is_in_place && self.answers[answer].is_none() {
            true => Some(answer),
            false => {
                std::iter::from_fn(|| waiting.pop_front()).find(|&it| self.answers[it].is_none())
            }
        };
        let place = place.ok_or(format!(
            "answer {number} is to a puzzle that already has one"
        ))?;
        self.answers[place] = Some(answer);
        Ok(())
    }

    /// For each puzzle the place of its answer, unless the two files are in one order.
    pub fn into_order(self) -> Result<Option<Vec<usize>>, String> {
        let mut is_paired = vec![false; self.answers.len()];
        let mut is_in_order = true;
        for (place, &answer) in self.answers.iter().enumerate() {
            if let Some(answer) = answer {
                is_paired[answer] = true;
                is_in_order &= answer == place;
            }
        }
        if is_in_order {
            return Ok(None);
        }
        let unpaired: Vec<_> = (0..is_paired.len()).filter(|&it| !is_paired[it]).collect();
        let is_waiting =
            |(key, answer): (&Option<_>, &Option<_>)| key.is_some() && answer.is_none();
        if unpaired.len() > 1 && self.puzzles.iter().zip(&self.answers).any(is_waiting) {
            return Err(format!(
                "the answers are not in the puzzles' order, and answer {} does not name its puzzle",
                unpaired[0] + 1
            ));
        }
        let mut unpaired = unpaired.into_iter();
        Ok(self
            .answers
            .into_iter()
            .map(|it| it.or_else(|| unpaired.next()))
            .collect())
    }
}
