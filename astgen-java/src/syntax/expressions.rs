//! What the syntax of expressions and statements says of their evaluation.

use super::tree::Node;

/// The precedence of names, calls and all else that never needs brackets.
const PRIMARY: u8 = 15;
const UNARY: u8 = 13;

/// The plainest value of the type that is written `name`.
pub(crate) fn literal_of(name: &str) -> &'static str {
    match name {
        "byte" | "short" | "char" | "int" | "long" | "float" | "double" | "Integer" => "0",
        "boolean" | "Boolean" => "true",
        "String" => "\"\"",
        _ => "null",
    }
}

impl<'t> Node<'t> {
    pub(crate) fn is_literal(self) -> bool {
        self.kind().ends_with("_literal") || self.is(&["true", "false"])
    }

    /// Whether it is an identifier that may name a variable, and is not its declaration.
    pub(crate) fn is_variable(self) -> bool {
        let names_other = self.role() == "name"
            || self.role() == "key"
            || self.is_in(&["scoped_identifier", "package_declaration", "record_pattern"])
            || self.is_in(&["labeled_statement", "break_statement", "continue_statement"])
            || self
                .parent()
                .is_some_and(|it| it.kind() == "method_reference" && it.end() == self.end());
        self.kind() == "identifier" && !names_other && self.declared().is_none()
    }

    pub(crate) fn is_expression(self) -> bool {
        match self.kind() {
            "identifier" => self.is_variable() && self.role() != "field",
            "this" => self.role() != "field" && self.role() != "constructor",
            "parenthesized_expression" => !self.is_part_of_statement(),
            "switch_expression" => !self.is_statement(),
            "method_invocation" | "method_reference" | "field_access" | "array_access" => true,
            kind => kind.ends_with("_expression") || self.is_literal(),
        }
    }

    /// Whether these brackets are those of an `if`, a `while` or the like.
    fn is_part_of_statement(self) -> bool {
        self.role() == "condition" && !self.is_in(&["ternary_expression", "for_statement"])
            || self.is_in(&["synchronized_statement"])
    }

    /// Whether it is one of a list of statements.
    pub(crate) fn is_statement(self) -> bool {
        self.is_in(&["block", "constructor_body", "switch_block_statement_group"])
            && !self.is_token()
            && self.kind() != "switch_label"
    }

    /// The innermost statement of a list that it is in.
    pub(crate) fn enclosing_statement(self) -> Option<Self> {
        self.ancestors().take_while(|it| !it.is_member()).find(|it| it.is_statement())
    }

    pub(crate) fn operator(self) -> &'t str {
        self.get("operator").map_or("", Node::text)
    }

    pub(crate) fn without_brackets(self) -> Self {
        let inner =
            |it: &Self| it.parts().next().filter(|_| it.kind() == "parenthesized_expression");
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// Whether it is a call such as `System.out.println(..)`, which changes no variable.
    pub(crate) fn is_print(self) -> bool {
        self.kind() == "method_invocation"
            && self.get("object").is_some_and(|it| it.text() == "System.out")
    }

    /// Whether it is itself a call, a creation or a write.
    pub(crate) fn is_effect(self) -> bool {
        self.is(&[
            "method_invocation",
            "object_creation_expression",
            "assignment_expression",
            "update_expression",
        ])
    }

    pub(crate) fn has_effect(self) -> bool {
        self.subtree().any(Node::is_effect)
    }

    /// Whether it may throw even where it has no effect.
    pub(crate) fn may_throw(self) -> bool {
        let casts_object =
            |it: Self| it.kind() == "cast_expression" && literal_of(it.type_text()) != "0";
        self.has(&["array_access", "field_access", "/", "%"]) || self.subtree().any(casts_object)
    }

    /// Whether it is assigned to, incremented or decremented.
    pub(crate) fn is_written(self) -> bool {
        let writer = self.ancestors().find(|it| it.kind() != "parenthesized_expression");
        writer.is_some_and(|it| match it.kind() {
            "assignment_expression" => it.get("left").is_some_and(|it| it.contains(self)),
            kind => kind == "update_expression",
        })
    }

    /// Higher binds tighter.
    fn precedence(self) -> u8 {
        match self.kind() {
            "assignment_expression" | "lambda_expression" => 1,
            "ternary_expression" => 2,
            "instanceof_expression" => 9,
            "binary_expression" => match self.operator() {
                "||" => 3,
                "&&" => 4,
                "|" => 5,
                "^" => 6,
                "&" => 7,
                "==" | "!=" => 8,
                "<" | ">" | "<=" | ">=" => 9,
                "<<" | ">>" | ">>>" => 10,
                "+" | "-" => 11,
                _ => 12,
            },
            "unary_expression" | "cast_expression" | "update_expression" | "switch_expression" => {
                UNARY
            }
            "array_creation_expression" => UNARY + 1,
            _ => PRIMARY,
        }
    }

    /// Whether it needs brackets to stand where `place` does.
    pub(crate) fn needs_brackets_at(self, place: Self) -> bool {
        let Some(parent) = place.parent() else { return false };
        let least = match (parent.kind(), place.role()) {
            ("binary_expression", "right") | ("ternary_expression", "condition") => {
                parent.precedence() + 1
            }
            ("binary_expression" | "instanceof_expression", _) => parent.precedence(),
            ("ternary_expression", "alternative") => parent.precedence(),
            ("cast_expression", _) if self.kind() == "lambda_expression" => 0,
            ("unary_expression" | "cast_expression" | "update_expression", _) => UNARY,
            (_, "array") => PRIMARY,
            (_, "object") | ("method_reference" | "object_creation_expression", _) => UNARY + 1,
            _ => 0,
        };
        self.precedence() < least
    }

    /// Its text, in brackets if it needs them to stand where `place` does.
    pub(crate) fn text_at(self, place: Self) -> String {
        if self.needs_brackets_at(place) {
            format!("({})", self.text())
        } else {
            self.text().to_owned()
        }
    }
}
