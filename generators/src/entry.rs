use astgen_core::{BoxGen, Case, Contract, Gen, Inverse, Program, Refactoring, Structure};

/// A [`Refactoring`] put together from functions.
#[derive(Clone)]
pub struct Entry {
    name: &'static str,
    contract: Contract,
    cases: Option<BoxGen<Case>>,
    engines: &'static [&'static str],
    inverse: fn(&Case, &Program) -> Option<Inverse>,
    structure: fn(&Case, &Program) -> Structure,
}

impl Entry {
    /// A refactoring with no cases, no inverse and no structural expectation.
    pub fn new(name: &'static str, contract: Contract) -> Self {
        Entry {
            name,
            contract,
            cases: None,
            engines: &[],
            inverse: |_, _| None,
            structure: |_, _| Structure::Holds,
        }
    }

    /// Sets the cases.
    pub fn with_cases(self, cases: impl Gen<Item = Case> + 'static) -> Self {
        Entry { cases: Some(cases.boxed()), ..self }
    }

    /// Sets the engines that a run uses when it is given none.
    pub fn with_engines(self, engines: &'static [&'static str]) -> Self {
        Entry { engines, ..self }
    }

    /// Sets the way back. See [`Refactoring::inverse`].
    pub fn with_inverse(self, inverse: fn(&Case, &Program) -> Option<Inverse>) -> Self {
        Entry { inverse, ..self }
    }

    /// Sets the structural expectation. See [`Refactoring::structure`].
    pub fn with_structure(self, structure: fn(&Case, &Program) -> Structure) -> Self {
        Entry { structure, ..self }
    }
}

impl Refactoring for Entry {
    fn name(&self) -> &str {
        self.name
    }

    fn contract(&self) -> Contract {
        self.contract.clone()
    }

    fn cases(&self) -> Option<BoxGen<Case>> {
        self.cases.clone()
    }

    fn default_engines(&self) -> &[&str] {
        self.engines
    }

    fn inverse(&self, case: &Case, after: &Program) -> Option<Inverse> {
        (self.inverse)(case, after)
    }

    fn structure(&self, case: &Case, after: &Program) -> Structure {
        (self.structure)(case, after)
    }
}
