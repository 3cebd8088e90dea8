//! Makes test code report what it does: each assertion with its operands, each block that it
//! enters, and each scalar that it binds. Every line keeps its number.
//!
//! ```text
//! if a { assert!(f() < 2) }    ->  if a { at!(0); assert!(1 operand!(f()) < operand!(2)) } else { at!(2) }
//! ```

mod assertions;
mod flow;

use std::collections::{HashMap, HashSet};

use quote::ToTokens;
use syn::visit::Visit;

use crate::{
    assertion::{Form, Predicate},
    edit::Edit,
    source::{Place, Sources},
    test_code::TestCode,
    tokens,
};

pub(crate) const RECORDER: &str = include_str!("recorder.rs");

/// A place that reports. Its number is its position in [`Sites::all`].
pub(crate) struct Site {
    /// The name of an assertion, the `!` of a panic, the opening brace of a block, the `if` of a
    /// missing `else`, the arrow of an arm, or the name of a variable. It is a span that survives
    /// macro expansion.
    pub(crate) key: Place,
    /// All of an assertion. For any other site, the key.
    pub(crate) whole: Place,
    pub(crate) assertion: Option<Assertion>,
    /// Alternative sets of edits that make it report, from the one that records most. The first is
    /// in use, and is dropped if it does not compile.
    instrumentations: Vec<Vec<Edit>>,
}

pub(crate) struct Assertion {
    pub(crate) form: Form,
    /// As they are written. In a macro's body, its variables stand as plain names.
    pub(crate) predicates: Vec<Predicate>,
}

impl Site {
    pub(crate) fn form(&self) -> Option<Form> {
        self.assertion.as_ref().map(|it| it.form)
    }

    /// Where it may be to blame for an error.
    pub(crate) fn touched(&self) -> impl Iterator<Item = Place> {
        // The arms of a `match` hold other sites, which answer for themselves.
        let whole = Some(self.whole)
            .filter(|_| !matches!(self.form(), Some(Form::Destructuring | Form::Condition)));
        self.instrumentations.first().into_iter().flatten().map(|edit| edit.place).chain(whole)
    }
}

#[derive(Default)]
pub(crate) struct Sites {
    pub(crate) all: Vec<Site>,
    numbers: HashMap<Place, usize>,
}

impl Sites {
    pub(crate) fn find(sources: &Sources, programs: &[&TestCode]) -> Sites {
        let items = || programs.iter().flat_map(|it| &it.items);
        let own = items().flat_map(|it| tokens::defined_names(it.to_token_stream())).collect();
        let mut finder = SiteFinder { sources, sites: Sites::default(), constant: Vec::new(), own };
        for item in items() {
            finder.visit_item(item);
            finder.assertions(tokens::without_dollars(item.to_token_stream()));
        }
        let rows = programs.iter().flat_map(|it| it.tests.values()).flat_map(|it| &it.rows);
        rows.filter_map(|it| it.result.as_ref()).for_each(|it| finder.expected_result(it));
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
    /// The functions and macros of the test code. Those report from within.
    own: HashSet<String>,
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
}
