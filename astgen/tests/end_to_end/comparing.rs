//! `ok` means that the result was compared with the input.

use itertools::Itertools;

use crate::{Desk, PRINT, Ran, SPOIL, text};

/// The verdict on each of `programs` once they are spoilt.
fn verdicts<const N: usize>(script: &str, programs: [&str; N]) -> Vec<String> {
    let desk = Desk::new();
    desk.tool(script);
    let fixtures = programs.map(|it| format!("// refactoring: rewrite\n$0{it}"));
    let lines = desk.check("--engine tool --minicore", fixtures);
    lines.iter().map(|it| text(&it["verdict"]).to_owned()).collect()
}

#[test]
fn an_input_that_reaches_a_limit_is_inconclusive() {
    let programs = [
        "fn main() { for i in 0..200_000 { println!(\"line {}\", i + 41); } }",
        "fn main() { print!(\"41\"); loop { std::hint::black_box(0); } }",
        "fn main() { print!(\"{}\", vec![1u8; 8 << 30].len() + 41); }",
        "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 41 } fn main() { f(0); }",
        "fn main() {} #[test] fn t() { loop { std::hint::black_box(41); } }",
    ];
    assert_eq!(verdicts(SPOIL, programs), ["inconclusive"; 5]);
}

#[test]
fn what_could_not_be_judged_is_counted_and_fails_a_check() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    let flood = "\"long\".repeat(1 << 20)";
    let ran = desk.astgen(desk.programs(PRINT, &[("sound", "1"), ("flood", flood)]));
    assert!(ran.status == 0 && ran.stdout.contains("inconclusive cases"), "{}", ran.stdout);
    assert_eq!(desk.summary()["counts"]["inconclusive"], 1);
    desk.astgen(desk.programs(PRINT, &[("flood", flood)])).fails(3, "nothing was tested");

    desk.write("a.rs", &format!("// refactoring: rewrite\n$0{}", PRINT.replace("#x", flood)));
    let ran = desk.astgen("check a.rs --engine tool");
    assert!(ran.status == 3 && ran.stdout.starts_with("a.rs: inconclusive: "), "{}", ran.stdout);
}

#[test]
fn a_result_that_crashes_rustc_fails_the_run() {
    let desk = Desk::new();
    let [open, close] = ["(", ")"].map(|it| it.repeat(1900));
    desk.write("deep.rs", &format!("fn main() {{ let _: u8 = {open}\"text\"{close}; }}"));
    desk.tool("grep -q 41 \"$1\" && cp deep.rs \"$1\"; echo >> \"$1\"");
    desk.astgen(desk.programs(PRINT, &[("a", "1"), ("b", "41")])).fails(3, "could not be judged");
    assert_eq!(desk.summary()["findings"][0]["verdict"], "inconclusive");
}

#[test]
fn a_build_that_was_killed_is_not_cached() {
    for (program, fault) in [("cc", "kill -KILL $$"), ("cc", "exit 1"), ("rustc", "kill -KILL $$")]
    {
        let desk = Desk::new();
        desk.tool(SPOIL);
        let run = desk.programs(PRINT, &[("good", "1"), ("bad", "41")]);
        let real = format!("PATH=${{PATH#*:}} exec {program} \"$@\"");
        let path =
            desk.shadow(program, &format!("grep -rqs --include=*.rs '42)' . && {fault}\n{real}"));
        let mut faulty = desk.command(run);
        faulty
            .env("PATH", path)
            .envs((program == "rustc").then(|| ("RUSTC", desk.path("bin/rustc"))));
        assert_eq!(Ran::of(&mut faulty).status, 3, "{program}: {fault}");
        assert_eq!(desk.astgen(run).status, 1);
        assert_eq!(desk.summary()["findings"][0]["verdict"], "behaviour-changed");
    }
}

#[test]
fn output_is_compared_as_bytes() {
    let write = |bytes| {
        format!(
            "use std::io::Write; fn main() {{ std::io::stdout().write_all({bytes}).unwrap(); }}"
        )
    };
    let programs = ["&[141]", "&[b'a', 10, 0xc3, 141 + 100]", "&[255, 7]"].map(write);
    let changed = "behaviour-changed";
    assert_eq!(verdicts(SPOIL, programs.each_ref().map(String::as_str)), [changed, changed, "ok"]);
    // Neither a line end nor its absence is lost in the comparison.
    let script = r#"sed -i 's/a\\r/a/; s/println!("b/print!("b/' "$1""#;
    let programs = ["fn main() { println!(\"a\\r\"); }", "fn main() { println!(\"b\"); }"];
    assert_eq!(verdicts(script, programs), [changed; 2]);
}

#[test]
fn a_programs_tests_are_run() {
    let programs = [
        "fn n() -> u8 { 41 } fn main() {} #[test] fn t() { assert_eq!(n(), 40 + 1); }",
        "fn main() {} #[cfg(test)] mod tests { #[test] fn t() { println!(\"41\"); } }",
        "fn main() {} #[test] #[should_panic] fn t() { assert_eq!(41, 40 + 2); }",
        "macro_rules! m { ($a:meta) => { #[$a] fn t() { assert_eq!(41, 40 + 1); } } } m!(test); fn main() {}",
        "fn main() {} #[cfg(test)] const A: [u8; 41] = [0; 40 + 1];",
        "fn main() {} #[test] fn t41() { assert_eq!(1, 1); }",
    ];
    let changed = "behaviour-changed";
    assert_eq!(
        verdicts(SPOIL, programs),
        [changed, changed, changed, changed, "does-not-compile", "ok"]
    );
}

#[test]
fn each_program_has_a_folder_of_its_own() {
    let desk = Desk::new();
    desk.tool("sed -i /cut/d \"$1\"; echo '// seen' >> \"$1\"");
    for path in ["\"data\"", "std::env::temp_dir().join(\"astgen-test-data\")"] {
        let template = format!(
            "fn main() {{\n std::fs::write({path}, \"x\").unwrap(); // #x\n println!(\"{{:?}}\", std::fs::read({path}).ok());\n}}\n"
        );
        let run = desk.programs(&template, &[("keep", "keep"), ("cut", "cut")]);
        assert_eq!(desk.astgen(&format!("{run} --oracles compile,behaviour")).status, 1, "{path}");
        let verdicts = &desk.summary()["refactorings"][0]["verdicts"];
        assert_eq!(
            verdicts.as_object().unwrap().keys().sorted().collect_vec(),
            ["behaviour-changed", "ok"]
        );
    }
}
