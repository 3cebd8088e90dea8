//! The syntax trees that generators compose, which cover the part of Java that they use.
//!
//! A tree is built from a quotation, as `syn::parse_quote!` builds one for Rust. See [`Holes`].

mod merge;
mod parse;
mod precedence;
mod print;
mod quote;
#[cfg(test)]
mod tests;

pub(crate) use print::{Printed, print};
pub(crate) use quote::Holes;

/// A keyword, an operator or a literal.
pub(crate) type Word = &'static str;
pub(crate) type Block = Vec<Statement>;

/// An identifier, or one of `this`, `super`, `class` and `new` where it stands in place of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Name {
    pub(crate) text: Word,
    pub(crate) marked: bool,
}

/// A part of a program: imports, types that may be incomplete, and statements for `main`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fragment {
    pub(crate) units: Vec<Unit>,
    pub(crate) main: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unit {
    pub(crate) package: Word,
    pub(crate) imports: Vec<Import>,
    pub(crate) types: Vec<Class>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Import {
    pub(crate) is_static: bool,
    pub(crate) path: Vec<Word>,
}

/// A class, interface, enum, record or annotation type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) keyword: Word,
    pub(crate) name: Name,
    pub(crate) generics: Vec<Type>,
    pub(crate) components: Option<Vec<Parameter>>,
    pub(crate) extends: Vec<Type>,
    pub(crate) implements: Vec<Type>,
    pub(crate) permits: Vec<Type>,
    pub(crate) constants: Vec<Constant>,
    pub(crate) members: Vec<Member>,
}

/// A constant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Constant {
    pub(crate) name: Name,
    pub(crate) arguments: Option<Vec<Expr>>,
    pub(crate) body: Option<Vec<Member>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Modifier {
    Keyword(Word),
    Annotation(Type, Option<Vec<Expr>>),
    Comment(Word),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Member {
    Field(Variables),
    Method(Method),
    Initializer(Vec<Modifier>, Block),
    Class(Class),
}

/// A method, or a constructor if it has no `result`. A compact constructor has no `parameters`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Method {
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) generics: Vec<Type>,
    pub(crate) result: Option<Type>,
    pub(crate) name: Name,
    pub(crate) parameters: Option<Vec<Parameter>>,
    pub(crate) throws: Vec<Type>,
    pub(crate) body: Option<Block>,
}

/// A parameter, which has no type in an implicitly typed lambda.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) ty: Option<Type>,
    pub(crate) declarator: Declarator,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variables {
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) ty: Type,
    pub(crate) declarators: Vec<Declarator>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Declarator {
    pub(crate) name: Name,
    /// The pairs of square brackets after the name.
    pub(crate) dimensions: usize,
    pub(crate) value: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    /// The segments of a name, each with its type arguments. A diamond has an empty list of them.
    Path(Vec<(Name, Option<Vec<Type>>)>),
    /// An element type with `[]` or `...`.
    Array(Box<Type>, Word),
    /// Two types joined by `extends`, `super`, `&` or `|`.
    Joined(Box<Type>, Word, Box<Type>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    Expr(Expr),
    Local(Variables),
    Class(Class),
    Block(Block),
    If(Expr, Box<Statement>, Option<Box<Statement>>),
    /// `while` or `synchronized`.
    Headed(Word, Expr, Box<Statement>),
    Do(Box<Statement>, Expr),
    For(Option<Box<Statement>>, Option<Expr>, Vec<Expr>, Box<Statement>),
    ForEach(Parameter, Expr, Box<Statement>),
    /// `return`, `throw`, `break`, `continue`, `yield` or `assert`.
    Keyword(Word, Option<Expr>),
    Labelled(Name, Box<Statement>),
    Try {
        resources: Block,
        body: Block,
        catches: Vec<(Parameter, Block)>,
        last: Option<Block>,
    },
    Switch(Expr, Vec<Arm>),
    Marked(Block),
}

/// A case of a switch, or its default if it has no labels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arm {
    pub(crate) labels: Vec<Pattern>,
    pub(crate) guard: Option<Expr>,
    pub(crate) has_arrow: bool,
    pub(crate) body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Constant(Expr),
    Type(Type, Option<Name>),
    Record(Type, Vec<Pattern>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Name(Name),
    Literal(Word),
    /// A member after `.` or `::`, with its type arguments.
    Select(Box<Expr>, Word, Option<Vec<Type>>, Name),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Prefix(Word, Box<Expr>),
    Postfix(Box<Expr>, Word),
    /// Any operator between two operands, assignments included.
    Binary(Box<Expr>, Word, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    Cast(Type, Box<Expr>),
    InstanceOf(Box<Expr>, Box<Pattern>),
    New {
        outer: Option<Box<Expr>>,
        ty: Type,
        arguments: Vec<Expr>,
        body: Option<Vec<Member>>,
    },
    /// A type and its length, or an array type and its [`Expr::Elements`].
    NewArray(Type, Box<Expr>),
    Elements(Vec<Expr>),
    Lambda(Vec<Parameter>, Box<Expr>),
    /// The body of a lambda.
    Block(Block),
    Switch(Box<Expr>, Vec<Arm>),
    /// Brackets that stay whether or not precedence needs them.
    Brackets(Box<Expr>),
    Marked(Box<Expr>),
}
