//! Literals, casts, operators and indexing.

use quote::ToTokens;
use syn::{BinOp, Expr, Lit, UnOp, spanned::Spanned};

use super::{Callee, Evaluation, Interpreter, patterns, time};
use crate::{
    number::IntegerType,
    source,
    term::{Literal, Node, Term},
    test_code::last_name,
    value::Value,
};

impl Interpreter<'_, '_> {
    pub(super) fn literal(&self, literal: &Lit, span: proc_macro2::Span, is_negated: bool) -> Term {
        let sign = if is_negated { -1 } else { 1 };
        let float =
            |digits: &str| digits.parse::<f64>().ok().map(|it| Value::Float(it * f64::from(sign)));
        let value = match literal {
            Lit::Int(it) if it.suffix().starts_with('f') => float(it.base10_digits()),
            Lit::Float(it) => float(it.base10_digits()),
            Lit::Int(it) => {
                it.base10_parse::<i128>().ok().map(|it| Value::Int(it * i128::from(sign)))
            }
            Lit::Str(it) => Some(Value::Text(source::text_of(it))),
            Lit::ByteStr(it) => {
                Some(Value::list(source::bytes_of(it).into_iter().map(|it| Value::Int(it.into()))))
            }
            Lit::Byte(it) => Some(Value::Int(it.value().into())),
            Lit::Char(it) => Some(Value::Char(it.value())),
            Lit::Bool(it) => Some(Value::Bool(it.value)),
            _ => None,
        };
        let term: Term = match (value, self.sources.place(span)) {
            (Some(value), Some(place)) => {
                Node::Literal(Literal { place, segment: None }, value).into()
            }
            (value, _) => value.map_or(Node::Unknown, Node::Constant).into(),
        };
        let suffix = if matches!(literal, Lit::Byte(_)) { "u8" } else { literal.suffix() };
        term.learn_type(IntegerType::named(suffix));
        term
    }

    pub(super) fn cast(&mut self, cast: &syn::ExprCast) -> Evaluation {
        let (value, name) = (self.evaluate(&cast.expr)?, cast.ty.to_token_stream().to_string());
        if value.value().is_none_or(|it| it.number().is_none()) {
            return Ok(value);
        }
        let ty = IntegerType::named(&name);
        // A bare literal takes the type that it is cast to.
        value.learn_type(ty.filter(|_| matches!(*cast.expr, Expr::Lit(_))));
        let result = Term::from(Node::Cast(value, name.starts_with('f')));
        result.learn_type(ty);
        Ok(result)
    }

    pub(super) fn unary(&mut self, unary: &syn::ExprUnary) -> Evaluation {
        if let (UnOp::Neg(_), Expr::Lit(it)) = (unary.op, &*unary.expr) {
            return Ok(self.literal(&it.lit, unary.span(), true));
        }
        let value = self.evaluate(&unary.expr)?;
        Ok(match unary.op {
            UnOp::Deref(_) => value,
            UnOp::Neg(_) => {
                self.operate('-', unary.op.span(), Node::Constant(Value::Int(0)).into(), value)
            }
            _ => self.derive(Callee::Method, "!", unary.op.span(), vec![value]),
        })
    }

    pub(super) fn binary(&mut self, binary: &syn::ExprBinary) -> Evaluation {
        let left = self.evaluate(&binary.left)?;
        if matches!(binary.op, BinOp::And(_) | BinOp::Or(_))
            && !matches!(*binary.right, Expr::Let(_))
        {
            // Nothing says whether the right side ran.
            self.forget(binary.right.to_token_stream());
            return Ok(self.opaque([left]));
        }
        let (right, operator) =
            (self.evaluate(&binary.right)?, binary.op.to_token_stream().to_string());
        let value = match operator.trim_end_matches('=') {
            "+" if matches!(&*binary.left, Expr::Path(it) if last_name(&it.path) == "UNIX_EPOCH")
                && let Some(time) = time::after_epoch(&right) =>
            {
                time
            }
            sign @ ("+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>") => {
                self.operate(char::from(sign.as_bytes()[0]), binary.op.span(), left, right)
            }
            _ => self.derive(Callee::Method, &operator, binary.op.span(), vec![left, right]),
        };
        if operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&operator.as_str()) {
            self.assign(&binary.left, value.clone());
        }
        Ok(value)
    }

    pub(super) fn operate(
        &mut self,
        operator: char,
        span: proc_macro2::Span,
        left: Term,
        right: Term,
    ) -> Term {
        let result: Term = match left.value() {
            Some(Value::Text(_)) => Node::Concatenation(vec![left.clone(), right.clone()]).into(),
            _ => Node::Arithmetic(operator, left.clone(), right.clone()).into(),
        };
        let is_shift = "<>".contains(operator);
        result.learn_type(left.integer_type().or(right.integer_type().filter(|_| !is_shift)));
        if result.value().is_some() {
            result
        } else {
            self.derive(Callee::Method, &operator.to_string(), span, vec![left, right])
        }
    }

    pub(super) fn index(&mut self, index: &syn::ExprIndex) -> Evaluation {
        let base = self.evaluate(&index.expr)?;
        if matches!(&*index.index, Expr::Range(syn::ExprRange { start: None, end: None, .. })) {
            return Ok(base);
        }
        let position = self.evaluate(&index.index)?;
        self.protected.add(&position);
        let part = position.value().and_then(|it| patterns::part(&base, it.number()? as usize, ""));
        Ok(part.unwrap_or_else(|| {
            self.derive(Callee::Method, "[]", index.bracket_token.span.open(), vec![base, position])
        }))
    }
}
