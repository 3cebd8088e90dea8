//! Ways to find the place in a refactored program at which to ask for the inverse refactoring. They
//! compare texts and use none of a case's choices, so they also work on fixtures.

use astgen_core::{Case, Inverse, Program, Request, Target};
use astgen_rust::syntax::{Kind, Token, lex, names};

/// Asks for `refactoring` at the first of `words` from the line on which the text starts to differ.
pub(crate) fn at_word(
    refactoring: &'static str,
    words: &'static [&'static str],
) -> impl Fn(&Case, &Program) -> Option<Inverse> + Send + Sync {
    move |case, after| {
        let file = &case.request.target.file;
        let (old, new) = (case.program.file(file)?, after.file(file)?);
        let lines = old.split_inclusive('\n').zip(new.split_inclusive('\n'));
        let unchanged: usize =
            lines.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum();
        let from = unchanged.min(case.request.target.range.start);
        ask(refactoring, case, after, |token| {
            token.range().start >= from && words.contains(&token.text.as_str())
        })
    }
}

/// Asks for `refactoring` at the first name that the engine made up.
pub(crate) fn at_fresh_name(
    refactoring: &'static str,
) -> impl Fn(&Case, &Program) -> Option<Inverse> + Send + Sync {
    move |case, after| {
        let known = names(&case.program);
        ask(refactoring, case, after, |token| {
            token.kind == Kind::Word
                && !known.contains(token.text.as_str())
                && syn::parse_str::<syn::Ident>(&token.text).is_ok()
        })
    }
}

/// Asks for `refactoring` where the target started, for a change that leaves what is before it
/// alone.
pub(crate) fn in_place(
    refactoring: &'static str,
) -> impl Fn(&Case, &Program) -> Option<Inverse> + Send + Sync {
    move |case, after| {
        let Target { file, range, .. } = &case.request.target;
        let is_unmoved =
            case.program.file(file)?.get(..range.start) == after.file(file)?.get(..range.start);
        is_unmoved
            .then(|| Inverse::Ask(Request::new(refactoring, Target::cursor(file, range.start))))
    }
}

fn ask(
    refactoring: &str,
    case: &Case,
    after: &Program,
    wanted: impl Fn(&Token) -> bool,
) -> Option<Inverse> {
    let file = &case.request.target.file;
    let token = lex(after.file(file)?)?.into_iter().find(wanted)?;
    Some(Inverse::Ask(Request::new(refactoring, Target::cursor(file, token.range().start))))
}
