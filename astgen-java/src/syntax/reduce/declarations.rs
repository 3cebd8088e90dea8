//! Cuts that take away or move files, types, members and variables.

use astgen_core::{Reduction, Target};
use itertools::Itertools;

use crate::syntax::{
    edit::Change,
    tree::{Node, Tree},
};

pub(super) fn of_program(tree: &Tree<'_>) -> Vec<Reduction> {
    let packages = tree.all("package_declaration");
    let mut cuts = vec![unreachable(tree).into_iter().flat_map(removal).collect()];
    if packages.clone().map(Node::words).all_equal() {
        cuts.push(packages.map(Node::removed).collect());
    }
    let mut files = tree.files();
    if let Some(root) = files.next() {
        cuts.extend(files.map(|file| merged(file, root)));
    }
    cuts
}

pub(super) fn cuts(node: Node<'_>) -> Vec<Reduction> {
    match node.kind() {
        "import_declaration" => {
            let name = node.parts().last().map_or("", Node::simple_name);
            let is_needed =
                node.tree().uses(name).any(|it| it.path() == node.path() && !node.contains(it));
            if is_needed { Vec::new() } else { vec![vec![node.removed()]] }
        }
        "constructor_declaration"
        | "compact_constructor_declaration"
        | "static_initializer"
        | "block"
            if node.is_member() =>
        {
            vec![vec![node.removed()]]
        }
        _ if is_removable(node) => {
            let cuts = [without(node), hoisted(node), replaced_by_supertype(node)];
            cuts.into_iter().flatten().collect()
        }
        _ => Vec::new(),
    }
}

fn is_removable(node: Node<'_>) -> bool {
    let is_variable = node.is_field() || node.is_local() && node.whole().is_statement();
    (node.is_type() || node.is_method() || is_variable || node.kind() == "enum_constant")
        && !node.is_entry_point()
}

/// The types and members whose names `main` does not lead to.
fn unreachable<'t>(tree: &'t Tree<'t>) -> Vec<Node<'t>> {
    // The library may call a method of an anonymous class, or one that overrides.
    let is_called_by_name = |it: &Node<'_>| {
        it.is_top_level()
            || it.owner().is_some()
                && !it.child("modifiers").is_some_and(|it| it.text().contains("@Override"))
    };
    let mut dead =
        tree.nodes().filter(|it| is_removable(*it)).filter(is_called_by_name).collect_vec();
    loop {
        let is_live = |it: Node<'t>| !dead.iter().any(|dead| dead.whole().contains(it));
        let left =
            dead.iter().copied().filter(|it| !tree.uses(it.name()).any(is_live)).collect_vec();
        if left.len() == dead.len() {
            // Two declarators of one declaration may claim the same comma.
            return left.into_iter().filter(|it| it.whole().declarators().count() < 2).collect();
        }
        dead = left;
    }
}

fn removal(declaration: Node<'_>) -> Reduction {
    let is_whole_file = declaration.is_top_level()
        && declaration.parent().is_some_and(|it| it.parts().filter(|it| it.is_type()).count() == 1);
    if is_whole_file {
        vec![file_removed(declaration)]
    } else if declaration.kind() == "enum_constant" || declaration.whole().declarators().count() > 1
    {
        declaration.removed_from_list()
    } else {
        vec![declaration.whole().removed()]
    }
}

fn file_removed(node: Node<'_>) -> Change {
    (Target::new(node.path(), 0..node.source().len()), String::new())
}

/// Removes `declaration`, with the statements that use it. `None` if something else uses it.
fn without(declaration: Node<'_>) -> Option<Reduction> {
    let (tree, name) = (declaration.tree(), declaration.name());
    let mut cut = removal(declaration);
    // Its uses may mean a namesake, or come to mean it.
    let is_namesake =
        |it: Node<'_>| it != declaration && it.kind() == declaration.kind() && !it.is_local();
    if tree.declarations(name).any(is_namesake) {
        return Some(cut);
    }
    let uses =
        if declaration.is_local() { declaration.local_uses() } else { tree.uses(name).collect() };
    for used in uses.into_iter().filter(|it| !declaration.contains(*it)) {
        let import = used.ancestors().find(|it| it.kind() == "import_declaration");
        let user =
            import.or(used.enclosing_statement()).filter(|it| it.kind() != "return_statement")?;
        cut.push(user.removed());
        for used in user.declarators().flat_map(Node::local_uses) {
            cut.push(used.enclosing_statement()?.removed());
        }
    }
    Some(cut)
}

/// Moves a nested type to the end of its file.
fn hoisted(nested: Node<'_>) -> Option<Reduction> {
    if !nested.is_type() || nested.is_top_level() {
        return None;
    }
    let qualifiers = nested.tree().uses(nested.name()).filter_map(|name| {
        let parent = name.parent()?;
        let first = match parent.kind() {
            "scoped_type_identifier" | "field_access" if parent.end() == name.end() => name,
            "object_creation_expression" => parent.child("new")?,
            _ => return None,
        };
        Some((nested.contains(name), parent.narrowed(first, parent)))
    });
    let (inside, outside): (Vec<_>, Vec<_>) = qualifiers.partition(|it| it.0);
    let modifiers = nested.child("modifiers").into_iter().flat_map(Node::children);
    let modifiers = modifiers.filter(|it| it.is(&["public", "protected", "private", "static"]));
    let text = nested.text_with(
        inside.into_iter().flat_map(|it| it.1).chain(modifiers.map(Node::removed)).collect(),
    );
    let end = Target::cursor(nested.path(), nested.source().len());
    Some(
        outside
            .into_iter()
            .flat_map(|it| it.1)
            .chain([nested.removed(), (end, format!("\n{text}\n"))])
            .collect(),
    )
}

/// Uses the supertype in place of a type that adds nothing to it.
fn replaced_by_supertype(declaration: Node<'_>) -> Option<Reduction> {
    let supertype = declaration.supertypes().next()?;
    if declaration.get("body")?.parts().next().is_some() {
        return None;
    }
    let uses = declaration.tree().uses(declaration.name()).map(|it| it.replaced(supertype.name()));
    Some(uses.chain(removal(declaration)).collect())
}

/// Moves the types of `file` into `root`, and so into its package.
fn merged<'t>(file: Node<'t>, root: Node<'t>) -> Reduction {
    let types = file.parts().filter(|it| it.is_type());
    let texts = types.clone().map(|it| {
        let public = it.child("modifiers").and_then(|it| it.child("public"));
        it.text_with(public.map(Node::removed).into_iter().collect())
    });
    let end = Target::cursor(root.path(), root.source().len());
    let mut cut = vec![file_removed(file), (end, format!("\n{}\n", texts.format("\n")))];
    for name in types.flat_map(|it| file.tree().uses(it.name())).filter(|it| root.contains(*it)) {
        let qualified = name.parent().filter(|it| {
            it.is(&["scoped_type_identifier", "field_access"]) && it.end() == name.end()
        });
        match name.ancestors().find(|it| it.kind() == "import_declaration") {
            Some(import) => cut.push(import.removed()),
            None => cut.extend(qualified.into_iter().flat_map(|it| it.narrowed(name, name))),
        }
    }
    cut
}
