//! `rust-analyzer` and `reference` on one database, so that a worker loads std once for both.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use astgen_core::{Engine, EngineSetup, Fault, Offers, Outcome, Program, Request, Step, Target};

use crate::{reference::ReferenceOn, rust_analyzer::RustAnalyzer};

type SharedAnalyzer = (EngineSetup, RefCell<RustAnalyzer>);

thread_local! {
    /// The last that was started, for as long as an engine uses it.
    static STARTED: RefCell<Weak<SharedAnalyzer>> = const { RefCell::new(Weak::new()) };
}

/// One of the two engines that are built in.
pub struct Embedded {
    shared: Rc<SharedAnalyzer>,
    is_reference: bool,
}

impl Embedded {
    /// What [`RustAnalyzer`] is called in the registry.
    pub const RUST_ANALYZER: &str = "rust-analyzer";
    /// What [`Reference`](crate::Reference) is called there.
    pub const REFERENCE: &str = "reference";

    /// Starts [`RustAnalyzer`].
    pub fn rust_analyzer(setup: &EngineSetup) -> Result<Embedded, Fault> {
        Ok(Embedded { shared: share(setup)?, is_reference: false })
    }

    /// Starts [`Reference`](crate::Reference).
    pub fn reference(setup: &EngineSetup) -> Result<Embedded, Fault> {
        Ok(Embedded { shared: share(setup)?, is_reference: true })
    }

    fn with<T>(&self, work: impl FnOnce(&mut dyn Engine) -> T) -> T {
        let analyzer = &mut *self.shared.1.borrow_mut();
        if self.is_reference {
            work(&mut ReferenceOn(analyzer.workspace()))
        } else {
            work(analyzer)
        }
    }
}

fn share(setup: &EngineSetup) -> Result<Rc<SharedAnalyzer>, Fault> {
    if let Some(shared) = STARTED.with_borrow(Weak::upgrade).filter(|it| it.0 == *setup) {
        return Ok(shared);
    }
    let shared = Rc::new((setup.clone(), RefCell::new(RustAnalyzer::start(setup)?)));
    STARTED.set(Rc::downgrade(&shared));
    Ok(shared)
}

impl Engine for Embedded {
    fn version(&self) -> String {
        self.with(|it| it.version())
    }

    fn companions(&self) -> Vec<String> {
        vec![if self.is_reference { Self::RUST_ANALYZER } else { Self::REFERENCE }.to_owned()]
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        self.with(|it| it.refactor(program, request))
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        self.with(|it| it.refactor_each_offer(batch))
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        self.with(|it| it.offers(program, target))
    }
}
