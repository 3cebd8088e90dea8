//! What the rules of a refactoring are given: the request, and the trees before and after it.

use astgen_core::{Case, Contract, Failure, Request, Symptom, Target};
use itertools::Itertools;

use crate::syntax::{Node, Tree};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) contract: fn() -> Contract,
    /// The request that has to bring back the input exactly.
    pub(super) inverse: fn(Edit<'_>) -> Option<Request>,
    /// What is amiss with the structure of the result.
    pub(super) objection: fn(Edit<'_>) -> Option<String>,
}

impl Rules {
    /// The same behaviour without exemptions, and no inverse.
    pub(super) const fn new(objection: fn(Edit<'_>) -> Option<String>) -> Self {
        Rules { contract: Contract::same_behaviour, inverse: |_| None, objection }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edit<'t> {
    pub(super) request: &'t Request,
    pub(super) before: &'t Tree<'t>,
    pub(super) after: &'t Tree<'t>,
}

impl<'t> Edit<'t> {
    /// The syntax at the target.
    pub(super) fn target(self) -> Option<Node<'t>> {
        self.before.at(&self.request.target)
    }

    /// The declaration whose name is at the target.
    pub(super) fn declaration(self) -> Option<Node<'t>> {
        self.target()?.declared()
    }

    /// What has become of a type of the input.
    pub(super) fn type_after(self, old: Node<'t>) -> Option<Node<'t>> {
        self.before.type_named(old.name()).and(self.after.type_named(old.name()))
    }

    /// How many members of the name and kind of `member` the type `holder` has, before and after.
    pub(super) fn counts(self, holder: Node<'t>, member: Node<'t>) -> Option<[usize; 2]> {
        let count = |it: Node<'t>| {
            it.members_named(member.name()).filter(|it| it.kind() == member.kind()).count()
        };
        Some([holder, self.type_after(holder)?].map(count))
    }

    /// The declarations of the result whose names the input does not declare.
    pub(super) fn new_declarations(self) -> impl Iterator<Item = Node<'t>> {
        let declarations = self.after.tokens().filter_map(Node::declared);
        declarations.filter(move |it| self.before.declarations(it.name()).next().is_none())
    }

    /// Whether the result has more declarations for which `test` holds than the input.
    pub(super) fn has_more(self, test: fn(Node<'t>) -> bool) -> bool {
        let count = |tree: &'t Tree<'t>| tree.nodes().filter(|it| test(*it)).count();
        count(self.after) > count(self.before)
    }

    /// `method` in the result, if it has only been moved, and if no engine would have a reason to
    /// change anything to move it back: it is public, has no namesake, and names nothing else that
    /// the program declares.
    pub(super) fn moved_unchanged(self, method: Node<'t>) -> Option<Node<'t>> {
        let moved = self.after.declarations(method.name()).exactly_one().ok()?;
        let mut named = method.tokens().flat_map(|it| self.before.declarations(it.text()));
        let is_plain = method.is_method()
            && method.has_modifier("public")
            && method.get("body").is_some()
            && !method.has(&["this", "super"])
            && named.all(|it| method.contains(it));
        let [old, new] = [self.before, self.after]
            .map(|it| it.tokens().filter(|it| !it.is_identifier()).map(Node::text).counts());
        (is_plain && moved.words() == method.words() && old == new).then_some(moved)
    }
}

/// Asks for `refactoring` at the name of `declaration`.
pub(super) fn request_at(refactoring: &str, declaration: Node<'_>) -> Option<Request> {
    let name = declaration.get("name")?;
    Some(Request::new(refactoring, Target::cursor(name.path(), name.start())))
}

/// What `read` makes of the syntax at the target of `case`.
pub(super) fn at_target<T>(case: &Case, read: impl FnOnce(Node<'_>) -> Option<T>) -> Option<T> {
    let tree = Tree::of(&case.program)?;
    read(tree.at(&case.request.target)?)
}

/// Whether the result builds and does something else.
pub(super) fn is_difference(failure: &Failure) -> bool {
    matches!(failure.observed, Symptom::Difference(_))
}

/// Whether the result prints the same lines in another order.
pub(super) fn is_reordering(failure: &Failure) -> bool {
    matches!(&failure.observed, Symptom::Difference(it) if it.is_reordering())
}
