//! A dimension of a generator file: choices written out, or taken from the built-in pieces.

use std::collections::BTreeMap;

use astgen_rust::{
    syntax::is_word_char,
    text::{TABLES, pieces},
};
use itertools::Itertools;
use toml::{Table, Value};

use crate::user_file::suggestion;

/// The text of each part of a choice. A choice of one part calls it `""`.
pub(super) type ChoiceParts = BTreeMap<String, String>;

pub(super) struct Dimension {
    pub(super) name: String,
    pub(super) rows: Vec<(String, ChoiceParts)>,
}

impl Dimension {
    pub(super) fn read(name: String, written: Value) -> Result<Dimension, String> {
        let rows = match written {
            Value::Table(table) if table.contains_key("pieces") => built_in(table)?,
            Value::Table(table) if let Some(key) = misspelt_pieces(&table) => {
                return Err(format!("`{key}` would be a choice\n  did you mean `pieces`?"));
            }
            Value::Table(table) => table
                .into_iter()
                .map(|(choice, text)| Ok::<_, String>((choice.clone(), parts(&choice, text)?)))
                .try_collect()?,
            _ => return Err("write it as a table of choices".to_owned()),
        };
        let Some((_, first)) = rows.first() else { return Err("it has no choices".to_owned()) };
        if let Some((choice, _)) = rows.iter().find(|(_, parts)| !parts.keys().eq(first.keys())) {
            return Err(format!("`{choice}` has other parts than the first choice"));
        }
        if !name.chars().all(is_word_char) || !name.starts_with(char::is_alphabetic) {
            return Err("its name must start with a letter, and have only letters, digits and `_`"
                .to_owned());
        }
        match rows
            .iter()
            .find(|(choice, _)| choice.is_empty() || choice.contains([',', '=', ' ', '\n']))
        {
            Some((choice, _)) => Err(format!(
                "the choice `{choice}` goes into ids, so it cannot have `,`, `=` or a space"
            )),
            None => Ok(Dimension { name, rows }),
        }
    }

    pub(super) fn row(&self, choice: &str) -> Result<usize, String> {
        self.rows.iter().position(|(it, _)| it == choice).ok_or_else(|| {
            format!(
                "`{}` has no choice `{choice}`; it has {}{}",
                self.name,
                self.rows.iter().map(|(it, _)| it).join(", "),
                suggestion(choice, self.rows.iter().map(|(it, _)| it.as_str()))
            )
        })
    }
}

/// A key that resembles `pieces` and whose value names built-in pieces. Resemblance alone is not
/// enough, since a choice may have any name.
fn misspelt_pieces(table: &Table) -> Option<String> {
    let names_pieces = |value: &Value| TABLES.iter().any(|(it, _)| value.as_str() == Some(it));
    let keys = table.iter().filter(|(_, value)| names_pieces(value)).map(|(key, _)| key.as_str());
    astgen_hunt::closest("pieces", keys).map(str::to_owned)
}

/// A string, or a list of them.
pub(super) fn names(value: &Value) -> Result<Vec<&str>, String> {
    let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    list.iter()
        .map(|it| {
            it.as_str().ok_or_else(|| format!("{it} is not the name of a choice; put it in quotes"))
        })
        .collect()
}

fn parts(choice: &str, written: Value) -> Result<ChoiceParts, String> {
    let text = |value: Value| match value {
        Value::String(text) => Ok(text),
        _ => Err(format!("the code of `{choice}` must be in quotes")),
    };
    match written {
        Value::Table(parts) if !parts.is_empty() => {
            parts.into_iter().map(|(part, value)| Ok((part, text(value)?))).collect()
        }
        other => Ok(ChoiceParts::from([(String::new(), text(other)?)])),
    }
}

fn built_in(mut table: Table) -> Result<Vec<(String, ChoiceParts)>, String> {
    let name =
        table.remove("pieces").and_then(|it| it.as_str().map(str::to_owned)).unwrap_or_default();
    let unknown = || {
        format!(
            "there are no pieces named `{name}`; use one of: {}{}",
            TABLES.iter().map(|(it, _)| it).join(", "),
            suggestion(&name, TABLES.iter().map(|(it, _)| *it))
        )
    };
    let (_, holes) = TABLES.iter().find(|(it, _)| *it == name).ok_or_else(unknown)?;
    let keys = || holes.iter().copied().chain(["only", "without"]);
    if let Some(key) = table.keys().find(|key| !keys().contains(key.as_str())) {
        return Err(format!("`{name}` takes no `{key}`{}", suggestion(key, keys())));
    }
    let filling = |hole: &&str| match table.remove(*hole) {
        Some(Value::String(text)) => Ok(text),
        _ => Err(format!("`{name}` needs code for `{hole}`")),
    };
    let holes: Vec<_> = holes.iter().map(filling).try_collect()?;
    let rows = pieces(&name, &holes).ok_or_else(unknown)?.into_iter();
    let rows = rows.map(|(choice, parts)| {
        (choice, parts.into_iter().map(|(part, text)| (part.to_owned(), text)).collect())
    });
    let all = Dimension { name, rows: rows.collect() };

    let mut picked = |key: &str| {
        table
            .remove(key)
            .map(|it| names(&it)?.into_iter().map(|it| all.row(it)).collect::<Result<Vec<_>, _>>())
            .transpose()
    };
    let (only, without) = (picked("only")?, picked("without")?.unwrap_or_default());
    let kept = only
        .unwrap_or_else(|| (0..all.rows.len()).collect())
        .into_iter()
        .unique()
        .filter(|row| !without.contains(row));
    Ok(kept.map(|row| all.rows[row].clone()).collect())
}
