//! Ends a program and its children, even if we are killed first.
//!
//! The program joins the process group of a shell that waits for its own input to close, and then
//! kills the group. The system closes that input however we end, even by SIGKILL.

use std::io;
use std::process::{Child, Command};

/// Kills the group when dropped.
pub struct Guard {
    /// `None` on a system without process groups.
    shell: Option<Child>,
}

impl Guard {
    /// Starts a guard, and makes `command` join its group when it is spawned.
    #[cfg(unix)]
    pub fn over(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' INT TERM HUP; read line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(shell.id().cast_signed());
        Ok(Self { shell: Some(shell) })
    }

    #[cfg(not(unix))]
    pub fn over(_: &mut Command) -> io::Result<Self> {
        Ok(Self { shell: None })
    }

    pub fn kill_group(&mut self) {
        if let Some(mut shell) = self.shell.take() {
            // Waiting closes the shell's input first.
            let _ = shell.wait();
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill_group();
    }
}
