//! A progress bar that appears only on a terminal, and only for jobs that take a moment.

use super::terminal::{self, Stdout};
use crate::Progress;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(250);
/// The length of the bar for one long count.
const STEPS_OF_A_COUNT: u64 = 10_000;

const OF_A_COUNT: &str = "{wide_bar} counting: {percent}% after {elapsed}";
const WITH_TOTAL: &str = "{wide_bar} {human_pos}/{human_len} puzzles, {msg}";
const WITHOUT_TOTAL: &str = "{spinner} {human_pos} puzzles, {msg}";

/// Shows what `job` tells its callback, and clears the bar at the end.
pub fn with_bar<T>(stdout: Stdout, job: impl FnOnce(Bar) -> T) -> T {
    let data_is_on_screen = stdout == Stdout::Data && std::io::stdout().is_terminal();
    let bar = Bar {
        is_visible: std::io::stderr().is_terminal() && !data_is_on_screen,
        start: Instant::now(),
        shown: Arc::default(),
    };
    let result = job(bar.clone());
    *bar.shown() = None;
    result
}

#[derive(Clone)]
pub struct Bar {
    is_visible: bool,
    start: Instant,
    shown: Arc<Mutex<Option<ShownBar>>>,
}

struct ShownBar {
    template: &'static str,
    bar: ProgressBar,
}

impl Bar {
    fn shown(&self) -> MutexGuard<'_, Option<ShownBar>> {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn callback(self) -> impl Fn(Progress) + Send + Sync + 'static {
        move |progress| self.update(progress)
    }

    pub fn update(&self, progress: Progress) {
        if !self.is_visible {
            return;
        }
        let template = match progress {
            Progress {
                share_counted: Some(_),
                ..
            } => OF_A_COUNT,
            Progress { total: Some(_), .. } => WITH_TOTAL,
            _ => WITHOUT_TOTAL,
        };
        let mut shown = self.shown();
        shown.take_if(|shown| shown.template != template);
        // A job whose first step may be slow says so by telling of none.
        if shown.is_none() && progress.done > 0 && self.start.elapsed() < DELAY {
            return;
        }
        let bar = &shown.get_or_insert_with(|| ShownBar::new(template)).bar;
        let (done, total) = match progress.share_counted {
            Some(share) => (
                (share * STEPS_OF_A_COUNT as f64) as u64,
                Some(STEPS_OF_A_COUNT),
            ),
            None => (progress.done, progress.total),
        };
        bar.set_length(total.unwrap_or(0));
        bar.set_position(done);
        bar.set_message(self.pace(progress));
    }

    /// Steps come in bursts, so only the mean from the start is steady.
    fn pace(&self, progress: Progress) -> String {
        let rate = progress.done as f64 / self.start.elapsed().as_secs_f64();
        let mut text = match rate {
            ..100.0 => format!("{rate:.2} a second"),
            _ => format!("{} a second", HumanCount(rate as u64)),
        };
        let by_rate = progress.total.and_then(|total| {
            Duration::try_from_secs_f64(total.saturating_sub(progress.done) as f64 / rate).ok()
        });
        if let Some(left) = progress.time_left.or(by_rate) {
            text += &format!(", {:#} left", HumanDuration(left));
        }
        text
    }

    /// Prints a line above the bar.
    pub fn say(&self, text: &str) {
        match &*self.shown() {
            Some(shown) => shown.bar.suspend(|| terminal::say(text)),
            None => terminal::say(text),
        }
    }
}

impl ShownBar {
    fn new(template: &'static str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::no_length().with_style(style);
        bar.enable_steady_tick(REFRESH);
        Self { template, bar }
    }
}

impl Drop for ShownBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
