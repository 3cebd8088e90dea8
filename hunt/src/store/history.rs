//! Which cases a run judged, and how those with a defect failed. With this in a baseline, a case that
//! used to pass cannot hide behind a known finding that it resembles.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive, str::FromStr};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The cases of one refactoring in one engine, by their numbers in the order of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseHistory {
    /// A hash of the generator, the flags and the compiler. Where it and the seed are the same in
    /// two runs, a number stands for the same case, judged in the same way.
    #[serde(rename = "order")]
    pub(crate) setup_hash: String,
    /// As text, since TOML's numbers are too small for it.
    pub(crate) seed: String,
    pub(crate) judged: NumberRanges,
    /// The cases with a defect, under a hash of how they failed.
    pub(crate) failed: BTreeMap<String, NumberRanges>,
}

/// Written as `0-16 18 20-21`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct NumberRanges(Vec<RangeInclusive<u64>>);

/// A warning if `earlier` cannot tell which of the cases that fail `now` used to pass.
pub(crate) fn outdated_history_warning(
    earlier: &BTreeMap<String, CaseHistory>,
    now: &BTreeMap<String, CaseHistory>,
) -> Option<String> {
    let is_outdated = |(name, now): &(&String, &CaseHistory)| {
        !now.failed.is_empty()
            && earlier.get(*name).is_some_and(|it| it.setup_hash != now.setup_hash)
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

impl CaseHistory {
    /// Ends the name of a history from beyond the tables.
    pub(crate) const VARIED: &str = ", with variations";

    /// Each key with its value, as a baseline has them.
    pub(crate) fn to_toml(&self) -> toml_edit::InlineTable {
        let failed = self.failed.iter().map(|(way, cases)| (way, cases.to_string()));
        let texts = [
            ("order", &self.setup_hash),
            ("seed", &self.seed),
            ("judged", &self.judged.to_string()),
        ];
        let mut table: toml_edit::InlineTable = texts.into_iter().collect();
        table.insert("failed", failed.collect::<toml_edit::InlineTable>().into());
        table
    }

    pub(crate) fn from_toml(item: &toml_edit::Item) -> Option<CaseHistory> {
        let text = |key| item.get(key)?.as_str();
        let ways = item.get("failed")?.as_table_like()?.iter();
        let failed = ways.map(|(way, it)| Some((way.to_owned(), it.as_str()?.parse().ok()?)));
        Some(CaseHistory {
            setup_hash: text("order")?.to_owned(),
            seed: text("seed")?.to_owned(),
            judged: text("judged")?.parse().ok()?,
            failed: failed.collect::<Option<_>>()?,
        })
    }
}

impl NumberRanges {
    pub(crate) fn of(numbers: Vec<u64>) -> NumberRanges {
        let singles = numbers.into_iter().sorted().dedup().map(|it| it..=it);
        let ranges = singles.coalesce(|a, b| {
            if *a.end() + 1 == *b.start() { Ok(*a.start()..=*b.end()) } else { Err((a, b)) }
        });
        NumberRanges(ranges.collect())
    }

    pub(crate) fn contains(&self, number: u64) -> bool {
        let first_that_may = self.0.partition_point(|range| *range.end() < number);
        self.0.get(first_that_may).is_some_and(|range| range.contains(&number))
    }
}

impl fmt::Display for NumberRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends =
            |range: &RangeInclusive<u64>| [range.start(), range.end()].iter().dedup().join("-");
        write!(f, "{}", self.0.iter().map(ends).format(" "))
    }
}

impl FromStr for NumberRanges {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<NumberRanges, Self::Err> {
        let range = |word: &str| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            Ok(first.parse()?..=last.parse()?)
        };
        text.split_whitespace().map(range).try_collect().map(NumberRanges)
    }
}

impl From<NumberRanges> for String {
    fn from(numbers: NumberRanges) -> String {
        numbers.to_string()
    }
}

impl TryFrom<String> for NumberRanges {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<NumberRanges, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_ranges_and_read_back() {
        let numbers = NumberRanges::of(vec![7, 0, 2, 1, 9, 10, 1]);
        assert_eq!(numbers.to_string(), "0-2 7 9-10");
        assert_eq!("0-2 7 9-10".parse(), Ok(numbers.clone()));
        assert_eq!((0..12).filter(|&it| numbers.contains(it)).collect_vec(), [0, 1, 2, 7, 9, 10]);
    }
}
