//! JSON-RPC messages, and how they are framed on a stream.
//!
//! The framing is done here and not by a library, because a server may print other text between its
//! messages, which has to be skipped.

use std::io::{BufRead, Read};

use gen_lsp_types::{ErrorCodes, LspErrorCodes};
use serde::Deserialize;
use serde_json::{Value, json};
use tracing::debug;

use super::lenient;

const MAX_MESSAGE_BYTES: u64 = 256 << 20;
const MAX_LINE_BYTES: u64 = 1 << 20;

/// A message in either direction. An id stays JSON, since it only has to be compared or sent back.
#[derive(Debug, PartialEq)]
pub(super) enum Message {
    Request { id: Value, method: String, params: Value },
    Notification { method: String, params: Value },
    Response { id: Value, result: Result<Value, ResponseError> },
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct ResponseError {
    #[serde(deserialize_with = "lenient::field")]
    code: Option<i64>,
    #[serde(deserialize_with = "lenient::field")]
    pub(super) message: String,
}

impl ResponseError {
    pub(super) fn new(code: ErrorCodes, message: String) -> Self {
        ResponseError { code: Some(i32::from(code).into()), message }
    }

    pub(super) fn has_code(&self, code: impl Into<i32>) -> bool {
        self.code == Some(code.into().into())
    }

    /// Whether the server only dropped the request, and may answer if it is asked again.
    pub(super) fn is_temporary(&self) -> bool {
        use LspErrorCodes::{ContentModified, RequestCancelled, ServerCancelled};
        [RequestCancelled, ContentModified, ServerCancelled].iter().any(|&it| self.has_code(it))
    }

    /// Whether the server went wrong, rather than refused. `MethodNotFound` counts, because a server
    /// is only asked for what it has said that it can do.
    pub(super) fn is_malfunction(&self) -> bool {
        let malfunctions = [
            ErrorCodes::ParseError,
            ErrorCodes::MethodNotFound,
            ErrorCodes::InternalError,
            ErrorCodes::ServerNotInitialized,
            ErrorCodes::UnknownErrorCode,
        ];
        self.code.is_none() || malfunctions.iter().any(|&it| self.has_code(it))
    }
}

impl Message {
    /// The next message of `stream`, or `None` at its end.
    pub(super) fn read(stream: &mut impl BufRead) -> Option<Message> {
        let mut length = None;
        loop {
            let mut line = Vec::new();
            stream.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|&it| it > 0)?;
            let line = String::from_utf8_lossy(&line);
            // The header need not start its line: other text may have been printed with no line end.
            if let Some((_, number)) = line.to_ascii_lowercase().rsplit_once("content-length:") {
                length = number.trim().parse().ok().filter(|&it| it <= MAX_MESSAGE_BYTES);
            } else if let Some(length) = length.take_if(|_| line.trim().is_empty()) {
                let mut body = Vec::new();
                stream.take(length).read_to_end(&mut body).ok()?;
                debug!("from the server: {}", String::from_utf8_lossy(&body));
                if let Some(message) = Message::parse(&body) {
                    return Some(message);
                }
            } else if length.is_none() && !line.trim().is_empty() {
                debug!("from the server, outside any message: {}", line.trim_end());
            }
        }
    }

    /// `None` if `body` is not a JSON object.
    fn parse(body: &[u8]) -> Option<Message> {
        let Ok(Value::Object(mut parts)) = serde_json::from_slice(body) else { return None };
        let id = parts.remove("id");
        let mut take = |key| parts.remove(key).unwrap_or_default();
        Some(match (take("method"), id) {
            (Value::String(method), Some(id)) => {
                Message::Request { id, method, params: take("params") }
            }
            (Value::String(method), None) => {
                Message::Notification { method, params: take("params") }
            }
            (_, id) => {
                let result = match take("error") {
                    Value::Null => Ok(take("result")),
                    error => Err(lenient::read(error)),
                };
                Message::Response { id: id.unwrap_or_default(), result }
            }
        })
    }

    /// The text to send, with its header.
    pub(super) fn framed(self) -> String {
        let mut body = match self {
            Message::Request { id, method, params } => {
                json!({"id": id, "method": method, "params": params})
            }
            Message::Notification { method, params } => json!({"method": method, "params": params}),
            Message::Response { id, result: Ok(result) } => json!({"id": id, "result": result}),
            Message::Response { id, result: Err(ResponseError { code, message }) } => {
                json!({"id": id, "error": {"code": code, "message": message}})
            }
        };
        body["jsonrpc"] = json!("2.0");
        let body = body.to_string();
        debug!("to the server: {body}");
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_in(body: &str) -> ResponseError {
        match Message::parse(body.as_bytes()) {
            Some(Message::Response { result: Err(error), .. }) => error,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn other_text_and_bodies_that_are_no_messages_are_skipped() {
        let message = || Message::Response { id: json!(1), result: Ok(json!("ö")) };
        let stream = format!(
            "a log line\n\nContent-Length: 1\r\n\r\n{{Content-Length: 3\r\n\r\n[1]half a line {}bye",
            message().framed()
        );
        let mut stream = stream.as_bytes();
        assert_eq!(Message::read(&mut stream), Some(message()));
        assert_eq!(Message::read(&mut stream), None);
    }

    #[test]
    fn a_message_needs_no_version_params_or_result() {
        let (method, params) = ("m".to_owned(), Value::Null);
        for (body, message) in [
            (r#"{"id": 1}"#, Message::Response { id: json!(1), result: Ok(Value::Null) }),
            (
                r#"{"id": 1, "result": 2, "error": null}"#,
                Message::Response { id: json!(1), result: Ok(json!(2)) },
            ),
            (
                r#"{"method": "m"}"#,
                Message::Notification { method: method.clone(), params: params.clone() },
            ),
            (r#"{"method": "m", "id": "a"}"#, Message::Request { id: json!("a"), method, params }),
        ] {
            assert_eq!(Message::parse(body.as_bytes()), Some(message));
        }
    }

    #[test]
    fn an_error_is_temporary_a_malfunction_or_a_refusal() {
        for (error, is_temporary, is_malfunction) in [
            (r#"{"code": -32801}"#, true, false),
            (r#"{"code": -32603, "message": 5}"#, false, true),
            (r#"{"message": "no code"}"#, false, true),
            (r#""only words""#, false, true),
            (r#"{"code": -32803, "message": "no"}"#, false, false),
            (r#"{"code": 99999999999}"#, false, false),
        ] {
            let read = error_in(&format!(r#"{{"id": 1, "error": {error}}}"#));
            let found = (read.is_temporary(), read.is_malfunction());
            assert_eq!(found, (is_temporary, is_malfunction), "{error}");
        }
    }
}
