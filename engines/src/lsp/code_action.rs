//! The code actions that a server offers, and the refactoring that each stands for.

use std::collections::BTreeMap;

use gen_lsp_types::CodeActionDisabled;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    lenient,
    rust_analyzer_profile::{CodeActionData, fix_id},
    settings::Action,
    workspace_edit::UncheckedEdit,
};

/// A code action, or a bare command, which a server may list among them.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct CodeAction {
    #[serde(deserialize_with = "lenient::field")]
    pub(super) title: String,
    #[serde(deserialize_with = "lenient::field")]
    kind: String,
    #[serde(deserialize_with = "lenient::field")]
    data: CodeActionData,
    disabled: Option<Value>,
    pub(super) edit: Option<UncheckedEdit>,
    #[serde(deserialize_with = "lenient::field")]
    pub(super) command: Option<Command>,
    #[serde(skip)]
    pub(super) is_bare_command: bool,
    /// All that the server sent. To resolve the action, it has to be sent back as it is, with any
    /// fields that are not in the protocol.
    #[serde(skip)]
    pub(super) original: Value,
}

/// A command, which is also the parameters of the request to execute it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Command {
    #[serde(rename = "command")]
    pub(super) name: String,
    /// Only the server has to understand these, so they need not be a list.
    #[serde(default = "no_arguments")]
    arguments: Value,
}

fn no_arguments() -> Value {
    Value::Array(Vec::new())
}

impl CodeAction {
    /// An entry of the answer to `textDocument/codeAction`.
    pub(super) fn listed(original: Value) -> CodeAction {
        let action = CodeAction::resolved(original);
        match lenient::read(action.original.clone()) {
            Some(command) => {
                CodeAction { edit: None, command: Some(command), is_bare_command: true, ..action }
            }
            None => action,
        }
    }

    /// The answer to `codeAction/resolve`.
    pub(super) fn resolved(original: Value) -> CodeAction {
        let action = lenient::read(original.clone());
        CodeAction { original, ..action }
    }

    pub(super) fn is_disabled(&self) -> bool {
        self.disabled.is_some()
    }

    pub(super) fn reason_for_being_disabled(&self) -> Option<String> {
        let disabled: Option<CodeActionDisabled> = lenient::read(self.disabled.clone()?);
        disabled.map(|it| it.reason)
    }

    /// The refactoring that it stands for: by the user's settings, else by its id, else by its title.
    pub(super) fn refactoring(&self, configured: &BTreeMap<String, Action>) -> String {
        let configured = configured.iter().find(|(_, wanted)| self.matches(wanted));
        let name = configured.map(|(name, _)| name.clone());
        name.or_else(|| self.id()).unwrap_or_else(|| {
            let title = self.title.to_lowercase();
            title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).join("-")
        })
    }

    /// rust-analyzer's id for it.
    pub(super) fn id(&self) -> Option<String> {
        let of_fix = || fix_id(&self.title).filter(|_| self.is_fix()).map(str::to_owned);
        self.data.newest_assist_id().or_else(of_fix)
    }

    fn is_fix(&self) -> bool {
        self.kind.starts_with("quickfix")
    }

    fn matches(&self, wanted: &Action) -> bool {
        let has_id = |id: &String| self.data.assist_id() == Some(id.replace('_', "-"));
        let has_kind = |kind: &String| format!("{}.", self.kind).starts_with(&format!("{kind}."));
        wanted.id.as_ref().is_none_or(has_id)
            && wanted.kind.as_ref().is_none_or(has_kind)
            && wanted.title.as_ref().is_none_or(|start| self.title.starts_with(start))
    }
}

/// The refactoring that stands for every quick fix.
pub(super) const ANY_FIX: &str = "quick-fix";

/// Those of `actions` that stand for `refactoring`. `configured` is the user's setting for it.
pub(super) fn for_refactoring(
    mut actions: Vec<CodeAction>,
    refactoring: &str,
    configured: Option<&Action>,
) -> Vec<CodeAction> {
    // An exact id comes first, because the old id of a renamed assist can be given to a new one.
    let has_exact_id = |it: &CodeAction| it.data.assist_id().is_some_and(|id| id == refactoring);
    match configured {
        Some(wanted) => actions.retain(|it| it.matches(wanted)),
        None if refactoring == ANY_FIX => actions.retain(CodeAction::is_fix),
        None if actions.iter().any(has_exact_id) => actions.retain(has_exact_id),
        None => actions.retain(|it| it.refactoring(&BTreeMap::new()) == refactoring),
    }
    actions
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_action_is_named_by_the_settings_then_its_id_then_its_title() {
        let by_kind = Action { kind: Some("refactor.move".to_owned()), ..Action::default() };
        let configured = BTreeMap::from([("move-it".to_owned(), by_kind)]);
        for (action, name) in [
            (json!({"kind": "refactor.move.up", "data": {"id": "a:b"}}), "move-it"),
            (json!({"kind": "refactor.movement", "title": "Invert `if`"}), "invert-if"),
            (json!({"data": {"id": "inline_call:RefactorInline:0"}, "title": 5}), "inline-call"),
            (json!({"data": {"id": "bool_to_enum:RefactorRewrite:0"}}), "convert-bool-to-enum"),
            (json!({"title": "Tidy", "data": ["id"], "edit": 5, "diagnostics": {}}), "tidy"),
            (json!({"kind": "quickfix", "title": "Wrap in Ok"}), "wrap-in-constructor"),
            (json!({"kind": "refactor", "title": "Wrap in Ok"}), "wrap-in-ok"),
            (json!(7), ""),
        ] {
            assert_eq!(CodeAction::listed(action).refactoring(&configured), name);
        }
    }

    #[test]
    fn an_exact_id_is_preferred_to_that_of_a_renamed_assist() {
        let titles = |ids: &[&str]| {
            let action = |id| CodeAction::listed(json!({"title": id, "data": {"id": id}}));
            let found = for_refactoring(ids.iter().map(action).collect(), "unwrap-branch", None);
            found.into_iter().map(|it| it.title).collect_vec()
        };
        assert_eq!(titles(&["unwrap_block", "other"]), ["unwrap_block"]);
        assert_eq!(titles(&["unwrap_block", "unwrap_branch"]), ["unwrap_branch"]);
    }

    #[test]
    fn a_command_is_bare_or_part_of_an_action() {
        for (action, is_bare, arguments) in [
            (json!({"title": "Tidy", "command": "tidy"}), true, json!([])),
            (
                json!({"command": {"command": "tidy", "arguments": {"a": 1}}}),
                false,
                json!({"a": 1}),
            ),
        ] {
            let action = CodeAction::listed(action);
            assert_eq!(action.is_bare_command, is_bare);
            assert_eq!(action.command, Some(Command { name: "tidy".to_owned(), arguments }));
        }
    }
}
