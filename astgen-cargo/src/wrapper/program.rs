//! What cargo calls in place of rustc for the members of a workspace. It is compiled by the user's
//! toolchain, which may be old. A shell script would not do: `sh` drops variables such as
//! `CARGO_BIN_EXE_my-tool`.

use std::{
    env,
    ffi::OsString,
    os::unix::process::CommandExt,
    path::Path,
    process::{self, Command},
};

fn main() {
    let mut words: Vec<OsString> = env::args_os().skip(1).collect();
    if env::var_os("ASTGEN_CAP_LINTS").is_some() {
        words.push("--cap-lints=warn".into());
    }
    if env::var_os("ASTGEN_BUILD_ONCE").is_some() {
        build_once(&mut words);
    }
    if let Some(copy) = env::var_os("ASTGEN_TESTS_FROM") {
        read_tests_from(Path::new(&copy), &mut words);
    }
    if let Some(next) = env::var_os("ASTGEN_NEXT_WRAPPER").filter(|it| !it.is_empty()) {
        words.insert(0, next);
    }
    if let Some((program, arguments)) = words.split_first() {
        let error = Command::new(program).args(arguments).env_remove("ASTGEN_NEXT_WRAPPER").exec();
        eprintln!("error: cannot run {}: {error}", Path::new(program).display());
    }
    process::exit(1);
}

/// Leaves out what only serves a debugger or a later build.
fn build_once(words: &mut Vec<OsString>) {
    let is_incremental =
        |it: &[OsString]| it[0] == "-C" && it[1].to_string_lossy().starts_with("incremental=");
    if let Some(at) = words.windows(2).position(is_incremental) {
        words.drain(at..at + 2);
    }
    words.push("-Cdebuginfo=0".into());
    words.push("-Cstrip=debuginfo".into());
}

/// If `words` build a test program, has its source read from `copy`, under the names that the files
/// have in the real tree.
fn read_tests_from(copy: &Path, words: &mut Vec<OsString>) {
    let is_test = |it: &[OsString]| it[0] == "--test" || it[0] == "--cfg" && it[1] == "test";
    let is_source = |word: &OsString| {
        let path = Path::new(word);
        path.is_relative() && path.extension() == Some("rs".as_ref()) && copy.join(path).is_file()
    };
    if let (true, Some(at)) = (words.windows(2).any(is_test), words.iter().position(is_source)) {
        words[at] = copy.join(&words[at]).into();
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.push(copy);
        remap.push("=");
        words.push(remap);
    }
}
