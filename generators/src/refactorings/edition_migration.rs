//! After its migration, a program must do under the next edition what it did under its own.
//!
//! ```text
//! let gen = 1;    ->  let r#gen = 1;
//! ```

use astgen_core::{BoxGen, Case, Contract, Gen, Program, Request, Target, choices, values};
use astgen_rust::{ROOT, syntax::of_linted};

use crate::{
    entry::Entry,
    exemptions::{
        inactive_code,
        values::{POSITION_REASON, prints_position},
    },
    programs::whole_programs::as_whole_programs,
};

const NAME: &str = "edition-migration";
const NOISY: &str = "#[derive(Clone)]\nstruct Noisy(u8);\nimpl Drop for Noisy {\n    fn drop(&mut self) { println!(\"drop {}\", self.0); }\n}\n";

/// What each edition changes: a name, the edition before it, items, and statements. The code that the
/// change is about stands between two `$0`. These are texts, since `syn` parses only today's Rust.
#[rustfmt::skip]
const CHANGES: &[(&str, &str, &str, &str)] = &[
    ("if-let-scope", "2021", "", "if let Some(0) = $0Some(Noisy(1).0)$0 { println!(\"then\") } else { println!(\"else\") }"),
    ("if-let-scope-as-value", "2021", "", "let got = $0if let 0 = Noisy(1).0 { 1 } else if let 0 = Noisy(2).0 { 2 } else { Noisy(3).0 }$0;\nprintln!(\"{}\", got);"),
    ("tail-scope", "2021", "fn sum() -> u8 {\n    let own = Noisy(1);\n    $0Noisy(2).0 + own.0$0\n}", "println!(\"{}\", sum());"),
    ("opaque-captures", "2021", "fn size<T>(all: &[T], more: &u8) -> $0impl std::fmt::Debug$0 { all.len() + *more as usize }", "let mut all = vec![1];\nlet got = size(&all, &1);\nall.push(2);\nprintln!(\"{:?}\", got);"),
    ("opaque-argument-captures", "2021", "fn pass(passed: impl Copy, _: &u8) -> $0impl Copy$0 { passed }", "let got = { let short = 1; pass(2, &short) };\nlet _ = got;"),
    ("binding-modes", "2021", "", "let pairs = &[(1, &2)];\nlet $0[(mut first, &second)]$0 = pairs;\nfirst += second;\nprintln!(\"{}\", first);"),
    ("explicit-ref", "2021", "", "if let $0Some((ref first, second))$0 = &Some((Noisy(1), 2)) { println!(\"{} {}\", first.0, second); }"),
    ("boxed-slice-iteration", "2021", "", "let all: Box<[Noisy]> = Box::new([Noisy(1)]);\nlet got = $0all.into_iter().map(|it| it.0).count()$0;\nprintln!(\"{}\", got);"),
    ("expression-fragment", "2021", "macro_rules! kind {\n    ($e:expr) => { 1 };\n    (const $b:block) => { 2 };\n    (_) => { 3 };\n}", "println!(\"{} {}\", $0kind!(const { 0 })$0, kind!(_));"),
    ("unsafe-body", "2021", "unsafe fn read(raw: *const u8) -> u8 { $0*raw + 1$0 }", "println!(\"{}\", unsafe { read(&1) });"),
    ("unsafe-extern", "2021", "extern \"C\" { fn abs(of: i32) -> i32; }", "println!(\"{}\", unsafe { $0abs(-1)$0 });"),
    ("unsafe-environment", "2021", "", "let name: &str = \"A\";\n$0std::env::remove_var(name)$0;"),
    ("static-mut-reference", "2021", "static mut ALL: [u8; 2] = [1, 2];", "let got = unsafe { $0&ALL$0 };\nprintln!(\"{:?}\", got);"),
    ("never-fallback", "2021", "fn make<T: Default>() -> Option<T> { Some(T::default()) }\nfn act() -> Option<u8> {\n    $0make()?$0;\n    Some(1)\n}", "println!(\"{:?}\", act());"),
    ("keyword-as-field", "2021", "#[derive(Clone, Copy)]\nstruct Age { gen: u8 }", "let gen: u8 = 1;\nlet got = $0Age { gen }.gen$0;\nprintln!(\"{got} {gen}\");"),
    ("future-in-prelude", "2021", "trait Ask { fn poll(&self) -> u8 { 1 } }\nimpl<T> Ask for T {}", "let mut task = Box::pin(async {});\nprintln!(\"{}\", $0task.as_mut().poll()$0);"),
    ("closure-captures", "2018", "", "let pair = (Noisy(1), Noisy(2));\n{\n    let act = $0|| drop(pair.0)$0;\n    act();\n}\nprintln!(\"end\");"),
    ("moving-closure-captures", "2018", "", "let pair = (Noisy(1), Noisy(2));\nlet got = Some(1).map($0move |it| { let own = pair.1; it + own.0 }$0);\nprintln!(\"{:?}\", got);"),
    ("array-iteration", "2018", "", "let all = [Noisy(1), Noisy(2)];\nlet got = $0all.into_iter().map(|it| it.0).max()$0;\nprintln!(\"{:?}\", got);"),
    ("panic-message", "2018", "", "let text: &str = \"{}\";\nlet caught = std::panic::catch_unwind(|| $0panic!(text)$0);\nprintln!(\"{:?}\", caught.map_err(|it| it.is::<&str>()).err());"),
    ("conversion-in-prelude", "2018", "trait Own { fn try_into(&self) -> Option<u8>; }\nimpl Own for u32 {\n    fn try_into(&self) -> Option<u8> { Some(9) }\n}", "let big: u32 = 1;\nprintln!(\"{:?}\", $0big.try_into()$0);"),
    ("constructor-in-prelude", "2018", "trait Own { fn from_iter(all: Vec<u8>) -> Self; }\nimpl Own for Vec<u8> {\n    fn from_iter(_: Vec<u8>) -> Self { vec![9] }\n}", "println!(\"{:?}\", $0Vec::<u8>::from_iter(vec![1])$0);"),
    ("pattern-fragment", "2018", "macro_rules! count {\n    ($a:pat | $b:pat) => { 2 };\n    ($a:pat) => { 1 };\n}", "println!(\"{}\", $0count!(1 | 2)$0);"),
    ("bare-trait-object", "2018", "fn show(seen: $0&(std::fmt::Debug + Send)$0) { println!(\"{:?}\", seen) }", "show(&1);"),
    ("three-dot-range", "2018", "", "let got = match &3 { $0&1...5$0 => 1, _ => 2 };\nprintln!(\"{}\", got);"),
    ("reserved-prefix", "2018", "macro_rules! count { ($($t:tt)*) => { 0 $(+ { let _ = stringify!($t); 1 })* }; }", "println!(\"{}\", $0count!(a\"b\" c#d)$0);"),
    ("keywords-as-names", "2015", "fn async(await: u8) -> u8 { await }", "let dyn = $0async(1)$0;\nprintln!(\"{}\", dyn);"),
    ("root-paths", "2015", "fn one() -> u8 { 1 }\nmod inner {\n    use {one, std::cmp};\n    pub fn most() -> u8 { cmp::max(one(), $0::one()$0) }\n}", "println!(\"{}\", inner::most());"),
    ("anonymous-parameter", "2015", "trait Takes { fn take(&self, $0&mut [u8]$0) {} }\nimpl Takes for u8 {}", "1.take(&mut []);"),
    ("try-macro", "2015", "fn parse(text: &str) -> Result<u8, std::num::ParseIntError> { Ok($0try!(text.parse::<u8>())$0 + 1) }", "println!(\"{:?}\", parse(\"1\"));"),
];

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    let changes = choices("change", CHANGES.iter().map(|it| (it.0, *it)));
    let editions = choices("from", ["2021", "2018"].map(|it| (it, it)));
    // A change comes again in each round, for more of its variations.
    let changes = (changes, values("round", 0..3))
        .map(|((_, edition, items, body), _)| case(edition, items, body));
    let tables =
        (as_whole_programs(NAME, programs), editions).map(|(case, it)| in_edition(case, it));
    let sources = [("changes", changes.boxed()), ("tables", tables.boxed())];
    Entry::bare(NAME, Contract::same_behaviour())
        .of_whole_programs()
        .with_cases(choices("programs", sources).and_then(Clone::clone))
        .varying(of_linted)
        .except("inactive-code", inactive_code::REASON, |_, failure| failure.setting.is_some())
        .except_if_explained("position", POSITION_REASON, prints_position)
        .with_engines(&["cargo-fix"])
}

fn case(edition: &str, items: &str, body: &str) -> Case {
    let noisy = if [items, body].iter().any(|it| it.contains("Noisy")) { NOISY } else { "" };
    let marked = format!("{noisy}{items}\nfn main() {{\n{body}\n}}\n");
    let (start, end) =
        marked.find("$0").zip(marked.rfind("$0")).expect("each row selects some code");
    let target = Target::new(ROOT, start..end - "$0".len());
    Case::new(Program::new(ROOT, marked.replace("$0", ""), edition), Request::new(NAME, target))
}

/// A program that is written for the newest edition stays as it is.
fn in_edition(mut case: Case, edition: &str) -> Case {
    let mut program = Program::new(case.program.root(), "", edition);
    case.program.files().for_each(|(path, text)| program.set_file(path, text));
    case.program = if case.program.edition() == "2021" { program } else { case.program };
    case
}
