//! The monotonic clock's own limits, and the calendar date for labelling runs.

use std::time::{Duration, Instant, SystemTime};

pub fn nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

/// The smallest difference between two readings that was seen, in nanoseconds.
pub fn step_ns() -> u64 {
    let tick = |_| {
        let start = Instant::now();
        std::iter::repeat_with(|| nanos(start.elapsed())).find(|&ns| ns > 0)
    };
    (0..200).filter_map(tick).min().unwrap_or(1)
}

/// The nanoseconds that one reading takes. Every time measured alone includes about one.
pub fn cost_ns() -> u64 {
    const READINGS: u64 = 200;
    let round = |_| {
        let start = Instant::now();
        for _ in 1..READINGS {
            std::hint::black_box(Instant::now());
        }
        nanos(start.elapsed()) / READINGS
    };
    (0..10).map(round).min().unwrap_or(0)
}

/// The present moment as `2030-01-31T23:59:59Z`.
pub fn timestamp() -> String {
    utc(SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs())
}

fn utc(seconds: u64) -> String {
    let leap = |year: u64| {
        u64::from(year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400))
    };
    let (mut year, mut month, mut day) = (1970, 1, seconds / 86_400);
    while day >= 365 + leap(year) {
        day -= 365 + leap(year);
        year += 1;
    }
    for length in [31, 28 + leap(year), 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if day < length {
            break;
        }
        day -= length;
        month += 1;
    }
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    format!(
        "{year}-{month:02}-{:02}T{hour:02}:{minute:02}:{second:02}Z",
        day + 1
    )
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
