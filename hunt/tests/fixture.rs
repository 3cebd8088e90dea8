//! The fixture format.

use astgen_core::{Case, Expectation, Program, Request, Target};
use astgen_hunt::{
    fixture::{self, ParseError},
    text,
};
use astgen_rust::Rust;

const FULL: &str = "\
// refactoring: rename
// new-name: größe
// edition: 2024
// expect: refuse, since it is taken
// format: 1
mod shed;
fn main() { println!(\"\\$0\"); }
//- /shed.rs
fn $0ça$0() {}
";

fn parse(text: &str) -> Result<Case, ParseError> {
    fixture::parse(text, Rust::FILES)
}

fn parse_with_warnings(text: &str) -> Result<(Case, Vec<ParseError>), ParseError> {
    fixture::parse_with_warnings(text, Rust::FILES)
}

fn render(case: &Case) -> String {
    fixture::render(case, Rust::FILES)
}

fn read(bytes: &[u8]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    text::read(file.path()).map_err(|error| error.to_string())
}

#[test]
fn every_header_is_read_and_written_back() {
    let case = parse(FULL).unwrap();
    assert_eq!(case.request.new_name.as_deref(), Some("größe"));
    assert_eq!(case.request.target, Target::new("shed.rs", 3..6));
    assert_eq!(case.program.edition(), "2024");
    assert_eq!(case.program.file("main.rs"), Some("mod shed;\nfn main() { println!(\"$0\"); }\n"));
    assert_eq!(case.expectation, Expectation::Refuse("it is taken".to_owned()));
    assert_eq!(render(&case), FULL);
}

#[test]
fn files_saved_in_other_ways_mean_the_same() {
    let wide = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FULL}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let texts = [
        format!("\u{feff}{FULL}"),
        FULL.replace('\n', "\r\n"),
        FULL.replace("// new-name: ", "//\tNew_Name :\t").replace("rename\n", "rename  \n"),
        FULL.replace("mod shed;", "\n//- /main.rs\nmod shed;"),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)])
    {
        assert_eq!(parse(&read(&bytes).unwrap()), parse(FULL));
    }
}

#[test]
fn other_comments_belong_to_the_program() {
    let case = parse(
        "// note: mine\n// refactoring: inline_call\n/// Rule: none\nfn $0f() {}\n// edition: 1\n",
    )
    .unwrap();
    assert_eq!(case.request.refactoring, "inline-call");
    assert_eq!(
        case.program.file("main.rs"),
        Some("// note: mine\n/// Rule: none\nfn f() {}\n// edition: 1\n")
    );
}

#[test]
fn a_lint_goes_with_either_spelling_of_clippy_fix() {
    let case = parse("// refactoring: clippy_fix\n// rule: unused_mut\n$0fn main() {}").unwrap();
    assert_eq!(case.request.rule.as_deref(), Some("unused_mut"));
}

#[test]
fn what_is_written_can_be_read() {
    let mut program = Program::new("my crate/lib.rs", "// addition: one\nfn f() {}\n", "2021");
    program.set_file("my crate/b.rs", format!("const LINE: &str = \"{}\";\n", "-".repeat(3000)));
    let lone = Program::new("main.rs", "// addition: one\nfn f() {}\n", "2021");
    let header_like =
        Program::new("main.rs", "// expect: a\n\n// editon: 2024\nfn f() {}\n", "2021");
    for (program, warnings) in [(program, 0), (lone, 0), (header_like, 1)] {
        let mut request = Request::new("mine", Target::cursor(program.root(), 20));
        request.offer = Some("Generate `f()`: the second".to_owned());
        let case = Case::new(program, request.with_rule("a rule").with_new_name("g"));
        let read = parse_with_warnings(&render(&case)).map(|(case, it)| (case, it.len()));
        assert_eq!(read, Ok((case, warnings)));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, message) in [
        ("// refactoring: rename\n", "", "line 1: a fixture starts with"),
        ("// new-name: größe\n", "", "line 1: `rename` needs a line `// new-name"),
        ("expect:", "expects:", "line 4: no header is named `expects`; did you mean `expect`?"),
        ("refuse, since it is taken", "fail", "line 4: `expect` is `apply` or `refuse`"),
        ("mod shed;", "// expected: apply", "line 6: no header is named `expected`; did you"),
        ("mod shed;", "// editon: 2018", "line 6: no header is named `editon`; did you mean"),
        ("expect:", "expectation:", "line 4: no header is named `expectation`; did you mean"),
        ("edition: ", "edition = ", "line 3: write it as `// edition: 2024`"),
        ("2024", "2020", "line 3: `2020` is no edition"),
        ("format: 1", "format: 2", "line 5: this astgen reads fixtures up to format 1"),
        ("format: 1", "edition: 2021", "line 5: `edition` was given on line 3"),
        ("$0ça$0", "ça", "line 1: there is no `$0`"),
        ("()", "($0)", "line 9: this is a third `$0`"),
        ("/shed.rs", "/../shed.rs", "line 8: `/../shed.rs` is not a plain path"),
        ("/shed.rs", "//tmp/shed.rs", "line 8: `//tmp/shed.rs` is not a plain path"),
        ("/shed.rs", "/main.rs", "line 8: `/main.rs` clashes"),
    ] {
        let error = parse(&FULL.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(
        read(b"// refactoring: a\n\xe9")
            .unwrap_err()
            .contains("line 2: the text is not valid UTF-8")
    );
}

#[test]
fn a_comment_that_may_be_meant_as_a_header_gets_a_warning() {
    let text = "// Copyright: 2024\n// https://example.org\n// refactoring: clippy-fix\n\
                // rul: needless_return\n// lint: x\n$0fn main() {}\n// expect: refuse\n";
    let (_, warnings) = parse_with_warnings(text).unwrap();
    let expected = [
        "line 4: no header is named `rul`, so this is a comment; did you mean `rule`?",
        "line 5: no header is named `lint`, so this is a comment; the headers are refactoring,",
        "line 7: `expect` counts only above the code",
    ];
    assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
    for (warning, expected) in warnings.iter().zip(expected) {
        assert!(warning.to_string().starts_with(expected), "{warning}");
    }
}

#[test]
fn a_licence_may_stand_above_the_header() {
    for licence in
        ["/* Licence\n * ünd /* more */\n// edition: 1\n */\n", "/* a */ /* b */\n\n", "// A: b\n"]
    {
        let case =
            parse(&format!("{licence}// refactoring: inline-call\nfn $0f() {{}}\n")).unwrap();
        assert_eq!(case.request.refactoring, "inline-call");
        assert_eq!(case.program.file("main.rs"), Some(&*format!("{licence}fn f() {{}}\n")));
    }
}
