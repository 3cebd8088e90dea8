//! Values for an argument or a field that the test did not have.

use itertools::Itertools;

use super::changes::Changes;
use crate::api::{ApiItem, Kind, head};

/// How many are tried for one place.
pub(super) const MAX_VALUES: usize = 3;

/// Expressions of the type `ty`, from the likeliest. What the `old` function had in its body, and the
/// `new` one has not, is what has become a parameter.
pub(super) fn values(
    changes: &Changes,
    ty: &str,
    function: Option<(&ApiItem, &ApiItem)>,
) -> Vec<String> {
    let (reference, plain) = match ty.strip_prefix("&mut ") {
        Some(rest) => ("&mut ", rest),
        None => ty.strip_prefix('&').map_or(("", ty), |rest| ("&", rest)),
    };
    let name = head(plain);
    let is_integer = crate::number::IntegerType::named(name).is_some();
    let variants =
        changes.now.members(name).filter(|it| it.kind == Kind::Variant && it.parameters.is_empty());
    let variants = variants
        .sorted_by_key(|it| !it.notes.contains("default"))
        .map(|it| it.name.clone())
        .collect_vec();
    let lost = function.into_iter().flat_map(|(old, new)| {
        let count =
            |item: &ApiItem, token: &String| item.body.iter().filter(|it| *it == token).count();
        old.body.iter().filter(move |it| count(old, it) > count(new, it))
    });
    let lost = lost.filter_map(|token| {
        let is_number = token.starts_with(|c: char| c.is_ascii_digit());
        let is_constant = || {
            changes
                .now
                .named(token)
                .any(|it| it.kind == Kind::Constant && it.ty == ty && it.owner.is_none())
        };
        match name {
            "str" | "char"
                if token.starts_with(if name == "str" { '"' } else { '\'' })
                    && !token.contains('{') =>
            {
                Some(token.clone())
            }
            "bool" if token == "true" || token == "false" => Some(token.clone()),
            "f32" | "f64" if is_number && token.contains('.') => Some(token.clone()),
            _ if is_integer && is_number && !token.contains('.') || is_constant() => {
                Some(token.clone())
            }
            _ => variants.contains(token).then(|| format!("{reference}{name}::{token}")),
        }
    });
    let usual: &[&str] = match name {
        "str" => &["\"\""],
        "bool" => &["false"],
        "char" => &["' '"],
        "f32" | "f64" => &["0.0"],
        "Option" => &["None"],
        "String" => &["String::new()"],
        "Vec" => &["Vec::new()"],
        "Ordering" => &["std::sync::atomic::Ordering::SeqCst", "std::cmp::Ordering::Equal"],
        _ if is_integer => &["0"],
        _ if plain.starts_with('[') && !plain.contains(';') => &["[]"],
        _ => &[],
    };
    let made = changes
        .now
        .members(name)
        .filter(|it| it.kind == Kind::Function && !it.has_receiver && it.parameters.is_empty());
    let made = made
        .filter(|it| ["Self", name].contains(&head(&it.ty)))
        .map(|it| format!("{name}::{}()", it.name));
    let own = usual
        .iter()
        .map(|&it| it.to_owned())
        .chain(variants.first().map(|it| format!("{name}::{it}")));
    let own = own.chain(["Default::default()".to_owned()]).chain(made);
    let own = own.map(|it| if name == "str" { it } else { format!("{reference}{it}") });
    lost.chain(own).unique().take(MAX_VALUES).collect()
}
