//! What a program declares, and where it mentions a name.

use super::tree::{Node, Tree};

const TYPES: &[&str] = &[
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
const TYPE_BODIES: &[&str] =
    &["class_body", "interface_body", "enum_body_declarations", "annotation_type_body"];
const FIELDS: &[&str] = &["field_declaration", "constant_declaration"];

impl<'t> Tree<'t> {
    /// The identifiers with this spelling, in declarations too.
    pub(crate) fn mentions(&'t self, name: &'t str) -> impl Iterator<Item = Node<'t>> + Clone {
        self.nodes().filter(move |it| it.is_identifier() && it.text() == name)
    }

    /// The mentions that declare nothing.
    pub(crate) fn uses(&'t self, name: &'t str) -> impl Iterator<Item = Node<'t>> + Clone {
        self.mentions(name).filter(|it| it.declared().is_none())
    }

    /// Whatever is declared with this name.
    pub(crate) fn declarations(&'t self, name: &'t str) -> impl Iterator<Item = Node<'t>> + Clone {
        self.mentions(name).filter_map(Node::declared)
    }

    /// The calls of any method with this name.
    pub(crate) fn calls(&'t self, name: &'t str) -> impl Iterator<Item = Node<'t>> + Clone {
        self.all("method_invocation").filter(move |it| it.name() == name)
    }

    pub(crate) fn types(&'t self) -> impl Iterator<Item = Node<'t>> + Clone {
        self.nodes().filter(|it| it.is_type())
    }

    /// `None` unless exactly one type has the name.
    pub(crate) fn type_named(&'t self, name: &str) -> Option<Node<'t>> {
        let mut types = self.types().filter(|it| it.name() == name);
        types.next().filter(|_| types.next().is_none())
    }
}

impl<'t> Node<'t> {
    pub(crate) fn is_identifier(self) -> bool {
        self.is(&["identifier", "type_identifier"])
    }

    /// The name that it declares or calls, or the empty one.
    pub(crate) fn name(self) -> &'t str {
        let name = match self.kind() {
            "spread_parameter" => self.child("variable_declarator").and_then(|it| it.get("name")),
            "type_parameter" => self.child("type_identifier"),
            "identifier" => Some(self),
            _ => self.get("name"),
        };
        name.map_or("", Node::text)
    }

    /// The declaration of which this identifier is the name. A field or a local variable is declared
    /// by its declarator, and a lambda's parameter without a type by itself.
    pub(crate) fn declared(self) -> Option<Self> {
        let parent = self.parent().filter(|_| self.is_identifier())?;
        match parent.kind() {
            "inferred_parameters" => Some(self),
            "lambda_expression" => (self.role() == "parameters").then_some(self),
            "type_parameter" => Some(parent),
            "type_pattern" | "record_pattern_component" => {
                (self.kind() == "identifier").then_some(parent)
            }
            "method_invocation" | "scoped_identifier" | "annotation" | "marker_annotation" => None,
            // A constructor only repeats the name of its class.
            "constructor_declaration" | "compact_constructor_declaration" => None,
            _ => (self.role() == "name").then_some(parent),
        }
    }

    /// Whether it declares a class, an interface, an enum or a record.
    pub(crate) fn is_type(self) -> bool {
        self.is(TYPES)
    }

    pub(crate) fn is_method(self) -> bool {
        self.kind() == "method_declaration"
    }

    /// Whether it is the declarator of a field.
    pub(crate) fn is_field(self) -> bool {
        self.kind() == "variable_declarator" && self.is_in(FIELDS)
    }

    /// Whether it is the declarator of a local variable.
    pub(crate) fn is_local(self) -> bool {
        self.kind() == "variable_declarator" && self.is_in(&["local_variable_declaration"])
    }

    pub(crate) fn is_top_level(self) -> bool {
        self.is_in(&["program"])
    }

    /// Whether it stands directly in the body of a type.
    pub(crate) fn is_member(self) -> bool {
        self.is_in(TYPE_BODIES) && !self.is_token()
    }

    /// Whether it is `main` or the class that has to hold it.
    pub(crate) fn is_entry_point(self) -> bool {
        self.is_method() && self.name() == "main" || self.is_type() && self.name() == "Main"
    }

    /// For a declarator, the declaration with its type and modifiers. Otherwise itself.
    pub(crate) fn whole(self) -> Self {
        self.parent().filter(|_| self.kind() == "variable_declarator").unwrap_or(self)
    }

    pub(crate) fn declarators(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|it| it.kind() == "variable_declarator")
    }

    pub(crate) fn has_modifier(self, keyword: &str) -> bool {
        self.whole().child("modifiers").is_some_and(|it| it.child(keyword).is_some())
    }

    /// The type of a variable or of a method's result, as it is written before the name.
    pub(crate) fn type_text(self) -> &'t str {
        self.whole().get("type").map_or("", Node::text)
    }

    /// The type of which it is a member. `None` in an anonymous class.
    pub(crate) fn owner(self) -> Option<Self> {
        let member = Some(self.whole()).filter(|it| it.is_member())?;
        member
            .ancestors()
            .find(|it| !it.is(TYPE_BODIES) && it.kind() != "enum_body")
            .filter(|it| it.is_type())
    }

    /// The declarations of a type's fields, methods and member types with this name.
    pub(crate) fn members_named(self, name: &'t str) -> impl Iterator<Item = Self> + Clone {
        self.tree().declarations(name).filter(move |it| it.owner() == Some(self))
    }

    /// The innermost member of a type that it is in.
    pub(crate) fn enclosing_member(self) -> Option<Self> {
        self.ancestors().find(|it| it.is_member())
    }

    /// The name of a type as it is used, without its qualifier and its arguments.
    pub(crate) fn simple_name(self) -> &'t str {
        let bare = self.parts().next().filter(|_| self.kind() == "generic_type").unwrap_or(self);
        bare.tokens().last().map_or("", Node::text)
    }

    /// The type that a class extends, if the program declares it.
    pub(crate) fn superclass(self) -> Option<Self> {
        self.tree().type_named(self.get("superclass")?.parts().next()?.simple_name())
    }

    /// The direct supertypes that the program declares.
    pub(crate) fn supertypes(self) -> impl Iterator<Item = Self> {
        let clauses =
            self.children().filter(|it| it.is(&["super_interfaces", "extends_interfaces"]));
        let interfaces = clauses.flat_map(Node::parts).flat_map(Node::parts);
        let declared = interfaces.filter_map(move |it| self.tree().type_named(it.simple_name()));
        self.superclass().into_iter().chain(declared)
    }

    /// The named types that directly extend or implement it.
    pub(crate) fn subtypes(self) -> impl Iterator<Item = Self> {
        self.tree().types().filter(move |it| it.supertypes().any(|it| it == self))
    }

    pub(crate) fn parameters(self) -> Vec<Self> {
        let list = self.get("parameters").into_iter().flat_map(Node::parts);
        list.filter(|it| it.kind() != "receiver_parameter").collect()
    }

    pub(crate) fn arguments(self) -> Vec<Self> {
        self.get("arguments").into_iter().flat_map(Node::parts).collect()
    }

    /// The statements of a method's body.
    pub(crate) fn statements(self) -> Vec<Self> {
        self.get("body").into_iter().flat_map(Node::parts).collect()
    }

    /// For the declaration of a local variable or a parameter, the identifiers that may refer to it.
    pub(crate) fn local_uses(self) -> Vec<Self> {
        let is_list = |it: &Self| it.is(&["formal_parameters", "inferred_parameters"]);
        let scope = self.whole().ancestors().find(|it| !is_list(it));
        let is_use = |it: &Self| {
            it.is_variable()
                && it.role() != "field"
                && it.text() == self.name()
                && it.start() >= self.end()
        };
        scope.into_iter().flat_map(Node::subtree).filter(is_use).collect()
    }
}
