//! Measures a program's warm-up for the kinds of puzzle that it is about to be timed on.

use super::behaviour::fastest_run;
use super::timer;
use crate::bench::external::description::program::Mode;
use crate::bench::external::filter::invocation::MAX_OUTPUT;
use crate::bench::external::filter::timing::{whole_run, with_end_mark};
use crate::bench::external::probed::Probed;
use crate::bench::external::protocol::client::Client;
use crate::bench::external::warm_up::{self, WarmUp, WarmUpSearch};
use crate::grid::PuzzleKind;
use crate::solver::Limits;
use std::time::Duration;

/// A search for a warm-up sends no more requests than these.
const MOST_REQUESTS: usize = 1 << 18;

impl Probed {
    /// Finds its warm-up for each of these kinds of puzzle, and checks its timer on the first.
    pub(crate) fn prepare(&mut self, kinds: &[PuzzleKind], limits: &Limits) {
        if self.behaviour.takes_one_puzzle || self.behaviour.never_exits {
            return;
        }
        for (index, &kind) in kinds.iter().enumerate() {
            let found = match self.mode {
                Mode::Filter => self.filter_warm_up(kind, limits),
                Mode::Protocol => {
                    let mut client = Client::new(self.clone());
                    let found = self.protocol_warm_up(&mut client, kind, limits);
                    if index == 0 && found.is_some() {
                        self.timer = timer::check(&mut client, kind, limits);
                    }
                    found
                }
            };
            if let Some((warm_up, startup)) = found {
                self.warm_ups.insert(kind, warm_up);
                self.warm_startups.insert(kind, startup);
            }
        }
    }

    /// Its warm-up, and its start-up with that.
    fn protocol_warm_up(
        &self,
        client: &mut Client,
        kind: PuzzleKind,
        limits: &Limits,
    ) -> Option<(WarmUp, Duration)> {
        let search = WarmUpSearch {
            longest: self.description.longest_warm_up,
            most_puzzles: MOST_REQUESTS,
            noise: Duration::from_millis(2),
        };
        let limits = limits.clone().timeout(self.startup_limit());
        let mut asked = 0;
        let mut total = Duration::ZERO;
        let found = search.run(|count| {
            let puzzles = warm_up::puzzles(kind, count - asked);
            total += client.ask_all(&puzzles, &limits)?.spent.working();
            asked = count;
            Some(total)
        })?;
        let warming = found.penalty + found.pace.mul_f64(found.puzzles as f64);
        Some((found, self.behaviour.startup? + warming))
    }

    /// Finds a filter's warm-up for this kind of puzzle, and the time of a process that gets only that.
    fn filter_warm_up(&self, kind: PuzzleKind, limits: &Limits) -> Option<(WarmUp, Duration)> {
        let startup = self.behaviour.startup?;
        let longest = self.description.longest_warm_up;
        let limits = limits
            .clone()
            .timeout(longest.saturating_add(self.startup_limit()));
        let run = |count| whole_run(self, warm_up::puzzles(kind, count), &limits);
        let bytes_each = run(1)?.exchange.printed.len().max(kind.shape().cells());
        let search = WarmUpSearch {
            longest,
            most_puzzles: MAX_OUTPUT as usize / bytes_each,
            noise: startup / 4 + Duration::from_millis(2),
        };
        let found = search.run(|count| Some(run(count)?.time.saturating_sub(startup)))?;
        let puzzles = with_end_mark(warm_up::puzzles(kind, found.puzzles));
        let warm_startup = fastest_run(self, &puzzles, &limits).ok()??;
        Some((found, warm_startup))
    }
}
