//! The other end of `judge/Judge.java`, which describes the messages.

use std::{
    io::{self, BufReader, Read, Write},
    process::{ChildStdin, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use astgen_core::{Ending, Execution, Fault, Program, Run};
use astgen_process::{Process, ScratchFolder};

use super::{
    rejection::rejection,
    settings::{
        BUILD_TIME, JAVAC_OPTIONS, JVM_OPTIONS, MOST_OUTPUT_BYTES, RUN_TIME, command, of_two_runs,
        within,
    },
};
use crate::jdk::Jdk;

const SOURCE: &str = include_str!("../../judge/Judge.java");
/// The packages of javac that the judge needs in order to use one compiler for many programs.
const JAVAC_PACKAGES: [&str; 3] = ["api", "code", "util"];
const POLL_TIME: Duration = Duration::from_millis(100);

type Message = Vec<Vec<u8>>;

pub(super) struct JudgeJvm {
    process: Process,
    requests: ChildStdin,
    replies: Receiver<Message>,
    /// The programs' working folder.
    _folder: ScratchFolder,
}

impl JudgeJvm {
    pub(super) fn start(jdk: &Jdk) -> Result<JudgeJvm, Fault> {
        let java = jdk.java();
        let unusable = |why: &dyn std::fmt::Display| {
            Fault::Compiler(format!("cannot use {}: {why}", java.display()))
        };
        let folder = ScratchFolder::holding([("Judge.java", SOURCE)].into_iter())
            .map_err(|it| Fault::Compiler(ScratchFolder::explain(&it)))?;
        let mut launch = command(&java, folder.path());
        let export =
            |it| format!("--add-exports=jdk.compiler/com.sun.tools.javac.{it}=ALL-UNNAMED");
        launch
            .args(JVM_OPTIONS)
            .args(JAVAC_PACKAGES.map(export))
            .arg("Judge.java")
            .args(JAVAC_OPTIONS);
        launch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process::spawn(&mut launch).map_err(|it| unusable(&it))?;
        let (requests, output) =
            process.take_pipes().ok_or_else(|| unusable(&"it has no pipes"))?;
        let (sender, replies) = mpsc::channel();
        let pass_on = move || {
            let mut output = BufReader::new(output);
            std::iter::from_fn(|| receive(&mut output).ok()).try_for_each(|it| sender.send(it))
        };
        thread::Builder::new().spawn(pass_on).map_err(|it| unusable(&it))?;
        let jvm = JudgeJvm { process, requests, replies, _folder: folder };
        jvm.reply(BUILD_TIME).ok_or_else(|| unusable(&"it does not start, or has no compiler"))?;
        Ok(jvm)
    }

    /// `None` if the JVM is lost, and `Some(None)` if only a JVM of its own can judge `program`.
    pub(super) fn execute(&mut self, program: &Program) -> Option<Option<Execution>> {
        let fields: Vec<_> = program.files().flat_map(<[&str; 2]>::from).collect();
        let mut request = length(fields.len())?.to_vec();
        for field in fields {
            request.extend(length(field.len())?.iter().chain(field.as_bytes()));
        }
        self.requests.write_all(&request).ok()?;
        let reply = self.reply(RUN_TIME)?;
        let (kind, fields) = reply.split_first()?;
        let run = |status: &[u8], output: &[u8]| {
            Some(Run::from_bytes(
                output.to_vec(),
                Ending::Exited(str::from_utf8(status).ok()?.parse().ok()?),
            ))
        };
        Some(match (&kind[..], fields) {
            (b"rejected", errors) => rejection(errors, program).map(Err),
            (b"ran", [status, output, again, output_again]) => {
                Some(Ok(of_two_runs(run(status, output)?, &run(again, output_again)?)))
            }
            _ => None,
        })
    }

    fn reply(&self, time: Duration) -> Option<Message> {
        let limits = within(time);
        let mut monitor = self.process.monitor(&limits);
        loop {
            match self.replies.recv_timeout(POLL_TIME) {
                Err(RecvTimeoutError::Timeout) if monitor.check().is_none() => {}
                reply => return reply.ok(),
            }
        }
    }
}

fn length(count: usize) -> Option<[u8; 4]> {
    i32::try_from(count).ok().map(i32::to_be_bytes)
}

fn receive(replies: &mut impl Read) -> io::Result<Message> {
    // A program can write to the JVM's real output, and so put any number here.
    let number = |replies: &mut dyn Read| {
        let mut bytes = [0; 4];
        replies.read_exact(&mut bytes)?;
        let number = u32::from_be_bytes(bytes) as usize;
        Some(number)
            .filter(|&it| it <= 2 * MOST_OUTPUT_BYTES)
            .ok_or(io::Error::from(io::ErrorKind::InvalidData))
    };
    let count = number(replies)?;
    let field = |_| {
        let mut field = vec![0; number(replies)?];
        replies.read_exact(&mut field).map(|()| field)
    };
    (0..count).map(field).collect()
}
