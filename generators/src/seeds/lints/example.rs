//! Reads the examples of bad code in a lint's explanation, which are written for people.

use astgen_rust::{Rust, syntax::words};
use itertools::Itertools;
use syn::{Block, parse::Parser, spanned::Spanned};

use super::draft::{Draft, Statement};

/// Prose with one of these introduces the code that should be written instead.
const REMEDIES: [&str; 7] = ["instead", "could", "can", "should", "better", "replaced", "fix"];
const MOST_EXAMPLES: usize = 3;

/// For each example, the ways to read it.
pub(super) fn drafts(explanation: &str) -> impl Iterator<Item = Vec<Draft>> {
    let section = explanation.find("# Example").map_or(explanation, |at| &explanation[at..]);
    // Prose and code take turns between the fences.
    let pairs = section.split("\n```").tuples().enumerate();
    let bad = pairs.take_while(|(at, (prose, _))| {
        *at == 0 || !words(&prose.to_lowercase()).any(|it| REMEDIES.contains(&it))
    });
    let code = bad.filter_map(|(_, (_, block))| block.strip_prefix("rust\n"));
    code.take(MOST_EXAMPLES).map(readings).filter(|it| !it.is_empty())
}

fn readings(code: &str) -> Vec<Draft> {
    let code = without_comments(&code.replace('…', "..."));
    let filled = ["{}", "{ todo!() }"].map(|body| without_ellipses(&code, body));
    let texts = [code].into_iter().chain(filled).filter(|it| !it.contains("...")).unique();
    texts
        .filter_map(|it| statements(&it).or_else(|| statements(&with_semicolons(&it))))
        .map(Draft::new)
        .collect()
}

/// A lost comment is to be one that a variation put there, or no other variation would be tried.
fn without_comments(code: &str) -> String {
    let code = code.replace("/* ... */", "").replace("/* .. */", "");
    let line = |line: &'_ str| match line.split_once("//") {
        Some((start, rest))
            if !rest.starts_with(['/', '!']) && start.matches('"').count() % 2 == 0 =>
        {
            Some(start.trim_end().to_owned()).filter(|it| !it.is_empty())
        }
        _ => Some(line.to_owned()),
    };
    code.lines().filter_map(line).join("\n")
}

/// `code` with `body` for each block that is left out, and a name for each expression that is.
fn without_ellipses(code: &str, body: &str) -> String {
    let inside = body.trim_matches(['{', '}', ' ']);
    let lines = code
        .lines()
        .map(|it| if ["..", "..."].contains(&it.trim()) { inside } else { it })
        .join("\n");
    let blocks = lines
        .replace("{ ... }", body)
        .replace("{...}", body)
        .replace("{ .. }", body)
        .replace("{..}", body);
    blocks.replace("(...)", "()").replace("[...]", "[]").replace("...", "omitted")
}

/// Some examples are a list of expressions, one a line.
fn with_semicolons(code: &str) -> String {
    let next_lines = code.lines().skip(1).chain([""]);
    let end = |(line, next): (&str, &str)| {
        let is_open = line.ends_with(|c: char| c.is_alphanumeric() || ")]\"'?".contains(c))
            && !line.starts_with(['#', '/']);
        let goes_on = next.starts_with([' ', '.', '}', ')', '{']);
        format!("{line}{}", if is_open && !goes_on { ";" } else { "" })
    };
    code.lines().zip(next_lines).map(end).join("\n")
}

fn statements(code: &str) -> Option<Vec<Statement>> {
    (Rust::FILES.check_nesting)(code).ok()?;
    let parsed = Block::parse_within.parse_str(code).ok().filter(|it| !it.is_empty())?;
    let mut done = 0;
    let statement = |it: &syn::Stmt| {
        let end = it.span().byte_range().end;
        let text =
            code.get(std::mem::replace(&mut done, end)..end)?.trim_start_matches(['\n', ' ']);
        let is_item = matches!(it, syn::Stmt::Item(_));
        let end = if is_item || text.ends_with(';') { "" } else { ";" };
        Some(Statement { text: format!("{text}{end}"), is_item })
    };
    parsed.iter().map(statement).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(code: &str) -> Vec<String> {
        let text =
            format!("### Example\n```rust\n{code}\n```\nUse instead:\n```rust\ngood()\n```\n");
        let all = drafts(&text).flatten();
        all.map(|it| it.statements.iter().map(|it| &it.text).join(" | ")).collect()
    }

    #[test]
    fn what_is_written_for_people_is_read_as_code() {
        assert_eq!(read("a.b() // note\n// or\nc.d()"), ["a.b(); | c.d();"]);
        assert_eq!(read("fn f() { … }"), ["fn f() {}", "fn f() { todo!() }"]);
        assert_eq!(read("g(\"http://a\", ...)"), ["g(\"http://a\", omitted);"]);
        assert_eq!(read("not ] code"), [""; 0]);
    }
}
