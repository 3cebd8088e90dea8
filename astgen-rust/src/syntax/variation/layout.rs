//! Variations for a formatter: a comment between any two tokens, odd spacing, long lines and macros.
//!
//! ```text
//! pub(crate) fn f()    ->  pub(crate /* note */ ) fn f()      comment/block
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};

use astgen_core::{Case, NamedCases, Shuffled, Target};
use itertools::Itertools;

use super::{
    NEAR_THE_EDIT,
    change::Change,
    input::{Input, Variations},
};
use crate::syntax::{Kind, Token, tree::Syntax};

const IN_ONE_GAP: [(&str, &str); 4] = [
    ("comment/block", " /* note */ "),
    ("comment/line", " // note\n"),
    ("comment/own-line", "\n// note\n"),
    ("comment/lines", " /* note\n * more */ "),
];
const IN_EVERY_GAP: [(&str, &str); 4] = [
    ("spacing/one-line", " "),
    ("spacing/token-a-line", "\n"),
    ("spacing/blank-lines", "\r\n\r\n"),
    ("spacing/tabs", "\t \t"),
];
/// With one of these in it, a line is a little or far over the usual width.
const NAME_LENGTHS: [usize; 3] = [30, 60, 95];
/// How many of each kind are made.
const MOST: usize = 12;

/// The variations of `case`, in an order that differs from program to program. So a few of each
/// program's reach all kinds of places.
pub fn of_layout(case: &Case) -> NamedCases {
    let input = Input::of(case);
    let mut hasher = DefaultHasher::new();
    case.program.hash(&mut hasher);
    let seed = hasher.finish();

    let files = case.program.files().map(|(path, text)| Target::new(path, 0..text.len()));
    let gaps = files.flat_map(|it| gaps(&input, &it)).collect_vec();
    // One gap stands for all that lie between tokens of the same kinds, or common ones would be all.
    let context = |gap: &&Target| {
        [input.token_before(gap), input.token_after(gap)]
            .map(|it| syn::parse_str::<syn::Ident>(it).map_or(it, |_| "name"))
    };
    let rare = shuffled(&gaps, seed).unique_by(context).zip(IN_ONE_GAP.iter().cycle());
    let comments = rare.map(|(gap, (name, comment))| (*name, Change::new(gap.clone(), *comment)));

    let blank = gaps.iter().filter(|it| input.copy(it).trim().is_empty());
    let spacing = IN_EVERY_GAP.map(|(name, space)| {
        (name, Change::default().and_all(blank.clone().map(|it| (it.clone(), space.to_owned()))))
    });
    let others = [spacing.into(), long_names(&input), in_macros(&input)].concat();
    let general = shuffled(&input.tree.nodes, seed).take(MOST).cartesian_product(NEAR_THE_EDIT);
    let general = general.flat_map(|(node, vary)| vary(&input, node)).collect_vec();
    let others = shuffled(&others, seed).interleave(shuffled(&general, seed)).take(MOST).cloned();
    let all = comments.take(MOST).interleave(others);
    all.map(|(name, change)| (name.to_owned(), change.apply(case))).collect()
}

fn shuffled<T>(items: &[T], seed: u64) -> impl Iterator<Item = &T> {
    Shuffled::new(items.len() as u128, seed).map(|at| &items[at as usize])
}

/// Each place in `scope` where space may stand between two tokens, with the space that is there.
pub(super) fn gaps(input: &Input<'_>, scope: &Target) -> Vec<Target> {
    let may_part = |(a, b): &(&Token, &Token)| {
        let is_one_operator = a.kind == Kind::Punctuation && b.kind == Kind::Punctuation;
        a.range().end < b.range().start || !is_one_operator && a.text != "'"
    };
    let pairs = input.tree.tokens_in(scope).iter().tuple_windows().filter(may_part);
    let gaps = pairs.map(|(a, b)| Target::new(&scope.file, a.range().end..b.range().start));
    gaps.filter(|it| input.copy(it).trim().is_empty()).collect()
}

fn long_names(input: &Input<'_>) -> Variations {
    let names = input
        .tree
        .nodes
        .iter()
        .filter_map(|it| Some(it.name()?.to_string()))
        .filter(|it| it != "main");
    let lengthen = |(name, length): (String, &usize)| {
        let long = format!("{name:_<length$}");
        (
            "width/long-name",
            Change::default().and_all(input.mentions(&name).map(|it| (it, long.clone()))),
        )
    };
    names.unique().zip(NAME_LENGTHS.iter().cycle()).map(lengthen).collect()
}

fn in_macros(input: &Input<'_>) -> Variations {
    let items = input.root_items().filter(|it| matches!(it.syntax, Syntax::Item(_)));
    let forms = [
        ("macro/item-in-braces", "@tokens! { #it }"),
        ("macro/item-in-brackets", "@tokens!(#it);"),
        ("macro/item-in-definition", "macro_rules! define { () => { #it }; }\ndefine!();"),
    ];
    items
        .zip(forms.iter().cycle())
        .map(|(node, (name, form))| (*name, input.rewrite(node, form)))
        .collect()
}
