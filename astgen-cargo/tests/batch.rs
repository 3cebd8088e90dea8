//! A program in a batch fares as it does alone.

use std::{fs, path::Path};

use astgen_cargo::Rustc;
use astgen_core::{Compiler, Ending, Execution, Place, Program};
use itertools::Itertools;
use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus as Rng,
    seq::{IndexedRandom, SliceRandom},
};

fn program(text: impl Into<String>) -> Program {
    Program::new("main.rs", text, "2021")
}

/// In the words of the traps' first lines.
fn verdict(execution: &Execution) -> String {
    match execution.as_ref().map(|run| run.ending) {
        Err(error) if error.message.starts_with("linking") => "error link".to_owned(),
        Err(error) => format!("error {}", error.code.as_deref().unwrap_or("syntax")),
        Ok(Ending::Exited(0)) => "ok".to_owned(),
        Ok(Ending::Exited(101)) => "panics".to_owned(),
        Ok(Ending::Exited(status)) => format!("exits {status}"),
        Ok(Ending::Killed(_) | Ending::OutOfMemory) => "aborts".to_owned(),
        Ok(Ending::Never) => "hangs".to_owned(),
        Ok(ending) => ending.to_string(),
    }
}

#[test]
fn traps_get_their_solo_verdict_in_any_company() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/batch-traps");
    let traps = fs::read_dir(folder)
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .sorted()
        .collect_vec();
    assert_eq!(traps.len(), 25);
    let ordinary = (0..20)
        .map(|n| format!("// alone: exits {0}\nfn main() {{ std::process::exit({0}) }}", n + 10));
    // Some traps spring only beside a copy of themselves.
    let mut programs =
        traps.iter().chain(&traps).cloned().chain(ordinary).map(program).collect_vec();

    let rustc = Rustc::find().unwrap();
    for seed in 0..2 {
        programs.shuffle(&mut Rng::seed_from_u64(seed));
        for (program, execution) in
            programs.iter().zip_eq(rustc.execute(&programs.iter().collect_vec()).unwrap())
        {
            let text = program.file("main.rs").unwrap();
            assert_eq!(
                format!("// alone: {}", verdict(&execution)),
                text.lines().next().unwrap(),
                "{text}"
            );
        }
    }
}

/// Items, and a statement that uses them. `N` stands for a number of the piece's own.
const PIECES: &[(&str, &str)] = &[
    ("fn fN() -> u8 { N }", "println!(\"{}\", crate::fN());"),
    (
        "mod mN { pub(crate) fn f() -> u8 { super::gN() } } fn gN() -> u8 { N }",
        "println!(\"{}\", mN::f());",
    ),
    ("mod mN { pub mod k { pub(in crate::mN) fn f() {} } }", "mN::k::f();"),
    ("mod mN { pub fn f() { super::super::main() } }", ""),
    ("mod mN { pub use super::{self as up, *}; pub(super) fn f() {} }", "mN::f();"),
    ("use super::*;", ""),
    ("use crate as rootN;", "let _ = rootN::main;"),
    ("macro_rules! mN { () => { $crate::KN } } const KN: u8 = N;", "println!(\"{}\", mN!());"),
    ("macro_rules! mN { ($a:ident :: $b:ident) => { N } }", "println!(\"{}\", mN!(crate::x));"),
    ("", "println!(\"{}\", stringify!(crate::x pub(crate)));"),
    ("", "println!(\"{} {}\", module_path!(), line!());"),
    ("struct SN; impl Drop for SN { fn drop(&mut self) { println!(\"N\") } }", "let _kept = SN;"),
    (
        "struct SN; impl std::ops::Add<SN> for String { type Output = (); fn add(self, _: SN) {} }",
        "",
    ),
    (
        "struct SN; type TN = bool; impl std::ops::Mul<SN> for TN { type Output = (); fn mul(self, _: SN) {} }",
        "",
    ),
    ("struct SN; impl PartialEq<SN> for u8 { fn eq(&self, _: &SN) -> bool { true } }", ""),
    ("", "println!(\"{}\", String::new() + &String::from(\"N\"));"),
    ("", "println!(\"{}\", 1u8 == Default::default());"),
    (
        "trait TN { fn len(self) -> u8; } impl<T> TN for T { fn len(self) -> u8 { N } }",
        "println!(\"{}\", [0].len());",
    ),
    ("use missingN::*;", ""),
    ("mod mN { pub struct S { x: u8 } }", "let _ = mN::S { x: N };"),
    ("fn fN<const K: u8>() { const { assert!(K > 0) } }", "fN::<0>();"),
    ("", "let _: u8 = \"N\";"),
    ("", "let v = vec![N]; drop(v); drop(v);"),
    ("", "let _ = [N][1];"),
    ("", "let gen = N; println!(\"{gen}\");"),
    ("", "print!(\"N\"); if std::hint::black_box(true) { std::process::exit(N) }"),
    ("", "assert!(std::hint::black_box(N) == 0);"),
];

#[test]
fn random_programs_fare_as_they_do_alone() {
    let rng = &mut Rng::seed_from_u64(2007);
    let programs = (0..90).map(|_| {
        let pieces = (1..=rng.random_range(1..4)).map(|n| {
            let (items, statement) = PIECES.choose(rng).unwrap();
            let fill = |text: &str| text.replace('N', &n.to_string());
            (fill(items), fill(statement))
        });
        let (items, statements): (String, String) = pieces.unzip();
        let edition = *["2018", "2021", "2021", "2024"].choose(rng).unwrap();
        let mut program =
            Program::new("main.rs", format!("{items} fn main() {{ {statements} }}"), edition);
        if rng.random_bool(0.2) {
            program.set_file("main.rs", format!("mod other; {items} fn main() {{ other::run() }}"));
            program.set_file("other.rs", format!("use super::*; pub fn run() {{ {statements} }}"));
        }
        program
    });
    let programs = programs.collect_vec();
    let programs = programs.iter().collect_vec();

    let rustc = Rustc::find().unwrap();
    let (together, alone) =
        (rustc.execute(&programs).unwrap(), rustc.alone(2).execute(&programs).unwrap());
    for (program, together, alone) in itertools::izip!(&programs, &together, &alone) {
        assert_eq!(together.as_ref().ok(), alone.as_ref().ok(), "{program:#?}");
        assert_eq!(verdict(together), verdict(alone), "{program:#?}");
    }
    let accepted = alone.iter().filter(|execution| execution.is_ok()).count();
    assert!(
        (20..70).contains(&accepted),
        "{accepted} of the programs build, which tests only one side"
    );
}

/// Programs that differ only in the digit `N`, so that the items without it are shared if they can be.
const SIBLINGS: &[&str] = &[
    "fn f(n: u8) -> u8 { n + N } fn main() { show(f(1)) }",
    "fn f<T>() -> u8 { N } fn main() { show(f::<()>()) }",
    "fn f(a: &u8, _: &str) -> &u8 { N; a } fn main() { show(*f(&1, \"\")) }",
    "const fn f() -> u8 { N } fn main() { const K: u8 = f(); show(K) }",
    "fn f() -> u8 { N } fn main() { const K: u8 = f(); show(K) }",
    "unsafe fn f() { show(N) } fn main() { f() }",
    "fn f() -> ! { std::process::exit(N) } fn main() { f() }",
    "fn f() -> impl Into<u8> { Nu8 } fn main() { show(f().into()) }",
    "#[deprecated] #[cfg(any())] fn f() { N; } fn main() { f() }",
    "#[cfg(any())] fn g() {} fn main() { show(N) }",
    "fn f() { if N > 9 { main() } } fn main() { f() }",
    "const K: u8 = N; fn g() { println!(\"{K}\") } fn main() { g() }",
    "const K: u8 = N; fn g() { match 1 { K => show(7), _ => show(8) } } fn main() { g() }",
    "fn drop(_: u8) { show(N) } fn g() { drop(0) } fn main() { g() }",
    "macro_rules! dbg { () => { show(N) } } fn g() { dbg!() } fn main() { g() }",
    "macro_rules! m { () => { fn drop(_: u8) { show(N) } } } m!(); fn main() { drop(0) }",
    "mod m { pub fn drop(_: u8) { super::show(N) } } use m::*; fn main() { drop(0) }",
    "#[macro_use] mod m { macro_rules! dbg { () => { show(N) } } } fn main() { dbg!() }",
    "trait T { fn len(self) -> u8 where Self: Sized { N } } impl T for [u8; 1] {} fn main() { show([0].len() as u8) }",
    "struct S(u8); impl S { fn f(&self) -> u8 { N } } fn main() { show(S(0).f()) }",
    "struct S; fn f() { impl Drop for S { fn drop(&mut self) { show(N) } } } fn main() { S; }",
    "struct S { x: u8 } impl Drop for S { fn drop(&mut self) { show(self.x) } } fn f(_: S, _: S) { show(N) } fn main() { f(S { x: 7 }, S { x: 8 }) }",
    "#[derive(Debug)] enum E { A(u8) } fn main() { println!(\"{:?}\", E::A(N)) }",
    "struct S; fn main() { let _: u8 = (S, N); }",
    "fn g() -> u8 { \"\" } fn main() { show(N) }",
    "fn show(_: u8) { N; } fn main() {}",
    "mod m { pub use super::f; } fn f() { N; } fn main() { f() }",
    "mod m { pub use crate::g; } pub fn g() {} fn main() { m::g(); show(N) }",
    "fn f() { N; } mod m { use crate::{f, self}; } fn main() {}",
    "const kind: u8 = N; fn g() { assert_eq!(1, 1) } fn main() { g() }",
    "fn g<const K: u8>() { N; const { assert!(K > 0) } } fn f() { N; g::<0>() } fn main() { let f = 1; }",
    "pub(super) fn main() { N; }",
    "use std::ops::Not; fn g() -> u8 { 0u8.not() } fn f() { show(g() - N) } fn main() { f() }",
    "use std::process::exit as drop; fn g() { drop(3) } fn f() { N; g() } fn main() { f() }",
    "use std::fmt::Result; fn g() -> Result { Ok(()) } fn main() { show(N + g().is_ok() as u8) }",
    "use std::mem::swap; fn swap() {} fn main() { show(N) }",
    "use std::nothing; fn main() { show(N) }",
    "use std::a::drop; mod std { pub mod a { pub fn drop(_: u8) { crate::show(N) } } } fn main() { drop(0) }",
    "/* π */ fn f() { show(N) } // 🦀\n fn main() { f() }",
    "const K: u8 = N; fn g() { match 1 { \u{212a} => show(7), _ => show(8) } } fn main() { g() }",
    "fn f() { show(N == 1 == 2) } fn main() { f() }",
    "struct S(u8); impl S { fn a(&self) -> u8 { self.0 } } struct U; impl U { fn f(s: S) -> u8 { s.a() + s.0 + N } } fn main() { show(U::f(S(1))) }",
    "pub(crate) struct S { pub(crate) x: u8 } mod m { pub(crate) use crate::S; } fn main() { show(m::S { x: N }.x) }",
    "pub(crate) struct S; mod m { pub use crate::S; } fn main() { N; }",
    "struct S; trait T { fn t(&self) -> u8; } impl T for S { fn t(&self) -> u8 { N } } fn main() { show(S.t()) }",
    "struct S; type A = S; impl A { fn mN() {} } fn main() { S::m0() }",
    "struct S; struct U; impl U { fn f() { impl S { fn mN() {} } } } fn main() { S::m0() }",
    "struct S; trait T { fn f() { impl S { fn mN() {} } } } fn main() { S::m0() }",
    "struct S; trait T { fn Drop(); } impl Drop for S { fn drop(&mut self) { show(N) } } fn main() { S; }",
    "struct S; struct U; impl r#S { fn mN() {} } fn main() { S::m0() }",
    "struct S; struct U; impl self::S { fn mN() {} } fn main() { S::m0() }",
    "struct S; macro_rules! m { ($t:ty) => { impl $t { fn mN() {} } } } fn f() { m!(S); } fn main() { S::m0() }",
    "struct S(u8); impl S { pub fn f(&mut self, (a, _b): (u8, u8)) -> &u8 { self.0 = a + N; &self.0 } } fn main() { show(*S(0).f((1, 2))) }",
    "struct S; impl S { fn f() -> u8 { N } } impl S { fn f() -> u8 { N + 1 } } fn main() {}",
    "struct S; impl S { fn f() -> u8 { N } } fn main() { show(<_>::f()) }",
    "struct S; impl S { fn f() -> u8 { N } } mod m { pub fn g() -> u8 { super::S::f() } } fn main() { show(m::g()) }",
    "struct S; impl S { const fn f() -> u8 { N } } fn main() { show(const { S::f() }) }",
    "struct S; impl S { unsafe fn f() -> u8 { N } } fn main() { show(S::f()) }",
    "struct S; impl S { fn f(&self) -> Missing { N } } fn main() {}",
    "struct S; impl S { fn f(self) { N; drop(self); drop(self) } } fn main() {}",
    "#[derive(Clone)] struct S; impl S { fn clone(&self) -> u8 { N } } fn main() { show(S.clone()) }",
    "struct S; impl S { fn clone(&self) { show(N) } } fn main() { std::rc::Rc::new(S).clone(); }",
    "struct S; impl S { fn f(&self) -> u8 { N } } fn g(s: S) -> u8 { s.f() } fn main() { show(g(S)) }",
    "struct S; impl S { fn write_fmt(&self, a: std::fmt::Arguments) { show(N) } } fn g() { write!(S, \"\") } fn main() { g() }",
    "use std::fmt::Write; trait T { fn write_fmt(&self, _: std::fmt::Arguments) { show(N) } } impl T for String {} fn g() { let mut s = String::new(); write!(s, \"\"); } fn main() { g() }",
    "use std::fmt::Write; trait T { fn write_fmt(&self, _: std::fmt::Arguments) { show(N) } } impl T for String {} fn main() { let mut s = String::new(); writeln!(s); }",
    "fn main() { std::panic::set_hook(Box::new(|it| println!(\"{it}\"))); panic!(\"N\") }",
    "fn main() { print!(\"N {:?}\", std::any::Any::type_id(&|| 1)) }",
    "fn no() -> bool { N > 9 } fn main() { let it = std::panic::catch_unwind(|| assert!(crate::no())); print!(\"{:?}\", it.unwrap_err().downcast_ref::<&str>()) }",
    "use std::{file as here}; fn main() { print!(\"N {}\", here!()) }",
    "macro_rules! call { ($m:ident) => { $m!() } } fn main() { print!(\"N {}\", call!(file)) }",
    "fn next() -> u8 { use core::sync::atomic::*; static C: AtomicU8 = AtomicU8::new(0); C.fetch_add(1, Ordering::SeqCst) } fn main() { show(next() + N) }",
    "fn main() { print!(\"N\"); assert!(N % 2 == 0); print!(\"end\") }",
    "fn main() { print!(\"N\"); assert!(N % 2 == 1); print!(\"end\") }",
    "fn main() { print!(\"N\"); while N == 0 { print!(\"\") } }",
];

#[test]
fn programs_that_share_items_fare_as_they_do_alone() {
    let sibling = |text: &str, n: u8| {
        let text = text.replace('N', &n.to_string());
        program(format!("{text}\nfn show(seen: u8) {{ println!(\"{{seen}}\") }}"))
    };
    let programs = SIBLINGS.iter().flat_map(|it| (0..7).map(|n| sibling(it, n))).collect_vec();
    let rustc = Rustc::find().unwrap();
    let together = rustc.execute(&programs.iter().collect_vec()).unwrap();

    let sample = programs.iter().zip(together).skip(1).step_by(7).collect_vec();
    let alone = rustc.alone(2).execute(&sample.iter().map(|it| it.0).collect_vec()).unwrap();
    for ((program, together), alone) in sample.into_iter().zip(alone) {
        let gist = |it: Execution| it.map_err(|error| error.to_string());
        assert_eq!(gist(together), gist(alone), "{program:#?}");
    }
}

#[test]
fn a_program_that_does_not_repeat_itself_is_marked() {
    let varying = program("fn main() { println!(\"{}\", std::process::id()); }");
    let executions = Rustc::find().unwrap().alone(2).execute(&[&varying]).unwrap();
    assert_eq!(executions[0].as_ref().unwrap().ending, Ending::Varies);
}

#[test]
fn an_error_has_the_same_place_in_a_batch_as_alone() {
    let shared = |n| format!("fn main() {{\n    f()\n}}\nfn f() {{\n    assert_eq!({n}, 1);\n}}");
    let mut programs = (0..8).map(|n| program(shared(n.to_string()))).collect_vec();
    programs.push(program(shared("missing".to_owned())));
    programs.push(program("mod other;\nfn main() {}"));
    programs[9].set_file("other.rs", "fn f() {\n    absent();\n}");
    let (rustc, programs) = (Rustc::find().unwrap(), programs.iter().collect_vec());
    for executions in [rustc.execute(&programs), rustc.alone(1).execute(&programs[8..])] {
        let places = executions.unwrap().into_iter().filter_map(|it| it.err()?.place).collect_vec();
        let [mut first, mut second] = [Place::new("main.rs", 5), Place::new("other.rs", 2)];
        (first.bytes, second.bytes) = (Some(46..53), Some(13..19));
        assert_eq!(places, [first, second].map(Box::new));
    }
}
