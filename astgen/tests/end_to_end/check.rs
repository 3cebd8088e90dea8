use std::{fs, path::Path};

use serde_json::Value;

use crate::{Desk, list, text};

/// The name, the text, the embedded engine's verdict and the error code of each stored fixture.
fn fixtures() -> Vec<[String; 4]> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let table = fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|row| {
        [row[0], &fs::read_to_string(folder.join(row[0])).unwrap(), row[1], row[2]]
            .map(str::to_owned)
    })
    .collect()
}

#[test]
fn fixtures_get_their_recorded_verdicts() {
    let fixtures = fixtures();
    assert_eq!(fixtures.len(), 65);
    let lines = Desk::new()
        .check("--oracles crash,compile,behaviour", fixtures.iter().map(|row| row[1].clone()));
    for ([name, _, verdict, code], line) in fixtures.iter().zip(lines) {
        assert!(
            line["verdict"] == *verdict && text(&line["detail"]).starts_with(code),
            "{name}: {line}"
        );
        if ["001", "007", "035", "038"].contains(&&name[..3]) {
            assert_eq!(line["class"], "advisory", "{name}");
        } else if !["ok", "not-offered"].contains(&verdict.as_str()) {
            assert_eq!(line["class"], "defect", "{name}");
        }
    }
}

#[test]
fn the_other_oracles_raise_no_alarm_on_sound_fixtures() {
    let sound = fixtures().into_iter().filter(|row| row[2] == "ok").collect::<Vec<_>>();
    for (row, line) in
        sound.iter().zip(Desk::new().check("", sound.iter().map(|row| row[1].clone())))
    {
        // The inverse is another operation, and may have a defect of its own.
        let is_own_defect =
            |failure: &Value| failure["class"] == "defect" && failure["step"].is_null();
        assert!(!list(&line["failures"]).iter().any(is_own_defect), "{}: {line}", row[0]);
    }
}

#[test]
fn without_std_a_fixture_gets_the_same_verdict_or_none() {
    let fixtures = fixtures();
    let lines = Desk::new().check(
        "--minicore --oracles crash,compile,behaviour",
        fixtures.iter().map(|row| row[1].clone()),
    );
    for ([name, _, verdict, _], line) in fixtures.iter().zip(&lines) {
        match &line["verdict"] {
            Value::Null => {
                assert!(text(&line["detail"]).contains("needs the std source"), "{name}: {line}")
            }
            actual => assert_eq!(actual, verdict, "{name}"),
        }
    }
    assert!(
        lines.iter().any(|line| line["verdict"].is_null())
            && lines.iter().any(|line| line["verdict"].is_string())
    );
}

#[test]
fn the_exit_status_follows_the_worst_fixture() {
    let desk = Desk::new();
    let rename = |body: &str| format!("// refactoring: rename\n// new-name: b\n{body}");
    desk.write("sound.rs", &rename("fn main() { let $0a = 1u8; let _ = a; }"));
    desk.write(
        "defect.rs",
        &rename("fn $0a() {} macro_rules! m { () => { a() } } fn main() { m!() }"),
    );
    desk.write("invalid.rs", &rename("fn main() { let $0a: bool = 1; }"));
    desk.write("std.rs", &rename("fn main() { let $0a = vec![1]; }"));
    for (arguments, status) in [
        ("", 0),
        ("defect.rs", 1),
        ("defect.rs --contract parses", 0),
        ("invalid.rs", 2),
        ("absent.rs", 2),
        ("std.rs", 3),
    ] {
        let ran = desk.astgen(&format!("check --minicore sound.rs {arguments}"));
        assert!(
            ran.status == status && ran.stdout.starts_with("sound.rs: ok"),
            "{arguments}: {}",
            ran.stdout
        );
    }
}

#[test]
fn a_step_that_fails_alone_is_the_engines_and_the_rest_is_the_recipes() {
    let fixture = |items: &str| format!("// refactoring: encapsulate-field\n{items}");
    let lines = Desk::new().check(
        "--minicore",
        [
            fixture("struct S<T> { $0f: T } impl S<u8> {} fn main() {}"),
            fixture("struct S { $0f: u8 } fn main() { let mut s = S { f: 1 }; (s.f) = 2; }"),
            fixture(
                "struct S { $0f: u8 } fn main() { let mut s = S { f: 1 }; s.f = 2; s.f += 1; }",
            ),
        ],
    );
    let summary = |line: &Value| {
        format!("{} {} {}", line["verdict"], line["class"], line["failures"][0]["step"])
            .replace('"', "")
    };
    let expected =
        ["does-not-compile defect generate-getter", "does-not-compile recipe null", "ok null null"];
    assert_eq!(lines.iter().map(summary).collect::<Vec<_>>(), expected);
}

#[test]
fn edits_that_create_and_move_files_are_applied() {
    let lines = Desk::new().check("--minicore", [
        "// refactoring: move-module-to-file\nmod $0a { pub fn f() {} }\nfn main() { a::f() }",
        "// refactoring: rename\n// new-name: z\nmod $0a;\nfn main() { a::b::f() }\n//- /a.rs\npub mod b;\n//- /a/b.rs\npub fn f() {}\n",
        "// refactoring: move-to-mod-rs\nmod a;\nfn main() { a::f() }\n//- /a.rs\n$0pub fn f() {}$0\n",
        "// refactoring: ssr\n// rule: f($a) ==>> g($a)\nfn f(_: u8) {} fn g(_: u8) {} fn main() { $0f(1) }",
    ].map(str::to_owned));
    assert!(lines.iter().all(|line| line["verdict"] == "ok"), "{lines:#?}");
}

#[test]
fn the_processors_intrinsics_are_known_once_a_program_names_them() {
    let call = if cfg!(target_arch = "aarch64") {
        "std::arch::aarch64::vaddvq_u32(std::arch::aarch64::vdupq_n_u32(1))"
    } else {
        "std::arch::x86_64::_bswap(1)"
    };
    let fixture = |value: &str| {
        format!("// refactoring: extract-function\nfn main() {{ let _ = unsafe {{ {value} }}; }}")
    };
    // Without the type of the call, the new function would return `_`.
    let fixtures = [fixture("$01 + 1$0"), fixture(&format!("$0{call}$0"))];
    let lines = Desk::new().check("--oracles compile", fixtures);
    assert!(lines.iter().all(|line| line["verdict"] == "ok"), "{lines:#?}");
}
