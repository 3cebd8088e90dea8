//! Process groups that do not outlive their owner, even one that is killed.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

/// A process group, which is killed when this is dropped or this process dies. Ctrl-C does not reach
/// it, and so cannot pass for something that a member did.
///
/// Its leader is a shell that waits for a pipe to close. Until that is reaped, the group's id cannot
/// pass to another.
#[derive(Debug)]
pub struct Group(Child);

impl Group {
    /// Starts `command` in a group of its own. The caller waits for the child.
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        let mut watch = Command::new("/bin/sh");
        watch
            .args(["-c", "read line; kill -s KILL 0"])
            .env_clear()
            .current_dir("/")
            .process_group(0);
        let group =
            Group(watch.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        let child = command.process_group(group.0.id().cast_signed()).spawn()?;
        Ok((group, child))
    }

    /// Ends every member.
    pub fn kill(&self) {
        // SAFETY: a plain system call, on a group whose leader is our unreaped child.
        unsafe { libc::killpg(self.0.id().cast_signed(), libc::SIGKILL) };
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}
