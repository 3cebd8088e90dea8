use astgen_core::{Language, Program, Reduction};
use itertools::Itertools;

use crate::{Rust, syntax::lex};

fn apply(program: &Program, cut: &Reduction) -> String {
    let mut text = program.file("main.rs").unwrap().to_owned();
    let own = cut.iter().filter(|(it, _)| it.file == "main.rs");
    for (place, new) in own.sorted_by_key(|(it, _)| (it.range.start, it.range.end)).rev() {
        text.replace_range(place.range.clone(), new);
    }
    text
}

fn tokens(text: &str) -> Option<String> {
    Some(lex(text)?.into_iter().map(|it| it.text).join(" "))
}

fn program(text: &str) -> Program {
    Program::new("main.rs", text, "2021")
}

/// Each program, and one that a single cut has to make of it.
const CUTS: [(&str, &str); 30] = [
    ("fn f() -> Vec<u8> { a; Vec::new() }", "fn f() { a; }"),
    ("fn f() { assert_eq!(g(), 1); h }", "fn f() { g(); h }"),
    ("fn f() { let S { a } = S { a: 1 }; }", "fn f() { let a = 1; }"),
    ("fn f() { g(a + b); }", "fn f() { g(b); }"),
    ("fn f() { g(&h(a)); }", "fn f() { h(a); }"),
    ("fn f() { if a < b {} }", "fn f() { if true {} }"),
    ("fn f() { let x = g(); }", "fn f() { g(); }"),
    ("fn f() { let x = a + b; x * 2; }", "fn f() { (a + b) * 2; }"),
    ("fn f() { { a; b }; }", "fn f() { a; b; }"),
    ("fn f(x: Vec<Box<u8>>) {}", "fn f(x: Box<u8>) {}"),
    ("fn f(x: &[u8], y: &[u8]) {}", "fn f(x: u32, y: u32) {}"),
    ("fn f() { let Some((a, b)) = c; }", "fn f() { let Some(_) = c; }"),
    ("fn f(a: u8, b: u8) { a + b; } fn g() { f(1, 2) }", "fn f(a: u8) { a + 2; } fn g() { f(1) }"),
    ("fn g() { let f = |a, b| a; f(1, 2); }", "fn g() { let f = |a| a; f(1); }"),
    (
        "struct S { a: u8, b: u8 } fn f() { S { a: 1, b }; }",
        "struct S { a: u8 } fn f() { S { a: 1 }; }",
    ),
    (
        "struct S(u8, u8); fn f() { let S(a, b) = S(1, 2); }",
        "struct S(u8); fn f() { let S(a) = S(1); }",
    ),
    (
        "enum E { A, B } fn f() { match e { E::A => {} E::B => {} } }",
        "enum E { A } fn f() { match e { E::A => {} } }",
    ),
    ("struct S<T>(T); fn f(s: S<u8>) {}", "struct S(u32); fn f(s: S) {}"),
    ("fn f<'a>(x: &'a u8) {}", "fn f(x: &u8) {}"),
    ("fn f<T: Copy + Send>() {}", "fn f<T: Send>() {}"),
    ("type A = u8; fn f(x: A) {}", "fn f(x: u8) {}"),
    ("use a::b as c; fn f() { c() }", "use a::b; fn f() { b() }"),
    (
        "macro_rules! m { () => {}; ($e:expr) => { $e * 2 } } fn f() { g(m!(a + b)) }",
        "fn f() { g((a + b) * 2) }",
    ),
    ("macro_rules! m { ($($t:tt)*) => { $($t)* } } m! { struct S; }", "struct S;"),
    ("mod m { pub fn g() {} } fn f() { m::g() }", "pub fn g() {} fn f() { g() }"),
    ("struct S; impl S { fn g() {} } fn f() { S::g() }", "struct S; fn g() {} fn f() { g() }"),
    ("fn f() { a; } fn main() { f(); }", "fn main() { a; }"),
    ("fn p(x: &u8) { println!(\"{x}\") } fn f() { p(&a); }", "fn f() { println!(\"{:?}\", a); }"),
    ("fn f() { 'a: for _ in x { break 'a; } }", "fn f() { for _ in x { break; } }"),
    ("#[derive(Clone, Debug)] struct S;", "#[derive(Debug)] struct S;"),
];

#[test]
fn each_sort_of_syntax_can_be_cut() {
    for (before, after) in CUTS {
        let program = program(before);
        let results =
            Rust.reductions(&program).iter().map(|it| tokens(&apply(&program, it))).collect_vec();
        assert!(
            results.contains(&tokens(after)),
            "{before}\n{}",
            results.iter().flatten().join("\n")
        );
    }
}

#[test]
fn cutting_on_and_on_ends() {
    for (before, _) in CUTS {
        let mut program = program(before);
        // The smallest cut each time takes the longest way.
        let steps = std::iter::from_fn(|| {
            let smaller = Rust
                .reductions(&program)
                .into_iter()
                .rev()
                .map(|it| self::program(&apply(&program, &it)));
            program = { smaller }.find(|it| *it != program && Rust.parses(it))?;
            Some(())
        });
        assert!(steps.take(200).count() < 200, "{before}");
    }
}

#[test]
fn a_loop_that_runs_keeps_its_way_out() {
    let program = program("fn main() { let mut i = 0; while i < 3 { i += 1; } loop { break; } }");
    for result in Rust.reductions(&program).iter().filter_map(|it| tokens(&apply(&program, it))) {
        assert!(
            !result.contains("loop { }")
                && !result.contains("i < 3 { }")
                && !result.contains("true"),
            "{result}"
        );
    }
}

#[test]
fn no_cut_runs_code_that_could_reach_a_file() {
    let results = |text| {
        let program = program(text);
        Rust.reductions(&program).iter().filter_map(|it| tokens(&apply(&program, it))).collect_vec()
    };
    let idle = results("fn f() { std::fs::remove_dir(a.join(b)); } fn main() {}");
    assert!(idle.len() > 2 && idle.iter().all(|it| it.ends_with("fn main ( ) { }")), "{idle:?}");

    let running = results("fn main() { std::fs::remove_dir(a.join(b)); c(1); } #[test] fn t() {}");
    assert!(running.contains(&tokens("fn main() { c(1); } #[test] fn t() {}").unwrap()));
    let stopped = "fn run0() { std::fs::remove_dir(a.join(b)); c(1); } fn main() {} fn t() {}";
    let reaching = running.iter().filter(|it| it.contains("fs :")).collect_vec();
    assert_eq!(reaching, [&tokens(stopped).unwrap()]);

    let twice =
        results("#[cfg(a)] fn main() {} #[cfg(b)] fn main() { fs::remove_dir(a.join(b)); }");
    assert!(!twice.is_empty() && twice.iter().all(|it| !it.contains("fs :")), "{twice:?}");
}

#[test]
fn a_name_of_the_programs_own_is_renamed_so_that_it_bars_no_cut() {
    let program = program("fn main() { let net = S { os: 1 }; println!(\"{net}\"); }");
    let results = Rust.reductions(&program).iter().map(|it| apply(&program, it)).collect_vec();
    let renamed = "fn main() { let net0 = S { os0: 1 }; println!(\"{net0}\"); }";
    assert!(results.iter().any(|it| it == renamed), "{results:?}");
}

#[test]
fn a_large_program_gets_cuts_that_seldom_work_last() {
    let results = |rest: &str| {
        let program = program(&format!(
            "fn h(x: S) {{ for l in x {{ *t.get(\"a\") += g(l.b) * 3; }} }} fn main() {{ {rest} }}"
        ));
        Rust.reductions(&program).iter().filter_map(|it| tokens(&apply(&program, it))).collect_vec()
    };
    let lifted = "fn h(x: S) { todo!() } fn main() { let v = g(2) * 3; println!(\"{v:?}\"); }";
    let large = results("h(S::new(1, 2, 3));");
    assert!(large.contains(&tokens(lifted).unwrap()));
    assert!(large.iter().any(|it| it.contains("get ( 2 )")));
    assert!(!results("h;").contains(&tokens(lifted).unwrap()));
    assert!(!results("h(std::fs::read(1, 2, 3));").contains(&tokens(lifted).unwrap()));
}

#[test]
fn files_merge_from_the_leaves_up_and_get_a_main() {
    let mut program = program("mod a;");
    program.set_file("a.rs", "mod b;");
    program.set_file("a/b/mod.rs", "fn f() {}");
    let first = Rust.merge_files(&program).unwrap();
    assert_eq!(first.iter().map(|(it, _)| it.file.as_str()).collect_vec(), ["a.rs", "a/b/mod.rs"]);

    let library = self::program("fn f() {}");
    let whole = apply(&library, &Rust.merge_files(&library).unwrap());
    assert_eq!(tokens(&whole), tokens("fn f() {} fn main() {}"));
    assert_eq!(Rust.merge_files(&self::program(&whole)), None);
    assert_eq!(Rust.merge_files(&self::program("fn f( {")), None);
}

#[test]
fn names_become_plain_and_stay_distinct() {
    let program = program(
        "struct Point { left: u8 } fn show(point: Point, x: u8) { println!(\"{point:?}\"); point.left; } fn main() {}",
    );
    assert_eq!(
        apply(&program, &Rust.renamings(&program).concat()),
        "struct S { a: u8 } fn f(y: S, x: u8) { println!(\"{y:?}\"); y.a; } fn main() {}"
    );
}
