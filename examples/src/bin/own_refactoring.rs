//! A refactoring of our own, with its contract, cases, structure, inverse and engines. It needs no
//! rust-analyzer.
//!
//! ```text
//! a $0< b    ->  b > a
//! ```
//!
//! ```sh
//! cargo run -p astgen-examples --no-default-features --bin own_refactoring -- run mirror-comparison
//! cargo run -p astgen-examples --no-default-features --bin own_refactoring -- run mirror-comparison --engine hasty
//! ```

use std::{ops::Range, process::ExitCode};

use astgen::{
    Case, Contract, Engine, Entry, Fault, Gen, Inverse, Outcome, Program, Request, Structure,
    Target,
    rust::{
        Source, cursor, dimension, operand,
        syn::{self, BinOp, Expr, ExprBinary, parse_quote, spanned::Spanned, visit::Visit},
    },
};

const NAME: &str = "mirror-comparison";

dimension! {
    /// The comparison.
    fn operators("operator")[] -> BinOp {
        "less" => { < }
        "at-most" => { <= }
        "greater" => { > }
        "at-least" => { >= }
    }

    /// What is compared. It is written in `n`.
    fn operands("operand")[] -> Expr {
        "variable" => { n }
        "sum" => { n + 1 }
        "cast" => { n as u32 }
        "call" => { trace("call", n) }
    }
}

/// A comparison of an operand with 1, on either side, for numbers below, at and above it.
fn comparisons() -> impl Gen<Item = Source> {
    let sides = astgen::choices("side", [("left", true), ("right", false)]);
    (operators(), operands(), sides).map(|(operator, value, is_left)| {
        let (operator, value) = (cursor(operator), operand(value));
        let comparison: Expr = match is_left {
            true => parse_quote!(#value #operator 1),
            false => parse_quote!(1 #operator #value),
        };
        Source::new(parse_quote! {
            fn main() {
                for n in 0..3u32 {
                    let holds = #comparison;
                    observe(&holds);
                }
            }
        })
    })
}

/// The comparisons in `text`. Their spans give their places in it, in bytes, as a [`Target`] does.
fn comparisons_in(text: &str) -> Vec<ExprBinary> {
    struct Found(Vec<ExprBinary>);
    impl Visit<'_> for Found {
        fn visit_expr_binary(&mut self, it: &ExprBinary) {
            self.0.extend(mirrored(it.op).map(|_| it.clone()));
            syn::visit::visit_expr_binary(self, it);
        }
    }
    let mut found = Found(Vec::new());
    syn::parse_file(text).iter().for_each(|file| found.visit_file(file));
    found.0
}

fn mirrored(operator: BinOp) -> Option<&'static str> {
    match operator {
        BinOp::Lt(_) => Some(">"),
        BinOp::Le(_) => Some(">="),
        BinOp::Gt(_) => Some("<"),
        BinOp::Ge(_) => Some("<="),
        _ => None,
    }
}

fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn text_of<'a>(program: &'a Program, request: &Request) -> &'a str {
    program.file(&request.target.file).unwrap_or_default()
}

/// Swaps the operands as text.
struct Mirror {
    /// Whether it knows that `n as u32 < 1` does not parse.
    is_careful: bool,
}

impl Engine for Mirror {
    fn version(&self) -> String {
        "0.1".to_owned()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        let text = text_of(program, request);
        let is_target = |it: &ExprBinary| bytes(&it.op).contains(&request.target.range.start);
        let found = comparisons_in(text).into_iter().find(is_target);
        let Some((operator, comparison)) = found.and_then(|it| Some((mirrored(it.op)?, it))) else {
            return Ok(Outcome::NotOffered);
        };
        let (left, right) = (&text[bytes(&comparison.left)], &text[bytes(&comparison.right)]);
        let new = match *comparison.right {
            Expr::Cast(_) if self.is_careful => format!("({right}) {operator} {left}"),
            _ => format!("{right} {operator} {left}"),
        };
        let (mut edited, mut after) = (text.to_owned(), program.clone());
        edited.replace_range(bytes(&comparison), &new);
        after.set_file(&request.target.file, edited);
        Ok(Outcome::applied(after))
    }
}

/// The comparison of `after` that starts where the one at the case's target did.
fn changed(case: &Case, after: &Program) -> Option<(ExprBinary, ExprBinary)> {
    let is_target = |it: &ExprBinary| bytes(&it.op).contains(&case.request.target.range.start);
    let old = comparisons_in(text_of(&case.program, &case.request)).into_iter().find(is_target)?;
    let mut all = comparisons_in(text_of(after, &case.request)).into_iter();
    let new = all.find(|it| bytes(it).start == bytes(&old).start)?;
    Some((old, new))
}

/// The operator points the other way.
fn structure(case: &Case, after: &Program) -> Structure {
    // A result that does not parse is for the oracle `compile` to report.
    let Some((old, new)) = changed(case, after) else { return Structure::Holds };
    let operator = &text_of(after, &case.request)[bytes(&new.op)];
    match mirrored(old.op) == Some(operator) {
        true => Structure::Holds,
        false => Structure::Wrong(format!("`{operator}` is not the mirror of the operator")),
    }
}

/// Mirroring again, at the operator's new place, undoes it.
fn inverse(case: &Case, after: &Program) -> Option<Inverse> {
    let (_, new) = changed(case, after)?;
    let target = Target::cursor(&case.request.target.file, bytes(&new.op).start);
    Some(Inverse::Ask(Request::new(NAME, target)))
}

fn main() -> ExitCode {
    let refactoring = Entry::new(NAME, Contract::same_behaviour())
        .with_sources(comparisons())
        .with_structure(structure)
        .with_inverse(inverse)
        .with_engines(&["careful"]);
    astgen::main(
        astgen::registry()
            .with_refactoring(refactoring)
            .with_engine("careful", "brackets a cast", |_| Ok(Mirror { is_careful: true }))
            .with_engine("hasty", "only swaps the text", |_| Ok(Mirror { is_careful: false })),
    )
}
