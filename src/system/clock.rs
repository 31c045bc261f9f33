//! The monotonic clock's own limits, a cheap clock for deadlines, and the calendar date.

use std::time::{Duration, Instant, SystemTime};

pub fn nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

/// The time since some fixed moment, right to a few milliseconds. Reading it takes a fraction of
/// what [`Instant::now`] does, so it can be read for every puzzle.
#[cfg(target_os = "linux")]
#[inline]
pub fn coarse_now() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    let now = clock_gettime(ClockId::MonotonicCoarse);
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

#[cfg(not(target_os = "linux"))]
pub fn coarse_now() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

/// The smallest difference between two readings that was seen, in nanoseconds.
pub fn step_ns() -> u64 {
    (0..200).map(|_| next_step_ns()).min().unwrap_or(1)
}

fn next_step_ns() -> u64 {
    let start = Instant::now();
    loop {
        let elapsed = nanos(start.elapsed());
        if elapsed > 0 {
            return elapsed;
        }
    }
}

/// The nanoseconds that one reading takes. Every time measured alone includes about one.
pub fn cost_ns() -> u64 {
    (0..10).map(|_| mean_cost_ns()).min().unwrap_or(0)
}

fn mean_cost_ns() -> u64 {
    const READINGS: u64 = 200;
    let start = Instant::now();
    for _ in 1..READINGS {
        std::hint::black_box(Instant::now());
    }
    nanos(start.elapsed()) / READINGS
}

/// The present moment as `2030-01-31T23:59:59Z`.
pub fn timestamp() -> String {
    // The formatter refuses a clock that is set before 1970.
    let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
    humantime::format_rfc3339_seconds(now).to_string()
}
