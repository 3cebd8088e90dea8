//! Moves the selected statements or expression into a new method.
//!
//! ```text
//! return $0a + 1$0;    ->    return extracted(a);  int extracted(int a) { return a + 1; }
//! ```

use astgen_core::Request;
use itertools::Itertools;

use super::{
    edit::{Edit, Rules, request_at},
    extract_variable::comes_back_as_it_was,
};
use crate::syntax::Node;

pub(super) const RULES: Rules = Rules { inverse, ..Rules::new(objection) };

fn objection(edit: Edit<'_>) -> Option<String> {
    (!edit.has_more(Node::is_method)).then(|| "there is no new method".to_owned())
}

/// Inlining statements, or a method that writes to a parameter, leaves variables behind.
fn inverse(edit: Edit<'_>) -> Option<Request> {
    let method = edit.new_declarations().filter(|it| it.is_method()).exactly_one().ok()?;
    let only = method
        .statements()
        .into_iter()
        .exactly_one()
        .ok()
        .filter(|it| it.kind() == "return_statement")?;
    let is_called_once = edit.after.uses(method.name()).count() == 1;
    request_at("inline-method", method)
        .filter(|_| is_called_once && comes_back_as_it_was(edit, method, only.parts().next()))
}
