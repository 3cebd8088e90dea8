//! Follows a compiler error out of the macros in which it arose.

use astgen_cargo::diagnostic::DiagnosticSpan;

/// `span`, and then each macro call that led there, from the innermost.
pub(crate) fn with_macro_calls(span: &DiagnosticSpan) -> impl Iterator<Item = &DiagnosticSpan> {
    std::iter::successors(Some(span), |it| Some(&it.expansion.as_ref()?.span))
}
