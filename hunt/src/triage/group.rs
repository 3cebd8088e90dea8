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
use crate::{journal::Failed, quarry::Quarry};

/// A minimal failing case, and the failures that it explains.
pub(crate) struct Seed<'f> {
    /// The position of the refactoring in the run.
    pub(crate) refactoring: usize,
    pub(crate) failed: &'f Failed,
    pub(crate) choices: Choices,
    pub(crate) cases: u64,
}

/// Its first seed is the simplest.
pub(crate) struct Group<'f>(pub(crate) Vec<Seed<'f>>);

impl Seed<'_> {
    fn signature(&self) -> &Signature {
        &self.failed.signature
    }

    /// The choices that the failure needs. There are none in a sweep, where the choices are the
    /// program's and say nothing of the place.
    pub(crate) fn needs(&self) -> Vec<&Choice> {
        self.choices
            .iter()
            .filter(|choice| {
                self.failed.request.is_none() && (choice.is_departure() || choice.is_label())
            })
            .collect()
    }

    /// Whether it was met while something else was being tested.
    fn is_stray(&self) -> bool {
        self.failed.request.is_some() || self.signature().is_step
    }

    pub(crate) fn is_within(&self, choices: &Choices) -> bool {
        self.needs().iter().all(|need| choices.get(need.dimension()) == Some(need.name()))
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

    fn has_cause_of(&self, other: &Seed<'_>) -> bool {
        let same_symptom = self.signature().symptom == other.signature().symptom;
        let is_coarse = self.signature().class != Class::Defect
            || self.signature().verdict < Verdict::DoesNotCompile;
        if is_coarse || self.is_stray() || other.is_stray() {
            return same_symptom;
        }
        let (ours, theirs) =
            (self.choices.departures().collect_vec(), other.choices.departures().collect_vec());
        let shared =
            ours.iter().filter(|choice| theirs.iter().any(|it| it.name() == choice.name())).count();
        match (&ours[..], &theirs[..]) {
            ([], []) => true,
            ([ours], [theirs]) => {
                shared == 1 || (same_symptom && ours.dimension() == theirs.dimension())
            }
            _ => (shared == ours.len() && shared == theirs.len()) || (same_symptom && shared > 0),
        }
    }

    /// Comes from the cause alone, so it is the same in every run that meets the cause.
    pub(crate) fn id(&self) -> String {
        let Signature { class, family, engine, verdict, symptom, excuse, .. } = self.signature();
        let is_coarse =
            *class != Class::Defect || *verdict < Verdict::DoesNotCompile || self.is_stray();
        let cause = if is_coarse { symptom.clone() } else { self.choices.departures().join(",") };
        let text = format!("{class} {engine} {cause} {}", excuse.as_deref().unwrap_or_default());
        format!("{family}-{verdict}-{:06x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 40)
    }
}

pub(crate) fn groups<'f>(
    failures: impl Iterator<Item = &'f (usize, Failed)>,
    quarries: &[Quarry<'_>],
) -> Vec<Group<'f>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (refactoring, failed) in failures {
        let choices = quarries[*refactoring].cases.choices(failed.slot.1).unwrap_or_default();
        let kind = Signature { symptom: String::new(), ..failed.signature.kind() };
        kinds.entry(kind).or_default().push(Seed {
            refactoring: *refactoring,
            failed,
            choices,
            cases: 1,
        });
    }
    kinds.into_values().flat_map(|failures| join(minimal(failures))).collect()
}

fn minimal(mut failures: Vec<Seed<'_>>) -> Vec<Seed<'_>> {
    failures.sort_by_cached_key(|it| {
        let place = it.failed.request.as_ref().map(|it| {
            (
                it.target.file.clone(),
                it.target.range.start,
                it.target.range.end,
                it.refactoring.clone(),
            )
        });
        (it.is_stray(), it.choices.departures().count(), it.refactoring, it.failed.slot, place)
    });
    let mut seeds: Vec<Seed<'_>> = Vec::new();
    for failure in failures {
        let explaining = seeds.iter_mut().filter(|seed| seed.explains(&failure));
        match explaining.min_by_key(|seed| seed.signature().symptom != failure.signature().symptom)
        {
            Some(seed) => seed.cases += 1,
            None => seeds.push(failure),
        }
    }
    seeds
}

/// Each seed joins the first group that has its cause. Groups never merge, so a run that gets
/// further keeps the groups of one that stopped sooner.
fn join(seeds: Vec<Seed<'_>>) -> Vec<Group<'_>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for seed in seeds {
        match groups
            .iter_mut()
            .find(|group| group.0.iter().any(|it| it.has_cause_of(&seed) || it.id() == seed.id()))
        {
            Some(group) => group.0.push(seed),
            None => groups.push(Group(vec![seed])),
        }
    }
    groups
}

impl Group<'_> {
    pub(crate) fn simplest(&self) -> &Seed<'_> {
        &self.0[0]
    }

    /// Its own id, and those that it would have if only some of its seeds had been reached.
    pub(crate) fn ids(&self) -> BTreeSet<String> {
        self.0.iter().map(Seed::id).collect()
    }
}
