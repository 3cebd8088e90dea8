//! A value that passes through a constructor is mended in the argument that it came from.
//!
//! ```text
//! Line::new("tea", 250), which prints `Line { cents: 250, name: "tea" }`    ->  Line::new("tea", 275)
//! ```
//!
//! The constructor is not read. An argument is taken to reach the fields that have its value.

use itertools::Itertools;

use crate::{
    term::{Node, Term},
    value::Value,
};

/// The value that each scalar among the `arguments` must have.
pub(super) fn goals<'t>(
    arguments: &'t [Term],
    was: &Value,
    wanted: &Value,
) -> Result<Vec<(&'t Term, Value)>, String> {
    let unreached = || format!("no argument of the constructor makes `{was}` into `{wanted}`");
    let fields = was
        .leaves()
        .into_iter()
        .zip_longest(wanted.leaves())
        .map(|pair| pair.both())
        .collect::<Option<Vec<_>>>()
        .ok_or_else(unreached)?;
    let scalars =
        arguments.iter().flat_map(scalars).filter_map(|it| Some((it, it.value()?))).collect_vec();
    let mut goals = scalars.iter().map(|(_, value)| value.clone()).collect_vec();

    for (at, &(old, new)) in fields.iter().enumerate().filter(|(_, (old, new))| old != new) {
        let sources = scalars.iter().positions(|(_, value)| value.is_close_to(old)).collect_vec();
        let twins = fields.iter().positions(|(it, _)| *it == old).collect_vec();
        // Several arguments with one value are taken to reach their fields in order.
        let source = match sources[..] {
            [only] => only,
            _ if sources.len() == twins.len() => sources[twins.partition_point(|&it| it < at)],
            _ => return Err(unreached()),
        };
        goals[source] = new.clone();
    }
    Ok(scalars.into_iter().zip(goals).map(|((term, _), goal)| (term, goal)).collect())
}

fn scalars(term: &Term) -> Vec<&Term> {
    match term.node() {
        Node::Compound(_) | Node::Constructed(..) => {
            term.parts().into_iter().flat_map(scalars).collect()
        }
        _ => vec![term],
    }
}
