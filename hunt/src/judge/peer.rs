//! An engine together with another of the run, for an oracle that has more to ask of both.

use astgen_core::{Engine, Fault, Offers, Outcome, Program, Request, Step, Target};

pub(super) struct WithPeer<'a> {
    pub(super) own: &'a mut dyn Engine,
    pub(super) peer: &'a mut dyn Engine,
}

impl Engine for WithPeer<'_> {
    fn peer_engine(&mut self) -> Option<&mut dyn Engine> {
        Some(self.peer)
    }

    fn version(&self) -> String {
        self.own.version()
    }

    fn worker_name(&self) -> Option<&str> {
        self.own.worker_name()
    }

    fn is_formatter(&self) -> bool {
        self.own.is_formatter()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        self.own.refactor(program, request)
    }

    fn refactor_batch(&mut self, batch: &[(&Program, &Request)]) -> Result<Vec<Outcome>, Fault> {
        self.own.refactor_batch(batch)
    }

    fn refactor_each_offer(
        &mut self,
        batch: &[(&Program, &Request)],
    ) -> Result<Vec<Vec<Step>>, Fault> {
        self.own.refactor_each_offer(batch)
    }

    fn offers(&mut self, program: &Program, target: &Target) -> Result<Offers, Fault> {
        self.own.offers(program, target)
    }
}
