//! Shows a generator's author which programs do not compile, and why.

use anyhow::Result;
use astgen::{Compiler, Gen, Rustc, Scope, Shuffled, catch_crash};
use clap::Args;
use itertools::Itertools;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The refactorings [default: all]
    refactorings: Vec<String>,
    /// The cases to build
    #[arg(long, default_value = "small")]
    scope: Scope,
    /// How many cases of each large scope to build, besides those of --scope
    #[arg(long, default_value_t = 0)]
    sample: usize,
}

pub(crate) fn report(arguments: &Arguments, rustc: &Rustc) -> Result<()> {
    let registry = astgen::registry();
    let named: Vec<_> =
        arguments.refactorings.iter().map(|name| registry.refactoring(name)).try_collect()?;
    let refactorings = if named.is_empty() {
        registry.refactorings().filter(|it| it.sweep().is_none() || it.explores()).collect()
    } else {
        named
    };
    let (mut valid, mut total) = (0, 0);
    for (name, cases) in refactorings.into_iter().filter_map(|it| Some((it.name(), it.cases()?))) {
        let sample = Shuffled::new(cases.count()?.indices(), 0).take(arguments.sample);
        let mut built = Vec::new();
        for index in arguments.scope.indices(&cases, 0)?.chain(sample).unique() {
            let Some(choices) = cases.choices(index) else { continue };
            total += 1;
            match catch_crash(|| cases.nth(index)) {
                Ok(case) => built.extend(case?.map(|case| (choices.id(), case.program))),
                Err(crash) => println!("{name} {}: panic: {crash}", choices.id()),
            }
        }
        let executions = rustc.execute(&built.iter().map(|(_, program)| program).collect_vec())?;
        for ((id, _), execution) in built.iter().zip(executions) {
            match execution {
                Ok(run) if run.ending == astgen::Ending::Never => {
                    println!("{name} {id}: does not end")
                }
                Ok(_) => valid += 1,
                Err(error) => println!("{name} {id}: {error}"),
            }
        }
    }
    println!("{valid} of {total} programs compile and end");
    Ok(())
}
