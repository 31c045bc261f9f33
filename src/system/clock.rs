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
    let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    utc(since_epoch.as_secs())
}

fn month_lengths(year: u64) -> [u64; 12] {
    let is_leap = (year.is_multiple_of(4) && !year.is_multiple_of(100)) || year.is_multiple_of(400);
    let february = if is_leap { 29 } else { 28 };
    [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
}

fn utc(seconds: u64) -> String {
    let mut days_left = seconds / 86_400;
    let mut year = 1970;
    let mut month = 1;
    while days_left >= month_lengths(year)[month - 1] {
        days_left -= month_lengths(year)[month - 1];
        month += 1;
        if month > 12 {
            month = 1;
            year += 1;
        }
    }
    let day = days_left + 1;
    let hour = seconds / 3600 % 24;
    let minute = seconds / 60 % 60;
    let second = seconds % 60;
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_match_the_calendar() {
        assert_eq!(super::utc(0), "1970-01-01T00:00:00Z");
        assert_eq!(super::utc(951_868_799), "2000-02-29T23:59:59Z");
        assert_eq!(super::utc(1_798_761_599), "2026-12-31T23:59:59Z");
    }
}
