//! Checks the timer of a program that speaks the protocol, before its times are believed.
//!
//! Our clock also sees the program read and print. So the two are compared on a request that keeps
//! it busy for far longer than that: counting many solutions of the empty grid.

use crate::bench::external::probed::TimerCheck;
use crate::bench::external::protocol::client::{Client, ReplyBatch};
use crate::bench::external::reply::Reply;
use crate::bench::external::warm_up;
use crate::grid::{AnyGrid, AnyPuzzle, PuzzleKind};
use crate::solver::Limits;
use std::time::Duration;

const LIGHT_PUZZLES: usize = 8;
/// A request is heavy if it takes this long, and this many times the cost of a light one.
const HEAVY: Duration = Duration::from_millis(20);
const HEAVY_OVER_LIGHT: u32 = 10;
/// A request that takes this long is heavy whatever a light one costs.
const SURELY_HEAVY: Duration = Duration::from_millis(500);
/// A timer must cover this share of a heavy request.
const LEAST_SHARE: f64 = 2.0 / 3.0;
/// No honest timer covers less of light requests. One that counts microseconds covers 1/1000.
const LEAST_SHARE_IF_LIGHT: f64 = 1.0 / 200.0;
/// Our clock can only err upwards, so a timer is called wrong only if so many tries agree.
const TRIES: usize = 3;
const TIMEOUT: Duration = Duration::from_secs(10);
/// A timer with a longer step than this, which gives 0 for light puzzles, is of no use.
const LONGEST_STEP_NS: u64 = 1000;

/// A program that fails on the light puzzles cannot be checked, and is believed.
pub fn check(client: &mut Client, kind: PuzzleKind, limits: &Limits) -> TimerCheck {
    let limits = limits.clone().timeout(TIMEOUT);
    let puzzles = warm_up::puzzles(kind, LIGHT_PUZZLES);
    let Some(light) = client.ask_all(&puzzles, &limits) else {
        return TimerCheck::default();
    };
    let core = light.spent.program;
    let unreported = light.spent.working().saturating_sub(light.reported());
    let overhead = unreported / LIGHT_PUZZLES as u32;
    let heavy = heavy_answer(client, kind, overhead, &limits);
    let is_wrong = |answers: &ReplyBatch, least| claims_too_much(answers) || share(answers) < least;
    let fault = match &heavy {
        Some(heavy) if is_wrong(heavy, LEAST_SHARE) => Some(heavy),
        Some(heavy) => is_coarse(&light, heavy).then_some(&light),
        None => is_wrong(&light, LEAST_SHARE_IF_LIGHT).then_some(&light),
    };
    TimerCheck {
        fault: fault.map(ReplyBatch::clocks),
        overhead,
        sleeps: light.reported() > core.running * 2 + core.waiting,
    }
}

/// Of a few tries, the one that the timer covers best. `None` if no request keeps the program
/// busy for long enough.
fn heavy_answer(
    client: &mut Client,
    kind: PuzzleKind,
    overhead: Duration,
    limits: &Limits,
) -> Option<ReplyBatch> {
    let blanks = vec![0; kind.shape().cells()];
    let empty = [AnyPuzzle(AnyGrid::from_digits(kind.shape(), &blanks)?)];
    let heavy = (overhead * HEAVY_OVER_LIGHT).clamp(HEAVY, SURELY_HEAVY);
    let mut best: Option<ReplyBatch> = None;
    let mut tries = 0;
    let mut solutions = 10;
    while tries < TRIES {
        let limits = limits.clone().solutions(solutions).timeout(heavy * 40);
        let answers = client.ask_all(&empty, &limits)?;
        if !matches!(answers.replies[0], Reply::Answer { count, .. } if count == solutions) {
            return None;
        }
        if answers.spent.working() < heavy {
            solutions = solutions.checked_mul(4)?;
        } else if share(&answers) >= LEAST_SHARE {
            return Some(answers);
        } else {
            tries += 1;
            best = best
                .filter(|best| share(best) > share(&answers))
                .or(Some(answers));
        }
    }
    best
}

fn share(answers: &ReplyBatch) -> f64 {
    answers.reported().div_duration_f64(answers.spent.working())
}

fn claims_too_much(answers: &ReplyBatch) -> bool {
    answers.reported() > answers.spent.wall.mul_f64(1.05) + Duration::from_micros(100)
}

fn is_coarse(light: &ReplyBatch, heavy: &ReplyBatch) -> bool {
    let zeros = light.times_ns().filter(|&ns| ns == 0).count();
    let mut all = light.times_ns().chain(heavy.times_ns());
    zeros > 0 && all.all(|ns| ns.is_multiple_of(10 * LONGEST_STEP_NS))
}
