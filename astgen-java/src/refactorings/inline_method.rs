//! Puts the body of a method in place of all its calls, or of the one at the target.
//!
//! ```text
//! int $0m(int a) { return a + 1; }  n(m(2));    ->    n(2 + 1);
//! ```

use itertools::Itertools;

use super::edit::{Edit, Rules};
use crate::syntax::Node;

pub(super) const RULES: Rules = Rules::new(objection);

fn objection(edit: Edit<'_>) -> Option<String> {
    let target = edit.target()?;
    let name = target.text();
    let method = edit.before.declarations(name).exactly_one().ok().filter(|it| it.is_method())?;
    // The body may call itself or a library's namesake, and an argument that has a call may be copied.
    let calls = edit.before.calls(name).collect_vec();
    if calls.iter().any(|it| {
        method.contains(*it) || calls.iter().any(|other| other != it && it.contains(*other))
    }) {
        return None;
    }
    let left = edit.after.calls(name).count();
    if target.declared().is_none() {
        let is_at_call = target.role() == "name" && target.is_in(&["method_invocation"]);
        return (is_at_call && left >= calls.len())
            .then(|| format!("the call of `{name}` is still there"));
    }
    // A method has to stay for a use that cannot be inlined.
    let is_left_unused = edit.after.declarations(name).any(Node::is_method)
        && edit.after.uses(name).next().is_none();
    is_left_unused.then(|| format!("the method `{name}` is still there"))
}
