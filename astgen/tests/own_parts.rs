//! A panic in a part of the user's own refactoring says on which case it happened.

use astgen::{
    Case, Contract, Engine, Entry, Fault, Gen, Judge, Outcome, Program, Request, Rustc, Target,
    values,
};

struct AddsFunction;

impl Engine for AddsFunction {
    fn version(&self) -> String {
        "1".to_owned()
    }

    fn refactor(&mut self, _: &Program, _: &Request) -> Result<Outcome, Fault> {
        Ok(Outcome::applied(Program::new("main.rs", "fn main() {} fn added() {}", "2024")))
    }
}

#[test]
fn a_structure_or_an_inverse_that_panics_names_the_case() {
    let program = Program::new("main.rs", "fn main() {}", "2024");
    let from_file = Case::new(program, Request::new("add", Target::cursor("main.rs", 0)));
    let generated = from_file.clone().with_choices(values("n", 0..2).choices(1).unwrap());
    let (entry, rustc) = (Entry::new("add", Contract::same_behaviour()), Rustc::find().unwrap());
    assert!(format!("{entry:?}").contains("\"add\""));
    for (part, entry) in [
        ("structure", entry.clone().with_structure(|_, _| panic!("oops"))),
        ("inverse", entry.with_inverse(|_, _| panic!("oops"))),
    ] {
        let registry = astgen::registry().with_refactoring(entry);
        let judge = Judge::new(&registry, &rustc);
        let error = |case| judge.judge_one(case, &mut AddsFunction).unwrap_err().to_string();
        let (named, shown) = (error(&generated), error(&from_file));
        let expected = format!("the {part} of `add` panics on the case `n=1`: oops (");
        assert!(named.contains(&expected) && named.contains("own_parts.rs:"), "{named}");
        assert!(shown.ends_with("The input is:\nfn main() {}"), "{shown}");
    }
}
