//! A request in the form that the bundle takes, and the bundle's answer.

use std::{collections::BTreeMap, path::Path};

use astgen_core::{Outcome, Program, Request};
use astgen_engines::CommandClient;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tracing::debug;

use super::layout::{Layout, PathClash};

/// Why Eclipse cannot be asked.
#[derive(Debug, thiserror::Error)]
pub(super) enum BadRequest {
    #[error(transparent)]
    Layout(#[from] PathClash),
    #[error("the target is not in the program's text")]
    Target,
    #[error("a rename needs a new name")]
    NoName,
    #[error("move-method needs the rule `to=NAME`")]
    Destination,
    #[error(
        "change-signature needs one of the rules `swap`, `remove=N`, `add=TYPE NAME=DEFAULT`, \
         `visibility=public|protected|package|private` and `return=TYPE`"
    )]
    Signature,
}

pub(super) struct Question<'a> {
    layout: Layout<'a>,
    /// The JSON of `Request.java`, as text.
    argument: Value,
}

impl<'a> Question<'a> {
    pub(super) fn new(program: &'a Program, request: &Request) -> Result<Self, BadRequest> {
        let (layout, target) = (Layout::of(program)?, &request.target);
        let text = program.file(&target.file).filter(|it| it.get(target.range.clone()).is_some());
        let text = text.ok_or(BadRequest::Target)?;
        let in_utf16 = |offset| text[..offset].encode_utf16().count();
        let mut argument = json!({
            "files": layout.files().collect::<BTreeMap<_, _>>(),
            "file": layout.place(&target.file),
            "start": in_utf16(target.range.start),
            "end": in_utf16(target.range.end),
            "refactoring": request.refactoring,
            "newName": request.new_name,
        });
        let rule = request.rule.as_deref().unwrap_or_default().trim();
        match request.refactoring.as_str() {
            "move-method" => {
                let name = rule.strip_prefix("to=").ok_or(BadRequest::Destination)?;
                argument["destination"] = json!(name.trim());
            }
            "change-signature" => {
                let change = SignatureChange::parse(rule).ok_or(BadRequest::Signature)?;
                argument["signature"] = json!(change);
            }
            _ if request.is_rename() && request.new_name.is_none() => {
                return Err(BadRequest::NoName);
            }
            _ => {}
        }
        Ok(Question { layout, argument: argument.to_string().into() })
    }

    pub(super) fn argument(&self) -> &Value {
        &self.argument
    }

    /// What `answer` means, from a server that keeps the program in `source_folder`.
    pub(super) fn outcome(&self, answer: Value, source_folder: &Path) -> Outcome {
        match Answer::deserialize(answer) {
            Ok(Answer::Applied { edit, remarks }) => {
                // As warnings of the outcome they would excuse any failure, and most are only about
                // a change of visibility.
                remarks.iter().for_each(|it| debug!("Eclipse remarks: {it}"));
                match CommandClient::apply(&self.layout.placed(), source_folder, edit) {
                    Outcome::Applied { program, .. } => match self.layout.restore(&program) {
                        Ok(program) => Outcome::applied(program),
                        Err(clash) => Outcome::Unsupported(clash.to_string()),
                    },
                    bad_edit => bad_edit,
                }
            }
            Ok(Answer::NotOffered {}) => Outcome::NotOffered,
            Ok(Answer::Refused(reason)) => Outcome::Refused(reason),
            Ok(Answer::Crashed { message, site }) => Outcome::Crashed { message, site },
            Ok(Answer::Unsupported(reason)) => Outcome::Unsupported(reason),
            Err(error) => Outcome::Unsupported(format!("the answer cannot be read: {error}")),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Answer {
    Applied { edit: Value, remarks: Vec<String> },
    NotOffered {},
    Refused(String),
    Crashed { message: String, site: Option<String> },
    Unsupported(String),
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SignatureChange<'a> {
    Swap,
    Remove { index: u16 },
    Add { r#type: &'a str, name: &'a str, value: &'a str },
    Visibility { visibility: &'a str },
    Return { r#type: &'a str },
}

impl<'a> SignatureChange<'a> {
    fn parse(rule: &'a str) -> Option<Self> {
        let (kind, rest) = rule.split_once('=').unwrap_or((rule, ""));
        Some(match (kind, rest.trim()) {
            ("swap", "") => Self::Swap,
            ("remove", index) => Self::Remove { index: index.parse().ok()? },
            ("add", parameter) => {
                let (declaration, value) = parameter.split_once('=')?;
                let (r#type, name) = declaration.trim().rsplit_once(' ')?;
                Self::Add { r#type: r#type.trim(), name, value: value.trim() }
            }
            ("visibility", visibility @ ("public" | "protected" | "package" | "private")) => {
                Self::Visibility { visibility }
            }
            ("return", r#type) if !r#type.is_empty() => Self::Return { r#type },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_parameter_may_have_spaces_in_its_type_and_an_equals_sign_in_its_value() {
        let added = SignatureChange::Add { r#type: "Map<A, B>", name: "m", value: "f(1 == 2)" };
        assert_eq!(SignatureChange::parse("add=Map<A, B> m=f(1 == 2)"), Some(added));
    }

    #[test]
    fn a_malformed_rule_is_no_change() {
        for rule in ["", "swap=1", "remove=-1", "add=int=0", "visibility=open", "return="] {
            assert_eq!(SignatureChange::parse(rule), None, "{rule}");
        }
    }
}
