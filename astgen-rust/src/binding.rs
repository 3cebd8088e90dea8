//! How a variable gets its name, and what can get in the way of that name.

use astgen_core::{Table, choices};
use syn::{Expr, File, Type};

use crate::Stmts;

dimension! {
    /// Each construct that binds a `u32` to `pattern`. The pattern declares `local`, and `scope` is
    /// the code that can see it.
    pub fn bindings("binding")[pattern, scope] -> Stmts {
        "let" => { let #pattern = n + 1; #scope }
        "deferred" => { let #pattern: u32; local = n + 1; #scope }
        "shadowing" => { let local = n; let #pattern = local + 1; #scope }
        "tuple" => { let (#pattern, _) = pair; #scope }
        "field" => { let Point { x: #pattern, .. } = point; #scope }
        "shorthand" => { struct Named { local: u32 } let Named { #pattern } = Named { local: n }; #scope }
        "slice" => { let [#pattern, ..] = array; #scope }
        "at" => { if let #pattern @ 1.. = n { #scope } }
        "or" => { let (Ok(#pattern) | Err(#pattern)) = outcome; #scope }
        "arm" => { match maybe { Some(#pattern) if local < 9 => { #scope } _ => {} } }
        "let-else" => { let Some(#pattern) = Some(n) else { unreachable!() }; #scope }
        "let-chain" [Recent] => { if let Some(#pattern) = maybe && local < 9 { #scope } }
        "for" => { for #pattern in 0..n { #scope } }
        "pattern-macro" => { let tokens!(#pattern) = n + 1; #scope }
        "declaring-macro" => { macro_rules! declare { ($bound:pat) => { let $bound = n + 1; }; } declare!(#pattern); #scope }
    }

    /// Items with a function or closure whose parameter is `pattern`, and a call of it. The pattern
    /// declares `local`, and `scope` is the code that can see it.
    pub fn parameters("parameter")[pattern, scope] -> (File, Expr) {
        "function" => { fn callee(#pattern: u32, n: u32) { #scope } } { callee(n + 1, n) }
        "tuple" => { fn callee((#pattern, n): (u32, u32)) { #scope } } { callee((n + 1, n)) }
        "method" => { struct Callee; impl Callee { fn call(&self, #pattern: u32, n: u32) { #scope } } } { Callee.call(n + 1, n) }
        "trait-impl" => {
            trait Callee { fn call(local: u32, n: u32); }
            impl Callee for () { fn call(#pattern: u32, n: u32) { #scope } }
        } { <()>::call(n + 1, n) }
        "closure" => {} { (|#pattern: u32| { #scope })(n + 1) }
        "async" => { async fn callee(#pattern: u32, n: u32) { #scope } } { block_on(callee(n + 1, n)) }
        "in-macro" => { tokens! { fn callee(#pattern: u32, n: u32) { #scope } } } { callee(n + 1, n) }
    }

    /// Items and later statements that use the names which an engine is likely to invent for
    /// `value`. `Call` marks the row that needs it to be a call.
    pub fn namesakes("namesake")[value] -> (File, Stmts) {
        "none" => {} {}
        "callee" [Call] => {} { observe(&#value); }
        "invented" => { fn var_name() {} fn fun_name() {} const VAR_NAME: u8 = 1; } { var_name(); fun_name(); observe(&VAR_NAME); }
        "variable" => { fn result() {} } { crate::result(); }
    }

    /// What comes between the declaration of `local` and its use.
    pub fn interludes("interlude")[] -> Stmts {
        "none" => {}
        "operand-shadowed" => { let n = n + 10; observe(&n); }
        "inner-namesake" => { { let local = 99; observe(&local); } }
        "earlier-use" => { let _ = &local; }
    }

    /// How `value` is bound to `pattern`, with the code in its `scope`. Tags say whether its parts
    /// can be changed.
    pub fn binding_modes("mode")[pattern, ty, value, scope] -> Stmts {
        "move" => { let #pattern = #value; #scope }
        "mutable" [Mutates] => { let mut #pattern = #value; #scope }
        "annotated" => { let #pattern: #ty = #value; #scope }
        "ref" => { let ref #pattern = #value; #scope }
        "ref-mut" [Mutates] => { let ref mut #pattern = #value; #scope }
        "reference" => { let #pattern = &#value; #scope }
        "mutable-reference" [Mutates] => { let #pattern = &mut #value; #scope }
        "double-reference" => { let #pattern = &&#value; #scope }
        "nested" => { if let Some(#pattern) = Some(#value) { #scope } }
        "default-binding" => { if let Some(#pattern) = &Some(#value) { #scope } }
        "shorthand" => { struct Named { local: #ty } let Named { #pattern } = Named { local: #value }; #scope }
        "for" => { for #pattern in [#value] { #scope } }
        "closure-parameter" => { (|#pattern: #ty| { #scope })(#value); }
    }

    /// A use of `part`, a field of `local`. One row declares `x` and `_0`, the names that an engine
    /// would give to the field's own variable.
    pub fn part_uses("use")[part] -> Stmts {
        "read" => { let read = #part; observe(&(read + 1)); }
        "borrowed" => { let borrowed: &u32 = &#part; observe(borrowed); }
        "operand" => { observe(&(#part == 1)); }
        "receiver" => { observe(&#part.pow(2)); }
        "cast" => { observe(&(#part as u8)); }
        "closure" => { let get = || #part + 1; observe(&get()); }
        "namesakes" => { let (x, _0) = (8, 9); observe(&(#part + x + _0)); }
        "assigned" [Mutates] => { #part = 9; observe(&#part); }
        "compound" [Mutates] => { #part += 1; observe(&#part); }
        "borrowed-mutably" [Mutates] => { observe(&bump(&mut #part)); }
        "println" => { println!("{}", #part); }
        "macro-twice" => { observe(&twice!(#part)); }
        "macro-body" => { macro_rules! body { () => { #part }; } observe(&body!()); }
        "whole" => { observe(&local); }
    }

    /// Each way to declare a `bool` called `name`: the items and the statements that declare it,
    /// and an expression that reads it.
    pub fn flag_homes("home")[name, value] -> (File, Stmts, Expr) {
        "local" [Name] => {} { let #name = #value; } { local }
        "annotated" [Name] => {} { let #name: bool = #value; } { local }
        "assigned" [Name] => {} { let mut #name = true; local = #value; } { local }
        "compound" [Name] => {} { let mut #name = true; local &= #value; } { local }
        "field" => { struct Switch { #name: bool } } { let switch = Switch { local: #value }; } { switch.local }
        "field-shorthand" => { struct Switch { #name: bool } } { let local = #value; let switch = Switch { local }; } { switch.local }
        "field-pattern" [Name] => { struct Switch { #name: bool } } { let Switch { local } = Switch { local: #value }; } { local }
        "constant" [Const] => { const #name: bool = #value; } {} { local }
        "parameter" => { fn switch(#name: bool) -> bool { !local } } {} { switch(#value) }
    }

    /// A type, a value of it, and a field of it that is a `u32`.
    pub fn tuples("tuple")[] -> (Type, Expr, Expr) {
        "pair" => { (u32, u32) } { (n, 5u32) } { local.0 }
        "single" => { (u32,) } { (n,) } { local.0 }
        "nested" => { (u32, (u32,)) } { (5u32, (n,)) } { local.1.0 }
        "not-copy" => { (String, u32) } { (String::new(), n) } { local.1 }
    }
}

/// The dimension `new-name`, for something whose name is in lower case.
pub fn new_names() -> Table<&'static str> {
    choices(
        "new-name",
        [
            ("fresh", "renamed"),
            ("keyword", "type"),
            ("raw", "r#match"),
            ("non-ascii", "größer"),
            ("recent-keyword", "gen"),
        ],
    )
}
