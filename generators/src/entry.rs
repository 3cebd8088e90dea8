//! The type that every refactoring of the catalog is built with.

use std::{fmt, sync::Arc};

use astgen_core::{
    BoxGen, Case, Contract, Explanation, Failure, FaultFinder, Gen, Inverse, NamedCases, Program,
    Promise, Refactoring, Request, Structure, Target, Trial,
};
use astgen_rust::{ROOT, Source};

use crate::sites::{self, Site};

/// A function of a case and the program that it was refactored to.
type OfResult<T> = Arc<dyn Fn(&Case, &Program) -> T + Send + Sync>;

/// A [`Refactoring`] put together from functions.
#[derive(Clone)]
pub struct Entry {
    name: &'static str,
    family: &'static str,
    contract: Contract,
    /// Where it is tried in real code. `None` for everywhere.
    sites: Option<&'static [Site]>,
    /// A user's refactoring whose name starts with this gets the same sites.
    sites_prefix: &'static str,
    cases: Option<BoxGen<Case>>,
    engines: &'static [&'static str],
    inverse: OfResult<Option<Inverse>>,
    structure: OfResult<Structure>,
    sweep: Option<fn(&Program) -> Vec<Target>>,
    explores: bool,
    mends: bool,
    mended_errors: Vec<&'static str>,
    members: Vec<&'static str>,
    faults: Option<FaultFinder>,
    variations: Option<fn(&Case, Option<&Program>) -> NamedCases>,
    has_rules: bool,
    is_idempotent: bool,
    undoes_its_fault: bool,
    is_whole_program: bool,
    takes_programs: bool,
}

impl Entry {
    /// A refactoring with only a contract. The public `Entry::new` also looks for sites in the
    /// catalog, so it is defined in `catalog.rs` and the catalog's own entries start from this.
    pub(crate) fn bare(name: &'static str, contract: Contract) -> Self {
        let (inverse, structure) =
            (Arc::new(|_: &_, _: &_| None), Arc::new(|_: &_, _: &_| Structure::Holds));
        Entry {
            name,
            family: name,
            contract,
            sites: None,
            sites_prefix: name,
            cases: None,
            engines: &[],
            inverse,
            structure,
            sweep: None,
            explores: false,
            mends: false,
            mended_errors: Vec::new(),
            members: Vec::new(),
            faults: None,
            variations: None,
            has_rules: false,
            is_idempotent: false,
            undoes_its_fault: false,
            is_whole_program: false,
            takes_programs: true,
        }
    }

    /// Sets the family. See [`Refactoring::family`].
    pub fn in_family(self, family: &'static str) -> Self {
        Entry { family, ..self }
    }

    /// Sets the cases.
    pub fn with_cases(self, cases: impl Gen<Item = Case> + 'static) -> Self {
        Entry { cases: Some(cases.boxed()), ..self }
    }

    /// Sets the cases to this refactoring at the mark of each of `sources`.
    pub fn with_sources(self, sources: impl Gen<Item = Source> + 'static) -> Self {
        let name = self.name;
        self.with_cases(sources.map(move |source| source.case(name)))
    }

    /// Sets the engines that a run uses when it is given none.
    pub fn with_engines(self, engines: &'static [&'static str]) -> Self {
        Entry { engines, ..self }
    }

    /// Sets the inverse. See [`Refactoring::inverse`].
    pub fn with_inverse(
        self,
        inverse: impl Fn(&Case, &Program) -> Option<Inverse> + Send + Sync + 'static,
    ) -> Self {
        Entry { inverse: Arc::new(inverse), ..self }
    }

    /// Sets the structural expectation. See [`Refactoring::structure`].
    pub fn with_structure(
        self,
        structure: impl Fn(&Case, &Program) -> Structure + Send + Sync + 'static,
    ) -> Self {
        Entry { structure: Arc::new(structure), ..self }
    }

    /// Adds an exemption to the contract. See [`Contract::except`].
    pub fn except(
        self,
        name: &'static str,
        reason: &'static str,
        applies: fn(&Trial<'_>, &Failure) -> bool,
    ) -> Self {
        Entry { contract: self.contract.except(name, reason, applies), ..self }
    }

    /// Adds an exemption that has to pass experiments. See [`Contract::except_if_explained`].
    pub fn except_if_explained(
        self,
        name: &'static str,
        reason: &'static str,
        explanation: Explanation,
    ) -> Self {
        Entry { contract: self.contract.except_if_explained(name, reason, explanation), ..self }
    }

    /// Makes it a rewrite of whole programs. See [`Refactoring::is_whole_program`].
    pub fn of_whole_programs(self) -> Self {
        Entry { is_whole_program: true, ..self }
    }

    /// Weakens the contract to `promise`, for those failures in which `explanation` finds that
    /// `reason` is the cause.
    pub(crate) fn promising(
        self,
        promise: Promise,
        reason: &'static str,
        explanation: Explanation,
    ) -> Self {
        Entry { contract: self.contract.promising(promise, reason).only_where(explanation), ..self }
    }

    /// Sets where it is tried in real code. Without this, it is tried everywhere.
    pub(crate) fn with_sites(self, sites: &'static [Site]) -> Self {
        Entry { sites: Some(sites), ..self }
    }

    /// Gives its sites to a user's refactoring whose name starts with `prefix`. Without this, the
    /// user's name has to start with the whole name of this one.
    pub(crate) fn lending_sites_to(self, prefix: &'static str) -> Self {
        Entry { sites_prefix: prefix, ..self }
    }

    /// The prefix of the names that get its sites, and the sites.
    pub(crate) fn lent_sites(&self) -> Option<(&'static str, &'static [Site])> {
        Some((self.sites_prefix, self.sites?))
    }

    /// Lets its inputs be any text. See [`Refactoring::takes_programs`].
    pub(crate) fn of_any_text(self) -> Self {
        Entry { takes_programs: false, ..self }
    }

    /// Makes it one for code that does not build. See [`Refactoring::mended_errors`].
    pub(crate) fn fixing(self, mended_errors: Vec<&'static str>) -> Self {
        Entry { mends: true, mended_errors, ..self }
    }

    /// See [`Refactoring::faults`]. Such programs are more than the tables have.
    pub(crate) fn breaking(self, faults: FaultFinder) -> Self {
        Entry { faults: Some(faults), explores: true, ..self }
    }

    /// See [`Refactoring::members`].
    pub(crate) fn with_members(self, members: Vec<&'static str>) -> Self {
        Entry { members, ..self }
    }

    /// See [`Refactoring::variations`].
    pub(crate) fn varying(self, variations: fn(&Case, Option<&Program>) -> NamedCases) -> Self {
        Entry { variations: Some(variations), ..self }
    }

    /// See [`Refactoring::has_rules`].
    pub(crate) fn with_rules(self) -> Self {
        Entry { has_rules: true, ..self }
    }

    /// See [`Refactoring::undoes_its_fault`].
    pub(crate) fn undoing_its_fault(self) -> Self {
        Entry { undoes_its_fault: true, ..self }
    }

    /// See [`Refactoring::is_idempotent`].
    pub(crate) fn idempotent(self) -> Self {
        Entry { is_idempotent: true, ..self }
    }

    /// Makes it a sweep. See [`Refactoring::sweep`].
    pub(crate) fn sweeping(self, targets: fn(&Program) -> Vec<Target>) -> Self {
        Entry { sweep: Some(targets), ..self }
    }

    /// Makes it a sweep of more programs than the tables have. See [`Refactoring::explores`].
    pub(crate) fn exploring(name: &'static str) -> Self {
        let contract = Contract::same_behaviour()
            .promising(Promise::NeverCrashes, "it only lists, and each offer has its own contract");
        Entry {
            explores: true,
            ..Entry::bare(name, contract).sweeping(sites::everywhere_and_pairs)
        }
    }

    /// Sets the cases to the programs of `sources`, which need no mark.
    pub(crate) fn with_programs(self, sources: impl Gen<Item = Source> + 'static) -> Self {
        let request = Request::new(self.name, Target::cursor(ROOT, 0));
        self.with_cases(sources.map(move |source| Case::new(source.program(), request.clone())))
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry")
            .field("name", &self.name)
            .field("contract", &self.contract)
            .finish_non_exhaustive()
    }
}

impl Refactoring for Entry {
    fn name(&self) -> &str {
        self.name
    }

    fn family(&self) -> &str {
        self.family
    }

    fn contract(&self) -> Contract {
        self.contract.clone()
    }

    fn cases(&self) -> Option<BoxGen<Case>> {
        self.cases.clone()
    }

    fn sites(&self, program: &Program, path: &str) -> Vec<Request> {
        if let Some(faults) = self.faults {
            return faults(program, Some(path)).into_iter().map(|(_, case)| case.request).collect();
        }
        if self.is_whole_program || self.sweep.is_some() {
            let whole =
                (path == program.root()).then(|| Request::new(self.name, Target::cursor(path, 0)));
            return whole.into_iter().collect();
        }
        sites::requests(self.name, self.sites, program, path)
    }

    fn is_whole_program(&self) -> bool {
        self.is_whole_program
    }

    fn takes_programs(&self) -> bool {
        self.takes_programs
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

    fn sweep(&self) -> Option<fn(&Program) -> Vec<Target>> {
        self.sweep
    }

    fn mends(&self) -> bool {
        self.mends
    }

    fn mended_errors(&self) -> &[&str] {
        &self.mended_errors
    }

    fn undoes_its_fault(&self) -> bool {
        self.undoes_its_fault
    }

    fn is_idempotent(&self) -> bool {
        self.is_idempotent
    }

    fn has_rules(&self) -> bool {
        self.has_rules
    }

    fn members(&self) -> Vec<&str> {
        self.members.clone()
    }

    fn faults(&self) -> Option<FaultFinder> {
        self.faults
    }

    fn variations(&self) -> Option<fn(&Case, Option<&Program>) -> NamedCases> {
        self.variations
    }

    fn explores(&self) -> bool {
        self.explores
    }
}
