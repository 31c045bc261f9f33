//! The calls on processes that the standard library lacks, and what stands in for them elsewhere.

pub use calls::{exit_status, reap, signal, signal_group};

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Signal {
    Stop,
    Continue,
    Kill,
}

pub struct Reaped {
    pub status: ExitStatus,
    /// What it used, with the children that it waited for.
    pub cost: Option<ResourceUsage>,
}

pub struct ResourceUsage {
    pub cpu: Duration,
    pub peak_memory_bytes: u64,
}

/// Sleeps until a child exits, and leaves it to be reaped. False where that cannot be done.
#[cfg(target_os = "linux")]
pub fn has_waited_for_exit(child: u32) -> bool {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    Pid::from_raw(child.cast_signed()).is_some_and(|pid| waitid(WaitId::Pid(pid), options).is_ok())
}

#[cfg(not(target_os = "linux"))]
pub fn has_waited_for_exit(_: u32) -> bool {
    false
}

#[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd"))]
mod calls {
    use crate::bench::external::process::syscalls::{Reaped, ResourceUsage, Signal};
    use rustix::process::{self, Pid, WaitId, WaitIdOptions};
    use std::io::ErrorKind;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, ExitStatus};
    use wait4::Wait4;

    fn native(signal: Signal) -> process::Signal {
        match signal {
            Signal::Stop => process::Signal::STOP,
            Signal::Continue => process::Signal::CONT,
            Signal::Kill => process::Signal::KILL,
        }
    }

    /// A process that has gone needs no signal, so failures are ignored.
    pub fn signal(pid: u32, signal: Signal) {
        if let Some(pid) = Pid::from_raw(pid.cast_signed()) {
            let _ = process::kill_process(pid, native(signal));
        }
    }

    pub fn signal_group(group: u32, signal: Signal) {
        if let Some(group) = Pid::from_raw(group.cast_signed()) {
            let _ = process::kill_process_group(group, native(signal));
        }
    }

    /// `None` while it runs. The child is not reaped, so its id cannot pass to another process.
    pub fn exit_status(child: &mut Child) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = process::waitid(WaitId::Pid(Pid::from_child(child)), options).ok()??;
        // A wait status has the exit code in its second byte, or the signal in its first.
        let code = status.exit_status().map(|code| code << 8);
        code.or(status.terminating_signal())
            .map(ExitStatus::from_raw)
    }

    pub fn reap(mut child: Child) -> Option<Reaped> {
        let ended = loop {
            match child.wait4() {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                other => break other.ok()?,
            }
        };
        Some(Reaped {
            status: ended.status,
            cost: Some(ResourceUsage {
                cpu: ended.rusage.utime + ended.rusage.stime,
                peak_memory_bytes: ended.rusage.maxrss,
            }),
        })
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "freebsd")))]
mod calls {
    use crate::bench::external::process::syscalls::{Reaped, Signal};
    use std::process::{Child, ExitStatus};

    pub fn signal(_: u32, _: Signal) {}

    pub fn signal_group(_: u32, _: Signal) {}

    pub fn exit_status(child: &mut Child) -> Option<ExitStatus> {
        child.try_wait().ok()?
    }

    pub fn reap(mut child: Child) -> Option<Reaped> {
        let status = child.wait().ok()?;
        Some(Reaped { status, cost: None })
    }
}
