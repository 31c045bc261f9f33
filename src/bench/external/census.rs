//! Finds the processes that descend from a program, in Linux's `/proc`.

use super::guard::Guard;
use super::system::clock_ticks_per_second;
use crate::error::is_out_of_files;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// Process numbers do not go all the way round in this time.
const SHORT_LIFE: Duration = Duration::from_secs(1);

/// One process, as its `stat` file has it.
#[derive(Debug)]
pub struct Member {
    pub pid: u32,
    state: char,
    /// Its parent, its group and its session.
    ties: [u32; 3],
    pub has_terminal: bool,
    /// With that of the children that it has waited for.
    pub cpu: Duration,
    start_tick: u64,
}

impl Member {
    pub fn read(pid: u32) -> Option<Self> {
        Self::parse(pid, &fs::read(format!("/proc/{pid}/stat")).ok()?)
    }

    /// Whether the thread of this folder is on a core, or waits for one.
    pub fn is_runnable(thread: &Path) -> bool {
        let stat = fs::read(thread.join("stat")).unwrap_or_default();
        Self::parse(0, &stat).is_some_and(|thread| thread.state == 'R')
    }

    fn parse(pid: u32, stat: &[u8]) -> Option<Self> {
        const FIRST_AFTER_NAME: usize = 3;
        // The name is in brackets, and may hold any byte.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<_> = str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .collect();
        // Fields go by their numbers in proc(5).
        let field = |number: usize| fields.get(number - FIRST_AFTER_NAME);
        let id = |number| field(number)?.parse::<u32>().ok();
        let ticks = |number| field(number)?.parse::<u64>().ok();
        let cpu_ticks = ticks(14)? + ticks(15)? + ticks(16)? + ticks(17)?;
        Some(Self {
            pid,
            state: field(3)?.chars().next()?,
            ties: [id(4)?, id(5)?, id(6)?],
            has_terminal: *field(7)? != "0",
            cpu: Duration::from_millis(cpu_ticks * 1000 / clock_ticks_per_second()),
            start_tick: ticks(22)?,
        })
    }

    /// On a core, or waiting for one or for a disk.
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
pub fn has_broken_pipeline(members: &[Member]) -> bool {
    let pids = || members.iter().map(|member| member.pid);
    pids().any(|writer| {
        let Ok(output) = fs::read_link(format!("/proc/{writer}/fd/1")) else {
            return false;
        };
        let mut others = pids().chain([std::process::id()]);
        output.to_string_lossy().starts_with("pipe:")
            && !others.any(|other| other != writer && may_hold(other, &output))
    })
}

fn may_hold(pid: u32, file: &Path) -> bool {
    let Ok(open_files) = fs::read_dir(format!("/proc/{pid}/fd")) else {
        return true;
    };
    let mut links = open_files
        .flatten()
        .map(|entry| fs::read_link(entry.path()));
    links.any(|link| link.is_ok_and(|target| target == file))
}

/// `None` for a process that has ended.
pub fn peak_memory_bytes(pid: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes: u64 = line?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024)
}

/// The `/proc` of another namespace would give the numbers of strangers.
pub fn is_possible() -> bool {
    let own = std::process::id().to_string();
    cfg!(target_os = "linux") && fs::read_link("/proc/self").is_ok_and(|link| link == *own)
}

/// The program, those with its mark, and all that have one of these or the guard as their parent,
/// group or session. `guard.sh` goes by the same rule. `None` if they cannot all be looked at.
pub fn take(program: u32, guard: &Guard, age: Duration) -> Option<Vec<Member>> {
    if !is_possible() {
        return None;
    }
    let guard_pid = guard.id()?;
    let newer = started_since(guard_pid, age)?.into_iter();
    let (mut members, mut others): (Vec<_>, Vec<_>) =
        newer.partition(|process| process.pid == program || process.has_variable(guard.mark()));
    loop {
        let is_ours = |id: &u32| *id == guard_pid || members.iter().any(|known| known.pid == *id);
        let tied = others.extract_if(.., |process| process.ties.iter().any(is_ours));
        let tied: Vec<_> = tied.collect();
        if tied.is_empty() {
            return Some(members);
        }
        members.extend(tied);
    }
}

/// The processes that are no older than `first`, which has this age.
fn started_since(first: u32, age: Duration) -> Option<Vec<Member>> {
    let start_tick = Member::read(first)?.start_tick;
    let mut pids = all_pids()?;
    // With a process for each puzzle, reading about every other one would cost more than solving.
    if age < SHORT_LIFE && newest_pid().is_some_and(|newest| newest > first) {
        pids.retain(|&pid| pid > first);
    }
    let mut processes = Vec::new();
    for pid in pids {
        match fs::read(format!("/proc/{pid}/stat")) {
            Ok(stat) => processes.extend(Member::parse(pid, &stat)),
            Err(cause) if is_out_of_files(&cause) => return None,
            Err(_) => {}
        }
    }
    processes.retain(|process| process.pid != first && process.start_tick >= start_tick);
    Some(processes)
}

fn all_pids() -> Option<Vec<u32>> {
    let names = fs::read_dir("/proc").ok()?.flatten();
    let pids = names.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    Some(pids.collect())
}

fn newest_pid() -> Option<u32> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_whitespace().last()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pass_for_the_fields_after_it() {
        let stat = b"7 (a) R 1 1 \xff) T 4 5 6 34816 -1 0 0 0 0 0 0 0 0 0 20 0 1 0 99 0 0\n";
        let member = Member::parse(7, stat).unwrap();
        assert_eq!((member.ties, member.start_tick), ([4, 5, 6], 99));
        assert!(member.is_stopped_at_terminal());
    }
}
