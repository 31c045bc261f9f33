//! A progress bar that appears only on a terminal, and only for jobs that take a moment.

use super::terminal::{self, Stdout};
use crate::{Collection, Progress};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(250);
/// A job that has told nothing for so long gets a spinner.
const SILENCE: Duration = Duration::from_millis(750);
/// A job is long if this much of it is left, or if its end is unknown and it has run for a sixth of it.
const LONG: Duration = Duration::from_secs(60);
/// The length of the bar for one long count.
const STEPS_OF_A_COUNT: u64 = 10_000;

const OF_A_COUNT: &str = "{wide_bar} counting: {percent}% after {elapsed}";
const WITH_TOTAL: &str = "{spinner} {wide_bar} {human_pos}/{human_len} puzzles, {msg}";
const WITHOUT_TOTAL: &str = "{spinner} {human_pos} puzzles, {msg}";
const OF_A_SEARCH: &str = "{spinner} {human_pos} steps; {msg}";
const OF_A_SILENT_JOB: &str = "{spinner} working for {elapsed}; Ctrl-C stops";

/// Shows what `job` tells its callback, and clears the bar at the end.
pub fn with_bar<T>(stdout: Stdout, job: impl FnOnce(Bar) -> T) -> T {
    let start = Instant::now();
    let bar = Bar {
        is_on_terminal: std::io::stderr().is_terminal(),
        shares_screen: stdout == Stdout::Data && std::io::stdout().is_terminal(),
        start,
        state: Arc::new(Mutex::new(BarState {
            shown: None,
            last_told: Some(start),
            advice: None,
        })),
    };
    let result = job(bar.clone());
    let mut state = bar.state();
    state.shown = None;
    state.last_told = None;
    result
}

#[derive(Clone)]
pub struct Bar {
    is_on_terminal: bool,
    /// Whether the job's data goes there too. A job tells its progress before each write.
    shares_screen: bool,
    start: Instant,
    state: Arc<Mutex<BarState>>,
}

struct BarState {
    shown: Option<ShownBar>,
    /// `None` once the job has ended.
    last_told: Option<Instant>,
    advice: Option<&'static str>,
}

struct ShownBar {
    template: &'static str,
    bar: ProgressBar,
}

impl Bar {
    fn state(&self) -> MutexGuard<'_, BarState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shows a spinner whenever a job on this collection is silent, unless it waits for typing.
    pub fn watch(&self, collection: &Collection) {
        let is_typed =
            std::io::stdin().is_terminal() && collection.paths().any(|it| it == Path::new("-"));
        if !is_typed {
            self.spin_while_silent();
        }
    }

    pub fn spin_while_silent(&self) {
        if !self.is_on_terminal {
            return;
        }
        let bar = self.clone();
        // Without a thread there is only no spinner.
        let _ = std::thread::Builder::new().spawn(move || {
            while bar.spin_if_silent() {
                std::thread::sleep(REFRESH);
            }
        });
    }

    /// Returns whether the job goes on.
    fn spin_if_silent(&self) -> bool {
        let mut state = self.state();
        let silence = state.last_told.map(|told| told.elapsed());
        if let Some(silence) = silence.filter(|&it| it > SILENCE && state.shown.is_none()) {
            state.shown = Some(ShownBar::new(OF_A_SILENT_JOB, silence));
        }
        silence.is_some()
    }

    /// Says this once, also without a terminal, if the job turns out to be long.
    pub fn advising(self, advice: Option<&'static str>) -> Self {
        self.state().advice = advice;
        self
    }

    fn advise(&self, progress: Progress) {
        let Some(advice) = self.state().advice.filter(|_| self.start.elapsed() > DELAY) else {
            return;
        };
        let length = match self.time_left(progress) {
            Some(left) if left > LONG => format!("This will take about {}", HumanDuration(left)),
            None if self.start.elapsed() > LONG / 6 => "This may take long".into(),
            _ => return,
        };
        self.state().advice = None;
        self.say(&format!("{length}. {advice}."));
    }

    pub fn callback(self) -> impl Fn(Progress) + Send + Sync + 'static {
        move |progress| self.update(progress)
    }

    pub fn update(&self, progress: Progress) {
        self.advise(progress);
        if !self.is_on_terminal {
            return;
        }
        let mut state = self.state();
        state.last_told = Some(Instant::now());
        let shown = &mut state.shown;
        // A search writes nothing until it has ended.
        if self.shares_screen && progress.best_clues.is_none() {
            *shown = None;
            return;
        }
        let template = match progress {
            Progress {
                share_counted: Some(_),
                ..
            } => OF_A_COUNT,
            Progress {
                best_clues: Some(_),
                ..
            } => OF_A_SEARCH,
            Progress { total: Some(_), .. } => WITH_TOTAL,
            _ => WITHOUT_TOTAL,
        };
        shown.take_if(|shown| shown.template != template);
        // A job whose first step may be slow says so by telling of none.
        if shown.is_none() && progress.done > 0 && self.start.elapsed() < DELAY {
            return;
        }
        let bar = &shown
            .get_or_insert_with(|| ShownBar::new(template, Duration::ZERO))
            .bar;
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
    fn rate(&self, progress: Progress) -> f64 {
        progress.done as f64 / self.start.elapsed().as_secs_f64()
    }

    fn time_left(&self, progress: Progress) -> Option<Duration> {
        progress.time_left.or_else(|| {
            let left = progress.total?.saturating_sub(progress.done);
            Duration::try_from_secs_f64(left as f64 / self.rate(progress)).ok()
        })
    }

    fn pace(&self, progress: Progress) -> String {
        let rate = self.rate(progress);
        let mut text = match (rate, progress.best_clues.zip(progress.best_rating)) {
            (_, Some((clues, rating))) => {
                format!("the best so far has {clues} clues and rates {rating:.1}")
            }
            (..100.0, _) => format!("{rate:.2} a second"),
            _ => format!("{} a second", HumanCount(rate as u64)),
        };
        if let Some(left) = self.time_left(progress) {
            text += &format!(", {:#} left", HumanDuration(left));
        }
        text
    }

    /// Prints a line above the bar.
    pub fn say(&self, text: &str) {
        match &self.state().shown {
            Some(shown) => shown.bar.suspend(|| terminal::say(text)),
            None => terminal::say(text),
        }
    }
}

impl ShownBar {
    fn new(template: &'static str, elapsed: Duration) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::no_length()
            .with_style(style)
            .with_elapsed(elapsed);
        bar.enable_steady_tick(REFRESH);
        Self { template, bar }
    }
}

impl Drop for ShownBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
