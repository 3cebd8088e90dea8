//! A variable's initialiser takes the place of its uses.
//!
//! ```text
//! let $0x = n + 1; f(x * 2);    ->  f((n + 1) * 2);
//! ```

use std::ops::Range;

use astgen_core::{Control, Failure, Gen, Promise, Trial, Verdict};
use astgen_rust::{
    Body, Source, Tag, Tagged,
    binding::interludes,
    expression::{expressions, positions},
    syntax::{name_at, unraw},
};
use quote::quote;
use syn::Expr;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        Controls,
        deletion::keeps_code_outside,
        edit::{Replacement, edited, source},
        effects::{mutable_names, without_effects},
        locals::renamed_apart,
    },
    expected_edit::ExpectedEdit,
    programs::{
        cursor_placement::{cursors, declaration_and_use},
        function_body::in_any_function,
    },
    sites::Site,
    syntax_index::{SyntaxIndex, holds, range, words},
};

pub(super) fn entry() -> Entry {
    assist("inline-local-variable")
        .except_if_explained(
            "effect",
            "the initialiser runs, moves and borrows at each use, as upstream intends",
            moves_initialiser,
        )
        .with_sites(&[Site::Local])
        .with_sources(variables())
        .with_structure(ExpectedEdit::local().removing().check())
}

fn variables() -> impl Gen<Item = Source> {
    // A variable that is declared `mut` is never inlined.
    let uses = positions().only(|position| !position.is(Tag::Place) && !position.is(Tag::Const));
    let pieces = uses.dependent(|position| {
        let values = expressions().only(|value| {
            (*value, Tag::Name).fits(position)
                || value.is(Tag::Int) && value.leaves() && position.is(Tag::Closed)
        });
        (
            values,
            interludes(),
            cursors().only(|&at_declaration| at_declaration || !position.is(Tag::Name)),
        )
    });
    in_any_function(pieces, |(position, (value, interlude, at_declaration))| {
        let (declared, used) = declaration_and_use(quote!(local), at_declaration);
        let used = position.around([&used]);
        Body::new(quote!(let #declared = #value; #interlude #used))
    })
}

/// Errors of moves and borrows.
const OWNERSHIP_ERRORS: &[&str] =
    &["E0382", "E0499", "E0502", "E0503", "E0505", "E0506", "E0507", "E0716"];

/// The variable's initialiser runs at each use once it is inlined.
fn moves_initialiser(trial: &Trial<'_>, failure: &Failure) -> Controls {
    let case = trial.case;
    let (nodes, target) = (SyntaxIndex::of_input(case), &case.request.target);
    let name = name_at(&case.program, target)?;
    let is_use =
        |place: &Range<usize>| source(case).get(place.clone()).map(unraw) == Some(unraw(name));
    keeps_code_outside(trial, is_use).then_some(())?;
    let named = nodes.locals.iter().filter(|it| words(&it.pat).iter().any(|word| word == name));
    let mut declared = named.filter(|it| {
        let block = nodes.blocks.iter().rfind(|block| holds(block, &range(it)));
        holds(&range(&it.pat), &target.range)
            || block.is_some_and(|block| holds(&(range(it).end..block.end), &target.range))
    });
    let value = &*declared.next_back()?.init.as_ref()?.expr;
    match failure.verdict {
        Verdict::BehaviourChanged => {
            without_effects(case, case, &nodes, vec![value], &mutable_names(case))
        }
        Verdict::DoesNotCompile if failure.breaks == Promise::Parses => None,
        Verdict::DoesNotCompile if failure.has_error_code(OWNERSHIP_ERRORS) => {
            Some(renamed_apart(case).map(Control::Unrelated).into_iter().collect())
        }
        // A `?` or a jump that is inlined into a closure may not compile there. rust-analyzer's
        // maintainers regard that as what the user asked for.
        Verdict::DoesNotCompile => {
            Some(vec![Control::WithoutExcuse(edited(case, without_jumps(value))?)])
        }
        _ => None,
    }
}

/// Edits that leave `value` without a `?`, an `await` or a jump out of it.
fn without_jumps(value: &Expr) -> Vec<Replacement> {
    let inside = SyntaxIndex::of_expression(value);
    let is_within = |place: &Range<usize>, is_bound: fn(&Expr) -> bool| {
        inside
            .around(place)
            .any(|it| is_bound(it) || matches!(it, Expr::Closure(_) | Expr::Async(_)))
    };
    let stays = |place: &Range<usize>, label: &Option<syn::Lifetime>| match label {
        None => {
            is_within(place, |it| matches!(it, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)))
        }
        Some(label) => words(value).concat().contains(&format!("{label}:")),
    };
    let edit = |part: &Expr| {
        let place = range(part);
        match part {
            _ if is_within(&place, |_| false) => None,
            Expr::Break(it) if stays(&place, &it.label) => None,
            Expr::Continue(it) if stays(&place, &it.label) => None,
            Expr::Try(it) => Some((range(&it.question_token), ".unwrap()".to_owned())),
            Expr::Await(_) | Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => {
                Some((place, "panic!()".to_owned()))
            }
            _ => None,
        }
    };
    inside.expressions.iter().filter_map(edit).collect()
}
