//! The syntax tree of a whole program. Only this file knows tree-sitter, but the names of kinds and
//! roles are those of its grammar for Java.
//!
//! The nodes lie in one list in the order of the text, so no walk needs recursion.

use std::{ops::Range, sync::LazyLock};

use astgen_core::{Program, Target, TooDeep};
use tree_sitter::{Language, Parser};

/// Far more than people write, and far less than overflows the stack of javac or of Eclipse.
const DEEPEST: usize = 400;

static JAVA: LazyLock<Language> = LazyLock::new(|| tree_sitter_java::LANGUAGE.into());

/// Whether every file is well-formed.
pub(crate) fn parses(program: &Program) -> bool {
    Tree::of(program).is_some()
}

/// Refuses a file whose syntax nests too deeply.
pub(crate) fn check_nesting(text: &str) -> Result<(), TooDeep> {
    match Tree::default().add_file("", text) {
        Err(Unparsed::TooDeep(error)) => Err(error),
        Ok(()) | Err(Unparsed::Malformed) => Ok(()),
    }
}

enum Unparsed {
    Malformed,
    TooDeep(TooDeep),
}

#[derive(Default)]
pub(crate) struct Tree<'p> {
    entries: Vec<Entry<'p>>,
    /// Comments are not nodes, so that no rule has to step over them.
    comments: Vec<(Target, &'p str)>,
}

struct Entry<'p> {
    kind: &'static str,
    role: &'static str,
    is_named: bool,
    path: &'p str,
    source: &'p str,
    range: Range<usize>,
    parent: Option<usize>,
    /// The position after its last descendant.
    end: usize,
}

impl<'p> Tree<'p> {
    /// `None` if a file is malformed or too deep.
    pub(crate) fn of(program: &'p Program) -> Option<Self> {
        let mut tree = Tree::default();
        program.files().try_for_each(|(path, text)| tree.add_file(path, text)).ok()?;
        Some(tree)
    }

    fn add_file(&mut self, path: &'p str, source: &'p str) -> Result<(), Unparsed> {
        let mut parser = Parser::new();
        parser.set_language(&JAVA).map_err(|_| Unparsed::Malformed)?;
        let parsed = parser.parse(source, None).ok_or(Unparsed::Malformed)?;
        let (mut cursor, mut open) = (parsed.walk(), Vec::new());
        let first = self.entries.len();
        'nodes: loop {
            let node = cursor.node();
            if open.len() > DEEPEST {
                let line = node.start_position().row + 1;
                return Err(Unparsed::TooDeep(TooDeep::new(line, DEEPEST)));
            }
            let kind = JAVA.node_kind_for_id(node.kind_id()).unwrap_or_default();
            let range = node.byte_range();
            if kind.ends_with("_comment") {
                let text = source.get(range.clone()).unwrap_or_default();
                self.comments.push((Target::new(path, range), text));
            } else {
                let role = cursor.field_id().and_then(|it| JAVA.field_name_for_id(it.get()));
                let at = self.entries.len();
                self.entries.push(Entry {
                    kind,
                    role: role.unwrap_or_default(),
                    is_named: node.is_named(),
                    path,
                    source,
                    range,
                    parent: open.last().copied(),
                    end: at + 1,
                });
                if kind != "string_literal" && cursor.goto_first_child() {
                    open.push(at);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = open.pop() else { break 'nodes };
                self.entries[finished].end = self.entries.len();
                cursor.goto_parent();
            }
        }
        // The grammar also takes statements and methods outside any class, which Java 21 does not.
        let is_misplaced = |it: Node<'_>| {
            it.is(&["method_declaration", "local_variable_declaration"])
                || !it.kind().ends_with("_declaration")
        };
        let file = Node { tree: self, at: first };
        if parsed.root_node().has_error() || file.parts().any(is_misplaced) {
            return Err(Unparsed::Malformed);
        }
        Ok(())
    }

    /// Every node, each before those within it.
    pub(crate) fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + Clone {
        (0..self.entries.len()).map(|at| Node { tree: self, at })
    }

    pub(crate) fn all(&self, kind: &'static str) -> impl Iterator<Item = Node<'_>> + Clone {
        self.nodes().filter(move |it| it.kind() == kind)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.all("program")
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.nodes().filter(|it| it.is_token())
    }

    pub(crate) fn comments(&self) -> &[(Target, &'p str)] {
        &self.comments
    }

    /// The smallest node that holds a selection, or the character after a cursor.
    pub(crate) fn at(&self, target: &Target) -> Option<Node<'_>> {
        let Range { start, end } = target.range;
        self.nodes().rev().find(|it| {
            it.path() == target.file && it.start() <= start && start < it.end() && end <= it.end()
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree<'t>,
    at: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at && std::ptr::eq(self.tree, other.tree)
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry<'t> {
        &self.tree.entries[self.at]
    }

    pub(crate) fn tree(self) -> &'t Tree<'t> {
        self.tree
    }

    /// Such as `method_declaration`. A keyword or a sign is its own kind.
    pub(crate) fn kind(self) -> &'static str {
        self.entry().kind
    }

    pub(crate) fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    /// Whether its parent has one of `kinds`.
    pub(crate) fn is_in(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|it| it.is(kinds))
    }

    /// What it is to its parent, such as `name` or `body`. Many nodes have the empty role.
    pub(crate) fn role(self) -> &'static str {
        self.entry().role
    }

    pub(crate) fn path(self) -> &'t str {
        self.entry().path
    }

    pub(crate) fn start(self) -> usize {
        self.entry().range.start
    }

    pub(crate) fn end(self) -> usize {
        self.entry().range.end
    }

    pub(crate) fn place(self) -> Target {
        Target::new(self.path(), self.start()..self.end())
    }

    pub(crate) fn text(self) -> &'t str {
        self.source().get(self.start()..self.end()).unwrap_or_default()
    }

    /// The text of its whole file.
    pub(crate) fn source(self) -> &'t str {
        self.entry().source
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.entry().parent.map(|at| Node { at, ..self })
    }

    /// From its parent outwards.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.parent(), |it| it.parent())
    }

    /// With keywords and signs.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        let inside = move |at: usize| (at < self.entry().end).then_some(Node { at, ..self });
        std::iter::successors(inside(self.at + 1), move |it| inside(it.entry().end))
    }

    /// Its children other than keywords and signs.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|it| it.entry().is_named)
    }

    /// Its first child in `role`.
    pub(crate) fn get(self, role: &str) -> Option<Self> {
        self.children().find(|it| it.role() == role)
    }

    /// Its first child of `kind`.
    pub(crate) fn child(self, kind: &str) -> Option<Self> {
        self.children().find(|it| it.kind() == kind)
    }

    /// Itself and all within it.
    pub(crate) fn subtree(self) -> impl Iterator<Item = Self> + Clone {
        (self.at..self.entry().end).map(move |at| Node { at, ..self })
    }

    /// Whether its subtree has a node of one of `kinds`.
    pub(crate) fn has(self, kinds: &[&str]) -> bool {
        self.subtree().any(|it| it.is(kinds))
    }

    /// Whether `other`, of the same tree, is in its subtree.
    pub(crate) fn contains(self, other: Self) -> bool {
        (self.at..self.entry().end).contains(&other.at)
    }

    pub(crate) fn is_token(self) -> bool {
        self.entry().end == self.at + 1 && self.kind() != "program"
    }

    pub(crate) fn tokens(self) -> impl Iterator<Item = Self> + Clone {
        self.subtree().filter(|it| it.is_token())
    }

    /// The texts of its tokens.
    pub(crate) fn words(self) -> Vec<&'t str> {
        self.tokens().map(Node::text).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::samples::program;

    #[test]
    fn only_well_formed_files_parse() {
        for text in
            ["", "// é\n", "record R(int x) { int m() { return switch (x) { default -> 1; }; } }"]
        {
            assert!(parses(&program(text)), "{text}");
        }
        for text in ["class A {", "class A { int f }", "int f = 1;", "m();", "class \0 é {"] {
            assert!(!parses(&program(text)), "{text}");
        }
    }

    #[test]
    fn a_deep_file_is_refused_with_its_line() {
        for (open, close) in [("(", ")"), ("1 + ", ""), ("!", ""), ("m(", ")"), ("x -> ", "")] {
            let nested = |depth| {
                format!("class A {{\nint f = {} 1{}; }}", open.repeat(depth), close.repeat(depth))
            };
            assert_eq!(check_nesting(&nested(50)), Ok(()), "{open}");
            let deep = nested(30_000);
            assert_eq!(check_nesting(&deep), Err(TooDeep::new(2, DEEPEST)), "{open}");
            assert!(!parses(&program(&deep)), "{open}");
        }
    }
}
