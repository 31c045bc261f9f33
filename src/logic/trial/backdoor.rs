//! The size of the smallest backdoor: the fewest right digits after which singles finish a board.

use super::degree::Degree;
use super::lanes::{EVERY_LANE, LANES, Lanes, NO_LANE, has};
use super::net::Net;
use crate::grid::Grid;
use crate::logic::budget::{Budget, OutOfBudget};

const _: () = assert!(81 < LANES, "each cell has a lane, and one is spare");

/// The size for a board that singles cannot finish.
pub fn backdoor(net: &Net, solution: &Grid, budget: &Budget) -> Degree {
    let is_right = net.right_ones(solution);
    let search = BackdoorSearch {
        net,
        right: (0..net.len()).filter(|&it| is_right[it]).collect(),
        budget,
    };
    // Each lane is given one right digit, so all the choices of the last digit are tried at once.
    let mut lanes = Lanes::new(net);
    for (lane, &candidate) in search.right.iter().enumerate() {
        lanes.place_in(lane, candidate);
    }
    lanes.propagate(net);
    let mut size = 1;
    loop {
        match search.opens_with(&lanes, size - 1, 0) {
            Ok(true) => return Degree::exactly(size),
            Ok(false) => size += 1,
            Err(OutOfBudget) => return Degree::at_least(size),
        }
    }
}

struct BackdoorSearch<'a> {
    net: &'a Net,
    /// The right candidate of each open cell.
    right: Vec<usize>,
    budget: &'a Budget,
}

impl BackdoorSearch<'_> {
    /// Whether so many more right digits, from the `first` on, finish the board of some lane.
    fn opens_with(&self, lanes: &Lanes, more: u32, first: usize) -> Result<bool, OutOfBudget> {
        if more == 0 {
            return Ok(self.has_finished_board(lanes));
        }
        for (place, &candidate) in self.right.iter().enumerate().skip(first) {
            self.budget.check()?;
            // The last lane is given no digit of its own. What it has found adds nothing.
            if has(&lanes.candidates[candidate].placed, LANES - 1) {
                continue;
            }
            let mut further = lanes.clone();
            further.place_everywhere(candidate);
            further.propagate(self.net);
            if self.opens_with(&further, more - 1, place + 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_finished_board(&self, lanes: &Lanes) -> bool {
        let mut finished = EVERY_LANE;
        for &candidate in &self.right {
            for (word, placed) in finished.iter_mut().zip(lanes.candidates[candidate].placed) {
                *word &= placed;
            }
        }
        finished != NO_LANE
    }
}
