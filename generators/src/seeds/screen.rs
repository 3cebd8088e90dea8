//! Keeps a seed from reaching the network, a file or a process. Nobody has read it with running in
//! mind, so any word that could lead there counts.

use astgen_core::Program;
use astgen_rust::{
    ROOT,
    syntax::{has_tests, lex, names, unraw},
};
use itertools::Itertools;

/// With these, code runs without a call from `main`, or the compiler reads other files.
const NEVER: &[&str] = &[
    "debugger_visualizer",
    "export_name",
    "global_allocator",
    "global_asm",
    "include",
    "include_bytes",
    "include_str",
    "link",
    "link_section",
    "no_mangle",
];
/// With these, a running program could reach outside itself.
const OUTSIDE: &[&str] = &[
    "Path",
    "PathBuf",
    "asm",
    "env",
    "extern",
    "fs",
    "net",
    "option_env",
    "os",
    "path",
    "process",
    "unsafe",
];
/// Without one of these, running shows next to nothing, and many test programs loop for ever.
const OBSERVING: &[&str] = &["assert", "assert_eq", "assert_ne", "print", "println"];
/// What a `main` that must not run is renamed to. It is as long, so that targets keep their place.
const IDLE_MAIN: &str = "demo";

/// `program` with a `main` that is safe to run: its own, or else an empty one. `None` if even that
/// would not make it safe.
pub(super) fn make_safe(mut program: Program) -> Option<Program> {
    let words = names(&program);
    let has_any = |list: &[&str]| list.iter().any(|it| words.contains(it));
    let (reaches_outside, observes) = (has_any(OUTSIDE), has_any(OBSERVING));
    let reads_module_elsewhere = words.contains("mod") && words.contains("path");
    // Tests are run too, whatever becomes of `main`.
    if has_any(NEVER) || reads_module_elsewhere || reaches_outside && has_tests(&program) {
        return None;
    }
    let mut text = program.file(ROOT)?.to_owned();
    let tokens = lex(&text)?;
    let has_main =
        tokens.iter().tuple_windows().any(|(a, b)| a.text == "fn" && unraw(&b.text) == "main");
    if has_main && observes && !reaches_outside {
        return Some(program);
    }
    for token in tokens.iter().filter(|it| unraw(&it.text) == "main") {
        text.replace_range(token.range().end - IDLE_MAIN.len()..token.range().end, IDLE_MAIN);
    }
    // If a macro or an import brings another `main`, this one clashes with it or hides it.
    program.set_file(ROOT, text + "fn main() {}\n");
    Some(program)
}
