//! The expressions in the braces of a format string become arguments.
//!
//! ```text
//! print!("$0{n + 1}");    ->  print!("{}", n + 1);
//! ```

use astgen_core::{Case, Verdict};
use astgen_rust::syntax::{Kind, is_word_char, lex};

use crate::{
    assist::assist_with_no_op, entry::Entry, exemptions::edit::source, syntax_index::holds,
};

pub(super) fn entry() -> Entry {
    assist_with_no_op("extract-expressions-from-format-string", |trial, failure| {
        failure.verdict == Verdict::EmptyEdit && !formats_expression(trial.case)
    })
}

/// Whether the string at the target has more in a pair of braces than a name or a position.
fn formats_expression(case: &Case) -> bool {
    let tokens = lex(source(case)).unwrap_or_default();
    let string = tokens
        .iter()
        .find(|it| it.kind == Kind::Literal && holds(&it.range(), &case.request.target.range));
    let text = string.map_or(String::new(), |it| it.text.replace("{{", ""));
    let mut arguments = text.split('{').skip(1).map(|it| it.replace("::", "-"));
    arguments.any(|it| !it.trim_start_matches(is_word_char).trim_start().starts_with(['}', ':']))
}
