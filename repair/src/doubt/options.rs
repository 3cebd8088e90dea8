//! A behaviour that has moved behind an option is still there, so its test needs another set-up and
//! not another value.
//!
//! ```text
//! fn sorts() { assert_eq!(list(&Settings::default()), "a b") }    // `Settings` now has `sort: bool`
//! ```

use super::{ComparingTest, Comparison, Doubter};
use crate::{
    api::{Api, ApiItem, Kind},
    likeness::{are_akin, words},
    value::Value,
};

impl Doubter<'_> {
    /// The reason, if an option that `test` leaves at its default seems to bring back the old value.
    pub(super) fn unset_option(
        &self,
        test: &ComparingTest<'_>,
        changed: &Comparison,
    ) -> Option<String> {
        let is_set = |option: &ApiItem| {
            let is_setter = |name: &&String| {
                *name == &option.name || name.ends_with(&format!("_{}", option.name))
            };
            test.mentions.iter().any(|it| is_setter(&it))
        };
        let is_used =
            |option: &&ApiItem| option.owner.as_ref().is_some_and(|it| test.mentions.contains(it));
        let said = words(test.name.rsplit("::").next()?);
        self.now
            .items
            .iter()
            .filter(is_used)
            .filter(|it| is_option(self.now, it) && !is_set(it))
            .find_map(|option| {
                let is_subject = |word: &String| {
                    changed
                        .subject
                        .iter()
                        .chain(&option.owner)
                        .flat_map(|it| words(it))
                        .any(|it| are_akin(&it, word))
                };
                let own =
                    words(&option.name).into_iter().filter(|it| it.len() > 3 && !is_subject(it));
                let (named, others): (Vec<_>, Vec<_>) =
                    own.partition(|own| said.iter().any(|it| are_akin(it, own)));
                let is_new =
                    |then: &Api| !then.named(&option.name).any(|it| it.owner == option.owner);
                let sign = match () {
                    () if self.then.is_some_and(is_new) && self.is_read(option, changed) => {
                        "is new"
                    }
                    () if self.then.is_some_and(|it| {
                        default_of(it, option) != default_of(self.now, option)
                    }) && self.is_read(option, changed) =>
                    {
                        "has another default now"
                    }
                    () if !named.is_empty() && named.len() >= others.len() && others.len() < 2 => {
                        "the test is named after"
                    }
                    () if self.chooses(option, changed) => {
                        "chooses between the old value and the new"
                    }
                    () => return None,
                };
                let owner = option.owner.as_deref().unwrap_or_default();
                Some(format!("it does not set `{owner}::{}`, which {sign}", option.name))
            })
    }

    /// Whether a function that made the actual value reads `option`, itself or by a call.
    fn is_read(&self, option: &ApiItem, changed: &Comparison) -> bool {
        let reads = |it: &ApiItem| {
            it.kind == Kind::Function
                && it.body.contains(&option.name)
                && !["new", "default"].contains(&&*it.name)
        };
        let mut called = changed.subject.iter().flat_map(|it| self.now.named(it));
        called.any(|it| reads(it) || it.body.iter().flat_map(|it| self.now.named(it)).any(reads))
    }

    /// Whether a function that reads `option` has both values as literals.
    fn chooses(&self, option: &ApiItem, changed: &Comparison) -> bool {
        let [(old @ (Value::Text(_) | Value::Int(_) | Value::Float(_)), new)] =
            changed.old.changes(&changed.new)[..]
        else {
            return false;
        };
        let needed = [option.name.clone(), old.to_string(), new.to_string()];
        let mut called = changed.subject.iter().flat_map(|it| self.now.named(it));
        called.any(|function| needed.iter().all(|it| function.body.contains(it)))
    }
}

/// Whether `item` is a field that switches between a few behaviours.
fn is_option(api: &Api, item: &ApiItem) -> bool {
    let is_choice = || {
        let mut variants = api.members(&item.ty).filter(|it| it.kind == Kind::Variant).peekable();
        variants.peek().is_some() && variants.all(|it| it.parameters.is_empty())
    };
    item.kind == Kind::Field && (item.ty == "bool" || item.ty.starts_with("Option<") || is_choice())
}

/// The names that follow `option` where `new` or `default` of its type set it, unless that is what a
/// derived `Default` gives.
fn default_of<'a>(api: &'a Api, option: &ApiItem) -> Option<&'a [String]> {
    let makers =
        api.members(option.owner.as_deref()?).filter(|it| it.name == "new" || it.name == "default");
    let mut values = makers.filter_map(|it| {
        let rest = &it.body[it.body.iter().position(|it| *it == option.name)? + 1..];
        rest.get(..if *rest.first()? == option.ty { 2 } else { 1 })
    });
    values.next().filter(|it| !["false", "None"].contains(&&*it[0]))
}
