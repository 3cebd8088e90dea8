//! How alike two texts are, going by their words.

use itertools::Itertools;

/// Runs of letters and digits, and each other character by itself.
pub(crate) fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first.is_alphanumeric() {
            true => text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()),
            false => first.len_utf8(),
        };
        pieces.push(text.split_at(length).0);
        text = &text[length..];
    }
    pieces
}

/// The words of a name or a text, in lower case. `TooLarge` and `too_large` have the same.
pub(crate) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut is_after_lower) = (String::new(), false);
    for c in text.chars() {
        spaced.extend((is_after_lower && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        is_after_lower = c.is_lowercase();
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    words.map(str::to_owned).collect()
}

/// Whether two words are forms of one, as `shout` and `shouting` are.
pub(crate) fn are_akin(a: &str, b: &str) -> bool {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let [shorter, longer] = [a.len().min(b.len()), a.len().max(b.len())];
    a == b || shared >= 4 && shared + 1 >= shorter && longer <= shared + 4
}

/// The share of their members that two lists have in common, from 0 to 1.
pub(crate) fn overlap<T: Eq + std::hash::Hash>(a: &[T], b: &[T]) -> f64 {
    let (ours, theirs) = (a.iter().counts(), b.iter().counts());
    let shared: usize =
        ours.iter().map(|(it, &count)| count.min(*theirs.get(it).unwrap_or(&0))).sum();
    2.0 * shared as f64 / (a.len() + b.len()).max(1) as f64
}

/// The passage of `haystack` that is most like `needle`, with their likeness from 0 to 1. It is made
/// of whole words, and lies where the method called `search` would look.
pub(crate) fn nearest_passage(haystack: &str, needle: &str, search: &str) -> Option<(String, f64)> {
    /// How many pairs of pieces are compared at most.
    const MAX_WORK: usize = 20_000_000;
    let (hay, wanted) = (pieces(haystack), pieces(needle));
    if wanted.is_empty() || hay.len() * wanted.len() > MAX_WORK {
        return None;
    }
    let weight =
        |piece: &str| if piece.trim().is_empty() { 0.5 } else { piece.chars().count() as f64 };
    let is_number = |piece: &str| piece.starts_with(|c: char| c.is_ascii_digit());
    // A replaced word costs less than a dropped one, so that the passage keeps the needle's length.
    let replacing = |a: &str, b: &str| match () {
        () if a == b => 0.0,
        () if is_number(a) && is_number(b) => 0.3 * weight(a),
        () if a.starts_with(char::is_alphanumeric) != b.starts_with(char::is_alphanumeric) => {
            weight(a) + weight(b)
        }
        () if b == "\n" => 2.0 * weight(a),
        () => {
            0.9 * weight(a)
                * (1.0 - strsim::normalized_levenshtein(&a.to_lowercase(), &b.to_lowercase()))
                    .max(0.2)
        }
    };
    let inserting = |piece: &str| if piece == "\n" { 3.0 } else { 0.4 * weight(piece).min(4.0) };
    // For each end of the passage, the least cost so far and the start that gives it.
    let mut row = (0..=hay.len()).map(|at| (0.0, at)).collect_vec();
    if search == "starts_with" {
        (1..row.len()).for_each(|at| row[at] = (row[at - 1].0 + inserting(hay[at - 1]), 0));
    }
    for piece in &wanted {
        let mut next = vec![(row[0].0 + weight(piece), 0)];
        for (at, straw) in hay.iter().enumerate() {
            let steps = [
                (row[at], replacing(piece, straw)),
                (row[at + 1], weight(piece)),
                (next[at], inserting(straw)),
            ];
            next.extend(
                steps
                    .map(|((cost, start), more)| (cost + more, start))
                    .into_iter()
                    .min_by(|a, b| a.0.total_cmp(&b.0)),
            );
        }
        row = next;
    }
    let ends = if search == "ends_with" { hay.len() } else { 0 }..=hay.len();
    let end = ends.min_by(|&a, &b| row[a].0.total_cmp(&row[b].0))?;
    let passage = Some(hay[row[end].1..end].concat()).filter(|it| !it.trim().is_empty())?;
    Some((passage, 1.0 - row[end].0 / wanted.iter().map(|it| weight(it)).sum::<f64>()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_nearest_passage_is_made_of_whole_words() {
        for (haystack, needle, search, expected) in [
            ("rooms: 14\nbeds: 210\nfloors: 2", "beds: 9", "contains", "beds: 210"),
            ("error: the port 80 is taken", "port 80 is in use", "contains", "port 80 is taken"),
            ("Warning: low fuel", "warning:", "starts_with", "Warning:"),
            ("report-2.csv", "2.tsv", "ends_with", "2.csv"),
            ("a = 1\nab = 25", "ab = 1", "contains", "ab = 25"),
        ] {
            let (passage, likeness) = super::nearest_passage(haystack, needle, search).unwrap();
            assert!(passage == expected && likeness >= 0.5, "{needle}: {passage}, {likeness}");
        }
        assert!(super::nearest_passage("all is well", "overflow", "contains").unwrap().1 < 0.4);
    }
}
