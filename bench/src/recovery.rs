//! How many corrupted literals `astgen repair` brings back exactly. The literals are picked by
//! syntax alone, without the code that does the repairing.

use std::{
    collections::BTreeMap,
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use astgen::{
    Shuffled,
    repair::{Options, Session},
    rust::syn::{
        self, Expr, Lit, Token,
        punctuated::Punctuated,
        spanned::Spanned,
        visit::{self, Visit},
    },
};
use astgen_cargo::Workspace;
use clap::Args;
use itertools::Itertools;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Unpacked crates whose tests pass
    #[arg(required = true)]
    crates: Vec<PathBuf>,
    /// Each round corrupts one literal in every test that has one left
    #[arg(long, default_value_t = 4)]
    rounds: usize,
    /// The Z3 executable
    #[arg(long, default_value = "z3")]
    z3: PathBuf,
    /// Print the corruptions that are not recovered
    #[arg(long)]
    misses: bool,
}

/// A literal of a test, and the wrong text for it.
struct Corruption {
    range: Range<usize>,
    text: String,
}

pub(crate) fn tabulate(arguments: &Arguments) -> Result<()> {
    ensure!(
        std::process::Command::new(&arguments.z3).arg("--version").output().is_ok(),
        "there is no z3; give --z3"
    );
    println!("| Crate | Corrupted | Recovered exactly, with Z3 | Without |\n|---|--:|--:|--:|");
    let row = |name: &str, [all, with, without]: [usize; 3]| {
        let share = |count: usize| format!("{count} ({:.1}%)", 100.0 * count as f64 / all as f64);
        println!("| {name} | {all} | {} | {} |", share(with), share(without));
    };
    let mut totals = [0; 3];
    for folder in &arguments.crates {
        let mut counts = [0; 3];
        for round in 0..arguments.rounds {
            let (all, with) = trial(folder, round, Some(&arguments.z3), arguments.misses)?;
            let (_, without) = trial(folder, round, None, false)?;
            counts = [counts[0] + all, counts[1] + with, counts[2] + without];
        }
        ensure!(counts[0] > 0, "no test of {} has an expected literal", folder.display());
        row(&folder.file_name().unwrap_or_default().to_string_lossy(), counts);
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
    }
    row("All", totals);
    Ok(())
}

/// How many corruptions made their test fail, and how many of those tests got their text back.
fn trial(
    folder: &Path,
    round: usize,
    solver: Option<&Path>,
    shows_misses: bool,
) -> Result<(usize, usize)> {
    let copy = Workspace::open(&folder.join("Cargo.toml"))?.copy()?;
    let (mut originals, mut corrupted) = (BTreeMap::new(), Vec::new());
    for path in copy.files().iter().filter(|it| it.ends_with(".rs")) {
        let mut text = fs::read_to_string(copy.root().join(path))?;
        let tests = tests_of(&text);
        for (test, _, corruptions) in tests.iter().rev() {
            if let Some(at) = Shuffled::new(corruptions.len() as u128, 0).nth(round) {
                let Corruption { range, text: wrong } = &corruptions[at as usize];
                corrupted.push((
                    path,
                    test.clone(),
                    format!("{} -> {wrong}", &text[range.clone()]),
                ));
                text.replace_range(range.clone(), wrong);
            }
        }
        originals.insert(path, tests);
        copy.write(path, &text)?;
    }

    let mut options = Options::new(copy.root().join("Cargo.toml"));
    // The literal that was corrupted may well have been a default.
    (options.solver, options.suspect) = (solver.map(Path::to_owned), true);
    let mut session = Session::run(options, &|_| ())?;
    session.apply(&(0..session.suggestions().len()).collect_vec())?;

    let failed = session
        .suggestions()
        .iter()
        .flat_map(|it| &it.tests)
        .chain(session.declined().iter().map(|it| &it.test));
    // A test that is ignored or compiled out does not fail.
    let mut failed = failed.filter_map(|it| it.name.rsplit("::").next()).counts();
    let (mut all, mut exact) = (0, 0);
    for (path, test, change) in corrupted {
        let texts = |tests: &[CorruptibleTest]| {
            tests.iter().filter(|it| it.0 == test).map(|it| it.1.clone()).collect_vec()
        };
        let is_back = texts(&originals[path])
            == texts(&tests_of(&fs::read_to_string(copy.root().join(path))?));
        if let Some(left @ 1..) = failed.get_mut(test.as_str()) {
            (*left, all, exact) = (*left - 1, all + 1, exact + usize::from(is_back));
            if shows_misses && !is_back {
                let declined = session.declined().iter().find(|it| it.test.name.ends_with(&test));
                eprintln!(
                    "{path} {test}: {change}: {}",
                    declined.map_or("repaired otherwise", |it| &it.reason)
                );
            }
        }
    }
    Ok((all, exact))
}

/// The name, the text, and the ways to corrupt it.
type CorruptibleTest = (String, String, Vec<Corruption>);

fn tests_of(text: &str) -> Vec<CorruptibleTest> {
    let mut finder = TestFinder { text, tests: Vec::new(), is_in_test: false };
    syn::parse_file(text).iter().for_each(|file| finder.visit_file(file));
    finder.tests
}

struct TestFinder<'t> {
    text: &'t str,
    tests: Vec<CorruptibleTest>,
    is_in_test: bool,
}

impl Visit<'_> for TestFinder<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.is_in_test = function.attrs.iter().any(|it| it.path().is_ident("test"));
        if self.is_in_test {
            self.tests.push((
                function.sig.ident.to_string(),
                self.text[function.span().byte_range()].to_owned(),
                Vec::new(),
            ));
        }
        visit::visit_item_fn(self, function);
        self.is_in_test = false;
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let name = &self.text[local.pat.span().byte_range()];
        if let Some(init) =
            local.init.as_ref().filter(|_| ["expect", "want"].iter().any(|it| name.starts_with(it)))
        {
            self.corrupt(literals(&init.expr).unwrap_or_default());
        }
        visit::visit_local(self, local);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let (true, Ok(operands)) = (
            call.path.is_ident("assert_eq"),
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated),
        ) && let Ok(expected) = operands.iter().take(2).filter_map(literals).exactly_one()
        {
            self.corrupt(expected);
        }
    }
}

impl TestFinder<'_> {
    fn corrupt(&mut self, literals: Vec<Lit>) {
        let Some((.., corruptions)) = self.tests.last_mut().filter(|_| self.is_in_test) else {
            return;
        };
        corruptions.extend(literals.into_iter().filter_map(|literal| {
            let range = literal.span().byte_range();
            let old = &self.text[range.clone()];
            let text = match literal {
                Lit::Str(_) => old.replacen('"', "\"?", 1),
                Lit::Char(it) => if it.value() == 'q' { "'z'" } else { "'q'" }.to_owned(),
                // The last digit, so that the number stays within its type and keeps its form.
                Lit::Int(_) | Lit::Float(_) => {
                    let at = old[..old.len() - literal.suffix().len()]
                        .rfind(|c: char| c.is_ascii_digit())
                        .filter(|&at| at > 0 || !old.starts_with("0x"))?;
                    format!(
                        "{}{}{}",
                        &old[..at],
                        if &old[at..=at] == "0" { 1 } else { 0 },
                        &old[at + 1..]
                    )
                }
                _ => return None,
            };
            Some(Corruption { range, text })
        }));
    }
}

/// The literals of an expression that is only data, or `None` if it is more.
fn literals(expression: &Expr) -> Option<Vec<Lit>> {
    let all = |parts: &mut dyn Iterator<Item = &Expr>| {
        parts.map(literals).collect::<Option<Vec<_>>>().map(|it| it.concat())
    };
    let is_capitalised = |path: &syn::Path| {
        path.segments.iter().any(|it| it.ident.to_string().starts_with(char::is_uppercase))
    };
    match expression {
        Expr::Lit(it) => Some(vec![it.lit.clone()]),
        Expr::Path(it) => is_capitalised(&it.path).then(Vec::new),
        Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. }) => literals(expr),
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            all(&mut elems.iter())
        }
        Expr::Binary(it) => all(&mut [&*it.left, &*it.right].into_iter()),
        Expr::Struct(it) => all(&mut it.fields.iter().map(|it| &it.expr)),
        Expr::Call(it) => {
            let Expr::Path(callee) = &*it.func else { return None };
            let name = callee.path.segments.last()?.ident.to_string();
            (name.starts_with(char::is_uppercase)
                || is_capitalised(&callee.path) && ["new", "from"].contains(&name.as_str()))
            .then(|| all(&mut it.args.iter()))?
        }
        Expr::MethodCall(it)
            if ["to_string", "to_owned", "into"].iter().any(|name| it.method == name) =>
        {
            literals(&it.receiver)
        }
        Expr::Macro(it) if ["vec", "concat"].iter().any(|name| it.mac.path.is_ident(name)) => {
            all(&mut it
                .mac
                .parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
                .ok()?
                .iter())
        }
        _ => None,
    }
}
