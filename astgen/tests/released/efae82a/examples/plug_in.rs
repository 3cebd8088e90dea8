//! The whole command line, with a generator, an oracle and an engine of our own.
//!
//! ```sh
//! cargo run --release --bin plug_in -- run generate-getter --engine rust-analyzer
//! cargo run --release --bin plug_in -- run generate-getter --engine naive
//! ```

use astgen::{
    Batch, Contract, Engine, Entry, Failure, Fault, Oracle, Outcome, Program, Request, Trial,
    Verdict,
};

/// Takes the field's type for `u32`, and forgets that a name can be raw.
struct Naive;

impl Engine for Naive {
    fn version(&self) -> String {
        "0.1".to_owned()
    }

    fn refactor(&mut self, program: &Program, request: &Request) -> Result<Outcome, Fault> {
        let Some(name) = astgen::rust::syntax::name_at(program, &request.target) else {
            return Ok(Outcome::NotOffered);
        };
        let (path, mut after) = (&request.target.file, program.clone());
        let method = format!("fn {name}(&self) -> &u32 {{ &self.{name} }}");
        after.set_file(
            path,
            format!("{}impl Owner {{ {method} }}\n", program.file(path).unwrap_or_default()),
        );
        Ok(Outcome::applied(after))
    }
}

/// Objects if a public field gets a private method.
struct StaysPublic;

impl Oracle for StaysPublic {
    fn name(&self) -> &str {
        "stays-public"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let has =
            |program: &Program, words: &str| program.files().any(|(_, text)| text.contains(words));
        let judge = |trial: &Trial<'_>| {
            let is_hidden = has(&trial.case.program, "pub ") && !has(trial.after()?, "pub fn");
            is_hidden.then(|| Failure::new(Verdict::StructureWrong, "the method is private"))
        };
        Ok(batch.trials.iter().map(judge).collect())
    }
}

fn main() -> std::process::ExitCode {
    let refactoring = Entry::new("generate-getter", Contract::same_behaviour())
        .with_cases(astgen_examples::field_declarations());
    astgen::main(
        astgen::registry()
            .with_refactoring(refactoring)
            .with_oracle(Box::new(StaysPublic))
            .with_engine("naive", "writes the method as text", |_| Ok(Naive)),
    )
}
