//! What each choice of features makes Cargo compile.

use std::process::Command;

/// Each package that `cargo tree` lists for `arguments`, as its name and its features.
fn tree(arguments: &str) -> Vec<(String, String)> {
    let output = Command::new(env!("CARGO"))
        .current_dir(astgen_xtask::root())
        .args(["tree", "--locked", "--edges=normal,build", "--prefix=none", "--format={p}|{f}"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let package = |line: &str| {
        Some((line.split_once(' ')?.0.to_owned(), line.rsplit_once('|')?.1.to_owned()))
    };
    String::from_utf8(output.stdout).unwrap().lines().filter_map(package).collect()
}

fn compiles(arguments: &str, prefix: &str) -> bool {
    tree(arguments).iter().any(|(name, _)| name.starts_with(prefix))
}

#[test]
fn only_the_feature_embedded_compiles_rust_analyzer() {
    assert!(compiles("--package=astgen", "ra_ap_"));
    for arguments in [
        "--package=astgen --no-default-features --features=arbitrary,proptest",
        "--package=astgen-core --package=astgen-derive --package=astgen-rust --all-features",
        "--package=astgen-examples --no-default-features --edges=dev",
    ] {
        for prefix in ["ra_ap_", "ra-ap-", "salsa"] {
            assert!(!compiles(arguments, prefix), "{arguments} compiles {prefix}");
        }
    }
}

#[test]
fn proptest_and_arbitrary_are_compiled_only_on_request() {
    for name in ["arbitrary", "proptest"] {
        assert!(!compiles("--package=astgen", name), "{name}");
        assert!(compiles(&format!("--package=astgen --features={name}"), name), "{name}");
    }
}

/// Cargo leaves out a test whose features are off, and says nothing.
#[test]
fn the_workspace_tests_and_lints_the_optional_features() {
    let packages = tree("--workspace --edges=dev");
    // The copy that a procedural macro uses has neither.
    let mut copies = packages.iter().filter(|(name, _)| name == "astgen-core");
    assert!(
        copies.any(|(_, it)| it.contains("arbitrary") && it.contains("proptest")),
        "{packages:?}"
    );
}
