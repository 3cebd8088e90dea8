//! Requests to a server that is a child process, and answers to what it asks in the meantime.

use std::{
    collections::HashSet,
    fs::File,
    io::{BufReader, Write},
    mem,
    os::unix::fs::FileExt,
    process::{ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use astgen_core::Outcome;
use astgen_process::Process;
use gen_lsp_types::{
    ApplyWorkspaceEditResult, ErrorCodes, LspNotificationMethod, LspRequestMethod, Notification,
    Request,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    lenient,
    message::{Message, ResponseError},
    rust_analyzer_profile::{self, ServerStatus},
};
use crate::{child, panic_report};

const STDERR_BYTES: usize = 16 << 10;
const POLL_TIME: Duration = Duration::from_millis(100);
const RETRY_DELAY: Duration = Duration::from_millis(2);

/// Why a request has no result.
#[derive(Debug)]
pub(super) enum RequestError {
    /// The server answered with an error that refuses the request.
    Refused(String),
    /// Its answer shows a fault of its own, such as a panic, but it is still running.
    ServerFault(Outcome),
    /// It has died or hung.
    ServerGone(Outcome),
}

impl RequestError {
    pub(super) fn outcome(self) -> Outcome {
        match self {
            RequestError::Refused(reason) => Outcome::Refused(reason),
            RequestError::ServerFault(outcome) | RequestError::ServerGone(outcome) => outcome,
        }
    }
}

pub(super) struct Connection {
    process: Process,
    input: ChildStdin,
    messages: Receiver<Message>,
    stderr: File,
    last_id: u64,
    /// The answer to `workspace/configuration`.
    options: Value,
    /// The tokens of the work that the server has begun and not yet ended.
    work_in_progress: HashSet<String>,
    /// How long a request may take.
    timeout: Duration,
    /// The last status that rust-analyzer sent.
    status: ServerStatus,
    /// The edits that the server asked for during the last request.
    pushed_edits: Vec<Value>,
}

impl Connection {
    pub(super) fn open(
        mut server: Command,
        options: Value,
        timeout: Duration,
    ) -> std::io::Result<Connection> {
        let stderr = tempfile::Builder::new().append(true).tempfile()?.into_file();
        server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        child::log_start(&server);
        let mut process = Process::spawn(&mut server)?;
        let (input, output) = process.take_pipes().expect("both are piped");
        let (sender, messages) = mpsc::sync_channel(1 << 16);
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while Message::read(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        Ok(Connection {
            process,
            input,
            messages,
            stderr,
            last_id: 0,
            options,
            work_in_progress: HashSet::new(),
            timeout,
            status: ServerStatus::default(),
            pushed_edits: Vec::new(),
        })
    }

    pub(super) fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    pub(super) fn notify<N: Notification>(&mut self, params: &N::Params) {
        self.send(Message::Notification { method: N::METHOD.into(), params: json!(params) });
    }

    /// The result is not an `R::Result` but JSON, which the caller reads with [`lenient`].
    pub(super) fn request<R: Request>(
        &mut self,
        params: &R::Params,
    ) -> Result<Value, RequestError> {
        self.request_verbatim::<R>(&json!(params))
    }

    /// For `params` with parts from the server or the user, which `R::Params` would drop or reject.
    pub(super) fn request_verbatim<R: Request>(
        &mut self,
        params: &Value,
    ) -> Result<Value, RequestError> {
        let start = Instant::now();
        self.pushed_edits.clear();
        loop {
            // While rust-analyzer loads, it gives wrong answers and no error.
            self.wait_until(start, |it| !it.status.is_loading())?;
            let _ = self.stderr.set_len(0);
            self.last_id += 1;
            let (id, method) = (self.last_id.into(), R::METHOD.into());
            self.send(Message::Request { id, method, params: params.clone() });
            let result = loop {
                if let Some(result) = self.receive(start)? {
                    break result;
                }
            };
            match result {
                _ if self.status.is_loading() => {}
                Ok(result) => return Ok(result),
                Err(error) if error.is_temporary() => thread::sleep(RETRY_DELAY),
                Err(error) => return Err(self.classify(R::METHOD, error)),
            }
        }
    }

    /// What an error in answer to `method` means.
    fn classify(&self, method: LspRequestMethod<'_>, error: ResponseError) -> RequestError {
        let message = &error.message;
        if rust_analyzer_profile::reports_panic(&error) {
            RequestError::ServerFault(panic_report::crash(&self.stderr_text(), message))
        } else if method == LspRequestMethod::CodeActionResolve
            && error.has_code(ErrorCodes::InvalidParams)
        {
            let reason = format!("it rejects an action that it has just offered: {message}");
            RequestError::ServerFault(Outcome::BadEdit(reason))
        } else if error.is_malfunction() && !rust_analyzer_profile::refuses_ssr_rule(method, &error)
        {
            let message = format!("internal error in {method}: {message}");
            RequestError::ServerFault(Outcome::Crashed { message, site: None })
        } else {
            RequestError::Refused(error.message)
        }
    }

    /// Listens until `is_done`, or until the time of a request that began at `start` is up.
    pub(super) fn wait_until(
        &mut self,
        start: Instant,
        is_done: impl Fn(&Connection) -> bool,
    ) -> Result<(), RequestError> {
        while !is_done(self) {
            self.receive(start)?;
        }
        Ok(())
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.work_in_progress.is_empty()
    }

    pub(super) fn status(&self) -> &ServerStatus {
        &self.status
    }

    /// The workspace edits that the server asked to have applied during the last request.
    pub(super) fn take_pushed_edits(&mut self) -> Vec<Value> {
        mem::take(&mut self.pushed_edits)
    }

    /// Waits briefly for a message. Returns the response to the last request if that is what came,
    /// and deals with any other message itself.
    fn receive(
        &mut self,
        start: Instant,
    ) -> Result<Option<Result<Value, ResponseError>>, RequestError> {
        if start.elapsed() > self.timeout {
            return Err(RequestError::ServerGone(Outcome::Hung));
        }
        match self.messages.recv_timeout(POLL_TIME) {
            Ok(Message::Response { id, result }) => {
                return Ok((id == self.last_id).then_some(result));
            }
            Ok(Message::Request { id, method, params }) => {
                let result = self.on_request(&method, params);
                self.send(Message::Response { id, result });
            }
            Ok(Message::Notification { method, params }) => self.on_notification(&method, params),
            Err(RecvTimeoutError::Timeout) if matches!(self.process.try_wait(), Ok(None)) => {}
            Err(_) => return Err(self.cause_of_death()),
        }
        Ok(None)
    }

    fn on_request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        match method.into() {
            LspRequestMethod::WorkspaceConfiguration => {
                let ConfigurationParams { items } = lenient::read(params);
                Ok(json!(vec![&self.options; items.len()]))
            }
            LspRequestMethod::WorkspaceApplyEdit => {
                let ApplyWorkspaceEditParams { edit } = lenient::read(params);
                self.pushed_edits.push(edit);
                Ok(json!(ApplyWorkspaceEditResult { applied: true, ..Default::default() }))
            }
            LspRequestMethod::ClientRegisterCapability
            | LspRequestMethod::ClientUnregisterCapability
            | LspRequestMethod::WindowShowMessageRequest
            | LspRequestMethod::WindowWorkDoneProgressCreate => Ok(Value::Null),
            _ => Err(ResponseError::new(ErrorCodes::MethodNotFound, method.to_owned())),
        }
    }

    fn on_notification(&mut self, method: &str, params: Value) {
        if method == ServerStatus::METHOD {
            self.status = lenient::read(params);
        } else if LspNotificationMethod::from(method) == LspNotificationMethod::Progress {
            let ProgressParams { token, value } = lenient::read(params);
            match value {
                Some(Progress::Begin) => drop(self.work_in_progress.insert(token.to_string())),
                Some(Progress::End) => drop(self.work_in_progress.remove(&token.to_string())),
                None => {}
            }
        }
    }

    /// A server that cannot be written to has died, which the next read finds out.
    fn send(&mut self, message: Message) {
        let _ = self.input.write_all(message.framed().as_bytes());
    }

    fn cause_of_death(&mut self) -> RequestError {
        // A process closes its output a moment before its exit status can be read.
        thread::sleep(POLL_TIME);
        let cause = match self.process.try_wait() {
            Ok(Some(status)) => format!(
                "the server died ({})",
                status.to_string().trim_end_matches(" (core dumped)")
            ),
            _ => "the server closed its output".to_owned(),
        };
        RequestError::ServerGone(panic_report::crash(&self.stderr_text(), &cause))
    }

    /// The start of what the server has written to standard error since the last request.
    fn stderr_text(&self) -> String {
        let mut bytes = vec![0; STDERR_BYTES];
        let length = self.stderr.read_at(&mut bytes, 0).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes[..length]).into_owned();
        child::log_output("standard error", &text);
        text
    }
}

#[derive(Default, Deserialize)]
struct ConfigurationParams {
    #[serde(deserialize_with = "lenient::list")]
    items: Vec<Value>,
}

#[derive(Default, Deserialize)]
struct ApplyWorkspaceEditParams {
    edit: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ProgressParams {
    token: Value,
    /// `None` for a report on work that goes on.
    #[serde(deserialize_with = "lenient::field")]
    value: Option<Progress>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Progress {
    Begin,
    End,
}
