//! Times a program that speaks the protocol.
//!
//! Its own timer also counts its waits for a core. The system tells how long those were over a whole
//! turn, but not in which puzzle they fell. So they are taken off a puzzle that is long enough to
//! leave no doubt, and shorter ones that may have been hit are asked again.

use super::client::{Client, ReplyBatch};
use crate::bench::external::probed::Probed;
use crate::bench::external::reply::{Exchange, Reply};
use crate::bench::results::usage::Clocks;
use crate::grid::{AnyPuzzle, PuzzleKind};
use crate::solver::Limits;
use crate::system::clock::nanos;
use crate::system::pauses;
use std::time::Duration;

/// Shorter waits are let pass.
const NEGLIGIBLE_NS: u64 = 100_000;
/// No more puzzles of one turn are asked again.
const MOST_REPEATS: usize = 6;
/// Waits are taken off a puzzle if that leaves its time right to one part in so many.
const PRECISION: u64 = 20;

pub struct Session {
    client: Client,
    /// Untimed puzzles that go just before the next timed ones, so that the program is awake.
    lead_in: Vec<AnyPuzzle>,
    waited: Duration,
}

impl Session {
    pub fn new(program: Probed) -> Self {
        Self {
            client: Client::new(program),
            lead_in: Vec::new(),
            waited: Duration::ZERO,
        }
    }

    pub fn program(&self) -> &Probed {
        self.client.program()
    }

    pub fn start(&mut self, kind: PuzzleKind, limits: &Limits) {
        if self.program().warm_ups.contains_key(&kind) {
            self.client.start(kind, limits);
        }
    }

    pub fn last_exchange(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Exchange {
        self.client.last_exchange(puzzle, limits)
    }

    /// The waits for a core that were taken off its times since the last call.
    pub fn take_waited(&mut self) -> Duration {
        std::mem::take(&mut self.waited)
    }

    /// Has the program work for about this long just before the next timed puzzles, unless a single
    /// puzzle would take longer.
    pub fn lead_in(&mut self, mut puzzles: impl Iterator<Item = AnyPuzzle>, time: Duration) {
        let Some(first) = puzzles.next() else {
            return;
        };
        let Some(warm_up) = self.program().warm_ups.get(&first.kind()) else {
            return;
        };
        let count = time.div_duration_f64(warm_up.pace.max(Duration::from_micros(1)));
        let all = std::iter::once(first).chain(puzzles);
        self.lead_in.extend(all.take(count as usize));
    }

    /// A reply for the first puzzle, and for the others until the program fails.
    pub fn ask(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Reply> {
        let mut lead_in = std::mem::take(&mut self.lead_in);
        if self.program().timer.fault.is_some() {
            self.client.ask(&lead_in, limits);
            return self.ask_by_our_clock(puzzles, limits);
        }
        let mut answers = self.exchange(&lead_in, puzzles, limits);
        if answers.replies.len() <= lead_in.len() {
            // No puzzle of the run is to blame.
            lead_in.clear();
            answers = self.exchange(&lead_in, puzzles, limits);
        }
        let program = self.program();
        program.usage.note_clocks(Clocks {
            overhead_ns: nanos(program.timer.overhead) * answers.times_ns().count() as u64,
            ..answers.clocks()
        });
        let mut times_ns: Vec<u64> = answers.times_ns().collect();
        let reported_ns = total(&times_ns[lead_in.len()..]);
        let waited_ns = self.waited_ns(&answers);
        self.take_off_waits(&mut times_ns, waited_ns, &lead_in, puzzles, limits);
        let times_ns = &times_ns[lead_in.len()..];
        self.waited += Duration::from_nanos(reported_ns - total(times_ns));

        let mut replies = answers.replies.split_off(lead_in.len());
        for (reply, &ns) in replies.iter_mut().zip(times_ns) {
            reply.set_time(Some(ns));
        }
        replies
    }

    fn exchange(
        &mut self,
        lead_in: &[AnyPuzzle],
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) -> ReplyBatch {
        let all = [lead_in, puzzles].concat();
        // While we are paused the program runs on, but its deadlines pass and our clock is wrong.
        pauses::undisturbed(|| self.client.ask(&all, limits))
    }

    /// Only the whole turn is timed, so each answer gets an equal share.
    fn ask_by_our_clock(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Reply> {
        let ReplyBatch { mut replies, spent } = self.exchange(&[], puzzles, limits);
        self.waited += spent.wall - spent.working();
        let answered = replies.iter().filter(|reply| reply.is_answer()).count();
        let share_ns = nanos(spent.working()) / answered.max(1) as u64;
        for reply in &mut replies {
            reply.set_time(Some(share_ns));
        }
        replies
    }

    /// How much of the reported time was spent waiting for a core.
    fn waited_ns(&self, answers: &ReplyBatch) -> u64 {
        let (spent, reported) = (answers.spent, answers.reported());
        let off_core = reported.saturating_sub(spent.program.running);
        let mut waiting = spent.program.waiting;
        if self.program().timer.sleeps {
            // Time off the core proves nothing then, and any wait may have come between two timers.
            waiting = waiting.saturating_sub(spent.wall.saturating_sub(reported));
        }
        nanos(off_core.min(waiting))
    }

    /// `times_ns` are those of the lead-in and then of the puzzles.
    fn take_off_waits(
        &mut self,
        times_ns: &mut [u64],
        mut waited_ns: u64,
        lead_in: &[AnyPuzzle],
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) {
        if waited_ns < NEGLIGIBLE_NS {
            return;
        }
        let overhead_ns = nanos(self.program().timer.overhead) * times_ns.len() as u64;
        let mut longest_first: Vec<usize> = (0..times_ns.len()).collect();
        longest_first.sort_by_key(|&place| std::cmp::Reverse(times_ns[place]));
        for place in longest_first.into_iter().take(MOST_REPEATS) {
            let ns = times_ns[place];
            if waited_ns < NEGLIGIBLE_NS || ns < NEGLIGIBLE_NS {
                return;
            }
            let uncertainty_ns = room_for_waits(times_ns, place) + overhead_ns;
            let fair_ns = match place.checked_sub(lead_in.len()) {
                None => 0,
                Some(_) if uncertainty_ns * PRECISION <= ns.saturating_sub(waited_ns) => {
                    ns - waited_ns
                }
                Some(index) => match self.time_again(lead_in, &puzzles[index], limits) {
                    // A smaller gain is noise, or the branch predictor's memory of the first try.
                    Some(again_ns) if again_ns + NEGLIGIBLE_NS.max(ns / 8) < ns => again_ns,
                    _ => ns,
                },
            };
            waited_ns = waited_ns.saturating_sub(ns - fair_ns);
            times_ns[place] = fair_ns;
        }
    }

    /// The puzzle's time in a second try, less the waits that can have been nowhere else.
    fn time_again(
        &mut self,
        lead_in: &[AnyPuzzle],
        puzzle: &AnyPuzzle,
        limits: &Limits,
    ) -> Option<u64> {
        let answers = self.exchange(lead_in, std::slice::from_ref(puzzle), limits);
        let times_ns: Vec<u64> = answers.times_ns().collect();
        let ns = *times_ns.get(lead_in.len())?;
        let elsewhere_ns = room_for_waits(&times_ns, lead_in.len());
        let waited_ns = self.waited_ns(&answers).saturating_sub(elsewhere_ns);
        ns.checked_sub(waited_ns)
    }
}

/// The most that the answers other than the one at `place` can hold of waits that matter.
fn room_for_waits(times_ns: &[u64], place: usize) -> u64 {
    let others = times_ns[..place].iter().chain(&times_ns[place + 1..]);
    let long = others.filter(|&&ns| ns >= NEGLIGIBLE_NS);
    long.fold(0, |sum, &ns| sum.saturating_add(ns))
}

/// A program may report any number.
fn total(times_ns: &[u64]) -> u64 {
    times_ns.iter().fold(0, |sum, &ns| sum.saturating_add(ns))
}
