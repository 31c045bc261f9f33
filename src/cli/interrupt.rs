//! Ctrl-C and SIGTERM ask a job to stop, so that it can keep what it has.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub const EXIT_STATUS: u8 = 130;
/// A job that takes longer to stop is blocked, as by a pipe that nobody reads.
const GRACE: Duration = Duration::from_secs(5);

static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// The flag that an interruption sets. Until it is asked for, a signal ends the program at once.
pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let watchdog = std::thread::Builder::new().spawn(|| {
            while !happened() {
                std::thread::sleep(Duration::from_millis(500));
            }
            std::thread::sleep(GRACE);
            std::process::exit(EXIT_STATUS.into());
        });
        // Where either of these fails, the signals keep their usual effect.
        for signal in [SIGINT, SIGTERM].into_iter().filter(|_| watchdog.is_ok()) {
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        flag
    }))
}

pub fn happened() -> bool {
    FLAG.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
}
