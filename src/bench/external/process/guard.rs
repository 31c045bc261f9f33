//! Ends a program and all that it started, even if we are killed first.
//!
//! The program joins the process group of a shell, `guard.sh`, that waits for its own input to
//! close. The system closes that input however we end, even by SIGKILL. The program also gets a
//! mark in its environment, which its children keep when they leave the group.

use super::syscalls::{self, Signal};
use std::io::{self, Write};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

/// Has its shell kill the program's processes when dropped.
pub struct Guard {
    /// `None` once ended, and on a system without process groups.
    shell: Option<Child>,
    mark: String,
}

impl Guard {
    /// Starts a guard, and puts `command` in its care from when it is spawned.
    pub fn over(command: &mut Command) -> io::Result<Self> {
        let mark = new_mark();
        command.env(&mark, "1");
        let shell = start_shell(&mark, command)?;
        Ok(Self { shell, mark })
    }

    /// The name of a variable that only the program and its descendants have.
    pub fn mark(&self) -> &str {
        &self.mark
    }

    /// The process id of the shell, and of its group.
    pub fn id(&self) -> Option<u32> {
        self.shell.as_ref().map(Child::id)
    }

    /// Tells the shell the program's id, as it may drop both its group and its environment.
    pub fn send_pid(&mut self, program: &Child) {
        if let Some(input) = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            // Only a guard that was killed does not listen.
            let _ = writeln!(input, "{}", program.id());
        }
    }

    /// Kills the group, and spares the shell its search for others.
    pub fn kill_group(&mut self) {
        if let Some(group) = self.id() {
            syscalls::signal_group(group, Signal::Kill);
        }
        self.kill_all();
    }

    pub fn kill_all(&mut self) {
        if let Some(mut shell) = self.shell.take() {
            // It may have been stopped with the rest of its group.
            syscalls::signal(shell.id(), Signal::Continue);
            // Waiting closes the shell's input first.
            let _ = shell.wait();
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill_all();
    }
}

/// The name is what differs, so that the programs of a run within a run keep both marks.
fn new_mark() -> String {
    static MARKS_MADE: AtomicU64 = AtomicU64::new(0);
    let serial = MARKS_MADE.fetch_add(1, Ordering::Relaxed);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let (pid, time) = (std::process::id(), now.as_nanos());
    format!("SUDOKU_BENCH_CHILD_{pid:X}_{time:X}_{serial:X}")
}

#[cfg(unix)]
fn start_shell(mark: &str, program: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let shell = Command::new("/bin/sh")
        .args(["-c", include_str!("guard.sh"), "guard", mark])
        .env("LC_ALL", "C")
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    program.process_group(shell.id().cast_signed());
    Ok(Some(shell))
}

#[cfg(not(unix))]
fn start_shell(_: &str, _: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
