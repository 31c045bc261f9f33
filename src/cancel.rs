//! The flag by which another thread, or a signal, asks a job to stop.

use crate::error::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The default is never set.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    callers: Option<Arc<AtomicBool>>,
    /// For a job to end a search of its own.
    own: Option<Arc<AtomicBool>>,
}

impl Cancel {
    pub fn on(flag: Arc<AtomicBool>) -> Self {
        Self {
            callers: Some(flag),
            own: None,
        }
    }

    /// One that this flag sets as well.
    pub fn or_on(self, flag: Arc<AtomicBool>) -> Self {
        let own = Some(flag);
        Self { own, ..self }
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        let mut flags = self.callers.iter().chain(&self.own);
        flags.any(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn check(&self) -> Result<()> {
        if self.is_set() {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}
