//! Runs a job on another thread, while the calling one waits without the GIL and heeds Ctrl-C.

use crate::errors::exception;
use pyo3::prelude::*;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use sudoku_bench::Error;

const TIME_BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(25);

/// A loop that makes or reads so many objects takes a few milliseconds.
const OBJECTS_BETWEEN_SIGNAL_CHECKS: usize = 1 << 12;

/// Set when the job is to stop.
pub type Cancel = Arc<AtomicBool>;

/// The threads for a call: all cores, unless it names a number. Given a number, the library makes a
/// pool for that call. Rayon's global pool would hang in a forked child, which lacks its threads.
pub fn threads_for(asked: Option<usize>) -> usize {
    asked.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Lets Ctrl-C end a loop that holds the GIL, and has come to this index.
#[inline]
pub fn heed_signals(py: Python<'_>, index: usize) -> PyResult<()> {
    if index.is_multiple_of(OBJECTS_BETWEEN_SIGNAL_CHECKS) {
        py.check_signals()?;
    }
    Ok(())
}

/// The job's result, or what a signal handler raised meanwhile.
pub fn wait_for<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(Cancel) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (sender, requests) = mpsc::channel::<Infallible>();
    let job = move |cancel| {
        let _kept_to_the_end = sender;
        job(cancel)
    };
    serve_until_done(py, job, requests, |_| Ok(()))
}

/// The same for a job that needs Python code run. The job must own every sender of `requests`, as
/// their end shows its own. An exception from `serve` cancels it before that request is dropped.
pub fn serve_until_done<T: Send, Request: Send>(
    py: Python<'_>,
    job: impl FnOnce(Cancel) -> Result<T, Error> + Send,
    mut requests: Receiver<Request>,
    serve: impl Fn(&Request) -> PyResult<()>,
) -> PyResult<T> {
    let cancel = Cancel::default();
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().spawn_scoped(scope, || job(cancel.clone()))?;
        let mut interruption = None;
        loop {
            let waiting = &mut requests;
            let request = match py.detach(move || waiting.recv_timeout(TIME_BETWEEN_SIGNAL_CHECKS))
            {
                Ok(request) => Some(request),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            if interruption.is_some() {
                continue;
            }
            let served = py.check_signals();
            let served = served.and_then(|()| request.as_ref().map_or(Ok(()), &serve));
            if let Err(raised) = served {
                cancel.store(true, Ordering::Relaxed);
                interruption = Some(raised);
            }
        }
        let result = (worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        match interruption {
            Some(raised) => Err(raised),
            None => result.map_err(exception),
        }
    })
}
