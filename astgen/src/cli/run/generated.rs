//! The cases that `--generator` names.

use astgen_core::{Gen, Grammar};
use astgen_grammar::Format;
use astgen_hunt::{CaseOrigin, CaseSource, Error, Plan};

use super::Arguments;
use crate::{
    cli::{grammar, parsers},
    generator_file, grammar_file,
};

impl Arguments {
    /// What `--generator` names.
    pub(super) fn generated_origin(
        &self,
        judges_parsers: bool,
    ) -> Result<Option<CaseOrigin>, Error> {
        let usage = |problem: &str| Err(Error::Usage(problem.to_owned()));
        let (file, same_output) = (self.generator.as_deref(), self.judging.same_output);
        let options = self.reading.options(file)?;
        let grammar = file.filter(|it| grammar_file::is_grammar(it, &options));
        let bounds = self.bounding.bounds(grammar.is_some())?;
        if same_output && !(judges_parsers && self.refactorings.iter().any(|it| it == "accept")) {
            return usage("--same-output is for `accept`");
        }
        match grammar {
            None if judges_parsers => usage(
                "`accept` and `reject` need --grammar FILE, which ends in .g4, .abnf, .ebnf, .bnf, .pest or \
                 .ungram, or has its --format named",
            ),
            Some(path)
                if judges_parsers
                    || Format::of_path(path).is_none()
                    || grammar_file::plain(path, &options)?.is_none() =>
            {
                if self.bounding.are_given() {
                    return usage(
                        "these strings are not bounded by --depth or --repeat; use --scope",
                    );
                }
                if judges_parsers
                    && (!self.judging.oracles.is_empty() || self.judging.contract.is_some())
                {
                    return usage(
                        "a parser is judged by its grammar; leave out --oracles and --contract",
                    );
                }
                Ok(Some(parsers::origin(path, options, same_output)))
            }
            _ => Ok(file.map(|it| CaseOrigin::Generator { path: it.to_owned(), bounds })),
        }
    }
}

/// The cases of a plan whose origin is a generator file or a grammar.
pub(super) fn generated_cases(plan: &Plan) -> Result<Option<CaseSource>, Error> {
    let (path, contents, strings) = match &plan.origin {
        Some(CaseOrigin::Generator { path, .. }) if Format::of_path(path).is_none() => {
            return generator_file::source(path, &plan.refactorings).map(Some);
        }
        Some(CaseOrigin::Generator { path, bounds }) => {
            let text = astgen_hunt::text::read(path)?;
            let grammar = Grammar::parse(&text)
                .map_err(|it| Error::Usage(format!("{}, {it}", path.display())))?;
            (path, vec![text], grammar.derivations(*bounds))
        }
        Some(CaseOrigin::Grammar { path, start, format, .. }) => {
            let mut file = grammar::read(path, &parsers::read_options(path, start, format)?)?;
            let (scope, seed) = (plan.selection.scope, plan.selection.seed);
            let strings = file.syntax.valid_strings(scope, seed).map_err(grammar_file::unusable)?;
            file.texts.push(format!("{scope} {seed}"));
            let rows = strings.into_iter().enumerate().map(|(number, it)| (number.to_string(), it));
            (path, file.texts, astgen_core::choices("string", rows).boxed())
        }
        _ => return Ok(None),
    };
    generator_file::source_of_strings(path, &contents, strings, &plan.refactorings).map(Some)
}
