//! Measures the CPU time and the memory of one start of a program.

use super::proc::{self, ProcessStat};
use super::syscalls::ResourceUsage;
use crate::bench::results::usage::{SharedUsage, Usage};
use crate::system::clock::nanos;
use std::time::{Duration, Instant};

/// A program that stays running is reported on this often, so that a killed run keeps most of it.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// Two of the system's counts of the same memory differ by up to this much.
const MEMORY_SLACK_BYTES: u64 = 2 << 20;

/// What only `/proc` tells, of the processes that are there at the end.
pub struct LiveProcesses {
    /// The CPU time of all but the program, which will not have waited for them.
    pub cpu: Duration,
    peak_memory_bytes: u64,
    has_program: bool,
}

impl LiveProcesses {
    pub fn among(processes: &[ProcessStat], program: u32) -> Self {
        let others = || processes.iter().filter(|process| process.pid != program);
        let peaks = others().map(|process| proc::peak_memory_bytes(process.pid));
        let own_peak = proc::peak_memory_bytes(program).filter(|_| !processes.is_empty());
        Self {
            cpu: others().map(|process| process.cpu).sum(),
            peak_memory_bytes: peaks.chain([own_peak]).flatten().max().unwrap_or(0),
            has_program: own_peak.is_some(),
        }
    }
}

pub struct UsageMeter {
    total: SharedUsage,
    /// The part of `total` that came from here.
    reported: Usage,
    last_report: Instant,
    /// Leaves out the time from an answer to the next request, which is the other solvers'.
    busy: Duration,
    counted_until: Instant,
    has_answered: bool,
}

impl UsageMeter {
    pub fn start(total: SharedUsage) -> Self {
        let now = Instant::now();
        Self {
            total,
            reported: Usage::default(),
            last_report: now,
            busy: Duration::ZERO,
            counted_until: now,
            has_answered: false,
        }
    }

    /// The program has something to do again.
    pub fn resume(&mut self) {
        if self.has_answered {
            self.counted_until = Instant::now();
        }
    }

    pub fn note_wait(&mut self, program: u32) {
        self.count_until_now();
        self.has_answered = true;
        if self.counted_until - self.last_report < REPORT_INTERVAL {
            return;
        }
        self.last_report = self.counted_until;
        if proc::is_possible()
            && let Some(process) = ProcessStat::read(program)
        {
            let peak = proc::peak_memory_bytes(program).unwrap_or(0);
            self.report(process.cpu, peak, false);
        }
    }

    /// Leaves out the time so far, of which this much was CPU time.
    pub fn restart(&mut self, cpu: Duration) {
        self.count_until_now();
        self.reported.cpu_ns = self.reported.cpu_ns.max(nanos(cpu));
        self.reported.busy_ns = nanos(self.busy);
    }

    pub fn finish(&mut self, cost: &ResourceUsage, live: &LiveProcesses) {
        self.count_until_now();
        let cpu = cost.cpu + live.cpu;
        let peak = cost.peak_memory_bytes.max(live.peak_memory_bytes);
        // Linux starts a child's peak at its parent's, so one that is near ours may be just that.
        let ours = proc::peak_memory_bytes(std::process::id());
        if ours.is_none_or(|ours| peak > ours + MEMORY_SLACK_BYTES) {
            self.report(cpu, peak, false);
        } else if live.has_program {
            self.report(cpu, live.peak_memory_bytes, false);
        } else {
            self.report(cpu, peak, true);
        }
    }

    fn count_until_now(&mut self) {
        let now = Instant::now();
        self.busy += now - self.counted_until;
        self.counted_until = now;
    }

    fn report(&mut self, cpu: Duration, peak_memory_bytes: u64, peak_memory_is_bound: bool) {
        let so_far = Usage {
            cpu_ns: nanos(cpu),
            busy_ns: nanos(self.busy),
            peak_memory_bytes,
            peak_memory_is_bound,
        };
        let added = so_far.since(self.reported);
        self.total.add(added);
        self.reported += added;
    }
}
