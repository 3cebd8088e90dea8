//! Probes that put brackets, or a missing `;` or `,`, into what an engine wrote.

use std::cmp::Reverse;

use astgen_core::{Probe, Reduction, Suspect, Target};
use itertools::Itertools;
use syn::{Expr, Pat, Type, parse::Parser};

use super::wording;
use crate::syntax::{
    Kind, Token,
    edit::{Edit, touches},
    expand::trees,
    tree::{Node, Syntax, Tree},
};

/// Each is a build.
const MOST_PROBES: usize = 6;
/// The longest run of tokens and groups that is put in brackets.
const MOST_TREES: usize = 10;

/// `is_malformed` says that rustc cannot parse the result.
pub(super) fn suspects(edit: &Edit<'_>, is_malformed: bool) -> Vec<Suspect> {
    let runs = edit.after.tokens.iter().flat_map(|(file, tokens)| runs(edit, file, tokens));
    // Brackets around what is one node already change nothing.
    let runs =
        runs.filter(|it| is_malformed || !edit.after.nodes.iter().any(|node| node.place == *it));
    let runs = runs.filter(|it| is_syntax(edit.after.text(it))).sorted_by_cached_key(|it| {
        (!edit.is_copied(edit.after.tokens_in(it)), Reverse(it.range.len()))
    });
    let bracketed = runs.take(8 * MOST_PROBES).filter_map(|it| bracketed(edit, &it));
    let mut suspects = bracketed.take(MOST_PROBES).collect_vec();
    if is_malformed {
        suspects.extend(punctuated(edit).take(MOST_PROBES));
    }
    suspects
}

/// The runs of whole tokens and groups that touch the edit.
fn runs(edit: &Edit<'_>, file: &str, tokens: &[Token]) -> Vec<Target> {
    let starts = (0..tokens.len()).filter(|&at| {
        let near = &tokens[at..tokens.len().min(at + 4 * MOST_TREES)];
        let near = Target::new(file, near[0].range().start..near[near.len() - 1].range().end);
        tokens[at].kind != Kind::Close && edit.written.iter().any(|it| touches(it, &near))
    });
    let runs = starts.flat_map(|at| {
        let ends = trees(&tokens[at..]).into_iter().take(MOST_TREES).filter_map(<[Token]>::last);
        let ends = ends.filter(move |last| !std::ptr::eq(*last, &tokens[at]));
        ends.map(move |last| Target::new(file, tokens[at].range().start..last.range().end))
    });
    runs.filter(|run| edit.written.iter().any(|it| touches(it, run))).collect()
}

fn is_syntax(text: &str) -> bool {
    !matches!(syn::parse_str(text), Err(_) | Ok(Expr::Paren(_) | Expr::Tuple(_)))
        || matches!(
            syn::parse_str(text),
            Ok(Type::TraitObject(_) | Type::ImplTrait(_) | Type::Reference(_))
        )
        || matches!(Pat::parse_multi.parse_str(text), Ok(Pat::Or(_) | Pat::Ident(_)))
}

fn inserted(place: &Target, at: usize, text: &str) -> (Target, String) {
    (Target::cursor(&place.file, at), text.to_owned())
}

/// The result with `change` made, if it parses then. All of `change` lies in one file, in order.
fn changed(edit: &Edit<'_>, change: &Reduction) -> Option<astgen_core::Program> {
    let (file, mut program) = (&change.first()?.0.file, edit.after.program.clone());
    let mut text = program.file(file)?.to_owned();
    change.iter().rev().for_each(|(place, it)| text.replace_range(place.range.clone(), it));
    syn::parse_file(&text).ok()?;
    program.set_file(file, text);
    Some(program)
}

fn bracketed(edit: &Edit<'_>, run: &Target) -> Option<Suspect> {
    let change = vec![inserted(run, run.range.start, "("), inserted(run, run.range.end, ")")];
    let program = changed(edit, &change)?;
    let tree = Tree::of(&program);
    let place = Target::new(&run.file, run.range.start..run.range.end + 2);
    let node = tree.around(&place).next().filter(|it| it.place == place)?;
    let sort = match node.syntax {
        Syntax::Expression(Expr::Paren(_)) => "an expression",
        Syntax::Type(Type::Paren(_)) => "a type",
        Syntax::Pattern(Pat::Paren(_)) => "a pattern",
        _ => return None,
    };
    let parent = tree.parent(node).map(|it: &Node| wording::kind(it))?;
    let cause = format!("leaves out the brackets around {sort}");
    let mut suspect = Suspect::new(cause, Some(Probe::Result(change)));
    suspect.circumstance = format!("in {parent}");
    Some(suspect)
}

/// A `;` or a `,` more or less at either end of each stretch that the engine changed.
fn punctuated(edit: &Edit<'_>) -> impl Iterator<Item = Suspect> {
    let changes = edit.written.iter().flat_map(|place| {
        let near = Target::new(&place.file, place.range.start..place.range.end + 1);
        let marks = edit.after.tokens_in(&near).iter().filter(|it| [";", ","].contains(&&*it.text));
        let stray = marks.map(|it| {
            let change = (Target::new(&place.file, it.range()), String::new());
            (format!("leaves a stray `{}`", it.text), change)
        });
        let ends = edit.after.tokens_in(place).iter().map(|it| it.range().end);
        let missing = ends.chain([place.range.start]).cartesian_product([";", ","]);
        let missing =
            missing.map(|(at, mark)| (format!("leaves out a `{mark}`"), inserted(place, at, mark)));
        stray.chain(missing).collect_vec()
    });
    let was_unreadable = edit.after.nodes.is_empty();
    changes.take(if was_unreadable { 200 } else { 0 }).filter_map(|(cause, change)| {
        let change = vec![change];
        changed(edit, &change).map(|_| Suspect::new(cause, Some(Probe::Result(change))))
    })
}
