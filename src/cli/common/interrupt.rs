//! Ctrl-C and SIGTERM ask a job to stop, so that it can keep what it has.

use crate::Limits;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub const EXIT_STATUS: u8 = 130;
/// A job that takes longer to stop is blocked, as by a pipe that nobody reads.
const GRACE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(500);

static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// The default limits, cancelled by an interruption. Until they are asked for, a signal ends the
/// program at once.
pub fn limits() -> Limits {
    Limits::default().cancel_on(Arc::clone(FLAG.get_or_init(catch_signals)))
}

pub fn happened() -> bool {
    FLAG.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
}

/// Where the watchdog or a handler cannot be set up, the signals keep their usual effect.
fn catch_signals() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    if std::thread::Builder::new().spawn(watchdog).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
    }
    flag
}

fn watchdog() {
    while !happened() {
        std::thread::sleep(POLL);
    }
    std::thread::sleep(GRACE);
    std::process::exit(EXIT_STATUS.into());
}
