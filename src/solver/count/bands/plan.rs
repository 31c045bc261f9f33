//! Chooses how to lay the sum over a board, and tells its cost before any of it is done.

use super::band::LANES;
use super::chute::{Candidates, Chute, Split, transposed};
use std::time::Duration;

/// About so many of a box's pairs of a row split and a column split make a filling of it.
const SHARE_OF_FILLINGS: f64 = 0.15;
/// The time of one addition of lanes, and of testing one pair of splits.
const NANOSECONDS_A_STEP: f64 = 1.4;
const NANOSECONDS_A_PAIR: f64 = 8.0;

const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

pub struct BandPlan {
    /// The board, or its transpose.
    pub(super) board: Candidates,
    /// The places of the outer, the middle and the lane stack.
    pub(super) order: [usize; 3],
    /// In that order. The outer one has only one of each set of choices that are alike.
    pub(super) stacks: [Chute; 3],
    pub(super) bands: [Chute; 3],
    pub(super) twins: TwinDigits,
    steps: f64,
}

impl BandPlan {
    pub fn new(board: &Candidates) -> Self {
        let boards = [*board, transposed(board)];
        let twins = TwinDigits::of(board);
        let chutes = boards.map(|board| [0, 1, 2].map(|stack| Chute::of_stack(&board, stack)));
        let reduced = (chutes.each_ref()).map(|stacks| {
            stacks
                .each_ref()
                .map(|stack| stack.only(|splits| twins.weight(splits) > 0))
        });
        let stacks_of = |side: usize, [outer, middle, lanes]: [usize; 3]| {
            [
                &reduced[side][outer],
                &chutes[side][middle],
                &chutes[side][lanes],
            ]
        };
        let layouts = [0, 1]
            .into_iter()
            .flat_map(|side| ORDERS.map(|order| (side, order)));
        let steps_of = |&(side, order): &_| steps(stacks_of(side, order), &chutes[1 - side], order);
        let (side, order) = (layouts
            .min_by(|one, other| steps_of(one).total_cmp(&steps_of(other))))
        .expect("there are twelve layouts");
        Self {
            board: boards[side],
            order,
            stacks: stacks_of(side, order).map(Chute::clone),
            bands: chutes[1 - side].clone(),
            steps: steps_of(&(side, order)),
            twins,
        }
    }

    /// About what one core takes before the first solutions are counted.
    pub fn time_to_start(&self) -> Duration {
        let pairs = |band: usize, role: usize| {
            self.stacks[role].splits[band].len() * self.bands[band].splits[self.order[role]].len()
        };
        let pairs: usize = (0..9).map(|block| pairs(block / 3, block % 3)).sum();
        Duration::from_secs_f64(pairs as f64 * NANOSECONDS_A_PAIR / 1e9)
    }

    /// About what it takes from there.
    pub fn time_to_sum(&self) -> Duration {
        Duration::from_secs_f64(self.steps * NANOSECONDS_A_STEP / 1e9)
    }
}

/// The additions and multiplications of lanes that the whole sum takes.
fn steps([outer, middle, lanes]: [&Chute; 3], bands: &[Chute; 3], order: [usize; 3]) -> f64 {
    let mut in_a_part = (outer.choices.len() * middle.choices.len()) as f64;
    for (band, rows) in bands.iter().enumerate() {
        let middle_pairs = middle.splits[band].len() * rows.splits[order[1]].len();
        let for_a_split = SHARE_OF_FILLINGS * (middle_pairs + rows.choices.len()) as f64;
        in_a_part += outer.splits[band].len() as f64 * for_a_split;
    }
    in_a_part * lanes.choices.len().div_ceil(LANES) as f64
}

/// The sets of digits that have the same places, such as those that no clue uses. Exchanging them
/// in a stack's choice does not change its count.
pub struct TwinDigits(Vec<Vec<u16>>);

impl TwinDigits {
    fn of(board: &Candidates) -> Self {
        let mut sets: Vec<Vec<u16>> = Vec::new();
        for digit in (0..9).map(|bit| 1 << bit) {
            let is_twin = |other: u16| {
                board
                    .iter()
                    .all(|cell| (cell & digit == 0) == (cell & other == 0))
            };
            match sets.iter_mut().find(|set| is_twin(set[0])) {
                Some(set) => set.push(digit),
                None => sets.push(vec![digit]),
            }
        }
        sets.retain(|set| set.len() > 1);
        Self(sets)
    }

    /// The number of choices that this one stands for. That is 0 unless each set's digits take their
    /// lines in order.
    pub fn weight(&self, splits: [Split; 3]) -> u32 {
        let lines_of =
            |digit: u16| splits.map(|split| split.iter().position(|line| line & digit != 0));
        let mut weight = 1;
        for set in &self.0 {
            let mut alike = 1;
            for (count, pair) in (2..).zip(set.windows(2)) {
                match lines_of(pair[0]).cmp(&lines_of(pair[1])) {
                    std::cmp::Ordering::Greater => return 0,
                    std::cmp::Ordering::Equal => alike += 1,
                    std::cmp::Ordering::Less => alike = 1,
                }
                weight = weight * count / alike;
            }
        }
        weight
    }
}
