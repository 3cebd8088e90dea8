//! JSON-RPC with a child process. What the server prints between its messages is passed over.

use std::{
    collections::HashSet,
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    os::unix::fs::FileExt,
    process::{ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use astgen_core::Outcome;
use astgen_process::Process;
use serde_json::{Value, json};

use crate::panic_report;

const MESSAGE_BYTES: u64 = 256 << 20;
const LINE_BYTES: u64 = 1 << 20;
const STDERR_BYTES: usize = 16 << 10;
const POLL_TIME: Duration = Duration::from_millis(100);

const METHOD_NOT_FOUND: i64 = -32601;
const INVALID_PARAMS: i64 = -32602;
/// `ParseError`, `MethodNotFound`, `InternalError`, `ServerNotInitialized` and `UnknownErrorCode`. Of a
/// request that the server has said it takes, none of these is a refusal.
const MALFUNCTIONS: [i64; 5] = [-32700, METHOD_NOT_FOUND, -32603, -32002, -32001];
/// `RequestCancelled`, `ContentModified` and `ServerCancelled`.
const TRY_AGAIN: [i64; 3] = [-32800, -32801, -32802];

/// Why a request has no result.
#[derive(Debug)]
pub(super) enum Failed {
    /// The server answered with an error that refuses the request.
    Declined(String),
    /// Its answer shows a fault of its own, such as a panic, and it goes on.
    Faulty(Outcome),
    /// It has died or hung.
    Gone(Outcome),
}

impl Failed {
    pub(super) fn outcome(self) -> Outcome {
        match self {
            Failed::Declined(reason) => Outcome::Refused(reason),
            Failed::Faulty(outcome) | Failed::Gone(outcome) => outcome,
        }
    }
}

pub(super) struct Connection {
    process: Process,
    input: ChildStdin,
    messages: Receiver<Value>,
    stderr: File,
    last_id: u64,
    /// The answer to `workspace/configuration`.
    options: Value,
    /// The work that the server has said it is busy with.
    progress: HashSet<String>,
    /// How long a request may take.
    timeout: Duration,
    /// rust-analyzer's last `experimental/serverStatus`.
    pub(super) status: Value,
    /// The edits that the server asked for during the last request.
    pub(super) pushed_edits: Vec<Value>,
}

impl Connection {
    pub(super) fn open(
        mut server: Command,
        options: Value,
        timeout: Duration,
    ) -> std::io::Result<Connection> {
        let stderr = tempfile::Builder::new().append(true).tempfile()?.into_file();
        server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        let mut process = Process::spawn(&mut server)?;
        let (input, output) = process.take_pipes().expect("both are piped");
        let (sender, messages) = mpsc::sync_channel(1 << 16);
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while read_message(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        Ok(Connection {
            process,
            input,
            messages,
            stderr,
            last_id: 0,
            options,
            progress: HashSet::new(),
            timeout,
            status: Value::Null,
            pushed_edits: Vec::new(),
        })
    }

    pub(super) fn notify(&mut self, method: &str, params: &Value) {
        self.send(json!({"method": method, "params": params}));
    }

    pub(super) fn request(&mut self, method: &str, params: &Value) -> Result<Value, Failed> {
        let start = Instant::now();
        self.pushed_edits.clear();
        loop {
            // While rust-analyzer loads, it gives wrong answers and no error.
            self.wait_until(start, |it| it.status["quiescent"] != false)?;
            let _ = self.stderr.set_len(0);
            self.last_id += 1;
            self.send(json!({"id": self.last_id, "method": method, "params": params}));
            let mut response = loop {
                if let Some(response) = self.receive(start)?.filter(|it| it["id"] == self.last_id) {
                    break response;
                }
            };
            let message = response["error"]["message"].as_str().unwrap_or_default().to_owned();
            match response["error"]["code"].as_i64() {
                _ if self.status["quiescent"] == false => {}
                None if response["error"].is_null() => return Ok(response["result"].take()),
                Some(code) if TRY_AGAIN.contains(&code) => thread::sleep(Duration::from_millis(2)),
                code => return Err(self.failure(method, code, message)),
            }
        }
    }

    /// What an error in answer to `method` means.
    fn failure(&self, method: &str, code: Option<i64>, message: String) -> Failed {
        if message.contains("panicked") {
            return Failed::Faulty(panic_report::crash(&self.last_words(), &message));
        }
        match (method, code) {
            // rust-analyzer has no other code for a rule that it cannot use.
            ("experimental/ssr", _) if message.starts_with("Parse error") => {
                Failed::Declined(message)
            }
            ("codeAction/resolve", Some(INVALID_PARAMS)) => Failed::Faulty(Outcome::BadEdit(
                format!("it rejects an action that it has just offered: {message}"),
            )),
            (_, Some(code)) if !MALFUNCTIONS.contains(&code) => Failed::Declined(message),
            _ => {
                let message = format!("internal error in {method}: {message}");
                Failed::Faulty(Outcome::Crashed { message, site: None })
            }
        }
    }

    /// Listens until `is_done`, or until the time of a request that began at `start` is up.
    pub(super) fn wait_until(
        &mut self,
        start: Instant,
        is_done: impl Fn(&Connection) -> bool,
    ) -> Result<(), Failed> {
        while !is_done(self) {
            self.receive(start)?;
        }
        Ok(())
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.progress.is_empty()
    }

    /// The next response, or `None` after anything else.
    fn receive(&mut self, start: Instant) -> Result<Option<Value>, Failed> {
        if start.elapsed() > self.timeout {
            return Err(Failed::Gone(Outcome::Hung));
        }
        let mut message = match self.messages.recv_timeout(POLL_TIME) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) if matches!(self.process.try_wait(), Ok(None)) => {
                return Ok(None);
            }
            Err(_) => return Err(self.post_mortem()),
        };
        let params = message.get_mut("params").map(Value::take).unwrap_or_default();
        match (message["method"].as_str(), message.get("id")) {
            (None, _) => return Ok(Some(message).filter(Value::is_object)),
            (Some(method), Some(id)) => {
                let response = match self.answer(method, params) {
                    Some(result) => json!({"id": id, "result": result}),
                    None => {
                        json!({"id": id, "error": {"code": METHOD_NOT_FOUND, "message": method}})
                    }
                };
                self.send(response);
            }
            (Some("experimental/serverStatus"), None) => self.status = params,
            (Some("$/progress"), None) => match params["value"]["kind"].as_str() {
                Some("begin") => drop(self.progress.insert(params["token"].to_string())),
                Some("end") => drop(self.progress.remove(&params["token"].to_string())),
                _ => {}
            },
            _ => {}
        }
        Ok(None)
    }

    fn answer(&mut self, method: &str, params: Value) -> Option<Value> {
        match method {
            "workspace/configuration" => {
                Some(json!(vec![&self.options; params["items"].as_array().map_or(0, Vec::len)]))
            }
            "workspace/applyEdit" => {
                self.pushed_edits.push(params["edit"].clone());
                Some(json!({"applied": true}))
            }
            "client/registerCapability"
            | "client/unregisterCapability"
            | "window/showMessageRequest"
            | "window/workDoneProgress/create" => Some(Value::Null),
            _ => None,
        }
    }

    /// A server that cannot be written to has died, which the next read finds out.
    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        let _ = self
            .input
            .write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    fn post_mortem(&mut self) -> Failed {
        // Its output closes a moment before it has a status.
        thread::sleep(POLL_TIME);
        let cause = match self.process.try_wait() {
            Ok(Some(status)) => format!(
                "the server died ({})",
                status.to_string().trim_end_matches(" (core dumped)")
            ),
            _ => "the server closed its output".to_owned(),
        };
        Failed::Gone(panic_report::crash(&self.last_words(), &cause))
    }

    fn last_words(&self) -> String {
        let mut bytes = vec![0; STDERR_BYTES];
        let length = self.stderr.read_at(&mut bytes, 0).unwrap_or_default();
        String::from_utf8_lossy(&bytes[..length]).into_owned()
    }
}

/// `None` at the end of the output.
fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        output.take(LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // Noise without a line end runs into the header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|&it| it <= MESSAGE_BYTES);
        } else if let Some(length) = length.take_if(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            output.take(length).read_to_end(&mut body).ok()?;
            if let Ok(message) = serde_json::from_slice(&body) {
                return Some(message);
            }
        }
    }
}
