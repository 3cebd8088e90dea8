//! Rust's arithmetic in SMT-LIB, whose own rounds a quotient down, divides by zero and has no bounds.
//! Whatever would panic in Rust is ruled out.

use itertools::Itertools;

use super::problem::Problem;
use crate::{
    number::IntegerType,
    term::{Node, Term},
    value::Value,
};

/// Stands in where an operation on bits needs a width, and the type is not known.
const WIDE: IntegerType = IntegerType { bits: 64, is_signed: true };

impl Problem<'_> {
    /// An expression for the value of `term`, which is a number.
    pub(super) fn number(&mut self, term: &Term) -> Option<String> {
        let (value, ty) = (term.value()?, term.integer_type());
        if !self.can_change(term) {
            return constant(&value);
        }
        let is_integer = |term: &Term| matches!(term.value(), Some(Value::Int(_)));
        let expression = match term.node() {
            Node::Literal(literal, _) => format!("x{}", self.position(literal)?),
            Node::Arithmetic(operator, left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                match is_integer(term) {
                    true => self.on_integers(*operator, &left, &right, ty),
                    false => self.on_floats(*operator, &left, &right),
                }
            }
            Node::Absolute(it) => format!("(abs {})", self.number(it)?),
            Node::Cast(it, to_float) => {
                let inner = self.number(it)?;
                match (is_integer(it), to_float, ty) {
                    (true, true, _) => format!("(to_real {inner})"),
                    (true, false, Some(ty)) => wrapped(&inner, ty),
                    (false, false, Some(ty)) => saturated(&truncated(&inner), ty),
                    (false, false, None) => truncated(&inner),
                    _ => inner,
                }
            }
            _ => constant(&value)?,
        };
        let name = self.define(if is_integer(term) { "Int" } else { "Real" }, &expression);
        let literal = matches!(term.node(), Node::Literal(..));
        match (ty, value) {
            (Some(ty), _) => self.require_within(&name, ty.min(), ty.max()),
            // Whichever type held the old value is likely to hold any of its sign and width.
            (None, Value::Int(old)) if literal => {
                let widths = [i32::MAX.into(), i64::MAX.into()];
                let most = widths.into_iter().find(|&it: &i128| old.unsigned_abs() <= it as u128);
                let most = most.unwrap_or(i128::MAX);
                self.require_within(&name, if old < 0 { -most } else { 0 }, most);
            }
            _ => {}
        }
        Some(name)
    }

    fn on_integers(&mut self, operator: char, a: &str, b: &str, ty: Option<IntegerType>) -> String {
        let width = ty.unwrap_or(WIDE);
        match operator {
            '/' | '%' => {
                self.require(&format!("(distinct {b} 0)"));
                let quotient = format!("(ite (>= {a} 0) (div {a} {b}) (- (div (- {a}) {b})))");
                if let Some(ty) = ty {
                    self.require_within(&quotient, ty.min(), ty.max());
                }
                if operator == '/' { quotient } else { format!("(- {a} (* {b} {quotient}))") }
            }
            '<' | '>' => {
                self.require_within(b, 0, i128::from(width.bits) - 1);
                // A table of constants keeps it linear. `div` rounds down, as `>>` does.
                let name = if operator == '<' { "*" } else { "div" };
                let shifted = (1..width.bits).fold(a.to_owned(), |others, it| {
                    format!("(ite (= {b} {it}) ({name} {a} {}) {others})", 1u128 << it)
                });
                ty.filter(|_| operator == '<').map_or(shifted.clone(), |ty| wrapped(&shifted, ty))
            }
            '&' | '|' | '^' => {
                let [a, b] = [a, b].map(|it| self.bits(it, width));
                let name = if operator == '&' {
                    "and"
                } else if operator == '|' {
                    "or"
                } else {
                    "xor"
                };
                sum(a.iter().zip(b).map(|(a, b)| format!("({name} {a} {b})")), width)
            }
            _ => format!("({operator} {a} {b})"),
        }
    }

    fn on_floats(&mut self, operator: char, a: &str, b: &str) -> String {
        if "/%".contains(operator) {
            self.require(&format!("(distinct {b} 0.0)"));
        }
        match operator {
            '%' => format!("(- {a} (* {b} (to_real {})))", truncated(&format!("(/ {a} {b})"))),
            _ => format!("({operator} {a} {b})"),
        }
    }

    /// A truth value for each bit of `number`, lowest first.
    fn bits(&mut self, number: &str, ty: IntegerType) -> Vec<String> {
        let bits = (0..ty.bits).map(|_| self.declare("Bool")).collect_vec();
        self.require(&format!("(= {number} {})", sum(bits.iter().cloned(), ty)));
        bits
    }

    fn require_within(&mut self, number: &str, min: i128, max: i128) {
        self.require(&format!("(<= {} {number} {})", integer(min), integer(max)));
    }
}

/// The number that has `bits`, in two's complement.
fn sum(bits: impl Iterator<Item = String>, ty: IntegerType) -> String {
    let weights = (0..ty.bits).map(|at| match ty.is_signed && at + 1 == ty.bits {
        true => integer(ty.min()),
        false => (1u128 << at).to_string(),
    });
    format!("(+ {})", bits.zip(weights).map(|(bit, it)| format!("(ite {bit} {it} 0)")).join(" "))
}

fn wrapped(number: &str, ty: IntegerType) -> String {
    let (min, half) = (integer(ty.min()), 1u128 << (ty.bits - 1));
    format!("(+ {min} (mod (- {number} {min}) (* 2 {half})))")
}

fn truncated(real: &str) -> String {
    format!("(ite (>= {real} 0.0) (to_int {real}) (- (to_int (- {real}))))")
}

fn saturated(number: &str, ty: IntegerType) -> String {
    let [min, max] = [ty.min(), ty.max()].map(integer);
    format!("(ite (< {number} {min}) {min} (ite (> {number} {max}) {max} {number}))")
}

pub(super) fn integer(number: i128) -> String {
    if number < 0 { format!("(- {})", number.unsigned_abs()) } else { number.to_string() }
}

pub(super) fn constant(value: &Value) -> Option<String> {
    match *value {
        Value::Int(it) => Some(integer(it)),
        Value::Float(it) => {
            let size =
                if it.fract() == 0.0 { format!("{:.1}", it.abs()) } else { it.abs().to_string() };
            Some(if it < 0.0 { format!("(- {size})") } else { size })
        }
        _ => None,
    }
}
