//! The generated programs, in the real compiler.

use astgen_core::{Compiler, Ending, Gen, Refactoring, Shuffled};
use astgen_java::{Javac, Jdk, catalog};

#[test]
fn nine_in_ten_programs_of_each_refactoring_compile_and_print() {
    const SAMPLE: usize = 20;
    let javac = Javac::new(Jdk::find(Some(&astgen_xtask::jdtls().unwrap())).unwrap());
    for (name, cases) in catalog().iter().filter_map(|it| Some((it.name(), it.cases()?))) {
        let pairs: Vec<_> = cases.tier(2).collect();
        let drawn = Shuffled::new(pairs.len() as u128, 1)
            .filter_map(|it| cases.nth(pairs[it as usize]).unwrap());
        let programs: Vec<_> = drawn.take(SAMPLE).map(|it| it.program).collect();
        let executions = javac.execute(&programs.iter().collect::<Vec<_>>()).unwrap();
        let runs = executions.iter().flatten();
        let printing = runs.filter(|it| it.ending == Ending::Exited(0) && !it.output.is_empty());
        assert!(10 * printing.count() >= 9 * SAMPLE, "{name}: {executions:#?}");
    }
}
