//! A program with all the processes that it starts: whether they still work, and ending them.

use super::census::{self, Member};
use super::guard::Guard;
use super::meter::{Meter, Survivors};
use super::system::{self, Signal};
use crate::system::huge_pages;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// A silent program is first looked at after this long. Looks take time from the solvers, so each
/// waits twice as long as the one before.
const FIRST_LOOK: Duration = Duration::from_millis(150);
/// How long a program that closed its output gets to end, and then to close its standard error.
pub const GRACE: Duration = Duration::from_millis(500);
/// Processes that multiply through this many rounds of killing are left to the guard.
const KILLING_ROUNDS: usize = 8;

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    StoppedAtTerminal,
    /// It was still running.
    Killed,
}

/// What was seen of a program during one silence.
struct Vigil {
    since: Instant,
    next_look: Duration,
    cpu_at_last_look: Option<Duration>,
}

impl Vigil {
    fn new() -> Self {
        Self {
            since: Instant::now(),
            next_look: FIRST_LOOK,
            cpu_at_last_look: None,
        }
    }

    fn is_time_to_look(&mut self) -> bool {
        let silence = self.since.elapsed();
        if silence < self.next_look {
            return false;
        }
        self.next_look = silence * 2;
        true
    }

    /// It takes two looks to tell, unless there is no time for another.
    fn finds_idle(&mut self, members: &[Member], is_last_look: bool) -> bool {
        let cpu = members.iter().map(|member| member.cpu).sum();
        let has_not_worked = match self.cpu_at_last_look.replace(cpu) {
            Some(earlier) => earlier == cpu,
            None => is_last_look,
        };
        has_not_worked && !members.iter().any(Member::is_running)
    }
}

/// Ends them all when dropped.
pub struct Family {
    /// `None` once ended.
    program: Option<Child>,
    id: u32,
    guard: Guard,
    spawned: Instant,
    vigil: Vigil,
    /// Once it is reaped.
    status: Option<ExitStatus>,
    ending: Ending,
    /// Of all its processes, once it has ended.
    pub cpu: Option<Duration>,
    pub meter: Meter,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        huge_pages::restore();
        let mut guard = Guard::over(command)?;
        let meter = Meter::start();
        let spawned = Instant::now();
        let program = command.spawn()?;
        guard.introduce(&program);
        Ok(Self {
            id: program.id(),
            program: Some(program),
            guard,
            spawned,
            vigil: Vigil::new(),
            status: None,
            ending: Ending::Killed,
            cpu: None,
            meter,
        })
    }

    pub fn program(&mut self) -> Option<&mut Child> {
        self.program.as_mut()
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// The moment just before the program's start.
    pub fn spawned(&self) -> Instant {
        self.spawned
    }

    pub fn begin_silence(&mut self) {
        self.vigil = Vigil::new();
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        match &mut self.program {
            Some(program) => system::exit_status(program),
            None => self.status,
        }
    }

    pub fn has_exited(&mut self) -> bool {
        let program = self.program();
        program.is_none_or(|program| system::exit_status(program).is_some())
    }

    /// Counts the time since the program was last asked or heard.
    pub fn note_wait(&mut self) {
        if let Some(program) = &self.program {
            self.meter.note_wait(program.id());
        }
    }

    /// Whether waiting is of no use, though its output is still open: a child that it left behind
    /// holds that, the system has stopped it, or it is a shell whose pipeline has broken.
    pub fn is_past_answering(&mut self, is_last_look: bool) -> bool {
        let Some(program) = self.program() else {
            return true;
        };
        let pid = program.id();
        let status = system::exit_status(program);
        // One that ended well may be a launcher, which has left the work to a child.
        if status.is_some_and(|status| !status.success()) {
            return true;
        }
        let has_exited = status.is_some();
        if !is_last_look && !self.vigil.is_time_to_look() {
            return false;
        }
        let is_at_work = |program: Member| program.is_running() && !program.has_terminal;
        if !has_exited && Member::read(pid).is_none_or(is_at_work) {
            return false;
        }
        let Some(members) = self.census(pid) else {
            return has_exited && is_last_look;
        };
        if !self.vigil.finds_idle(&members, is_last_look) {
            return false;
        }
        if members.iter().any(Member::is_stopped_at_terminal) {
            self.ending = Ending::StoppedAtTerminal;
            return true;
        }
        if !has_exited && census::has_broken_pipeline(&members) {
            self.release_shell(&members);
            return true;
        }
        has_exited
    }

    /// Kills what the shell waits for, so that it tells how the solver ended.
    fn release_shell(&mut self, members: &[Member]) {
        for member in members.iter().filter(|member| member.pid != self.id) {
            system::signal(member.pid, Signal::Kill);
        }
        wait_briefly_until(|| self.has_exited());
    }

    /// Kills whatever still runs, and settles the usage. A second call only tells the ending again.
    pub fn end(&mut self) -> Ending {
        let Some(mut program) = self.program.take() else {
            return self.ending;
        };
        let pid = program.id();
        self.meter.resume();
        let has_exited = system::exit_status(&mut program).is_some();
        // If it reaped a child that the census has counted, that CPU time would count twice.
        system::signal(pid, Signal::Stop);
        let members = self.census(pid);
        let survivors = Survivors::among(members.as_deref().unwrap_or_default(), pid);
        if self.kill_members(members, pid).is_some() {
            self.guard.dismiss();
        } else {
            self.guard.kill_all();
        }
        let _ = program.kill();
        if let Some(reaped) = system::reap(program) {
            self.status = Some(reaped.status);
            if has_exited {
                self.ending = Ending::Exited(reaped.status);
            }
            if let Some(cost) = reaped.cost {
                self.cpu = Some(cost.cpu + survivors.cpu);
                self.meter.settle(&cost, &survivors);
            }
        }
        self.ending
    }

    /// The numbers of its processes, where those can be found.
    pub fn pids(&self) -> Vec<u32> {
        let members = self.census(self.id).unwrap_or_default();
        members.iter().map(|member| member.pid).collect()
    }

    fn census(&self, program: u32) -> Option<Vec<Member>> {
        census::take(program, &self.guard, self.spawned.elapsed())
    }

    /// Goes on until a census finds nobody new. `None` if some may be left.
    fn kill_members(&self, first_census: Option<Vec<Member>>, program: u32) -> Option<()> {
        let mut members = first_census?;
        let mut killed = Vec::new();
        for _ in 0..KILLING_ROUNDS {
            members.retain(|member| !killed.contains(&member.pid));
            // A process whose first thread has ended looks dead, so those get the signal too.
            for member in &members {
                system::signal(member.pid, Signal::Kill);
                killed.push(member.pid);
            }
            if members.iter().all(|it| it.pid == program && it.has_ended()) {
                return Some(());
            }
            members = self.census(program)?;
        }
        None
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

pub fn wait_briefly_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..GRACE.as_millis() {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
