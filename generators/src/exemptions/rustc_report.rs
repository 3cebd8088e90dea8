//! Questions about a compile error that its code cannot answer. Only this module reads rustc's
//! words, so it is the one to check when a new rustc rewords a report.

use astgen_core::CompileError;
use itertools::Itertools;

/// The error is that `main` is missing, or has a signature that it may not have.
pub(crate) fn is_about_main(error: &CompileError) -> bool {
    error.message.contains("`main`")
}

/// The error is about `!` or `()`, one of which is the type that a `todo!()` gets.
pub(crate) fn is_about_never_or_unit(error: &CompileError) -> bool {
    has_any(&error.message, &["`!`", "`()`"])
}

/// An item was declared without its value or its body. rustc has no code for this error.
pub(crate) fn is_missing_body(error: &CompileError) -> bool {
    error.message.contains("without body")
}

pub(crate) fn mentions_option(error: &CompileError) -> bool {
    error.rendered.contains("Option<")
}

/// The report says which type was expected, or mentions an `Option` or a `Result`.
pub(crate) fn mentions_return_type(error: &CompileError) -> bool {
    has_any(&error.rendered, &["Option<", "Result<", "expected"])
}

/// The report mentions a use of `From` or `Into`.
pub(crate) fn mentions_conversion(error: &CompileError) -> bool {
    has_any(&error.rendered, &["::from(", ".into()", " From<", "`From<", " Into<", "`Into<"])
}

/// The report shows a line that has a `todo!`.
pub(crate) fn shows_todo(error: &CompileError) -> bool {
    error.rendered.contains("todo!")
}

/// The report points at a `todo!`, and does not merely show its line.
pub(crate) fn underlines_todo(error: &CompileError) -> bool {
    error.rendered.lines().tuple_windows().any(|(code, marks)| {
        let mut columns = code.match_indices("todo!").map(|(at, _)| code[..at].chars().count());
        columns.any(|column| matches!(marks.chars().nth(column), Some('^' | '-')))
    })
}

fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_todo_is_underlined_only_if_the_marks_are_under_it() {
        let report = |marks: &str| {
            CompileError::new(None, String::new(), format!("1 | f(π, todo!());\n  | {marks}"))
        };
        assert!(underlines_todo(&report("     ^^^^^^^")));
        assert!(!underlines_todo(&report("  ^")) && shows_todo(&report("  ^")));
    }
}
