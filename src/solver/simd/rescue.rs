//! The search for boards on which ordinary guesses get lost.
//!
//! A sparse board can hide a contradiction among a few cells while the search fills the others in
//! millions of ways. This search remembers which choices led straight to a dead end and makes those
//! first, so it moves to the contradiction and stays there. It is scalar, and seldom needed.

use super::boxes::{BOX_OF_LANE, LANE_OF_BOX, Node, to_grid};
use super::settle::{State, settle};
use crate::solver::{Search, Stop};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

/// Dead ends before the first restart. Each later attempt gets a quarter more, so one of them finishes.
const FIRST_ATTEMPT: u64 = 32;

/// A question about one box: which digit a cell takes, or which row or column a digit takes.
#[derive(Clone, Copy)]
struct Choice {
    block: usize,
    kind: Kind,
    /// The position of the cell, or the digit from 0.
    subject: usize,
}

#[derive(Clone, Copy)]
enum Kind {
    Cell,
    Row,
    Column,
}

const CHOICES: usize = 3 * 81;

impl Choice {
    fn numbered(number: usize) -> Self {
        Self {
            kind: [Kind::Cell, Kind::Row, Kind::Column][number / 81],
            block: number / 9 % 9,
            subject: number % 9,
        }
    }

    /// The answer that a candidate at `position` stands for, as a bit.
    fn answers_at(self, position: usize, cell: u16) -> u16 {
        match self.kind {
            Kind::Cell => {
                if position == self.subject {
                    cell
                } else {
                    0
                }
            }
            Kind::Row => (cell >> self.subject & 1) << (position / 3),
            Kind::Column => (cell >> self.subject & 1) << (position % 3),
        }
    }

    fn answers(self, node: &Node) -> u16 {
        (0..9).fold(0, |all, i| all | self.answers_at(i, node.0[i][LANE_OF_BOX[self.block]]))
    }

    fn rule_out(self, node: &mut Node, answers: u16) {
        let digits = if matches!(self.kind, Kind::Cell) { answers } else { 1 << self.subject };
        for lane in (0..16).filter(|&lane| usize::from(BOX_OF_LANE[lane]) == self.block) {
            for position in 0..9 {
                if self.answers_at(position, digits) & answers != 0 {
                    node.0[position][lane] &= !digits;
                }
            }
        }
    }
}

/// The open choice with the most blame for its number of answers.
fn choose(node: &Node, blame: &[f32; CHOICES]) -> usize {
    let mut best = (0.0, 0);
    for number in 0..CHOICES {
        let answers = Choice::numbered(number).answers(node).count_ones();
        let score = blame[number] / (answers * answers) as f32;
        if answers > 1 && score > best.0 {
            best = (score, number);
        }
    }
    best.1
}

/// Searches the `depth` nodes on the stack up to the next solution, and returns how many then wait.
/// Those from `floor` up must descend from a node that has yielded no solution so far.
#[simd]
pub fn next_solution<S: Simd>(
    simd: S,
    stack: &mut [Node],
    mut floor: usize,
    mut depth: usize,
    search: &mut Search<'_>,
) -> Result<usize, Stop> {
    let (mut blame, mut bump) = ([1.0_f32; CHOICES], 1.0_f32);
    let mut made_by = vec![None; stack.len()];
    let (mut allowance, mut dead_ends_left) = (FIRST_ATTEMPT, 0);
    while depth > 0 {
        if dead_ends_left == 0 {
            // Their union lies within their ancestor, so it has their solutions and no others.
            while depth > floor + 1 {
                depth -= 1;
                let upper = stack[depth];
                for (cell, more) in
                    stack[depth - 1].0.as_flattened_mut().iter_mut().zip(upper.0.as_flattened())
                {
                    *cell |= more;
                }
            }
            dead_ends_left = allowance;
            allowance += allowance / 4;
        }
        depth -= 1;
        floor = floor.min(depth);
        let mut c = stack[depth].load(simd);
        match settle(&mut c) {
            State::Solved => {
                let grid = to_grid(simd, &c);
                return search.solution(|| grid).map(|()| depth);
            }
            State::Dead => {
                dead_ends_left -= 1;
                if let Some(number) = made_by[depth] {
                    blame[number] += bump;
                }
                bump *= 1.05;
                if bump > 1e20 {
                    blame = blame.map(|old| (old / bump).max(1e-10));
                    bump = 1.0;
                }
            }
            State::Stalled => {
                search.guess()?;
                stack[depth].store(&c);
                stack[depth + 1] = stack[depth];
                let number = choose(&stack[depth], &blame);
                let choice = Choice::numbered(number);
                let answers = choice.answers(&stack[depth]);
                let first = answers & answers.wrapping_neg();
                choice.rule_out(&mut stack[depth], first);
                choice.rule_out(&mut stack[depth + 1], answers ^ first);
                made_by[depth..depth + 2].fill(Some(number));
                depth += 2;
            }
        }
    }
    Ok(0)
}
