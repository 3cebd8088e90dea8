//! Expects a new `Err`, or a new panic of the code under test. Both are weak.
//!
//! ```text
//! assert_eq!(parse("").unwrap(), 0);    ->  assert!(parse("").is_err());
//! #[test] fn divides()                  ->  #[test] #[should_panic(expected = "by zero")] fn divides()
//! ```

use syn::{
    Expr, Stmt, Token,
    punctuated::Punctuated,
    visit::{self, Visit},
};

use super::Proposal;
use crate::{
    edit::Edit,
    requirement::Requirement,
    source::{Place, Sources},
    suite::libtest::{self, Panic},
    test_code::{Function, TestCode},
};

/// For a `test` that said `failure`, though none of its assertions failed.
pub(crate) fn propose(
    sources: &Sources,
    code: &TestCode,
    test: Option<&Function>,
    failure: &str,
) -> Result<Proposal, String> {
    let Some(panic @ Panic { path, line, message }) = libtest::last_panic(failure) else {
        return Err(format!(
            "no assertion fails: {}",
            failure.lines().next().unwrap_or("it says nothing")
        ));
    };
    let holds_panic = |node: &dyn quote::ToTokens| {
        let place = sources.place_of(&node).filter(|it| sources.files[it.file].path == path);
        place.is_some_and(|it| (sources.line(it)..=sources.line(it.at(it.end))).contains(&line))
    };
    let edit = test.and_then(|test| match code.items.iter().any(|it| holds_panic(it)) {
        true if panic.is_from_unwrapping_an_error() => {
            expect_error(sources, test.body.stmts.iter().find(|it| holds_panic(it))?)
        }
        true => None,
        false => expect_panic(sources, test, message),
    });
    let edit = edit
        .ok_or_else(|| format!("no assertion fails, but it panics at {path}:{line}: {message}"))?;
    Ok(Proposal {
        strategy: "expect-failure",
        requirements: vec![Requirement::Rewrite { guard: edit.place, edit }],
        is_weak: true,
    })
}

/// Only for a statement that binds nothing, so that the rest of the test stays.
fn expect_error(sources: &Sources, statement: &Stmt) -> Option<Edit> {
    let (Stmt::Macro(_) | Stmt::Expr(Expr::MethodCall(_) | Expr::Macro(_), _)) = statement else {
        return None;
    };
    let mut unwrapped = UnwrappedReceivers(Vec::new());
    unwrapped.visit_stmt(statement);
    let [result] = &unwrapped.0[..] else { return None };
    let place = sources.place_of(statement).filter(|it| !sources.text(*it).contains('$'))?;
    Some(Edit::new(
        place,
        format!("assert!({}.is_err());", sources.text(sources.place_of(result)?)),
    ))
}

fn expect_panic(sources: &Sources, test: &Function, message: &str) -> Option<Edit> {
    let marker = sources.place_of(test.marker.as_ref()?)?;
    // In a macro's body, it would go on every test that the macro makes.
    sources.place(test.signature.ident.span()).filter(|name| {
        name.file == marker.file
            && name.start > marker.end
            && !sources.text(Place { end: name.start, ..marker }).contains('$')
    })?;
    Some(Edit::new(
        marker.at(marker.end),
        format!("{}#[should_panic(expected = {message:?})]", sources.line_break(marker)),
    ))
}

struct UnwrappedReceivers(Vec<Expr>);

impl Visit<'_> for UnwrappedReceivers {
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.0.extend((call.method == "unwrap").then(|| (*call.receiver).clone()));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|it| self.visit_expr(it));
    }
}
