//! Time that a thread spent waiting for a core, which is no part of its work.
//!
//! Linux counts that wait exactly, apart from sleep, in each thread's `schedstat` file. Elsewhere
//! no wait is seen, and times stay as the wall clock has them.

use std::ops::{Add, Sub};
use std::path::Path;
use std::time::{Duration, Instant};

/// A stopwatch checks its thread's CPU time this often. A check is a system call, so it cannot be
/// made for every puzzle.
const CHECK_INTERVAL: Duration = Duration::from_micros(100);
/// The two clocks differ by up to this much though the thread never left its core.
const CLOCK_SLACK: Duration = Duration::from_micros(5);

/// How long one or more threads have been on a core, and how long they have waited for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CoreTime {
    pub running: Duration,
    pub waiting: Duration,
}

impl CoreTime {
    /// `thread` is a folder such as `/proc/7/task/9`.
    #[cfg(target_os = "linux")]
    pub fn of(thread: &Path) -> Option<Self> {
        use procfs::{FromRead, process::Schedstat};
        let times = Schedstat::from_file(thread.join("schedstat")).ok()?;
        Some(Self {
            running: Duration::from_nanos(times.sum_exec_runtime),
            waiting: Duration::from_nanos(times.run_delay),
        })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn of(_: &Path) -> Option<Self> {
        None
    }

    pub fn of_this_thread() -> Option<Self> {
        Self::of(Path::new("/proc/thread-self"))
    }
}

impl Add for CoreTime {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            running: self.running + other.running,
            waiting: self.waiting + other.waiting,
        }
    }
}

impl Sub for CoreTime {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            running: self.running.saturating_sub(earlier.running),
            waiting: self.waiting.saturating_sub(earlier.waiting),
        }
    }
}

/// Whether this system tells how long threads wait.
pub fn shows_waits() -> bool {
    CoreTime::of_this_thread().is_some()
}

/// Times calls on the current thread, less its waits for a core. A call's own sleep stays in.
#[derive(Default)]
pub struct Stopwatch {
    last_check: Option<ClockCheck>,
    /// Comparing two moments is much quicker than subtracting them.
    next_check: Option<Instant>,
    waited: Duration,
}

#[derive(Clone, Copy)]
struct ClockCheck {
    at: Instant,
    cpu: Duration,
    waiting: Duration,
}

impl Stopwatch {
    /// The moment at which a timed call begins.
    #[inline]
    pub fn start(&mut self) -> Instant {
        let now = Instant::now();
        if self.is_check_due(now) {
            self.check(now);
            return Instant::now();
        }
        now
    }

    /// The time of the call that began at `start`.
    #[inline]
    pub fn stop(&mut self, start: Instant) -> Duration {
        let end = Instant::now();
        let elapsed = end - start;
        if !self.is_check_due(end) {
            return elapsed;
        }
        let before_start = self.last_check.map(|check| start - check.at);
        let waited = self.check(end);
        let waited = wait_within(elapsed, before_start.unwrap_or_default(), waited);
        self.waited += waited;
        elapsed - waited
    }

    /// What was taken off the times since the last call.
    pub fn take_waited(&mut self) -> Duration {
        std::mem::take(&mut self.waited)
    }

    #[inline]
    fn is_check_due(&self, now: Instant) -> bool {
        self.next_check.is_none_or(|due| now > due)
    }

    /// How long the thread waited between the last check and `now`.
    #[cold]
    fn check(&mut self, now: Instant) -> Duration {
        self.next_check = Some(now + CHECK_INTERVAL);
        let read_waiting = || CoreTime::of_this_thread().unwrap_or_default().waiting;
        let Some(mut cpu) = thread_cpu_time() else {
            self.last_check = Some(ClockCheck {
                at: now,
                cpu: Duration::ZERO,
                waiting: Duration::ZERO,
            });
            return Duration::ZERO;
        };
        let off_core = self.last_check.map_or(Duration::MAX, |last| {
            (now - last.at).saturating_sub(cpu.saturating_sub(last.cpu))
        });
        let earlier = self.last_check.map(|last| last.waiting);
        let mut waiting = earlier.unwrap_or_default();
        // Only the file tells a wait from sleep, and it takes many times as long to read.
        if off_core > CLOCK_SLACK {
            waiting = read_waiting();
            cpu = thread_cpu_time().unwrap_or(cpu);
        }
        let at = Instant::now();
        self.last_check = Some(ClockCheck { at, cpu, waiting });
        self.next_check = Some(at + CHECK_INTERVAL);
        off_core.min(waiting.saturating_sub(earlier.unwrap_or(waiting)))
    }
}

/// The part of a wait that fell within a call, given that it fell within the call or in the short
/// time before it.
fn wait_within(call: Duration, before: Duration, waited: Duration) -> Duration {
    if waited <= before {
        Duration::ZERO
    } else if waited < call {
        waited
    } else {
        (waited - before).min(call)
    }
}

#[cfg(target_os = "linux")]
fn thread_cpu_time() -> Option<Duration> {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn thread_cpu_time() -> Option<Duration> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_that_may_have_come_before_the_call_stays_in() {
        let within = |call, before, waited| {
            let [call, before, waited] = [call, before, waited].map(Duration::from_micros);
            wait_within(call, before, waited).as_micros()
        };
        assert_eq!(within(4030, 80, 4000), 4000);
        assert_eq!(within(300, 80, 50), 0);
        assert_eq!(within(4001, 80, 4020), 3940);
    }

    #[test]
    fn sleep_is_not_taken_off() {
        let mut stopwatch = Stopwatch::default();
        let start = stopwatch.start();
        std::thread::sleep(Duration::from_millis(20));
        assert!(stopwatch.stop(start) >= Duration::from_millis(19));
    }
}
