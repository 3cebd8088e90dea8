//! Which items of a program have to go with an item that is moved out of it.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::{
    extension::Extension,
    outline::{ImplHeader, ItemKind, TopItem},
};

/// Items of one program, by their positions.
pub(super) type ItemSet = BTreeSet<usize>;

/// The items of one program, and what each needs.
pub(super) struct Needs<'a> {
    parts: &'a [TopItem<'a>],
    declared: HashMap<&'a str, Vec<usize>>,
    /// The impls that stay behind when their type moves.
    staying: Vec<Detachable<'a>>,
}

/// An impl that can be an [`Extension`] in its program.
#[derive(Clone, Copy)]
pub(super) struct Detachable<'a> {
    /// The positions of the impl and of its type.
    pub(super) at: usize,
    pub(super) ty: usize,
    pub(super) extension: &'a Extension,
}

impl<'a> Needs<'a> {
    /// `None` if no item can move, since an import may mean one of the program's own.
    pub(super) fn of(parts: &'a [TopItem<'a>]) -> Option<Needs<'a>> {
        let declared = (0..parts.len())
            .flat_map(|at| parts[at].names.iter().map(move |name| (name.as_str(), at)))
            .into_group_map();
        let imports = parts.iter().filter(|it| matches!(it.kind, ItemKind::Import));
        let is_clear = !imports.flat_map(|it| &it.words).any(|word| declared.contains_key(word));
        is_clear.then_some(Needs { parts, declared, staying: Vec::new() })
    }

    /// The impls whose methods only functions mention, and only where the trait would be in scope.
    pub(super) fn detachable(&self) -> impl Iterator<Item = Detachable<'a>> {
        let has_module = self.parts.iter().any(|it| it.words.contains("mod"));
        let parts = self.parts.iter().enumerate().filter(move |_| !has_module);
        parts.filter_map(|(at, part)| {
            let ItemKind::Impl(header) = &part.kind else { return None };
            let extension = header.extension.as_ref()?;
            let &[ty] = self.declaring(header.self_type.as_ref()?) else { return None };
            let mut users = self.parts.iter().enumerate().filter(|(_, it)| {
                extension.methods.iter().any(|method| it.words.contains(method.as_str()))
            });
            // `<_>::f()` finds the method of a trait, and never an inherent one.
            let is_safe = users.all(|(user, it)| {
                (user == at || matches!(it.kind, ItemKind::Value(_)))
                    && !(it.words.contains("_") && it.text.contains('<'))
            });
            let is_type = matches!(self.parts[ty].kind, ItemKind::Type);
            (is_safe && is_type).then_some(Detachable { at, ty, extension })
        })
    }

    /// Keeps `detached` in the program, with all that mentions its methods.
    pub(super) fn keep(&mut self, detached: Detachable<'a>) {
        for method in &detached.extension.methods {
            self.declared.entry(method).or_default().push(detached.at);
        }
        self.staying.push(detached);
    }

    /// The impls that have to become traits once `moved` have left.
    pub(super) fn extensions(&self, moved: &ItemSet) -> Vec<&'a Extension> {
        self.staying.iter().filter(|it| moved.contains(&it.ty)).map(|it| it.extension).collect()
    }

    fn stays(&self, at: usize) -> bool {
        self.staying.iter().any(|it| it.at == at)
    }

    /// The items that declare `word`.
    pub(super) fn declaring(&self, word: &str) -> &[usize] {
        self.declared.get(word).map_or(&[], Vec::as_slice)
    }

    /// The item `start`, all that it mentions, the impls of the types among those, and so on. `None`
    /// if one of them cannot move.
    pub(super) fn closure(&self, start: usize) -> Option<ItemSet> {
        let (mut found, mut pending) = (ItemSet::new(), vec![start]);
        while let Some(at) = pending.pop() {
            let part = &self.parts[at];
            if !found.insert(at) {
                continue;
            }
            match part.kind {
                ItemKind::Value(_) if !part.is_main() => {}
                ItemKind::Impl(_) if !self.stays(at) => {}
                // An impl that stayed in one program would be seen by the others that have the type.
                ItemKind::Type => {
                    pending.extend((0..self.parts.len()).filter(|&it| self.may_extend(it, at)))
                }
                _ => return None,
            }
            for word in &part.words {
                pending.extend(self.declaring(word).iter().at_most_one().ok()?);
            }
        }
        Some(found)
    }

    /// Whether the item `at` may give the type `ty` something that another program could use.
    fn may_extend(&self, at: usize, ty: usize) -> bool {
        let part = &self.parts[at];
        let ItemKind::Impl(ImplHeader { implemented, self_type, .. }) = &part.kind else {
            return part.words.contains("impl");
        };
        let only = |name: &Option<String>| match self.declaring(name.as_ref()?) {
            &[at] if self.parts[at].names.first() == name.as_ref() => {
                Some((at, &self.parts[at].kind))
            }
            _ => None,
        };
        match (only(implemented), only(self_type)) {
            // No other program has these traits in scope.
            (Some((_, ItemKind::Trait)), _) => false,
            _ if self.stays(at) => false,
            (_, Some((extended, ItemKind::Type))) => extended == ty,
            _ => true,
        }
    }
}
