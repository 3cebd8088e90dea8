//! Character classes, such as `[a-zA-Z_]`.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::lex::escaped;
use crate::{
    Choices, Count, Fork, Gen, GenError, Guide,
    generator::{ChoiceRole, Name},
};

/// What a class with `^` is taken from.
const PRINTABLE: RangeInclusive<char> = ' '..='~';
/// A fork lists its ways, so a walk over a larger class takes only the ends of its ranges, and
/// its first characters, which released case ids name.
const MOST_WAYS: usize = 256;

/// Ranges that do not overlap, in the order written. As a generator, each character in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CharClass {
    pub(super) ranges: Vec<RangeInclusive<char>>,
    /// The characters that a walk takes: their names, and their positions in the class.
    ways: (Vec<Name>, Vec<usize>),
}

impl CharClass {
    /// Reads what stands between the brackets.
    pub(super) fn parse(inside: &str) -> Result<CharClass, String> {
        let negated = inside.strip_prefix('^').filter(|rest| !rest.is_empty());
        let (mut rest, mut ranges) = (negated.unwrap_or(inside), Vec::new());
        while !rest.is_empty() {
            let shorthands = [("\\d", "09"), ("\\w", "azAZ09__"), ("\\s", "  \t\n")];
            if let Some((written, ends)) = shorthands.iter().find(|(it, _)| rest.starts_with(it)) {
                ranges.extend(ends.chars().tuples().map(|(first, last)| first..=last));
                rest = &rest[written.len()..];
                continue;
            }
            let first = character(&mut rest);
            let last = match rest.strip_prefix('-').filter(|after| !after.is_empty()) {
                Some(after) => {
                    rest = after;
                    character(&mut rest)
                }
                None => first,
            };
            ranges.push(first..=last);
        }
        if negated.is_some() {
            ranges = PRINTABLE
                .filter(|c| !ranges.iter().any(|it| it.contains(c)))
                .map(|c| c..=c)
                .collect();
        }
        CharClass::of(ranges)
    }

    pub(super) fn of(written: Vec<RangeInclusive<char>>) -> Result<CharClass, String> {
        let mut ranges: Vec<RangeInclusive<char>> = Vec::new();
        for range in written {
            if range.is_empty() {
                return Err(format!(
                    "the range from {:?} to {:?} runs backwards",
                    range.start(),
                    range.end()
                ));
            }
            let fresh = ranges.iter().fold(vec![range], |fresh, old| {
                fresh.iter().flat_map(|it| without(it, old)).collect()
            });
            ranges.extend(fresh);
        }
        if ranges.is_empty() {
            return Err("the class has no characters".to_owned());
        }
        let first = ranges.iter().cloned().flatten().take(MOST_WAYS).zip(0..);
        let ends = ranges.iter().scan(0, |before, range| {
            let start = std::mem::replace(before, *before + range.clone().count());
            Some([(*range.start(), start), (*range.end(), *before - 1)])
        });
        let ways = first.chain(ends.flatten()).unique().map(|(c, at)| (name(c), at)).unzip();
        Ok(CharClass { ranges, ways })
    }

    pub(super) fn first(&self) -> char {
        *self.ranges[0].start()
    }
}

fn without(
    range: &RangeInclusive<char>,
    old: &RangeInclusive<char>,
) -> impl Iterator<Item = RangeInclusive<char>> + use<> {
    let (before, after) = (('\0'..*old.start()).next_back(), (*old.end()..=char::MAX).nth(1));
    let parts = [
        before.map(|it| *range.start()..=it.min(*range.end())),
        after.map(|it| it.max(*range.start())..=*range.end()),
    ];
    parts.into_iter().flatten().filter(|it| !it.is_empty())
}

fn name(c: char) -> Name {
    if c.is_alphanumeric() { c.to_string() } else { format!("x{:X}", u32::from(c)) }.into()
}

/// Takes one character from `rest`, which is not empty.
fn character(rest: &mut &str) -> char {
    let plain = || rest.chars().next().map(|c| (c, c.len_utf8()));
    let (c, length) =
        escaped(rest).or_else(|| super::lex::code_point(rest)).or_else(plain).unwrap_or_default();
    *rest = &rest[length..];
    c
}

impl Gen for CharClass {
    type Item = String;

    fn count(&self) -> Result<Count, GenError> {
        Ok(Count::exactly(self.ranges.iter().map(|it| it.clone().count() as u128).sum()))
    }

    fn build(&self, index: u128, choices: &mut Choices) -> Option<String> {
        let row = usize::try_from(index).ok()?;
        let c = self.ranges.iter().cloned().flatten().nth(row)?;
        if !choices.is_ignored() {
            choices.push(&"".into(), &name(c), ChoiceRole::of_row(row));
        }
        Some(c.to_string())
    }

    fn locate(&self, guide: &mut dyn Guide) -> Option<u128> {
        let (names, positions) = &self.ways;
        positions.get(guide.decide(Fork::named("", names))?).map(|&row| row as u128)
    }
}
