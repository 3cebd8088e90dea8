//! Arithmetic and casts as Rust does them. An operation that would panic has no value.

use crate::value::Value;

/// One of Rust's integer types. Values are kept in an `i128`, which lacks the upper half of `u128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IntegerType {
    pub(crate) bits: u32,
    pub(crate) is_signed: bool,
}

impl IntegerType {
    /// From a name such as `u8` or `&isize`.
    pub(crate) fn named(name: &str) -> Option<IntegerType> {
        let (sign, width) = name.trim_start_matches('&').split_at_checked(1)?;
        let bits = if width == "size" { usize::BITS } else { width.parse().ok()? };
        let is_known = ["i", "u"].contains(&sign) && [8, 16, 32, 64, 128].contains(&bits);
        is_known.then_some(IntegerType { bits, is_signed: sign == "i" })
    }

    pub(crate) fn min(self) -> i128 {
        if self.is_signed { -self.max() - 1 } else { 0 }
    }

    pub(crate) fn max(self) -> i128 {
        i128::MAX >> 127u32.saturating_sub(self.bits - u32::from(self.is_signed))
    }

    pub(crate) fn holds(self, number: i128) -> bool {
        (self.min()..=self.max()).contains(&number)
    }

    /// The low bits of `number`, as `as` keeps them.
    pub(crate) fn wrap(self, number: i128) -> i128 {
        let spare = 128 - self.bits;
        match self.is_signed {
            true => number << spare >> spare,
            false => ((number << spare).cast_unsigned() >> spare).cast_signed(),
        }
    }
}

/// One of `+ - * / % & | ^`, or `<` and `>` for the shifts. `ty` is the result's type, if it is known.
/// The caller checks that the result lies within it.
pub(crate) fn arithmetic(
    operator: char,
    left: &Value,
    right: &Value,
    ty: Option<IntegerType>,
) -> Option<Value> {
    if let (&Value::Int(a), &Value::Int(b)) = (left, right) {
        let distance = || u32::try_from(b).ok().filter(|&it| it < ty.map_or(128, |ty| ty.bits));
        let result = match (operator, ty) {
            ('+', _) => a.checked_add(b),
            ('-', _) => a.checked_sub(b),
            ('*', _) => a.checked_mul(b),
            ('/', _) => a.checked_div(b),
            // It panics wherever the division does.
            ('%', _) => {
                a.checked_div(b).filter(|&it| ty.is_none_or(|ty| ty.holds(it))).map(|_| a % b)
            }
            ('&', _) => Some(a & b),
            ('|', _) => Some(a | b),
            ('^', _) => Some(a ^ b),
            ('<', Some(ty)) => Some(ty.wrap(a << distance()?)),
            ('<', None) => a.checked_mul(2i128.checked_pow(distance()?)?),
            _ => Some(a >> distance()?),
        };
        return result.map(Value::Int);
    }
    let (a, b) = (left.number()?, right.number()?);
    Some([a + b, a - b, a * b, a / b, a % b]["+-*/%".find(operator)?])
        .filter(|it| it.is_finite())
        .map(Value::Float)
}

/// `value as ty`: an integer wraps, and a float is truncated and saturates.
pub(crate) fn to_integer(value: &Value, ty: Option<IntegerType>) -> Option<Value> {
    Some(Value::Int(match *value {
        Value::Int(it) => ty.map_or(it, |ty| ty.wrap(it)),
        Value::Float(it) => ty.map_or(it as i128, |ty| (it as i128).clamp(ty.min(), ty.max())),
        _ => return None,
    }))
}
