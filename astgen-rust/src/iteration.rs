//! Loops.

use proc_macro2::TokenStream;
use syn::{Expr, Pat};

use crate::Stmts;

dimension! {
    /// What a `for` runs over, its pattern, and a `u32` computed from what the pattern binds.
    pub fn iterables("iterable")[] -> (Expr, Pat, Expr) {
        "range" => { 0..n } { step } { step }
        "array" => { [n, 1] } { step } { step }
        "borrowed" => { &list } { step } { *step }
        "borrowed-mutably" => { &mut list } { step } { bump(step) }
        "iterator" => { list.iter() } { &step } { step }
        "reference-variable" => { *&array.as_slice() } { step } { *step }
        "adaptor" => { (0..n).rev() } { step } { step }
        "tuples" => { array.into_iter().enumerate() } { (_, step) } { step }
        "or-pattern" => { [outcome].into_iter() } { Ok(step) | Err(step) } { step }
        "mutable-binding" => { 0..n } { mut step } { bump(&mut step) }
        "option" => { maybe } { step } { step }
        "macro" => { vec![n, 1] } { step } { step }
        "effect" => { trace("iterable", 0..n) } { step } { step }
    }

    /// A range of integers.
    pub fn ranges("range")[] -> Expr {
        "exclusive" => { 0..n }
        "inclusive" => { 0..=n }
        "computed" => { n / 2..n | 2 }
        "effect" => { 0..trace("bound", n) }
        "changing-bound" => { 0..count }
        "to-the-maximum" => { u32::MAX - n..=u32::MAX }
        "stepped" => { (0..n * 2).step_by(2) }
        "reversed" => { (0..n).rev() }
        "bracketed" => { (0..n) }
    }

    /// The body of a loop called `'this`, which may show `seen`.
    pub fn loop_bodies("body")[seen, remark] -> Stmts {
        "call" => { #remark observe(&#seen); }
        "tail" => { observe(&#seen) }
        "empty" => {}
        "mutation" => { count = count.saturating_sub(1); observe(&#seen); }
        "shadowing" => { observe(&#seen); let step = 9; observe(&step); }
        "break" [Jumps] => { if #seen == 1 { break; } observe(&n); }
        "continue" [Jumps] => { if #seen == 0 { continue; } observe(&n); }
        "continue-in-arm" [Jumps] => { match #seen { 0 => continue, other => observe(&other) } }
        "continue-in-macro" [Jumps] => { same!(if #seen == 0 { continue; }); observe(&n); }
        "inner-loop" => { for inner in 0..2 { if inner == 0 { continue; } observe(&#seen); } }
        "labelled-continue" [Name] => { for _ in 0..2 { observe(&#seen); continue 'this; } }
        "labelled-break" [Name] => { for _ in 0..2 { observe(&#seen); break 'this; } }
        "return" [Exit] => { if #seen == 1 { return; } }
        "try" [Try] => { observe(&#seen.checked_sub(1)?); }
    }

    /// A label, used and shadowed. `declared` is where it is declared.
    pub fn label_uses("use")[declared] -> Stmts {
        "break" => { #declared: loop { loop { break 'this; } } }
        "continue" => { #declared: for step in 0..n { for _ in 0..2 { observe(&step); continue 'this; } } }
        "value" => { observe(&#declared: loop { break 'this n; }); }
        "block" => { #declared: { if flag { break 'this; } observe(&n); } }
        "shadowed" => { #declared: for _ in 0..2 { 'this: loop { break 'this; } observe(&n); break 'this; } }
        "macro-argument" => { #declared: loop { same!(break 'this); } }
        "macro-body" => { #declared: loop { macro_rules! leave { () => { break 'this }; } leave!(); } }
        "macro-lifetime" => { macro_rules! leave { ($label:lifetime) => { break $label }; } #declared: loop { leave!('this); } }
    }

    /// The label of a loop, or none. The row with a label has the tag `Name`.
    pub fn labels("label")[] -> TokenStream {
        "none" => {}
        "labelled" [Name] => { 'this: }
    }
}
