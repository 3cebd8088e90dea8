//! Makes a completed example print its values and the branches that it takes.
//!
//! Types are not known here. So each thing that could be printed has several ways to do it, and gets
//! the first that builds and leaves the lint its fixes.

use astgen_core::{Program, Target};
use itertools::{Itertools, izip};
use syn::{Block, Expr, FnArg, Item, Pat, Stmt, parse::Parser, spanned::Spanned, visit::Visit};

use super::{
    Check,
    complete::Completed,
    draft::{Draft, Guess, Statement},
    values::of_type,
};

/// A program that prints its values, with the code that the lint has fixes for.
type Observed = (Program, Vec<Target>);

/// A change to a draft that leaves its statements at their positions.
#[derive(Clone)]
enum Probe {
    /// The statement at this position gets this text.
    Replace(usize, String),
    /// This statement goes at the end.
    Append(String),
    /// It builds only for a value that must not be printed. So it ends the search, and is not kept.
    Unprintable(Box<Probe>),
}

/// For each of `examples`, the program that prints and the code that has fixes in it, if there is one.
pub(super) fn observe<E>(
    examples: &[Completed<'_>],
    check: Check<'_, E>,
) -> Result<Vec<Option<Observed>>, E> {
    let marked = examples.iter().map(|it| with_branches_marked(&it.draft)).collect_vec();
    let attempt = |tries: &[(usize, Program)]| {
        let reports =
            check(&tries.iter().map(|(at, program)| (program, examples[*at].lint)).collect_vec())?;
        let keeps = |((at, _), report): (&(usize, _), super::Report)| {
            Some(report.fixes).filter(|it| it.len() >= examples[*at].fixes.len())
        };
        Ok(izip!(tries, reports).map(keeps).collect_vec())
    };
    let kept = attempt(&marked.iter().map(Draft::program).enumerate().collect_vec())?;
    let bases = izip!(examples, marked, kept)
        .map(|(it, marked, kept)| if kept.is_some() { marked } else { it.draft.clone() })
        .collect_vec();

    let mut open = bases
        .iter()
        .enumerate()
        .flat_map(|(at, it)| probes(it).into_iter().map(move |ways| (at, ways.into_iter())))
        .enumerate()
        .collect_vec();
    let mut chosen = Vec::new();
    while !open.is_empty() {
        let mut next = Vec::new();
        open.retain_mut(|(_, (at, ways))| ways.next().map(|it| next.push((*at, it))).is_some());
        let tries = next
            .iter()
            .map(|(at, probe)| (*at, with(&bases[*at], [probe]).program()))
            .collect_vec();
        for (point, (at, probe), kept) in izip!(std::mem::take(&mut open), next, attempt(&tries)?) {
            match (kept, probe) {
                (None, _) => open.push(point),
                (_, Probe::Unprintable(_)) => {}
                (_, probe) => chosen.push((point.0, at, probe)),
            }
        }
    }
    chosen.sort_by_key(|it| it.0);
    let printing = bases.iter().enumerate().map(|(at, base)| {
        (at, with(base, chosen.iter().filter(|it| it.1 == at).map(|it| &it.2)).program())
    });
    let printing = printing.collect_vec();
    let kept = attempt(&printing)?;
    Ok(izip!(printing, kept).map(|((_, program), fixes)| Some((program, fixes?))).collect())
}

fn with<'p>(draft: &Draft, probes: impl IntoIterator<Item = &'p Probe>) -> Draft {
    let mut draft = draft.clone();
    for probe in probes {
        match probe {
            Probe::Replace(at, text) => draft.statements[*at].text.clone_from(text),
            Probe::Append(text) => {
                draft.statements.push(Statement { text: text.clone(), is_item: false })
            }
            Probe::Unprintable(inner) => draft = with(&draft, [&**inner]),
        }
    }
    draft
}

/// An iterator's `Debug` shows its adapters, which a fix may change, so its items are printed.
fn prints(value: &str) -> [String; 2] {
    [format!("{value}.take(9).collect::<Vec<_>>()"), value.to_owned()]
        .map(|it| format!("println!(\"{{:?}}\", {it});"))
}

/// For each thing that could be printed, the ways to do that.
fn probes(draft: &Draft) -> Vec<Vec<Probe>> {
    if draft.has_main() {
        return Vec::new();
    }
    let mut all = Vec::new();
    for (at, Statement { text, .. }) in draft.statements.iter().enumerate() {
        let Some(statement) = parsed(text) else { continue };
        let text_of = |range: std::ops::Range<usize>| &text[range];
        let after = |more: &str| Probe::Replace(at, format!("{text}\n{more}"));
        match &statement {
            Stmt::Local(local) if local.init.is_some() => {
                let pattern = if let Pat::Type(it) = &local.pat { &*it.pat } else { &local.pat };
                let (name, text) = match pattern {
                    Pat::Ident(it) => (it.ident.to_string(), text.clone()),
                    Pat::Wild(_) => ("shown".to_owned(), text.replacen('_', "shown", 1)),
                    _ => continue,
                };
                let [items, whole] =
                    prints(&name).map(|it| Probe::Replace(at, format!("{text}\n{it}")));
                let is_iterator =
                    Probe::Unprintable(Box::new(after(&format!("{name}.size_hint();"))));
                all.push(vec![items, is_iterator, whole]);
                if matches!(pattern, Pat::Ident(it) if it.mutability.is_some()) {
                    all.push(at_end(&name));
                }
            }
            Stmt::Expr(expression, _) if has_value(expression) => {
                let is_unit =
                    Probe::Unprintable(Box::new(Probe::Replace(at, format!("let () = {text}"))));
                let ways = prints("shown")
                    .map(|it| Probe::Replace(at, format!("let shown = {text}\n{it}")));
                all.push([is_unit].into_iter().chain(ways).collect());
            }
            Stmt::Item(Item::Fn(function)) if function.sig.asyncness.is_none() => {
                let argument = |(number, it): (usize, &FnArg)| match it {
                    FnArg::Typed(it) => of_type(text_of(it.ty.span().byte_range()), number),
                    FnArg::Receiver(_) => None,
                };
                let Some(arguments) = function
                    .sig
                    .inputs
                    .iter()
                    .enumerate()
                    .map(argument)
                    .collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                all.push(
                    prints(&format!("{}({})", function.sig.ident, arguments.join(", ")))
                        .map(Probe::Append)
                        .into(),
                );
            }
            _ => {}
        }
    }
    let variables = draft.guesses.iter().filter(|(_, it)| matches!(it, Guess::Variable(_)));
    all.extend(variables.map(|(name, _)| at_end(name)));
    all
}

/// Ways to print a variable that may have been changed.
fn at_end(name: &str) -> Vec<Probe> {
    let [items, whole] = prints(name).map(Probe::Append);
    vec![items, whole]
}

fn parsed(statement: &str) -> Option<Stmt> {
    Block::parse_within.parse_str(statement).ok()?.into_iter().next()
}

fn has_value(expression: &Expr) -> bool {
    !matches!(
        expression,
        Expr::Assign(_)
            | Expr::ForLoop(_)
            | Expr::While(_)
            | Expr::Return(_)
            | Expr::If(syn::ExprIf { else_branch: None, .. })
    )
}

/// `draft` with a line printed in each empty block.
fn with_branches_marked(draft: &Draft) -> Draft {
    struct EmptyBlocks(Vec<usize>);
    impl Visit<'_> for EmptyBlocks {
        fn visit_block(&mut self, block: &Block) {
            self.0.extend(block.stmts.is_empty().then(|| block.span().byte_range().start + 1));
            syn::visit::visit_block(self, block);
        }
    }

    let mut draft = draft.clone();
    for (at, statement) in draft.statements.iter_mut().enumerate() {
        let mut empty = EmptyBlocks(Vec::new());
        parsed(&statement.text).iter().for_each(|it| empty.visit_stmt(it));
        for (number, offset) in empty.0.into_iter().sorted().enumerate().rev() {
            statement.text.insert_str(offset, &format!(" println!(\"branch {at}.{number}\"); "));
        }
    }
    draft
}
