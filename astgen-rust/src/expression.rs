//! Every kind of expression, and every kind of place in which one can stand. They are written in
//! the variables of a [`Body`](crate::Body).

use astgen_core::Gen;
use proc_macro2::TokenStream;
use syn::Expr;

use crate::{Dimension, Piece, Stmts, Tag, Tagged, Tags};

/// A row of [`expressions`].
pub type Expression = Piece<Expr, 0>;
/// A row of [`positions`].
pub type Position = Piece<Stmts, 1>;

dimension! {
    /// A value. Tags say what it is and what it needs of its function.
    pub fn expressions("expression")[] -> Expr {
        "sum" [Int] => { n + 1 }
        "variable" [Int] => { n }
        "literal" [Int, Const] => { 7u32 }
        "constant-sum" [Int, Const] => { LIMIT + 1 }
        "constant-call" [Int, Const, Call] => { double(3) }
        "product" [Int] => { n * 3 }
        "difference" [Int] => { 4 - n }
        "shift" [Int] => { n << 1 }
        "bit-or" [Int] => { n | 4 }
        "cast" [Int] => { flag as u32 }
        "call" [Int, Call] => { double(n) }
        "effect" [Int, Call] => { trace("value", n) }
        "mutating-call" [Int, Call] => { bump(&mut count) }
        "method-call" [Int] => { n.pow(2) }
        "turbofish" [Int] => { "7".parse::<u32>().unwrap() }
        "qualified-path" [Int, Const] => { <u32>::MIN }
        "brackets" [Int] => { (n + 1) }
        "mutable-variable" [Int, Place] => { count }
        "field" [Int, Place] => { point.x }
        "index" [Int, Place] => { array[1] }
        "overloaded-index" [Int, Place, Moves] => { list[0] }
        "dereference" [Int, Place, Moves] => { *slot }
        "box-dereference" [Int, Place, Moves] => { *boxed }
        "tuple-field" [Int] => { pair.0 }
        "literal-field" [Int] => { Point { x: n, y: 1 }.x }
        "block" [Int] => { { let inner = n + 1; inner * 2 } }
        "mutating-block" [Int] => { { count += 1; count } }
        "unsafe-block" [Int] => { unsafe { n.unchecked_add(1) } }
        "const-block" [Int, Const] => { const { 2u32 + 1 } }
        "labelled-block" [Int] => { 'block: { if flag { break 'block n; } 8u32 } }
        "if" [Int] => { if flag { n } else { 8 } }
        "constant-if" [Int, Const] => { if LIMIT > 1 { LIMIT } else { 8 } }
        "if-let" [Int] => { if let Some(some) = maybe { some } else { 8 } }
        "match" [Int] => { match n { 0 => 8, other => other } }
        "loop" [Int] => { loop { break n; } }
        "called-closure" [Int] => { (|step: u32| n + step)(1) }
        "macro" [Int] => { same!(n + 1) }
        "brace-macro" [Int] => { same! { n + 1 } }
        "format-capture" [Int] => { format!("{n}").len() as u32 }
        "try" [Int, Try] => { maybe? }
        "return" [Int, Exit] => { if flag { n } else { return } }
        "break" [Int, Loop, Breaks] => { if flag { n } else { break } }
        "continue" [Int, Loop] => { match maybe { Some(some) => some, None => continue 'outer } }
        "await" [Int, Async] => { async { n }.await }
        "self-field" [Int, SelfField] => { self.base + n }
        "self-method" [Int, SelfValue] => { self.get() }
        "associated-constant" [Int, Const, SelfType] => { Self::BASE + 1 }
        "associated-call" [Int, SelfType] => { Self::make() }
        "type-parameter" [Int, Const, Generic, Parametric] => { std::mem::size_of::<T>() as u32 }
        "const-parameter" [Int, Const, ConstGeneric, Parametric] => { N as u32 }

        "flag" [Bool] => { flag }
        "true" [Bool, Const] => { true }
        "less" [Bool] => { n < 2 }
        "equal" [Bool] => { n == 1 }
        "not" [Bool] => { !flag }
        "and" [Bool] => { flag && n < 2 }
        "or" [Bool] => { n == 0 || n == 2 }
        "bit-xor" [Bool] => { flag ^ (n > 1) }
        "predicate" [Bool] => { maybe.is_some() }
        "bool-effect" [Bool] => { trace("condition", flag) }
        "cast-comparison" [Bool] => { 1 < n as u8 }
        "float-comparison" [Bool] => { ratio >= 1.0 }
        "struct-comparison" [Bool] => { Point { x: n, y: 1 } == Point { x: 1, y: 1 } }
        "bool-if" [Bool] => { if n > 1 { false } else { flag } }
        "matches" [Bool] => { matches!(n, 0 | 2) }

        "untyped-literal" [Show, Const] => { 7 }
        "negation" [Show] => { -signed }
        "text" [Show, Const] => { "größe 🦀" }
        "move" [Show] => { owned }
        "vec" [Show] => { vec![n, 1] }
        "tuple" [Show] => { (n, flag) }
        "array" [Show, Const] => { [1u32; 2] }
        "range" [Show] => { 0..n }
        "option" [Show] => { Some(n) }
        "struct" [Show] => { Point { x: n, y: 1 } }
        "reference" [Show] => { &n }
        "mutable-reference" [Show] => { &mut count }
        "slice" [Show] => { &array[1..] }
        "borrowing-struct" [Show] => { View { viewed: &n } }
        "iterator" [Show] => { (0..n).map(|step| step + 1) }
        "assignment" [Show] => { count = 9 }
        "generic-value" [Show, Opaque] => { item.clone() }
        "named-lifetime" [Show, Lifetime] => { Some::<&'a u32>(lent) }
        "closure" [Callable] => { || n + 1 }
        "move-closure" [Callable] => { move || owned.len() }
        "constant-closure" [Callable] => { || 7 }
    }

    /// Statements that use `value` and show the result. Tags say what it must be. Put it in with
    /// [`operand`](crate::operand), unless it is a name.
    pub fn positions("position")[value] -> Stmts {
        "initialiser" [Show] => { let result = #value; observe(&result); }
        "borrowed" [Show] => { observe(&#value); }
        "statement" [Show] => { #value; }
        "annotated" [Int] => { let result: u32 = #value; observe(&result); }
        "argument" [Int] => { observe(&double(#value)); }
        "after-effect" [Int] => { observe(&(trace("first", 1) + #value)); }
        "left-operand" [Int] => { observe(&(#value * 2)); }
        "right-operand" [Int] => { observe(&(100 - #value)); }
        "left-of-less" [Int] => { observe(&(#value < 2)); }
        "left-of-shift" [Int] => { observe(&(#value << 1)); }
        "start-of-tail" [Int] => { let result = { let _unit = (); #value + 1 }; observe(&result); }
        "start-of-comparison" [Int] => { let result = { let _unit = (); #value == 1 }; observe(&result); }
        "tail" [Show] => { let result = { let _unit = (); #value }; observe(&result); }
        "negated" [Int] => { observe(&!#value); }
        "cast" [Int] => { observe(&(#value as f32)); }
        "receiver" [Int] => { observe(&#value.count_ones()); }
        "index" [Int] => { observe(&[1, 2, 3][#value as usize % 3]); }
        "range-end" [Int] => { observe(&(0..#value)); }
        "element" [Show] => { observe(&[#value]); }
        "field-value" [Int] => { observe(&Point { x: #value, y: 1 }); }
        "numbered-field-value" [Int] => { observe(&Meters { 0: #value }); }
        "assigned" [Int] => { let mut total = 1; total += #value; observe(&total); }
        "scrutinee" [Int] => { match #value { 1 => observe(&"one"), other => observe(&other) } }
        "if-let-scrutinee" [Int] => { if let 1 = #value { observe(&"one"); } }
        "let-else-scrutinee" [Int, Breaks] => { 'scope: { let 1 = #value else { break 'scope }; observe(&"one"); } }
        "arm" [Int] => { observe(&match n { 0 => #value, _ => 9 }); }
        "arm-with-binding" [Int] => { observe(&match n + 1 { n @ 1 => #value + n, _ => 9 }); }
        "branch" [Int] => { if n > 0 { observe(&#value); } else { observe(&"else"); } }
        "loop-bound" [Int] => { for step in 1..#value { observe(&step); } }
        "in-loop" [Int] => { for _ in 0..2 { observe(&#value); } }
        "break-value" [Int, Breaks] => { observe(&'value: loop { break 'value #value; }); }
        "returned" [Int, Try] => { if n > 0 { return Some(#value); } }
        "closure-body" [Int, Closed] => { let get = || #value; observe(&{ get }()); }
        "move-closure-body" [Int, Closed, Moves] => { let mut get = move |step: u32| step + #value; observe(&get(1)); }
        "repeated" [Int] => { observe(&#value); observe(&#value); }
        "array-length" [Int, Const, Closed, Parametric] => { observe(&[0u8; #value as usize]); }

        "condition" [Bool] => { if #value { observe(&"then"); } }
        "else-if-condition" [Bool] => { if n == 2 { observe(&"two"); } else if #value { observe(&"then"); } }
        "while-condition" [Bool] => { while #value { observe(&"round"); break; } }
        "guard" [Bool] => { match n { 0 | 1 if #value => observe(&"guarded"), _ => observe(&"other") } }
        "not" [Bool] => { observe(&!#value); }
        "left-of-and" [Bool] => { observe(&(#value && n != 1)); }
        "right-of-or" [Bool] => { observe(&(n == 1 || #value)); }
        "compared" [Bool] => { observe(&(#value == (n > 1))); }
        "bool-receiver" [Bool] => { observe(&#value.then_some(1)); }
        "bool-cast" [Bool] => { observe(&(#value as u8)); }
        "asserted" [Bool] => { assert!(#value || n < 3); }

        "borrowed-mutably" [Int, Place] => { bump(&mut #value); }
        "assignee" [Int, Place] => { #value = 9; }
        "compound-assignee" [Int, Place] => { #value += 1; }
        "mutated-receiver" [Int, Place] => { #value.clone_from(&9); }
        "bound-by-reference" [Int, Place] => { let ref mut bound = #value; *bound = 9; }
        "callee" [Callable] => { observe(&#value()); }
        "passed-closure" [Callable] => { observe(&None.unwrap_or_else(#value)); }

        "println" [Show] => { println!("{:?}", #value); }
        "named-format-argument" [Show] => { println!("{shown:?}", shown = #value); }
        "macro-argument" [Show] => { observe(&same!(#value)); }
        "macro-operand" [Int] => { observe(&same!(#value * 2)); }
        "macro-twice" [Int] => { observe(&twice!(#value)); }
        "macro-tokens" [Int] => { tokens! { observe(&(2 * #value)); } }
        "macro-body" [Int] => { macro_rules! body { () => { #value }; } observe(&body!()); }
        "vec-element" [Show] => { observe(&vec![#value]); }
        "format-capture" [Show, Name] => { println!("{local:?}"); }
        "format-capture-and-use" [Show, Name] => { println!("{local:?} {:?}", #value); }
        "shorthand" [Int, Name] => { struct Holder { local: u32 } observe(&Holder { local }.local); }
        "macro-name" [Show, Name] => { macro_rules! named { ($name:ident) => { $name }; } observe(&named!(#value)); }
    }

    /// An arithmetic operator that does not overflow on a large left operand.
    pub fn arithmetic_operators("operator")[] -> TokenStream {
        "add" => { + }
        "subtract" => { - }
        "multiply" => { * }
    }

    /// A lazy boolean operator.
    pub fn logical_operators("operator")[] -> TokenStream {
        "and" => { && }
        "or" => { || }
    }
}

/// The expressions that are `tag`.
pub fn expressions_of(tag: Tag) -> Dimension<Expr, 0> {
    expressions().only(|expression| expression.is(tag))
}

/// The dimension `condition`: every `bool`.
pub fn conditions() -> Dimension<Expr, 0> {
    expressions_of(Tag::Bool).named("condition")
}

/// The positions for a value that has `tags`.
pub fn positions_for(tags: &[Tag]) -> Dimension<Stmts, 1> {
    let value = Tags::of(tags);
    positions().only(|position| value.fits(position))
}

/// Every one of `positions` with every one of `expressions` that fits there.
pub fn placed(
    positions: Dimension<Stmts, 1>,
    expressions: Dimension<Expr, 0>,
) -> impl Gen<Item = (Position, Expression)> {
    positions
        .dependent(move |position| expressions.clone().only(|expression| expression.fits(position)))
}
