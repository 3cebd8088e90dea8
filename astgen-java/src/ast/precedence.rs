//! How tightly expressions bind. A higher level binds more tightly.

use super::Expr;

pub(super) const ASSIGNMENT: u8 = 0;
pub(super) const CONDITIONAL: u8 = 1;
pub(super) const RELATIONAL: u8 = 8;
pub(super) const UNARY: u8 = 12;
pub(super) const PRIMARY: u8 = 13;

/// The level of a binary operator, or `None` for any other word.
pub(super) fn of_operator(word: &str) -> Option<u8> {
    Some(match word {
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" | ">>>=" => {
            ASSIGNMENT
        }
        "||" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | ">" | "<=" | ">=" => RELATIONAL,
        "<<" | ">>" | ">>>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

pub(super) fn of(expr: &Expr) -> u8 {
    match expr {
        Expr::Binary(_, operator, _) => of_operator(operator).unwrap_or(ASSIGNMENT),
        Expr::Lambda(..) => ASSIGNMENT,
        Expr::Conditional(..) => CONDITIONAL,
        Expr::InstanceOf(..) => RELATIONAL,
        Expr::Prefix(..) | Expr::Cast(..) | Expr::Switch(..) | Expr::NewArray(..) => UNARY,
        Expr::Marked(inner) => of(inner),
        _ => PRIMARY,
    }
}
