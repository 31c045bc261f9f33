//! A progress bar that appears only on a terminal, and only for jobs that take a moment.

use super::terminal::{self, Stdout};
use crate::support::text::rate;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::io::IsTerminal;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(250);
/// Before this, the pace of a job says little.
const SETTLING_TIME: Duration = Duration::from_secs(2);

pub struct Progress {
    total: Option<u64>,
    done: u64,
    start: Instant,
    is_visible: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: Option<u64>, stdout: Stdout) -> Self {
        let data_is_on_screen = stdout == Stdout::Data && std::io::stdout().is_terminal();
        Self {
            total,
            done: 0,
            start: Instant::now(),
            is_visible: std::io::stderr().is_terminal() && !data_is_on_screen,
            bar: None,
        }
    }

    /// Shows the bar now, for a job whose first step may be slow.
    pub fn show(&mut self) {
        if self.is_visible && self.bar.is_none() {
            self.bar = Some(new_bar(self.total));
        }
    }

    pub fn advance(&mut self, records: u64) {
        self.done += records;
        if self.start.elapsed() > DELAY {
            self.show();
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
        }
    }

    /// The seconds that each record has taken, once there has been time to tell.
    pub fn seconds_each(&self) -> Option<f64> {
        let elapsed = self.start.elapsed();
        if self.done == 0 || elapsed < SETTLING_TIME {
            return None;
        }
        Some(elapsed.as_secs_f64() / self.done as f64)
    }

    /// Prints a line above the bar.
    pub fn say(&self, text: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| terminal::say(text)),
            None => terminal::say(text),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{wide_bar} {human_pos}/{human_len} puzzles, {rate} a second, {eta} left",
        None => "{spinner} {human_pos} puzzles, {rate} a second",
    };
    let write_rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&rate(state.per_sec()));
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.set_style(style.with_key("rate", write_rate));
    bar.enable_steady_tick(REFRESH);
    bar
}
