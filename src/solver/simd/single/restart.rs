//! A search with restarts, for boards on which ordinary guesses get lost.
//!
//! A sparse board can hide a contradiction while the search fills the rest of it in millions of
//! ways. The contradiction nearly always lies within one band or stack, so this search starts again
//! and again, each time with another of the six first, and favours the choices that have failed
//! before. It is scalar, and seldom needed.

use super::propagate::{NodeState, propagate};
use crate::solver::search::{Search, Stop};
use crate::solver::simd::boxes::{BOX_OF_LANE, LANE_OF_BOX, SearchNode, to_grid};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

/// The dead ends that an attempt may meet. This doubles when all six have had one, so some attempt
/// finishes.
const FIRST_ALLOWANCE: u64 = 16;

/// This many dead ends in a row mean that the guesses miss what is wrong. The hardest known puzzles
/// of givens rarely reach it. Unit tests allow almost none, so that they count solutions through
/// restarts.
const DEAD_ENDS_BEFORE_RESTART: u32 = if cfg!(test) { 3 } else { 512 };
/// When a search turns to restarts, and for how long.
#[derive(Clone, Copy)]
pub struct RestartPolicy {
    dead_ends: u32,
    /// How many rounds of six attempts it gets.
    rounds: usize,
}

impl RestartPolicy {
    /// With givens, a long search is a lost one, so restarts take it over.
    pub const FOR_GIVENS: Self = Self {
        dead_ends: DEAD_ENDS_BEFORE_RESTART,
        rounds: usize::MAX,
    };
    /// Pencilmarks can be hard enough to take a million ordinary guesses, which are far quicker
    /// than those made here. So restarts get a small share of the time.
    pub const FOR_PENCILMARKS: Self = Self {
        dead_ends: 512 * DEAD_ENDS_BEFORE_RESTART,
        rounds: 2,
    };

    #[inline(always)]
    pub fn is_due(self, dead_ends: u32) -> bool {
        dead_ends >= self.dead_ends
    }

    /// Searches the `depth` nodes on the stack until a solution is found or the rounds run out, and
    /// returns how many then wait. Those from `floor` up must descend from a node that has yielded
    /// no solution so far.
    #[inline(always)]
    pub fn restart<S: Simd>(
        &mut self,
        simd: S,
        stack: &mut [SearchNode],
        floor: usize,
        depth: usize,
        search: &mut Search<'_>,
    ) -> Result<usize, Stop> {
        next_solution(simd, stack, floor, depth, self, search)
    }

    /// The next try takes twice as long, and comes four times as late.
    fn note_failure(&mut self) {
        self.dead_ends = self.dead_ends.saturating_mul(4);
        self.rounds += 1;
    }
}

/// A question about one box: which digit a cell takes, or which row or column a digit takes.
#[derive(Clone, Copy)]
struct BoxChoice {
    block: usize,
    kind: ChoiceKind,
    /// The position of the cell, or the digit from 0.
    subject: usize,
}

#[derive(Clone, Copy)]
enum ChoiceKind {
    Cell,
    Row,
    Column,
}

const CHOICES: usize = 3 * 81;

impl BoxChoice {
    fn numbered(number: usize) -> Self {
        Self {
            kind: [ChoiceKind::Cell, ChoiceKind::Row, ChoiceKind::Column][number / 81],
            block: number / 9 % 9,
            subject: number % 9,
        }
    }

    /// The answer that a candidate at `position` stands for, as a bit.
    fn answers_at(self, position: usize, cell: u16) -> u16 {
        match self.kind {
            ChoiceKind::Cell => {
                if position == self.subject {
                    cell
                } else {
                    0
                }
            }
            ChoiceKind::Row => (cell >> self.subject & 1) << (position / 3),
            ChoiceKind::Column => (cell >> self.subject & 1) << (position % 3),
        }
    }

    fn answers(self, node: &SearchNode) -> u16 {
        (0..9).fold(0, |all, i| {
            all | self.answers_at(i, node.0[i][LANE_OF_BOX[self.block]])
        })
    }

    fn rule_out(self, node: &mut SearchNode, answers: u16) {
        let digits = if matches!(self.kind, ChoiceKind::Cell) {
            answers
        } else {
            1 << self.subject
        };
        for lane in (0..16).filter(|&lane| usize::from(BOX_OF_LANE[lane]) == self.block) {
            for position in 0..9 {
                if self.answers_at(position, digits) & answers != 0 {
                    node.0[position][lane] &= !digits;
                }
            }
        }
    }
}

/// The number of the open choice with few answers and many past failures, in band `focus` if that
/// has any. Stacks count as bands 3 to 5.
fn choose(node: &SearchNode, focus: usize, failures: &[u64; CHOICES]) -> usize {
    let rank = |number: usize| {
        let choice = BoxChoice::numbered(number);
        let (in_band, in_stack) = (choice.block / 3 == focus, choice.block % 3 + 3 == focus);
        let in_focus = match choice.kind {
            ChoiceKind::Cell => in_band || in_stack,
            ChoiceKind::Row => in_band,
            ChoiceKind::Column => in_stack,
        };
        let answers = u64::from(choice.answers(node).count_ones());
        (answers > 1).then(|| {
            (
                in_focus,
                (failures[number] + 1) * 1024 / (answers * answers),
            )
        })
    };
    (0..CHOICES).max_by_key(|&number| rank(number)).unwrap_or(0)
}

#[simd]
fn next_solution<S: Simd>(
    simd: S,
    stack: &mut [SearchNode],
    mut floor: usize,
    mut depth: usize,
    restarts: &mut RestartPolicy,
    search: &mut Search<'_>,
) -> Result<usize, Stop> {
    let (mut failures, mut made_by) = ([0; CHOICES], vec![None; stack.len()]);
    let (mut attempts, mut dead_ends_left) = (0, 0);
    let (first_floor, before) = (floor, stack[..depth].to_vec());
    while depth > 0 {
        if dead_ends_left == 0 && attempts / 6 == restarts.rounds {
            restarts.note_failure();
            if floor < first_floor {
                return Ok(depth);
            }
            // Merging forgot what the ordinary search had ruled out.
            stack[..before.len()].copy_from_slice(&before);
            return Ok(before.len());
        }
        if dead_ends_left == 0 {
            // Their union lies within their ancestor, so it has their solutions and no others.
            while depth > floor + 1 {
                depth -= 1;
                let upper = stack[depth];
                for (cell, more) in stack[depth - 1]
                    .0
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(upper.0.as_flattened())
                {
                    *cell |= more;
                }
            }
            dead_ends_left = FIRST_ALLOWANCE << (attempts / 6);
            attempts += 1;
        }
        depth -= 1;
        floor = floor.min(depth);
        let mut c = stack[depth].load(simd);
        match propagate(&mut c, 0) {
            NodeState::Solved => {
                let grid = to_grid(simd, &c);
                return search.solution(|| grid).map(|()| depth);
            }
            NodeState::Dead => {
                dead_ends_left -= 1;
                made_by[depth]
                    .into_iter()
                    .for_each(|number: usize| failures[number] += 1);
            }
            NodeState::Stalled => {
                search.guess()?;
                stack[depth].store(&c);
                stack[depth + 1] = stack[depth];
                let number = choose(&stack[depth], attempts % 6, &failures);
                made_by[depth..depth + 2].fill(Some(number));
                let choice = BoxChoice::numbered(number);
                let answers = choice.answers(&stack[depth]);
                let first = answers & answers.wrapping_neg();
                choice.rule_out(&mut stack[depth], first);
                choice.rule_out(&mut stack[depth + 1], answers ^ first);

                depth += 2;
            }
        }
    }
    Ok(0)
}
