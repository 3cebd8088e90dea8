//! Makes a program of a recipe: merges its parts, adds what they mention, and lays out the files.

use std::collections::BTreeSet;

use astgen_core::{Case, Expectation, Program, Request, Target};

use super::piece::Recipe;
use super::support::{HOLES, LIBRARY, LOG};
use crate::ast::{Class, Fragment, Holes, Import, Member, Modifier, Printed, Unit, Word, print};
use crate::files::ROOT;

const PACKAGE: Word = "p";
const PUBLIC: Modifier = Modifier::Keyword("public");

pub(super) fn case(refactoring: &str, recipe: &Recipe) -> Case {
    let (program, target) = program(recipe);
    let mut request = Request::new(refactoring, target.expect("every skeleton marks a target"));
    request.new_name = recipe.holes.get("new_name").map(str::to_owned);
    request.rule = recipe.holes.get("rule").map(str::to_owned);
    Case::new(program, request).expecting(match recipe.holes.get("refuse") {
        Some(reason) => Expectation::Refuse(reason.to_owned()),
        None if recipe.is_simplest => Expectation::Apply,
        None => Expectation::Unknown,
    })
}

/// The program, and where its mark is.
pub(super) fn program(recipe: &Recipe) -> (Program, Option<Target>) {
    let mut units = merged(recipe).units;
    let exports = export(&mut units);
    let mut program = Program::new(ROOT, "", "");
    let mut target = None;
    for (path, unit) in units.into_iter().flat_map(files) {
        let Printed { text, mark, .. } = print(&with_imports(unit, &exports));
        target = target.or(mark.map(|range| Target::new(&path, range)));
        program.set_file(path, text);
    }
    (program, target)
}

fn merged(recipe: &Recipe) -> Fragment {
    let mut holes = recipe.holes.clone();
    HOLES.into_iter().for_each(|(hole, filling)| holes.fill(hole, filling));
    let mut whole = Fragment::default();
    for part in &recipe.parts {
        whole.merge(holes.quote(PACKAGE, part));
    }
    add_main(&mut whole, &holes);
    let mentioned: BTreeSet<_> = whole.units.iter().flat_map(|unit| print(unit).names).collect();
    for (name, part) in LOG {
        if mentioned.contains("Log") && mentioned.contains(name) {
            whole.merge(holes.quote(PACKAGE, part));
        }
    }
    whole
}

fn add_main(whole: &mut Fragment, holes: &Holes) {
    let throws = whole.units.iter().any(|unit| print(unit).names.contains("IOException"));
    let quotation = if throws {
        "public class Main { public static void main(String[] args) throws Exception {} }"
    } else {
        "public class Main { public static void main(String[] args) {} }"
    };
    let mut main = holes.quote(PACKAGE, quotation);
    if let Member::Method(method) = &mut main.units[0].types[0].members[0] {
        method.body = Some(std::mem::take(&mut whole.main));
    }
    whole.merge(main);
}

/// Makes public the types that another package mentions. Gives the package and name of each.
fn export(units: &mut [Unit]) -> Vec<(Word, Word)> {
    let foreign_names = |unit: &Unit| {
        let mut names = print(unit).names;
        names.retain(|name| !declares(unit, name));
        names
    };
    let wanted: BTreeSet<_> = units.iter().flat_map(foreign_names).collect();
    let mut exports = Vec::new();
    for unit in units {
        for class in unit.types.iter_mut().filter(|class| wanted.contains(class.name.text)) {
            if !class.modifiers.contains(&PUBLIC) {
                class.modifiers.insert(0, PUBLIC);
            }
            exports.push((unit.package, class.name.text));
        }
    }
    exports
}

fn declares(unit: &Unit, name: &str) -> bool {
    unit.types.iter().any(|class| class.name.text == name)
}

/// The root holds every type that can be there, and each other type has a file of its own.
fn files(unit: Unit) -> Vec<(String, Unit)> {
    let Unit { package, imports, types } = unit;
    let is_in_root = |class: &Class| {
        package == PACKAGE && (class.name.text == "Main" || !class.modifiers.contains(&PUBLIC))
    };
    let (in_root, apart): (Vec<_>, Vec<_>) = types.into_iter().partition(is_in_root);
    let folder = if package == PACKAGE { String::new() } else { format!("{package}/") };
    let apart =
        apart.into_iter().map(|class| (format!("{folder}{}.java", class.name.text), vec![class]));
    let root = (!in_root.is_empty()).then(|| (ROOT.to_owned(), in_root));
    let files = root.into_iter().chain(apart);
    files.map(|(path, types)| (path, Unit { package, imports: imports.clone(), types })).collect()
}

/// Leaves a file with the imports that it needs.
fn with_imports(mut unit: Unit, exports: &[(Word, Word)]) -> Unit {
    let names = print(&unit).names;
    let library = LIBRARY.iter().map(|&(name, package)| [package, &[name]].concat());
    let foreign = exports.iter().filter(|(package, _)| *package != unit.package);
    let paths = library.chain(foreign.map(|&(package, name)| vec![package, name]));
    let mut imports = std::mem::take(&mut unit.imports);
    imports.extend(paths.map(|path| Import { is_static: false, path }));
    imports.retain(|import| {
        import
            .path
            .last()
            .is_some_and(|last| *last == "*" || names.contains(last) && !declares(&unit, last))
    });
    Unit { imports, ..unit }
}
