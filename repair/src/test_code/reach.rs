//! The constants, helpers and macros that a test can reach, going by their names alone.

use std::collections::HashSet;

use quote::ToTokens;
use syn::Item;

use super::{Function, TestCode, is_test};
use crate::tokens::mentioned_names;

pub(crate) struct Reach<'c> {
    pub(crate) items: Vec<&'c Item>,
    /// The names in those items, and in the test.
    pub(crate) names: HashSet<String>,
}

impl TestCode {
    pub(crate) fn reach(&self, test: &Function) -> Reach<'_> {
        let mut reach =
            Reach { items: Vec::new(), names: mentioned_names(test.body.to_token_stream()) };
        let mut rest: Vec<_> =
            self.items.iter().map(|it| (defines(it), it)).filter(|it| !it.0.is_empty()).collect();
        while let Some(at) =
            rest.iter().position(|(names, _)| names.iter().any(|it| reach.names.contains(it)))
        {
            let (_, item) = rest.swap_remove(at);
            reach.names.extend(mentioned_names(item.to_token_stream()));
            reach.items.push(item);
        }
        reach
    }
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
