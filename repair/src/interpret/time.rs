//! Durations and times, which print in other units than they are written in.

use crate::{
    term::{Compound, Node, Term},
    value::{DURATION, Shape, Value},
};

const UNITS: [(&str, i128); 5] = [
    ("new", 1_000_000_000),
    ("from_secs", 1_000_000_000),
    ("from_millis", 1_000_000),
    ("from_micros", 1_000),
    ("from_nanos", 1),
];

/// What the constructor `Duration::<name>` makes of `arguments`.
pub(super) fn duration(name: &str, arguments: &[Term]) -> Option<Term> {
    let (_, unit) = UNITS.iter().find(|(it, _)| *it == name)?;
    let constant = |number| Term::from(Node::Constant(Value::Int(number)));
    let whole = Node::Arithmetic('*', arguments.first()?.clone(), constant(*unit)).into();
    let nanoseconds: Term =
        Node::Arithmetic('+', whole, arguments.get(1).cloned().unwrap_or_else(|| constant(0)))
            .into();
    nanoseconds.value().map(|_| Term::compound(Shape::Named(DURATION.to_owned()), [nanoseconds]))
}

/// `UNIX_EPOCH` plus a `duration` that is written in seconds.
pub(super) fn after_epoch(duration: &Term) -> Option<Term> {
    let Node::Compound(Compound { shape: Shape::Named(name), parts, .. }) = duration.node() else {
        return None;
    };
    let [whole, nanoseconds] = parts.first().filter(|_| name == DURATION)?.1.parts()[..] else {
        return None;
    };
    let seconds =
        Some(whole.parts()).filter(|it| it[1].value() == Some(Value::Int(UNITS[0].1)))?[0];
    let parts =
        vec![("tv_sec".to_owned(), seconds.clone()), ("tv_nsec".to_owned(), nanoseconds.clone())];
    Some(
        Node::Compound(Compound {
            shape: Shape::Named("SystemTime".to_owned()),
            parts,
            place: None,
            is_reversed: false,
        })
        .into(),
    )
}
