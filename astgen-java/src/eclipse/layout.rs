//! Puts each file of a program into the folder of its package, as Eclipse demands, and back.

use std::collections::BTreeMap;

use astgen_core::Program;
use itertools::Itertools;
use tree_sitter::{Node, Parser};

/// A program's root cannot be moved, but Eclipse may rename any file. So the root of a placed
/// program is no file of Java's.
const NO_ROOT: &str = "";

/// Two files want one path.
#[derive(Debug, thiserror::Error)]
#[error("two files belong at `{0}`")]
pub(super) struct PathClash(String);

pub(super) struct Layout<'a> {
    original: &'a Program,
    /// For each path in the original, the one in Eclipse's source folder.
    places: BTreeMap<&'a str, String>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(original: &'a Program) -> Result<Self, PathClash> {
        let place = |(path, text)| (path, package_folder(text) + split(path).1);
        let places: BTreeMap<_, _> = original.files().map(place).collect();
        match places.values().duplicates().next() {
            Some(place) => Err(PathClash(place.clone())),
            None => Ok(Layout { original, places }),
        }
    }

    /// Where Eclipse has the original's file `path`.
    pub(super) fn place(&self, path: &str) -> Option<&str> {
        self.places.get(path).map(String::as_str)
    }

    /// Each file's place and text.
    pub(super) fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.original.files().filter_map(|(path, text)| Some((self.place(path)?, text)))
    }

    /// The program as Eclipse has it.
    pub(super) fn placed(&self) -> Program {
        let mut placed = Program::new(NO_ROOT, "", self.original.edition());
        self.files().for_each(|(place, text)| placed.set_file(place, text));
        placed
    }

    /// Gives the files of `edited`, which comes from [`placed`](Self::placed), their old paths. A new
    /// file lies beside the root if it is in the root's package.
    pub(super) fn restore(&self, edited: &Program) -> Result<Program, PathClash> {
        let root = self.original.root();
        let root_place = self.place(root).unwrap_or(root);
        let is_new = |place: &str| place != NO_ROOT && !self.places.values().any(|it| it == place);
        let mut new_files = edited.files().filter(|(place, _)| is_new(place));
        // If the root's type was renamed, its file is the new one.
        let root_text = edited.file(root_place).or_else(|| Some(new_files.next()?.1));
        let mut program =
            Program::new(root, root_text.unwrap_or_default(), self.original.edition());
        for (&path, place) in &self.places {
            edited.file(place).into_iter().for_each(|text| program.set_file(path, text));
        }
        for (place, text) in new_files {
            let (folder, name) = split(place);
            let short = (folder == split(root_place).0).then_some(name);
            let free = short.into_iter().chain([place]).find(|it| program.file(it).is_none());
            program.set_file(free.ok_or_else(|| PathClash(place.to_owned()))?, text);
        }
        Ok(program)
    }
}

/// The folder and the name.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `a/b/` for a file in `package a.b;`, and nothing for one in the default package.
fn package_folder(text: &str) -> String {
    let mut parser = Parser::new();
    let has_grammar = parser.set_language(&tree_sitter_java::LANGUAGE.into()).is_ok();
    let Some(tree) = has_grammar.then(|| parser.parse(text, None)).flatten() else {
        return String::new();
    };
    let mut name = child(tree.root_node(), "package_declaration")
        .and_then(|it| child(it, "scoped_identifier").or_else(|| child(it, "identifier")));
    let mut folder = String::new();
    while let Some(node) = name {
        let last = node.child_by_field_name("name").unwrap_or(node);
        folder = format!("{}/{folder}", text.get(last.byte_range()).unwrap_or_default());
        name = node.child_by_field_name("scope");
    }
    folder
}

fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|it| it.kind() == kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_package_declaration_decides_the_folder() {
        for (text, folder) in [
            ("class A {}", ""),
            ("package p; class A {}", "p/"),
            ("// package x;\n/* package y; */ package a . /* z */ b.c;", "a/b/c/"),
            ("class A { String s = \"package p;\"; }", ""),
        ] {
            assert_eq!(package_folder(text), folder, "{text}");
        }
    }

    #[test]
    fn two_files_cannot_share_a_place() {
        let mut program = Program::new("Main.java", "package p;", "");
        program.set_file("other/Main.java", "package p;");
        assert_eq!(Layout::of(&program).err().unwrap().0, "p/Main.java");
    }
}
