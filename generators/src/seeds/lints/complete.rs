//! Completes examples by a best-first search. Each error of a draft suggests changes to it, and the
//! changes to the drafts with the fewest errors are tried first.

use std::collections::{BTreeMap, HashSet};

use astgen_core::{Program, Target};
use astgen_rust::syntax::{Kind, lex, words};
use itertools::{Itertools, izip};

use super::{
    Check,
    draft::{Complaint, Draft, Frame, Guess, Report},
    values::ranked,
};

/// How many drafts of one example a round tries.
const WIDTH: usize = 5;
/// In the cost of a draft, an error of its parent weighs as much as this many siblings before it.
const ERROR_COST: usize = 4;
/// Imports from these need a nightly compiler, or are of one platform.
const UNUSABLE: [&str; 6] =
    ["::intrinsics", "::simd", "::range::", "::os::", "::nonpoison", "::arch"];

const FRAMES_FOR_TRY: [Frame; 2] = [
    (
        "fn example() -> Option<()> {\n",
        "Some(())\n}\nfn main() {\nprintln!(\"{:?}\", example());\n}\n",
    ),
    (
        "fn example() -> Result<(), Box<dyn std::error::Error>> {\n",
        "Ok(())\n}\nfn main() {\nprintln!(\"{}\", example().is_ok());\n}\n",
    ),
];
const FRAME_FOR_AWAIT: Frame = ("async fn example() {\n", "}\nfn main() {}\n");
const FRAME_FOR_JUMP: Frame = ("fn main() {\nfor _ in 0..2 {\n", "}\n}\n");

/// An example that builds, and for which its lint has a fix.
pub(super) struct Completed<'l> {
    pub(super) lint: &'l str,
    pub(super) draft: Draft,
    pub(super) fixes: Vec<Target>,
}

struct Search<'l> {
    lint: &'l str,
    /// The drafts to try, by their cost and then by their age.
    pending: BTreeMap<(usize, usize), Draft>,
    seen: HashSet<Program>,
    found: Option<Completed<'l>>,
}

impl Search<'_> {
    fn add(&mut self, cost: usize, drafts: impl IntoIterator<Item = Draft>) {
        let mut cost = cost;
        for draft in drafts {
            if self.seen.insert(draft.program()) {
                self.pending.insert((cost, self.seen.len()), draft);
                cost += 1;
            }
        }
    }

    fn learn(&mut self, draft: Draft, report: Report) {
        if report.fires {
            // A lint that has no fix here is taken to have none for this example.
            self.pending.clear();
            let found = Completed { lint: self.lint, draft, fixes: report.fixes };
            self.found = self.found.take().or(Some(found).filter(|it| !it.fixes.is_empty()));
            return;
        }
        let (missing, others): (Vec<_>, Vec<_>) =
            report.errors.iter().partition(|it| is_about_missing_name(it));
        let declared = with_declarations(&draft, &missing);
        if declared.is_empty() {
            self.add(
                ERROR_COST * report.errors.len() + ERROR_COST / 2,
                changed(&draft, &report.errors),
            );
        } else {
            self.add(others.len(), declared);
        }
    }
}

/// Each of `examples` is a lint with the ways to read one example of it.
pub(super) fn complete<'l, E>(
    examples: Vec<(&'l str, Vec<Draft>)>,
    rounds: usize,
    check: Check<'_, E>,
) -> Result<Vec<Completed<'l>>, E> {
    let start = |(lint, drafts)| {
        let mut search =
            Search { lint, pending: BTreeMap::new(), seen: HashSet::new(), found: None };
        search.add(0, drafts);
        search
    };
    let mut searches = examples.into_iter().map(start).collect_vec();
    for _ in 0..rounds {
        let mut tries = Vec::new();
        for (at, search) in searches.iter_mut().enumerate() {
            let cheapest = std::iter::from_fn(|| search.pending.pop_first()).take(WIDTH);
            tries.extend(cheapest.map(|(_, draft)| (at, draft.program(), draft)));
        }
        let reports = check(
            &tries.iter().map(|(at, program, _)| (program, searches[*at].lint)).collect_vec(),
        )?;
        // Those that fire come last, since they end their search.
        for ((at, _, draft), report) in izip!(tries, reports).sorted_by_key(|it| it.1.fires) {
            searches[at].learn(draft, report);
        }
    }
    Ok(searches.into_iter().filter_map(|it| it.found).collect())
}

fn is_about_missing_name(error: &Complaint) -> bool {
    !error.imports.is_empty()
        || ["E0405", "E0412", "E0422", "E0423", "E0425", "E0433", "E0531"].contains(&&*error.code)
}

/// `draft` with something for each name that `errors` miss: first the likeliest guesses, then the next.
/// Empty if nothing can be guessed.
fn with_declarations(draft: &Draft, errors: &[&Complaint]) -> Vec<Draft> {
    let code = draft.code();
    let declare = |turn: usize| {
        let mut draft = draft.clone();
        for error in errors {
            let name = error.message.split('`').nth(1).unwrap_or_default();
            let is_variable =
                error.message.contains(" value") && !name.starts_with(char::is_uppercase);
            let imports = error
                .imports
                .iter()
                .filter(|it| !UNUSABLE.iter().any(|part| it.contains(part)))
                .take(2)
                .collect_vec();
            if !imports.is_empty() && !is_variable {
                draft.imports.insert(imports[turn % imports.len()].clone());
            } else if !name.is_empty() && words(name).count() == 1 && error.code != "E0599" {
                let guess = guess(name, error, &code, turn);
                draft.guesses.extend(guess.map(|it| (name.to_owned(), it)));
            }
        }
        draft
    };
    let program = draft.program();
    (0..2 * WIDTH).map(declare).filter(|it| it.program() != program).collect()
}

fn guess(name: &str, error: &Complaint, code: &str, turn: usize) -> Option<Guess> {
    let tokens = lex(code)?;
    let uses = || tokens.iter().positions(|it| it.text == name).map(|at| &tokens[at + 1..]);
    let rows = ranked(name, code);
    if error.message.contains("function") && name.starts_with(char::is_lowercase) {
        let call = uses().find(|it| it.first().is_some_and(|it| it.text == "("))?;
        let (mut depth, mut arity, mut length) = (0, usize::from(call.get(1)?.text != ")"), 0);
        while length == 0 || depth > 0 {
            let token = call.get(length)?;
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            arity += usize::from(depth == 1 && token.text == ",");
            length += 1;
        }
        let is_statement = call.get(length).is_some_and(|it| [";", ",", "}"].contains(&&*it.text))
            && !code.contains(&format!("= {name}("));
        let row = if is_statement { turn.checked_sub(1) } else { Some(turn) };
        return Some(Guess::Function(arity, row.map(|it| rows[it])));
    } else if error.message.contains(" value")
        && !name
            .chars()
            .nth(1)
            .is_some_and(|it| name.starts_with(char::is_uppercase) && it.is_lowercase())
    {
        return Some(Guess::Variable(rows[turn]));
    } else if error.message.contains("trait") {
        return Some(Guess::Type(format!("trait {name} {{}}")));
    }
    name.starts_with(char::is_uppercase).then_some(())?;
    let members = uses().filter_map(|it| match it {
        [a, b, member, next, ..] if a.text == ":" && b.text == ":" => {
            Some((&member.text, next.text == "("))
        }
        _ => None,
    });
    let (variants, functions): (Vec<_>, Vec<_>) =
        members.unique().partition(|it| it.0.starts_with(char::is_uppercase));
    let variants = variants
        .iter()
        .map(|(name, has_field)| format!("{name}{}, ", if *has_field { "(i32)" } else { "" }))
        .join("");
    let functions = functions
        .iter()
        .map(|(function, _)| format!("\nimpl {name} {{ fn {function}() -> Self {{ {name} }} }}"))
        .join("");
    Some(Guess::Type(match variants.is_empty() {
        true => format!("#[derive(Clone, Debug, Default, PartialEq)]\nstruct {name};{functions}"),
        false => {
            format!("#[derive(Clone, Copy, Debug, PartialEq)]\nenum {name} {{ {variants}Other }}")
        }
    }))
}

/// Other forms of `draft`, which has `errors` or else does not set off its lint.
fn changed(draft: &Draft, errors: &[Complaint]) -> Vec<Draft> {
    let frames = errors.iter().flat_map(|error| match &*error.code {
        "E0277" if error.message.contains("`?`") => FRAMES_FOR_TRY.to_vec(),
        "E0728" => vec![FRAME_FOR_AWAIT],
        "E0268" => vec![FRAME_FOR_JUMP],
        _ => Vec::new(),
    });
    let mut drafts = frames.map(|frame| Draft { frame, ..draft.clone() }).collect_vec();

    let faulty = errors
        .iter()
        .filter_map(|it| draft.statement_at(it.place.as_ref()?))
        .unique()
        .collect_vec();
    let is_suspect = |name: &str| {
        faulty.is_empty()
            || faulty.iter().any(|&at| words(&draft.statements[at].text).contains(name))
    };
    let code = draft.code();
    let other_guesses =
        draft.guesses.iter().filter(|(name, _)| is_suspect(name)).map(|(name, guess)| {
            let others =
                ranked(name, &code).into_iter().take(2 * WIDTH).filter_map(
                    move |row| match guess {
                        Guess::Variable(_) => Some(Guess::Variable(row)),
                        Guess::Function(arity, _) => Some(Guess::Function(*arity, Some(row))),
                        Guess::Type(_) => None,
                    },
                );
            others.enumerate().map(move |(rank, guess)| {
                let mut other = draft.clone();
                other.guesses.insert(name.clone(), guess);
                (rank, other)
            })
        });
    let mut others = other_guesses.kmerge_by(|a, b| a.0 < b.0).map(|it| it.1);
    drafts.extend(others.by_ref().take(WIDTH));

    let mut reshaped = draft.clone();
    for &at in faulty.iter().sorted().rev() {
        let statement = &mut reshaped.statements[at];
        match errors.iter().all(|it| it.code == "E0133") {
            true if !statement.is_item => {
                statement.text = format!("unsafe {{ {} }};", statement.text)
            }
            _ => drop(reshaped.statements.remove(at)),
        }
    }
    if errors.is_empty() {
        // Some lints look only at a value that is used, or at code of the newest edition.
        reshaped.edition = "2024";
        let last =
            reshaped.statements.last_mut().filter(|it| !it.is_item && !it.text.starts_with("let "));
        last.into_iter().for_each(|it| it.text.insert_str(0, "let _value = "));
    }
    drafts.extend(Some(reshaped).filter(|it| !it.statements.is_empty()));
    drafts.extend(others);
    drafts
}
