//! The branches of `if` and `match`.

use proc_macro2::TokenStream;
use syn::Expr;

use crate::Stmts;

dimension! {
    /// A branch of type `()`, which may show `seen`.
    pub fn branches("branch")[seen, remark] -> Stmts {
        "call" => { #remark observe(&#seen); }
        "empty" => {}
        "tail" => { observe(&#seen) }
        "declaration" => { #remark let n = #seen + 20; observe(&n); }
        "mutation" => { count += #seen + 1; }
        "macro" => { println!("{}", #seen); }
        "nested-if" => { if n > 1 { observe(&#seen); } }
        "guard" => { let _guard = Noisy(#seen); }
        "multi-line-text" => { observe(&(#seen, "first
            second")); }
        "return" [Exit] => { observe(&#seen); return; }
        "try" [Try] => { observe(&(#seen + maybe?)); }
        "break" [Loop] => { observe(&#seen); break; }
        "continue" [Loop] => { observe(&#seen); continue 'outer; }
    }

    /// What follows the first branch of an `if let` on `scrutinee`. `left` is a pattern for the
    /// values that the first branch does not match.
    pub fn else_branches("else")[scrutinee, left] -> TokenStream {
        "block" => { else { observe(&"else"); } }
        "none" => {}
        "empty" => { else {} }
        "uses-outer" => { else { observe(&n); } }
        "else-if" => { else if n == 0 { observe(&"zero"); } else { observe(&"else"); } }
        "same-scrutinee" => { else if let #left = #scrutinee { observe(&"left"); } }
        "other-scrutinee" => { else if let 0 = n { observe(&"zero"); } else { observe(&"else"); } }
    }

    /// An expression that never gives a value.
    pub fn exits("exit")[] -> Expr {
        "return" [Exit] => { return }
        "return-value" [Try] => { return Some(n) }
        "block" [Exit] => { { observe(&"leaving"); return; } }
        "break" [Loop] => { break }
        "continue" [Loop] => { continue 'outer }
        "macro" [Exit] => { same!(return) }
        "conditional" [Exit] => { if n > 0 { return } else { observe(&"zero"); return } }
    }

    /// A chain of conditions, made of `binding`, which is a `let`, and `plain`, which is a `bool`.
    pub fn let_chains("chain")[binding, plain] -> TokenStream {
        "alone" => { #binding }
        "then-condition" [Recent] => { #binding && #plain }
        "after-condition" [Recent] => { #plain && #binding }
        "two-lets" [Recent] => { #binding && let 1.. = n }
    }
}
