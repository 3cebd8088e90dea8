//! Checks that an engine understands the standard library. With std half loaded, rust-analyzer
//! gives no error, only wrong answers. So before any case, it has to infer a type that needs std.

use astgen_core::{EngineSetup, Fault, Program, Target};

/// The type that the engine has to infer for the variable `n`.
pub(crate) const TYPE: &str = "usize";

fn body(setup: &EngineSetup) -> &'static str {
    match (&setup.project, &setup.std_source) {
        // The crate may be `no_std`.
        (Some(_), _) => "extern crate std; let v = std::vec![1u8]; let n = v.len() + 1;",
        (None, Some(_)) => "let v = vec![1u8]; let n = v.len() + 1;",
        (None, None) => "let v = || Some(1usize); let n = v().unwrap() + 1;",
    }
}

pub(crate) fn program(setup: &EngineSetup) -> (Program, Target) {
    let mut program = setup
        .project
        .as_ref()
        .map_or_else(|| Program::new("main.rs", "", "2021"), |it| it.program.clone());
    let root = program.root().to_owned();
    let text =
        format!("{}\nfn canary() {{ {} }}", program.file(&root).unwrap_or_default(), body(setup));
    let target = Target::cursor(&root, text.rfind("n = ").unwrap_or_default());
    program.set_file(root, text);
    (program, target)
}

pub(crate) fn failed(setup: &EngineSetup) -> Fault {
    let library = setup.std_source.as_ref().map_or("minicore".into(), |it| it.to_string_lossy());
    Fault::Engine(format!(
        "the canary failed: with the std source at {library}, `n` is not a `{TYPE}` in `{}`\n  \
         give --rust-src a complete `library` folder that matches the engine",
        body(setup)
    ))
}
