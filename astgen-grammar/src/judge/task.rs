//! `accept` and `reject`, as entries of the catalog.

use astgen_core::{Contract, Refactoring};

/// What a parser has to do with a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The string is in the grammar.
    Accept,
    /// It is not.
    Reject,
}

impl Refactoring for Task {
    fn name(&self) -> &str {
        match self {
            Task::Accept => "accept",
            Task::Reject => "reject",
        }
    }

    fn contract(&self) -> Contract {
        Contract::same_behaviour().requiring_agreement()
    }

    fn is_whole_program(&self) -> bool {
        true
    }

    fn takes_programs(&self) -> bool {
        false
    }

    fn judges_parser(&self) -> bool {
        true
    }
}
