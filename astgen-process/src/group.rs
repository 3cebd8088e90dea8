//! Process groups that do not outlive their owner, even one that is killed.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

/// A process group, which is killed when this is dropped or this process dies. Ctrl-C does not reach
/// its members, so their deaths are never mistaken for crashes.
///
/// Its leader is a shell that kills the group once our end of a pipe closes. Until we reap that
/// shell, the system cannot give the group's id to another.
#[derive(Debug)]
pub(crate) struct ProcessGroup(Child);

impl ProcessGroup {
    /// Starts `command` in a group of its own. The caller waits for the child.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        let mut watch = Command::new("/bin/sh");
        watch
            .args(["-c", "read line; kill -s KILL 0"])
            .env_clear()
            .current_dir("/")
            .process_group(0);
        let group = ProcessGroup(
            watch.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?,
        );
        let child = command.process_group(group.0.id().cast_signed()).spawn()?;
        Ok((group, child))
    }

    /// Ends every member.
    pub(crate) fn kill(&self) {
        // SAFETY: a plain system call, on a group whose leader is our unreaped child.
        unsafe { libc::killpg(self.0.id().cast_signed(), libc::SIGKILL) };
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}
