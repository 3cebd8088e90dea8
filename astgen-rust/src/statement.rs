//! Statements that move, mutate, declare and leave.

use crate::Stmts;

dimension! {
    /// One or more statements, in the variables of a [`Body`](crate::Body). Tags say what they need
    /// of their function.
    pub fn statements("statement")[remark] -> Stmts {
        "let" [Defines] => { let step = n + 1; #remark let local = step * 2; }
        "let-mut" [Defines] => { let mut local = n; local += 1; }
        "let-pattern" [Defines] => { let (local, _) = pair; }
        "let-deferred" [Defines] => { let local; if flag { local = n; } else { local = 8; } }
        "let-else" [Defines, Exit] => { let Some(local) = maybe else { return }; }
        "let-try" [Defines, Try] => { let local = maybe?; }
        "let-shadowing" [Defines] => { let n = n + 5; let local = n; }
        "let-in-macro" [Defines] => { tokens! { let local = n + 1; } }
        "let-and-mutation" [Defines] => { count += 1; let local = count; }
        "let-and-break" [Defines, Loop] => { if flag { break; } let local = n; }
        "let-await" [Defines, Async] => { let local = async { n }.await; }
        "call" => { #remark observe(&n); }
        "assignment" => { count = 9; }
        "compound-assignment" => { count += 1; }
        "destructuring-assignment" => { (count, point.x) = (8, 9); }
        "field-assignment" => { point.x = 9; }
        "index-assignment" => { array[0] = 9; }
        "write-through-reference" => { *slot += 1; }
        "write-through-box" => { *boxed += 1; }
        "mutating-method" => { list.push(n); }
        "nested-mutating-method" => { point.x.clone_from(&9); }
        "mutable-borrow" => { bump(&mut count); }
        "ref-mut-pattern" => { let Point { ref mut x, .. } = point; *x = 9; }
        "mutation-in-closure" => { let mut change = || count += 1; change(); }
        "mutation-in-macro" => { same!(count += 1); }
        "mutation-in-loop" => { for element in &mut array { *element += 1; } }
        "move" => { drop(owned); }
        "format-capture" => { println!("{n} {count}"); }
        "macro-twice" => { observe(&twice!(count)); }
        "guard" => { let _guard = Noisy(n); }
        "item" => { fn helper() -> u32 { 3 } observe(&helper()); }
        "macro-definition" => { macro_rules! show { () => { observe(&n) }; } show!(); }
        "inner-loop" => { 'inner: loop { loop { break 'inner; } } }
        "inner-return" => { let early = || { if flag { return 1; } 2 }; observe(&early()); }
        "return" [Exit] => { if flag { return; } }
        "return-value" [Try] => { if flag { return Some(n); } }
        "return-in-macro" [Exit] => { same!(if flag { return; }); }
        "try" [Try] => { maybe?; }
        "try-and-return" [Try] => { if maybe? > 0 { return Some(n); } }
        "break" [Loop] => { if flag { break; } }
        "continue" [Loop] => { if flag { continue; } }
        "labelled-break" [Loop] => { for _ in 0..2 { if flag { break 'outer; } } }
        "labelled-continue" [Loop] => { for _ in 0..2 { if flag { continue 'outer; } } }
        "self-use" [SelfValue] => { observe(&self.get()); }
        "self-in-macro" [SelfField] => { println!("{}", self.base); }
        "self-type" [SelfType] => { observe(&Self::make()); }
        "generic-use" [Opaque] => { observe(&item); }
        "generic-construction" [Generic] => { observe(&T::default()); }
    }

    /// What is around `code`, which runs at least once.
    pub fn enclosures("enclosure")[code] -> Stmts {
        "none" => { #code }
        "loop" => { for _ in 0..2 { #code } }
        "branch" => { if n < 3 { #code } }
        "arm" => { match n { 3 => {} _ => { #code } } }
        "unsafe" => { unsafe { #code } }
    }

    /// Each kind of block that has `last` as its last statement.
    pub fn endings("ending")[last] -> Stmts {
        "function" => { #last }
        "for" => { for _ in 0..2 { #last } observe(&"after"); }
        "while" => { let mut rounds = 0; while rounds < 2 { rounds += 1; #last } observe(&"after"); }
        "closure" [Closed] => { let mut run = || { #last }; run(); observe(&"after"); }
        "async-block" [Closed] => { block_on(async { #last }); observe(&"after"); }
        "inner-block" => { { #last } observe(&"after"); }
        "branch" => { if n < 3 { #last } observe(&"after"); }
        "last-branch" => { if n < 3 { #last } }
        "arm" => { match n { 3 => {} _ => { #last } } observe(&"after"); }
    }
}
