//! Engines that are other programs: real language servers, commands and clippy.

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path};

use itertools::Itertools;

use crate::{Desk, Ran, list, text};

/// A desk with the servers in its `astgen.toml`, and their names.
pub(crate) fn with_servers(more: &str) -> (Desk, Vec<String>) {
    let (desk, servers) = (Desk::new(), astgen_xtask::servers().unwrap());
    desk.write("astgen.toml", &servers.iter().map(|it| it.config() + more).join("\n"));
    (desk, servers.into_iter().map(|it| it.name).collect())
}

#[test]
fn servers_give_the_recorded_verdicts() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let table = fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    let rows = table.lines().map(|line| line.split('\t').collect_vec()).collect_vec();
    let (desk, servers) = with_servers("");
    let mut wrong = Vec::new();
    for server in servers {
        let fixtures = rows[1..].iter().map(|row| fs::read_to_string(folder.join(row[0])).unwrap());
        let lines =
            desk.check(&format!("--oracles crash,compile,behaviour --engine {server}"), fixtures);
        let columns = rows[0].iter().positions(|name| *name == server).collect_vec();
        for (row, line) in rows[1..].iter().zip(lines) {
            // A toolchain's own server has no column, and is held to what all versions agree on.
            let allowed = if columns.is_empty() { vec![1, 3, 4] } else { columns.clone() };
            if let Ok(verdict) = allowed.iter().map(|&column| row[column]).all_equal_value() {
                let is_defect = ["crash", "does-not-compile"].contains(&verdict)
                    && row[1] == verdict
                    && row[5].is_empty();
                if line["verdict"] != verdict || is_defect && line["class"] != "defect" {
                    wrong.push(format!("{} in {server} is not {verdict}: {line}", row[0]));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_server_moves_files_warns_and_follows_the_recipe_in_either_encoding() {
    let fixtures = [
        "// refactoring: rename\n// new-name: b\nfn main() { let (_, $0a) = (\"ö🦀\", 1); print!(\"🦀{a}\"); }",
        "// refactoring: move-module-to-file\nmod $0a { pub fn f() {} }\nfn main() { a::f() }",
        "// refactoring: rename\n// new-name: z\nmod $0a;\nfn main() { a::b::f() }\n//- /a.rs\npub mod b;\n//- /a/b.rs\npub fn f() {}\n",
        "// refactoring: rename\n// new-name: g\nmod a;\nfn main() { a::$0f() }\n//- /a/mod.rs\npub fn f() {}\n",
        "// refactoring: encapsulate-field\nstruct S { f: u8 } fn main() { let mut s = S { f: 1 }; s.$0f += 2; }",
        "// refactoring: extract-variable\n// edition: 2024\nfn main() { let _ = $0\"\\\\$x}\".len()$0; }",
    ];
    for encoding in ["utf-8", "utf-16"] {
        let (desk, servers) =
            with_servers(&format!("capabilities.general.positionEncodings = ['{encoding}']\n"));
        let clash = "// refactoring: rename\n// new-name: b\nfn main() { let b = 1; let $0a = 2; print!(\"{}\", a + b); }";
        let all = fixtures.iter().chain([&clash]).map(|it| it.to_string());
        let lines = desk.check(&format!("--engine {}", servers.last().unwrap()), all);
        assert!(lines[..fixtures.len()].iter().all(|it| it["verdict"] == "ok"), "{lines:#?}");
        assert_eq!(lines[fixtures.len()]["failures"][0]["reason"], "the engine warned of it");
    }
}

#[test]
fn two_versions_are_told_apart_by_what_changed() {
    let desk = Desk::new();
    // Each version breaks one program and leaves another alone, and they share a third defect.
    let version = |breaks: &str, skips: &str, name: &str| {
        format!(
            "grep -q {skips} \"$1\" && exit; grep -qE '{breaks}|shared' \"$1\" && echo 'const A: u8 = ();' >> \"$1\"; echo 'fn {name}() {{}}' >> \"$1\""
        )
    };
    desk.write("old.sh", &version("mended", "added", "one"));
    desk.write("new.sh", &version("spoilt", "dropped", "  another"));
    desk.write(
        "astgen.toml",
        "engines.old.cmd = 'sh old.sh {file}'\nengines.new.cmd = ['sh', 'new.sh', '{file}']",
    );
    for word in ["mended", "spoilt", "added", "dropped", "shared", "sound"] {
        desk.write(&format!("code/{word}.rs"), &format!("fn main() {{ print!(\"{word}\"); }}\n"));
    }
    let ran = desk.astgen("run rewrite --on code --engine old --engine new");
    let summary = desk.json("astgen.out/summary.json");
    let found = list(&summary["findings"])
        .iter()
        .map(|it| format!("{} {}", text(&it["change"]), text(&it["causes"][0]["choices"][0])));
    assert_eq!(
        found.collect_vec(),
        [
            "regression site=code/spoilt.rs:1:1",
            "fix site=code/mended.rs:1:1",
            "offered site=code/added.rs:1:1",
            "withdrawn site=code/dropped.rs:1:1"
        ]
    );
    assert!(ran.status == 1 && ran.stdout.contains("in both, not listed: 1."), "{}", ran.stdout);

    fs::remove_file(desk.path("code/spoilt.rs")).unwrap();
    assert_eq!(desk.astgen("run rewrite --on code --engine old --engine new").status, 0);
}

#[test]
fn a_command_gets_its_arguments_without_a_shell() {
    let desk = Desk::new();
    desk.write(
        "tool.sh",
        "file=$1; shift; printf '%s|' \"$@\" >> seen\n\
         case $1 in refuse) echo no >&2; exit 1;; abort) kill -ABRT $$;; idle) exit;; link) ln -sf \"$PWD/seen\" \"$file\"; exit;; esac\n\
         echo >> \"$file\"",
    );
    desk.write("astgen.toml", "engines.tool.cmd = 'sh tool.sh {file} {new-name} {refactoring} {start}-{end} {line}:{column} {}'");
    let fixture = |name: &str| {
        format!(
            "// refactoring: rename\n// new-name: {name}\nfn main() {{\n\"ö\"; let $0a$0 = 1; }}"
        )
    };
    let lines = desk.check(
        "--oracles crash --engine tool",
        ["$(touch hit); {file}", "refuse", "abort", "idle", "link"].map(fixture),
    );
    assert_eq!(
        lines.iter().map(|it| text(&it["verdict"])).collect_vec(),
        ["ok", "refused", "crash", "not-offered", "bad-edit"]
    );
    assert!(
        fs::read_to_string(desk.path("seen"))
            .unwrap()
            .starts_with("$(touch hit); {file}|rename|22-23|2:10|{}|")
    );
    assert!(!desk.path("hit").exists());
}

#[test]
fn clippy_fixes_are_judged_and_blamed_on_one_lint() {
    let desk = Desk::new();
    // Two lints have a fix in each of `sound` and `spoilt`.
    desk.write(
        "code/sound.rs",
        "fn f() -> u8 { let mut a = 1; a }\nfn main() { print!(\"{}\", f()); }",
    );
    desk.write("code/clean.rs", "fn main() {}");
    desk.write(
        "code/spoilt.rs",
        "macro_rules! show { ($e:expr) => { print!(\"{} {}\", stringify!($e), $e) }; }\n\
         fn main() { let mut a = 1u8; show!(a as u8); }",
    );
    assert_eq!(desk.astgen("run clippy-fix --on code").status, 1);
    let summary = desk.json("astgen.out/summary.json");
    assert_eq!([&summary["counts"]["applied"], &summary["counts"]["not_offered"]], [2, 1]);
    let [finding] = list(&summary["findings"]) else { panic!("{summary:#}") };
    assert_eq!(
        [&finding["rule"], &finding["verdict"]],
        ["clippy::unnecessary_cast", "behaviour-changed"]
    );
    let replayed = desk.astgen(text(&finding["replay"]).trim_start_matches("astgen "));
    assert!(replayed.stdout.contains("behaviour-changed (defect)"), "{}", replayed.stderr);
}

#[test]
fn a_fix_that_dies_is_not_taken_for_no_change() {
    let desk = Desk::new();
    desk.write(
        "a.rs",
        "// refactoring: clippy-fix\n$0fn main() { let mut a = 1; print!(\"{a}\") }",
    );
    let check = |complaint: &str| {
        let fault = format!("case \"$*\" in *--fix*) echo \"{complaint}\" >&2; exit 101;; esac");
        desk.write("bin/cargo", &format!("#!/bin/sh\n{fault}\nexec '{}' \"$@\"", env!("CARGO")));
        fs::set_permissions(desk.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", desk.path("bin").display(), env::var("PATH").unwrap());
        Ran::of(desk.command("check a.rs --engine clippy").env("PATH", path))
    };
    let crashed = check("thread 'rustc' panicked at lints.rs:1:1:\nno span");
    assert!(crashed.stdout.starts_with("a.rs: crash (defect)"), "{}", crashed.stderr);
    check("error: no lock").fails(3, "no lock");
}

#[test]
fn a_crash_behind_a_script_is_a_crash() {
    let desk = Desk::new();
    for (signal, verdict) in [("ABRT", "crash"), ("SEGV", "crash"), ("TERM", "refused")] {
        desk.tool(&format!("sh -c 'kill -{signal} $$'; exit $?"));
        let fixture = "// refactoring: rewrite\n$0fn main() {}".to_owned();
        assert_eq!(desk.check("--engine tool --minicore", [fixture])[0]["verdict"], verdict);
    }
    desk.shadow("crlf", "");
    desk.write("bin/crlf", "#!/bin/sh\r\n");
    desk.astgen("check 1.rs --minicore --engine cmd:bin/crlf").fails(3, "CR LF");
}

#[test]
fn a_lint_that_clippy_lacks_is_named() {
    let desk = Desk::new();
    let fixtures = ["clippy::needless_return", "needless_return", "clippy::needles_return"].map(|it| {
        format!("// refactoring: clippy-fix\n// rule: {it}\n$0fn f() -> u8 {{ return 1; }} fn main() {{ f(); }}")
    });
    let lines = desk.check("--engine clippy", fixtures);
    assert_eq!([0, 1, 2].map(|at| text(&lines[at]["verdict"])), ["ok", "ok", "refused"]);
    assert!(text(&lines[2]["detail"]).contains("`clippy::needless_return`"), "{}", lines[2]);

    desk.write("astgen.toml", "engines.strict.clippy = '-Wclippy::pedantc'");
    desk.astgen("check 1.rs --engine strict").fails(3, "`clippy::pedantic`");
}

#[test]
fn a_title_that_no_offer_has_is_named() {
    let desk = Desk::new();
    let program =
        "struct P; impl P { fn a(&self) {} fn b(&self) {} } struct S { $0p: P } fn main() {}";
    desk.write(
        "a.rs",
        &format!("// refactoring: generate-delegate-methods\n// offer: b\n{program}"),
    );
    desk.astgen("check a.rs --minicore").fails(0, "// offer: Generate delegate for `p.b()`");
}

#[test]
fn a_wrong_engine_is_explained() {
    let desk = Desk::new();
    desk.astgen("run rename-field --engine lsp:no-such-server")
        .fails(3, "cannot run `no-such-server`");
    desk.astgen("run rename-field --engine cmd:no-such-tool").fails(3, "cannot run `no-such-tool`");
    desk.astgen("run rename-field --engine lsp:").fails(3, "the command is empty");
    desk.astgen("run rewrite --limit 5 --engine cmd:true").fails(3, "applied nothing");
    for (config, status, message) in [
        ("format = 2\nnovelty = 1", 2, "update astgen"),
        ("engines.e.lps = 'x'", 2, "unknown field `lps`"),
        ("engines.e = { lsp = 'x', cmd = 'y' }", 2, "exactly one of"),
        ("engines.e.lsp = 'x \"y'", 2, "a quote is not closed"),
        (
            "engines.e = { lsp = 'x', actions.extract-fn.id = 'y' }",
            2,
            "did you mean `extract-function`",
        ),
        ("\u{feff}[engines.e]\r\n\tcmd = 'true {flie}'\r\n", 3, "no placeholder `{flie}`"),
    ] {
        desk.write("astgen.toml", config);
        desk.astgen("run rename-field --engine e").fails(status, message);
    }
}

#[test]
fn every_offer_is_judged_and_can_be_named() {
    let fixture = |header: &str| {
        format!(
            "// refactoring: generate-delegate-methods\n{header}struct Part;\n\
             impl Part {{ fn a(&self) {{}} fn b(&self, (x, y): (u8, u8)) -> u8 {{ x + y }} }}\n\
             struct Whole {{ $0part: Part }}\nfn main() {{}}"
        )
    };
    let (desk, servers) = with_servers("");
    for engine in ["rust-analyzer", servers.last().unwrap()] {
        let flags = format!("--engine {engine}");
        let all = desk.check(&flags, [fixture("")]).remove(0);
        assert!(all["class"] == "defect" && text(&all["offer"]).contains(".b()"), "{all}");
        let named =
            list(&all["offers"]).iter().map(|it| fixture(&format!("// offer: {}\n", text(it))));
        let verdicts = desk.check(&flags, named).into_iter().map(|it| it["verdict"].clone());
        assert_eq!(verdicts.collect_vec(), ["does-not-compile", "ok"], "{engine}");
    }
}

#[test]
fn the_embedded_engine_writes_imports_and_sees_tests_as_the_server_does() {
    let fixtures = [
        "// refactoring: replace-qualified-name-with-use\nuse shelf::inner::one;\n\
         fn main() { shelf::inner::$0one(); }\nmod shelf { pub mod inner { pub fn one() {} } }",
        "// refactoring: rename\n// new-name: g\nfn $0f() {} fn main() {}\n#[cfg(test)] mod tests { #[test] fn t() { super::f() } }",
        "// refactoring: rename\n// new-name: g\nfn $0f() {} fn main() { #[cfg(debug_assertions)] f(); }",
    ];
    let (desk, servers) = with_servers("");
    for engine in ["rust-analyzer", servers.last().unwrap()] {
        let lines = desk.check(&format!("--engine {engine}"), fixtures.map(str::to_owned));
        let verdicts = lines.iter().map(|it| text(&it["verdict"])).collect_vec();
        assert_eq!(verdicts, ["does-not-compile", "ok", "ok"], "{engine}");
    }
}

#[test]
fn an_older_server_is_asked_by_an_assists_former_id() {
    let fixtures = [
        ("convert-bool-to-enum", "fn main() { let $0a = true; if a {} }"),
        ("unmerge-imports", "use std::{fmt, $0io}; fn main() {}"),
        ("introduce-named-type-parameter", "fn f(_: $0impl Copy) {} fn main() {}"),
        ("add-explicit-enum-discriminant", "enum $0E { A, B } fn main() {}"),
    ];
    let (desk, servers) = with_servers("");
    let fixtures = fixtures.map(|(name, program)| format!("// refactoring: {name}\n{program}"));
    for line in desk.check(&format!("--engine {}", servers[0]), fixtures) {
        assert_eq!(line["verdict"], "ok", "{line}");
    }
}

#[test]
fn the_log_shows_what_an_engine_is_sent_and_what_it_answers() {
    let desk = Desk::new();
    desk.write("f.rs", "// refactoring: rewrite\n$0fn main() {}\n");
    desk.write("tool.sh", "printf 'no \\033[2J way' >&2; exit 1");
    let check = |flags| Ran::of(desk.command(flags).args(["--engine", "cmd:sh tool.sh {file}"]));
    let (quiet, logged) = (check("check f.rs"), check("check -v f.rs"));
    assert_eq!((quiet.stderr.as_str(), &quiet.stdout), ("", &logged.stdout));
    let place =
        |text| logged.stderr.find(text).unwrap_or_else(|| panic!("{text}: {}", logged.stderr));
    let steps = ["$0fn main() {}", "running `", "answered: refused: no \\u001b[2J way"];
    assert!(steps.map(place).is_sorted() && !logged.stderr.contains('\x1b'), "{}", logged.stderr);
}
