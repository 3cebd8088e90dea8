//! astgen's own Encapsulate Field and Rename Field. They ask rust-analyzer only about names and
//! types, and write every edit themselves.

mod encapsulate;
mod mention;
mod rename;

use std::collections::BTreeMap;

use astgen_core::{
    Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Target, catch_crash,
};
use ra_ap_ide::{FileRange, TextRange, TextSize};

use crate::{
    edit,
    encapsulate_recipe::NAME as ENCAPSULATE,
    field::field_at,
    workspace::{VERSION, Workspace},
};

/// The engine `reference`. It recurses deeply, so give its thread a large stack.
pub struct Reference {
    workspace: Workspace,
}

/// Why a refactoring would be unsafe.
type Refusal = String;

struct Replacement {
    place: FileRange,
    text: String,
}

impl Replacement {
    fn replace(place: FileRange, text: impl Into<String>) -> Replacement {
        Replacement { place, text: text.into() }
    }

    fn before(place: FileRange, text: impl Into<String>) -> Replacement {
        Replacement::insert(place, place.range.start(), text)
    }

    fn after(place: FileRange, text: impl Into<String>) -> Replacement {
        Replacement::insert(place, place.range.end(), text)
    }

    fn insert(place: FileRange, offset: TextSize, text: impl Into<String>) -> Replacement {
        Replacement::replace(FileRange { range: TextRange::empty(offset), ..place }, text)
    }
}

impl Reference {
    /// Loads the standard library and checks that it is understood.
    pub fn start(setup: &EngineSetup) -> Result<Self, Fault> {
        Ok(Reference { workspace: Workspace::open(setup)? })
    }
}

impl Engine for Reference {
    fn version(&self) -> String {
        version(&self.workspace)
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        ReferenceOn(&mut self.workspace).refactor(program, request)
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        ReferenceOn(&mut self.workspace).offers(program, target)
    }
}

fn version(workspace: &Workspace) -> String {
    workspace.describe(&format!("astgen {} on ra_ap {VERSION}", env!("CARGO_PKG_VERSION")))
}

/// [`Reference`], on a workspace that may be another engine's.
pub(crate) struct ReferenceOn<'w>(pub(crate) &'w mut Workspace);

impl ReferenceOn<'_> {
    fn try_refactor(&mut self, program: &Program, request: &Request) -> Result<Program, Outcome> {
        let target = self.0.prepare(program, &request.target)?;
        let workspace = &*self.0;
        let edits = workspace.analyse(|sema| {
            let field = field_at(sema, target)?;
            match &request.new_name {
                Some(name) if request.is_rename() => {
                    Some(rename::edits(sema, workspace, field, name))
                }
                _ if request.refactoring == ENCAPSULATE => {
                    encapsulate::edits(sema, workspace, field)
                }
                _ => None,
            }
        });
        let edits = edits.ok_or(Outcome::NotOffered)?.map_err(Outcome::Refused)?;

        let mut files = BTreeMap::<_, Vec<_>>::new();
        for Replacement { place, text } in &edits {
            let foreign =
                || Outcome::Refused("the field belongs to the standard library".to_owned());
            let path = workspace.path(place.file_id).ok_or_else(foreign)?;
            files.entry(path).or_default().push((place.range.into(), text.as_str()));
        }
        let mut program = program.clone();
        for (path, edits) in files {
            edit::apply(&mut program, path, edits.into_iter()).map_err(Outcome::BadEdit)?;
        }
        Ok(program)
    }
}

impl Engine for ReferenceOn<'_> {
    fn version(&self) -> String {
        version(self.0)
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        Ok(self.try_refactor(program, request).map_or_else(|outcome| outcome, Outcome::applied))
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        let listed = catch_crash(|| {
            let target = self.0.prepare(program, target)?;
            let on_field = self.0.analyse(|sema| field_at(sema, target).is_some());
            let offered = if on_field { &[ENCAPSULATE, "rename-field"][..] } else { &[] };
            Ok(offered.iter().map(|&name| name.to_owned()).collect())
        });
        Ok(listed.map_err(Outcome::from).flatten().map_or_else(Offers::Failed, Offers::Listed))
    }
}
