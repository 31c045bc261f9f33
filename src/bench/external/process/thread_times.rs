//! What the scheduler did with a running program: its threads' time on a core, and their waits.

use super::proc::ProcessStat;
use crate::system::scheduler::CoreTime;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The times of a program's threads from its start up to one moment.
#[derive(Clone, Copy)]
pub struct TimeSnapshot {
    pub at: Instant,
    program: CoreTime,
    our_waiting: Duration,
}

impl TimeSnapshot {
    pub fn none_yet(at: Instant) -> Self {
        Self {
            at,
            program: CoreTime::default(),
            our_waiting: Duration::ZERO,
        }
    }

    pub fn since(self, earlier: Self) -> TimeSpent {
        TimeSpent {
            wall: self.at.saturating_duration_since(earlier.at),
            program: self.program - earlier.program,
            our_waiting: self.our_waiting.saturating_sub(earlier.our_waiting),
        }
    }
}

/// Where the time between two snapshots went.
#[derive(Clone, Copy, Default)]
pub struct TimeSpent {
    pub wall: Duration,
    pub program: CoreTime,
    /// The waits of our threads that write to it and read from it, which delay what we see.
    pub our_waiting: Duration,
}

impl TimeSpent {
    /// What the work would have taken on an idle machine. Waits may overlap each other and the
    /// program's work, so its time on a core is the least that is left.
    pub fn working(self) -> Duration {
        let waiting = self.program.waiting + self.our_waiting;
        let on_core = self.program.running.min(self.wall);
        self.wall.saturating_sub(waiting).max(on_core)
    }
}

/// The `/proc` folders of our own threads at a program's pipes.
#[derive(Clone, Default)]
pub struct PipeThreads(Arc<Mutex<Vec<PathBuf>>>);

impl PipeThreads {
    pub fn add_this_thread(&self) {
        if let Ok(thread) = std::fs::read_link("/proc/thread-self") {
            let mut folders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            folders.push(Path::new("/proc").join(thread));
        }
    }

    fn folders(&self) -> Vec<PathBuf> {
        let folders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        folders.clone()
    }
}

/// The threads of a program's processes.
#[derive(Default)]
pub struct ThreadTimes {
    pub pids: Vec<u32>,
    pub ours: PipeThreads,
    /// The last times that were read from each thread's folder, which outlast the thread.
    seen: HashMap<PathBuf, CoreTime>,
}

impl ThreadTimes {
    pub fn snapshot(&mut self) -> TimeSnapshot {
        let at = Instant::now();
        let ours = self.ours.folders();
        for thread in self.folders().iter().chain(&ours) {
            if let Some(time) = CoreTime::of(thread) {
                self.seen.insert(thread.clone(), time);
            }
        }
        let mut snapshot = TimeSnapshot::none_yet(at);
        for (thread, &time) in &self.seen {
            if ours.contains(thread) {
                snapshot.our_waiting += time.waiting;
            } else {
                snapshot.program = snapshot.program + time;
            }
        }
        snapshot
    }

    /// Whether any of them, or of ours, is on a core or waits for one. The system counts a wait
    /// only when it is over.
    pub fn is_any_runnable(&self) -> bool {
        let all = [self.folders(), self.ours.folders()].concat();
        all.iter().any(|thread| ProcessStat::is_runnable(thread))
    }

    fn folders(&self) -> Vec<PathBuf> {
        let lists = self.pids.iter();
        let lists = lists.filter_map(|pid| std::fs::read_dir(format!("/proc/{pid}/task")).ok());
        lists.flatten().flatten().map(|it| it.path()).collect()
    }
}
