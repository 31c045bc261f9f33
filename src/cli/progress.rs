//! A progress bar that appears only on a terminal, and only for jobs that take a moment.

use super::terminal::{self, Stdout};
use crate::bench::Pace;
use crate::text::rate;
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(250);

pub struct Progress {
    total: Option<u64>,
    /// A benchmark knows better than the count so far what is left.
    pace: Option<Arc<Pace>>,
    done: u64,
    start: Instant,
    is_visible: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: Option<u64>, stdout: Stdout) -> Self {
        Self {
            total,
            pace: None,
            done: 0,
            start: Instant::now(),
            is_visible: is_visible(stdout),
            bar: None,
        }
    }

    /// For a benchmark. Its first step may be slow, so the bar shows at once.
    pub fn paced(pace: Arc<Pace>, stdout: Stdout) -> Self {
        let mut progress = Self::new(pace.records(), stdout);
        progress.pace = Some(pace);
        progress.show();
        progress
    }

    /// For a job whose first record may take long, so the bar shows at once.
    pub fn slow(total: Option<u64>, stdout: Stdout) -> Self {
        let mut progress = Self::new(total, stdout);
        progress.show();
        progress
    }

    fn show(&mut self) {
        if self.is_visible && self.bar.is_none() {
            self.bar = Some(self.new_bar());
        }
    }

    pub fn advance(&mut self, records: u64) {
        self.done += records;
        if self.start.elapsed() > DELAY {
            self.show();
        }
        let Some(bar) = &self.bar else { return };
        bar.set_position(self.done);
        if let Some(total) = self.pace.as_ref().and_then(|pace| pace.records()) {
            bar.set_length(total);
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let template = match self.total {
            Some(_) => "{wide_bar} {human_pos}/{human_len} puzzles, {rate} a second{left}",
            None => "{spinner} {human_pos} puzzles, {rate} a second",
        };
        let (start, pace) = (self.start, self.pace.clone());
        // Steps come in bursts, so only the mean from the start is steady.
        let each_second =
            move |state: &ProgressState| state.pos() as f64 / start.elapsed().as_secs_f64();
        let write_rate = move |state: &ProgressState, out: &mut dyn Write| {
            let _ = out.write_str(&rate(each_second(state)));
        };
        let write_left = move |state: &ProgressState, out: &mut dyn Write| {
            let records_left = state.len().unwrap_or(0).saturating_sub(state.pos());
            let left = match &pace {
                Some(pace) => pace.time_left(),
                None => Duration::try_from_secs_f64(records_left as f64 / each_second(state)).ok(),
            };
            if let Some(left) = left {
                let _ = write!(out, ", {:#} left", HumanDuration(left));
            }
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = self
            .total
            .map_or_else(ProgressBar::no_length, ProgressBar::new);
        bar.set_style(
            style
                .with_key("rate", write_rate)
                .with_key("left", write_left),
        );
        bar.enable_steady_tick(REFRESH);
        bar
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

fn is_visible(stdout: Stdout) -> bool {
    let data_is_on_screen = stdout == Stdout::Data && std::io::stdout().is_terminal();
    std::io::stderr().is_terminal() && !data_is_on_screen
}

/// A bar for long work on one puzzle, which any thread may move.
pub struct Share {
    is_visible: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Share {
    const STEPS: u64 = 10_000;

    pub fn new(stdout: Stdout) -> Self {
        Self {
            is_visible: is_visible(stdout),
            bar: Mutex::new(None),
        }
    }

    /// `share` is from 0 to 1.
    pub fn set(&self, share: f64) {
        if self.is_visible {
            let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
            let bar = bar.get_or_insert_with(Self::new_bar);
            bar.set_position((share * Self::STEPS as f64) as u64);
        }
    }

    pub fn clear(&self) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bar) = bar.take() {
            bar.finish_and_clear();
        }
    }

    fn new_bar() -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} counting: {percent}% after {elapsed}");
        let bar = ProgressBar::new(Self::STEPS).with_style(style.expect("the template is valid"));
        bar.enable_steady_tick(REFRESH);
        bar
    }
}
