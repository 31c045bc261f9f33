//! Notices when the whole process was not running: stopped by Ctrl-Z or a scheduler, frozen with
//! its container, or asleep with its machine.
//!
//! No signal announces all of those, so a thread polls the clocks every few milliseconds, and a
//! long gap between two polls is a pause. A pause is a fact about the process, so there is one log.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A shorter gap may be no more than a busy scheduler.
pub const SHORTEST: Duration = Duration::from_millis(30);
const PAUSES_KEPT: usize = 256;
/// Work is not done again for a pause that is less than this share of it.
const NEGLIGIBLE_SHARE: f64 = 0.01;

static LOG: Mutex<PauseLog> = Mutex::new(PauseLog {
    watches: 0,
    has_thread: false,
    last_poll: None,
    pauses: VecDeque::new(),
});

struct PauseLog {
    watches: usize,
    has_thread: bool,
    /// The monotonic clock stands still while the machine sleeps, and the calendar goes on.
    last_poll: Option<(Instant, SystemTime)>,
    pauses: VecDeque<Pause>,
}

struct Pause {
    end: Instant,
    length: Duration,
}

impl PauseLog {
    fn lock() -> MutexGuard<'static, Self> {
        LOG.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn poll(&mut self) {
        let (now, date) = (Instant::now(), SystemTime::now());
        let Some((last, last_date)) = self.last_poll.replace((now, date)) else {
            return;
        };
        let length = (now - last).max(date.duration_since(last_date).unwrap_or_default());
        if length >= SHORTEST {
            if self.pauses.len() == PAUSES_KEPT {
                self.pauses.pop_front();
            }
            self.pauses.push_back(Pause { end: now, length });
        }
    }
}

/// Pauses are noticed for as long as one of these lives.
pub struct PauseMonitor(());

impl PauseMonitor {
    pub fn start() -> Self {
        let mut log = PauseLog::lock();
        log.watches += 1;
        if !log.has_thread {
            log.last_poll = None;
            // Without the thread, pauses go unnoticed, which is no reason to refuse the work.
            log.has_thread = std::thread::Builder::new()
                .spawn(poll_while_watched)
                .is_ok();
            log.poll();
        }
        Self(())
    }
}

impl Drop for PauseMonitor {
    fn drop(&mut self) {
        PauseLog::lock().watches -= 1;
    }
}

fn poll_while_watched() {
    loop {
        std::thread::sleep(POLL_INTERVAL);
        let mut log = PauseLog::lock();
        if log.watches == 0 {
            log.has_thread = false;
            return;
        }
        log.poll();
    }
}

/// How long the process has been paused since `start`.
pub fn since(start: Instant) -> Duration {
    let mut log = PauseLog::lock();
    if !log.has_thread {
        return Duration::ZERO;
    }
    // The caller may have woken before the thread.
    log.poll();
    let recent = log.pauses.iter().rev();
    let recent = recent.take_while(|pause| pause.end > start);
    recent.map(|pause| pause.length).sum()
}

/// The time since `start` during which the process was running.
pub fn running_time(start: Instant) -> Duration {
    let paused = since(start);
    start.elapsed().saturating_sub(paused)
}

/// Decides whether timed work must be done again.
pub struct Retry {
    /// The shortest pause that counts. It doubles with each try, so that work always ends.
    least_pause: Duration,
}

impl Default for Retry {
    fn default() -> Self {
        Self {
            least_pause: SHORTEST,
        }
    }
}

impl Retry {
    /// Whether a pause spoiled the try that began at `start`.
    pub fn is_due(&mut self, start: Instant) -> bool {
        self.is_due_after(since(start), start.elapsed())
    }

    fn is_due_after(&mut self, paused: Duration, elapsed: Duration) -> bool {
        if paused < self.least_pause || paused < elapsed.mul_f64(NEGLIGIBLE_SHARE) {
            return false;
        }
        self.least_pause *= 2;
        true
    }
}

/// The result of the first try that no pause spoiled.
pub fn undisturbed<T>(mut attempt: impl FnMut() -> T) -> T {
    let mut retry = Retry::default();
    loop {
        let start = Instant::now();
        let result = attempt();
        if !retry.is_due(start) {
            return result;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_end_and_long_work_ignores_a_hiccup() {
        let (second, hour) = (Duration::from_secs(1), Duration::from_secs(3600));
        let mut retry = Retry::default();
        let tries = (0..100).take_while(|_| retry.is_due_after(second, 2 * second));
        assert_eq!(tries.count(), 6);
        assert!(!Retry::default().is_due_after(second, hour));
        assert!(!Retry::default().is_due_after(Duration::ZERO, Duration::ZERO));
    }

    #[test]
    fn a_machine_that_slept_shows_only_in_the_calendar() {
        let hour = Duration::from_secs(3600);
        let mut log = PauseLog {
            watches: 1,
            has_thread: true,
            last_poll: Some((Instant::now(), SystemTime::now() - hour)),
            pauses: VecDeque::new(),
        };
        log.poll();
        assert!(log.pauses[0].length >= hour);
    }
}
