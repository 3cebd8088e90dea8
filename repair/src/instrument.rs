//! Makes test code report what it does: each assertion with its operands, each block that it
//! enters, and each scalar that it binds. Every line keeps its number.
//!
//! ```text
//! if a { assert!(f() < 2) }    ->  if a { at!(0); assert!(1 operand!(f()) < operand!(2)) } else { at!(2) }
//! ```

use std::collections::HashMap;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Block, Expr,
    visit::{self, Visit},
};

use crate::{
    assertion::{AssertMacro, PredicateKind, SLOTS},
    edit::Edit,
    source::{Place, Sources},
    test_code::TestCode,
};

pub(crate) const RECORDER: &str = include_str!("recorder.rs");

/// A place that reports. Its number is its position in [`Sites::all`].
pub(crate) struct Site {
    /// The name of an assertion, the opening brace of a block, the `if` of a missing `else`, the
    /// arrow of an arm, or the name of a variable. It is a span that survives macro expansion.
    pub(crate) key: Place,
    /// An assertion from its name to its closing bracket. For any other site, the key.
    pub(crate) whole: Place,
    pub(crate) assertion: Option<(AssertMacro, TokenStream)>,
    /// Alternative sets of edits that make it report, from the one that records most. The first is
    /// in use, and is dropped if it does not compile.
    instrumentations: Vec<Vec<Edit>>,
}

impl Site {
    /// Where it may be to blame for an error.
    pub(crate) fn touched(&self) -> impl Iterator<Item = Place> {
        self.instrumentations
            .first()
            .into_iter()
            .flatten()
            .map(|edit| edit.place)
            .chain([self.whole])
    }
}

#[derive(Default)]
pub(crate) struct Sites {
    pub(crate) all: Vec<Site>,
    numbers: HashMap<Place, usize>,
}

impl Sites {
    pub(crate) fn find<'c>(
        sources: &Sources,
        programs: impl Iterator<Item = &'c TestCode>,
    ) -> Sites {
        let mut finder = SiteFinder { sources, sites: Sites::default(), constant: Vec::new() };
        for item in programs.flat_map(|it| &it.items) {
            finder.visit_item(item);
            finder.assertions(item.to_token_stream());
        }
        finder.sites
    }

    /// The site at `key`, if it reports.
    pub(crate) fn at(&self, key: Place) -> Option<usize> {
        self.numbers.get(&key).copied().filter(|&it| !self.all[it].instrumentations.is_empty())
    }

    pub(crate) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.all.iter().filter_map(|site| site.instrumentations.first()).flatten()
    }

    /// Makes the sites that `is_suspect` report less. Says whether there were any.
    pub(crate) fn record_less(&mut self, is_suspect: impl Fn(&Site) -> bool) -> bool {
        let suspects = self
            .all
            .iter_mut()
            .filter(|site| !site.instrumentations.is_empty() && is_suspect(site));
        suspects.map(|site| site.instrumentations.remove(0)).count() > 0
    }
}

struct SiteFinder<'a> {
    sources: &'a Sources,
    sites: Sites,
    /// What runs at compile time, and cannot report.
    constant: Vec<Place>,
}

impl SiteFinder<'_> {
    /// `instrumentations` is given the site's number.
    fn add(
        &mut self,
        key: Option<Place>,
        instrumentations: impl FnOnce(usize) -> Option<Vec<Vec<Edit>>>,
    ) -> Option<&mut Site> {
        let key = key.filter(|it| {
            !self.sites.numbers.contains_key(it)
                && !self.constant.iter().any(|outer| outer.holds(*it))
        })?;
        let number = self.sites.all.len();
        self.sites.all.push(Site {
            key,
            whole: key,
            assertion: None,
            instrumentations: instrumentations(number)?,
        });
        self.sites.numbers.insert(key, number);
        self.sites.all.last_mut()
    }

    fn block(&mut self, block: &Block) {
        let brace = self.sources.place(block.brace_token.span.open());
        self.add(brace, |site| {
            Some(vec![vec![Edit::new(brace?.at(brace?.end), format!("__astgen_at!({site});"))]])
        });
    }

    /// By tokens, so that assertions in the bodies and arguments of macros are found too.
    fn assertions(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, tree) in tokens.iter().enumerate() {
            match (tree, tokens.get(at + 1), tokens.get(at + 2)) {
                (TokenTree::Group(group), ..) => self.assertions(group.stream()),
                (
                    TokenTree::Ident(name),
                    Some(TokenTree::Punct(bang)),
                    Some(TokenTree::Group(arguments)),
                ) if bang.as_char() == '!' => {
                    // The path in `std::assert_eq!` is replaced along with the name.
                    let is_qualified =
                        at >= 3 && tokens[at - 2..at].iter().all(|it| it.to_string() == ":");
                    self.assertion(
                        &tokens[if is_qualified { at - 3 } else { at }],
                        name,
                        arguments,
                    );
                }
                _ => {}
            }
        }
    }

    fn assertion(&mut self, first: &TokenTree, name: &syn::Ident, arguments: &Group) -> Option<()> {
        let (assertion, sources) = (AssertMacro::named(&name.to_string())?, self.sources);
        let (key, open) = (sources.place(name.span())?, sources.place(arguments.span_open())?);
        let start = sources.place(first.span())?.start;
        let start =
            sources.files[key.file].text[..start].strip_suffix("::").map_or(start, str::len);
        let call = |name: &str, more: String| {
            vec![Edit::new(Place { start, ..key }, name), Edit::new(open.at(open.end), more)]
        };
        let site = self.add(Some(key), |site| {
            let compare = |relation: &str| {
                ["full", "plain"]
                    .map(|depth| call("__astgen_compare", format!("{depth} {site} {relation} ")))
                    .into()
            };
            Some(match assertion {
                AssertMacro::Equal => compare("=="),
                AssertMacro::Unequal => compare("!="),
                AssertMacro::Holds => {
                    let plain = call("__astgen_assert", format!("{site} "));
                    vec![
                        [plain.clone(), operands(sources, site, arguments.stream())].concat(),
                        plain,
                    ]
                }
            })
        })?;
        site.whole = Place { start, end: sources.place(arguments.span_close())?.end, ..key };
        site.assertion = Some((assertion, arguments.stream()));
        Some(())
    }
}

fn operands(sources: &Sources, site: usize, arguments: TokenStream) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (number, predicate) in
        AssertMacro::Holds.predicates(without_dollars(arguments)).iter().enumerate()
    {
        let manner =
            if matches!(predicate.kind, PredicateKind::SameItems) { "items" } else { "borrowed" };
        for (slot, place) in
            (number * SLOTS..).zip(predicate.operands.iter().filter_map(|it| sources.place_of(it)))
        {
            let start = sources.files[place.file].text[..place.start].trim_end_matches('$').len();
            edits.extend([
                Edit::new(place.at(start), format!("__astgen_operand!({manner} {site} {slot} ")),
                Edit::new(place.at(place.end), ")"),
            ]);
        }
    }
    edits
}

/// Lets the variables in a macro's body parse as names.
fn without_dollars(tokens: TokenStream) -> TokenStream {
    let kept = tokens.into_iter().filter_map(|tree| match tree {
        TokenTree::Punct(sign) if sign.as_char() == '$' => None,
        TokenTree::Group(group) => {
            let mut plain = Group::new(group.delimiter(), without_dollars(group.stream()));
            plain.set_span(group.span());
            Some(plain.into())
        }
        other => Some(other),
    });
    kept.collect()
}

impl Visit<'_> for SiteFinder<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Const(_) | syn::Item::Static(_) => {
                self.constant.extend(self.sources.place_of(item))
            }
            syn::Item::Fn(it) if it.sig.constness.is_some() => {
                self.constant.extend(self.sources.place_of(item))
            }
            syn::Item::Fn(it) => self.block(&it.block),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        match member {
            syn::ImplItem::Fn(it) if it.sig.constness.is_none() => self.block(&it.block),
            _ => self.constant.extend(self.sources.place_of(member)),
        }
        visit::visit_impl_item(self, member);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let sources = self.sources;
        if let Expr::Const(_) = expression {
            self.constant.extend(sources.place_of(expression));
        }
        visit::visit_expr(self, expression);
        match expression {
            Expr::ForLoop(syn::ExprForLoop { body, .. })
            | Expr::While(syn::ExprWhile { body, .. })
            | Expr::Loop(syn::ExprLoop { body, .. }) => self.block(body),
            Expr::If(it) => {
                self.block(&it.then_branch);
                match it.else_branch.as_ref().map(|(_, branch)| &**branch) {
                    Some(Expr::Block(branch)) => self.block(&branch.block),
                    Some(_) => {}
                    None => drop(self.add(sources.place(it.if_token.span), |site| {
                        let close = sources.place(it.then_branch.brace_token.span.close())?;
                        Some(vec![vec![Edit::new(
                            close.at(close.end),
                            format!(" else {{ __astgen_at!({site}) }}"),
                        )]])
                    })),
                }
            }
            _ => {}
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        visit::visit_arm(self, arm);
        let (key, body) =
            (self.sources.place_of(&arm.fat_arrow_token), self.sources.place_of(&arm.body));
        // Braces would end the arm's temporaries early in the newest edition, and a match does not.
        self.add(key, |site| {
            Some(vec![vec![
                Edit::new(body?.at(body?.start), format!("match __astgen_at!({site}) {{ () => ")),
                Edit::new(body?.at(body?.end), " }"),
            ]])
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        let pattern = if let syn::Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
        if let (syn::Pat::Ident(binding), Some(_)) = (pattern, &local.init) {
            let (name, end) = (&binding.ident, self.sources.place(local.semi_token.span));
            self.add(self.sources.place(name.span()), |site| {
                Some(vec![vec![Edit::new(
                    end?.at(end?.end),
                    format!("__astgen_let!({site} {name});"),
                )]])
            });
        }
    }
}
