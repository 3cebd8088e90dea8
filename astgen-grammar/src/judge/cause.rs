//! Says what a shrunk string has that matters. Failures are grouped by these words and finding ids
//! are made of them, so they must never be reworded.

use itertools::Itertools;

use super::{cuts::gaps, edit::Edit};
use crate::{
    chars::kind_of,
    derivation::Derivation,
    graph::{Graph, Kind, NodeId},
    recognise::Membership,
    syntax::Syntax,
};

/// The productions that a valid `text` needs: the innermost of its choices that are not the simplest.
pub(super) fn needs(syntax: &Syntax, text: &str) -> String {
    let graph = &syntax.recogniser.graph;
    let Ok(derivation) = syntax.recogniser.parse(text) else { return "a valid string".to_owned() };
    let departures = departures(&derivation, graph);
    let is_innermost = |&(number, at): &(usize, &usize)| {
        departures.get(number + 1).is_none_or(|next| !derivation.below(*at).contains(next))
    };
    let innermost = departures.iter().enumerate().filter(is_innermost);
    let is_optional = |gap: &std::ops::Range<usize>| {
        text[gap.clone()] != *" "
            || syntax.membership(&Edit::new(gap.clone(), "").applied(text)) == Membership::Inside
    };
    let gaps = gaps(&derivation, syntax).into_iter().filter(is_optional).filter_map(|gap| {
        let place = match (gap.start, text.len() - gap.end) {
            (0, _) => "before the first token",
            (_, 0) => "after the last token",
            _ => "between tokens",
        };
        let skipped = &text[gap];
        let first = skipped.trim_start().chars().chain(skipped.chars()).next()?;
        Some(format!("{} {place}", kind_of(first)))
    });
    let all = innermost.map(|(_, &at)| describe(&derivation, at, graph)).chain(gaps);
    Some(all.sorted().dedup().join(" and "))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| format!("the simplest {}", syntax.start()))
}

/// The positions of the parts that are not the simplest that their nodes have.
pub(super) fn departures(derivation: &Derivation, graph: &Graph) -> Vec<usize> {
    (0..derivation.parts.len()).filter(|&at| departs(derivation, at, graph)).collect()
}

fn departs(derivation: &Derivation, at: usize, graph: &Graph) -> bool {
    let node = &graph[derivation.parts[at].node];
    match &node.kind {
        _ if derivation.text_of(at).is_empty() => false,
        Kind::Choice { options, .. } => {
            derivation.children(at).next().map(|it| derivation.parts[it].node)
                != graph.simplest(options)
        }
        Kind::Repeat(repeat) => derivation.children(at).count() > repeat.min as usize,
        _ => node.spellings.first().is_some_and(|it| it != derivation.text_of(at)),
    }
}

fn describe(derivation: &Derivation, at: usize, graph: &Graph) -> String {
    // A number is too large with more digits, or with higher ones. Both get the same words.
    let is_repeat = matches!(graph[derivation.parts[at].node].kind, Kind::Repeat(_));
    let last = derivation.children(at).last().filter(|_| is_repeat);
    let is_digit =
        |it: &usize| derivation.text_of(*it).parse().is_ok_and(|c: char| c.is_ascii_digit());
    let at = last.filter(is_digit).unwrap_or(at);
    let (own, text) = (derivation.parts[at].node, derivation.text_of(at));
    let rule = &graph.rule_of(own).name;
    let chosen = derivation.children(at).next().map(|it| derivation.parts[it].node);
    let is_exact = |it: usize| {
        matches!(graph[derivation.parts[it].node].kind, Kind::Text { is_any_case: false, .. })
    };
    match (&graph[own].kind, text.parse::<char>()) {
        (Kind::Repeat(_), _) => format!("more of {} in {rule}", graph.notation(own)),
        // Which digit it is says little, and `DIGIT` says less than the rule that uses it.
        (_, Ok(c)) if !derivation.below(at).any(is_exact) => {
            let host =
                (0..at).rev().find_map(|outer| match graph[derivation.parts[outer].node].kind {
                    Kind::Rule(rule)
                        if derivation.below(outer).contains(&at)
                            && derivation.text_of(outer) != text =>
                    {
                        Some(&graph.rules[rule].name)
                    }
                    _ => None,
                });
            format!("{} in {}", kind_of(c), host.unwrap_or(rule))
        }
        (Kind::Text { .. }, _) => format!("another case of {} in {rule}", graph.notation(own)),
        _ => format!("{} in {rule}", graph.notation(chosen.unwrap_or(own))),
    }
}

/// What an invalid `text` has at the place where the grammar stops matching it, and the offset of that.
pub(super) fn offence(syntax: &Syntax, text: &str) -> (String, Option<usize>) {
    let graph = &syntax.recogniser.graph;
    let Err(dead_end) = syntax.recogniser.parse(text) else {
        return ("what a lookahead or the order of a choice rules out".to_owned(), None);
    };
    let found = text[dead_end.offset..].chars().next().map_or("the end".to_owned(), kind_of);
    let name =
        |node: Option<NodeId>| node.map(|it| &*graph.rule_of(it).name).filter(|it| !it.is_empty());
    let place = match (name(dead_end.within), name(dead_end.unfinished)) {
        _ if dead_end.offset == 0 => "at the start".to_owned(),
        (Some(within), Some(unfinished)) if within != unfinished => {
            format!("after {within} in {unfinished}")
        }
        (_, Some(unfinished)) => format!("in {unfinished}"),
        (Some(within), None) => format!("in or after {within}"),
        (None, None) => format!("after {}", syntax.start()),
    };
    let wanted = dead_end.wanted.filter(|_| dead_end.offset > 0);
    let wanted =
        wanted.map(|it| if let Kind::Repeat(repeat) = graph[it].kind { repeat.item } else { it });
    let wanted = wanted.map(|it| format!(" for {}", graph.notation(it))).unwrap_or_default();
    (format!("{found}{wanted} {place}"), Some(dead_end.offset))
}
