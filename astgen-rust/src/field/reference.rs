mod forms;

use astgen_core::{Table, choices};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, Stmt, parse_quote};

use super::{Declaration, FieldType, Receiver, receiver::Storage};
use crate::cursor;

/// One way to refer to a field.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    build: fn(&Site) -> Vec<Stmt>,
    usage: Usage,
    needs: fn(&FieldType) -> bool,
    needs_name: bool,
    shorthand: bool,
}

/// What a [`Reference`] does with the field, as far as a refactoring has to care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Usage {
    /// It reads, writes or borrows `receiver.field`, and nothing else of the struct meanwhile.
    Place,
    /// It keeps a borrow in a variable, which extends the life of a temporary receiver.
    KeptBorrow,
    /// It moves the value out.
    Move,
    /// It borrows the field while it uses a sibling.
    SplitBorrow,
    /// It reads the field in the arguments of a method that mutates the field.
    TwoPhaseBorrow,
    /// A `move` closure captures the field alone.
    MoveCapture,
    /// A pattern binds the field.
    Pattern,
    /// A pattern of the struct passes over the field.
    RestPattern,
    /// A struct literal gives the field its value.
    Literal,
    /// A struct literal takes the field from its base.
    Update,
    /// The access is written in the body of a macro.
    MacroBody,
    /// The field is named without an instance.
    Name,
}

/// The expressions from which each form of reference is built.
struct Site {
    /// `receiver.field`
    place: Expr,
    receiver: Expr,
    /// The place that has the struct's type.
    whole: Expr,
    member: TokenStream,
    /// A value that the field does not have yet.
    fresh: Expr,
    declaration: Declaration,
}

/// The dimension `reference`.
pub fn references() -> Table<Reference> {
    choices("reference", forms::ALL.iter().copied())
}

impl Reference {
    /// What it does with the field.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// Whether it works on a field of type `ty`.
    pub fn suits_type(&self, ty: &FieldType) -> bool {
        (self.needs)(ty)
    }

    /// Whether it works on a field called `name`.
    pub fn suits_name(&self, name: Option<&str>) -> bool {
        name.is_some() || !self.needs_name
    }

    /// Whether it works on `receiver`. `derefs` says that the function's own receiver reaches the
    /// field through `Deref`, which borrows the whole struct.
    pub fn suits_receiver(&self, receiver: &Receiver, derefs: bool) -> bool {
        use Storage::{Borrowed, Boxed, Given, Local, Temporary};
        match self.usage {
            Usage::Move => matches!(receiver.storage, Local | Boxed | Temporary),
            Usage::MoveCapture => receiver.storage == Local,
            Usage::SplitBorrow | Usage::TwoPhaseBorrow => {
                matches!(receiver.storage, Borrowed | Local | Boxed)
                    || (receiver.storage == Given && !derefs)
            }
            // These have no receiver, so one choice stands for all.
            Usage::Literal | Usage::Update | Usage::Name => receiver.storage == Given,
            _ => true,
        }
    }

    /// Whether it has a token that means the field and nothing else, on which a cursor can stand.
    pub fn has_target(&self) -> bool {
        !self.shorthand
            && !matches!(self.usage, Usage::RestPattern | Usage::Update | Usage::MacroBody)
    }

    /// Statements that refer to the field, in a function where the fields of `given` are those of
    /// an `Owner`, whose place is `whole`. If `marked`, the cursor is on the reference.
    pub fn statements(
        &self,
        declaration: &Declaration,
        receiver: &Receiver,
        (given, whole): &(Expr, Expr),
        marked: bool,
    ) -> TokenStream {
        let built = (receiver.build)(given, whole);
        let member = declaration.member();
        let member = if marked { cursor(member) } else { member.into_token_stream() };
        let receiver = built.receiver;
        let statements = (self.build)(&Site {
            place: parse_quote!(#receiver.#member),
            receiver,
            whole: built.whole,
            member,
            fresh: declaration.ty.value(2),
            declaration: *declaration,
        });
        let (before, after) = (built.before, (self.usage != Usage::Move).then_some(built.after));
        quote!(#before #(#statements)* #after)
    }
}

impl Site {
    /// A literal or a pattern of `Owner`, with `field` for the field and `other` for its sibling.
    fn owner(&self, field: impl ToTokens, other: impl ToTokens) -> TokenStream {
        let member = &self.member;
        match self.declaration.name {
            Some(_) => quote!(Owner { #member: #field, other: #other }),
            None => quote!(Owner(#field, #other)),
        }
    }

    /// `receiver.other`
    fn sibling(&self) -> Expr {
        let (receiver, other) = (&self.receiver, self.declaration.other());
        parse_quote!(#receiver.#other)
    }

    fn addend(&self) -> Option<Expr> {
        self.declaration.ty.addend.map(|addend| addend())
    }

    /// `receiver.field.part`
    fn part(&self) -> TokenStream {
        let (place, part) = (&self.place, self.declaration.ty.part.map(|part| part()));
        quote!(#place.#part)
    }
}
