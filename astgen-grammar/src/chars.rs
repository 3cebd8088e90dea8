//! Sets of characters, and the few of a set that are worth trying.

use itertools::Itertools;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

/// A set up to this size gives all its characters.
const SMALL: usize = 16;
/// A Unicode category has hundreds of ranges. Only this many of their ends are taken.
const MOST_ENDS: usize = 32;
/// Where UTF-8 or UTF-16 changes its length, and so where parsers tend to change their path.
const ENCODING_LIMITS: [char; 8] =
    ['\x7f', '\u{80}', '\u{7ff}', '\u{800}', '\u{d7ff}', '\u{e000}', '\u{ffff}', '\u{10000}'];
/// `1` comes before `0`, which is no month, no day and no divisor.
const PLAINEST: [char; 4] = ['a', '1', 'A', ' '];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CharSet(ClassUnicode);

impl CharSet {
    pub(crate) fn of(ranges: impl IntoIterator<Item = (char, char)>) -> CharSet {
        let ranges = ranges.into_iter().map(|(first, last)| ClassUnicodeRange::new(first, last));
        CharSet(ClassUnicode::new(ranges))
    }

    pub(crate) fn any() -> CharSet {
        CharSet::of([('\0', char::MAX)])
    }

    /// The characters from `first` to `last`, less the surrogates, which no text can hold.
    pub(crate) fn of_code_points(first: u32, last: u32) -> CharSet {
        let halves = [(first, last.min(0xd7ff)), (first.max(0xe000), last.min(char::MAX.into()))];
        let halves = halves.into_iter().filter(|(first, last)| first <= last);
        CharSet::of(halves.filter_map(|(a, b)| char::from_u32(a).zip(char::from_u32(b))))
    }

    /// The characters with a Unicode property, such as `Lu` or `Script=Greek`.
    pub(crate) fn of_property(name: &str) -> Option<CharSet> {
        match regex_syntax::parse(&format!("\\p{{{name}}}")).ok()?.into_kind() {
            HirKind::Class(Class::Unicode(class)) => Some(CharSet(class)),
            HirKind::Literal(only) => {
                Some(CharSet::of(str::from_utf8(&only.0).ok()?.chars().map(|c| (c, c))))
            }
            _ => None,
        }
    }

    pub(crate) fn union(mut self, other: &CharSet) -> CharSet {
        self.0.union(&other.0);
        self
    }

    pub(crate) fn without(mut self, other: &CharSet) -> CharSet {
        self.0.difference(&other.0);
        self
    }

    /// With both cases of each ASCII letter. Other letters stay, since tools fold those differently.
    pub(crate) fn in_any_case(self) -> CharSet {
        let letters = ('a'..='z').flat_map(|c| [c, c.to_ascii_uppercase()]);
        let has_either = |c: &char| {
            self.contains(c.to_ascii_lowercase()) || self.contains(c.to_ascii_uppercase())
        };
        let others = CharSet::of(letters.filter(has_either).map(|c| (c, c)));
        self.union(&others)
    }

    pub(crate) fn contains(&self, c: char) -> bool {
        let ranges = self.0.ranges();
        ranges.get(ranges.partition_point(|it| it.end() < c)).is_some_and(|it| it.start() <= c)
    }

    pub(crate) fn ranges(&self) -> impl ExactSizeIterator<Item = (char, char)> {
        self.0.ranges().iter().map(|it| (it.start(), it.end()))
    }

    pub(crate) fn chars(&self) -> impl Iterator<Item = char> {
        self.ranges().flat_map(|(first, last)| first..=last)
    }

    /// The plainest character, then the others of a small set, or the boundaries of a large one.
    pub(crate) fn representatives(&self) -> Vec<char> {
        let plain = PLAINEST.into_iter().chain('!'..='~').find(|&c| self.contains(c));
        let others = if self.chars().nth(SMALL).is_none() {
            self.chars().collect_vec()
        } else {
            let limits = ENCODING_LIMITS.into_iter().filter(|&c| self.contains(c));
            self.some_ranges().flat_map(<[char; 2]>::from).chain(limits).collect()
        };
        plain.into_iter().chain(others).unique().collect()
    }

    /// The characters just outside its boundaries.
    pub(crate) fn near_misses(&self) -> Vec<char> {
        let beside = self
            .some_ranges()
            .flat_map(|(first, last)| [('\0'..first).next_back(), (last..=char::MAX).nth(1)]);
        beside.flatten().filter(|&c| !self.contains(c)).unique().collect()
    }

    /// The first ranges, which hold ASCII, and an even spread of the rest.
    fn some_ranges(&self) -> impl Iterator<Item = (char, char)> {
        let half = MOST_ENDS / 4;
        let stride = self.ranges().len().saturating_sub(half).div_ceil(half).max(1);
        self.ranges().take(half).chain(self.ranges().skip(half).step_by(stride))
    }
}

/// What a character is, in words that are equal for characters that parsers treat alike.
pub(crate) fn kind_of(c: char) -> String {
    match c {
        '0'..='9' => "a digit".to_owned(),
        'a'..='z' | 'A'..='Z' => "a letter".to_owned(),
        '\t' | '\n' | '\r' | '\u{feff}' => format!("{:?}", c.to_string()),
        _ if c.is_ascii_control() => "a control character".to_owned(),
        _ if !c.is_ascii() => "a character beyond ASCII".to_owned(),
        _ => format!("{:?}", c.to_string()),
    }
}

pub(crate) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `text` with the case of each ASCII letter changed.
pub(crate) fn swap_case(text: &str) -> String {
    let swap =
        |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    text.chars().map(swap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_set_gives_its_boundaries_and_a_small_one_all() {
        let large = CharSet::of([('b', 'y'), ('\u{700}', '\u{900}')]);
        let ends = ['b', 'y', '\u{700}', '\u{900}', '\u{7ff}', '\u{800}'];
        assert_eq!(large.representatives(), ends);
        assert_eq!(large.near_misses(), ['a', 'z', '\u{6ff}', '\u{901}']);
        assert_eq!(CharSet::of([('0', '3')]).representatives(), ['1', '0', '2', '3']);
    }

    #[test]
    fn surrogates_are_left_out() {
        assert_eq!(CharSet::of_code_points(0xd800, 0xdfff).chars().next(), None);
        let around = CharSet::of_code_points(0xd7ff, 0xe000);
        assert_eq!(around.chars().collect_vec(), ['\u{d7ff}', '\u{e000}']);
    }
}
