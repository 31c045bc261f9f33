//! Messages and progress on standard error. A closed standard error is never a reason to stop.

use crate::support::error::Error;
use crate::support::text::rate;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub fn say(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", text.trim_end());
}

fn labelled(label: &str, colour: u8, text: &str) {
    let plain = !std::io::stderr().is_terminal()
        || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    say(&if plain {
        format!("{label}: {text}")
    } else {
        format!("\x1b[1;{colour}m{label}:\x1b[0m {text}")
    });
}

pub fn error(text: &str) {
    labelled("error", 31, &crate::support::text::printable(text));
}

pub fn warning(text: &str) {
    labelled("warning", 33, text);
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(is_closed_output)
}

pub fn is_closed_output(error: &Error) -> bool {
    matches!(error, Error::Io { cause, .. } if cause.kind() == ErrorKind::BrokenPipe)
}

/// A progress bar that appears only on a terminal, and only for jobs that take a moment.
pub struct Progress {
    total: Option<u64>,
    done: AtomicU64,
    start: Instant,
    visible: bool,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// `data_on_stdout` hides the bar if data goes to the same terminal.
    pub fn new(total: Option<u64>, data_on_stdout: bool) -> Self {
        let visible =
            std::io::stderr().is_terminal() && !(data_on_stdout && std::io::stdout().is_terminal());
        Self {
            total,
            done: AtomicU64::new(0),
            start: Instant::now(),
            visible,
            bar: OnceLock::new(),
        }
    }

    /// Shows the bar now, for a job whose first step may be slow.
    pub fn shown(self) -> Self {
        self.bar();
        self
    }

    fn bar(&self) -> Option<&ProgressBar> {
        self.visible.then(|| {
            self.bar.get_or_init(|| {
                let template = match self.total {
                    Some(_) => {
                        "{wide_bar} {human_pos}/{human_len} puzzles, {rate} a second, {eta} left"
                    }
                    None => "{spinner} {human_pos} puzzles, {rate} a second",
                };
                let style =
                    ProgressStyle::with_template(template).expect("the templates are valid");
                let style = style.with_key(
                    "rate",
                    |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                        let _ = out.write_str(&rate(state.per_sec()));
                    },
                );
                let bar = self
                    .total
                    .map_or_else(ProgressBar::no_length, ProgressBar::new)
                    .with_style(style);
                bar.enable_steady_tick(Duration::from_millis(250));
                bar
            })
        })
    }

    pub fn advance(&self, records: u64) {
        let done = self.done.fetch_add(records, Ordering::Relaxed) + records;
        if (self.bar.get().is_some() || self.start.elapsed() > Duration::from_millis(300))
            && let Some(bar) = self.bar()
        {
            bar.set_position(done);
        }
    }

    /// The seconds that each record has taken, once there has been time to tell.
    pub fn seconds_each(&self) -> Option<f64> {
        let (done, elapsed) = (self.done.load(Ordering::Relaxed), self.start.elapsed());
        (done > 0 && elapsed > Duration::from_secs(2)).then(|| elapsed.as_secs_f64() / done as f64)
    }

    pub fn say(&self, text: &str) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| say(text)),
            None => say(text),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
