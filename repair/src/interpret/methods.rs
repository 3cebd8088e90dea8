//! The methods of std that expected values are commonly made with.

use syn::{Expr, ext::IdentExt};

use super::{Callee, Evaluation, Interpreter, patterns};
use crate::{
    term::{Compound, Format, Node, Term},
    value::{Shape, Value},
};

/// These give the receiver's value, in another type at most.
#[rustfmt::skip]
const CONVERSIONS: &[&str] = &[
    "as_deref", "as_ref", "as_slice", "as_str", "borrow", "clone", "cloned", "collect", "copied",
    "into", "into_boxed_slice", "into_iter", "into_owned", "into_vec", "iter", "to_owned", "to_vec",
];

impl Interpreter<'_, '_> {
    pub(super) fn call_method(&mut self, call: &syn::ExprMethodCall) -> Evaluation {
        let (receiver, arguments) = (self.evaluate(&call.receiver)?, self.arguments(&call.args)?);
        let name = call.method.unraw().to_string();
        if let Some(helper) =
            self.helper(&name, arguments.len() + 1).filter(|it| it.signature.receiver().is_some())
        {
            return Ok(self.call_helper(
                &helper,
                call.paren_token,
                [receiver].into_iter().chain(arguments).collect(),
            ));
        }
        if let Some(grown) = grown(&receiver, &name, &arguments) {
            self.assign(&call.receiver, grown);
            return Ok(Term::unknown());
        }
        if let Some(value) = self.method(&receiver, &call.method, &arguments) {
            return Ok(value);
        }
        // It may change a value of the code under test, or a collection. A scalar stays what it is.
        let may_change = matches!(*call.receiver, Expr::Path(_))
            && matches!(receiver.node(), Node::Constructed(..) | Node::Compound(_));
        let inputs = [vec![receiver], arguments].concat();
        let result = self.derive(Callee::Method, &name, call.method.span(), inputs);
        if may_change {
            self.assign(&call.receiver, result.clone());
        }
        Ok(result)
    }

    fn method(&mut self, receiver: &Term, method: &syn::Ident, arguments: &[Term]) -> Option<Term> {
        let name = &*method.unraw().to_string();
        let list = if let Node::Compound(compound @ Compound { shape: Shape::List, .. }) =
            receiver.node()
        {
            Some(compound)
        } else {
            None
        };
        let items = || list.map(|it| it.parts.iter().map(|(_, it)| it.clone()));
        let known = |node: Node| Some(Term::from(node)).filter(|it| it.value().is_some());
        let pair = |first, second| Term::compound(Shape::Tuple, [first, second]);
        let has_own_methods = match receiver.node() {
            Node::Compound(Compound { shape: shape @ Shape::Named(_), .. }) => !shape.is_outcome(),
            other => matches!(other, Node::Constructed(..)),
        };
        match (name, arguments) {
            ("into", []) if !has_own_methods => Some(receiver.converted()),
            (_, []) if CONVERSIONS.contains(&name) && (name == "clone" || !has_own_methods) => {
                Some(receiver.clone())
            }
            ("to_string", []) if matches!(receiver.value()?, Value::Text(_)) => {
                Some(receiver.clone())
            }
            ("to_string", []) => known(Node::Formatted(receiver.clone(), Format::default())),
            ("len" | "count", []) => known(Node::Length(receiver.clone())),
            ("abs", []) => known(Node::Absolute(receiver.clone()))
                .inspect(|it| it.learn_type(receiver.integer_type())),
            ("unwrap" | "expect", _) if matches!(receiver.node(), Node::Constructed(..)) => {
                Some(receiver.clone())
            }
            ("unwrap" | "expect", _) => patterns::part(receiver, 0, ""),
            ("rev", []) => list.map(|it| {
                Node::Compound(Compound {
                    parts: it.parts.iter().rev().cloned().collect(),
                    is_reversed: !it.is_reversed,
                    ..it.clone()
                })
                .into()
            }),
            ("join", [separator]) => {
                let parts =
                    itertools::Itertools::intersperse(items()?, separator.clone()).collect();
                known(Node::Concatenation(parts)).map(|it| it.joined_from(receiver))
            }
            ("concat", []) => {
                known(Node::Concatenation(items()?.collect())).map(|it| it.joined_from(receiver))
            }
            ("sum", []) => items()?.reduce(|sum, item| self.operate('+', method.span(), sum, item)),
            ("enumerate", []) => Some(Term::compound(
                Shape::List,
                (0..).zip(items()?).map(|(at, it)| pair(Node::Constant(Value::Int(at)).into(), it)),
            )),
            ("chain", [more]) => {
                Some(Term::compound(Shape::List, items()?.chain(self.items(more)?)))
            }
            ("zip", [other]) => {
                let [ours, theirs] = [receiver, other].map(|it| {
                    if matches!(it.node(), Node::Unknown) { None } else { self.items(it) }
                });
                let length = [&ours, &theirs].into_iter().flatten().map(Vec::len).min()?;
                let at = |items: &Option<Vec<Term>>, at: usize| {
                    items.as_ref().map_or_else(Term::unknown, |it| it[at].clone())
                };
                Some(Term::compound(
                    Shape::List,
                    (0..length).map(|position| pair(at(&ours, position), at(&theirs, position))),
                ))
            }
            ("map" | "for_each", [function]) => {
                let results = items()?
                    .map(|item| self.call_closure(function, &[item]))
                    .collect::<Option<Vec<_>>>()?;
                // After a mere conversion, the list is still the one that is written.
                let is_same =
                    results.iter().map(Term::identity).eq(items()?.map(|it| it.identity()));
                Some(if is_same { receiver.clone() } else { Term::compound(Shape::List, results) })
            }
            _ => None,
        }
    }
}

/// The receiver after `push` or `push_str`.
fn grown(receiver: &Term, name: &str, arguments: &[Term]) -> Option<Term> {
    match (receiver.node(), name, arguments) {
        (Node::Compound(Compound { shape: Shape::List, .. }), "push", [item]) => {
            Some(Term::compound(Shape::List, receiver.parts().into_iter().chain([item]).cloned()))
        }
        (_, "push" | "push_str", [more]) if matches!(receiver.value(), Some(Value::Text(_))) => {
            Some(Node::Concatenation(vec![receiver.clone(), more.clone()]).into())
        }
        _ => None,
    }
}
