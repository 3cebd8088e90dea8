//! The shared JVM, beside plain `javac` and `java`.

use std::process::Command;

use astgen_core::{Compiler, Ending, Execution, Program};
use astgen_java::{Javac, Jdk};

fn jdk() -> Jdk {
    Jdk::find(Some(&astgen_xtask::jdtls().unwrap())).unwrap()
}

fn program(body: &str) -> Program {
    let text = format!(
        "package p; public class Main {{ static int n; public static void main(String[] a) {{ {body} }} }}"
    );
    Program::new("Main.java", text, "")
}

fn outcome(execution: &Execution) -> Result<(&str, Ending), Option<&str>> {
    execution.as_ref().map(|it| (&*it.output, it.ending)).map_err(|it| it.code.as_deref())
}

#[test]
fn a_program_does_in_the_shared_jvm_what_it_does_alone() {
    let mut two_packages = program("System.out.print(q.B.f + \"é\" + ++n);");
    two_packages.set_file("q/B.java", "package q; public class B { public static int f = 7; }");
    let cases = [
        (two_packages, Ok(("7é1", Ending::Exited(0)))),
        (program("System.out.print(1); throw new Error();"), Ok(("1", Ending::Exited(1)))),
        (program("System.out.print(2); System.exit(5);"), Ok(("2", Ending::Exited(5)))),
        (
            program("while (n == 0) System.out.println(\"a long line of text\");"),
            Ok(("", Ending::Never)),
        ),
        (program("System.out.print(System.nanoTime());"), Ok(("", Ending::Varies))),
        (program("byte b = n;"), Err(Some("compiler.err.prob.found.req"))),
        (Program::new("Main.java", "class A {}", ""), Ok(("", Ending::Exited(1)))),
    ];
    let (shared, programs) = (Javac::new(jdk()), cases.iter().map(|it| &it.0).collect::<Vec<_>>());
    for executions in
        [shared.execute(&programs).unwrap(), shared.alone().execute(&programs).unwrap()]
    {
        let expected: Vec<_> = cases.iter().map(|it| it.1).collect();
        assert_eq!(executions.iter().map(outcome).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_program_sees_nothing_of_the_one_before() {
    let with = |first_lines: &str, body: &str| {
        let main = format!("class Main {{ public static void main(String[] a) {{ {body} }} }}");
        Program::new("Main.java", format!("{first_lines} {main}"), "")
    };
    let mut earlier = with("package p; class A { static class B {} }", "");
    earlier.set_file("q/r/C.java", "package q.r; public class C { public static int f; }");
    earlier.set_file("D.java", "class D {} class String {}");
    let later = [
        (with("package p;", "new A();"), Err(Some("compiler.err.cant.resolve.location"))),
        (
            with("package p; class A {}", "new A.B();"),
            Err(Some("compiler.err.cant.resolve.location")),
        ),
        (with("import q.r.*;", ""), Err(Some("compiler.err.doesnt.exist"))),
        (with("", "q.r.C.f = 1;"), Err(Some("compiler.err.doesnt.exist"))),
        (with("", "new D();"), Err(Some("compiler.err.cant.resolve.location"))),
        (with("", "String s = \"\";"), Ok(("", Ending::Exited(0)))),
        (with("package q; class r {}", ""), Ok(("", Ending::Exited(0)))),
    ];
    let shared = Javac::new(jdk());
    for (program, expected) in later {
        let executions = shared.execute(&[&earlier, &program]).unwrap();
        assert!(executions[0].is_ok(), "{:?}", executions[0]);
        assert_eq!(outcome(&executions[1]), expected, "{program:?}");
    }
}

#[test]
fn a_program_that_hangs_costs_no_other() {
    let programs = [program("while (n == 0) {}"), program("System.out.print(3);")];
    let executions = Javac::new(jdk()).execute(&programs.each_ref()).unwrap();
    let expected = [Ok(("", Ending::Never)), Ok(("3", Ending::Exited(0)))];
    assert_eq!(executions.iter().map(outcome).collect::<Vec<_>>(), expected);
}

#[test]
fn an_error_has_its_bytes() {
    let broken = program("String s = \"😀\"; int i = s;");
    let error = Javac::new(jdk()).execute(&[&broken]).unwrap().remove(0).unwrap_err();
    assert_eq!(&broken.file("Main.java").unwrap()[error.place.unwrap().bytes.unwrap()], "s");
}

#[test]
fn the_judge_passes_javacs_lints() {
    let (classes, source) =
        (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/judge/Judge.java"));
    let mut javac = Command::new(jdk().javac());
    let linted =
        javac
            .args(["api", "code", "util"].map(|it| {
                format!("--add-exports=jdk.compiler/com.sun.tools.javac.{it}=ALL-UNNAMED")
            }))
            .args(["-Xlint:all", "-Werror", "-d"])
            .arg(classes.path())
            .arg(source)
            .output()
            .unwrap();
    assert!(linted.status.success(), "{}", String::from_utf8_lossy(&linted.stderr));
}
