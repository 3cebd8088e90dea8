//! How the API has changed: what became of each item.
//!
//! An item that is gone is taken to be the one that is most like it in body, signature and name.

use itertools::Itertools;

use crate::{
    api::{Api, ApiItem, Kind, head},
    history::History,
    likeness::{overlap, words},
};

/// With less likeness an item is no candidate at all.
const MIN_LIKENESS: f64 = 0.3;
/// From this on, the best candidate is sure.
const SURE_LIKENESS: f64 = 0.55;
/// It must also be this far ahead of the next.
const SURE_LEAD: f64 = 0.04;
const MAX_SUCCESSORS: usize = 3;

pub(super) struct Changes {
    pub(super) then: Option<Api>,
    pub(super) now: Api,
}

pub(super) struct Successor<'c> {
    pub(super) old: &'c ApiItem,
    pub(super) new: &'c ApiItem,
    pub(super) is_sure: bool,
}

impl Changes {
    pub(super) fn new(history: Option<&History>, now: Api) -> Changes {
        Changes { then: history.and_then(|it| it.api(&now)), now }
    }

    pub(super) fn old_items<'c>(
        &'c self,
        name: &str,
    ) -> impl Iterator<Item = &'c ApiItem> + use<'c> {
        self.then.as_ref().map(|it| it.named(name)).into_iter().flatten()
    }

    /// What may have become of the items called `name` that are gone, from the likeliest. `owners` are
    /// the names of types, one of which it should belong to.
    pub(super) fn successors(&self, name: &str, owners: &[&str]) -> Vec<Successor<'_>> {
        let gone = self
            .old_items(name)
            .filter(|it| it.kind != Kind::Import && self.counterpart(it).is_none());
        let gone =
            gone.max_set_by_key(|it| it.owner.as_deref().is_some_and(|it| owners.contains(&it)));
        let all = gone.into_iter().flat_map(|old| self.candidates(old));
        let best = all.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, it)| it);
        best.unique_by(|it| (&it.new.name, it.new.kind, it.new.has_receiver))
            .take(MAX_SUCCESSORS)
            .collect()
    }

    /// Each function now called `name`, beside what it was.
    pub(super) fn functions(&self, name: &str) -> Vec<(&ApiItem, &ApiItem)> {
        let Some(then) = &self.then else { return Vec::new() };
        let is_callable =
            |it: &&ApiItem| [Kind::Function, Kind::Variant, Kind::Type].contains(&it.kind);
        let pairs = self.now.named(name).filter(is_callable).filter_map(|new| {
            let same =
                then.named(name).filter(|it| it.kind == new.kind && self.is_same_owner(it, new));
            let renamed = || {
                let gone = then.items.iter().filter(|it| {
                    it.kind == new.kind
                        && self.is_same_owner(it, new)
                        && self.counterpart(it).is_none()
                });
                gone.map(|it| (it, likeness(it, new)))
                    .filter(|it| it.1 >= MIN_LIKENESS)
                    .max_by(|a, b| a.1.total_cmp(&b.1))
                    .map(|it| it.0)
            };
            let old = same.max_by_key(|it| {
                (it.module == new.module, it.parameters == new.parameters, it.ty == new.ty)
            });
            Some((old.or_else(renamed)?, new))
        });
        pairs.collect()
    }

    /// The item of now that has the name and the owner of `old`.
    fn counterpart(&self, old: &ApiItem) -> Option<&ApiItem> {
        self.now.named(&old.name).find(|it| is_same_item(it, old))
    }

    fn is_new(&self, item: &ApiItem) -> bool {
        !self.old_items(&item.name).any(|it| is_same_item(it, item))
    }

    /// Whether the two belong to one type, which may have been renamed, or both to none.
    fn is_same_owner(&self, old: &ApiItem, new: &ApiItem) -> bool {
        let is_renamed = |(old, new): (&String, &String)| {
            self.now.named(old).all(|it| it.kind == Kind::Import)
                && self.old_items(new).all(|it| it.kind == Kind::Import)
        };
        old.owner == new.owner || old.owner.as_ref().zip(new.owner.as_ref()).is_some_and(is_renamed)
    }

    fn candidates<'c>(&'c self, old: &'c ApiItem) -> Vec<(f64, Successor<'c>)> {
        let is_accessor = |new: &ApiItem| {
            matches!(
                (old.kind, new.kind),
                (Kind::Field, Kind::Function) | (Kind::Constant, Kind::Variant | Kind::Function)
            )
        };
        let related = self.now.items.iter().filter(|new| new.kind == old.kind || is_accessor(new));
        let is_sibling = |it: &&ApiItem| {
            it.kind == old.kind && self.is_same_owner(old, it) && it.module == old.module
        };
        let gone = self
            .then
            .iter()
            .flat_map(|it| &it.items)
            .filter(is_sibling)
            .filter(|it| self.counterpart(it).is_none())
            .collect_vec();
        let added =
            self.now.items.iter().filter(is_sibling).filter(|it| self.is_new(it)).collect_vec();
        // Where as many came as went, each is likely to stand where its forerunner stood.
        let in_its_place = gone
            .iter()
            .position(|it| std::ptr::eq(*it, old))
            .filter(|_| gone.len() == added.len())
            .map(|at| added[at]);
        let scored = related.filter_map(|new| {
            let (is_own, is_new) = (self.is_same_owner(old, new), self.is_new(new));
            // A deprecated item says what to use, and one that only forwards shows it.
            let is_pointed_at = old.notes.contains("deprecated")
                && old
                    .notes
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .any(|it| it == new.name)
                || old.kind != Kind::Field
                    && old.body.len() <= old.parameters.len() + 4
                    && old.body.contains(&new.name)
                    && new.parameters.len() == old.parameters.len();
            let has_moved =
                is_new && !is_own && matches!(old.kind, Kind::Function | Kind::Constant);
            let score = match () {
                () if is_pointed_at && is_own && new.name != old.name => {
                    0.7 + 0.3 * name_likeness(old, new)
                }
                () if is_accessor(new) => Some(name_likeness(old, new))
                    .filter(|&it| it > 0.6 && (is_own || has_moved) && (is_new || it == 1.0))?,
                () if in_its_place.is_some_and(|it| std::ptr::eq(it, new)) => {
                    0.25 + 0.75 * likeness(old, new)
                }
                () if is_own && is_new => likeness(old, new),
                () if has_moved && new.name == old.name => 0.4 + 0.6 * likeness(old, new),
                // A function that has become a method of its first parameter.
                () if has_moved
                    && new.has_receiver
                    && new.parameters.len() + 1 == old.parameters.len()
                    && new.owner.as_deref()
                        == Some(head(
                            old.parameters[0].1.trim_start_matches('&').trim_start_matches("mut "),
                        )) =>
                {
                    0.3 + 0.7 * likeness(old, new)
                }
                () if has_moved => Some(0.85 * likeness(old, new)).filter(|&it| it > 0.45)?,
                () if is_own && overlap(&old.body, &new.body) >= 0.5 => 0.5 * likeness(old, new),
                () => return None,
            };
            Some((score, new))
        });
        let scored = scored.sorted_by(|a, b| b.0.total_cmp(&a.0)).collect_vec();
        let sole = in_its_place.filter(|it| gone.len() == 1 && signature(it) == signature(old));
        let runner_up =
            scored.iter().find(|(_, it)| it.name != scored[0].1.name).map_or(0.0, |it| it.0);
        let successors = scored.iter().enumerate().filter_map(|(at, &(score, new))| {
            let is_sole = sole.is_some_and(|it| std::ptr::eq(it, new));
            let is_sure =
                is_sole || at == 0 && score >= SURE_LIKENESS && score - runner_up >= SURE_LEAD;
            (is_sole || score >= MIN_LIKENESS).then_some((score, Successor { old, new, is_sure }))
        });
        successors.collect()
    }
}

/// For two items of one name.
fn is_same_item(a: &ApiItem, b: &ApiItem) -> bool {
    (a.kind, &a.owner, a.has_receiver) == (b.kind, &b.owner, b.has_receiver)
}

fn signature(item: &ApiItem) -> Vec<&str> {
    item.parameters.iter().map(|(_, ty)| &**ty).chain([&*item.ty]).sorted().collect()
}

fn name_likeness(old: &ApiItem, new: &ApiItem) -> f64 {
    let [ours, theirs] = [old, new].map(|it| words(&it.name));
    let mut letters = theirs.concat().into_bytes().into_iter();
    let is_abbreviation = ours.concat().bytes().all(|it| letters.any(|other| other == it));
    let spelling = strsim::normalized_levenshtein(&ours.concat(), &theirs.concat());
    overlap(&ours, &theirs).max(spelling).max(if is_abbreviation { 0.6 } else { 0.0 })
}

/// From 0 to 1. What one of them lacks, such as documentation, does not count.
fn likeness(old: &ApiItem, new: &ApiItem) -> f64 {
    let of = |weight: f64, [a, b]: [Vec<String>; 2]| {
        if a.is_empty() || b.is_empty() { (0.0, 0.0) } else { (weight, overlap(&a, &b)) }
    };
    let both = |part: fn(&ApiItem) -> Vec<String>| [part(old), part(new)];
    let parts = [
        of(4.0, both(|it| it.body.clone())),
        of(
            2.0,
            both(|it| {
                it.parameters
                    .iter()
                    .flat_map(|(name, ty)| [name, ty])
                    .chain([&it.ty])
                    .flat_map(|it| words(it))
                    .collect()
            }),
        ),
        of(2.0, both(|it| words(&it.notes))),
        (3.0, name_likeness(old, new)),
    ];
    parts.iter().map(|(weight, it)| weight * it).sum::<f64>()
        / parts.iter().map(|it| it.0).sum::<f64>()
}
