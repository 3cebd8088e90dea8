//! Test code that is shared with tests that were not run: ignored ones, and those of another feature
//! or platform. No run shows whether an edit there harms them, so its repair is weak.
//!
//! ```text
//! const WANT: u8 = 1;  #[test] fn a() { .. WANT .. }  #[test] #[ignore] fn b() { .. WANT .. }
//! ```

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Item;

use crate::{
    plan::PlannedRepair,
    source::{Place, Sources},
    suite::TestOutcomes,
    test_code::{TestCode, is_test},
};

/// Weakens each of `repairs` that edits what a test without an outcome mentions, directly or not.
/// `code` is that of each test program, by its root file.
pub(super) fn weaken_shared(
    repairs: &mut [PlannedRepair],
    sources: &Sources,
    code: &BTreeMap<String, TestCode>,
    outcomes: &TestOutcomes,
) {
    for (target, code) in code {
        let is_run = |name: &String| outcomes.contains_key(&(target.clone(), name.clone()));
        let not_run: BTreeMap<_, _> = code.tests.iter().filter(|(name, _)| !is_run(name)).collect();
        for (name, test) in not_run {
            let used = used_items(sources, code, test.body.to_token_stream());
            for repair in &mut *repairs {
                let mut places = repair.edits.iter().map(|it| it.place);
                if let Some(place) = places.find(|&it| used.iter().any(|item| item.holds(it))) {
                    let place = sources.name(place);
                    repair.is_weak = true;
                    repair
                        .obstacle
                        .get_or_insert(format!("{place}: `{name}` uses it too, and was not run"));
                }
            }
        }
    }
}

/// The constants, helpers and macros that `body` can reach, going by their names alone.
fn used_items(sources: &Sources, code: &TestCode, body: TokenStream) -> Vec<Place> {
    let (mut names, mut used) = (HashSet::new(), Vec::new());
    add_names(body, &mut names);
    let mut rest: Vec<&Item> = code.items.iter().collect();
    while let Some(at) = rest.iter().position(|it| defines(it).iter().any(|it| names.contains(it)))
    {
        let item = rest.swap_remove(at);
        add_names(item.to_token_stream(), &mut names);
        used.extend(sources.place_of(item));
    }
    used
}

fn defines(item: &Item) -> Vec<String> {
    match item {
        Item::Const(it) => vec![it.ident.to_string()],
        Item::Static(it) => vec![it.ident.to_string()],
        Item::Fn(it) if !it.attrs.iter().any(is_test) => vec![it.sig.ident.to_string()],
        Item::Macro(it) => it.ident.iter().map(ToString::to_string).collect(),
        Item::Impl(block) => {
            let names = block.items.iter().filter_map(|member| match member {
                syn::ImplItem::Const(it) => Some(it.ident.to_string()),
                syn::ImplItem::Fn(it) => Some(it.sig.ident.to_string()),
                _ => None,
            });
            names.collect()
        }
        _ => Vec::new(),
    }
}

fn add_names(tokens: TokenStream, names: &mut HashSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => add_names(group.stream(), names),
            TokenTree::Ident(name) => drop(names.insert(name.to_string())),
            // A format string can name a constant.
            TokenTree::Literal(text) => {
                let text = text.to_string();
                let braced = text.split('{').skip(1).filter_map(|it| it.split(['}', ':']).next());
                names.extend(braced.map(str::to_owned));
            }
            TokenTree::Punct(_) => {}
        }
    }
}
