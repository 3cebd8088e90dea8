//! Writes a unit as conventionally laid-out Java.

use std::collections::BTreeSet;
use std::ops::Range;

use super::precedence::{self, ASSIGNMENT, CONDITIONAL, PRIMARY, RELATIONAL, UNARY};
use super::{
    Arm, Class, Declarator, Expr, Member, Method, Modifier, Name, Parameter, Pattern, Statement,
    Type, Unit, Variables, Word,
};

#[derive(Debug, Default)]
pub(crate) struct Printed {
    pub(crate) text: String,
    /// The bytes of the first marked node. For a name they are the empty range at its start.
    pub(crate) mark: Option<Range<usize>>,
    /// Every name that the types declare or use.
    pub(crate) names: BTreeSet<Word>,
}

pub(crate) fn print(unit: &Unit) -> Printed {
    let mut printer = Printer::default();
    printer.put("package ").put(unit.package).put(";\n");
    if !unit.imports.is_empty() {
        printer.put("\n");
    }
    for import in &unit.imports {
        printer.put(if import.is_static { "import static " } else { "import " });
        printer.put(&import.path.join(".")).put(";\n");
    }
    for class in &unit.types {
        printer.put("\n").class(class).put("\n");
    }
    printer.printed
}

#[derive(Default)]
struct Printer {
    printed: Printed,
    depth: usize,
}

impl Printer {
    fn put(&mut self, text: &str) -> &mut Self {
        self.printed.text.push_str(text);
        self
    }

    fn line(&mut self) -> &mut Self {
        let indent = "    ".repeat(self.depth);
        self.put("\n").put(&indent)
    }

    fn marked(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.printed.text.len();
        let end = write(self).printed.text.len();
        self.printed.mark.get_or_insert(start..end);
        self
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.depth += 1;
        write(self).depth -= 1;
        self
    }

    /// Writes nothing, not even `before`, if there are no items.
    fn each<'a, T: 'a>(
        &mut self,
        before: &str,
        items: impl IntoIterator<Item = &'a T>,
        separator: &str,
        write: impl for<'p> Fn(&'p mut Self, &T) -> &'p mut Self,
    ) -> &mut Self {
        for (at, item) in items.into_iter().enumerate() {
            write(self.put(if at == 0 { before } else { separator }), item);
        }
        self
    }

    fn optional<T>(
        &mut self,
        before: &str,
        item: &Option<T>,
        write: impl for<'p> Fn(&'p mut Self, &T) -> &'p mut Self,
    ) -> &mut Self {
        self.each(before, item, "", write)
    }

    fn name(&mut self, name: &Name) -> &mut Self {
        self.printed.names.insert(name.text);
        if name.marked {
            self.marked(|printer| printer);
        }
        self.put(name.text)
    }

    /// Comments and annotations go first, each with a line to itself if `on_lines`.
    fn modifiers(&mut self, modifiers: &[Modifier], on_lines: bool) -> &mut Self {
        for modifier in modifiers {
            match modifier {
                Modifier::Keyword(_) => continue,
                Modifier::Comment(text) => self.put(text),
                Modifier::Annotation(ty, values) => {
                    self.put("@")
                        .ty(ty)
                        .optional("", values, |printer, values| printer.arguments(values))
                }
            };
            if on_lines {
                self.line()
            } else {
                self.put(" ")
            };
        }
        for modifier in modifiers {
            if let Modifier::Keyword(word) = modifier {
                self.put(word).put(" ");
            }
        }
        self
    }

    fn ty(&mut self, ty: &Type) -> &mut Self {
        match ty {
            Type::Path(segments) => self.each("", segments, ".", |printer, (name, arguments)| {
                printer.name(name).type_arguments(arguments.as_deref())
            }),
            Type::Array(element, suffix) => self.ty(element).put(suffix),
            Type::Joined(left, word, right) => self.ty(left).put(" ").put(word).put(" ").ty(right),
        }
    }

    fn type_arguments(&mut self, types: Option<&[Type]>) -> &mut Self {
        match types {
            Some(types) => self.put("<").each("", types, ", ", Self::ty).put(">"),
            None => self,
        }
    }

    fn class(&mut self, class: &Class) -> &mut Self {
        self.modifiers(&class.modifiers, true).put(class.keyword).put(" ").name(&class.name);
        self.type_arguments((!class.generics.is_empty()).then_some(&class.generics));
        self.optional("", &class.components, |printer, list| printer.parameters(list));
        self.each(" extends ", &class.extends, ", ", Self::ty);
        self.each(" implements ", &class.implements, ", ", Self::ty);
        self.each(" permits ", &class.permits, ", ", Self::ty).put(" {");
        self.indented(|printer| {
            printer.each("", &class.constants, ",", |printer, constant| {
                printer.line().name(&constant.name);
                printer.optional("", &constant.arguments, |printer, list| printer.arguments(list));
                printer.optional(" {", &constant.body, |printer, body| printer.members(body))
            })
        });
        if class.keyword == "enum" && !class.members.is_empty() {
            self.put(";\n");
        }
        self.members(&class.members)
    }

    /// What follows the opening brace of a type.
    fn members(&mut self, members: &[Member]) -> &mut Self {
        self.depth += 1;
        for (at, member) in members.iter().enumerate() {
            if at > 0 && !matches!((&members[at - 1], member), (Member::Field(_), Member::Field(_)))
            {
                self.put("\n");
            }
            self.line();
            match member {
                Member::Field(field) => self.variables(field, true).put(";"),
                Member::Method(method) => self.method(method),
                Member::Initializer(modifiers, body) => self.modifiers(modifiers, true).block(body),
                Member::Class(class) => self.class(class),
            };
        }
        self.depth -= 1;
        self.line().put("}")
    }

    fn method(&mut self, method: &Method) -> &mut Self {
        self.modifiers(&method.modifiers, true);
        if !method.generics.is_empty() {
            self.type_arguments(Some(&method.generics)).put(" ");
        }
        self.optional("", &method.result, |printer, ty| printer.ty(ty).put(" ")).name(&method.name);
        self.optional("", &method.parameters, |printer, list| printer.parameters(list));
        self.each(" throws ", &method.throws, ", ", Self::ty);
        match &method.body {
            Some(body) => self.put(" ").block(body),
            None => self.put(";"),
        }
    }

    fn parameters(&mut self, parameters: &[Parameter]) -> &mut Self {
        self.put("(").each("", parameters, ", ", Self::parameter).put(")")
    }

    fn parameter(&mut self, parameter: &Parameter) -> &mut Self {
        self.modifiers(&parameter.modifiers, false);
        self.optional("", &parameter.ty, |printer, ty| printer.ty(ty).put(" "));
        self.declarator(&parameter.declarator)
    }

    fn variables(&mut self, variables: &Variables, is_field: bool) -> &mut Self {
        self.modifiers(&variables.modifiers, is_field).ty(&variables.ty);
        self.each(" ", &variables.declarators, ", ", Self::declarator)
    }

    fn declarator(&mut self, declarator: &Declarator) -> &mut Self {
        self.name(&declarator.name).put(&"[]".repeat(declarator.dimensions));
        self.optional(" = ", &declarator.value, Self::expr)
    }

    fn lines(&mut self, statements: &[Statement]) -> &mut Self {
        self.each("", statements, "", |printer, statement| printer.line().statement(statement))
    }

    fn block(&mut self, statements: &[Statement]) -> &mut Self {
        self.put("{").indented(|printer| printer.lines(statements)).line().put("}")
    }

    /// The statement that `if`, `else` or a loop governs.
    fn body(&mut self, body: &Statement) -> &mut Self {
        match body {
            Statement::Block(statements) => self.put(" ").block(statements),
            _ => self.indented(|printer| printer.line().statement(body)),
        }
    }

    /// Leads from a body to the `else` or `while` that follows it.
    fn after_body(&mut self, body: &Statement) -> &mut Self {
        if matches!(body, Statement::Block(_)) { self.put(" ") } else { self.line() }
    }

    fn without_semicolon(&mut self, statement: &Statement) -> &mut Self {
        self.statement(statement).printed.text.pop();
        self
    }

    fn statement(&mut self, statement: &Statement) -> &mut Self {
        match statement {
            Statement::Expr(expr) => self.expr(expr).put(";"),
            Statement::Local(variables) => self.variables(variables, false).put(";"),
            Statement::Class(class) => self.class(class),
            Statement::Block(statements) => self.block(statements),
            Statement::If(condition, then, otherwise) => {
                self.put("if (").expr(condition).put(")").body(then);
                match otherwise.as_deref() {
                    Some(next @ Statement::If(..)) => {
                        self.after_body(then).put("else ").statement(next)
                    }
                    Some(last) => self.after_body(then).put("else").body(last),
                    None => self,
                }
            }
            Statement::Headed(word, head, body) => {
                self.put(word).put(" (").expr(head).put(")").body(body)
            }
            Statement::Do(body, condition) => {
                self.put("do").body(body).after_body(body).put("while (").expr(condition).put(");")
            }
            Statement::For(first, condition, steps, body) => {
                self.put("for (").each("", first.as_deref(), "", Self::without_semicolon).put(";");
                self.optional(" ", condition, Self::expr).put(";");
                self.each(" ", steps, ", ", Self::expr).put(")").body(body)
            }
            Statement::ForEach(element, elements, body) => {
                self.put("for (").parameter(element).put(" : ").expr(elements).put(")").body(body)
            }
            Statement::Keyword(word, value) => {
                self.put(word).optional(" ", value, Self::expr).put(";")
            }
            Statement::Labelled(label, body) => self.name(label).put(":").line().statement(body),
            Statement::Try { resources, body, catches, last } => {
                self.put("try ").each("(", resources, "; ", Self::without_semicolon);
                self.put(if resources.is_empty() { "" } else { ") " }).block(body);
                for (caught, handler) in catches {
                    self.put(" catch (").parameter(caught).put(") ").block(handler);
                }
                self.optional(" finally ", last, |printer, last| printer.block(last))
            }
            Statement::Switch(subject, arms) => self.switch(subject, arms),
            Statement::Marked(statements) => {
                self.marked(|printer| match statements.split_first() {
                    Some((first, rest)) => printer.statement(first).lines(rest),
                    None => printer,
                })
            }
        }
    }

    fn switch(&mut self, subject: &Expr, arms: &[Arm]) -> &mut Self {
        self.put("switch (").expr(subject).put(") {");
        self.indented(|printer| printer.each("", arms, "", Self::arm)).line().put("}")
    }

    fn arm(&mut self, arm: &Arm) -> &mut Self {
        self.line().put(if arm.labels.is_empty() { "default" } else { "case" });
        self.each(" ", &arm.labels, ", ", Self::pattern).optional(" when ", &arm.guard, Self::expr);
        if arm.has_arrow {
            self.each(" -> ", &arm.body, " ", Self::statement)
        } else {
            self.put(":").indented(|printer| printer.lines(&arm.body))
        }
    }

    fn pattern(&mut self, pattern: &Pattern) -> &mut Self {
        match pattern {
            Pattern::Constant(value) => self.operand(value, CONDITIONAL),
            Pattern::Type(ty, name) => self.ty(ty).optional(" ", name, Self::name),
            Pattern::Record(ty, parts) => {
                self.ty(ty).put("(").each("", parts, ", ", Self::pattern).put(")")
            }
        }
    }

    fn arguments(&mut self, arguments: &[Expr]) -> &mut Self {
        self.put("(").each("", arguments, ", ", Self::expr).put(")")
    }

    /// Brackets `expr` if it binds less tightly than `level`.
    fn operand(&mut self, expr: &Expr, level: u8) -> &mut Self {
        if precedence::of(expr) < level {
            self.put("(").expr(expr).put(")")
        } else {
            self.expr(expr)
        }
    }

    fn expr(&mut self, expr: &Expr) -> &mut Self {
        match expr {
            Expr::Name(name) => self.name(name),
            Expr::Literal(text) => self.put(text),
            Expr::Select(owner, separator, types, name) => self
                .operand(owner, PRIMARY)
                .put(separator)
                .type_arguments(types.as_deref())
                .name(name),
            Expr::Call(callee, arguments) => self.expr(callee).arguments(arguments),
            Expr::Index(array, index) => self.operand(array, PRIMARY).put("[").expr(index).put("]"),
            Expr::Prefix(operator, operand) => {
                self.put(operator).operand(operand, after_sign(operand))
            }
            Expr::Postfix(operand, operator) => self.operand(operand, PRIMARY).put(operator),
            Expr::Binary(left, operator, right) => {
                let (left_level, right_level) = match precedence::of(expr) {
                    ASSIGNMENT => (PRIMARY, ASSIGNMENT),
                    level => (level, level + 1),
                };
                self.operand(left, left_level)
                    .put(" ")
                    .put(operator)
                    .put(" ")
                    .operand(right, right_level)
            }
            Expr::Conditional(condition, then, otherwise) => {
                self.operand(condition, CONDITIONAL + 1).put(" ? ").expr(then);
                self.put(" : ").operand(otherwise, CONDITIONAL)
            }
            Expr::Cast(ty, operand) => {
                let is_lambda = matches!(**operand, Expr::Lambda(..));
                let level = if is_lambda { ASSIGNMENT } else { after_sign(operand) };
                self.put("(").ty(ty).put(") ").operand(operand, level)
            }
            Expr::InstanceOf(subject, pattern) => {
                self.operand(subject, RELATIONAL).put(" instanceof ").pattern(pattern)
            }
            Expr::New { outer, ty, arguments, body } => {
                self.optional("", outer, |printer, outer| printer.operand(outer, PRIMARY).put("."));
                self.put("new ").ty(ty).arguments(arguments);
                self.optional(" {", body, |printer, body| printer.members(body))
            }
            Expr::NewArray(ty, contents) => match **contents {
                Expr::Elements(_) => self.put("new ").ty(ty).put(" ").expr(contents),
                _ => self.put("new ").ty(ty).put("[").expr(contents).put("]"),
            },
            Expr::Elements(elements) => self.put("{").each("", elements, ", ", Self::expr).put("}"),
            Expr::Lambda(parameters, body) => {
                match parameters.as_slice() {
                    [only] if only.ty.is_none() => self.parameter(only),
                    _ => self.parameters(parameters),
                };
                self.put(" -> ").expr(body)
            }
            Expr::Block(statements) => self.block(statements),
            Expr::Switch(subject, arms) => self.switch(subject, arms),
            Expr::Brackets(inner) => self.put("(").expr(inner).put(")"),
            Expr::Marked(inner) => self.marked(|printer| printer.expr(inner)),
        }
    }
}

/// The level for the operand of a prefix or a cast. Without brackets, `-(-x)` would be a decrement and
/// `(Integer) (-x)` a subtraction.
fn after_sign(operand: &Expr) -> u8 {
    match operand {
        Expr::Marked(inner) => after_sign(inner),
        Expr::Prefix("+" | "-" | "++" | "--", _) => PRIMARY,
        _ => UNARY,
    }
}
