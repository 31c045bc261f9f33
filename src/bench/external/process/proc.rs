//! What Linux's `/proc` tells of a program's processes. Other systems tell nothing.

use super::guard::Guard;
use crate::error::is_out_of_files;
#[cfg(target_os = "linux")]
use procfs::{Current, FromRead};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// Process ids do not wrap around within this time.
const SHORTEST_PID_CYCLE: Duration = Duration::from_secs(1);

/// One process, as its `stat` file has it.
#[derive(Debug)]
pub struct ProcessStat {
    pub pid: u32,
    state: char,
    /// The ids of its parent, its group and its session.
    related_ids: [u32; 3],
    pub has_terminal: bool,
    /// Its CPU time, with that of the children that it has waited for.
    pub cpu: Duration,
    start_tick: u64,
}

impl ProcessStat {
    pub fn read(pid: u32) -> Option<Self> {
        Self::parse(&fs::read(format!("/proc/{pid}/stat")).ok()?)
    }

    /// Whether the thread of this folder is on a core, or waits for one.
    pub fn is_runnable(thread: &Path) -> bool {
        let stat = fs::read(thread.join("stat")).unwrap_or_default();
        Self::parse(&stat).is_some_and(|thread| thread.state == 'R')
    }

    #[cfg(target_os = "linux")]
    fn parse(stat: &[u8]) -> Option<Self> {
        let stat = procfs::process::Stat::from_read(stat).ok()?;
        let ticks = (stat.utime + stat.stime).checked_add_signed(stat.cutime + stat.cstime)?;
        Some(Self {
            pid: stat.pid.cast_unsigned(),
            state: stat.state,
            related_ids: [stat.ppid, stat.pgrp, stat.session].map(i32::cast_unsigned),
            has_terminal: stat.tty_nr != 0,
            cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
            start_tick: stat.starttime,
        })
    }

    #[cfg(not(target_os = "linux"))]
    fn parse(_: &[u8]) -> Option<Self> {
        None
    }

    /// Whether it is on a core, or waits for one or for a disk.
    pub fn is_running(&self) -> bool {
        matches!(self.state, 'R' | 'D')
    }

    /// The system stops a process in the background that uses the terminal.
    pub fn is_stopped_at_terminal(&self) -> bool {
        self.state == 'T' && self.has_terminal
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, 'Z' | 'X')
    }

    fn has_variable(&self, name: &str) -> bool {
        let variables = fs::read(format!("/proc/{}/environ", self.pid)).unwrap_or_default();
        memchr::memmem::find(&variables, format!("{name}=").as_bytes()).is_some()
    }
}

/// Whether one of them has for its output a pipe that no other, nor this process, holds. That is
/// what is left of `cat | solver` when the solver has died.
pub fn has_broken_pipeline(processes: &[ProcessStat]) -> bool {
    let pids = || processes.iter().map(|process| process.pid);
    pids().any(|writer| {
        let Ok(output) = fs::read_link(format!("/proc/{writer}/fd/1")) else {
            return false;
        };
        let mut others = pids().chain([std::process::id()]);
        output.to_string_lossy().starts_with("pipe:")
            && !others.any(|other| other != writer && may_hold(other, &output))
    })
}

/// Reading links takes no file descriptor, so none is missed when those run short.
fn may_hold(pid: u32, file: &Path) -> bool {
    let Ok(open_files) = fs::read_dir(format!("/proc/{pid}/fd")) else {
        return true;
    };
    let mut links = open_files
        .flatten()
        .map(|entry| fs::read_link(entry.path()));
    links.any(|link| link.is_ok_and(|target| target == file))
}

/// The most resident memory that a process has had. `None` once it has ended.
#[cfg(target_os = "linux")]
pub fn peak_memory_bytes(pid: u32) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{pid}/status")).ok()?;
    // The process's name may be cut within a character, and the parser takes only UTF-8.
    let text = String::from_utf8_lossy(&bytes);
    let status = procfs::process::Status::from_read(text.as_bytes()).ok()?;
    Some(status.vmhwm? * 1024)
}

#[cfg(not(target_os = "linux"))]
pub fn peak_memory_bytes(_: u32) -> Option<u64> {
    None
}

/// The `/proc` of another namespace would give the ids of unrelated processes.
pub fn is_possible() -> bool {
    let own = std::process::id().to_string();
    cfg!(target_os = "linux") && fs::read_link("/proc/self").is_ok_and(|link| link == *own)
}

/// The program, those with its mark, and all that have one of these or the guard as their parent,
/// group or session. `guard.sh` goes by the same rule. `None` if they cannot all be looked at.
pub fn find_tree(program: u32, guard: &Guard, age: Duration) -> Option<Vec<ProcessStat>> {
    if !is_possible() {
        return None;
    }
    let guard_pid = guard.id()?;
    let newer = started_since(guard_pid, age)?.into_iter();
    let (mut processes, mut others): (Vec<_>, Vec<_>) =
        newer.partition(|process| process.pid == program || process.has_variable(guard.mark()));
    loop {
        let is_ours = |id: &u32| *id == guard_pid || processes.iter().any(|known| known.pid == *id);
        let related = others.extract_if(.., |process| process.related_ids.iter().any(is_ours));
        let related: Vec<_> = related.collect();
        if related.is_empty() {
            return Some(processes);
        }
        processes.extend(related);
    }
}

/// The processes that are no older than `first`, which has this age.
fn started_since(first: u32, age: Duration) -> Option<Vec<ProcessStat>> {
    let start_tick = ProcessStat::read(first)?.start_tick;
    let mut pids = all_pids()?;
    // With a process for each puzzle, reading about every other one would cost more than solving.
    if age < SHORTEST_PID_CYCLE && newest_pid().is_some_and(|newest| newest > first) {
        pids.retain(|&pid| pid > first);
    }
    let mut processes = Vec::new();
    for pid in pids {
        match fs::read(format!("/proc/{pid}/stat")) {
            Ok(stat) => processes.extend(ProcessStat::parse(&stat)),
            Err(cause) if is_out_of_files(&cause) => return None,
            Err(_) => {}
        }
    }
    processes.retain(|process| process.pid != first && process.start_tick >= start_tick);
    Some(processes)
}

/// Unlike `procfs::process::all_processes`, this opens no file for each process.
fn all_pids() -> Option<Vec<u32>> {
    let names = fs::read_dir("/proc").ok()?.flatten();
    let pids = names.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    Some(pids.collect())
}

#[cfg(target_os = "linux")]
fn newest_pid() -> Option<u32> {
    Some(procfs::LoadAverage::current().ok()?.latest_pid)
}

#[cfg(not(target_os = "linux"))]
fn newest_pid() -> Option<u32> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pass_for_the_fields_after_it() {
        let stat = b"7 (a) R 1 1 \xff) T 4 5 6 34816 -1 0 0 0 0 0 0 0 0 0 20 0 1 0 99 \
            0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n";
        let process = ProcessStat::parse(stat).unwrap();
        assert_eq!((process.related_ids, process.start_tick), ([4, 5, 6], 99));
        assert!(process.is_stopped_at_terminal());
    }
}
