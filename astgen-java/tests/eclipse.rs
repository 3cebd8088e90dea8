//! The engine against the real jdtls. All tests share one server.

use std::{
    ffi::c_int,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{self, Command},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use astgen_core::{Engine, EngineSetup, Outcome, Program, Request, Target};
use astgen_java::{Eclipse, Installation, jdtls_folder};

const MAIN: &str = "Main.java";

fn installation() -> Installation {
    let prefix = astgen_xtask::jdtls().unwrap();
    let jdtls = jdtls_folder(&prefix).unwrap();
    Installation::new(prefix.join("bin/java"), prefix.join("bin/javac"), jdtls)
        .with_cache(Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")))
}

static ECLIPSE: Mutex<Option<Eclipse>> = Mutex::new(None);

unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> c_int;
}

/// A static is never dropped, which would leave the server's scratch folder behind.
extern "C" fn stop_eclipse() {
    *ECLIPSE.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

fn with_eclipse<T>(work: impl FnOnce(&mut Eclipse) -> T) -> T {
    let mut shared = ECLIPSE.lock().unwrap_or_else(PoisonError::into_inner);
    work(shared.get_or_insert_with(|| {
        atexit(stop_eclipse);
        let mut setup = EngineSetup::default();
        setup.timeout = Some(Duration::from_secs(15));
        Eclipse::start(&installation(), &setup).unwrap()
    }))
}

/// `asked` is a refactoring, and after a space its new name or rule. In one of the files, `$0` marks
/// a cursor or both ends of a selection.
fn case(asked: &str, files: &[(&str, &str)]) -> (Program, Request) {
    let mut program = Program::new(MAIN, "", "");
    files.iter().for_each(|(path, text)| program.set_file(*path, text.replace("$0", "")));
    let (path, text) = files.iter().find(|(_, text)| text.contains("$0")).unwrap();
    let start = text.find("$0").unwrap();
    let end = text.replacen("$0", "", 1).find("$0").unwrap_or(start);
    let (refactoring, detail) = asked.split_once(' ').unwrap_or((asked, ""));
    let request = Request::new(refactoring, Target::new(*path, start..end));
    let request = match detail {
        "" => request,
        name if request.is_rename() => request.with_new_name(name),
        rule => request.with_rule(rule),
    };
    (program, request)
}

fn ask(asked: &str, files: &[(&str, &str)]) -> Outcome {
    let (program, request) = case(asked, files);
    with_eclipse(|it| it.refactor(&program, &request)).unwrap()
}

fn in_package(classes: &str) -> String {
    format!("package p;\n{classes}\npublic class Main {{}}\n")
}

fn applied(asked: &str, files: &[(&str, &str)]) -> Program {
    match ask(asked, files) {
        Outcome::Applied { program, warnings } if warnings.is_empty() => program,
        other => panic!("{asked}: {other:?}"),
    }
}

fn paths(program: &Program) -> Vec<&str> {
    program.files().map(|(path, _)| path).collect()
}

/// Compares all but white space.
fn check(asked: &str, before: &str, after: &str) {
    let program = applied(asked, &[(MAIN, &in_package(before))]);
    let text = program.file(MAIN).unwrap();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(squeezed(text), squeezed(&in_package(after)), "{asked}:\n{text}");
    assert!(!text.contains(['\t', '\r']), "{text:?}");
    assert_eq!(paths(&program), [MAIN]);
}

#[test]
fn a_field_is_encapsulated() {
    check(
        "encapsulate-field",
        "class A { int $0f; } class B { void m(A a) { a.f = a.f + 1; } }",
        "class A { private int f; public int getF() { return f; }
                   public void setF(int f) { this.f = f; } }
         class B { void m(A a) { a.setF(a.getF() + 1); } }",
    );
}

#[test]
fn each_kind_of_name_is_renamed() {
    let text = "class A { int f; A() {} int m(int x) { return f+x; } }
                class B extends A { int m(int y) { return new A().m(f); } }";
    let field = text.replace("f;", "z;").replace("f+", "z+").replace("(f)", "(z)");
    for (asked, at, after) in [
        ("rename-field z", "f+x", field.clone()),
        ("rename z", "f;", field),
        ("rename-method z", "m(int y", text.replace("m(", "z(")),
        ("rename-type Z", "A().m", text.replace('A', "Z")),
        ("rename-local z", "x;", text.replace("x)", "z)").replace("x;", "z;")),
    ] {
        check(asked, &text.replace(at, &format!("$0{at}")), &after);
    }
}

#[test]
fn members_move_up_and_down() {
    for (kind, member) in [("field", "protected int $0f;"), ("method", "protected void $0m() {}")] {
        let above = format!("class A {{ {member} }} class B extends A {{ }}");
        let below = format!("class A {{ }} class B extends A {{ {member} }}");
        check(&format!("pull-up-{kind}"), &below, &above.replace("$0", ""));
        check(&format!("push-down-{kind}"), &above, &below.replace("$0", ""));
    }
}

#[test]
fn pull_up_goes_to_the_direct_superclass_or_the_only_interface() {
    check(
        "pull-up",
        "interface I {} class A {} class B extends A {}
         class C extends B implements I { public int $0f; }",
        "interface I {} class A {} class B extends A { public int f; }
         class C extends B implements I { }",
    );
    check(
        "pull-up",
        "interface I {} class C implements I { public void $0m() {} }",
        "interface I { void m(); } class C implements I { @Override public void m() {} }",
    );
}

#[test]
fn a_signature_changes_by_each_rule() {
    let text = |head: &str, arguments: &str| {
        format!("class A {{ {head} {{ return 0; }} void n() {{ m({arguments}); }} }}")
    };
    for (rule, head, arguments) in [
        ("swap", "int m(long b, int a)", "2, 1"),
        ("remove=0", "int m(long b)", "2"),
        ("add=String s=\"x\"", "int m(int a, long b, String s)", "1, 2, \"x\""),
        ("visibility=private", "private int m(int a, long b)", "1, 2"),
        ("return=long", "long m(int a, long b)", "1, 2"),
    ] {
        let before = text("int $0m(int a, long b)", "1, 2");
        check(&format!("change-signature {rule}"), &before, &text(head, arguments));
    }
}

#[test]
fn code_is_extracted_and_inlined() {
    check(
        "extract-method",
        "class A { int m(int x) { return $0x + 1$0; } }",
        "class A { int m(int x) { return extracted(x); }
                   private int extracted(int x) { return x + 1; } }",
    );
    check(
        "extract-variable",
        "class A { int m(int x) { return 2 * $0Math.abs(x)$0; } }",
        "class A { int m(int x) { int abs = Math.abs(x); return 2 * abs; } }",
    );
    check(
        "inline-variable",
        "class A { int m(int x) { int $0y = x + 1; return 2 * y; } }",
        "class A { int m(int x) { return 2 * (x + 1); } }",
    );
    check(
        "inline-method",
        "class A { int $0m() { return 1; } int n() { return m() + m(); } }",
        "class A { int n() { return 1 + 1; } }",
    );
    check(
        "inline-method",
        "class A { int m() { return 1; } int n() { return m() + $0m(); } }",
        "class A { int m() { return 1; } int n() { return m() + 1; } }",
    );
}

#[test]
fn a_method_moves_to_a_variable_or_a_type() {
    check(
        "move-method to=b",
        "class A { int $0m(B b) { return b.f; } int n(B b) { return m(b); } } class B { int f; }",
        "class A { int n(B b) { return b.m(); } } class B { int f; int m() { return f; } }",
    );
    let main = in_package("class A { static int $0m() { return 1; } int f = m(); }");
    let program =
        applied("move-method to=B", &[(MAIN, &main), ("B.java", "package p; class B {}")]);
    assert!(program.file(MAIN).unwrap().contains("int f = B.m();"), "{program:?}");
    assert!(program.file("B.java").unwrap().contains("static int m()"), "{program:?}");
}

#[test]
fn a_new_file_comes_back_even_if_the_last_program_had_its_name() {
    let main = in_package("class A { static class $0B {} }");
    let first = applied("member-to-top", &[(MAIN, &main)]);
    assert_eq!(paths(&first), [MAIN, "B.java"]);
    let created = first.file("B.java").unwrap();
    assert_eq!(created.split_whitespace().collect::<String>(), "packagep;classB{}");

    let files = [(MAIN, &*in_package("")), ("B.java", "package p; class B { int $0f; }")];
    assert_eq!(paths(&applied("rename g", &files)), [MAIN, "B.java"]);
    assert_eq!(applied("member-to-top", &[(MAIN, &main)]), first);
}

#[test]
fn a_public_type_takes_its_file_along_but_the_root_stays() {
    let other = ("elsewhere/A.java", "package q; public class A {}");
    let program = applied("rename-type Ä", &[(MAIN, &in_package("class B { q.$0A a; }")), other]);
    assert_eq!(paths(&program), [MAIN, "q/Ä.java"]);
    assert_eq!(program.file("q/Ä.java"), Some("package q; public class Ä {}"));
    assert_eq!(program.file(MAIN), Some(&*in_package("class B { q.Ä a; }")));

    let program = applied("rename-type Z", &[(MAIN, "public class $0Main {}")]);
    assert_eq!(program, Program::new(MAIN, "public class Z {}", ""));
}

#[test]
fn positions_hold_after_text_that_is_not_ascii() {
    check(
        "rename-field größe",
        "class A { String s = \"ö🦀\"; int $0é; int m() { return \"🦀\".length() + é; } }",
        "class A { String s = \"ö🦀\"; int größe; int m() { return \"🦀\".length() + größe; } }",
    );
}

#[test]
fn a_program_may_use_any_module_of_the_jdk() {
    check(
        "extract-variable",
        "class A { int m(java.sql.Date d) { return $0d.toString()$0.length(); } }",
        "class A { int m(java.sql.Date d) { String string = d.toString(); return string.length(); } }",
    );
}

#[test]
fn what_searches_the_jdk_answers_in_time() {
    let reads = "class A { void m(java.util.List<Integer> all, int x) { all.remove($0Integer.valueOf(0)$0); \
        System.out.println(all); x++; System.out.println(Integer.valueOf(0)); } }";
    let searches =
        "class A { public int $0m(int x) { return x; } boolean n() { return equals(m(1)); } }";
    for (asked, classes) in [("extract-variable", reads), ("rename equals", searches)] {
        let outcome = ask(asked, &[(MAIN, &in_package(classes))]);
        assert!(outcome.program().is_some(), "{asked}: {outcome:?}");
    }
}

#[test]
fn an_error_of_eclipse_is_a_refusal() {
    for (asked, classes, words) in [
        ("rename class", "class A { int $0f; }", "not a valid Java identifier"),
        ("rename g", "class A { int $0f; int g; }", "already"),
        ("rename g", "class A { int $0f; int m(int g) { return f + g; } }", "shadow"),
        (
            "inline-variable",
            "class A { int m() { int $0x = 1; x++; return x; } }",
            "more than once",
        ),
    ] {
        let outcome = ask(asked, &[(MAIN, &in_package(classes))]);
        assert!(matches!(&outcome, Outcome::Refused(it) if it.contains(words)), "{outcome:?}");
    }
}

#[test]
fn what_the_menu_lacks_is_not_offered() {
    for (asked, classes) in [
        ("push-down", "class A { static int $0f; } class B extends A {}"),
        ("rename-method g", "class A { int $0f; }"),
        ("rename Text", "class A { $0String f; }"),
        ("change-signature swap", "class A { void $0m(int x) {} }"),
        ("no-such-refactoring", "class $0A {}"),
    ] {
        assert_eq!(ask(asked, &[(MAIN, &in_package(classes))]), Outcome::NotOffered, "{asked}");
    }
}

#[test]
fn a_malformed_request_is_unsupported() {
    let text = "class A { void $0é() {} }";
    let (program, mut split) = case("inline-method", &[(MAIN, text)]);
    split.target.range.end += 1;
    let outcome = with_eclipse(|it| it.refactor(&program, &split)).unwrap();
    let others =
        ["rename", "move-method", "change-signature add"].map(|it| ask(it, &[(MAIN, text)]));
    let no_java = ask("rename g", &[(MAIN, text), ("notes.txt", "")]);
    for outcome in others.into_iter().chain([outcome, no_java]) {
        assert!(matches!(outcome, Outcome::Unsupported(_)), "{outcome:?}");
    }
}

#[test]
fn an_exception_is_a_crash_with_its_site() {
    // Eclipse fails on this only in the default package.
    let text = "class A { static int $0m(int x) { return x + 1; } }
                public class Main { int f = 0; void n() { f = A.m(1); } }";
    let outcome = ask("inline-method", &[(MAIN, text)]);
    let Outcome::Crashed { message, site: Some(site) } = outcome else { panic!("{outcome:?}") };
    assert!(message.starts_with("java.lang.NullPointerException"), "{message}");
    assert!(site.starts_with("org/eclipse/jdt/") && site.contains(".java:"), "{site}");
}

/// The id and the working folder of each JVM that this process has started.
fn servers() -> Vec<(String, PathBuf)> {
    let own = |entry: fs::DirEntry| {
        let status = fs::read_to_string(entry.path().join("status")).ok()?;
        let is_own = status.contains(&format!("\nPPid:\t{}\n", process::id()));
        let folder = fs::read_link(entry.path().join("cwd")).unwrap_or_default();
        (is_own && status.starts_with("Name:\tjava\n"))
            .then(|| (entry.file_name().to_string_lossy().into_owned(), folder))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(own).collect()
}

/// Sends `signal` to the one server, and returns its folder.
fn signal_server(signal: &str) -> PathBuf {
    let [(id, folder)] = servers().try_into().unwrap();
    let script = ["-c", "kill -s \"$0\" \"$1\"", signal, &id];
    assert!(Command::new("sh").args(script).status().unwrap().success());
    folder
}

#[test]
fn a_killed_or_hung_server_is_replaced_and_leaves_nothing() {
    let (program, request) = case("rename g", &[(MAIN, "class A { int $0f; }")]);
    let renamed = Outcome::applied(Program::new(MAIN, "class A { int g; }", ""));
    with_eclipse(|eclipse| {
        let folder = signal_server("STOP");
        assert_eq!(eclipse.refactor(&program, &request).unwrap(), Outcome::Hung);
        assert!(servers().is_empty() && !folder.exists());
        assert_eq!(eclipse.refactor(&program, &request).unwrap(), renamed);

        let folder = signal_server("KILL");
        assert_eq!(eclipse.refactor(&program, &request).unwrap(), renamed);
        assert!(servers().len() == 1 && !folder.exists());
    });
}

#[test]
fn jdtls_is_found_from_its_prefix_its_launchers_and_its_folder() {
    let prefix = astgen_xtask::jdtls().unwrap().canonicalize().unwrap();
    let (folder, elsewhere) = (prefix.join("libexec/jdtls"), tempfile::tempdir().unwrap());
    let link = elsewhere.path().join("jdtls");
    symlink(prefix.join("bin/jdtls"), &link).unwrap();
    for path in [&prefix, &prefix.join("bin/jdtls"), &folder.join("bin/jdtls"), &link, &folder] {
        assert_eq!(jdtls_folder(path).as_ref(), Some(&folder), "{}", path.display());
    }
    assert_eq!(jdtls_folder(elsewhere.path()), None);
    assert!(with_eclipse(|it| it.version()).starts_with("jdtls 1.57.0 (JDT 3."));
}

#[test]
fn a_missing_tool_is_named() {
    let (mut no_jdtls, mut no_javac) = (installation(), installation().with_cache(None));
    no_jdtls.jdtls = "/missing/jdtls".into();
    no_javac.javac = "/missing/javac".into();
    for installation in [no_jdtls, no_javac] {
        let fault = Eclipse::start(&installation, &EngineSetup::default()).err().unwrap();
        assert!(fault.to_string().contains("/missing/j"), "{fault}");
    }
}
