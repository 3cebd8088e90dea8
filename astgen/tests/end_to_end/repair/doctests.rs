//! Doctests are repaired in their comments.

use super::{assert_repaired, cargo_test_passes, package, side};

#[test]
fn each_kind_of_doctest_keeps_its_margins_and_hidden_lines() {
    let library = r#"#![doc = include_str!("../README.md")]

/// ```
/// # use product::lines;
/// # let count = «1|2»;
/// let text = lines();
/// assert_eq!(text.lines().count(), count);
/// assert_eq!(text, "«uno|one»
/// «due|two»");
/// ```
///
/// ```
/// fn main() { assert!(product::lines().starts_with("«One|one»")); }
/// ```
pub fn lines() -> &'static str { "one\ntwo" }

pub mod inner {
    /// ```rust
    /// let number: u8 = product::inner::digits().parse()?;
    /// assert_eq!(number, «41|42»);
    /// # Ok::<(), std::num::ParseIntError>(())
    /// ```
    pub fn digits() -> &'static str { "42" }
}

#[test] fn unit() { assert_eq!(inner::digits().len(), «3|2»); }
"#;
    let readme = "# Use\n\n```\nassert_eq!(product::inner::digits(), \"«41|42»\");\n```\n";
    for edition in ["2015", "2024"] {
        let desk = package("");
        desk.write(
            "Cargo.toml",
            &format!("[package]\nname = 'product'\nedition = '{edition}'\nautotests = false"),
        );
        desk.write("src/lib.rs", &side(library, false));
        desk.write("README.md", &side(readme, false));
        let ran = desk.astgen("repair --apply");
        assert_repaired(&desk, "src/lib.rs", library, &ran);
        assert_repaired(&desk, "README.md", readme, &ran);
        ran.fails(0, "5 fail, 5 repaired");
        assert!(cargo_test_passes(&desk));
    }
}

#[test]
fn a_doctest_is_repaired_whether_or_not_the_unit_tests_of_its_file_can_be() {
    let doctest =
        "/// ```\n/// assert_eq!(product::n(), «1|2»);\n/// ```\npub fn n() -> u8 { 2 }\n";
    let mended = "#[test]\nfn t() {\n«|    use std::collections::BTreeSet;\n»    assert!(BTreeSet::from([n()]).contains(&2));\n}\n";
    for (unit, status) in [(mended, 0), ("#[test] fn t() { 1 + true; }\n", 1)] {
        let (desk, library) = (package(""), format!("{unit}{doctest}"));
        desk.write("src/lib.rs", &side(&library, false));
        let ran = desk.astgen("repair --apply");
        assert_repaired(&desk, "src/lib.rs", &library, &ran);
        assert_eq!(ran.status, status, "{}", ran.stderr);
    }
}
