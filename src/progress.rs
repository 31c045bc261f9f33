//! How a job tells its caller how far it is.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// How far a job is. Its `on_progress` callback gets one after each step, on any thread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The records or puzzles that are finished.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
    /// During a long count of one puzzle's solutions: the share of it that is done, from 0 to 1.
    pub share_counted: Option<f64>,
    /// The time that the rest will take, if the job knows better than the rate so far.
    pub time_left: Option<Duration>,
    /// During a search for puzzles: the clues of the best so far.
    pub best_clues: Option<usize>,
    /// Its rating, or as much of that as a moment has shown.
    pub best_rating: Option<f64>,
}

impl Progress {
    pub(crate) fn new(done: u64, total: Option<u64>) -> Self {
        Self {
            done,
            total,
            ..Self::default()
        }
    }
}

/// A job's progress callback. The default does nothing.
#[derive(Clone, Default)]
pub(crate) struct Observer(Option<Arc<dyn Fn(Progress) + Send + Sync>>);

impl Observer {
    pub fn new(callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    /// For the long work on one puzzle, of which so many equal steps are done.
    pub fn tell_share(&self, done: usize, steps: usize) {
        self.tell(Progress {
            share_counted: Some(done as f64 / steps as f64),
            ..Progress::default()
        });
    }

    pub fn tell(&self, progress: Progress) {
        if let Some(callback) = &self.0 {
            callback(progress);
        }
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Observer").field(&self.is_set()).finish()
    }
}
