//! Mends only the fields, variants and elements that differ.
//!
//! ```text
//! Token::Name("a", 0..1)    ->  Token::Name("a", 0..2)
//! vec!["a", "c"]            ->  vec!["a", "b", "c"]
//! ```

use std::collections::HashSet;

use itertools::Itertools;
use similar::{Algorithm, DiffTag};
use syn::{Expr, Token, Type, parse::Parser, punctuated::Punctuated, spanned::Spanned};

use super::{Context, EvaluatedPredicate, PROTECTED, Proposal, constructor, literal};
use crate::{
    assertion::PredicateKind,
    edit::Edit,
    requirement::{Equation, Requirement},
    source::Place,
    term::{Compound, Node, Term},
    value::{Shape, Value},
};

pub(super) const UNTRACED: &str =
    "the part of the expected value that differs could not be traced to where it is written";

pub(super) struct ValueMender<'a> {
    pub(super) context: Context<'a>,
    pub(super) is_pattern: bool,
    /// The other operand.
    pub(super) actual: &'a Term,
    /// What `Display` prints of the expected operand and of the actual one.
    pub(super) displays: Option<(String, String)>,
    pub(super) requirements: Vec<Requirement>,
    /// The calls through which the expected value has been followed.
    pub(super) calls: HashSet<Place>,
    pub(super) is_guess: bool,
}

impl<'a> ValueMender<'a> {
    /// For the operand that is compared with the one at the position `actual`.
    pub(super) fn new(evaluated: &EvaluatedPredicate<'a>, actual: usize) -> ValueMender<'a> {
        let display = |at| evaluated.operand(at)?.display.clone();
        ValueMender {
            context: evaluated.context,
            is_pattern: matches!(evaluated.predicate.kind, PredicateKind::Matches(_)),
            actual: &evaluated.terms[actual],
            displays: display(1 - actual)
                .zip(display(actual))
                .filter(|_| matches!(evaluated.predicate.kind, PredicateKind::Equal)),
            requirements: Vec::new(),
            calls: HashSet::new(),
            is_guess: false,
        }
    }

    pub(super) fn proposal(&self, strategy: &'static str, is_weak: bool) -> Proposal {
        Proposal {
            strategy,
            requirements: self.requirements.clone(),
            is_weak,
            is_guess: self.is_guess,
        }
    }

    pub(super) fn is_protected(&self, place: Place) -> bool {
        self.context.protected.has_beyond(place, &self.calls)
    }

    pub(super) fn require(&mut self, term: &Term, goal: Value) {
        let equation = Equation { calls: self.calls.clone(), ..Equation::new(term, goal) };
        self.requirements.push(Requirement::Equation(equation));
    }

    /// Makes `term` come out as `wanted`. `was` is its recorded value, which a pattern lacks.
    pub(super) fn mend(
        &mut self,
        term: &Term,
        was: Option<&Value>,
        wanted: &Value,
        ty: Option<&Type>,
    ) -> Result<(), String> {
        match term.node() {
            _ if was == Some(wanted) => Requirement::keep(term, &mut self.requirements),
            Node::Unknown if self.is_pattern => {}
            _ if let Some((list, [old, new])) = as_lines(term, wanted) => {
                self.mend(list, Some(&old), &new, None)?
            }
            // A conversion made it into something else, as a constructor would.
            Node::Compound(compound)
                if let Some(was @ Value::Compound(Shape::Named(_), _)) = was
                    && !matches!(compound.shape, Shape::Named(_)) =>
            {
                self.mend_arguments(term, std::slice::from_ref(term), was, wanted)?
            }
            Node::Compound(compound) => self.mend_group(term, compound, was, wanted, ty)?,
            Node::Constructed(_, arguments) => {
                self.mend_arguments(term, arguments, was.ok_or(UNTRACED)?, wanted)?
            }
            Node::Unknown | Node::Recorded(_) if term.origin().is_some() => {
                self.mend_by_value(term, was.unwrap_or(&Value::Other(String::new())), wanted)?
            }
            _ if term.literals().is_empty()
                || !term.value().is_some_and(|it| was.is_none_or(|was| it.is_close_to(was))) =>
            {
                return Err(UNTRACED.to_owned());
            }
            _ => self.require(term, wanted.clone()),
        }
        Ok(())
    }

    fn mend_arguments(
        &mut self,
        term: &Term,
        arguments: &[Term],
        was: &Value,
        wanted: &Value,
    ) -> Result<(), String> {
        match constructor::goals(arguments, was, wanted) {
            Ok(goals) => {
                goals.into_iter().for_each(|(argument, goal)| self.require(argument, goal))
            }
            Err(why) => self.mend_by_value(term, was, wanted).map_err(|_| why)?,
        }
        Ok(())
    }

    fn mend_group(
        &mut self,
        term: &Term,
        compound: &Compound,
        was: Option<&Value>,
        wanted: &Value,
        ty: Option<&Type>,
    ) -> Result<(), String> {
        let Value::Compound(shape, parts) = wanted else {
            return Err(format!("`{wanted}` is no Rust"));
        };
        let (old_shape, old_parts) = match was {
            Some(Value::Compound(shape, parts)) => (shape, Some(parts)),
            _ => (&compound.shape, None),
        };
        if shape != old_shape || old_parts.is_some_and(|old| old.len() != parts.len()) {
            let place = compound.place.ok_or(UNTRACED)?;
            if self.is_protected(place)
                || term.literals().iter().any(|(it, _)| self.is_protected(it.place))
            {
                return Err(PROTECTED.to_owned());
            }
            let text = match old_parts {
                Some(old) if *shape == Shape::List && compound.shape == Shape::List => {
                    self.relisted(place, compound, old, parts, ty)
                }
                _ => self.other_variant(place, term, wanted, ty),
            };
            let text = text.ok_or_else(|| {
                format!("`{wanted}` cannot be written in place of the expected value")
            })?;
            self.requirements
                .push(Requirement::Rewrite { guard: place, edit: Edit::new(place, text) });
            return Ok(());
        }

        self.requirements.extend(compound.place.map(Requirement::Keep));
        for (at, (name, part)) in parts.iter().enumerate() {
            let written = if name.is_empty() {
                compound.parts.get(at)
            } else {
                compound.parts.iter().find(|(it, _)| it == name)
            };
            let was = old_parts.map(|old| &old[at].1);
            let ty = self.context.types.part(ty, wanted, at);
            self.mend(written.map_or(&Term::unknown(), |(_, it)| it), was, part, ty.as_ref())?;
        }
        Ok(())
    }

    fn other_variant(
        &self,
        place: Place,
        term: &Term,
        wanted: &Value,
        ty: Option<&Type>,
    ) -> Option<String> {
        let old = Some(self.context.sources.text(place)).filter(|it| !it.contains('$'))?;
        let path = old.split(['(', '{']).next()?;
        let prefix = path.rfind("::").map_or("", |at| &path[..at + 2]);
        match wanted {
            // A pattern that said nothing of the contents says nothing of the new ones.
            Value::Compound(Shape::Named(name), parts)
                if self.is_pattern
                    && term.parts().iter().all(|it| matches!(it.node(), Node::Unknown)) =>
            {
                let rest = parts
                    .first()
                    .map_or("", |(field, _)| if field.is_empty() { "(..)" } else { " { .. }" });
                Some(format!("{prefix}{name}{rest}"))
            }
            Value::Compound(Shape::Named(name), _) if self.is_pattern => {
                let pattern = self.context.types.write_pattern(wanted, ty, place.file);
                let own = pattern.split(['(', '{']).next()?.rfind(name.as_str())?;
                Some(format!("{prefix}{}", &pattern[own..]))
            }
            _ => self.context.types.write(wanted, ty, Some(prefix), place.file),
        }
    }

    /// The list at `place` with elements added and removed. Those that stay keep their text.
    fn relisted(
        &self,
        place: Place,
        compound: &Compound,
        old: &[(String, Value)],
        new: &[(String, Value)],
        ty: Option<&Type>,
    ) -> Option<String> {
        let text = Some(self.context.sources.text(place)).filter(|it| !it.contains('$'))?;
        let (open, inside, close) =
            (text.get(..1)?, text.get(1..text.len() - 1)?, text.get(text.len() - 1..)?);
        let elements = Punctuated::<Expr, Token![,]>::parse_terminated.parse_str(inside).ok()?;
        let ranges = elements.iter().map(|it| it.span().byte_range()).collect_vec();
        let [old, new] = [old, new].map(|parts| {
            let mut values = parts.iter().map(|(_, it)| it.clone()).collect_vec();
            if compound.is_reversed {
                values.reverse();
            }
            values
        });
        (ranges.len() == old.len()).then_some(())?;

        let (head, tail) = ranges
            .first()
            .zip(ranges.last())
            .map_or(("", ""), |(first, last)| (&inside[..first.start], &inside[last.end..]));
        let separator = if head.contains('\n') && head.trim().is_empty() {
            format!(",{head}")
        } else {
            ", ".to_owned()
        };
        let element_type = self.context.types.part(ty, &Value::list([]), 0);
        let fresh = |value: &Value| {
            let like_sibling =
                ranges.first().and_then(|it| literal::within(&inside[it.clone()], value));
            like_sibling.or_else(|| {
                self.context.types.write(value, element_type.as_ref(), None, place.file)
            })
        };
        let [before, after] =
            [&old, &new].map(|values| values.iter().map(Value::to_string).collect_vec());
        let mut runs = Vec::new();
        for (tag, kept, added) in similar::capture_diff_slices(Algorithm::Myers, &before, &after)
            .iter()
            .map(|it| it.as_tag_tuple())
        {
            match tag {
                DiffTag::Equal => {
                    runs.push(inside[ranges[kept.start].start..ranges[kept.end - 1].end].to_owned())
                }
                _ => runs.extend(new[added].iter().map(fresh).collect::<Option<Vec<_>>>()?),
            }
        }
        Some(if runs.is_empty() {
            format!("{open}{close}")
        } else {
            format!("{open}{head}{}{tail}{close}", runs.join(&separator))
        })
    }
}

/// If `term` joins a list with a line in each item: that list, with its value and the one that gives `wanted`.
fn as_lines<'t>(term: &'t Term, wanted: &Value) -> Option<(&'t Term, [Value; 2])> {
    let (list, Value::Text(was), Value::Text(wanted)) =
        (term.joined_list()?, term.value()?, wanted)
    else {
        return None;
    };
    let (old, lines) = (list.value()?, |it: Vec<&str>| {
        Value::list(it.into_iter().map(|it| Value::Text(it.to_owned())))
    });
    let splits: [fn(&str) -> Vec<&str>; 2] =
        [|it| it.split('\n').collect(), |it| it.split_inclusive('\n').collect()];
    let split =
        splits.into_iter().find(|split| list.parts().len() > 1 && lines(split(&was)) == old)?;
    Some((list, [old, lines(split(wanted))]))
}
