//! Chooses the number of rounds from the length of the first, and from nothing else: a rule that
//! looked at the verdict would stop when chance favoured one.

use std::time::Duration;

/// A short run is repeated for about this long, as the machine's noise comes in long bursts.
const SHORT_RUN: Duration = Duration::from_secs(3);
const MOST: u32 = 100;
const USUAL: u32 = 5;
/// The usual rounds are cut down if they would take longer than this.
const LONG_RUN: Duration = Duration::from_secs(60);
/// With two, an interval is three times as wide for the same noise.
const FEWEST: u32 = 3;

pub fn automatic(first_round: Duration) -> u32 {
    let fitting = |time: Duration| time.div_duration_f64(first_round) as u32;
    let for_a_long_run = fitting(LONG_RUN).clamp(FEWEST, USUAL);
    fitting(SHORT_RUN).clamp(for_a_long_run, MOST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_runs_get_more_rounds_and_very_long_ones_fewer() {
        let milliseconds = [0, 1, 100, 600, 11_900, 14_000, 30_000, 9_000_000];
        let rounds = milliseconds.map(|ms| automatic(Duration::from_millis(ms)));
        assert_eq!(rounds, [100, 100, 30, 5, 5, 4, 3, 3]);
    }
}
