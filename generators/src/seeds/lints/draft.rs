//! An example on its way to a whole program, and what a linter says of one.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use astgen_core::{Program, Target};
use astgen_rust::ROOT;
use itertools::Itertools;

use super::values::VALUES;

/// What a linter makes of one program.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Empty if it builds.
    pub errors: Vec<Complaint>,
    /// Whether the lint has anything to say.
    pub fires: bool,
    /// The code for which it has an automatic fix.
    pub fixes: Vec<Target>,
}

/// An error of the compiler.
#[derive(Clone, Debug)]
pub struct Complaint {
    /// Empty if it has none.
    pub code: String,
    /// Its first line.
    pub message: String,
    /// Where it points.
    pub place: Option<Target>,
    /// The imports that it suggests, the likeliest first.
    pub imports: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub(super) text: String,
    pub(super) is_item: bool,
}

/// What a name that the example does not declare is taken to be. A number is a row of [`VALUES`].
#[derive(Clone, Debug)]
pub(super) enum Guess {
    Variable(usize),
    /// How many arguments it takes, and what it gives, if anything.
    Function(usize, Option<usize>),
    /// Its definition.
    Type(String),
}

/// What the statements stand in: the text before them and the text after them.
pub(super) type Frame = (&'static str, &'static str);

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) statements: Vec<Statement>,
    pub(super) imports: BTreeSet<String>,
    pub(super) guesses: BTreeMap<String, Guess>,
    pub(super) frame: Frame,
    pub(super) edition: &'static str,
}

impl Draft {
    pub(super) fn new(statements: Vec<Statement>) -> Draft {
        let (imports, guesses) = Default::default();
        Draft { statements, imports, guesses, frame: ("fn main() {\n", "}\n"), edition: "2021" }
    }

    pub(super) fn program(&self) -> Program {
        Program::new(ROOT, self.lay_out().0, self.edition)
    }

    /// The position of the statement that holds `place` in the program.
    pub(super) fn statement_at(&self, place: &Target) -> Option<usize> {
        self.lay_out()
            .1
            .into_iter()
            .find(|(_, range)| range.contains(&place.range.start))
            .map(|it| it.0)
    }

    pub(super) fn code(&self) -> String {
        self.statements.iter().map(|it| &it.text).join("\n")
    }

    pub(super) fn has_main(&self) -> bool {
        self.statements.iter().any(|it| it.is_item && it.text.contains("fn main("))
    }

    /// The text, and the place in it of each statement by its position.
    fn lay_out(&self) -> (String, Vec<(usize, Range<usize>)>) {
        let mut text = self.imports.iter().map(|it| format!("{it}\n")).join("");
        let (mut places, mut variables) = (Vec::new(), String::new());
        for (number, (name, guess)) in self.guesses.iter().enumerate() {
            match guess {
                Guess::Type(definition) => text += &format!("{definition}\n"),
                Guess::Variable(row) => variables += &VALUES[*row].declaration(name, number),
                Guess::Function(arity, row) => {
                    let parameters = std::iter::repeat_n("_: impl Sized", *arity).join(", ");
                    let (result, value) = row.map_or_else(Default::default, |it| {
                        (format!(" -> {}", VALUES[it].ty), VALUES[it].value(number))
                    });
                    text += &format!(
                        "fn {name}({parameters}){result} {{\n    println!(\"{name}\");\n    {value}\n}}\n"
                    );
                }
            }
        }
        let mut write = |text: &mut String, is_item: bool| {
            for (at, statement) in
                self.statements.iter().enumerate().filter(|it| it.1.is_item == is_item)
            {
                places.push((at, text.len()..text.len() + statement.text.len()));
                *text += &format!("{}\n", statement.text);
            }
        };
        write(&mut text, true);
        if !self.has_main() {
            text.extend([self.frame.0, &variables]);
            write(&mut text, false);
            text += self.frame.1;
        }
        (text, places)
    }
}
