use astgen_core::Target;

use super::*;

fn case(refactoring: &str, marked: &str) -> Case {
    let (start, plain) = (marked.find("$0").unwrap(), marked.replace("$0", ""));
    let end = marked.rfind("$0").filter(|it| *it > start).map_or(start, |it| it - 2);
    Case::new(
        Program::new("main.rs", plain, "2021"),
        Request::new(refactoring, Target::new("main.rs", start..end)),
    )
}

fn test_of(case: &Case, after: &str) -> Result<String, String> {
    upstream_test("sample", case, Some(&Program::new("main.rs", after, "2021")), None)
}

#[test]
fn the_expected_text_has_the_tab_stops_that_the_suite_compares() {
    let case = case("extract-variable", "fn main() {\n    $01 + 1$0;\n}\n");
    let test = test_of(&case, "fn main() {\n    let var_name = 1 + 1;\n}\n").unwrap();
    assert!(test.contains("let $0var_name = 1 + 1;") && test.contains("$01 + 1$0;"), "{test}");
}

#[test]
fn it_asks_for_the_parts_of_minicore_that_the_program_names() {
    let case = case(
        "add-explicit-type",
        "fn main() {\n    let $0x = Some(std::ops::RangeFull);\n    ..;\n}\n",
    );
    let after = "fn main() {\n    let x: Option<std::ops::RangeFull> = Some(std::ops::RangeFull);\n    ..;\n}\n";
    let test = test_of(&case, after).unwrap();
    assert!(test.contains("//- minicore: builtin_impls, copy, option, range\n"), "{test}");
}

#[test]
fn there_is_no_test_where_the_suite_would_show_something_else() {
    let with_std = case("extract-variable", "fn main() {\n    $0String::new()$0;\n}\n");
    assert_eq!(
        test_of(&with_std, "fn main() {\n    let new = String::new();\n}\n").unwrap_err(),
        NEEDS_STD
    );

    let plain = case("extract-variable", "fn main() {\n    $01 + 1$0;\n}\n");
    assert!(test_of(&plain, "fn main() {}\n").unwrap_err().contains("another way"));
    assert!(upstream_test("sample", &plain, None, Some("here.rs:1")).is_err());
    assert!(upstream_test("sample", &plain, None, None).unwrap_err().contains("can only expect"));
}

#[test]
fn a_rename_gets_a_cursor_and_the_helper_of_renames() {
    let mut case = case("rename", "fn $0f$0() {}\n");
    case.request.new_name = Some("g".to_owned());
    let test = test_of(&case, "fn g() {}\n").unwrap();
    assert!(test.contains("check(\n        \"g\"") && test.contains("fn $0f() {}"), "{test}");
}

#[test]
fn every_flag_is_one_that_minicore_has() {
    let all = minicore::FLAGS.iter().map(|it| it.0).chain(minicore::UNNAMED);
    let available =
        ra_ap_test_utils::MiniCore::available_flags(ra_ap_test_utils::MiniCore::RAW_SOURCE)
            .collect_vec();
    assert_eq!(all.filter(|it| !available.contains(it)).collect_vec(), [""; 0]);
}
