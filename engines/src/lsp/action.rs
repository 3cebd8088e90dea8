//! Code actions: listing them, naming them, and getting their edits.

use std::collections::BTreeMap;

use astgen_core::{Program, Request, Target};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Failed, Session};

/// Picks a code action from those that a server offers. All that is set has to fit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// rust-analyzer's id of an assist, such as `extract_function`.
    pub id: Option<String>,
    /// A kind, which takes in those below it, such as `refactor.extract`.
    pub kind: Option<String>,
    /// The start of the title.
    pub title: Option<String>,
}

impl Action {
    fn fits(&self, offered: &Value) -> bool {
        let text = |key: &str| offered[key].as_str().unwrap_or_default();
        self.id.as_ref().is_none_or(|it| id(offered) == Some(it.replace('_', "-")))
            && self
                .kind
                .as_ref()
                .is_none_or(|it| format!("{}.", text("kind")).starts_with(&format!("{it}.")))
            && self.title.as_ref().is_none_or(|it| text("title").starts_with(it))
    }
}

fn id(offered: &Value) -> Option<String> {
    Some(offered["data"]["id"].as_str()?.split(':').next()?.replace('_', "-"))
}

/// The refactoring that `offered` stands for: as mapped, else by its id, else by its title.
pub(super) fn name(offered: &Value, mapped: &BTreeMap<String, Action>) -> String {
    let title = offered["title"].as_str().unwrap_or_default().to_lowercase();
    let mapped =
        mapped.iter().find(|(_, action)| action.fits(offered)).map(|(name, _)| name.clone());
    mapped.or_else(|| id(offered)).unwrap_or_else(|| {
        title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).join("-")
    })
}

pub(super) fn list(
    session: &mut Session,
    program: &Program,
    target: &Target,
) -> Result<Vec<Value>, Failed> {
    const INVOKED: u8 = 1;
    if !session.has("/codeActionProvider") {
        return Ok(Vec::new());
    }
    let params = json!({
        "textDocument": {"uri": session.documents.uri(&target.file)},
        "range": session.range(program, target),
        "context": {"diagnostics": [], "triggerKind": INVOKED},
    });
    let offered = session.connection.request("textDocument/codeAction", &params)?;
    Ok(serde_json::from_value(offered).unwrap_or_default())
}

/// The workspace edits of the first action that fits, or `None` if none does.
pub(super) fn carry_out(
    session: &mut Session,
    program: &Program,
    request: &Request,
    wanted: Option<&Action>,
) -> Result<Option<Vec<Value>>, Failed> {
    let fits = |it: &Value| {
        wanted.map_or_else(
            || name(it, &BTreeMap::new()) == request.refactoring,
            |wanted| wanted.fits(it),
        )
    };
    let Some(mut action) = list(session, program, &request.target)?.into_iter().find(fits) else {
        return Ok(None);
    };
    if let Some(reason) = action["disabled"]["reason"].as_str() {
        return Err(Failed::Declined(reason.to_owned()));
    }
    // The list may hold bare commands as well as actions.
    if action["command"].is_string() {
        action = json!({"command": action});
    } else if action["edit"].is_null() && session.has("/codeActionProvider/resolveProvider") {
        action = session.connection.request("codeAction/resolve", &action)?;
    }

    let mut edits =
        action.get("edit").filter(|it| !it.is_null()).cloned().into_iter().collect_vec();
    // Any other command is the editor's, such as starting a rename of what was extracted.
    let command = &action["command"];
    let known = session.capabilities["executeCommandProvider"]["commands"].as_array();
    if known.is_some_and(|known| known.contains(&command["command"])) {
        let arguments = command.get("arguments").cloned().unwrap_or(json!([]));
        let params = json!({"command": command["command"], "arguments": arguments});
        session.connection.request("workspace/executeCommand", &params)?;
        edits.append(&mut session.connection.pushed_edits);
    }
    Ok(Some(edits))
}
