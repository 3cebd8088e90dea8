//! Programs and cases for tests, written as in a fixture.

use astgen_core::{Case, Program, Request, Target};

use crate::files::ROOT;

/// A line `//- /PATH` starts another file.
pub(crate) fn program(text: &str) -> Program {
    let mut files = text.split("//- /");
    let mut program = Program::new(ROOT, files.next().unwrap(), "");
    for (path, text) in files.map(|it| it.split_once('\n').unwrap()) {
        program.set_file(path, text);
    }
    program
}

/// `request` is a refactoring, and after a space its new name or its rule. `$0` marks the target in
/// the root.
pub(crate) fn case(request: &str, text: &str) -> Case {
    let start = text.find("$0").unwrap();
    let end = text.replacen("$0", "", 1).find("$0").unwrap_or(start);
    let (refactoring, argument) = request.split_once(' ').unzip();
    let mut request = Request::new(refactoring.unwrap_or(request), Target::new(ROOT, start..end));
    let slot = if request.is_rename() { &mut request.new_name } else { &mut request.rule };
    *slot = argument.map(str::to_owned);
    Case::new(program(&text.replace("$0", "")), request)
}
