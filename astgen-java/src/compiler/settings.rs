//! What the shared JVM and the plain commands have in common, so that they agree.

use std::{path::Path, process::Command, time::Duration};

use astgen_core::{Ending, Run};
use astgen_process::Limits;

/// Joining strings through `invokedynamic` would be most of a short program's time.
pub(super) const JAVAC_OPTIONS: [&str; 6] =
    ["-source", "21", "-proc:none", "-nowarn", "-Xlint:-options", "-XDstringConcat=inline"];
/// The first three halve the time of a JVM that lives for seconds.
pub(super) const JVM_OPTIONS: [&str; 6] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xmx512m",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
];
pub(super) const RUN_TIME: Duration = Duration::from_secs(4);
/// Of a build, or of starting the shared JVM.
pub(super) const BUILD_TIME: Duration = Duration::from_secs(60);
pub(super) const MOST_OUTPUT_BYTES: usize = 1 << 20;

pub(super) fn within(time: Duration) -> Limits {
    Limits { working_time: Some(time), ..Limits::default() }
}

/// `tool`, to be run in `folder`, without the options that the environment gives to every JVM.
pub(super) fn command(tool: &Path, folder: &Path) -> Command {
    let mut command = Command::new(tool);
    for name in
        ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH"]
    {
        command.env_remove(name);
    }
    command.current_dir(folder);
    command
}

/// What a program does, given two runs of it.
pub(super) fn of_two_runs(first: Run, second: &Run) -> Run {
    if first == *second { first } else { Run::new(String::new(), Ending::Varies) }
}
