//! Encapsulate Field, which rust-analyzer lacks, as a recipe that takes every edit from it.
//!
//! ```text
//! s.f = s.f + 1;    ->  s.set_f(s.f() + 1);
//! ```
//!
//! No operation makes a field private, so the recipe does not.

mod known_accessors;
mod outline;

use std::{cell::OnceCell, ops::Range};

use astgen_core::{Outcome, Program, Request, Step, Target};
use itertools::Itertools;

pub(crate) use known_accessors::KnownAccessors;
use known_accessors::{AccessorNames, SplitProgram};
use outline::{Field, Outline};

pub(crate) const NAME: &str = "encapsulate-field";
const OPERATORS: [&str; 10] = ["+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];

/// Encapsulates the field whose declaration holds `place`. `operate` carries out one operation. A
/// program `has_dependencies` if it may use other crates than std. Steps that are `known` are not asked
/// for again.
pub(crate) fn follow_recipe(
    program: &Program,
    place: &Target,
    has_dependencies: bool,
    known: Option<&mut KnownAccessors>,
    operate: &mut dyn FnMut(&Program, &Request) -> Outcome,
) -> Outcome {
    let outline = Outline::of(program, &place.file);
    let Some(position) = outline.field_at(place) else {
        return Outcome::Composed(Vec::new());
    };
    let needs_renaming = has_dependencies || !outline.has_unique_name(position, program);
    let split = || SplitProgram::new(program, &place.file, &outline.bodies, position);
    let known = known.and_then(|known| Some((known, split()?)));
    let mut recipe = Recipe {
        operate,
        program: program.clone(),
        outline: outline.into(),
        file: place.file.clone(),
        position,
        steps: Vec::new(),
    };
    // A step that does not go through ends the recipe, and is its result.
    let _ = recipe.follow(needs_renaming, known);
    Outcome::Composed(recipe.steps)
}

/// Whether `place` is on the declaration of a named field.
pub(crate) fn is_declaration(program: &Program, place: &Target) -> bool {
    Outline::of(program, &place.file).field_at(place).is_some()
}

struct Recipe<'e> {
    operate: &'e mut dyn FnMut(&Program, &Request) -> Outcome,
    program: Program,
    /// Of the field's file in `program`.
    outline: OnceCell<Outline>,
    /// Where the field is declared: the file, and how many fields come before it there.
    file: String,
    position: usize,
    steps: Vec<Step>,
}

impl Recipe<'_> {
    fn follow(
        &mut self,
        needs_renaming: bool,
        known: Option<(&mut KnownAccessors, SplitProgram<'_>)>,
    ) -> Option<()> {
        let name = self.field()?.name.clone();
        let accessors = match known {
            Some((known, split)) => self.recall_accessors(known, split)?,
            None => self.generate_accessors()?,
        };
        let accessors = accessors.each_ref();
        if !needs_renaming {
            return self.replace_uses(&name, accessors);
        }

        // Search and replace matches a field by its text, whatever its type.
        let taken = |name: &String| self.program.files().any(|(_, text)| text.contains(name));
        let unique = (1..).map(|n| format!("encapsulated{n}")).find(|name| !taken(name))?;
        self.rename(&unique)?;
        self.replace_uses(&unique, accessors)?;
        self.rename(&name)
    }

    /// No other field is called `unique`.
    fn replace_uses(&mut self, unique: &str, accessors: [&String; 3]) -> Option<()> {
        let [getter, mutable, setter] = accessors;
        let mut replace = |usage, rule: String| self.replace(usage, &rule, unique, accessors);
        replace(Usage::Write("="), format!("$a.{unique} = $b ==>> $a.{setter}($b)"))?;
        for operator in OPERATORS {
            let rule = format!("$a.{unique} {operator} $b ==>> *$a.{mutable}() {operator} $b");
            replace(Usage::Write(operator), rule)?;
        }
        replace(Usage::MutableBorrow, format!("&mut $a.{unique} ==>> $a.{mutable}()"))?;
        replace(Usage::Any, format!("$a.{unique} ==>> $a.{getter}()"))
    }

    /// Takes the first steps from `known`, or else asks for them and adds them to it.
    fn recall_accessors(
        &mut self,
        known: &mut KnownAccessors,
        split: SplitProgram<'_>,
    ) -> Option<AccessorNames> {
        let Some((names, steps)) = known.recall(&split) else {
            return self.generate_accessors().inspect(|it| known.learn(split, it, &self.steps));
        };
        steps.into_iter().try_for_each(|it| self.add(it)).map(|()| names)
    }

    fn generate_accessors(&mut self) -> Option<AccessorNames> {
        Some([
            self.generate("generate-getter")?,
            self.generate("generate-getter-mut")?,
            self.generate("generate-setter")?,
        ])
    }

    /// Asks for an accessor, and returns the name that it got.
    fn generate(&mut self, assist: &str) -> Option<String> {
        let names =
            |recipe: &Self| recipe.methods().into_iter().map(|(name, _)| name).collect_vec();
        let before = names(self);
        self.step(Request::new(assist, self.cursor()?))?;
        names(self).into_iter().find(|name| !before.contains(name))
    }

    fn rename(&mut self, name: &str) -> Option<()> {
        self.step(Request::new("rename-field", self.cursor()?).with_new_name(name))
    }

    /// Applies `rule` outside the accessors, wherever the text may have that `usage` of the field.
    fn replace(
        &mut self,
        usage: Usage,
        rule: &str,
        field: &str,
        accessors: [&String; 3],
    ) -> Option<()> {
        let mut targets = Vec::new();
        for (path, text) in self.program.files().filter(|(_, text)| usage.may_be_in(text, field)) {
            let methods = if path == self.file { self.methods() } else { Vec::new() };
            let skipped = methods
                .into_iter()
                .filter(|(name, _)| accessors.contains(&name))
                .map(|(_, range)| range);
            let bounds = [0]
                .into_iter()
                .chain(skipped.flat_map(|range| [range.start, range.end]))
                .chain([text.len()]);
            let worthwhile = |range: &Range<usize>| usage.may_be_in(&text[range.clone()], field);
            let ranges = bounds.tuples().map(|(start, end)| start..end).filter(worthwhile);
            targets.extend(ranges.map(|range| Target::new(path, range)));
        }
        // From the end, so that an edit moves none of the ranges still to come.
        for target in targets.into_iter().rev() {
            if self.step(Request::new("ssr", target).with_rule(rule)).is_none() {
                self.steps.pop_if(|step| step.outcome == Outcome::NotOffered)?;
            }
        }
        Some(())
    }

    fn step(&mut self, request: Request) -> Option<()> {
        let outcome = (self.operate)(&self.program, &request);
        self.add(Step::new(self.program.clone(), request, outcome))
    }

    fn add(&mut self, step: Step) -> Option<()> {
        let next = step.outcome.program().cloned();
        self.steps.push(step);
        self.program = next?;
        self.outline.take();
        Some(())
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.program, &self.file))
    }

    fn field(&self) -> Option<&Field> {
        self.outline().fields.get(self.position)
    }

    fn cursor(&self) -> Option<Target> {
        Some(Target::cursor(&self.file, self.field()?.name_start))
    }

    /// The name and the place of each of the struct's inherent methods in its own file.
    fn methods(&self) -> Vec<(String, Range<usize>)> {
        let owner = self.field().map(|field| &field.owner);
        let own = self.outline().methods.iter().filter(|(it, ..)| Some(it) == owner);
        own.map(|(_, name, range)| (name.clone(), range.clone())).collect()
    }
}

/// What a rule looks for.
#[derive(Clone, Copy)]
enum Usage {
    /// With this operator.
    Write(&'static str),
    MutableBorrow,
    Any,
}

impl Usage {
    /// `false` only if `text` cannot have this usage of `field`. That saves most requests.
    fn may_be_in(self, text: &str, field: &str) -> bool {
        // A comment may stand between any two tokens, and a macro may put them together.
        let is_plain = !["//", "/*", "macro_rules"].iter().any(|it| text.contains(it));
        let mut mentions =
            text.match_indices(field).map(|(at, _)| (&text[..at], &text[at + field.len()..]));
        mentions.any(|(before, after)| {
            let is_longer = after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
            let after = after.trim_start();
            let is_access =
                before.trim_end().ends_with('.') && !is_longer && !after.starts_with('(');
            match self {
                Usage::Write(operator) if is_plain => {
                    is_access && after.starts_with(operator) && !after.starts_with("==")
                }
                Usage::MutableBorrow if is_plain => {
                    let statement = before.rsplit(';').next().unwrap_or_default();
                    // A receiver may have statements inside its brackets.
                    let may_be_longer = statement.contains([')', ']', '}']);
                    is_access && (if may_be_longer { before } else { statement }).contains("mut")
                }
                Usage::Any if is_plain => is_access,
                Usage::Write(operator) => text.contains(operator),
                Usage::MutableBorrow => text.contains("mut"),
                Usage::Any => text.contains('.'),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_skipped_only_where_it_cannot_match() {
        let usages = [Usage::Write("="), Usage::Write("+="), Usage::MutableBorrow, Usage::Any];
        for (text, expected) in [
            ("struct S { f: u8 } let mut x = 1; x += y.z;", [false; 4]),
            ("let mut x; x = s . f == 1;", [false, false, false, true]),
            ("s.f\n= 1", [true, false, false, true]),
            ("s.f() + s.f_mut ()", [false; 4]),
            ("s.f += 1", [false, true, false, true]),
            ("&mut s.f", [false, false, true, true]),
            ("&mut { a; s }.f", [false, false, true, true]),
            ("s./* a */f /* b */ = 1", [true, false, false, true]),
        ] {
            assert_eq!(usages.map(|it| it.may_be_in(text, "f")), expected, "{text}");
        }
    }
}
