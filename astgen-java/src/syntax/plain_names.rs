//! Gives what a reproducer declares the short names that a bug report would use.

use astgen_core::{Program, Reduction};
use itertools::Itertools;

use super::tree::{Node, Tree};

/// One renaming for each long name. It changes every mention, so names that were equal stay equal.
pub(crate) fn renamings(program: &Program) -> Vec<Reduction> {
    let Some(tree) = Tree::of(program) else { return Vec::new() };
    let mut taken = tree.tokens().map(Node::text).collect_vec();
    let is_file = |name: &str| {
        program.files().any(|(path, _)| {
            path.rsplit('/').next().and_then(|it| it.strip_suffix(".java")) == Some(name)
        })
    };
    let names = tree.tokens().filter(|it| it.declared().is_some()).unique_by(|it| it.text());
    let long = names.filter(|it| {
        it.text().len() > 1 && !matches!(it.text(), "main" | "args") && !is_file(it.text())
    });
    long.filter_map(|name| {
        let plain = plain_names(name.declared()?).iter().find(|it| !taken.contains(it))?;
        taken.push(plain);
        Some(tree.mentions(name.text()).map(|it| it.replaced(*plain)).collect())
    })
    .collect()
}

fn plain_names(declaration: Node<'_>) -> &'static [&'static str] {
    match declaration.kind() {
        "interface_declaration" => &["I", "J", "K"],
        "type_parameter" => &["T", "U", "V"],
        "enum_constant" => &["X", "Y", "Z"],
        "method_declaration" => &["m", "n", "k", "l", "o"],
        _ if declaration.is_type() => &["A", "B", "C", "D", "E", "F"],
        _ if declaration.is_field() => &["f", "g", "h", "e"],
        _ => &["x", "y", "z", "a", "b", "c", "d"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{edit::edited, samples::program};

    #[test]
    fn long_names_get_free_short_ones() {
        let long = program(
            "class Main { class Box { int f, size; Box(int first) {} int get() { return size; } } }",
        );
        let short =
            program("class Main { class A { int f, g; A(int x) {} int m() { return g; } } }");
        assert_eq!(edited(&long, &renamings(&long).concat()), Some(short));
    }
}
