//! Which cases a run judged, and how those with a defect failed. With this in a baseline, a case that
//! used to pass cannot hide behind a known finding that it resembles.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive, str::FromStr};

use astgen_core::{Class, Gen, Verdict};
use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    journal::{Failed, Header},
    quarry::Quarry,
    tally::Tally,
};

/// Cases with up to this many departures come in the same order for every seed.
const ORDERED_DEPARTURES: usize = 2;

/// The cases of one refactoring in one engine, by their numbers in the order of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    /// The same for runs in which, the seed aside, a number stands for the same case, judged alike.
    order: String,
    /// As text, since TOML's numbers are too small for it.
    seed: String,
    judged: Numbers,
    /// The cases with a defect, for each way of failing.
    failed: BTreeMap<String, Numbers>,
}

/// Written as `0-16 18 20-21`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Numbers(Vec<RangeInclusive<u64>>);

/// What a run's record is made from, and compared with.
pub(crate) struct Observer<'a> {
    pub(crate) header: &'a Header,
    pub(crate) quarries: &'a [Quarry<'a>],
    pub(crate) has_std: bool,
}

impl Observer<'_> {
    pub(crate) fn record(&self, tally: &Tally) -> BTreeMap<String, Seen> {
        let defects = tally.failures.iter().filter(|(_, it)| it.signature.class == Class::Defect);
        let defects = defects.into_group_map_by(|(at, it)| (*at, it.signature.engine.as_str()));
        let mut record = BTreeMap::new();
        for (at, quarry, numbers) in izip!(0.., self.quarries, &tally.numbers) {
            for &engine in quarry.engines.iter().filter(|_| !numbers.is_empty()) {
                let defects = defects.get(&(at, engine)).into_iter().flatten();
                let ways = defects.map(|(_, it)| (self.way(it), it.slot.0)).into_group_map();
                let seen = Seen {
                    order: self.order(at),
                    seed: self.header.plan.selection.seed.to_string(),
                    judged: Numbers::of(numbers.clone()),
                    failed: ways.into_iter().map(|(way, it)| (way, Numbers::of(it))).collect(),
                };
                record.insert(self.name(at, engine), seen);
            }
        }
        record
    }

    /// Whether `earlier` shows that this defect, of the refactoring at position `at`, was not there.
    pub(crate) fn is_news(
        &self,
        earlier: &BTreeMap<String, Seen>,
        at: usize,
        failed: &Failed,
    ) -> bool {
        let Some(seen) = earlier.get(&self.name(at, &failed.signature.engine)) else {
            return false;
        };
        let (number, index) = failed.slot;
        let alike = seen.failed.get(&self.way(failed));
        if self.is_known_by_edit(failed) && alike.is_none() {
            return true;
        }
        let has_same_number = || {
            let choices = self.quarries[at].cases.choices(index).unwrap_or_default();
            seen.seed == self.header.plan.selection.seed.to_string()
                || !self.header.plan.is_on_code()
                    && choices.departures().count() <= ORDERED_DEPARTURES
        };
        seen.judged.contains(number)
            && !alike.is_some_and(|it| it.contains(number))
            && seen.order == self.order(at)
            && has_same_number()
    }

    fn name(&self, at: usize, engine: &str) -> String {
        let place = if self.header.plan.is_on_code() { ", on real code" } else { "" };
        format!("{} in {engine}{place}", self.header.catalog[at].0)
    }

    fn order(&self, at: usize) -> String {
        let (plan, version) = (&self.header.plan, |part| self.header.versions.get(part));
        let cases = (&self.header.catalog[at], &plan.selection.pins, &plan.selection.case);
        let judging = (&plan.oracles, plan.promise, plan.compare.then_some(&plan.engines));
        let terms =
            (cases, &plan.origin, version("programs"), judging, version("compiler"), self.has_std);
        format!("{:016x}", xxh3_64(&serde_json::to_vec(&terms).unwrap_or_default()))
    }

    /// On real code there are no choices, and "it prints other values" says nothing of a cause.
    fn is_known_by_edit(&self, failed: &Failed) -> bool {
        self.header.plan.is_on_code() && failed.signature.verdict == Verdict::BehaviourChanged
    }

    fn way(&self, failed: &Failed) -> String {
        let (it, edit) = (&failed.signature, failed.edit.filter(|_| self.is_known_by_edit(failed)));
        let text =
            format!("{} {} {} {}", it.family, it.verdict, it.symptom, edit.unwrap_or_default());
        format!("{:08x}", xxh3_64(text.as_bytes()) >> 32)
    }
}

/// A warning if `earlier` cannot tell which of the cases that fail `now` used to pass.
pub(crate) fn outdated(
    earlier: &BTreeMap<String, Seen>,
    now: &BTreeMap<String, Seen>,
) -> Option<String> {
    let is_outdated = |(name, now): &(&String, &Seen)| {
        !now.failed.is_empty() && earlier.get(*name).is_some_and(|it| it.order != now.order)
    };
    let mut names = now.iter().filter(is_outdated).map(|(name, _)| name);
    let first = names.next()?;
    let more = match names.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Some(format!(
        "the baseline saw {first}{more} with other flags, another compiler or another generator, \
         so a case that now fails like a known finding counts as known; look at those, and write \
         the baseline again"
    ))
}

impl Seen {
    /// Each key with its value, as a baseline has them.
    pub(crate) fn to_toml(&self) -> toml_edit::InlineTable {
        let failed = self.failed.iter().map(|(way, cases)| (way, cases.to_string()));
        let texts =
            [("order", &self.order), ("seed", &self.seed), ("judged", &self.judged.to_string())];
        let mut table: toml_edit::InlineTable = texts.into_iter().collect();
        table.insert("failed", failed.collect::<toml_edit::InlineTable>().into());
        table
    }

    pub(crate) fn from_toml(item: &toml_edit::Item) -> Option<Seen> {
        let text = |key| item.get(key)?.as_str();
        let ways = item.get("failed")?.as_table_like()?.iter();
        let failed = ways.map(|(way, it)| Some((way.to_owned(), it.as_str()?.parse().ok()?)));
        Some(Seen {
            order: text("order")?.to_owned(),
            seed: text("seed")?.to_owned(),
            judged: text("judged")?.parse().ok()?,
            failed: failed.collect::<Option<_>>()?,
        })
    }
}

impl Numbers {
    fn of(numbers: Vec<u64>) -> Numbers {
        let singles = numbers.into_iter().sorted().dedup().map(|it| it..=it);
        let ranges = singles.coalesce(|a, b| {
            if *a.end() + 1 == *b.start() { Ok(*a.start()..=*b.end()) } else { Err((a, b)) }
        });
        Numbers(ranges.collect())
    }

    fn contains(&self, number: u64) -> bool {
        let first_that_may = self.0.partition_point(|range| *range.end() < number);
        self.0.get(first_that_may).is_some_and(|range| range.contains(&number))
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends =
            |range: &RangeInclusive<u64>| [range.start(), range.end()].iter().dedup().join("-");
        write!(f, "{}", self.0.iter().map(ends).format(" "))
    }
}

impl FromStr for Numbers {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Numbers, Self::Err> {
        let range = |word: &str| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            Ok(first.parse()?..=last.parse()?)
        };
        text.split_whitespace().map(range).try_collect().map(Numbers)
    }
}

impl From<Numbers> for String {
    fn from(numbers: Numbers) -> String {
        numbers.to_string()
    }
}

impl TryFrom<String> for Numbers {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Numbers, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_ranges_and_read_back() {
        let numbers = Numbers::of(vec![7, 0, 2, 1, 9, 10, 1]);
        assert_eq!(numbers.to_string(), "0-2 7 9-10");
        assert_eq!("0-2 7 9-10".parse(), Ok(numbers.clone()));
        assert_eq!((0..12).filter(|&it| numbers.contains(it)).collect_vec(), [0, 1, 2, 7, 9, 10]);
    }
}
