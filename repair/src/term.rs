//! What is known of how a value was computed, down to the literals.

mod derivation;

use std::{
    cell::{Cell, OnceCell},
    collections::HashMap,
    rc::Rc,
};

use crate::{
    number::{IntegerType, arithmetic, to_integer},
    source::Place,
    value::{Shape, Value},
};
pub(crate) use derivation::{Origin, Role};

/// A computation that has grown past this many operations is no longer followed.
const MAX_OPERATIONS: usize = 512;

#[derive(Clone)]
pub(crate) struct Term(Rc<Shared>);

struct Shared {
    node: Node,
    /// How many operations it has.
    weight: usize,
    /// A cell, because the type is often learnt only from a later use of the term.
    integer_type: Cell<Option<IntegerType>>,
    origin: Option<Rc<Origin>>,
    role: Role,
    /// The list whose items it joins.
    list: OnceCell<Term>,
    /// The length of the longest way to one of its sources.
    depth: usize,
}

pub(crate) enum Node {
    /// From the code under test, or from code that was not understood.
    Unknown,
    /// The same, but its value was recorded.
    Recorded(Value),
    /// Follows from the test alone, and cannot be changed.
    Constant(Value),
    Literal(Literal, Value),
    Compound(Compound),
    /// One of `+ - * / % & | ^` on numbers, or `<` and `>` for the shifts.
    Arithmetic(char, Term, Term),
    Absolute(Term),
    /// To a float if true, else to the term's integer type.
    Cast(Term, bool),
    Length(Term),
    Concatenation(Vec<Term>),
    Formatted(Term, Format),
    /// What a constructor of the code under test, such as `Money::new`, made of these arguments.
    Constructed(String, Vec<Term>),
    /// With the variables that it can see.
    Closure(Rc<syn::ExprClosure>, Vec<(String, Term)>),
}

/// A literal, or one segment of a format string: the plain text between two `{}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal {
    pub(crate) place: Place,
    pub(crate) segment: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Compound {
    pub(crate) shape: Shape,
    pub(crate) parts: Vec<(String, Term)>,
    /// Where it is written, if in one piece.
    pub(crate) place: Option<Place>,
    /// Whether `parts` are in the opposite order to that.
    pub(crate) is_reversed: bool,
}

/// `{}` or `{:?}`, perhaps with a precision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Format {
    pub(crate) is_debug: bool,
    pub(crate) precision: Option<usize>,
}

/// New values for some literals.
pub(crate) type Assignment = HashMap<Literal, Value>;

impl From<Node> for Term {
    fn from(node: Node) -> Term {
        let weight = 1 + node.parts().iter().map(|it| it.0.weight).sum::<usize>();
        let weight = match node {
            Node::Compound(_) | Node::Constructed(..) => weight.min(MAX_OPERATIONS / 4),
            _ if weight > MAX_OPERATIONS => return Node::Unknown.into(),
            _ => weight,
        };
        Term::new(node, weight, None)
    }
}

impl Node {
    fn parts(&self) -> Vec<&Term> {
        match self {
            Node::Compound(compound) => compound.parts.iter().map(|(_, it)| it).collect(),
            Node::Arithmetic(_, left, right) => vec![left, right],
            Node::Absolute(it) | Node::Cast(it, _) | Node::Length(it) | Node::Formatted(it, _) => {
                vec![it]
            }
            Node::Concatenation(parts) | Node::Constructed(_, parts) => parts.iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl Term {
    pub(crate) fn unknown() -> Term {
        Node::Unknown.into()
    }

    /// An unknown or a recorded value that `origin` made.
    pub(crate) fn derived(node: Node, origin: Origin) -> Term {
        Term::new(node, 1, Some(Rc::new(origin)))
    }

    /// The same unknown value, now that it is known to be `value`.
    pub(crate) fn recorded_as(&self, value: Value) -> Term {
        Term::new(Node::Recorded(value), 1, self.0.origin.clone())
    }

    fn new(node: Node, weight: usize, origin: Option<Rc<Origin>>) -> Term {
        let role = origin.as_ref().map_or_else(|| node.role(), |it| it.role);
        let sources = node.parts().into_iter().chain(origin.iter().flat_map(|it| &it.inputs));
        let depth = 1 + sources.map(Term::depth).max().unwrap_or(0);
        Term(Rc::new(Shared {
            node,
            weight,
            integer_type: Cell::new(None),
            origin,
            role,
            list: OnceCell::new(),
            depth,
        }))
    }

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_deref()
    }

    pub(crate) fn joined_from(self, list: &Term) -> Term {
        self.0.list.get_or_init(|| list.clone());
        self
    }

    pub(crate) fn joined_list(&self) -> Option<&Term> {
        self.0.list.get()
    }

    pub(crate) fn role(&self) -> Role {
        self.0.role
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.depth
    }

    /// A list or a tuple that is not written in one piece.
    pub(crate) fn compound(shape: Shape, parts: impl IntoIterator<Item = Term>) -> Term {
        let parts = parts.into_iter().map(|it| (String::new(), it)).collect();
        Node::Compound(Compound { shape, parts, place: None, is_reversed: false }).into()
    }

    pub(crate) fn node(&self) -> &Node {
        &self.0.node
    }

    pub(crate) fn integer_type(&self) -> Option<IntegerType> {
        self.0.integer_type.get()
    }

    /// Learns that it has the type `ty`, and so have the operands that must agree with it. A type under
    /// which it has no value is a wrong guess, and is not taken.
    pub(crate) fn learn_type(&self, ty: Option<IntegerType>) {
        if ty.is_none() || self.integer_type().is_some() {
            return;
        }
        match self.node() {
            Node::Arithmetic('<' | '>', it, _) | Node::Absolute(it) => it.learn_type(ty),
            Node::Arithmetic(_, left, right) => {
                [left, right].iter().for_each(|it| it.learn_type(ty))
            }
            _ => {}
        }
        self.0.integer_type.set(ty);
        if !matches!(self.value(), Some(Value::Int(_))) {
            self.0.integer_type.set(None);
        }
    }

    /// The same value after a conversion, which may give it another type.
    pub(crate) fn converted(&self) -> Term {
        match self.node() {
            _ if self.integer_type().is_none() => self.clone(),
            Node::Literal(literal, value) => Node::Literal(*literal, value.clone()).into(),
            _ => Node::Cast(self.clone(), false).into(),
        }
    }

    pub(crate) fn parts(&self) -> Vec<&Term> {
        self.node().parts()
    }

    /// A number that clones of one term share, and no other living term has.
    pub(crate) fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(crate) fn any(&self, holds: &impl Fn(&Node) -> bool) -> bool {
        holds(self.node()) || self.parts().iter().any(|it| it.any(holds))
    }

    /// The literals on which its value depends, with their values.
    pub(crate) fn literals(&self) -> Vec<(Literal, &Value)> {
        match self.node() {
            Node::Literal(literal, value) => vec![(*literal, value)],
            _ => self.parts().into_iter().flat_map(Term::literals).collect(),
        }
    }

    pub(crate) fn value(&self) -> Option<Value> {
        self.value_with(&Assignment::new())
    }

    /// `None` if it is not known, or if Rust would panic or refuse a literal.
    pub(crate) fn value_with(&self, new: &Assignment) -> Option<Value> {
        let ty = self.integer_type();
        let value = match self.node() {
            Node::Unknown | Node::Constructed(..) | Node::Closure(..) => return None,
            Node::Recorded(value) | Node::Constant(value) => value.clone(),
            Node::Literal(literal, value) => new.get(literal).unwrap_or(value).clone(),
            Node::Compound(Compound { shape, parts, .. }) => Value::Compound(
                shape.clone(),
                parts
                    .iter()
                    .map(|(name, it)| Some((name.clone(), it.value_with(new)?)))
                    .collect::<Option<_>>()?,
            ),
            Node::Arithmetic(operator, left, right) => {
                arithmetic(*operator, &left.value_with(new)?, &right.value_with(new)?, ty)?
            }
            Node::Absolute(it) => match it.value_with(new)? {
                Value::Int(it) => Value::Int(it.checked_abs()?),
                other => Value::Float(other.number()?.abs()),
            },
            Node::Cast(it, true) => Value::Float(it.value_with(new)?.number()?),
            Node::Cast(it, false) => to_integer(&it.value_with(new)?, ty)?,
            Node::Length(it) => match it.value_with(new)? {
                Value::Text(text) => Value::Int(text.len() as i128),
                Value::Compound(Shape::List, items) => Value::Int(items.len() as i128),
                _ => return None,
            },
            Node::Concatenation(parts) => {
                Value::Text(parts.iter().map(|it| it.text_with(new)).collect::<Option<_>>()?)
            }
            Node::Formatted(it, format) => Value::Text(format.apply(&it.value_with(new)?)?),
        };
        match (&value, ty) {
            (Value::Int(it), Some(ty)) if !ty.holds(*it) => None,
            _ => Some(value),
        }
    }

    pub(crate) fn text_with(&self, new: &Assignment) -> Option<String> {
        Format::default().apply(&self.value_with(new)?)
    }
}

impl Format {
    fn apply(self, value: &Value) -> Option<String> {
        Some(match (value, self.precision) {
            (Value::Float(it), Some(precision)) => format!("{it:.precision$}"),
            (Value::Other(_), _) | (Value::Text(_) | Value::Compound(..), Some(_)) => return None,
            _ if self.is_debug => value.to_string(),
            (Value::Float(it), _) => it.to_string(),
            (Value::Text(it), _) => it.clone(),
            (Value::Char(it), _) => it.to_string(),
            (Value::Compound(..), _) => return None,
            _ => value.to_string(),
        })
    }
}
