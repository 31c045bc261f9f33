//! The ratings that generated puzzles may have.

use crate::logic::{Rating, TECHNIQUES};
use crate::support::error::Error;
use crate::support::text::listed;
use std::fmt;
use std::str::FromStr;

/// The hardest rating that a technique has, in tenths.
const HARDEST: u8 = 44;

/// A range of ratings. Parse it from `easy`, `medium`, `hard`, `expert`, one rating such as `2.6`,
/// a range such as `3.0-4.4`, or `>4.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    lowest: Rating,
    highest: Rating,
}

impl Difficulty {
    /// Whether a rating is in the range.
    pub fn contains(self, rating: Rating) -> bool {
        (self.lowest..=self.highest).contains(&rating)
    }

    fn between(lowest: u8, highest: u8) -> Self {
        Self {
            lowest: Rating(lowest.into()),
            highest: Rating(highest.into()),
        }
    }

    fn above(tenths: u8) -> Self {
        Self {
            lowest: Rating(u16::from(tenths) + 1),
            highest: Rating::BEYOND,
        }
    }

    fn named(name: &str) -> Option<Self> {
        match name {
            "easy" => Some(Self::between(10, 15)),
            "medium" => Some(Self::between(17, 25)),
            "hard" => Some(Self::between(26, HARDEST)),
            "expert" => Some(Self::above(HARDEST)),
            _ => None,
        }
    }

    fn from_numbers(text: &str) -> Option<Self> {
        if let Some(bound) = text.strip_prefix('>') {
            let bound = tenths(bound)?;
            return (bound <= HARDEST).then(|| Self::above(bound));
        }
        let range = text.split_once('-').or(text.split_once(".."));
        let (lowest, highest) = range.unwrap_or((text, text));
        Some(Self::between(tenths(lowest)?, tenths(highest)?))
    }
}

fn tenths(text: &str) -> Option<u8> {
    let rating: f64 = text.trim().parse().ok()?;
    let is_on_scale = (0.0..20.0).contains(&rating);
    is_on_scale.then(|| (rating * 10.0).round() as u8)
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some(wanted) = Self::named(text).or_else(|| Self::from_numbers(text)) else {
            return Err(Error::invalid(
                "expected easy, medium, hard, expert, a rating such as 2.6, a range such as \
                 3.0-4.4, or >4.4",
            ));
        };
        let known = TECHNIQUES.iter().map(|technique| technique.rating);
        let mut ratings = known.chain([Rating::BEYOND]);
        let all = listed(ratings.clone());
        if ratings.any(|rating| wanted.contains(rating)) {
            return Ok(wanted);
        }
        Err(Error::invalid(format!(
            "no puzzle is rated so; the ratings are {all}"
        )))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.lowest, self.highest)
    }
}
