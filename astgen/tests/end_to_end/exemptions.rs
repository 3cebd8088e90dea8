//! An exemption or a weak contract excuses only the failures that it explains.

use crate::{Desk, engines::with_servers, list, text};

const SAY: &str = "fn say(n: u32) -> u32 { println!(\"said {n}\"); n }";

fn fixture(header: &str, program: &str) -> String {
    format!("// refactoring: {header}\n{program}\n{SAY}")
}

/// Each row has a refactoring, a program, and the reason why its failure is advisory or `defect`.
#[track_caller]
fn check(desk: &Desk, flags: &str, rows: &[(&str, &str, &str)]) {
    let lines = desk.check(flags, rows.iter().map(|(header, program, _)| fixture(header, program)));
    let wrong = rows.iter().zip(&lines).filter(|((.., wanted), line)| {
        let reason = line["failures"][0]["reason"].as_str().unwrap_or_default();
        line["class"] != *wanted && !(line["class"] == "advisory" && reason.contains(wanted))
    });
    let wrong: Vec<_> = wrong.map(|(row, line)| format!("{row:?}\n  {line}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[rustfmt::skip]
fn an_effect_excuses_only_what_goes_with_it() {
    let inline = "inline-local-variable";
    check(&Desk::new(), "", &[
        (inline, "fn main() { let $0v = say(1); println!(\"{}\", v + v); }", "effect"),
        (inline, "fn main() { let mut n = 1; let $0v = n + 1; n = 5; println!(\"{} {}\", v, n); }", "effect"),
        // The effect is in a branch.
        (inline, "fn main() { let $0v = if true { say(1) } else { 0 }; say(2); say(v); }", "effect"),
        (inline, "fn main() { let $0v = if false { 1 } else { return }; say(2); say(v); }", "effect"),
        ("extract-variable", "fn main() { let r = say(1) + $0if true { say(2) } else { 0 }$0; say(r); }", "effect"),
        ("inline-call", "fn f(a: u32, b: u32) -> u32 { b * 10 + a } fn main() { let mut n = 1; let r = $0f(n, if true { n += 1; n } else { 0 }); say(r); }", "effect"),
        (inline, "fn main() { let n = 1; let $0v = if n > 0 { n } else { return }; let n = 9; say(v + n); }", "defect"),
        // A name is captured, by a call that is pure, by one that is not, and beside a mutation.
        (inline, "fn two(n: u32) -> u32 { n * 2 } fn main() { let n = 1; let $0v = two(n); let n = 9; println!(\"{} {}\", v, n); }", "defect"),
        (inline, "fn main() { let n = 1; let $0v = say(n); let n = 9; println!(\"{} {}\", v + v, n); }", "defect"),
        (inline, "fn main() { let mut n = 1; n += 1; let $0v = n + 1; let f = |n: u32| v + n; println!(\"{}\", f(7)); }", "defect"),
        (inline, "fn main() { let $0v = say(1); let say = |n: u32| n; println!(\"{}\", say(v)); }", "defect"),
        ("inline-call", "fn f(a: u32, b: u32) -> u32 { b * 10 + a } fn main() { let mut n = 1; let r = $0f(n, { n = 2; n }); say(r); }", "effect"),
        ("inline-call", "fn one() -> u32 { 1 } fn f(a: u32) -> u32 { a + one() } fn main() { let one = || 9; let r = $0f(say(2)); say(r); }", "defect"),
        ("extract-variable", "fn main() { let r = say(1) + $0say(2) * 2$0; println!(\"{r}\"); }", "effect"),
        ("remove-unused-param", "fn f($0a: u32) {} fn main() { f(say(1)); }", "effect"),
    ]);
    check_edits(&[
        (inline, "fn main() { let $0v = say(1); print!(\"{}\", v); }", r"s/let v = say\(1\);//; s/, v\)/, 1)/", "defect"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_program_may_print_its_own_layout() {
    check(&Desk::new(), "", &[
        ("extract-variable", "fn main() {\n    say($01 + 2$0);\n    say(line!());\n}", "position"),
        ("extract-variable", "fn main() {\n    say($01 + 2$0);\n    say(std::panic::Location::caller().line());\n}", "position"),
        ("inline-call", "fn f(a: u32) -> u32 { a + 1 } fn main() { say($0f(1) * 2); say(column!()); }", "defect"),
        ("convert-tuple-struct-to-named-struct", "enum E {} #[derive(Debug)] $0struct S(u8); struct T; fn main() { print!(\"{:?}\", S(1)); }", "debug"),
        ("rename\n// new-name: Totals", "#[derive(Debug)] struct $0Count; fn main() { print!(\"{:>12}|\", format!(\"{:?}\", Count)); }", "printed-name"),
    ]);
    check(&Desk::new(), "--engine reference", &[
        ("encapsulate-field", "pub struct S { pub $0n: u32 }\nfn main() { say(S { n: 1 }.n); say(line!()); }", "position"),
    ]);
    check_edits(&[
        ("rewrite", "$0fn main() { say(line!()); say(7); }", r"s/^fn main/\n&/", "position"),
        ("rewrite", "$0fn main() { say(line!()); say(7); }", r"s/^fn main/\n&/; s/7/8/", "defect"),
    ]);
}

#[test]
#[rustfmt::skip]
fn two_excuses_do_not_cover_for_each_other() {
    let wrap = "wrap-return-type-in-result";
    check(&Desk::new(), "", &[
        (wrap, "fn f() -> $0u32 { if true { return 2; } 1 } fn main() { say(f()); }", "advisory"),
        // The `return` in the macro is not wrapped, whatever the error type and the callers.
        (wrap, "macro_rules! r { ($e:expr) => { $e } } fn f() -> $0u32 { if true { r!(return 2); } 1 } fn main() { say(f()); }", "defect"),
    ]);
}

/// Gives each row's fixture to an engine that makes the row's edit, so that a failure can have a
/// cause that the real engine does not have.
#[track_caller]
fn check_edits(rows: &[(&str, &str, &str, &str)]) {
    let desk = Desk::new();
    for &(header, program, edit, wanted) in rows {
        desk.write("edit.sed", edit);
        desk.tool("sed -E -i -f edit.sed \"$1\"");
        check(
            &desk,
            "--engine tool --oracles crash,compile,behaviour",
            &[(header, program, wanted)],
        );
    }
}

#[test]
#[rustfmt::skip]
fn a_name_or_a_value_excuses_only_what_goes_with_it() {
    let to_b = "rename\n// new-name: b";
    let printed = "#[derive(Debug)] struct S { $0a: u8 } fn main() { println!(\"a: {:?}\", S { a: 1 }); println!(\"7\"); }";
    let floats = "fn main() { let x = f64::NAN; $0if x < 1.0 { say(1); } else { say(2); } }";
    let drops = "struct D; impl Drop for D { fn drop(&mut self) { say(0); } } fn main() { $0let d = D; say(1); say(2); }";
    check_edits(&[
        (to_b, "fn main() { let $0a = 1; say(a); } fn f(b: u8) {}", "s/let a/let b/", "defect"),
        (to_b, printed, "s/\\{ a/{ b/g", "printed-name"),
        (to_b, printed, "s/\\{ a/{ b/g; s/7/8/", "defect"),
        (to_b, printed, "s/a:/b:/g", "defect"),
        ("invert-if", floats, r"s/ < (.*)say\(1\)(.*)say\(2\)/ >= \1say(2)\2say(1)/", "nan"),
        ("invert-if", floats, "s/ < / <= /; s/say\\(2\\)/say(3)/", "defect"),
        ("add-braces", drops, r"s/let d = D;/{ let d = D; }/", "drop-order"),
        ("add-braces", drops, r"s/say\(1\); say\(2\)/say(2); say(1)/", "defect"),
        ("replace-arith-with-wrapping", "fn main() { say(say(u32::MAX) $0+ 1); }", r"s/ \+ 1/.wrapping_add(1)/", "overflow"),
        ("replace-arith-with-wrapping", "fn main() { say(say(5) $0+ 1); panic!() }", r"s/ \+ 1/.wrapping_sub(1)/; s/panic!\(\)//", "defect"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_weak_contract_excuses_no_deleted_code_and_no_complete_result() {
    let branches = "fn main() { say(0); if say(1) > 1 $0{ say(2); say(3); } say(4); }";
    let tuple = "fn main() { let $0t = (1, 2); drop(t); }";
    check_edits(&[
        ("unwrap-block", branches, r"s/if say\(1\) > 1 //", "drops branches"),
        ("unwrap-block", branches, r"s/if say\(1\) > 1 //; s/say\(3\);//", "defect"),
        ("unwrap-block", branches, r"s/if say\(1\) > 1 //; s/say\(4\);//", "defect"),
        ("unwrap-block", branches, r"s/if say\(1\) > 1 //; s/say\(4\)/say(4, 4)/", "defect"),
        ("flip-binexpr", "fn main() { say(1) $0| say(2); }", r"s/say\(1\) \| say\(2\)/say(2) | say(1)/", "swaps operands"),
        ("flip-binexpr", "fn main() { say(1) $0| say(2); }", r"s/say\(1\) \| //", "defect"),
        ("remove-mut", "fn main() { let $0mut a = 1; a = 2; }", "s/let mut/let/", "removes `mut`"),
        ("remove-mut", "fn main() { let $0mut a = 1; say(a); }", "s/mut a/b/", "defect"),
        ("destructure-tuple-binding", tuple, r"s/let t/let (a, b)/; s/\(t\)/(\/*t*\/)/", "placeholder"),
        ("destructure-tuple-binding", tuple, r"s/let t/let (a, b, c)/; s/\(t\)/(\/*t*\/)/", "defect"),
        ("add-braces", "/* why */ fn $0main() {}", r"s/\{\}$/{ \/* why *\/ absent }/", "defect"),
        ("add-braces", "fn $0main() { say(1); }", r"s/say\(1\)/say(2); if false { todo!() }/", "defect"),
    ]);
    check(&Desk::new(), "", &[
        ("unwrap-option-return-type", "fn f() -> $0Option<()> { Some(println!(\"effect\")) } fn main() { f(); }", "defect"),
        ("unwrap-option-return-type", "fn f(a: Option<u8>) -> $0Option<u8> { a } fn main() {}", "other results"),
        ("unwrap-option-return-type", "fn f() -> $0Option<u8> { Some(1) } fn main() { f().unwrap(); }", "callers"),
        ("wrap-return-type-in-result", "fn f() -> $0u8 { 1 } fn main() {}", "error type"),
        ("replace-let-with-if-let", "fn main() { $0let a = Some(1); a.unwrap(); }", "later uses"),
        ("move-guard-to-arm-body", "fn main() { match 1 { n $0if n > 1 => { say(1); } _ => { say(2); } } }", "next arm"),
        ("extract-module", "$0fn main() {}$0", "`main`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn code_that_is_moved_on_purpose_has_to_arrive_as_it_was() {
    let (flip, lazy) = ("flip-binexpr", "replace-with-lazy-method");
    check(&Desk::new(), "", &[
        (flip, "fn main() { say(say(2) * 3 $0- say(6)); }", "swaps operands"),
        (flip, "fn main() { say(9 - say(2) $0- say(3)); }", "swaps operands"),
        (flip, "fn main() { say(20 / 3 $0* 4); }", "defect"),
        (lazy, "fn main() { say(Some(1).$0unwrap_or(say(2) + 1)); }", "is evaluated"),
        (lazy, "fn f(o: Option<u32>) -> u32 { o.$0unwrap_or(if true { return 9 } else { 2 }) + 1 } fn main() { say(f(None)); }", "defect"),
    ]);
    let eager = "replace-with-eager-method";
    let fields = "struct P { x: u32, y: u32 } fn main() { let p = $0P { y: say(1), x: say(2) }; say(p.x + p.y); }";
    let swap = r"s/(y: say\(1\)), (x: say\(2\))/\2, \1/";
    check_edits(&[
        (eager, "fn main() { say(None.$0unwrap_or_else(|| (1 + 2) * 3)); }", r"s/_else\(\|\| \(1 \+ 2\)/(1 + 2/", "defect"),
        (eager, "fn main() { say(None.$0unwrap_or_else(|| !7)); }", r"s/_else\(\|\| !/(/", "defect"),
        ("reorder-fields", fields, swap, "reorders fields"),
        ("reorder-fields", fields, &format!(r"{swap}; s/x \+/x -/"), "defect"),
        ("move-guard-to-arm-body", "fn main() { match 3 { n $0if n > 1 => { say(1); } _ => {} } }", "s/if n > 1 =>/=> if n < 1/", "defect"),
    ]);
}

/// Programs after reports of rust-analyzer's bugs, each with the engine that has the bug.
#[test]
fn reported_bugs_get_their_verdicts() {
    let (desk, servers) = with_servers("");
    let engine = |version: &str| servers.iter().find(|it| it.contains(version)).expect(version);
    let row = |name: &str| {
        std::fs::read_to_string(format!("{}/tests/reported/{name}.rs", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    for (engine, name, verdict, class) in [
        (engine("1.85").as_str(), "manual-clone-associated-bound", "does-not-compile", "defect"),
        (engine("1.85"), "let-to-if-let-and", "behaviour-changed", "defect"),
        (engine("1.85"), "arm-cond-after-statement", "behaviour-changed", "defect"),
        (engine("1.85"), "extract-var-argument-with-comma", "structure-wrong", "defect"),
        (engine("1.96"), "let-to-if-let-struct-literal", "does-not-compile", "defect"),
        (engine("1.96"), "unwrap-else-of-let", "ok", ""),
        ("rust-analyzer", "format-exprs-write", "empty-edit", "advisory"),
        ("rust-analyzer", "extract-fn-closure-in-parens-macro", "crash", "defect"),
    ] {
        let line = desk.check(&format!("--engine {engine}"), [row(name)]).remove(0);
        let found = (text(&line["verdict"]), line["class"].as_str().unwrap_or_default());
        assert_eq!(found, (verdict, class), "{name}: {:?}", list(&line["failures"]));
    }
    // The forward edit of the last is sound, so it is the inverse that is shown.
    let shown = desk.astgen("check 1.rs").stdout;
    assert!(shown.contains("// refactoring: inline-call") && !shown.contains("\n+"), "{shown}");
}

#[test]
#[rustfmt::skip]
fn a_change_between_async_and_impl_future_leaves_the_body_to_the_user() {
    let (desugar, sugar) = ("desugar-async-into-impl-future", "sugar-impl-future-into-async");
    check(&Desk::new(), "", &[
        (desugar, "$0async fn load(n: u32) -> u32 { say(n) } fn main() {}", "leaves the body"),
        (sugar, "fn load() -> impl std::future::$0Future<Output = u32> { async { say(1) } } fn main() {}", "leaves the body"),
    ]);
}

#[test]
fn an_expected_edit_asks_for_nothing_that_the_program_has_no_need_of() {
    let rows = [
        ("convert-named-struct-to-tuple-struct", "struct $0Marker {} fn main() {}"),
        ("convert-tuple-struct-to-named-struct", "enum Light { $0Off(), On(u8) } fn main() {}"),
        (
            "convert-bool-to-enum",
            "#[derive(PartialEq, Eq)] enum Bool { True, False } fn main() { let $0lit = true; }",
        ),
        ("extract-variable", "fn main() { say(if say(1) > 0 { 2 } else $0{ 3 + 4 }$0); }"),
    ];
    let lines =
        Desk::new().check("", rows.iter().map(|(header, program)| fixture(header, program)));
    assert!(lines.iter().all(|line| line["verdict"] == "ok"), "{lines:#?}");
}
