//! The whole command line for a language other than Rust: workers, oracles, triage and reports.
//!
//! The language, Calc, has two statements, one a line:
//!
//! ```text
//! let total = 1 + 2
//! print 10 - (total * 3)
//! ```
//!
//! Two engines inline a variable. `careful` always brackets its value. `hasty` has a seeded fault:
//! it does so only next to `*`, so `10 - total` becomes `10 - 1 + 2`.
//!
//! ```sh
//! cargo run --release --bin second_language -- run inline-variable --engine hasty
//! ```

use std::{collections::HashMap, iter::Peekable, process::ExitCode};

use astgen::{
    BoxGen, Case, CompileError, Compiler, Contract, Ending, Engine, Execution, Fault, Gen,
    Language, Outcome, Program, Reduction, Refactoring, Registry, Request, Run, SourceFiles,
    Target, Toolchain, choices,
};

const FILES: SourceFiles = SourceFiles::new("calc", "main.calc");

fn text(program: &Program) -> &str {
    program.file(FILES.root).unwrap_or_default()
}

fn program(text: String) -> Program {
    Program::new(FILES.root, text, FILES.default_edition)
}

// The syntax.

struct Calc;

fn tokens(text: &str) -> Vec<String> {
    let spaced = text.replace('(', " ( ").replace(')', " ) ");
    spaced.split_whitespace().map(str::to_owned).collect()
}

impl Language for Calc {
    fn source_files(&self) -> Option<SourceFiles> {
        Some(FILES)
    }

    fn toolchain(&self) -> Result<Option<Toolchain>, Fault> {
        Ok(Some(Toolchain::new(Interpreter, "calc 1")))
    }

    fn parses(&self, program: &Program) -> bool {
        !matches!(interpret(text(program)), Err(Problem::Syntax))
    }

    fn normalise(&self, program: &Program, _original: &Program) -> Option<Vec<String>> {
        self.parses(program).then(|| tokens(text(program)))
    }

    /// Any line may go. astgen keeps a cut only if the case still fails without it.
    fn reductions(&self, program: &Program) -> Vec<Reduction> {
        let mut end = 0;
        let cut = |line: &str| {
            end += line.len();
            vec![(Target::new(FILES.root, end - line.len()..end), String::new())]
        };
        text(program).split_inclusive('\n').map(cut).collect()
    }
}

// The compiler, which here is an interpreter.

struct Interpreter;

enum Problem {
    Syntax,
    Undefined(String),
}

type Tokens<'a> = Peekable<std::slice::Iter<'a, String>>;
type Variables = HashMap<String, i64>;

impl Compiler for Interpreter {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        let error = |code: &str, message: String| {
            Err(CompileError::new(Some(code.to_owned()), message.clone(), message))
        };
        let execute = |program: &&Program| match interpret(text(program)) {
            Ok(output) => Ok(Run::new(output, Ending::Exited(0))),
            Err(Problem::Syntax) => error("syntax", "a line is not a statement".to_owned()),
            Err(Problem::Undefined(name)) => error("undefined", format!("`{name}` has no value")),
        };
        Ok(programs.iter().map(execute).collect())
    }
}

/// What the program prints.
fn interpret(text: &str) -> Result<String, Problem> {
    let (mut variables, mut output) = (Variables::new(), String::new());
    for line in text.lines().map(tokens) {
        let (name, expression) = match &line[..] {
            [] => continue,
            [word, name, equals, rest @ ..] if word == "let" && equals == "=" => (Some(name), rest),
            [word, rest @ ..] if word == "print" => (None, rest),
            _ => return Err(Problem::Syntax),
        };
        let mut rest = expression.iter().peekable();
        let value = sum(&mut rest, &variables)?;
        match name {
            _ if rest.next().is_some() => return Err(Problem::Syntax),
            Some(name) => drop(variables.insert(name.clone(), value)),
            None => output += &format!("{value}\n"),
        }
    }
    Ok(output)
}

fn sum(rest: &mut Tokens<'_>, variables: &Variables) -> Result<i64, Problem> {
    let mut value = product(rest, variables)?;
    while let Some(sign) = rest.next_if(|it| *it == "+" || *it == "-") {
        let term = product(rest, variables)?;
        value = if sign == "+" { value.wrapping_add(term) } else { value.wrapping_sub(term) };
    }
    Ok(value)
}

fn product(rest: &mut Tokens<'_>, variables: &Variables) -> Result<i64, Problem> {
    let factor = match rest.next().ok_or(Problem::Syntax)?.as_str() {
        "(" => {
            let inner = sum(rest, variables)?;
            rest.next_if(|it| *it == ")").map(|_| inner).ok_or(Problem::Syntax)?
        }
        name if name.starts_with(char::is_alphabetic) => {
            *variables.get(name).ok_or_else(|| Problem::Undefined(name.to_owned()))?
        }
        number => number.parse().map_err(|_| Problem::Syntax)?,
    };
    match rest.next_if(|it| *it == "*") {
        Some(_) => Ok(factor.wrapping_mul(product(rest, variables)?)),
        None => Ok(factor),
    }
}

// The refactoring, with its cases.

struct InlineVariable;

impl Refactoring for InlineVariable {
    fn name(&self) -> &str {
        "inline-variable"
    }

    fn contract(&self) -> Contract {
        Contract::same_behaviour()
    }

    fn cases(&self) -> Option<BoxGen<Case>> {
        let value = choices("value", [("number", "4"), ("product", "2 * 3"), ("sum", "1 + 2")]);
        let usage = choices(
            "use",
            [("alone", "x"), ("added", "x + 5"), ("factor", "5 * x"), ("subtracted", "9 - x")],
        );
        let cases = (value, usage).map(|(value, usage)| {
            let text = format!("print 7\nlet x = {value}\nprint {usage}\nprint 8\n");
            let target = Target::cursor(FILES.root, text.find("x =").unwrap_or_default());
            Case::new(program(text), Request::new("inline-variable", target))
        });
        Some(cases.boxed())
    }
}

// The engines.

struct Inliner {
    is_careful: bool,
}

impl Engine for Inliner {
    fn version(&self) -> String {
        "1".to_owned()
    }

    fn refactor(&mut self, before: &Program, request: &Request) -> Result<Outcome, Fault> {
        let Some(name) = Calc.name_at(before, &request.target) else {
            return Ok(Outcome::NotOffered);
        };
        let (mut value, mut after) = (None, String::new());
        for line in text(before).lines() {
            if let Some(defined) = line.strip_prefix(&format!("let {name} = ")) {
                value = Some(defined);
                continue;
            }
            let has_brackets = self.is_careful || line.contains('*');
            let inline = |word: &str| match value.filter(|_| word == name) {
                Some(value) if has_brackets => format!("({value})"),
                other => other.unwrap_or(word).to_owned(),
            };
            after += &(line.split(' ').map(inline).collect::<Vec<_>>().join(" ") + "\n");
        }
        Ok(value.map_or(Outcome::NotOffered, |_| Outcome::applied(program(after))))
    }
}

fn main() -> ExitCode {
    let registry = Registry::new(Calc)
        .with_refactoring(InlineVariable)
        .with_engine("careful", "always writes brackets", |_| Ok(Inliner { is_careful: true }))
        .with_engine("hasty", "writes brackets next to `*`", |_| Ok(Inliner { is_careful: false }))
        .with_default_engine("careful");
    astgen::main(astgen::oracles().into_iter().fold(registry, Registry::with_oracle))
}
