//! What all the processes of one program have used, in whichever worker they ran.

use crate::bench::results::usage::{Clocks, SharedUsage, Usage};
use crate::error::is_out_of_files;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Clone, Debug, Default)]
pub struct ProgramUsage {
    pub total: SharedUsage,
    shortage: Arc<OnceLock<String>>,
    clocks: Arc<Mutex<Clocks>>,
}

impl ProgramUsage {
    /// A copy for processes that are no part of the race, and whose usage is not counted.
    pub fn without_usage(&self) -> Self {
        Self {
            total: SharedUsage::default(),
            ..self.clone()
        }
    }

    /// Remembers a failure that is ours and not the program's, and adds what to do about it.
    pub fn note_failure(&self, cause: io::Error) -> io::Error {
        let remedy = match cause.kind() {
            _ if is_out_of_files(&cause) => "raise the limit on open files (ulimit -n)",
            ErrorKind::WouldBlock => "raise the limit on processes (ulimit -u)",
            ErrorKind::OutOfMemory => "free some memory",
            ErrorKind::StorageFull => "free some disk space",
            _ => return cause,
        };
        let message =
            format!("{cause}; the solver is not at fault: {remedy}, or use fewer threads");
        self.shortage.get_or_init(|| message.clone());
        io::Error::new(cause.kind(), message)
    }

    /// What we lacked to start the program. Its replies since then say nothing about it.
    pub fn shortage(&self) -> Option<&str> {
        self.shortage.get().map(String::as_str)
    }

    pub fn note_clocks(&self, seen: Clocks) {
        *self.clocks.lock().unwrap_or_else(PoisonError::into_inner) += seen;
    }

    /// The times that it has reported since the last call, beside ours.
    pub fn take_clocks(&self) -> Option<Clocks> {
        let mut clocks = self.clocks.lock().unwrap_or_else(PoisonError::into_inner);
        Some(std::mem::take(&mut *clocks)).filter(|clocks| clocks.answers > 0)
    }

    /// What its processes have used since the last call.
    pub fn take_usage(&self) -> Option<Usage> {
        self.total.take()
    }
}
