//! One step of a climb: the neighbours of a parent that are worth keeping, with their scores.

use super::explorer::{Explorer, LooseBoards, choices, clues_of, without};
use super::population::{Memory, Specimen};
use super::settings::{Goal, SearchSettings, class_of};
use crate::generate::carve::{Carving, RemovalRule, Symmetry};
use crate::generate::nine::{self, NineCarver};
use crate::generate::{fill, pattern};
use crate::grid::units::ALL_CELLS;
use crate::grid::{Grid, Puzzle};
use crate::logic::Board;
use crate::logic::trial::hardness;
use crate::rng::Rng;
use crate::solver::{Limits, Simd, Solver};
use std::cmp::Reverse;
use std::collections::HashSet;

/// Most neighbours are far easier than their parent, and the solver's guesses show that cheaply.
/// Only so many of those with the most are scored, and none with under this percentage of its
/// parent's. Guesses add nothing to a score.
const MOST_SCORED: usize = 6;
const LEAST_GUESSES_PERCENT: u64 = 45;
/// A neighbour that is this much less hard than its parent would never have its turn.
const MOST_HARDNESS_LOST: u32 = 5000;
/// The changes that are tried to make a new start on a pattern.
const CHANGES_FOR_A_START: u64 = 400;

/// The score of a puzzle with so many clues, if those are to be few.
pub fn score_of_clues(clues: usize) -> u32 {
    (81 - clues) as u32
}

pub struct Step<'a> {
    pub settings: &'a SearchSettings,
    /// The classes that earlier rounds have scored.
    pub seen: &'a Memory,
    pub explorer: &'a mut Explorer,
    pub number: u64,
    pub rng: Rng,
}

/// What a step has found.
#[derive(Default)]
pub struct Offspring {
    pub kept: Vec<Specimen>,
    /// The classes that need not be scored again.
    pub rejected: Vec<u64>,
}

impl Step<'_> {
    pub fn children_of(&mut self, parent: &Specimen) -> Offspring {
        let neighbours = self.neighbours(&parent.puzzle);
        // A pattern has so few puzzles that a climb needs them all.
        if self.settings.goal != Goal::Hard || self.settings.keeps_pattern {
            return self.score(neighbours.into_iter().map(|it| it.0), usize::MAX, 0);
        }
        let of_parent = self.explorer.solve_all(&[Puzzle(parent.puzzle)])[0].guesses;
        let guesses = self
            .explorer
            .solve_all(&neighbours)
            .iter()
            .map(|it| it.guesses);
        let mut promising: Vec<_> = guesses
            .zip(neighbours)
            .filter(|&(guesses, _)| guesses * 100 >= of_parent * LEAST_GUESSES_PERCENT)
            .collect();
        promising.sort_by_key(|&(guesses, _)| Reverse(guesses));
        let least = parent.score.saturating_sub(MOST_HARDNESS_LOST);
        self.score(
            promising.into_iter().map(|(_, it)| it.0),
            MOST_SCORED,
            least,
        )
    }

    /// A random minimal puzzle, or one with the pattern of a seed.
    pub fn fresh_start(&mut self) -> Offspring {
        let SearchSettings {
            seeds,
            keeps_pattern,
            level,
            cancel,
            ..
        } = self.settings;
        let start = if *keeps_pattern {
            let marks = seeds[self.rng.index(seeds.len())].0.map(|digit| digit != 0);
            let carver = &mut NineCarver(Simd::new(*level));
            pattern::puzzle_on(&marks, CHANGES_FOR_A_START, carver, &mut self.rng, cancel)
                .map(|made| Grid(made.puzzle))
        } else {
            let minimal = Carving {
                rule: RemovalRule::StaysUnique,
                symmetry: Symmetry::None,
                fewest: 0,
            };
            let full = fill::random(&mut self.rng);
            Some(nine::carve(
                full,
                &full,
                minimal,
                &mut self.explorer.single,
                &mut self.rng,
            ))
        };
        self.score(start, 1, 0)
    }

    fn neighbours(&mut self, parent: &Grid) -> Vec<Puzzle> {
        let keeps_pattern = self.settings.keeps_pattern;
        let changes = if keeps_pattern { 2 } else { 1 };
        let loose = match self.settings.goal {
            Goal::Hard if !keeps_pattern => LooseBoards::Skip,
            _ => LooseBoards::Test,
        };
        let mut found = Vec::new();
        for removed in choices(clues_of(parent), changes) {
            let cells = if keeps_pattern { removed } else { ALL_CELLS };
            self.explorer
                .add_clues(&without(parent, removed), changes, cells, loose, &mut found);
        }
        found.retain(|it| it.0 != *parent);
        found
    }

    /// Minimises and scores the puzzles that are new, up to `most` of them, and keeps those that
    /// reach `least`.
    pub fn score(
        &mut self,
        puzzles: impl IntoIterator<Item = Grid>,
        mut most: usize,
        least: u32,
    ) -> Offspring {
        let mut offspring = Offspring::default();
        let mut met = HashSet::new();
        let seen = self.seen;
        let mut is_new = |class: u64| seen.count(class) == 0 && met.insert(class);
        for given in puzzles {
            let mut class = class_of(&given);
            if !is_new(class) {
                continue;
            }
            let mut puzzle = given;
            if !self.settings.keeps_pattern {
                puzzle = self.explorer.minimise(given, &mut self.rng);
            }
            if puzzle != given {
                offspring
                    .rejected
                    .push(std::mem::replace(&mut class, class_of(&puzzle)));
                if !is_new(class) {
                    continue;
                }
            }
            match self.specimen(puzzle, class, least) {
                Some(specimen) => offspring.kept.push(specimen),
                None => offspring.rejected.push(class),
            }
            most -= 1;
            if most == 0 {
                break;
            }
        }
        offspring
    }

    fn specimen(&mut self, puzzle: Grid, class: u64, least: u32) -> Option<Specimen> {
        let score = match self.settings.goal {
            Goal::FewClues => score_of_clues(puzzle.clues()),
            _ => hardness(Board::new(&Puzzle(puzzle)), least)?,
        };
        let solution = self
            .explorer
            .single
            .solve(&Puzzle(puzzle), &Limits::default().solutions(1))
            .first?;
        Some(Specimen {
            score,
            step: self.number,
            class,
            family: class_of(&solution),
            is_minimal: !self.settings.keeps_pattern
                || self.explorer.redundant_clues(&puzzle).is_empty(),
            puzzle,
        })
    }
}
