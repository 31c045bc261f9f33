//! A program with all the processes that it starts: whether they still work, and ending them.

use super::guard::Guard;
use super::proc::{self, ProcessStat};
use super::syscalls::{self, Signal};
use super::usage_meter::{LiveProcesses, UsageMeter};
use crate::bench::results::usage::SharedUsage;
use crate::system::huge_pages;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// A silent program is first checked after this long. Checks take time from the solvers, so each
/// waits twice as long as the one before.
const FIRST_CHECK: Duration = Duration::from_millis(150);
/// How long a program that closed its output gets to end, and then to close its standard error.
pub const GRACE_PERIOD: Duration = Duration::from_millis(500);
/// Processes that multiply through this many rounds of killing are left to the guard.
const KILLING_ROUNDS: usize = 8;

#[derive(Clone, Copy)]
pub enum Termination {
    Exited(ExitStatus),
    StoppedAtTerminal,
    /// It was still running.
    Killed,
}

/// Tells whether a program that prints nothing has stopped working.
struct IdleCheck {
    since: Instant,
    next_check: Duration,
    cpu_at_last_check: Option<Duration>,
}

impl IdleCheck {
    fn new() -> Self {
        Self {
            since: Instant::now(),
            next_check: FIRST_CHECK,
            cpu_at_last_check: None,
        }
    }

    fn is_due(&mut self) -> bool {
        let silence = self.since.elapsed();
        if silence < self.next_check {
            return false;
        }
        self.next_check = silence * 2;
        true
    }

    /// It takes two checks to tell, unless there is no time for another.
    fn finds_idle(&mut self, processes: &[ProcessStat], is_last_check: bool) -> bool {
        let cpu = processes.iter().map(|process| process.cpu).sum();
        let has_not_worked = match self.cpu_at_last_check.replace(cpu) {
            Some(earlier) => earlier == cpu,
            None => is_last_check,
        };
        has_not_worked && !processes.iter().any(ProcessStat::is_running)
    }
}

/// A program and its descendants, which are all killed when this is dropped.
pub struct ProcessTree {
    /// The program's own process, until the tree is ended.
    pub(super) program: Option<Child>,
    pub pid: u32,
    guard: Guard,
    /// The moment just before the program's start.
    pub spawned: Instant,
    idle_check: IdleCheck,
    /// The program's exit status, once it is reaped.
    status: Option<ExitStatus>,
    ending: Termination,
    /// The CPU time of all the processes, once they have ended.
    pub cpu: Option<Duration>,
    pub meter: UsageMeter,
}

impl ProcessTree {
    pub fn start(command: &mut Command, total: SharedUsage) -> io::Result<Self> {
        huge_pages::restore();
        let mut guard = Guard::over(command)?;
        let meter = UsageMeter::start(total);
        let spawned = Instant::now();
        let program = command.spawn()?;
        guard.send_pid(&program);
        Ok(Self {
            pid: program.id(),
            program: Some(program),
            guard,
            spawned,
            idle_check: IdleCheck::new(),
            status: None,
            ending: Termination::Killed,
            cpu: None,
            meter,
        })
    }

    pub fn restart_idle_check(&mut self) {
        self.idle_check = IdleCheck::new();
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        match &mut self.program {
            Some(program) => syscalls::exit_status(program),
            None => self.status,
        }
    }

    pub fn has_exited(&mut self) -> bool {
        self.program.is_none() || self.exit_status().is_some()
    }

    /// Counts the time since the program was last asked or answered.
    pub fn note_wait(&mut self) {
        if self.program.is_some() {
            self.meter.note_wait(self.pid);
        }
    }

    /// Whether waiting is of no use, though its output is still open: a child that it left behind
    /// holds that, the system has stopped it, or it is a shell whose pipeline has broken.
    pub fn will_never_answer(&mut self, is_last_check: bool) -> bool {
        let Some(program) = &mut self.program else {
            return true;
        };
        let status = syscalls::exit_status(program);
        // One that ended well may be a launcher, which has left the work to a child.
        if status.is_some_and(|status| !status.success()) {
            return true;
        }
        let has_exited = status.is_some();
        if !is_last_check && !self.idle_check.is_due() {
            return false;
        }
        let is_at_work = |program: ProcessStat| program.is_running() && !program.has_terminal;
        if !has_exited && ProcessStat::read(self.pid).is_none_or(is_at_work) {
            return false;
        }
        let Some(processes) = self.scan() else {
            return has_exited && is_last_check;
        };
        if !self.idle_check.finds_idle(&processes, is_last_check) {
            return false;
        }
        if processes.iter().any(ProcessStat::is_stopped_at_terminal) {
            self.ending = Termination::StoppedAtTerminal;
            return true;
        }
        if !has_exited && proc::has_broken_pipeline(&processes) {
            self.release_shell(&processes);
            return true;
        }
        has_exited
    }

    /// Kills what the shell waits for, so that it tells how the solver ended.
    fn release_shell(&mut self, processes: &[ProcessStat]) {
        for process in processes.iter().filter(|process| process.pid != self.pid) {
            syscalls::signal(process.pid, Signal::Kill);
        }
        wait_briefly_until(|| self.has_exited());
    }

    /// Kills whatever still runs, and settles the usage. A second call only tells the ending again.
    pub fn end(&mut self) -> Termination {
        let Some(mut program) = self.program.take() else {
            return self.ending;
        };
        self.meter.resume();
        let has_exited = syscalls::exit_status(&mut program).is_some();
        // If it reaped a child that the scan has counted, that CPU time would count twice.
        syscalls::signal(self.pid, Signal::Stop);
        let processes = self.scan();
        let live = LiveProcesses::among(processes.as_deref().unwrap_or_default(), self.pid);
        if self.kill_processes(processes).is_some() {
            self.guard.kill_group();
        } else {
            self.guard.kill_all();
        }
        let _ = program.kill();
        if let Some(reaped) = syscalls::reap(program) {
            self.status = Some(reaped.status);
            if has_exited {
                self.ending = Termination::Exited(reaped.status);
            }
            if let Some(cost) = reaped.cost {
                self.cpu = Some(cost.cpu + live.cpu);
                self.meter.finish(&cost, &live);
            }
        }
        self.ending
    }

    /// The ids of its processes, where those can be found.
    pub fn pids(&self) -> Vec<u32> {
        let processes = self.scan().unwrap_or_default();
        processes.iter().map(|process| process.pid).collect()
    }

    fn scan(&self) -> Option<Vec<ProcessStat>> {
        proc::find_tree(self.pid, &self.guard, self.spawned.elapsed())
    }

    /// Goes on until a scan finds no new process. `None` if some may be left.
    fn kill_processes(&self, first_scan: Option<Vec<ProcessStat>>) -> Option<()> {
        let mut processes = first_scan?;
        let mut killed = Vec::new();
        for _ in 0..KILLING_ROUNDS {
            processes.retain(|process| !killed.contains(&process.pid));
            // A process whose first thread has ended looks dead, so those get the signal too.
            for process in &processes {
                syscalls::signal(process.pid, Signal::Kill);
                killed.push(process.pid);
            }
            if processes
                .iter()
                .all(|it| it.pid == self.pid && it.has_ended())
            {
                return Some(());
            }
            processes = self.scan()?;
        }
        None
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}

pub fn wait_briefly_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..GRACE_PERIOD.as_millis() {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
