//! Programs that have items in common, which rustc then builds once.
//!
//! Most of a generated program is `main` and its support. A container is a module that holds such
//! items, with each program inside it as a module that imports them:
//!
//! ```text
//! mod container {
//!     fn observe(..) { .. }
//!     pub(crate) fn main() { subject(1) }
//!     fn subject(n: u32) { [first::subject, second::subject][POSITION](n) }
//!     mod first { use super::observe; pub(crate) fn subject(n: u32) { .. } }
//!     mod second { use super::observe; pub(crate) fn subject(n: u32) { .. } }
//! }
//! ```
//!
//! An item is shared only if all that it mentions is shared too, so it means the same in both
//! places. `main` may also call plain functions that are not, through a table.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::{
    dispatcher::POSITION,
    outline::{ItemKind, PlainFunction, TopItem},
    screen::{Replacement, widen},
};

/// A rarer item would split containers, and cost more than it saves.
const FEWEST_SHARERS: usize = 6;

/// What one program gives to its container.
#[derive(Default)]
pub(super) struct SharedItems<'a> {
    items: Vec<&'a TopItem<'a>>,
    /// What both the program and its container import.
    imports: Vec<&'a TopItem<'a>>,
    /// The program's own functions that its shared `main` calls.
    callees: Vec<(&'a str, &'a PlainFunction)>,
}

/// Sorts `programs`, each a number and its items, into containers. Those that share nothing are left out.
pub(super) fn gather<'a>(
    programs: impl Iterator<Item = (usize, &'a [TopItem<'a>])> + Clone,
) -> Vec<Vec<(usize, SharedItems<'a>)>> {
    let sharers = programs.clone().flat_map(|(_, parts)| parts).map(|part| part.text).counts();
    let (mut left, mut found) = (programs.collect_vec(), Vec::new());
    // Programs whose mix of items no other has may still agree on those that most have.
    for fewest in [FEWEST_SHARERS, FEWEST_SHARERS.max(left.len() / 2)] {
        let mut containers = BTreeMap::<_, Vec<_>>::new();
        for &(member, parts) in &left {
            let share = SharedItems::of(parts, |part| sharers[part.text] >= fewest);
            if !share.items.is_empty() {
                containers.entry(share.source(&[])).or_default().push((member, share));
            }
        }
        found.extend(containers.into_values().filter(|container| container.len() > 1));
        let placed: HashSet<_> = found.iter().flatten().map(|(member, _)| *member).collect();
        left.retain(|(member, _)| !placed.contains(member));
    }
    found
}

impl<'a> SharedItems<'a> {
    fn of(parts: &'a [TopItem<'a>], is_common: impl Fn(&TopItem<'_>) -> bool) -> SharedItems<'a> {
        let declared = (0..parts.len())
            .flat_map(|at| parts[at].names.iter().map(move |name| (name.as_str(), at)))
            .into_group_map();
        let mut shared = parts
            .iter()
            .map(|it| matches!(it.kind, ItemKind::Value(_) | ItemKind::Type) && is_common(it))
            .collect_vec();
        let imports = parts.iter().filter(|it| matches!(it.kind, ItemKind::Import)).collect_vec();
        if imports.iter().flat_map(|it| &it.words).any(|word| declared.contains_key(word)) {
            return SharedItems::default();
        }
        // `None` for a word that the program does not declare, or declares in a shared item alone.
        let own = |shared: &[bool], word: &str| {
            declared.get(word).filter(|places| !matches!(places[..], [only] if shared[only]))
        };
        loop {
            // An impl in one program would be seen by the others that have its type.
            let has_own_impl =
                parts.iter().zip(&shared).any(|(it, shared)| !shared && it.words.contains("impl"));
            let is_closed = |part: &TopItem<'_>| {
                let stays = is_main(part) || has_own_impl && matches!(part.kind, ItemKind::Type);
                !stays && part.words.iter().all(|word| own(&shared, word).is_none())
            };
            let next = parts.iter().zip(&shared).map(|(it, &was)| was && is_closed(it)).collect();
            if shared == next {
                break;
            }
            shared = next;
        }

        let mut share = SharedItems { imports, ..SharedItems::default() };
        share
            .items
            .extend(parts.iter().zip(&shared).filter_map(|(it, &shared)| shared.then_some(it)));
        let callee = |places: &Vec<usize>| match (&places[..], &parts[places[0]]) {
            ([_], TopItem { kind: ItemKind::Value(Some(plain)), names, .. }) => plain
                .words()
                .all(|word| own(&shared, word).is_none())
                .then_some((names[0].as_str(), plain)),
            _ => None,
        };
        if let Ok(main) = parts.iter().filter(|it| it.words.contains("main")).exactly_one()
            && is_main(main)
            && matches!(main.kind, ItemKind::Value(Some(_)))
            && is_common(main)
            && !main.words.contains("impl")
        {
            let called = main.words.iter().filter(|word| **word != "main").sorted();
            if let Some(callees) =
                called.filter_map(|word| own(&shared, word)).map(callee).collect()
            {
                share.callees = callees;
                share.items.push(main);
            }
        }
        share
    }

    pub(super) fn has_main(&self) -> bool {
        self.items.iter().any(|it| is_main(it))
    }

    /// The items of the container's module, given the names of the programs' modules in position order.
    pub(super) fn source(&self, modules: &[String]) -> String {
        let forward =
            |(name, PlainFunction { parameters, result, .. }): &(&str, &PlainFunction)| {
                let (types, count) = (parameters.join(", "), modules.len());
                let arguments =
                    (0..parameters.len()).map(|at| format!("__case_{at}")).collect_vec();
                let declared =
                    arguments.iter().zip(parameters).map(|(it, ty)| format!("{it}: {ty}"));
                format!(
                    "fn {name}({}) {result} {{
                    const __case_table: [fn({types}) {result}; {count}] = [{}];
                    __case_table[unsafe {{ crate::{POSITION} }}]({})
                }}",
                    declared.format(", "),
                    modules.iter().map(|module| format!("{module}::{name}")).format(", "),
                    arguments.join(", ")
                )
            };
        let item = |part: &&TopItem<'_>| {
            let mut text = part.text.to_owned();
            if let (true, ItemKind::Value(Some(plain))) = (is_main(part), &part.kind)
                && let Some((place, visibility)) = widen(plain)
            {
                text.insert_str(place.start - part.range.start, &visibility);
            }
            text
        };
        let items = self.imports.iter().chain(&self.items).map(item);
        items.chain(self.callees.iter().map(forward)).join("\n")
    }

    /// What turns the program's root file into a member of the container. Its lines keep their numbers.
    pub(super) fn edits(&self) -> impl Iterator<Item = Replacement> {
        let imports = self.items.iter().map(|part| {
            let import = match part.names.first().filter(|_| !is_main(part)) {
                Some(name) if part.is_public => format!("pub use super::{name};"),
                Some(name) => format!("use super::{name};"),
                None => String::new(),
            };
            (part.range.clone(), import + &"\n".repeat(part.text.matches('\n').count()))
        });
        imports.chain(self.callees.iter().filter_map(|(_, plain)| widen(plain)))
    }
}

fn is_main(part: &TopItem<'_>) -> bool {
    part.names.first().is_some_and(|name| name == "main")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rustc::outline;

    /// The first words of the items that six programs share, if they differ only in `N`.
    fn shared(text: &str) -> Vec<String> {
        let texts = (0..FEWEST_SHARERS).map(|n| text.replace('N', &n.to_string())).collect_vec();
        let parts = texts.iter().map(|it| outline::parts(it, &syn::parse_str(it).unwrap()));
        let parts = parts.collect_vec();
        let containers = gather(parts.iter().map(Vec::as_slice).enumerate());
        let items = containers.iter().flat_map(|container| &container[0].1.items);
        items.map(|part| outline::words(part.text).take(2).join(" ")).collect()
    }

    /// If sharing stopped, results would stay right and only get slow, so it has a test of its own.
    #[test]
    fn main_and_its_support_are_shared() {
        let text =
            "fn f(p: P) -> u8 { show(N) } fn main() { f(P); } fn show(n: u8) -> u8 { n } struct P;";
        assert_eq!(shared(text), ["fn show", "struct P", "fn main"]);
        assert_eq!(shared(&format!("{text} impl P {{ const K: u8 = N; }}")), ["fn show"]);
        assert_eq!(shared(&format!("use std::ops::Add; /* größer */ {text}")), shared(text));
    }
}
