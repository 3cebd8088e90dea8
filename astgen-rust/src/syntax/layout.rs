//! A compact layout, by edits of the gaps between tokens. It needs no rustfmt, and no valid syntax.

use std::ops::Range;

use astgen_core::{Program, Reduction, Target};
use itertools::Itertools;

use super::{Kind, Token, lex};

const WIDTH: usize = 100;

/// Indents anew, drops blank lines, and puts a short block of one statement on one line.
pub(super) fn layout(program: &Program) -> Reduction {
    let files = program.files().flat_map(|(path, text)| {
        let tokens = lex(text).unwrap_or_default();
        gaps(text, &tokens).into_iter().map(move |(range, space)| (Target::new(path, range), space))
    });
    files.collect()
}

fn gaps(text: &str, tokens: &[Token]) -> Vec<(Range<usize>, String)> {
    let (mut edits, mut depth, mut joined_until, mut done) = (Vec::new(), 0, 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth -= usize::from(token.kind == Kind::Close);
        let gap = done..token.range().start;
        if text
            .get(gap.clone())
            .is_some_and(|space| space.trim().is_empty() && (space.contains('\n') || at == 0))
        {
            let hugs = at == 0
                || token.text == "."
                || matches!(token.text.as_str(), ")" | "]")
                || matches!(tokens[at - 1].text.as_str(), "(" | "[");
            let is_empty_block =
                at > 0 && tokens[at - 1].kind == Kind::Open && token.kind == Kind::Close;
            edits.push((
                gap.clone(),
                match gap.start < joined_until || at == 0 {
                    true if hugs || is_empty_block => String::new(),
                    true => " ".to_owned(),
                    false => {
                        let continues = token.text == "." || tokens[at - 1].text == "where";
                        format!("\n{}", "    ".repeat(depth + usize::from(continues)))
                    }
                },
            ));
        }
        if token.kind == Kind::Open {
            depth += 1;
            let group = token.span.byte_range();
            if group.start >= joined_until && fits_one_line(text, &group) {
                joined_until = group.end;
            }
        }
        done = done.max(token.range().end);
    }
    if text[done..].trim().is_empty() {
        edits.push((done..text.len(), if tokens.is_empty() { "" } else { "\n" }.to_owned()));
    }
    edits
}

fn fits_one_line(text: &str, group: &Range<usize>) -> bool {
    let inside = &text[group.clone()];
    let before = text[..group.start].rsplit('\n').next().unwrap_or_default();
    let joined = inside.split_whitespace().join(" ");
    let statements = joined.trim_end_matches(['}', ';', ' ']).matches(';').count();
    statements == 0 && !inside.contains("//") && before.len() + joined.len() <= WIDTH
}
