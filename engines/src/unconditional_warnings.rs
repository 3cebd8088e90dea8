//! Warnings that an engine gives whatever its input. They tell the user nothing about an edit, so
//! they must not excuse it.

use std::collections::HashMap;

use astgen_core::{EngineSetup, Fault, Outcome, Program, Request, Target};

/// The warnings that an engine gives on harmless programs, by refactoring. They are found out when
/// a refactoring first warns.
#[derive(Default)]
pub(crate) struct UnconditionalWarnings(HashMap<String, Vec<WarningPattern>>);

/// Matches a warning as a whole, or by its start and end if its middle varies, as a path does.
#[derive(Debug, PartialEq)]
enum WarningPattern {
    Whole(String),
    Around { start: String, end: String },
}

impl UnconditionalWarnings {
    /// Takes the unconditional warnings out of `outcome`. `ask` gives the warnings of the engine on
    /// another request.
    pub(crate) fn remove(
        &mut self,
        outcome: &mut Outcome,
        request: &Request,
        setup: &EngineSetup,
        mut ask: impl FnMut(&Program, &Request) -> Result<Vec<String>, Fault>,
    ) -> Result<(), Fault> {
        let Outcome::Applied { warnings, .. } = outcome else { return Ok(()) };
        if warnings.is_empty() {
            return Ok(());
        }
        if !self.0.contains_key(&request.refactoring) {
            let [first, second] =
                harmless_cases(request, setup).map(|(program, it)| ask(&program, &it));
            let patterns = first?.into_iter().zip(second?).map(|(a, b)| WarningPattern::of(&a, &b));
            self.0.insert(request.refactoring.clone(), patterns.collect());
        }
        for pattern in &self.0[&request.refactoring] {
            match pattern {
                WarningPattern::Whole(_) => warnings.retain(|it| !pattern.fits(it)),
                // This pattern may be loose enough to fit a real warning too, so it removes only
                // one.
                WarningPattern::Around { .. } => {
                    warnings.iter().position(|it| pattern.fits(it)).map(|at| warnings.remove(at));
                }
            }
        }
        Ok(())
    }
}

/// The same request at a variable of two programs that have little in common.
fn harmless_cases(request: &Request, setup: &EngineSetup) -> [(Program, Request); 2] {
    let bodies = [
        "{ let $0probe = (); drop(probe); }\n",
        "{\n    let $0other = true;\n\n    drop(other);\n}",
    ];
    bodies.map(|body| {
        let project = setup.project.as_ref().map(|it| it.program.clone());
        let name = if project.is_some() { "harmless" } else { "main" };
        let mut program = project.unwrap_or_else(|| Program::new("main.rs", "", "2021"));
        let root = program.root().to_owned();
        let before = program.file(&root).map(|it| format!("{it}\n")).unwrap_or_default();
        let text = format!("{}fn {name}() {body}", before.trim_start());
        let cursor = text.rfind("$0").unwrap_or_default();
        program.set_file(&root, format!("{}{}", &text[..cursor], &text[cursor + 2..]));
        let mut request = request.clone();
        (request.target, request.offer) = (Target::cursor(root, cursor), None);
        request.new_name = request.new_name.map(|_| "unused_name".to_owned());
        (program, request)
    })
}

impl WarningPattern {
    /// What two versions of a warning have in common, in whole words.
    fn of(a: &str, b: &str) -> WarningPattern {
        if a == b {
            return WarningPattern::Whole(without_digits(a));
        }
        let [a, b] = [a, b].map(|it| it.split_inclusive(' ').collect::<Vec<_>>());
        let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
        let (a_rest, b_rest) = (a[start..].iter().rev(), b[start..].iter().rev());
        let end = a_rest.zip(b_rest).take_while(|(a, b)| a == b).count();
        let [start, end] =
            [&a[..start], &a[a.len() - end..]].map(|it| without_digits(&it.concat()));
        WarningPattern::Around { start, end }
    }

    fn fits(&self, warning: &str) -> bool {
        let warning = without_digits(warning);
        match self {
            WarningPattern::Whole(text) => warning == *text,
            WarningPattern::Around { start, end } => {
                warning.starts_with(start) && warning.ends_with(end)
            }
        }
    }
}

/// Digits are ignored, because a time or a count may be the same for both harmless programs and yet
/// differ later.
fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_fits_what_varies_and_no_other_warning() {
        for (a, b, same, other) in [
            (
                "old config at 12:00",
                "old config at 12:00",
                "old config at 13:45",
                "old config lost",
            ),
            (
                "cache /tmp/xa is cold",
                "cache /tmp/yb is cold",
                "cache /tmp/q is cold",
                "cache is hot",
            ),
            ("read 7 bytes", "read 31 bytes", "read 1000 bytes", "the name is taken"),
        ] {
            let pattern = WarningPattern::of(a, b);
            assert!(pattern.fits(same) && !pattern.fits(other), "{pattern:?}");
        }
    }
}
