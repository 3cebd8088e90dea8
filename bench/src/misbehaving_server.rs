//! A language server that does what its argument or a comment in the program says, for the tests of
//! the client. It counts in UTF-16, prints noise, and leaves a child running.

use std::{
    fs::OpenOptions,
    io::{BufRead, Read, Write, stdin},
    process::{self, Command},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};

/// Gets the ids of the server and of its child.
const PROCESS_LIST: &str = "server.pids";

pub(crate) fn serve(manner: &str) -> Result<()> {
    let child = Command::new("sleep").arg("600").spawn()?.id();
    writeln!(
        OpenOptions::new().create(true).append(true).open(PROCESS_LIST)?,
        "{} {child}",
        process::id()
    )?;
    let (mut uri, mut text) = (Value::Null, String::new());
    loop {
        let message = receive()?;
        let params = &message["params"];
        let says = |order: &str| text.contains(&format!("// {order}"));
        let result = match message["method"].as_str().unwrap_or_default() {
            "initialize" if manner == "mute" => continue,
            "initialize" if manner == "stillborn" => anyhow::bail!("no licence"),
            "initialize" => json!({
                "serverInfo": {"name": manner},
                "capabilities": {"renameProvider": true, "codeActionProvider": true, "executeCommandProvider": {"commands": ["tidy"]}},
            }),
            "textDocument/didOpen" | "textDocument/didChange" => {
                let new = params["contentChanges"].get(0).unwrap_or(&params["textDocument"]);
                uri = params["textDocument"]["uri"].clone();
                text = new["text"].as_str().unwrap_or_default().to_owned();
                continue;
            }
            "textDocument/rename" if says("die") => process::exit(7),
            "textDocument/rename" if says("hang") => continue,
            "textDocument/rename" if says("garble") => json!({"changes": 5}),
            "textDocument/rename" if says("fail") || says("decline") => {
                let code = match (says("fail vaguely"), says("fail")) {
                    (true, _) => -32001,
                    (_, true) => -32603,
                    _ => -32803,
                };
                send(&json!({"id": message["id"], "error": {"code": code, "message": "no way"}}));
                continue;
            }
            "textDocument/rename" if says("stale") => {
                let document = json!({"uri": uri, "version": 9999});
                json!({"documentChanges": [{"textDocument": document, "edits": [append("")]}]})
            }
            "textDocument/rename" if says("absent") => {
                let absent = uri.as_str().unwrap_or_default().replace("main.rs", "absent.rs");
                let change = match (says("absent edit"), says("absent move")) {
                    (true, _) => json!({"textDocument": {"uri": absent}, "edits": [append("")]}),
                    (_, true) => {
                        json!({"kind": "rename", "oldUri": absent, "newUri": format!("{absent}.rs")})
                    }
                    _ => json!({"kind": "delete", "uri": absent}),
                };
                json!({"documentChanges": [change]})
            }
            "textDocument/rename" if says("outside") => {
                let victim = format!("file://{}/victim.rs", std::env::current_dir()?.display());
                json!({"changes": {victim: [append("// hit")]}})
            }
            "textDocument/rename" if says("climb") => {
                let above =
                    uri.as_str().unwrap_or_default().replace("main.rs", "%2E%2E/%2E%2E/new.rs");
                json!({"documentChanges": [{"kind": "create", "uri": above}]})
            }
            "textDocument/rename" => {
                let mut end = params["position"].clone();
                end["character"] = json!(end["character"].as_u64().unwrap_or_default() + 1);
                let edit = json!({"range": {"start": params["position"], "end": end}, "newText": params["newName"], "annotationId": "0"});
                let unused = json!({"label": "no edit has it", "needsConfirmation": true});
                let annotation =
                    json!({"label": "uses are left", "needsConfirmation": says("warn")});
                json!({"changes": {uri.as_str().unwrap_or_default(): [edit]}, "changeAnnotations": {"0": annotation, "1": unused}})
            }
            "textDocument/codeAction" => json!([
                {"title": "Invert if", "disabled": {"reason": "not today"}},
                {"title": "Tidy up", "command": "tidy"},
            ]),
            "workspace/executeCommand" => {
                let edit =
                    json!({"changes": {uri.as_str().unwrap_or_default(): [append("// tidy")]}});
                send(
                    &json!({"id": "edit", "method": "workspace/applyEdit", "params": {"edit": edit}}),
                );
                Value::Null
            }
            "" | "initialized" => continue,
            _ => Value::Null,
        };
        send(&json!({"id": message["id"], "result": result}));
        if message["method"] == "textDocument/rename" && says("leave") {
            process::exit(7);
        }
    }
}

fn append(text: &str) -> Value {
    let end = json!({"line": 999, "character": 0});
    json!({"range": {"start": end, "end": end}, "newText": format!("\n{text}")})
}

fn receive() -> Result<Value> {
    let mut input = stdin().lock();
    let header = input.by_ref().lines().next().context("the client has left")??;
    let mut body = vec![0; header.trim_start_matches("Content-Length: ").parse::<usize>()? + 2];
    input.read_exact(&mut body)?;
    Ok(serde_json::from_slice(&body)?)
}

fn send(message: &Value) {
    let body = message.to_string();
    print!(
        "a log line\n\nand half a line Content-Length: {}\r\nContent-Type: text/json\r\n\r\n{body}",
        body.len()
    );
    let _ = std::io::stdout().flush();
}
