//! Encapsulate Field, which rust-analyzer lacks, as a recipe that takes every edit from it.
//!
//! ```text
//! s.f = s.f + 1;    ->  s.set_f(s.f() + 1);
//! ```
//!
//! No operation makes a field private, so the recipe does not.

use std::ops::Range;

use astgen_core::{Outcome, Program, Request, Step, Target};
use itertools::Itertools;
use syn::{
    ImplItem,
    spanned::Spanned,
    visit::{self, Visit},
};

pub(crate) const NAME: &str = "encapsulate-field";
const OPERATORS: [&str; 10] = ["+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];

/// Encapsulates the field whose declaration holds `place`. `operate` carries out one operation.
pub(crate) fn follow_recipe(
    program: &Program,
    place: &Target,
    operate: &mut dyn FnMut(&Program, &Request) -> Outcome,
) -> Outcome {
    let Some(position) = Outline::of(program, &place.file).field_at(place) else {
        return Outcome::Composed(Vec::new());
    };
    let mut recipe = Recipe {
        operate,
        program: program.clone(),
        file: place.file.clone(),
        position,
        steps: Vec::new(),
    };
    // A step that does not go through ends the recipe, and is its result.
    let _ = recipe.follow();
    Outcome::Composed(recipe.steps)
}

/// Whether `place` is on the declaration of a named field.
pub(crate) fn is_declaration(program: &Program, place: &Target) -> bool {
    Outline::of(program, &place.file).field_at(place).is_some()
}

struct Recipe<'e> {
    operate: &'e mut dyn FnMut(&Program, &Request) -> Outcome,
    program: Program,
    /// Where the field is declared: the file, and how many fields come before it there.
    file: String,
    position: usize,
    steps: Vec<Step>,
}

impl Recipe<'_> {
    fn follow(&mut self) -> Option<()> {
        let name = self.field()?.name;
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
        let names =
            |recipe: &Self| recipe.methods().into_iter().map(|(name, _)| name).collect_vec();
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
        let mut targets = Vec::new();
        for (path, text) in self.program.files().filter(|(_, text)| text.contains(needed)) {
            let methods = if path == self.file { self.methods() } else { Vec::new() };
            let skipped = methods
                .into_iter()
                .filter(|(name, _)| accessors.contains(&name))
                .map(|(_, range)| range);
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
        let outcome = (self.operate)(&self.program, &request);
        let next = outcome.program().cloned();
        self.steps.push(Step::new(self.program.clone(), request, outcome));
        self.program = next?;
        Some(())
    }

    fn field(&self) -> Option<Field> {
        Outline::of(&self.program, &self.file).fields.into_iter().nth(self.position)
    }

    fn cursor(&self) -> Option<Target> {
        Some(Target::cursor(&self.file, self.field()?.name_start))
    }

    /// The name and the place of each of the struct's inherent methods in its own file.
    fn methods(&self) -> Vec<(String, Range<usize>)> {
        let Outline { fields, methods, .. } = Outline::of(&self.program, &self.file);
        let owner = fields.get(self.position).map(|field| &field.owner);
        methods
            .into_iter()
            .filter(|(it, ..)| Some(it) == owner)
            .map(|(_, name, range)| (name, range))
            .collect()
    }
}

/// The named fields and the inherent methods of a file. There are none if it does not parse.
#[derive(Default)]
struct Outline {
    fields: Vec<Field>,
    /// The type, the name and the place.
    methods: Vec<(String, String, Range<usize>)>,
    owner: String,
}

struct Field {
    owner: String,
    name: String,
    name_start: usize,
    range: Range<usize>,
}

impl Outline {
    fn of(program: &Program, path: &str) -> Outline {
        let mut outline = Outline::default();
        let file = program.file(path).and_then(|text| syn::parse_file(text).ok());
        file.iter().for_each(|file| outline.visit_file(file));
        outline
    }

    fn field_at(&self, place: &Target) -> Option<usize> {
        self.fields
            .iter()
            .position(|it| (it.range.start..=it.range.end).contains(&place.range.start))
    }
}

impl Visit<'_> for Outline {
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.owner = item.ident.to_string();
        visit::visit_item_struct(self, item);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.fields.extend(field.ident.as_ref().map(|name| Field {
            owner: self.owner.clone(),
            name: name.to_string(),
            name_start: name.span().byte_range().start,
            range: field.span().byte_range(),
        }));
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        if let (None, syn::Type::Path(ty)) = (&block.trait_, &*block.self_ty)
            && let Some(owner) = ty.path.segments.last()
        {
            self.methods.extend(block.items.iter().filter_map(|item| {
                let ImplItem::Fn(method) = item else { return None };
                Some((
                    owner.ident.to_string(),
                    method.sig.ident.to_string(),
                    method.span().byte_range(),
                ))
            }));
        }
        visit::visit_item_impl(self, block);
    }
}
