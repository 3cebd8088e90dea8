//! Automatic fixes: quick fixes, lints, editions and rustfmt, and the oracles for comments and `cfg`.

use itertools::Itertools;
use serde_json::Value;

use crate::{Desk, engines::with_servers, list, text};

fn fixture(refactoring: &str, rest: &str) -> String {
    format!("// refactoring: {refactoring}\n{rest}")
}

fn verdicts(lines: &[Value]) -> Vec<&str> {
    lines.iter().map(|it| text(&it["verdict"])).collect()
}

/// The quick fixes that have a table.
fn quick_fixes() -> Vec<String> {
    let registry = astgen::registry();
    let members = registry.refactoring("quick-fix").unwrap().members();
    members.iter().map(|it| it.to_string()).collect()
}

#[test]
fn a_quick_fix_is_judged_on_a_program_that_does_not_build() {
    let show = "fn show(_: &u8) {}\n";
    let fixtures = [
        fixture("quick-fix", &format!("{show}fn main() {{ let a = 1u8; show($0a); }}")),
        fixture("add-reference-here", &format!("{show}fn main() {{ let a = 1u8; show($0a); }}")),
        // The borrow checker only sees the move once the types are right.
        fixture(
            "add-reference-here",
            &format!("{show}fn main() {{ let a = vec![1]; drop(a); drop(a); show($01u8); }}"),
        ),
        fixture("remove-semicolon", "fn f() -> u8 { 1u8$0; }\nfn main() {}"),
        fixture("add-unsafe", &format!("{show}fn main() {{ let a = 1u8; show($0a); }}")),
        // Each fix answers for its own error alone.
        fixture(
            "quick-fix",
            &format!("{show}unsafe fn u() -> u8 {{ 1 }} fn main() {{ show($0u()); }}"),
        ),
        fixture(
            "quick-fix",
            "fn g(a: u8) -> u8 { a } fn main() { let _: Option<u8> = $0g(1u32); }",
        ),
        fixture("quick-fix", "fn f() -> u8 { $0return 1; } fn main() { absent(); }"),
        fixture(
            "quick-fix",
            "mod m { pub struct S; impl S { pub fn f(_: S) {} } } fn main() { m::S.$0f(); }",
        ),
    ];
    let lines = Desk::new().check("", fixtures);
    assert_eq!(
        verdicts(&lines),
        ["ok", "ok", "ok", "ok", "not-offered", "ok", "ok", "ok", "does-not-compile"],
        "{lines:#?}"
    );
}

#[test]
fn a_reproducer_of_a_quick_fix_has_one_fault_and_replays() {
    let desk = Desk::new();
    // Without its first parameter, the function would still give the same error after the fix.
    let program = "struct S; impl S { fn f(_: &Self, a: u8) -> u8 { a } } fn spare() {}\n\
                   fn main() { spare(); print!(\"{}\", $0S::f(&S, 3)$0); }";
    let header = "// break-with: function-called-as-method";
    desk.write(
        "a.rs",
        &fixture("method-call-to-assoc-func-call-fix", &format!("{header}\n{program}")),
    );
    let reduced = desk.astgen("reduce a.rs").stdout;
    assert!(reduced.contains("// expect: build") && reduced.contains(": &Self"), "{reduced}");
    assert!(!reduced.contains("break-with") && !reduced.contains("print"), "{reduced}");
    let misspelt = desk.read("a.rs").replace("called-as", "as");
    assert_eq!(
        verdicts(&desk.check("", [reduced, misspelt])),
        ["does-not-compile", "invalid-input"]
    );
}

#[test]
fn quick_fixes_are_tried_on_faults_in_the_users_files() {
    let desk = Desk::new();
    desk.write(
        "code/a.rs",
        "fn half(a: &u8) -> Option<u8> { Some(a / 2) }\nfn main() { half(&4u8); }",
    );
    desk.astgen("run quick-fix --on code --no-reduce");
    let applied = &desk.summary()["refactorings"][0]["applied_by_name"];
    assert!(applied["add-reference-here"] == 1 && applied["wrap-in-constructor"] == 1, "{applied}");
}

#[test]
fn each_quick_fix_has_a_table_that_sets_it_off() {
    let (desk, names) = (Desk::new(), quick_fixes());
    assert!(names.len() >= 37);
    desk.astgen(&format!("run {} --limit 1 --no-reduce", names.join(" ")));
    let summary = desk.summary();
    let idle = list(&summary["refactorings"]).iter().filter(|it| it["counts"]["applied"] != 1);
    assert_eq!(idle.map(|it| text(&it["refactoring"])).collect_vec(), [""; 0]);
}

#[test]
fn a_server_gives_its_quick_fixes_their_names() {
    let ((desk, servers), names) = (with_servers(""), quick_fixes());
    let newest = servers.last().unwrap();
    desk.astgen(&format!("run {} --limit 1 --no-reduce --engine {newest}", names.join(" ")));
    let summary = desk.summary();
    let idle = list(&summary["refactorings"]).iter().filter(|it| it["counts"]["applied"] != 1);
    let idle = idle.map(|it| text(&it["refactoring"])).collect_vec();
    assert!(idle.iter().all(|it| NEWER_THAN_THE_SERVERS.contains(it)), "{idle:?}");
}

const NEWER_THAN_THE_SERVERS: &[&str] =
    &["add-await", "add-deref-here", "array-length", "make-reference-mutable", "use-drop-function"];

#[test]
fn a_lint_is_set_off_by_its_own_example_in_any_spelling() {
    let desk = Desk::new();
    for spelling in ["manual-range-contains", "clippy::MANUAL_RANGE_CONTAINS"] {
        desk.astgen(&format!("run --lint {spelling} --limit 2 --no-reduce"));
        let lints = &desk.summary()["lints"];
        let applied = lints["applied"].as_object().unwrap();
        assert_eq!(applied.keys().collect_vec(), ["clippy::manual_range_contains"]);
        assert!(applied["clippy::manual_range_contains"].as_u64() > Some(5), "{lints}");
    }
    desk.astgen("run --lint manual_range_contain").fails(2, "did you mean `manual_range_contains`");
    desk.astgen("run --lint pedantic").fails(2, "a group is not one lint");
    desk.astgen("run inline-call --lint needless_bool").fails(2, "goes with clippy-fix");
    // This lint has no fix, so a green run would have tested nothing.
    assert_eq!(desk.astgen("run --lint too_many_arguments --limit 2").status, 3);
}

#[test]
fn a_search_meets_the_lints_of_exported_items() {
    let desk = Desk::new();
    for name in ["A", "B"] {
        let program = format!(
            "pub struct {name}(pub u8);\nimpl {name} {{ pub fn new() -> Self {{ Self(1) }} }}"
        );
        desk.write(&format!("code/{name}.rs"), &format!("{program}\nfn main() {{}}"));
    }
    desk.astgen("run clippy-fix --on code --jobs 1");
    assert_eq!(desk.summary()["lints"]["applied"]["clippy::new_without_default"], 2);
}

#[test]
fn a_lint_that_is_there_to_change_behaviour_is_no_defect() {
    let program =
        "$0fn main() { match \"A\".to_lowercase().as_str() { \"A\" => print!(\"1\"), _ => {} } }";
    let fixtures = [fixture("clippy-fix", &format!("// rule: match_str_case_mismatch\n{program}"))];
    let lines = Desk::new().check("", fixtures);
    assert_eq!([&lines[0]["verdict"], &lines[0]["class"]], ["behaviour-changed", "advisory"]);
}

#[test]
fn clippy_is_tested_in_a_copy_of_a_crate() {
    let desk = Desk::new();
    let library = "macro_rules! spelt { ($e:expr) => { (stringify!($e), $e) }; }\n\
                   pub fn f(a: u8) -> &'static str { spelt!(a as u8).0 }\n\
                   pub fn g() -> u8 { return 1; }\n\
                   #[test] fn t() { assert_eq!((f(1), g()), (\"a as u8\", 1)); }\n";
    desk.write("own/Cargo.toml", "[package]\nname = 'own'\nedition = '2021'\n[workspace]");
    desk.write("own/src/lib.rs", library);
    let ran = desk.astgen("run clippy-fix --on own --no-reduce");
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    let summary = desk.summary();
    assert_eq!(summary["lints"]["applied"]["clippy::needless_return"], 1);
    let defects = list(&summary["findings"]).iter().filter(|it| it["class"] == "defect");
    assert_eq!(defects.map(|it| &it["rule"]).collect_vec(), ["clippy::unnecessary_cast"]);
    assert_eq!(desk.read("own/src/lib.rs"), library);
}

#[test]
fn a_migrated_program_is_judged_under_the_next_edition() {
    let noisy = "struct N; impl Drop for N { fn drop(&mut self) { print!(\"d\") } }\n";
    let fixtures = [
        "// edition: 2015\n$0fn main() { let async = 1; print!(\"{}\", async); }".to_owned(),
        "// edition: 2015\n$0fn f() {} mod m { use {f, std::cmp}; } fn main() {}".to_owned(),
        format!("$0{noisy}fn f() -> usize {{ let _a = N; size_of_val(&N) }}\nfn main() {{ f(); }}"),
        "// edition: 2024\n$0fn main() {}".to_owned(),
    ];
    let lines = Desk::new().check("", fixtures.map(|it| fixture("edition-migration", &it)));
    assert_eq!(verdicts(&lines), ["ok", "does-not-compile", "ok", "not-offered"], "{lines:#?}");
}

#[test]
fn most_changes_of_an_edition_are_migrated_soundly() {
    let desk = Desk::new();
    desk.astgen("run edition-migration --limit 12 --no-reduce");
    let row = &desk.summary()["refactorings"][0];
    assert!(row["verdicts"]["ok"].as_u64() > Some(12) && row["counts"]["invalid"] == 0, "{row}");
}

#[test]
fn a_formatter_has_to_leave_its_own_result_alone() {
    let desk = Desk::new();
    let program = || [fixture("format", "$0fn main(){print!( \"a\" )}")];
    assert_eq!(desk.check("", program())[0]["verdict"], "ok");
    desk.tool("echo >> \"$1\"");
    assert_eq!(desk.check("--engine tool", program())[0]["verdict"], "not-idempotent");
}

#[test]
fn rustfmt_takes_its_options_from_the_rule_and_not_from_the_folder() {
    let desk = Desk::new();
    desk.write("rustfmt.toml", "hard_tabs = true");
    let program = "$0fn main() {\n    print!(\"a\");\n}\n";
    let fixtures =
        ["", "// rule: hard_tabs = true\n"].map(|it| fixture("format", &[it, program].concat()));
    assert_eq!(verdicts(&desk.check("", fixtures)), ["not-offered", "ok"]);
    desk.write("typo.rs", &fixture("format", &format!("// rule: hard_tab=true\n{program}")));
    assert_eq!(desk.astgen("check typo.rs").status, 2);
}

#[test]
fn any_engine_answers_for_comments_and_for_code_that_is_switched_off() {
    let desk = Desk::new();
    desk.tool("sed -i 's/41/42/; s,/. why ./,,' \"$1\"");
    let fixtures = [
        "$0fn main() { print!(\"{}\", 1 /* why */ + 2); }",
        "$0fn main() { #[cfg(feature = \"more\")] print!(\"41\"); }",
        "$0fn main() { #[cfg(feature = \"more\")] let _: [u8; 41] = [0; 40 + 1]; }",
        // The input does not build under that setting either.
        "$0fn main() { #[cfg(feature = \"more\")] missing(41); }",
    ];
    let lines = desk.check("--engine tool --minicore", fixtures.map(|it| fixture("rewrite", it)));
    assert_eq!(verdicts(&lines), ["comment-lost", "behaviour-changed", "does-not-compile", "ok"]);
    assert!(text(&lines[1]["detail"]).contains("cfg(feature = \"more\")"), "{}", lines[1]);
}
