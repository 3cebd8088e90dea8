//! The strings that a parser has to reject: each is one small edit away from a valid one, and provably
//! outside the language.

use std::sync::Arc;

use astgen_core::{Scope, rayon::prelude::*};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    edit::Edit,
    valid::{Example, for_each_path, samples, stages, thinned},
};
use crate::{
    chars::{is_word, swap_case},
    error::Error,
    generate::grow_valid,
    graph::{Graph, Kind},
    random::Random,
    recognise::{Membership, Recogniser},
    syntax::Syntax,
};

/// What parsers often let pass, whatever their language.
const STRAY: [&str; 20] = [
    "a", "0", "+", "-", "_", ",", ".", "\\", "'", " ", "\t", "\n", "\r", "\0", "\x0c", "\x7f",
    "\u{a0}", "\u{feff}", "é", "\u{663}",
];
/// How many of the grammar's own signs are put in as well.
const MOST_SIGNS: usize = 16;

/// An invalid string, after the valid one that it was made from.
pub(super) type Mutant = (Arc<str>, String);

pub(super) fn strings(syntax: &Syntax, scope: Scope, seed: u64) -> Result<Vec<Mutant>, Error> {
    let recogniser = &*syntax.recogniser;
    let (insertions, mut random) = (insertions(&recogniser.graph), Random::new(seed));
    let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
    for &stage in stages(scope) {
        let examples = for_each_path(syntax, stage, seed, |plan, node| {
            let is_edited = node.kind.is_symbol() || matches!(node.kind, Kind::Repeat(_));
            is_edited
                .then(|| grow_valid(recogniser, plan, None, None))
                .flatten()
                .into_iter()
                .collect()
        })?;
        // Insertions are most of the strings, so they go into the paths of the stage before.
        let earlier = stages(scope).iter().find(|it| it.k + 1 == stage.k);
        let hosts = earlier.map(|&stage| {
            for_each_path(syntax, stage, seed, |plan, node| {
                let is_host = node.kind.is_terminal();
                is_host
                    .then(|| grow_valid(recogniser, plan, None, None))
                    .flatten()
                    .into_iter()
                    .collect()
            })
        });
        let mut edits = Vec::new();
        let mut add = |text: &str, own: Vec<Edit>| {
            let valid = Arc::<str>::from(text);
            edits.extend(own.into_iter().map(|it| (valid.clone(), it)));
        };
        examples.iter().for_each(|it| add(&it.0.text, changes(it, recogniser)));
        for host in hosts.transpose()?.iter().flatten() {
            add(&host.0.text, inserted(host, &insertions, recogniser));
        }
        for sample in samples(syntax, stage, seed) {
            let focus = random.below(sample.parts.len());
            let example = (sample, focus);
            let any = [changes(&example, recogniser), inserted(&example, &insertions, recogniser)];
            add(
                &example.0.text,
                any.into_iter().flat_map(|it| thinned(it, 1, seed ^ focus as u64)).collect(),
            );
        }
        let edited = thinned(edits, 4 * stage.most, seed).into_iter().map(|(valid, edit)| {
            let text = edit.applied(&valid);
            (valid, text)
        });
        let fresh = edited.filter(|(_, text)| seen.insert(text.clone())).collect_vec();
        let is_outside = |(_, text): &Mutant| recogniser.membership(text) == Membership::Outside;
        all.extend(thinned(fresh.into_par_iter().filter(is_outside).collect(), stage.most, seed));
    }
    Ok(all)
}

/// The edits of the focus itself.
fn changes((derivation, focus): &Example, recogniser: &Recogniser) -> Vec<Edit> {
    let (text, part, own) =
        (&derivation.text, &derivation.parts[*focus], derivation.text_of(*focus));
    let (span, gap) = (part.span.clone(), recogniser.separators.first().map_or("", String::as_str));
    let mut replacements = vec![String::new(), format!("{own}{gap}{own}")];
    match &recogniser.graph[part.node].kind {
        Kind::Class(set) => replacements.extend(set.near_misses().into_iter().map(String::from)),
        Kind::Text { .. } => {
            let (mut rest, mut start) = (own.chars(), own.chars());
            start.next_back();
            rest.next();
            replacements.extend([
                swap_case(own),
                start.as_str().to_owned(),
                rest.as_str().to_owned(),
            ]);
        }
        Kind::Repeat(repeat) => {
            let round = derivation.text_of(focus + 1);
            let counts = [Some(repeat.min - 1), repeat.max.and_then(|it| it.checked_add(1))];
            let counts =
                counts.into_iter().flatten().filter(|&it| it as usize * round.len() <= 4096);
            replacements.extend(counts.map(|it| vec![round; it as usize].join("")));
        }
        _ => {}
    }
    let is_later_terminal =
        |&at: &usize| recogniser.graph[derivation.parts[at].node].kind.is_terminal();
    let swapped = (part.end..derivation.parts.len()).find(is_later_terminal).map(|next| {
        let other = derivation.parts[next].span.clone();
        let between = &text[span.end.min(other.start)..other.start];
        Edit::new(span.start..other.end, [derivation.text_of(next), between, own].concat())
    });
    let cut_off = Edit::new(span.end..text.len(), "");
    let replaced = replacements.into_iter().map(|it| Edit::new(span.clone(), it));
    replaced.chain(swapped).chain([cut_off]).collect()
}

/// Each of `insertions` before the focus, and after it.
fn inserted(
    (derivation, focus): &Example,
    insertions: &[String],
    recogniser: &Recogniser,
) -> Vec<Edit> {
    let (span, gap) = (&derivation.parts[*focus].span, recogniser.separators.first());
    let padded = |text: &String| match gap {
        Some(gap) if text.len() > 1 && text.is_ascii() && text.contains(is_word) => {
            format!("{gap}{text}{gap}")
        }
        _ => text.clone(),
    };
    let places = [span.start, span.end].into_iter().cartesian_product(insertions);
    places.map(|(at, text)| Edit::new(at..at, padded(text))).collect()
}

/// The stray characters, and the texts of the grammar: signs before words, and common ones first.
fn insertions(graph: &Graph) -> Vec<String> {
    let texts = graph.nodes.iter().filter_map(|it| match &it.kind {
        Kind::Text { text, .. } => Some(text.as_str()),
        _ => None,
    });
    let ranked = texts.counts().into_iter().sorted_by_key(|&(text, uses)| {
        (text.contains(is_word), text.len(), std::cmp::Reverse(uses), text)
    });
    let signs = ranked.map(|it| it.0).filter(|it| !STRAY.contains(it)).take(MOST_SIGNS);
    STRAY.into_iter().chain(signs).map(str::to_owned).collect()
}
