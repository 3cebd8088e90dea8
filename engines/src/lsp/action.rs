//! Code actions: listing them, naming them, and getting their edits.

use std::collections::BTreeMap;

use astgen_core::{Outcome, Program, Request, Target};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Failed, Session};

/// Assists that rust-analyzer has renamed: the present id, and the one that older servers use.
const RENAMED: [(&str, &str); 7] = [
    ("add-explicit-enum-discriminant", "explicit-enum-discriminant"),
    ("convert-bool-to-enum", "bool-to-enum"),
    ("desugar-try-expr-match", "replace-try-expr-with-match"),
    ("expand-record-rest-pattern", "fill-record-pattern-fields"),
    ("introduce-named-type-parameter", "introduce-named-generic"),
    ("unmerge-imports", "unmerge-use"),
    ("unwrap-branch", "unwrap-block"),
];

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

/// The id of `offered`, as the present rust-analyzer has it.
fn present_id(offered: &Value) -> Option<String> {
    let id = id(offered)?;
    let renamed = RENAMED.iter().find(|(_, former)| *former == id);
    Some(renamed.map_or(id, |(present, _)| (*present).to_owned()))
}

/// The refactoring that `offered` stands for: as mapped, else by its id, else by its title.
pub(super) fn name(offered: &Value, mapped: &BTreeMap<String, Action>) -> String {
    let title = offered["title"].as_str().unwrap_or_default().to_lowercase();
    let mapped =
        mapped.iter().find(|(_, action)| action.fits(offered)).map(|(name, _)| name.clone());
    mapped.or_else(|| present_id(offered)).unwrap_or_else(|| {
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
    match offered {
        Value::Array(actions) => Ok(actions),
        Value::Null => Ok(Vec::new()),
        _ => Err(Failed::Faulty(Outcome::BadEdit("its code actions are not a list".to_owned()))),
    }
}

/// The actions that stand for `request`'s refactoring, each with its title.
pub(super) fn offered(
    session: &mut Session,
    program: &Program,
    request: &Request,
    wanted: Option<&Action>,
) -> Result<Vec<(String, Value)>, Failed> {
    let mut actions = list(session, program, &request.target)?;
    // A former id can be in use again, for another assist.
    let has_own_id = |it: &Value| id(it).is_some_and(|id| id == request.refactoring);
    match wanted {
        Some(wanted) => actions.retain(|it| wanted.fits(it)),
        None if actions.iter().any(has_own_id) => actions.retain(has_own_id),
        None => actions.retain(|it| name(it, &BTreeMap::new()) == request.refactoring),
    }
    let title = |action: &Value| action["title"].as_str().unwrap_or_default().to_owned();
    Ok(actions.into_iter().map(|action| (title(&action), action)).collect())
}

/// The workspace edits of `action`.
pub(super) fn carry_out(session: &mut Session, mut action: Value) -> Result<Vec<Value>, Failed> {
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
    Ok(edits)
}
