//! Encapsulate Field, which rust-analyzer lacks, as a recipe that takes every edit from it.
//!
//! ```text
//! s.f = s.f + 1;    ->  s.set_f(s.f() + 1);
//! ```
//!
//! No operation makes a field private, so the recipe does not.

use std::ops::Range;

use astgen_core::{Outcome, Program, Request, Step, Target, catch_crash};
use itertools::Itertools;
use ra_ap_ide::{Edition, FileRange};
use ra_ap_syntax::{AstNode, SourceFile, ast, ast::HasName};

use super::RustAnalyzer;
use crate::field::field_at;

const OPERATORS: [&str; 10] = ["+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];

pub(super) fn follow_recipe(
    engine: &mut RustAnalyzer,
    program: &Program,
    target: FileRange,
) -> Outcome {
    let workspace = &engine.workspace;
    let declaration = workspace.analyse(|sema| {
        let source = sema.source(field_at(sema, target)?)?;
        let file = source.file_id.file_id()?.file_id(sema.db);
        let mut fields = sema
            .parse_guess_edition(file)
            .syntax()
            .descendants()
            .filter_map(ast::RecordField::cast);
        let position = fields.position(|field| field.syntax() == source.value.syntax())?;
        Some((workspace.path(file)?.to_owned(), position))
    });
    let Some((file, position)) = declaration else { return Outcome::Composed(Vec::new()) };
    let edition = workspace.edition();
    let mut recipe =
        Recipe { engine, program: program.clone(), edition, file, position, steps: Vec::new() };
    // A step that does not go through ends the recipe, and is its result.
    let _ = recipe.follow();
    Outcome::Composed(recipe.steps)
}

struct Recipe<'e> {
    engine: &'e mut RustAnalyzer,
    program: Program,
    edition: Edition,
    /// Where the field is declared: the file, and how many fields come before it there.
    file: String,
    position: usize,
    steps: Vec<Step>,
}

impl Recipe<'_> {
    fn follow(&mut self) -> Option<()> {
        let name = self.field()?.name()?.to_string();
        let getter = self.generate("generate-getter")?;
        let mutable = self.generate("generate-getter-mut")?;
        let setter = self.generate("generate-setter")?;

        // Search and replace matches a field by its text, whatever its type.
        let taken = |name: &String| self.program.files().any(|(_, text)| text.contains(name));
        let unique = (1..).map(|n| format!("encapsulated{n}")).find(|name| !taken(name))?;
        self.rename(&unique)?;

        let accessors = [&getter, &mutable, &setter];
        self.replace("=", &format!("$a.{unique} = $b ==>> $a.{setter}($b)"), &unique, accessors)?;
        for operator in OPERATORS {
            let rule = format!("$a.{unique} {operator} $b ==>> *$a.{mutable}() {operator} $b");
            self.replace(operator, &rule, &unique, accessors)?;
        }
        self.replace("mut", &format!("&mut $a.{unique} ==>> $a.{mutable}()"), &unique, accessors)?;
        self.replace(".", &format!("$a.{unique} ==>> $a.{getter}()"), &unique, accessors)?;
        self.rename(&name)
    }

    /// Asks for an accessor, and returns the name that it got.
    fn generate(&mut self, assist: &str) -> Option<String> {
        let names = |recipe: &Self| {
            recipe.methods().iter().filter_map(|it| Some(it.name()?.to_string())).collect_vec()
        };
        let before = names(self);
        self.step(Request::new(assist, self.cursor()?))?;
        names(self).into_iter().find(|name| !before.contains(name))
    }

    fn rename(&mut self, name: &str) -> Option<()> {
        self.step(Request::new("rename-field", self.cursor()?).with_new_name(name))
    }

    /// Applies `rule` outside the accessors, wherever the text has the field and `needed`.
    fn replace(
        &mut self,
        needed: &str,
        rule: &str,
        field: &str,
        accessors: [&String; 3],
    ) -> Option<()> {
        let is_accessor = |method: &ast::Fn| {
            method.name().is_some_and(|name| accessors.contains(&&name.to_string()))
        };
        let mut targets = Vec::new();
        for (path, text) in self.program.files().filter(|(_, text)| text.contains(needed)) {
            let methods = if path == self.file { self.methods() } else { Vec::new() };
            let skipped = methods
                .into_iter()
                .filter(is_accessor)
                .map(|it| Range::<usize>::from(it.syntax().text_range()));
            let bounds = [0]
                .into_iter()
                .chain(skipped.flat_map(|range| [range.start, range.end]))
                .chain([text.len()]);
            let worthwhile = |range: &Range<usize>| {
                [needed, field].iter().all(|it| text[range.clone()].contains(it))
            };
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
        let (engine, program) = (&mut *self.engine, &self.program);
        let outcome = catch_crash(|| {
            engine.workspace.load(program)?;
            let range = engine.workspace.range(&request.target).ok_or(Outcome::NotOffered)?;
            Ok(engine.operate(program, &request, range))
        });
        let outcome = outcome.flatten().unwrap_or_else(|outcome| outcome);
        let next = outcome.program().cloned();
        self.steps.push(Step::new(self.program.clone(), request, outcome));
        self.program = next?;
        Some(())
    }

    fn field(&self) -> Option<ast::RecordField> {
        let file = SourceFile::parse(self.program.file(&self.file)?, self.edition).syntax_node();
        file.descendants().filter_map(ast::RecordField::cast).nth(self.position)
    }

    fn cursor(&self) -> Option<Target> {
        Some(Target::cursor(&self.file, self.field()?.name()?.syntax().text_range().start().into()))
    }

    /// The struct's inherent methods in its own file.
    fn methods(&self) -> Vec<ast::Fn> {
        let owner =
            self.field().and_then(|field| field.syntax().ancestors().find_map(ast::Adt::cast));
        let Some((name, file)) =
            owner.and_then(|it| Some((it.name()?, it.syntax().ancestors().last()?)))
        else {
            return Vec::new();
        };
        let is_inherent = |block: &ast::Impl| {
            let Some(ast::Type::PathType(ty)) = block.self_ty() else { return false };
            let implemented = ty.path().and_then(|path| path.segment()?.name_ref());
            block.trait_().is_none()
                && implemented.is_some_and(|it| it.to_string() == name.to_string())
        };
        let lists = file
            .descendants()
            .filter_map(ast::Impl::cast)
            .filter(is_inherent)
            .filter_map(|it| it.assoc_item_list());
        lists.flat_map(|list| list.syntax().children().filter_map(ast::Fn::cast)).collect()
    }
}
