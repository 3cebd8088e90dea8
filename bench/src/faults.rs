//! Seeds faults into `reference`, to show that the oracles can fail.

mod seeds;

use std::{cell::RefCell, collections::HashMap};

use anyhow::{Context, Result, ensure};
use astgen::{
    Case, Class, Engine, EngineSetup, Fault, Gen, Judge, Judgement, NamedEngine, Oracle, Outcome,
    Program, Refactoring, Reference, Registry, Request, Rustc, Scope,
};
use itertools::Itertools;

use seeds::{SEEDS, SeededFault};

/// `reference`, asked only once about each request.
struct CachedReference {
    engine: Reference,
    answers: HashMap<(Program, Request), Outcome>,
}

/// `reference` with a fault, or with none.
struct ReferenceWithFault<'a> {
    sound: &'a RefCell<CachedReference>,
    seed: Option<&'a SeededFault>,
}

impl Engine for ReferenceWithFault<'_> {
    fn version(&self) -> String {
        self.sound.borrow().engine.version()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        let CachedReference { engine, answers } = &mut *self.sound.borrow_mut();
        let key = (program.clone(), request.clone());
        let outcome =
            answers.get(&key).cloned().map_or_else(|| engine.refactor(program, request), Ok)?;
        answers.insert(key, outcome.clone());
        Ok(match self.seed {
            Some(seed) => seed.spoil(program, request, outcome),
            None => outcome,
        })
    }
}

/// `reference` with several faults at once, each set off by something else.
struct ReferenceWithManyFaults(Reference);

const AT_ONCE: [&str; 6] = [
    "panics on a tuple struct",
    "refuses wherever there is a closure",
    "misses a read in `println!`",
    "evaluates the receiver twice in `+=`",
    "rewrites another type's field",
    "drops the brackets before a postfix operator",
];

impl Engine for ReferenceWithManyFaults {
    fn version(&self) -> String {
        self.0.version()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        let seeds = SEEDS.iter().filter(|seed| AT_ONCE.contains(&seed.name));
        Ok(seeds.fold(self.0.refactor(program, request)?, |outcome, seed| {
            seed.spoil(program, request, outcome)
        }))
    }
}

pub(crate) fn add_to(registry: Registry) -> Registry {
    registry.with_engine("riddled", "`reference` with six faults", |setup| {
        Reference::start(setup).map(ReferenceWithManyFaults)
    })
}

/// Prints, for each fault and oracle, the number of cases in which the oracle objects. Fails
/// unless every fault is a defect and every oracle of the table catches one.
pub(crate) fn tabulate(rustc: &Rustc, setup: &EngineSetup) -> Result<()> {
    let registry = astgen::registry();
    let sound =
        RefCell::new(CachedReference { engine: Reference::start(setup)?, answers: HashMap::new() });
    // The programs here have no comment and no `cfg`, and `reference` is no formatter.
    let is_in_play = |name: &&str| !["comments", "cfg", "idempotence"].contains(name);
    let oracles = registry.oracles().map(Oracle::name).filter(is_in_play).collect_vec();
    println!("| Fault | {} |\n|---|{}", oracles.join(" | "), "--:|".repeat(oracles.len()));

    let mut catches = vec![0; oracles.len()];
    for seeds in SEEDS.chunk_by(|a, b| a.refactoring == b.refactoring) {
        let refactoring = registry.refactoring(seeds[0].refactoring)?;
        let mut engines = [None]
            .into_iter()
            .chain(seeds.iter().map(Some))
            .map(|seed| ReferenceWithFault { sound: &sound, seed })
            .collect_vec();
        let mut named: Vec<NamedEngine<'_>> =
            engines.iter_mut().map(|engine| ("reference", engine as _)).collect();
        let judgements =
            Judge::new(&registry, rustc).judge(refactoring, &cases(refactoring)?, &mut named)?;
        ensure!(
            judgements[0].iter().all(|it| it.objections.is_empty()),
            "an oracle objects where there is no fault"
        );

        for (seed, judgements) in seeds.iter().zip(&judgements[1..]) {
            let row = oracles
                .iter()
                .map(|oracle| objections(judgements).filter(|it| it.oracle == *oracle).count())
                .collect_vec();
            let cells =
                row.iter().map(|&cases| if cases == 0 { String::new() } else { cases.to_string() });
            println!("| {}: {} | {} |", seed.refactoring, seed.name, cells.format(" | "));
            ensure!(
                objections(judgements).any(|it| it.class == Class::Defect),
                "`{}` was not caught",
                seed.name
            );
            catches.iter_mut().zip(row).for_each(|(total, cases)| *total += cases);
        }
    }
    let idle = oracles
        .iter()
        .zip(catches)
        .filter(|(_, cases)| *cases == 0)
        .map(|(oracle, _)| oracle)
        .join(", ");
    ensure!(idle.is_empty(), "these oracles caught nothing: {idle}");
    Ok(())
}

fn objections(judgements: &[Judgement]) -> impl Iterator<Item = &astgen::Objection> {
    judgements.iter().flat_map(|judgement| &judgement.objections)
}

/// The small scope, and the same again with a receiver that has a side effect.
fn cases(refactoring: &dyn Refactoring) -> Result<Vec<Case>> {
    let all = refactoring.cases().context("it has no generator")?;
    let effectful = all.clone().pinned("receiver", "call").pinned("program", "single");
    let indices =
        Scope::Small.indices(&all, 0)?.chain(Scope::Small.indices(&effectful, 0)?).unique();
    indices.map(|index| all.nth(index)?.context("a hole")).collect()
}
