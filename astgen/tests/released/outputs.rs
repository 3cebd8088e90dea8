//! Replays a release's `commands.txt`, and notes what a script could rely on in the outputs.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use itertools::Itertools;
use serde_json::{Deserializer, Value};

use crate::{
    cases::digest,
    desk::{Desk, files},
};

/// The keys whose values come from a fixed vocabulary, with which scripts compare them.
const VOCABULARIES: [&str; 4] = ["verdict", "class", "standing", "change"];

/// Subjects, such as the path of a JSON key, each with what was seen there, such as its type.
pub(crate) type Facts = BTreeMap<String, BTreeSet<String>>;

/// Each command of the release, with its exit status.
pub(crate) fn commands(release: &Path) -> Vec<(i32, String)> {
    let text = fs::read_to_string(release.join("commands.txt")).unwrap();
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let parts = lines.map(|line| line.split_once(" astgen ").unwrap());
    parts.map(|(status, command)| (status.parse().unwrap(), command.to_owned())).collect()
}

/// Panics if a command exits with another status than it has in the release.
pub(crate) fn replay(binary: &Path, release: &Path) -> Facts {
    let desk = Desk::new(binary, &release.join("inputs"));
    let mut facts = Facts::new();
    for (status, line) in commands(release) {
        let stdout = desk.astgen(status, &line);
        let words = line.split(' ').collect_vec();
        let out = words.iter().skip_while(|word| **word != "--out").nth(1);
        match words[..] {
            ["list", "--json"] => note_catalog(&mut facts, &serde_json::from_str(&stdout).unwrap()),
            ["run" | "merge", ..] => note_folder(&mut facts, &desk, out.unwrap_or(&"astgen.out")),
            // The catalog grows, but what a user's own file generates has to stay as it is.
            ["gen", generator, ..] if desk.path(generator).is_file() => {
                let written = out.map(|out| files(&desk.path(out))).unwrap_or_default();
                let written = written.iter().map(|file| file.display().to_string());
                note(&mut facts, &line, written.chain([digest(&stdout)]));
            }
            _ => {}
        }
        if words.contains(&"--json") {
            let name = if words[0] == "list" { &line } else { &format!("{} --json", words[0]) };
            note_json(&mut facts, name, &stdout);
        }
    }
    facts
}

fn note(facts: &mut Facts, subject: &str, seen: impl IntoIterator<Item = String>) {
    facts.entry(subject.to_owned()).or_default().extend(seen);
}

fn note_folder(facts: &mut Facts, desk: &Desk, folder: &str) {
    let names = files(&desk.path(folder)).into_iter().map(|file| {
        let name = file.file_name().unwrap().display();
        if file.starts_with("findings") { format!("findings/*/{name}") } else { name.to_string() }
    });
    note(facts, "output folder", names);
    for name in ["summary.json", "journal.jsonl"] {
        note_json(facts, name, &desk.read(format!("{folder}/{name}")));
    }
}

fn note_json(facts: &mut Facts, name: &str, text: &str) {
    for value in Deserializer::from_str(text).into_iter() {
        note_value(facts, &format!("{name} "), &value.unwrap());
    }
}

fn note_value(facts: &mut Facts, path: &str, value: &Value) {
    let kind = match value {
        Value::Null => None,
        Value::Bool(_) => Some("boolean"),
        Value::Number(_) => Some("number"),
        Value::String(_) => {
            let is_word = VOCABULARIES.iter().any(|key| path.ends_with(&format!(".{key}")));
            note(facts, path, is_word.then(|| value.to_string()));
            Some("string")
        }
        Value::Array(items) => {
            items.iter().for_each(|item| note_value(facts, &format!("{path}[]"), item));
            Some("array")
        }
        Value::Object(entries) => {
            for (key, value) in entries {
                // These keys are data, which `note_catalog` lists.
                let key = if path.ends_with(".dimensions") { "*" } else { key };
                note_value(facts, &format!("{path}.{key}"), value);
            }
            Some("object")
        }
    };
    note(facts, path.trim_end(), kind.map(str::to_owned));
}

/// The names that users write in flags, fixtures and case ids.
fn note_catalog(facts: &mut Facts, list: &Value) {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    for kind in ["refactorings", "generators", "engines", "oracles"] {
        for entry in list[kind].as_array().unwrap() {
            let name = text(&entry["name"]);
            for (dimension, choices) in
                entry["cases"]["dimensions"].as_object().into_iter().flatten()
            {
                let choices = choices.as_array().unwrap().iter().map(text);
                note(facts, &format!("{kind} {name} {dimension}"), choices);
            }
            note(facts, kind, [name]);
        }
    }
}
