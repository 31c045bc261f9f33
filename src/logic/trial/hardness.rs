//! A fine measure of how hard a puzzle is, which a search can climb. It knows no solver.
//!
//! The easy techniques come first, since singles alone would call a puzzle hard that one triple
//! cracks. Then every candidate is tried. If that finishes the board, the longer it took the better.
//! If not, a puzzle is the harder the less an assumption settles, the fewer narrow choices it has,
//! and the more candidates stay even under a second assumption.

use super::net::{Index, Net};
use super::trials::Trials;
use crate::logic::board::Board;
use crate::logic::techniques::easiest;

/// Puzzles of trial-and-error depth 2 or more have at least this hardness, and no others.
pub const DEPTH_TWO: u32 = 100_000;

/// Divided by the digits that an assumption settles, it weighs as many candidates.
const WEIGHT_OF_SETTLING: f64 = 200.0;
/// What a constraint with two candidates costs, and one with three.
const COST_OF_NARROW: [f64; 2] = [2.5, 1.0];
/// This keeps the sum above zero.
const BASE: f64 = 300.0;
/// The first assumptions under which all others are tried, and the sweeps that each gets.
const FIRST_ASSUMPTIONS: usize = 12;
const SWEEPS: u32 = 12;
/// A hardness counts hundredths of a candidate.
const SCALE: f64 = 100.0;

/// The board must have one solution. `None` if its hardness is under `least`, which can mostly be
/// seen for a fraction of the work.
pub fn hardness(mut board: Board, least: u32) -> Option<u32> {
    while let Some(found) = easiest(&board) {
        board.apply(&found.deduction);
    }
    let net = Net::new(&std::array::from_fn(|cell| board.candidates(cell)));
    let right_ones = board.open.count_ones();
    let mut trials = Trials::new(&net);
    let mut effort = 0;
    while trials.count_left() > right_ones && trials.sweep_all(&net) {
        effort += trials.count_left() - right_ones;
    }
    let wrong_ones = trials.count_left() - right_ones;
    if wrong_ones == 0 {
        return Some(effort.min(DEPTH_TWO - 1)).filter(|&it| it >= least);
    }
    let first_level = BASE + WEIGHT_OF_SETTLING / settled_by_an_assumption(&trials, &net)
        - cost_of_narrow(&trials, &net);
    let with_left = |left: f64| {
        Some(DEPTH_TWO + (SCALE * (left + first_level)) as u32).filter(|&it| it >= least)
    };
    with_left(wrong_ones.into())?;
    with_left(left_under_assumptions(&trials, &net, right_ones))
}

fn cost_of_narrow(trials: &Trials, net: &Net) -> f64 {
    let left = |constraint: &[Index]| {
        constraint
            .iter()
            .filter(|&&it| trials.is_left(it.into()))
            .count()
    };
    let costs = net
        .constraints()
        .filter_map(|it| COST_OF_NARROW.get(left(it).checked_sub(2)?));
    costs.sum()
}

/// The mean number of digits, its own included.
fn settled_by_an_assumption(trials: &Trials, net: &Net) -> f64 {
    let mut in_cell = [0; 81];
    for candidate in trials.left() {
        in_cell[net.candidates[candidate].0] += 1;
    }
    // Every trial has these, and one that assumes one of them adds nothing.
    let known = in_cell.iter().filter(|&&count| count == 1).count() as u32;
    let left = trials.count_left();
    f64::from(trials.count_placed() - known * left) / f64::from(left - known)
}

/// The wrong candidates that stay while the trials go on under a promising assumption: mostly
/// their mean, but partly the least, as one weak spot is enough to crack a puzzle.
fn left_under_assumptions(trials: &Trials, net: &Net, right_ones: u32) -> f64 {
    let left_under = |&assumption: &usize| {
        let mut trials = trials.clone();
        trials.place(assumption);
        let sweep = |_| {
            trials.sweep_all(net);
            trials.count_left().saturating_sub(right_ones)
        };
        (0..SWEEPS).map(sweep).take_while(|&left| left > 0).sum()
    };
    let assumptions = trials.by_priority(net);
    let sums: Vec<u32> = assumptions
        .iter()
        .take(FIRST_ASSUMPTIONS)
        .map(left_under)
        .collect();
    let mean = f64::from(sums.iter().sum::<u32>()) / sums.len() as f64;
    let least = sums.iter().copied().min().unwrap_or(0);
    (3.0 * mean + f64::from(least)) / f64::from(4 * SWEEPS)
}
