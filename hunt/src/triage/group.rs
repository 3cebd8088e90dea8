//! Groups failures by their cause.
//!
//! A failing case is *minimal* if no failing case of the same verdict has a subset of its choices.
//! Every other failure is explained by a minimal one whose choices it has, whatever its error code.
//! Minimal cases then join if they look like one cause. A failure that no minimal case explains is
//! minimal itself, so a common bug cannot hide a rare one that needs other choices.

use std::collections::{BTreeMap, BTreeSet};

use astgen_core::{Choice, Choices, Class, Gen, Verdict};
use itertools::Itertools;

use super::Signature;
use crate::{Standing, journal::Failed, quarry::Quarry};

/// An edit or a choice that fails in this many surroundings is itself the cause. In fewer, each may
/// have a cause of its own.
const SURROUNDINGS: usize = 4;

/// A minimal failing case, and the failures that it explains.
pub(crate) struct Seed<'f> {
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    pub(crate) failed: &'f Failed,
    pub(crate) choices: Choices,
    /// The positions among all failures of those that it explains, its own first.
    pub(crate) members: Vec<usize>,
    /// The shape of its edit, if that is evidence of a cause.
    edit: Option<u64>,
    /// Those of its departures that many minimal cases share.
    hubs: Vec<Choice>,
}

/// Failures that seem to have one cause.
pub(crate) struct Group<'f> {
    /// The first stands for the group.
    pub(crate) seeds: Vec<Seed<'f>>,
    /// That of the first seed, unless it is taken.
    pub(crate) id: String,
    pub(crate) standing: Standing,
}

impl Seed<'_> {
    pub(crate) fn signature(&self) -> &Signature {
        &self.failed.signature
    }

    /// The choices that the failure needs. There are none in a sweep or on real code, where the
    /// choices say nothing of the cause.
    pub(crate) fn needs(&self) -> Vec<&Choice> {
        self.each_need().collect()
    }

    fn each_need(&self) -> impl Iterator<Item = &Choice> {
        let is_telling = self.failed.request.is_none();
        self.choices.iter().filter(move |it| is_telling && (it.is_departure() || it.is_label()))
    }

    /// Whether it was met while something else was being tested.
    fn is_stray(&self) -> bool {
        self.failed.request.is_some() || self.signature().is_step
    }

    pub(crate) fn is_within(&self, choices: &Choices) -> bool {
        self.each_need().all(|need| choices.get(need.dimension()) == Some(need.name()))
    }

    fn explains(&self, other: &Seed<'_>) -> bool {
        let (ours, theirs) = (self.signature(), other.signature());
        // A panic's site names its cause, which an error code does not.
        let needs_symptom = self.is_stray()
            || other.is_stray()
            || matches!(ours.verdict, Verdict::Crash | Verdict::StructureWrong);
        self.refactoring == other.refactoring
            && self.is_within(&other.choices)
            && (!needs_symptom || ours.symptom == theirs.symptom)
    }

    /// Whether its symptom says more of its cause than its choices do.
    fn is_known_by_symptom(&self) -> bool {
        self.signature().class != Class::Defect
            || self.signature().verdict < Verdict::DoesNotCompile
            || self.signature().verdict == Verdict::StructureWrong
            || self.is_stray()
    }

    fn has_cause_of(&self, other: &Seed<'_>) -> bool {
        let same_verdict = self.signature().verdict == other.signature().verdict;
        let same_symptom = same_verdict && self.signature().symptom == other.signature().symptom;
        if self.is_known_by_symptom() || other.is_known_by_symptom() {
            return same_symptom;
        }
        let same_edit = self.edit.is_some() && self.edit == other.edit;
        let (ours, theirs) =
            (self.choices.departures().collect_vec(), other.choices.departures().collect_vec());
        let shared =
            ours.iter().filter(|choice| theirs.iter().any(|it| it.name() == choice.name())).count();
        match (&ours[..], &theirs[..]) {
            ([], []) => true,
            ([], _) | (_, []) => same_symptom && self.refactoring == other.refactoring,
            _ if shared == ours.len().min(theirs.len()) => true,
            ([ours], [theirs]) => {
                (same_symptom || same_edit) && ours.dimension() == theirs.dimension()
            }
            _ if self.hubs.iter().any(|hub| other.hubs.contains(hub)) => true,
            _ if same_symptom
                && ours
                    .iter()
                    .map(|it| it.dimension())
                    .eq(theirs.iter().map(|it| it.dimension())) =>
            {
                true
            }
            _ => (same_symptom || same_edit) && shared > 0,
        }
    }

    /// Comes from the cause alone, so it is the same in every run that meets the cause.
    pub(crate) fn id(&self) -> String {
        let Signature { class, family, engine, verdict, symptom, excuse, change, .. } =
            self.signature();
        let cause = if self.is_known_by_symptom() {
            symptom.clone()
        } else {
            self.needs().iter().join(",")
        };
        let change = change.map(|it| it.to_string()).unwrap_or_default();
        let text =
            format!("{class} {engine} {cause} {}{change}", excuse.as_deref().unwrap_or_default());
        format!("{family}-{verdict}-{:06x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 40)
    }
}

/// Groups `failures`, each of which comes with its position among all of them.
pub(crate) fn groups<'f>(
    failures: impl Iterator<Item = (usize, &'f (usize, Failed))>,
    quarries: &[Quarry<'_>],
) -> Vec<Group<'f>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for failure @ (_, (_, failed)) in failures {
        let kind = Signature { symptom: String::new(), ..failed.signature.kind() };
        kinds.entry(kind).or_default().push(failure);
    }
    // One wrong edit compiles in some surroundings and not in others.
    let seeds = kinds.into_iter().flat_map(|(mut kind, failures)| {
        if kind.verdict == Verdict::BehaviourChanged {
            kind.verdict = Verdict::DoesNotCompile;
        }
        minimal(failures, quarries).into_iter().map(move |seed| (kind.clone(), seed))
    });
    let families = seeds.into_group_map().into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
    families.flat_map(|(_, seeds)| join(seeds)).collect()
}

/// Simplest first, and otherwise in the order of the run.
fn rank<'f>(seed: &Seed<'f>) -> impl Ord + use<'f> {
    let place = seed.failed.request.as_ref().map(|it| {
        Box::new((&it.target.file, it.target.range.start, it.target.range.end, &it.refactoring))
    });
    (seed.is_stray(), seed.choices.departures().count(), seed.refactoring, seed.failed.slot, place)
}

/// Choices are worked out twice, since those of all failures would fill the memory.
fn minimal<'f>(
    mut failures: Vec<(usize, &'f (usize, Failed))>,
    quarries: &[Quarry<'_>],
) -> Vec<Seed<'f>> {
    let seed = |(position, (refactoring, failed)): (usize, &'f (usize, Failed))| Seed {
        refactoring: *refactoring,
        failed,
        choices: quarries[*refactoring].cases.choices(failed.slot.1).unwrap_or_default(),
        members: vec![position],
        edit: failed.edit.filter(|_| failed.request.is_none()),
        hubs: Vec::new(),
    };
    failures.sort_by_cached_key(|it| rank(&seed(*it)));
    let mut seeds: Vec<Seed<'_>> = Vec::new();
    for failure in failures.into_iter().map(seed) {
        let explaining = seeds.iter_mut().filter(|seed| seed.explains(&failure));
        match explaining.min_by_key(|seed| seed.signature().symptom != failure.signature().symptom)
        {
            Some(seed) => seed.members.extend(failure.members),
            None => seeds.push(failure),
        }
    }
    seeds
}

/// Each seed joins the first group that has its cause. Groups never merge, so one seed cannot chain
/// two causes together.
fn join(mut seeds: Vec<Seed<'_>>) -> Vec<Group<'_>> {
    seeds.sort_by_cached_key(rank);
    let kind = |seed: &Seed<'_>| {
        (seed.refactoring, seed.edit, seed.choices.departures().map(Choice::dimension).join(" "))
    };
    let shared = seeds.iter().counts_by(kind);
    seeds
        .iter_mut()
        .filter(|seed| shared[&kind(seed)] < SURROUNDINGS)
        .for_each(|seed| seed.edit = None);
    let combined = |seed: &Seed<'_>| {
        Some(seed.choices.departures().cloned().collect_vec())
            .filter(|it| it.len() > 1 && !seed.is_stray())
    };
    let partners = seeds.iter().filter_map(combined).unique().flatten().counts();
    for seed in &mut seeds {
        seed.hubs = combined(seed)
            .into_iter()
            .flatten()
            .filter(|choice| partners[choice] >= SURROUNDINGS)
            .collect();
    }
    let mut groups: Vec<Vec<Seed<'_>>> = Vec::new();
    for seed in seeds {
        match groups
            .iter_mut()
            .find(|group| group.iter().any(|it| it.has_cause_of(&seed) || it.id() == seed.id()))
        {
            Some(group) => group.push(seed),
            None => groups.push(vec![seed]),
        }
    }
    groups.into_iter().filter_map(Group::of).collect()
}

impl<'f> Group<'f> {
    /// `None` if there are no `seeds`.
    pub(crate) fn of(mut seeds: Vec<Seed<'f>>) -> Option<Group<'f>> {
        // Show a change of behaviour in preference to a compile error: users do not notice it.
        seeds.sort_by_key(|seed| seed.signature().verdict != Verdict::BehaviourChanged);
        Some(Group { id: seeds.first()?.id(), seeds, standing: Standing::New })
    }

    pub(crate) fn representative(&self) -> &Seed<'f> {
        &self.seeds[0]
    }

    /// The ids that it would have if only some of its seeds had been reached.
    pub(crate) fn ids(&self) -> BTreeSet<String> {
        self.seeds.iter().map(Seed::id).collect()
    }
}
