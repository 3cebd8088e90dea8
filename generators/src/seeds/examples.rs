//! Reads the examples in documentation much as rustdoc does.

use astgen_core::Program;
use astgen_rust::{
    ROOT, Rust,
    syntax::{plain, words},
};
use itertools::Itertools;

/// The edition of an example that names none.
const EDITION: &str = "2021";
/// An example with any other word after its fence is in another language, or is not meant to build.
const HARMLESS: [&str; 3] = ["", "rust", "should_panic"];

/// Each example of the doc comments in Rust source, with its line.
pub(super) fn in_doc_comments(text: &str) -> impl Iterator<Item = (usize, Program)> {
    let documentation = text.lines().map(|line| {
        let line = line.trim_start();
        line.strip_prefix("///")
            .or(line.strip_prefix("//!"))
            .map_or("", |it| it.strip_prefix(' ').unwrap_or(it))
    });
    blocks(documentation).into_iter().filter_map(program)
}

/// Each block of a Markdown text that says that it is Rust, with its line.
pub(super) fn in_markdown(text: &str) -> impl Iterator<Item = (usize, Program)> {
    blocks(text.lines()).into_iter().filter(|it| it.labels.contains(&"rust")).filter_map(program)
}

/// Each block of a text in which Rust is the default, with its line.
pub(super) fn in_explanation(text: &str) -> impl Iterator<Item = (usize, Program)> {
    blocks(text.lines()).into_iter().filter_map(program)
}

struct CodeBlock<'t> {
    line: usize,
    /// The words after the opening fence.
    labels: Vec<&'t str>,
    code: Vec<&'t str>,
}

fn blocks<'t>(lines: impl Iterator<Item = &'t str>) -> Vec<CodeBlock<'t>> {
    let (mut lines, mut blocks) = ((1..).zip(lines), Vec::new());
    while let Some((line, text)) = lines.next() {
        let text = text.trim_start();
        let (fence, labels) = text.split_at(text.len() - text.trim_start_matches('`').len());
        if fence.len() >= 3 {
            let code = lines
                .by_ref()
                .map(|(_, it)| it)
                .take_while(|it| !it.trim_start().starts_with(fence));
            blocks.push(CodeBlock {
                line,
                labels: labels.split([',', ' ']).collect(),
                code: code.collect(),
            });
        }
    }
    blocks
}

fn program(block: CodeBlock<'_>) -> Option<(usize, Program)> {
    let mut edition = EDITION;
    for label in block.labels.iter().filter(|it| !HARMLESS.contains(it)) {
        let year = label.strip_prefix("edition")?;
        edition = Rust::FILES.editions.iter().find(|it| **it == year)?;
    }
    // rustdoc hides a line that starts with `# `, and compiles it all the same.
    let shown = block.code.iter().map(|line| match line.trim_start() {
        "#" => "",
        trimmed => trimmed.strip_prefix("# ").unwrap_or(line),
    });
    let code = plain(&shown.map(|line| format!("{line}\n")).join(""));
    let has_main = words(&code).tuple_windows().any(|(a, b)| a == "fn" && b == "main");
    let text = if has_main { code } else { format!("fn main() {{\n{code}}}\n") };
    (Rust::FILES.check_nesting)(&text).ok()?;
    let is_program = !block.code.is_empty() && syn::parse_file(&text).is_ok();
    is_program.then(|| (block.line, Program::new(ROOT, text, edition)))
}
