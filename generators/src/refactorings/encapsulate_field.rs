//! Encapsulate Field: the field becomes private, and every read and write calls an accessor.
//!
//! ```text
//! struct S { pub $0f: u8 }    ->  struct S { f: u8 }  impl S { pub fn f, f_mut, set_f }
//! s.f = s.f + 1;              ->  s.set_f(*s.f() + 1);
//! ```

mod inverse;
mod structure;

use astgen_core::{Case, Contract, Expectation, Gen};
use astgen_rust::field::{self, Usage};

use crate::{
    declarations::{Declarations, Method},
    entry::Entry,
    exemptions::values::{POSITION_REASON, prints_position},
    programs::fields::{Cursor, FieldProgram, field_programs},
    sites::Site,
};

const NAME: &str = "encapsulate-field";

pub(super) fn entry() -> Entry {
    Entry::bare(NAME, Contract::same_behaviour())
        .except_if_explained("position", POSITION_REASON, prints_position)
        .with_sites(&[Site::Field])
        .with_cases(cases())
        .with_engines(&["reference", "rust-analyzer"])
        .with_inverse(inverse::inline_accessors)
        .with_structure(structure::check)
}

fn cases() -> impl Gen<Item = Case> {
    field_programs(field::names()).map(|program| {
        let expectation = hazard(&program)
            .map_or(Expectation::Apply, |reason| Expectation::Refuse(reason.to_owned()));
        program.source(Cursor::Declaration).case(NAME).expecting(expectation)
    })
}

/// Why no accessor can take the place of the program's reference.
fn hazard(program: &FieldProgram) -> Option<&'static str> {
    let outside = !program.containment.refers_from_inside();
    let positional = program.declaration.name.is_none();
    Some(match program.reference.usage() {
        Usage::Move => "the value is moved out of the field",
        Usage::SplitBorrow => "a sibling is used while the field is borrowed",
        Usage::TwoPhaseBorrow => "the field is read in the arguments of a call that mutates it",
        Usage::MoveCapture => "a `move` closure captures the field alone",
        Usage::Pattern => "a pattern names the field",
        Usage::MacroBody => "the access is written in a macro's body",
        Usage::Name => "the field is named without an instance",
        Usage::KeptBorrow if program.receiver.is_temporary() => {
            "the borrow keeps a temporary alive"
        }
        Usage::Literal | Usage::Update if outside => "the struct is built outside its module",
        Usage::RestPattern if outside && positional => {
            "the tuple struct is matched outside its module"
        }
        _ => return None,
    })
}

/// The methods that the refactoring added.
fn accessors<'i>(before: &Declarations, after: &'i Declarations) -> Vec<&'i Method> {
    after
        .methods
        .iter()
        .filter(|method| !before.methods.iter().any(|old| old.is_same(method)))
        .collect()
}
