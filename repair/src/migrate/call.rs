//! A call in a test, the functions that it may be of, and which old parameter each new one is.

use itertools::Itertools;
use syn::Expr;

use super::changes::Changes;
use crate::{api::ApiItem, test_code::last_name};

/// Its name and its type.
type Parameter = (String, String);

/// A call of a function or a method.
pub(super) struct Call<'e> {
    pub(super) name: String,
    /// The type in its path.
    pub(super) owner: Option<String>,
    pub(super) is_method: bool,
    pub(super) arguments: Vec<&'e Expr>,
    pub(super) brackets: syn::token::Paren,
}

impl<'e> Call<'e> {
    pub(super) fn of(expression: &'e Expr) -> Option<Call<'e>> {
        let (name, owner, arguments, brackets) = match expression {
            Expr::MethodCall(it) => (it.method.to_string(), None, &it.args, it.paren_token),
            Expr::Call(it) if let Expr::Path(function) = &*it.func => {
                let owner =
                    function.path.segments.iter().nth_back(1).map(|it| it.ident.to_string());
                (
                    last_name(&function.path),
                    owner.filter(|it| it.starts_with(char::is_uppercase)),
                    &it.args,
                    it.paren_token,
                )
            }
            _ => return None,
        };
        Some(Call {
            name,
            owner,
            is_method: matches!(expression, Expr::MethodCall(_)),
            arguments: arguments.iter().collect(),
            brackets,
        })
    }

    /// The functions that it may be of, then and now.
    pub(super) fn callees<'c>(&self, changes: &'c Changes) -> Vec<(&'c ApiItem, &'c ApiItem)> {
        let mut callees = changes.functions(&self.name);
        callees.retain(|(_, new)| {
            if self.is_method {
                new.has_receiver
            } else {
                new.owner == self.owner
                    || self.owner.is_none() && self.name.starts_with(char::is_uppercase)
            }
        });
        callees
    }

    /// How many arguments come before that of the first parameter: the receiver, as in `Cart::add(&cart, 1)`.
    pub(super) fn skipped(&self, function: &ApiItem) -> usize {
        usize::from(function.has_receiver && !self.is_method)
    }
}

/// For each parameter of `new`, the position of the one of `old` that it is.
pub(super) fn origins(old: &ApiItem, new: &ApiItem) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.parameters.len()];
    let rules: [fn(&Parameter, &Parameter) -> bool; 3] = [
        |a, b| !a.0.is_empty() && a.0.trim_start_matches('_') == b.0.trim_start_matches('_'),
        |a, b| a.1 == b.1,
        |a, b| a.1.trim_start_matches('&') == b.1.trim_start_matches('&'),
    ];
    for is_same in rules {
        for (at, parameter) in new.parameters.iter().enumerate() {
            let free = (0..old.parameters.len()).find(|&it| {
                !origins.contains(&Some(it)) && is_same(&old.parameters[it], parameter)
            });
            origins[at] = origins[at].or(free);
        }
    }
    // What is left on both sides has changed its name and its type.
    let mut rest = (0..old.parameters.len())
        .filter(|it| !origins.contains(&Some(*it)))
        .collect_vec()
        .into_iter();
    origins.into_iter().map(|it| it.or_else(|| rest.next())).collect()
}
