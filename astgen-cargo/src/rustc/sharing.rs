//! Programs that have items in common, which rustc then builds once.
//!
//! Most of a generated program is `main`, its support and a few types. A container is a module that
//! holds such items. Inside it are the programs that have them, each a module that imports them, and
//! further containers for what only some of those programs have:
//!
//! ```text
//! mod outer {
//!     fn observe(..) { .. }
//!     mod first { use super::observe; pub(crate) fn main() { .. } }
//!     mod inner {
//!         use super::observe;
//!         pub(crate) fn main() { subject(1) }
//!         fn subject(n: u32) { [second::subject, third::subject][POSITION](n) }
//!         mod second { use super::observe; pub(crate) fn subject(n: u32) { .. } }
//!         mod third { use super::observe; pub(crate) fn subject(n: u32) { .. } }
//!     }
//! }
//! ```
//!
//! An item is shared only with all that it [needs](Needs), so it means the same in both places.
//! `main` may also call plain functions that are not shared, through a table, and a type may leave a rare
//! impl behind as an [`Extension`].

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use itertools::Itertools;

use super::{
    dispatcher::POSITION,
    extension::Extension,
    needs::{ItemSet, Needs},
    outline::{ItemKind, PlainFunction, TopItem},
    screen::{Replacement, widen},
};

/// A container costs about as much as a small function, so it has to serve this many programs.
const WORTHWHILE_PROGRAMS: usize = 5;
/// Or else it has to spare rustc this many bytes.
const WORTHWHILE_BYTES: usize = 500;
/// The work of finding what items need grows with the cube of their number.
const MOST_ITEMS: usize = 48;

/// What one program leaves to the containers around it.
#[derive(Clone, Default)]
pub(super) struct SharedItems<'a> {
    items: Vec<&'a TopItem<'a>>,
    /// The program's own functions that its shared `main` calls.
    callees: Vec<(&'a str, &'a PlainFunction)>,
    /// Its own impls of shared types.
    extensions: Vec<&'a Extension>,
}

/// A module of shared items.
pub(super) struct Container<'a> {
    /// The position of the container that it lies in, which comes earlier.
    pub(super) parent: Option<usize>,
    /// The programs that lie directly in it, by their numbers.
    pub(super) members: Vec<(usize, SharedItems<'a>)>,
    /// What each of its programs imports from std.
    imports: Vec<&'a TopItem<'a>>,
    /// The items of the containers around it.
    inherited: Vec<&'a TopItem<'a>>,
    own: SharedItems<'a>,
}

/// A program on its way into containers.
struct Candidate<'a> {
    number: usize,
    parts: &'a [TopItem<'a>],
    needs: Needs<'a>,
    /// The sets of items that can move together. Equal sets of two programs have the same key.
    movable: BTreeMap<usize, ItemSet>,
    shared: ItemSet,
}

/// Sorts `programs`, each a number and its items, into containers. Those that share nothing are left out.
pub(super) fn gather<'a>(
    programs: impl Iterator<Item = (usize, &'a [TopItem<'a>])>,
) -> Vec<Container<'a>> {
    let (mut keys, mut by_imports) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    let programs = programs.filter(|(_, parts)| parts.len() <= MOST_ITEMS);
    let programs = programs.filter_map(|(number, it)| Some((number, it, Needs::of(it)?)));
    for (number, parts, needs) in keep_rare_impls(programs.collect()) {
        let keyed = |items: ItemSet| {
            let (texts, next) = (items.iter().map(|&at| parts[at].text).collect_vec(), keys.len());
            (*keys.entry(texts).or_insert(next), items)
        };
        let movable = (0..parts.len()).filter_map(|at| needs.closure(at)).map(keyed).collect();
        let candidate = Candidate { number, parts, needs, movable, shared: ItemSet::new() };
        let imports = candidate.imports().map(|it| it.text).collect_vec();
        by_imports.entry(imports).or_default().push(candidate);
    }
    let mut containers = Vec::new();
    by_imports.into_values().for_each(|group| nest(group, None, &mut containers));
    containers
}

/// A program's number, its items and what they need.
type Outlined<'a> = (usize, &'a [TopItem<'a>], Needs<'a>);

/// Detaches each impl that few of the programs with its type have, since it would keep them from
/// sharing the type.
fn keep_rare_impls(mut programs: Vec<Outlined<'_>>) -> Vec<Outlined<'_>> {
    /// An impl is rare if this many times as many programs have its type.
    const RARITY: usize = 3;
    let items = programs.iter().flat_map(|(_, parts, _)| *parts).map(|it| it.text).counts();
    let impls = programs.iter().flat_map(|(_, parts, needs)| {
        needs.detachable().map(|it| (parts[it.ty].text, parts[it.at].text))
    });
    let impls = impls.counts();
    for (_, parts, needs) in &mut programs {
        let rare = needs.detachable().filter(|it| {
            let (ty, text) = (parts[it.ty].text, parts[it.at].text);
            impls[&(ty, text)] * RARITY <= items[ty]
        });
        rare.collect_vec().into_iter().for_each(|it| needs.keep(it));
    }
    programs
}

/// Places `group`, whose programs all have the items of `parent`, in it or in further containers.
fn nest<'a>(mut group: Vec<Candidate<'a>>, parent: Option<usize>, all: &mut Vec<Container<'a>>) {
    while let Some(key) = most_common(&group) {
        let mut sharers = group.extract_if(.., |it| it.movable.contains_key(&key)).collect_vec();
        let items = sharers[0].unshared(&sharers[0].movable[&key]);
        all.push(sharers[0].container(parent, SharedItems { items, ..Default::default() }));
        sharers.iter_mut().for_each(|it| it.shared.extend(&it.movable[&key]));
        nest(sharers, Some(all.len() - 1), all);
    }
    let mut by_main = BTreeMap::<_, Vec<_>>::new();
    for candidate in group {
        let main = candidate.main();
        by_main.entry(main.as_ref().map(|it| it.source(&[]))).or_default().push((candidate, main));
    }
    for sharers in by_main.into_values() {
        if let (first, Some(main)) = &sharers[0]
            && is_worthwhile(sharers.len(), main.items[0].text.len())
        {
            let mut container = first.container(parent, main.clone());
            container.members.extend(sharers.into_iter().map(|(it, main)| it.member(main)));
            all.push(container);
        } else if let Some(parent) = parent {
            all[parent].members.extend(sharers.iter().map(|(it, _)| it.member(None)));
        }
    }
}

fn is_worthwhile(programs: usize, bytes: usize) -> bool {
    programs >= WORTHWHILE_PROGRAMS || (programs - 1) * bytes >= WORTHWHILE_BYTES
}

/// The key of the items that most of `group` have yet to share, if that is worthwhile.
fn most_common(group: &[Candidate<'_>]) -> Option<usize> {
    let mut counts = HashMap::new();
    for candidate in group {
        for (&key, items) in &candidate.movable {
            let bytes = || candidate.unshared(items).iter().map(|it| it.text.len()).sum::<usize>();
            counts.entry(key).or_insert_with(|| (0, bytes())).0 += 1;
        }
    }
    let worthwhile =
        counts.into_iter().filter(|&(_, (count, bytes))| bytes > 0 && is_worthwhile(count, bytes));
    worthwhile.max_by_key(|&(key, size)| (size, Reverse(key))).map(|(key, _)| key)
}

impl<'a> Candidate<'a> {
    fn imports(&self) -> impl Iterator<Item = &'a TopItem<'a>> + use<'a> {
        self.parts.iter().filter(|it| matches!(it.kind, ItemKind::Import))
    }

    fn shared_items(&self) -> Vec<&'a TopItem<'a>> {
        self.shared.iter().map(|&at| &self.parts[at]).collect()
    }

    /// Its number, and what it leaves to its containers, which may include its `main`.
    fn member(&self, main: Option<SharedItems<'a>>) -> (usize, SharedItems<'a>) {
        let mut share = main.unwrap_or_default();
        share.items.extend(self.shared_items());
        share.extensions = self.needs.extensions(&self.shared);
        (self.number, share)
    }

    fn unshared(&self, items: &ItemSet) -> Vec<&'a TopItem<'a>> {
        items.difference(&self.shared).map(|&at| &self.parts[at]).collect()
    }

    fn container(&self, parent: Option<usize>, own: SharedItems<'a>) -> Container<'a> {
        let (imports, inherited) = (self.imports().collect(), self.shared_items());
        Container { parent, members: Vec::new(), imports, inherited, own }
    }

    /// Its `main`, if that mentions only shared items and plain functions.
    fn main(&self) -> Option<SharedItems<'a>> {
        let main = self.parts.iter().filter(|it| it.words.contains("main")).exactly_one().ok()?;
        let is_own =
            |word: &&str| self.needs.declaring(word).iter().any(|at| !self.shared.contains(at));
        let callee = |word| match self.needs.declaring(word) {
            &[at] => match &self.parts[at].kind {
                ItemKind::Value(Some(plain)) if !plain.words().any(|it| is_own(&it)) => {
                    Some((word, plain))
                }
                _ => None,
            },
            _ => None,
        };
        let called = main.words.iter().copied().filter(|word| *word != "main").filter(is_own);
        let callees = called.sorted().map(callee).collect::<Option<_>>()?;
        let can_move = main.is_main()
            && matches!(main.kind, ItemKind::Value(Some(_)))
            && !main.words.contains("impl");
        can_move.then(|| SharedItems { items: vec![main], callees, extensions: Vec::new() })
    }
}

impl Container<'_> {
    /// The items of its module, given the names of its members' modules in position order.
    pub(super) fn source(&self, modules: &[String]) -> String {
        let imports = self.imports.iter().map(|it| it.text.to_owned());
        let imports = imports.chain(self.inherited.iter().map(|it| import(it)));
        imports.chain([self.own.source(modules)]).map(|it| it + "\n").collect()
    }
}

impl SharedItems<'_> {
    pub(super) fn has_main(&self) -> bool {
        self.items.iter().any(|it| it.is_main())
    }

    pub(super) fn has_extension(&self) -> bool {
        !self.extensions.is_empty()
    }

    fn source(&self, modules: &[String]) -> String {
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
            if let (true, ItemKind::Value(Some(plain))) = (part.is_main(), &part.kind)
                && let Some((place, visibility)) = widen(plain)
            {
                text.insert_str(place.start - part.range.start, &visibility);
            }
            text
        };
        self.items.iter().map(item).chain(self.callees.iter().map(forward)).join("\n")
    }

    /// What turns the program's root file into a member of its container. Its lines keep their numbers.
    pub(super) fn edits(&self) -> impl Iterator<Item = Replacement> {
        let imports = self.items.iter().map(|part| {
            (part.range.clone(), import(part) + &"\n".repeat(part.text.matches('\n').count()))
        });
        let callees = self.callees.iter().filter_map(|(_, plain)| widen(plain));
        imports.chain(callees).chain(self.extensions.iter().flat_map(|it| it.edits()))
    }

    /// Whether `offset` of the program's root file lies in one of the items.
    pub(super) fn covers(&self, offset: usize) -> bool {
        self.items.iter().any(|it| it.range.contains(&offset))
    }
}

/// What stands for `part` in the modules inside its container.
fn import(part: &TopItem<'_>) -> String {
    match part.names.first().filter(|_| !part.is_main()) {
        Some(name) if part.is_public => format!("pub use super::{name};"),
        Some(name) => format!("use super::{name};"),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rustc::outline;

    /// For each container, the first words of its items. There are six programs of each of `texts`,
    /// which differ only in `N`.
    fn shared(texts: &[&str]) -> Vec<String> {
        let texts = texts.iter().cartesian_product(0..6).zip(0..);
        let texts = texts.map(|((text, _), n)| text.replace('N', &n.to_string())).collect_vec();
        let parts = texts.iter().map(|it| outline::parts(it, &syn::parse_str(it).unwrap()));
        let parts = parts.collect_vec();
        let start = |part: &&TopItem<'_>| outline::words(part.text).take(2).join(" ");
        let containers = gather(parts.iter().map(Vec::as_slice).enumerate());
        containers.iter().map(|it| it.own.items.iter().map(start).join(", ")).collect()
    }

    // If sharing stopped, results would stay right and only get slow, so it has tests of its own.

    #[test]
    fn main_and_its_support_are_shared() {
        let text =
            "fn f(p: P) -> u8 { show(N) } fn main() { f(P); } fn show(n: u8) -> u8 { n } struct P;";
        assert_eq!(shared(&[text]), ["fn show", "struct P", "fn main"]);
        assert_eq!(shared(&[&format!("{text} impl P {{ const K: u8 = N; }}")]), ["fn show"]);
        assert_eq!(shared(&[&format!("use std::ops::Add; /* größer */ {text}")]), shared(&[text]));
    }

    #[test]
    fn a_type_goes_with_its_impls_beside_those_of_other_types_and_own_traits() {
        let common = "pub(crate) struct P; impl P { fn new() -> P { P } } fn main() { N; }";
        for own in ["struct Q([u8; N]); impl Q { fn f(_: P) {} }", "trait T {} impl T for P {}"] {
            assert_eq!(shared(&[&format!("{common} {own}")]), ["pub crate, impl P"]);
        }
        let only_the_impl_differs = format!("{common} struct Q; impl Q {{ fn f(_: P) {{ N; }} }}");
        assert_eq!(shared(&[&only_the_impl_differs]), ["pub crate, impl P", "struct Q"]);
    }

    #[test]
    fn a_type_leaves_behind_an_impl_that_few_programs_have() {
        let common = "struct P; impl P { fn new() -> P { P } } fn main() { P::new().f() }";
        let own = "impl P { pub fn f(&self) { N; } }";
        assert_eq!(shared(&[&format!("{common} {own}")]), ["struct P, impl P"]);
    }

    #[test]
    fn what_only_some_programs_have_lies_inside_what_all_have() {
        let with = |ty| format!("fn show() {{}} struct P({ty}); fn main() {{ N; }}");
        assert_eq!(shared(&[&with("u8"), &with("bool")]), ["fn show", "struct P", "struct P"]);
    }
}
