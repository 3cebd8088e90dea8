//! Which items of a program have to go with an item that is moved out of it.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::outline::{ImplHeader, ItemKind, TopItem};

/// Items of one program, by their positions.
pub(super) type ItemSet = BTreeSet<usize>;

/// The items of one program, and what each needs.
pub(super) struct Needs<'a> {
    parts: &'a [TopItem<'a>],
    declared: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Needs<'a> {
    /// `None` if no item can move, since an import may mean one of the program's own.
    pub(super) fn of(parts: &'a [TopItem<'a>]) -> Option<Needs<'a>> {
        let declared = (0..parts.len())
            .flat_map(|at| parts[at].names.iter().map(move |name| (name.as_str(), at)))
            .into_group_map();
        let imports = parts.iter().filter(|it| matches!(it.kind, ItemKind::Import));
        let is_clear = !imports.flat_map(|it| &it.words).any(|word| declared.contains_key(word));
        is_clear.then_some(Needs { parts, declared })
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
                ItemKind::Impl(_) => {}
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
        let ItemKind::Impl(ImplHeader { implemented, self_type }) = &part.kind else {
            return part.words.contains("impl");
        };
        let only = |name: &Option<String>| match self.declaring(name.as_ref()?) {
            &[at] if self.parts[at].names.first() == name.as_ref() => {
                Some((at, &self.parts[at].kind))
            }
            _ => None,
        };
        match (only(implemented), only(self_type)) {
            // No other program has this trait in scope.
            (Some((_, ItemKind::Trait)), _) => false,
            (_, Some((extended, ItemKind::Type))) => extended == ty,
            _ => true,
        }
    }
}
