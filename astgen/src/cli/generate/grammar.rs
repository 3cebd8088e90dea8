//! `astgen gen` on a grammar.

use std::{collections::HashSet, ops::RangeInclusive, path::Path, str::FromStr};

use astgen_core::{Bounds, BoxGen, Criterion, Gen, Grammar};
use astgen_grammar::{Coverage, Format, Limits, ReadOptions, Syntax};
use astgen_hunt::{Error, text};

use super::ValuePrinter;
use crate::{
    cli::{CommandError, grammar, tell},
    grammar_file::{self, unusable},
};

/// Of what a covering does not reach, this many are named.
const MOST_UNREACHED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GrammarCoverage {
    Few(Coverage),
    Derivation,
}

impl FromStr for GrammarCoverage {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match (text, text.strip_prefix("k-path=").map(str::parse)) {
            ("terminal", _) => GrammarCoverage::Few(Coverage::Terminal),
            ("production", _) => GrammarCoverage::Few(Coverage::Production),
            ("derivation", _) => GrammarCoverage::Derivation,
            (_, Some(Ok(k))) => GrammarCoverage::Few(Coverage::Paths(k)),
            _ => return Err("use terminal, production, derivation, or k-path=K such as k-path=3"),
        })
    }
}

pub(super) fn sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let first = if first.is_empty() { Ok(0) } else { first.parse() };
    let range = first.ok().zip(last.trim_start_matches('=').parse().ok()).map(|(a, b)| a..=b);
    range.filter(|it| !it.is_empty()).ok_or("write one size such as 40, or a range such as 10..40")
}

fn no_string() -> Error {
    let problem = "no valid string of the grammar was found; --start picks another rule, and --size other sizes";
    Error::Usage(problem.to_owned())
}

impl ValuePrinter<'_> {
    pub(super) fn grammar(
        &mut self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<(), CommandError> {
        let arguments = self.arguments;
        let is_by_paths =
            matches!(arguments.coverage, Some(GrammarCoverage::Few(Coverage::Paths(_))));
        let may_be_plain = !is_by_paths && arguments.size.is_none();
        match may_be_plain.then(|| grammar_file::plain(path, options)).transpose()?.flatten() {
            Some(plain) => {
                if options.format.is_none()
                    && Format::of_file(path, &text::read(path)?) == Some(Format::W3c)
                {
                    tell("warning: BNF gets a space between its tokens; --format w3c adds none");
                }
                self.plain_grammar(&plain, arguments.bounding.bounds(true)?)
            }
            None => self.syntax(&grammar::read(path, options)?.syntax),
        }
    }

    fn syntax(&mut self, syntax: &Syntax) -> Result<(), CommandError> {
        let arguments = self.arguments;
        let mut limits = Limits::default();
        limits.sizes.clone_from(&arguments.size);
        (limits.depth, limits.repeat) = (arguments.bounding.depth, arguments.bounding.repeat);
        if arguments.selecting.is_narrowed() {
            let problem =
                "--scope, --where and --case are for plain BNF; bound this grammar with --size";
            return Err(Error::Usage(problem.to_owned()).into());
        }
        match (arguments.coverage, arguments.sample) {
            (Some(GrammarCoverage::Few(_)), _) if limits != Limits::default() => {
                let problem = "this coverage goes as far as it has to; leave out --size, --depth and --repeat";
                Err(Error::Usage(problem.to_owned()).into())
            }
            (Some(GrammarCoverage::Few(coverage)), _) => {
                let covering = syntax.cover(coverage).map_err(unusable)?;
                let goal = match coverage {
                    Coverage::Paths(k) => format!("{k}-path"),
                    Coverage::Terminal => "terminal".to_owned(),
                    _ => "production".to_owned(),
                };
                self.covering(
                    &covering.strings,
                    covering.covered,
                    covering.unreached.len(),
                    &goal,
                )?;
                let unreached = covering.unreached.iter().take(MOST_UNREACHED);
                unreached.for_each(|it| tell(format_args!("not reached: {it}")));
                Ok(())
            }
            (_, Some(count)) => {
                let samples =
                    syntax.samples(&limits, arguments.selecting.seed).map_err(unusable)?;
                samples.take(count).try_for_each(|text| self.print(&text))?;
                if self.printed == 0 && count > 0 {
                    return Err(no_string().into());
                }
                if self.printed < count as u64 {
                    tell(format_args!(
                        "only {} different strings turned up; try a larger --size",
                        self.printed
                    ));
                }
                Ok(())
            }
            (coverage, None) => {
                let strings = syntax.strings(&limits).map_err(unusable)?;
                if limits == Limits::default() {
                    tell(
                        "these are the smallest strings; --size, --sample and --coverage give others",
                    );
                }
                if coverage.is_some() {
                    self.distinct(&strings)
                } else {
                    self.values(strings, |text, _| text)
                }
            }
        }
    }

    fn plain_grammar(&mut self, grammar: &Grammar, bounds: Bounds) -> Result<(), CommandError> {
        let derivations = grammar.derivations(bounds);
        let unreached = match self.arguments.coverage {
            None | Some(GrammarCoverage::Derivation)
                if derivations.count().map_err(Error::from)?.indices() == 0 =>
            {
                let problem = "the grammar has no string within that depth; raise --depth";
                return Err(Error::Usage(problem.to_owned()).into());
            }
            None => return self.values(derivations, |text, _| text),
            Some(GrammarCoverage::Derivation) => {
                self.distinct(&derivations)?;
                grammar.unreached(bounds)
            }
            Some(GrammarCoverage::Few(coverage)) => {
                let is_terminal = coverage == Coverage::Terminal;
                let criterion =
                    if is_terminal { Criterion::Terminal } else { Criterion::Production };
                let covering = grammar.cover(criterion, bounds).map_err(Error::from)?;
                self.covering(
                    &covering.strings,
                    covering.covered,
                    covering.unreached.len(),
                    criterion.name(),
                )?;
                covering.unreached
            }
        };
        unreached.iter().for_each(|it| tell(format_args!("not reached: {it}")));
        Ok(())
    }

    fn distinct(&mut self, strings: &BoxGen<String>) -> Result<(), CommandError> {
        let (mut seen, mut all) = (HashSet::new(), 0u64);
        for text in strings.iter().map_err(Error::from)? {
            all += 1;
            if seen.insert(xxhash_rust::xxh3::xxh3_128(text.as_bytes())) {
                self.print(&text)?;
            }
        }
        self.out.flush()?;
        tell(format_args!(
            "{} strings cover all {all} derivations within the bounds",
            self.printed
        ));
        Ok(())
    }

    fn covering(
        &mut self,
        strings: &[String],
        covered: usize,
        missed: usize,
        goal: &str,
    ) -> Result<(), CommandError> {
        if strings.is_empty() && missed > 0 {
            return Err(no_string().into());
        }
        strings.iter().try_for_each(|text| self.print(text))?;
        self.out.flush()?;
        tell(format_args!(
            "{} strings cover {covered} of {} {goal}s",
            self.printed,
            covered + missed
        ));
        Ok(())
    }
}
