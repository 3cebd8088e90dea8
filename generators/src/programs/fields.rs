//! Whole programs that declare a field and refer to it.

use astgen_core::{BoxGen, Gen, Program, Table, literal};
use astgen_rust::{
    Containment, Relation, Source, containments,
    field::{self, Declaration, Receiver, Reference},
    relations,
};
use quote::quote;
use syn::parse_quote;

/// The choices that make up one program.
#[derive(Clone, Copy)]
pub(crate) struct FieldProgram {
    pub(crate) containment: Containment,
    /// How a second type comes to refer to the field. `None` if the declaring type does.
    relation: Option<Relation>,
    pub(crate) declaration: Declaration,
    pub(crate) reference: Reference,
    pub(crate) receiver: Receiver,
}

/// Where the refactoring is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cursor {
    Declaration,
    Reference,
}

/// The programs with one type and those with two, in which the field has one of `names`.
pub(crate) fn field_programs(names: Table<Option<&'static str>>) -> impl Gen<Item = FieldProgram> {
    single_type(names.clone())
        .labelled("program", "single")
        .chain(type_pair(names).labelled("program", "pair"))
}

/// The generators that `astgen gen` offers by name. Their programs ask for no refactoring.
pub(crate) fn standalone() -> Vec<(&'static str, BoxGen<Program>)> {
    let print = |program: FieldProgram| program.source(Cursor::Declaration).program();
    let declarations =
        field::declarations(field::visibilities().only(|it| it.suits(&Containment::SAME_MODULE)));
    let declare = |declaration: Declaration| {
        Containment::SAME_MODULE
            .arrange(declaration.owner(false), quote!(), quote!(Owner::new().show();))
            .program()
    };
    vec![
        ("field-declaration", declarations.map(declare).boxed()),
        ("single-type-field-reference", single_type(field::names()).map(print).boxed()),
        ("type-pair-field-reference", type_pair(field::names()).map(print).boxed()),
    ]
}

/// One type that declares a field and refers to it.
fn single_type(names: Table<Option<&'static str>>) -> impl Gen<Item = FieldProgram> {
    programs(literal((Containment::SAME_MODULE, None)), names)
}

/// Two types, related by containment and by a trait. One declares a field and the other refers to
/// it.
fn type_pair(names: Table<Option<&'static str>>) -> impl Gen<Item = FieldProgram> {
    programs((containments(), relations().map(Some)), names)
}

fn programs(
    settings: impl Gen<Item = (Containment, Option<Relation>)>,
    names: Table<Option<&'static str>>,
) -> impl Gen<Item = FieldProgram> {
    (settings, field::references()).and_then(move |&((containment, relation), reference)| {
        let derefs = relation.is_some_and(|relation| relation.derefs());
        (
            field::visibilities().only(|visibility| visibility.suits(&containment)),
            field::types().only(|ty| reference.suits_type(ty)),
            names.clone().only(|name| reference.suits_name(*name)),
            field::receivers().only(|receiver| reference.suits_receiver(receiver, derefs)),
        )
            .map(move |(visibility, ty, name, receiver)| {
                let declaration = Declaration::new(visibility, ty, name);
                FieldProgram { containment, relation, declaration, reference, receiver }
            })
    })
}

impl FieldProgram {
    pub(crate) fn source(&self, cursor: Cursor) -> Source {
        let owner = self.declaration.owner(cursor == Cursor::Declaration);
        let owner_type = self.declaration.owner_type();
        let body = |access| {
            self.reference.statements(
                &self.declaration,
                &self.receiver,
                &access,
                cursor == Cursor::Reference,
            )
        };

        let Some(relation) = self.relation else {
            let body = body((parse_quote!(self), parse_quote!(*self)));
            let referring = quote!(impl #owner_type { fn refer(&mut self) { #body } });
            let main = quote!(let mut owner = Owner::new(); owner.refer(); owner.show(););
            return self.containment.arrange(owner, referring, main);
        };
        let holds = self.containment.holds() || relation.derefs();
        let main = if holds {
            quote!(let mut user = User { held: Owner::new() }; User::refer(&mut user); user.held.show();)
        } else {
            quote!(let mut owner = Owner::new(); User::refer(&mut owner); owner.show();)
        };
        self.containment.arrange(
            owner,
            relation.items(owner_type, holds, body(relation.access(holds))),
            main,
        )
    }
}
