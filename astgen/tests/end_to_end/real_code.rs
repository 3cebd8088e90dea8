//! `--on`.

use std::{collections::BTreeMap, fs, path::PathBuf};

use itertools::Itertools;

use crate::{Desk, engines::with_servers, list, text};

#[test]
fn files_that_stand_alone_are_tested_or_set_aside() {
    let desk = Desk::new();
    let program = "// A comment.\nfn sum(a: u32, b: u32) -> u32 { a + b }\nfn spare() {}\nfn main() {\n    print!(\"größe\");\n    let n = sum(1, 2) * 3;\n    print!(\"{n}\");\n}\n";
    desk.write("code/plain.rs", program);
    desk.write("code/deep/windows.rs", &format!("\u{feff}{}", program.replace('\n', "\r\n")));
    desk.write("code/recent.rs", "fn main() { if let Some(a) = Some(1) && a > 0 {} }");
    desk.write("code/broken.rs", "fn main() { 1 + true; }");
    desk.write("code/random.rs", "fn main() { print!(\"{}\", std::process::id()); }");

    let ran = desk.astgen("run inline-call rename --on code");
    assert!(
        ran.status == 1 && ran.stdout.contains("1 invalid, 1 not deterministic"),
        "{}",
        ran.stdout
    );
    let summary = desk.json("astgen.out/summary.json");
    let applied = list(&summary["refactorings"]).iter().map(|row| &row["counts"]["applied"]);
    assert_eq!(applied.collect_vec(), [2, 11]);
    let finding = &summary["findings"][0];
    assert!(finding["verdict"] == "behaviour-changed" && finding["cases"] == 2, "{finding:#}");
    assert!(text(&finding["causes"][0]["choices"][0]).ends_with(".rs:6:13"));
    let reproducer =
        fs::read_to_string(desk.path("astgen.out").join(text(&finding["reproducer"]))).unwrap();
    assert!(!reproducer.contains("spare"), "{reproducer}");

    desk.astgen("run invert-if --on code/plain.rs").fails(2, "no place for invert-if");
    desk.astgen("run rename --on code/broken.rs").fails(2, "E0277");
    desk.astgen("run rename --on nowhere").fails(2, "cannot read nowhere");
    desk.write("code/plain.rs", "fn main() { let changed = 1; }");
    desk.astgen("run inline-call rename --on code --resume").fails(2, "another");
}

/// A workspace whose library needs its build script, a proc macro, and a crate outside it.
fn write_workspace(desk: &Desk) {
    let package =
        |name: &str, rest: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    desk.write("outside/Cargo.toml", &package("outside", ""));
    desk.write("outside/src/lib.rs", "pub const ONE: u32 = 1;");
    desk.write("shop/Cargo.toml", "[workspace]\nmembers = ['till', 'macros']\nresolver = '2'");
    desk.write("shop/macros/Cargo.toml", &package("macros", "[lib]\nproc-macro = true"));
    desk.write(
        "shop/macros/src/lib.rs",
        "#[proc_macro] pub fn rate(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"3u32\".parse().unwrap() }",
    );
    desk.write(
        "shop/till/Cargo.toml",
        &package(
            "till",
            "[dependencies]\nmacros.path = '../macros'\noutside.path = '../../outside'",
        ),
    );
    desk.write(
        "shop/till/build.rs",
        "fn main() { std::fs::write(std::env::var(\"OUT_DIR\").unwrap() + \"/fee.rs\", \"const FEE: u32 = 2;\").unwrap(); }",
    );
    desk.write(
        "shop/till/src/lib.rs",
        "#![deny(warnings)]\n//! A till.\nmod spare;\npub use spare::Unrelated;\ninclude!(concat!(env!(\"OUT_DIR\"), \"/fee.rs\"));\n\
         fn sum(a: u32, b: u32) -> u32 { a + b }\n\
         pub fn total() -> u32 {\n    let (one, fee, rate) = (outside::ONE, FEE, macros::rate!());\n    sum(one, fee) * rate\n}\n\
         #[test] fn adds_up() { assert_eq!(total(), 9); }\n",
    );
    desk.write(
        "shop/till/src/spare.rs",
        "pub struct Unrelated;\nimpl Unrelated { pub fn idle(&self) {} }\n",
    );
}

fn tree(desk: &Desk) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = ["shop", "outside"]
        .into_iter()
        .flat_map(|it| walkdir::WalkDir::new(desk.path(it)))
        .flatten();
    entries.map(|it| (it.path().to_owned(), fs::read(it.path()).unwrap_or_default())).collect()
}

#[test]
fn a_crate_is_judged_by_its_tests_in_a_copy() {
    let desk = Desk::new();
    write_workspace(&desk);
    let before = tree(&desk);
    let ran = desk.astgen("run inline-call --on shop/till --where site=till/src/lib.rs:9:5");
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    let summary = desk.json("astgen.out/summary.json");
    let finding = &summary["findings"][0];
    assert!(
        finding["verdict"] == "behaviour-changed"
            && text(&finding["detail"]).contains("adds_up fails"),
        "{finding:#}"
    );
    let reproducer =
        fs::read_to_string(desk.path("astgen.out").join(text(&finding["reproducer"]))).unwrap();
    assert!(!reproducer.contains("Unrelated") && !reproducer.contains("A till"), "{reproducer}");

    let replay = text(&finding["replay"]).trim_start_matches("astgen ");
    assert!(desk.astgen(replay).stdout.contains("behaviour-changed (defect)"));
    desk.astgen(replay.split(" --on").next().unwrap()).fails(2, "give --on");
    assert_eq!(tree(&desk), before);

    desk.write("outside/src/lib.rs", "pub const ONE: u32 = 2;");
    desk.astgen("run inline-call --on shop").fails(2, "its tests do not pass:\nadds_up fails");
}

#[test]
fn engines_see_build_scripts_and_proc_macros() {
    let (desk, servers) = with_servers("");
    write_workspace(&desk);
    let before = tree(&desk);
    // The new function's parameters get their types from those two.
    for engine in ["rust-analyzer", servers.last().unwrap()] {
        let ran = desk.astgen(&format!("run extract-function --on shop --where site=till/src/lib.rs:9:5-9:25 --engine {engine} --oracles compile,behaviour"));
        let verdicts = &desk.json("astgen.out/summary.json")["refactorings"][0]["verdicts"];
        assert!(ran.status == 0 && verdicts["ok"] == 1, "{engine}: {}{}", ran.stdout, ran.stderr);
    }
    assert_eq!(tree(&desk), before);
}
