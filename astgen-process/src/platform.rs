//! All that only Linux offers, with a portable way beside it for other Unix systems. Both are compiled
//! and tested on Linux.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;

use std::time::Duration;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use portable as system;
pub use system::{DIE_WITH_PARENT, HUGE_PAGES, is_only_thread, own_executable};
pub(crate) use system::{limit_cpu_after_start, limit_cpu_before_start, usage};

/// What a process and all that it has started take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) resident_bytes: u64,
    /// How long its threads have been ready to run and had no core. Only Linux tells.
    pub(crate) waited: Duration,
}

#[cfg(test)]
mod tests {
    use std::{
        io::Read,
        process::{Command, Stdio},
    };

    use super::*;

    #[test]
    fn both_ways_count_the_memory_of_a_grandchild() {
        const HELD: u64 = 30_000_000;
        let inner = format!("x=$(head -c {HELD} /dev/zero | tr '\\0' x); echo; read line");
        let mut shell = Command::new("sh");
        shell.args(["-c", "sh -c \"$1\"; exit", "sh", &inner]);
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let sizes = [usage, portable::usage].map(|it| it(child.id()).resident_bytes);
        child.wait().unwrap();
        assert!(sizes[0] > HELD && sizes[0].abs_diff(sizes[1]) < HELD / 4, "{sizes:?}");
    }

    #[test]
    fn both_ways_limit_the_cpu_time_of_a_child() {
        type Way = (fn(&mut Command, u64), fn(u32, u64));
        let ways: [Way; 2] = [
            (limit_cpu_before_start, limit_cpu_after_start),
            (portable::limit_cpu_before_start, portable::limit_cpu_after_start),
        ];
        for (before, after) in ways {
            let mut shell = Command::new("sh");
            shell.args(["-c", "read line; ulimit -S -t"]);
            before(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), 77);
            let child = shell.spawn().unwrap();
            after(child.id(), 77);
            assert_eq!(child.wait_with_output().unwrap().stdout, b"77\n");
        }
    }

    #[test]
    fn both_ways_find_this_executable_and_know_of_other_threads() {
        assert_eq!(own_executable().unwrap(), portable::own_executable().unwrap());
        let on_a_second_thread =
            std::thread::spawn(|| [is_only_thread(), portable::is_only_thread()]);
        assert_eq!(on_a_second_thread.join().unwrap(), [false; 2]);
    }
}
