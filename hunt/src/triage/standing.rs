//! Tells known failures from new ones. Grouping is a heuristic, so a baseline vouches only for the
//! causes that it lists: the rest of a group is split off as a new finding.

use std::collections::HashSet;

use itertools::Itertools;

use super::group::{self, Group, Seed};
use crate::{Baseline, Standing, journal::Failed, seen::Observer};

/// `groups` of `failures`, each known or new as a whole.
pub(crate) fn sort_out<'f>(
    groups: Vec<Group<'f>>,
    failures: &'f [(usize, Failed)],
    baseline: &Baseline,
    observer: &Observer<'_>,
) -> Vec<Group<'f>> {
    let is_news = |&position: &usize| {
        let (refactoring, failed) = &failures[position];
        failed.signature.class == astgen_core::Class::Defect
            && observer.is_news(baseline.seen(), *refactoring, failed)
    };
    let (mut sorted, mut split_off) = (Vec::new(), Vec::new());
    for group in groups {
        let is_listed = listed_seeds(&group, baseline);
        if !group.representative().signature().fails_a_run() || !is_listed.contains(&true) {
            sorted.push(group);
            continue;
        }
        let (mut known, mut new) = (Vec::new(), Vec::new());
        for (mut seed, is_listed) in group.seeds.into_iter().zip(is_listed) {
            if is_listed && !is_news(&seed.members[0]) {
                new.extend(seed.members.extract_if(.., |it| is_news(it)));
                known.push(seed);
            } else {
                new.extend(seed.members);
            }
        }
        sorted.extend(Group::of(known).map(|it| Group { standing: Standing::Known, ..it }));
        let new = new.into_iter().map(|position| (position, &failures[position]));
        split_off.extend(group::groups(new, observer.quarries));
    }

    let mut taken: HashSet<_> = sorted.iter().map(|it| it.id.clone()).collect();
    for mut group in split_off {
        let own = group.id.clone();
        for number in 2.. {
            let is_listed = baseline.lists(&group.id);
            if is_listed && group.id != own && baseline.lists_whole(&group.id) {
                group.standing = Standing::Known;
            }
            if (!is_listed || group.standing == Standing::Known) && taken.insert(group.id.clone()) {
                break;
            }
            (group.id, group.standing) = (format!("{own}-{number}"), Standing::New);
        }
        sorted.push(group);
    }
    sorted
}

/// For each seed of `group`, whether the baseline has its cause.
fn listed_seeds(group: &Group<'_>, baseline: &Baseline) -> Vec<bool> {
    let is_whole = group.ids().iter().any(|id| baseline.lists_whole(id));
    let listed = group.seeds.iter().filter(|seed| baseline.lists(&seed.id())).collect_vec();
    let is_met_again = |seed| listed.iter().any(|known| repeats(seed, known));
    group.seeds.iter().map(|it| is_whole || baseline.lists(&it.id()) || is_met_again(it)).collect()
}

/// Whether `seed` is the failure `known`, reached in another way: as a step of something else, or
/// by the same departures in another generator of the refactoring.
fn repeats(seed: &Seed<'_>, known: &Seed<'_>) -> bool {
    let has_same_departures = seed.refactoring == known.refactoring
        && seed.choices.departures().next().is_some()
        && seed.choices.departures().eq(known.choices.departures());
    seed.signature().kind() == known.signature().kind()
        && (seed.signature().is_step || has_same_departures)
}
