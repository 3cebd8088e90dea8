//! Each common mistake gets one compiler error, which says what to do.

use std::{fs, path::Path, process::Command};

/// A line of a user's program, and words that its error must have.
const MISTAKES: [(&str, &[&str]); 7] = [
    (r#"choices("t", [("a", Tree::default())]);"#, &["cannot hold `Tree`", "`fn() -> T`"]),
    (r#"subsets("t", [Tree::default()]);"#, &["cannot hold `Tree`"]),
    ("let t = Tree::default(); literal(1).map(move |_| t.clone());", &["cannot hold `{closure"]),
    (r#"optional("n", vec![1u8]);"#, &["`Vec<u8>` is not a generator", r#"values("name", ..)"#]),
    ("literal(2u8).and_then(|&n| 0..n);", &["Range<u8>` is not a generator"]),
    (r#"optional("n", (literal(1), [1u8, 2]));"#, &["`[u8; 2]` is not a generator"]),
    ("#[derive(Enumerate)] struct S(f32);", &["`f32` cannot be listed", "#[enumerate(with ="]),
];

/// Like a `syn` tree, `Tree` has several parts that threads cannot share.
const PRELUDE: &str = "#![allow(unused)]
use astgen_core::*;
use astgen_derive::Enumerate;
#[derive(Clone, Default)] struct Tree(std::rc::Rc<u8>, std::rc::Rc<str>, std::cell::Cell<u8>);";

#[test]
fn each_mistake_gets_one_error_with_advice() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes");
    fs::create_dir_all(folder.join("src")).unwrap();
    let dependencies = ["astgen-core", "astgen-derive"]
        .map(|name| format!("{name}.path = {:?}\n", root.join(name)))
        .concat();
    let package = "[workspace]\n[package]\nname = 'mistakes'\nedition = '2024'\n";
    fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\n{dependencies}"))
        .unwrap();
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();

    for (mistake, words) in MISTAKES {
        fs::write(folder.join("src/main.rs"), format!("{PRELUDE}\nfn main() {{ {mistake} }}"))
            .unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--offline", "--color=never", "--target-dir=target"]);
        let said = String::from_utf8(cargo.current_dir(&folder).output().unwrap().stderr).unwrap();
        assert_eq!(said.matches("error[").count(), 1, "{mistake}\n{said}");
        assert!(words.iter().all(|it| said.contains(it)), "{mistake}\n{said}");
    }
}
