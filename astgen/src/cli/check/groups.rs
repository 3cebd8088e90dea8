//! `astgen check --group`: which failing fixtures have one cause.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use astgen_core::{Case, Class, Engine, Fault, Verdict};
use astgen_hunt::{ExaminedCase, Judgement, examine_cases};
use itertools::Itertools;

use crate::cli::fixtures::FixtureTools;

pub(super) struct Groups {
    /// For each engine, what triage made of each fixture.
    examined: HashMap<String, Vec<Option<ExaminedCase>>>,
    found: Vec<Group>,
}

struct Group {
    /// What its members have in common.
    key: String,
    id: String,
    title: String,
    /// Each fixture as it is shown, and its refactoring.
    members: Vec<(String, String)>,
}

impl Groups {
    pub(super) fn of(
        cases: &[Case],
        tools: &mut FixtureTools<'_>,
        reduces: bool,
    ) -> Result<Groups, Fault> {
        let mut examined = HashMap::new();
        for at in 0..tools.engines.len() {
            // The first engine is the one that the others are compared with.
            let pair = tools.engines.iter_mut().enumerate().filter(|(it, _)| [0, at].contains(it));
            let mut pair =
                pair.map(|(_, (name, it))| (*name, &mut **it as &mut dyn Engine)).collect_vec();
            let results = examine_cases(cases, &tools.batched, &mut pair, reduces)?;
            examined.insert(tools.engines[at].0.to_owned(), results);
        }
        Ok(Groups { examined, found: Vec::new() })
    }

    /// The id and the title of the finding of the fixture at position `at`, if it fails.
    pub(super) fn add(
        &mut self,
        at: usize,
        engine: &str,
        case: &Case,
        judgement: &Judgement,
        shown: &str,
    ) -> Option<(String, String)> {
        let objection = judgement
            .objections
            .first()
            .filter(|it| it.failure.verdict != Verdict::Inconclusive)?;
        let blamed =
            &objection.culprit.as_ref().map_or(&case.request, |it| &it.request).refactoring;
        let (class, verdict) = (objection.class, objection.failure.verdict);
        let all = self.examined.get(engine)?;
        let leader = all[at].as_ref().filter(|_| class == Class::Defect).map(|it| it.leader);
        let (key, title) = match leader.and_then(|it| Some((it, all[it].as_ref()?))) {
            Some((position, leader)) => (position.to_string(), leader.title.clone()),
            // Without evidence, a defect joins no other.
            None if class == Class::Defect => {
                (format!("only {at}"), format!("{blamed}: {}", objection.failure.detail))
            }
            None => {
                let title = format!(
                    "{blamed}: {verdict} ({class}) {}",
                    objection.excuse.as_deref().unwrap_or_default()
                );
                (title.clone(), title.trim_end().to_owned())
            }
        };
        let key = format!("{engine} {key}");
        let position = self.found.iter().position(|it| it.key == key).unwrap_or_else(|| {
            let id = format!("{blamed}-{verdict}-{}", self.found.len() + 1);
            self.found.push(Group { key, id, title, members: Vec::new() });
            self.found.len() - 1
        });
        let group = &mut self.found[position];
        group.members.push((shown.to_owned(), blamed.clone()));
        Some((group.id.clone(), group.title.clone()))
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for Group { title, members, .. } in &self.found {
            writeln!(out, "\n{title}")?;
            let refactorings = members.iter().map(|(_, it)| it).unique().collect_vec();
            if refactorings.len() > 1 {
                writeln!(out, "  The cause is shared by {}.", refactorings.iter().join(", "))?;
            }
            members.iter().try_for_each(|(file, _)| writeln!(out, "  {file}"))?;
        }
        let failing: usize = self.found.iter().map(|it| it.members.len()).sum();
        writeln!(out, "\nFailures: {failing}. Causes: {}.", self.found.len())
    }
}
