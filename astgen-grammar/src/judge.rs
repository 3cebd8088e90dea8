//! Judges parsers by a grammar: the strings to try, and the parts with which a run tries them.

mod answers;
mod cause;
mod cuts;
mod edit;
mod invalid;
mod oracles;
mod parser;
mod shrink;
mod task;
mod text;
mod valid;

use std::sync::Arc;

use astgen_core::{
    BoxGen, Case, Engine, Expectation, Fault, Gen, Language, Oracle, Refactoring, Scope, choices,
};

use crate::{error::Error, syntax::Syntax};
use answers::{Answer, Answers, main_line};
use cuts::Cutter;
use oracles::{Acceptance, SameOutput};
pub use parser::Parser;
pub use task::Task;
use text::{Text, VALID, case};

impl Syntax {
    /// The strings of `astgen run accept`, the simplest first. Most are the shortest that have one
    /// k-path, with k from 1 in the small scope to 3 in the large. The others are samples.
    pub fn valid_strings(&self, scope: Scope, seed: u64) -> Result<Vec<String>, Error> {
        valid::strings(self, scope, seed)
    }

    /// The strings of `astgen run reject`. Each is one small edit away from a valid one, and provably
    /// outside the language.
    pub fn invalid_strings(&self, scope: Scope, seed: u64) -> Result<Vec<String>, Error> {
        Ok(invalid::strings(self, scope, seed)?.into_iter().map(|(_, text)| text).collect())
    }
}

/// The parts of a run that judges parsers. A fixture can be judged without its grammar.
#[derive(Default)]
pub struct ParserJudge(Option<Arc<Cutter>>);

impl ParserJudge {
    /// Judges by `syntax`.
    pub fn new(syntax: Syntax) -> ParserJudge {
        ParserJudge(Some(Arc::new(Cutter::new(syntax))))
    }

    /// Plain text.
    pub fn language(&self) -> impl Language + use<> {
        Text(self.0.clone())
    }

    /// All but the one for crashes.
    pub fn oracles(&self, compares_output: bool) -> Vec<Box<dyn Oracle>> {
        let answers = Arc::<Answers>::default();
        let acceptance = || Acceptance { cutter: self.0.clone(), answers: answers.clone() };
        let same_output = compares_output.then(|| Box::new(SameOutput(acceptance())) as _);
        [Box::new(acceptance()) as _].into_iter().chain(same_output).collect()
    }

    /// The cases of `task`, with the dimension `string`.
    pub fn cases(
        syntax: &Syntax,
        task: Task,
        scope: Scope,
        seed: u64,
    ) -> Result<BoxGen<Case>, Error> {
        let strings: Vec<_> = match task {
            Task::Accept => {
                valid::strings(syntax, scope, seed)?.into_iter().map(|it| (None, it)).collect()
            }
            Task::Reject => {
                let mutants = invalid::strings(syntax, scope, seed)?.into_iter();
                mutants.map(|(valid, text)| (Some(valid), text)).collect()
            }
        };
        if strings.is_empty() {
            return Err(
                syntax.error(&format!("no string was found that a parser has to {}", task.name()))
            );
        }
        let rows = strings.into_iter().enumerate().map(|(number, it)| (number.to_string(), it));
        let as_case = move |(valid, text): (Option<Arc<str>>, String)| {
            let mut case = case(task.name(), &text).expecting(Expectation::Apply);
            if let Some(valid) = valid {
                case.program.set_file(VALID, &*valid);
                case.expectation = Expectation::Refuse("the grammar lacks it".to_owned());
            }
            case
        };
        Ok(choices("string", rows).map(as_case).boxed())
    }

    /// Checks that `engine` accepts one of some `valid` strings, with output if that is to be compared.
    /// A command that cannot even start would otherwise pass `reject`.
    pub fn check_parser(
        engine: &mut dyn Engine,
        valid: &[String],
        needs_output: bool,
    ) -> Result<(), Fault> {
        const MOST_TRIED: usize = 40;
        let name = engine.worker_name().unwrap_or("the parser").to_owned();
        let (answers, mut problem) = (Answers::default(), None);
        for text in valid.iter().step_by(valid.len().div_ceil(MOST_TRIED).max(1)) {
            problem = match answers.ask(engine, Task::Accept.name(), text)? {
                Answer::Accepted(output) if output.is_empty() && needs_output => {
                    Some("prints nothing, so there is no output to compare".to_owned())
                }
                Answer::Accepted(_) => return Ok(()),
                Answer::Rejected(reason) => problem.or(Some(format!(
                    "accepts none of the valid strings that it was tried on\n  for {text:?} it says: {}\n  \
                     it has to read {{file}} or standard input, and exit with 0 to accept; \
                     `--start` picks another rule",
                    main_line(&reason)
                ))),
                Answer::Died | Answer::None => problem,
            };
        }
        let problem = problem
            .unwrap_or_else(|| "crashes or hangs on every string, or is no parser".to_owned());
        Err(Fault::Engine(format!("`{name}` {problem}")))
    }
}
