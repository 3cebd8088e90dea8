//! Plain words for javac's errors and for kinds of syntax.

use astgen_core::CompileError;

use crate::syntax::tree::Node;

/// What an engine does wrong if its result has `error`, and whether few causes lead to that.
pub(super) fn fault(error: &CompileError) -> (String, bool) {
    let key = error.code.as_deref().unwrap_or_default().trim_start_matches("compiler.err.");
    let says = |words| error.message.contains(words) || error.rendered.contains(words);
    let specific = match key {
        _ if says("possible lossy conversion") => "loses a narrowing conversion",
        _ if key.starts_with("unreported.exception") => "leaves a checked exception undeclared",
        "except.never.thrown.in.try" => "leaves a catch clause for an exception that is not thrown",
        "override.weaker.access" => {
            "makes an overriding method less visible than the one it overrides"
        }
        "override.meth.doesnt.throw" => "makes an overriding method throw more than it may",
        "method.does.not.override.superclass" => {
            "leaves @Override on a method that overrides nothing"
        }
        "cant.ref.non.effectively.final.var" => "captures a variable that is not effectively final",
        "cant.assign.val.to.var" | "cant.assign.val.to.final.var" => "assigns to a final variable",
        "cant.ref.before.supertype.been.called" | "cant.ref.before.ctor.been.called" => {
            "uses the object before its constructor has been called"
        }
        "illegal.forward.ref" | "illegal.self.ref" => "uses a field before its declaration",
        "const.expr.req"
        | "string.const.req"
        | "pattern.or.enum.req"
        | "attribute.value.must.be.constant" => "writes an expression where a constant is needed",
        "unreachable.stmt" => "leaves a statement that cannot be reached",
        "illegal.initializer.for.type" => "writes an array initialiser for what is not an array",
        _ => "",
    };
    let general = match key {
        _ if key.starts_with("cant.resolve") => "leaves a name that cannot be resolved",
        _ if key.starts_with("cant.apply") => "leaves a call whose arguments do not fit",
        _ if key.starts_with("already.defined") => "declares a name twice",
        _ if key.starts_with("name.clash") => "makes two methods clash after erasure",
        _ if key.starts_with("override.") => "makes a method override one that it may not",
        _ if key.starts_with("not.def.") || key == "report.access" => {
            "leaves a use of something that is not visible"
        }
        _ if key.starts_with("operator.cant.be.applied") => {
            "gives an operator an operand of the wrong type"
        }
        _ if key.starts_with("var.might.") || key.starts_with("var.not.initialized") => {
            "breaks the definite assignment of a variable"
        }
        _ if key.starts_with("expected") || key.starts_with("illegal.start") => {
            "writes code that does not parse"
        }
        "prob.found.req" | "incomparable.types" => "writes a value of the wrong type",
        "non-static.cant.be.ref" => "uses an instance member in a static context",
        "not.encl.class" | "encl.class.required" | "no.encl.instance" => {
            "needs an enclosing instance that is not there"
        }
        "ref.ambiguous" => "makes a name ambiguous",
        "does.not.override.abstract" => "leaves an abstract method without an implementation",
        "abstract.cant.be.instantiated" => "makes a class abstract that is instantiated",
        "not.stmt" => "writes an expression as a statement",
        "unexpected.type" => "assigns to what is not a variable",
        "missing.ret.stmt" => "leaves a method without a return statement",
        "illegal.ref.to.void" | "void.not.allowed.here" | "illegal.void" => {
            "uses the value of a void method"
        }
        "cant.deref" => "selects a member of a primitive value",
        "doesnt.exist" => "names a package that does not exist",
        "mod.not.allowed.here" | "illegal.combination.of.modifiers" => {
            "writes a modifier that is not allowed"
        }
        "break.outside.switch.loop" | "cont.outside.loop" | "undef.label" => {
            "separates a jump from its target"
        }
        _ => "",
    };
    if specific.is_empty() { (general.to_owned(), false) } else { (specific.to_owned(), true) }
}

/// Such as "a method call".
pub(in crate::syntax) fn kind_in_words(node: Node<'_>) -> &'static str {
    match node.kind() {
        "program" => "a file",
        "identifier" => "a name",
        "type_identifier" | "scoped_type_identifier" | "generic_type" | "array_type" => "a type",
        "method_invocation" => "a method call",
        "method_reference" => "a method reference",
        "argument_list" => "an argument list",
        "field_access" => "a field access",
        "array_access" => "an array access",
        "array_initializer" | "array_creation_expression" => "a new array",
        "object_creation_expression" => "a new object",
        "explicit_constructor_invocation" => "a call of a constructor",
        "assignment_expression" | "update_expression" => "an assignment",
        "binary_expression" | "unary_expression" | "instanceof_expression" => "an operation",
        "ternary_expression" => "a conditional expression",
        "cast_expression" => "a cast",
        "lambda_expression" => "a lambda",
        "parenthesized_expression" => "brackets",
        "return_statement" => "a return statement",
        "method_declaration" => "a method",
        "constructor_declaration" | "compact_constructor_declaration" => "a constructor",
        "formal_parameter" | "spread_parameter" | "formal_parameters" => "a parameter",
        "type_parameter" | "type_parameters" => "a type parameter",
        "import_declaration" | "scoped_identifier" => "an import",
        "modifiers" => "modifiers",
        "block" | "constructor_body" => "a block",
        "enum_constant" => "an enum constant",
        "field_declaration" | "constant_declaration" => "a field",
        _ if node.is_field() => "a field",
        "variable_declarator" | "local_variable_declaration" => "a local variable",
        _ if node.is_type() || node.kind().ends_with("_body") => "a class",
        kind if kind.starts_with("switch") => "a switch",
        kind if kind.ends_with("_statement") => "a statement",
        _ if node.is_expression() => "an expression",
        _ => "other code",
    }
}
