//! The steps that gave a field its accessors, kept for programs with the same declarations.
//!
//! The engine writes an accessor from the declarations alone, and a generator makes many programs that
//! differ only in the bodies of their functions. A file is seen here as those bodies and the stretches
//! of text around them, and a step as what it made of the stretches.

use std::{collections::HashMap, ops::Range};

use astgen_core::{Outcome, Program, Request, Step, Target};
use itertools::{Itertools, chain};

/// With this many, all are forgotten. Alike programs come together, so little is lost.
const MOST_KNOWN: usize = 2048;

/// The names of the getter, of the mutable getter and of the setter.
pub(super) type AccessorNames = [String; 3];

/// What an engine has answered so far.
#[derive(Default)]
pub(crate) struct KnownAccessors(HashMap<Declarations, (AccessorNames, Vec<KnownStep>)>);

/// A field, and all of its program but the bodies in its own file.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Declarations {
    /// With the field's file empty.
    others: Program,
    file: String,
    stretches: Vec<String>,
    /// How many fields come before it in the file.
    position: usize,
}

struct KnownStep {
    refactoring: String,
    /// A stretch, and an offset in it.
    cursor: (usize, usize),
    /// The stretches afterwards.
    stretches: Vec<String>,
}

/// A program, split at the bodies in the file of a field.
pub(super) struct SplitProgram<'p> {
    declarations: Declarations,
    /// One lies after each stretch but the last.
    bodies: Vec<&'p str>,
}

impl KnownAccessors {
    /// The steps that the engine took for the same declarations, as steps on `program`.
    pub(super) fn recall(&self, program: &SplitProgram<'_>) -> Option<(AccessorNames, Vec<Step>)> {
        let (names, known) = self.0.get(&program.declarations)?;
        let mut before = program.declarations.stretches.as_slice();
        let step = |known: &'_ KnownStep, before: &[String]| {
            let (stretch, offset) = known.cursor;
            let offset = program.ranges(before)[stretch].start + offset;
            let cursor = Target::cursor(&program.declarations.file, offset);
            let outcome = Outcome::applied(program.with(&known.stretches));
            Step::new(program.with(before), Request::new(&known.refactoring, cursor), outcome)
        };
        let steps = known.iter().map(|it| step(it, std::mem::replace(&mut before, &it.stretches)));
        Some((names.clone(), steps.collect()))
    }

    /// Keeps the `steps` that the engine took on `program`, if each only changed one stretch.
    pub(super) fn learn(
        &mut self,
        program: SplitProgram<'_>,
        names: &AccessorNames,
        steps: &[Step],
    ) {
        let mut known = Vec::<KnownStep>::new();
        for step in steps {
            let before = known.last().map_or(&program.declarations.stretches, |it| &it.stretches);
            let Some(step) = program.without_bodies(step, before) else { return };
            known.push(step);
        }
        if self.0.len() == MOST_KNOWN {
            self.0.clear();
        }
        self.0.insert(program.declarations, (names.clone(), known));
    }
}

impl<'p> SplitProgram<'p> {
    /// `bodies` are places in `file`, in order.
    pub(super) fn new(
        program: &'p Program,
        file: &str,
        bodies: &[Range<usize>],
        position: usize,
    ) -> Option<Self> {
        let text = program.file(file)?;
        let bounds = chain!([0], bodies.iter().flat_map(|it| [it.start, it.end]), [text.len()]);
        let stretch = |(start, end)| text.get(start..end).map(str::to_owned);
        let stretches = bounds.tuples().map(stretch).collect::<Option<_>>()?;
        let mut others = program.clone();
        others.set_file(file, "");
        Some(SplitProgram {
            declarations: Declarations { others, file: file.to_owned(), stretches, position },
            bodies: bodies.iter().map(|it| text.get(it.clone())).collect::<Option<_>>()?,
        })
    }

    /// The program that has `stretches` around its bodies.
    fn with(&self, stretches: &[String]) -> Program {
        let pieces = stretches.iter().map(String::as_str).interleave(self.bodies.iter().copied());
        let mut program = self.declarations.others.clone();
        program.set_file(&self.declarations.file, pieces.collect::<String>());
        program
    }

    /// Where each of `stretches` lies in that program.
    fn ranges(&self, stretches: &[String]) -> Vec<Range<usize>> {
        let mut start = 0;
        let range = |(at, stretch): (usize, &String)| {
            let range = start..start + stretch.len();
            start = range.end + self.bodies.get(at).map_or(0, |it| it.len());
            range
        };
        stretches.iter().enumerate().map(range).collect()
    }

    /// `step`, whose input has the stretches `before`. `None` unless a change to exactly one of
    /// them gives its outcome: new text may end like a body, and then fits in two places.
    fn without_bodies(&self, step: &Step, before: &[String]) -> Option<KnownStep> {
        let file = &self.declarations.file;
        let (old, new) = (step.program.file(file)?, step.outcome.program()?.file(file)?);
        let ranges = self.ranges(before);
        let changes = ranges.iter().enumerate().filter_map(|(at, range)| {
            Some((at, new.strip_prefix(&old[..range.start])?.strip_suffix(&old[range.end..])?))
        });
        let (changed, text) = changes.exactly_one().ok()?;
        let mut stretches = before.to_vec();
        text.clone_into(&mut stretches[changed]);

        let offset = step.request.target.range.start;
        let stretch = ranges.iter().position(|it| it.contains(&offset))?;
        (step.outcome == Outcome::applied(self.with(&stretches))).then(|| KnownStep {
            refactoring: step.request.refactoring.clone(),
            cursor: (stretch, offset - ranges[stretch].start),
            stretches,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encapsulate_recipe::outline::Outline;

    const FILE: &str = "main.rs";
    const GETTER: &str = "impl S { fn f(&self) {} } ";

    fn program(text: &str) -> Program {
        Program::new(FILE, text, "2021")
    }

    fn split(program: &Program) -> SplitProgram<'_> {
        SplitProgram::new(program, FILE, &Outline::of(program, FILE).bodies, 0).unwrap()
    }

    /// The step that puts the getter before `last`.
    fn step(text: &str) -> Step {
        let request = Request::new("getter", Target::cursor(FILE, text.find("f:").unwrap()));
        let after = text.replace("fn last", &format!("{GETTER}fn last"));
        Step::new(program(text), request, Outcome::applied(program(&after)))
    }

    #[test]
    fn steps_are_recalled_only_where_nothing_but_plain_bodies_differs() {
        let text = |first: &str, ty: &str| format!("{first} struct S {{ f: {ty} }} fn last() {{}}");
        let (mut known, learnt) = (KnownAccessors::default(), step(&text("fn a() { 1; }", "u8")));
        known.learn(split(&learnt.program), &Default::default(), std::slice::from_ref(&learnt));
        let recall = |text: &str| known.recall(&split(&program(text))).map(|(_, steps)| steps);

        let longer = text("fn a() { 1 + 2; }", "u8");
        assert_eq!(recall(&longer), Some(vec![step(&longer)]));
        assert_eq!(recall(&text("fn a() { 1; }", "bool")), None);
        assert_eq!(recall(&text("fn a() { impl S {} }", "u8")), None);
    }
}
