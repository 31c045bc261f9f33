//! Linux's transparent huge pages. The command starts sooner and stays smaller without them, but
//! the setting is inherited, and a program with a large table takes nearly twice as long then.

use std::sync::atomic::{AtomicBool, Ordering};

static WERE_TURNED_OFF: AtomicBool = AtomicBool::new(false);

/// Turns them off for this process, unless whoever started it has.
pub fn turn_off() {
    #[cfg(target_os = "linux")]
    if rustix::thread::transparent_huge_pages_are_disabled() == Ok(false) {
        let is_done = rustix::thread::disable_transparent_huge_pages(true).is_ok();
        WERE_TURNED_OFF.store(is_done, Ordering::Relaxed);
    }
}

/// Undoes [`turn_off`], so that a child inherits what this process did.
pub fn restore() {
    #[cfg(target_os = "linux")]
    if WERE_TURNED_OFF.load(Ordering::Relaxed) {
        // The same call has worked before.
        let _ = rustix::thread::disable_transparent_huge_pages(false);
    }
}
