//! The engine `reference`, on its generated cases and on programs of other shapes.

use crate::{Desk, list, text};

#[test]
fn it_has_no_defect_and_refuses_only_what_is_marked_unsafe() {
    let desk = Desk::new();
    let ran = desk.astgen("run encapsulate-field rename-field --engine reference");
    let summary = desk.json("astgen.out/summary.json");
    assert!(ran.status == 0 && list(&summary["findings"]).is_empty(), "{}", ran.stdout);
    for row in list(&summary["refactorings"]) {
        assert_eq!(row["counts"]["refused"], row["meant_to_refuse"]);
        assert!(
            row["counts"]["invalid"] == 0 && row["counts"]["applied"].as_u64() > Some(1000),
            "{row}"
        );
    }
}

#[test]
fn it_shares_a_worker_with_rust_analyzer() {
    let ran = Desk::new().astgen("run encapsulate-field --limit 1 --jobs 1 --oracles crash -vv");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(ran.stdout.contains("reference and rust-analyzer"), "{}", ran.stdout);
    assert_eq!(ran.stderr.matches("__worker").count(), 1, "{}", ran.stderr);
}

/// Each program must be `ok` under every oracle, or refused in the words given.
fn check(header: &str, programs: &[(&str, &str)]) {
    let lines = Desk::new().check(
        "--engine reference",
        programs.iter().map(|(_, program)| format!("{header}\n{program}")),
    );
    let wrong = programs.iter().zip(&lines).filter(|((expected, _), line)| match *expected {
        "ok" => line["verdict"] != "ok",
        reason => line["verdict"] != "refused" || !text(&line["detail"]).contains(reason),
    });
    let wrong: Vec<_> = wrong
        .map(|((expected, program), line)| format!("{program}\nexpected {expected}: {line}\n"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[rustfmt::skip]
fn it_encapsulates_any_program_or_says_why_not() {
    check("// refactoring: encapsulate-field", &[
        // Declarations.
        ("ok", "struct S<'a, T: Clone + 'a = u8, const N: usize = 1> where T: Copy { pub $0f: &'a [T; N] } fn main() { let s: S = S { f: &[1] }; println!(\"{}\", s.f[0]); }"),
        ("ok", "struct S { n: u8, $0f: [u8] } fn len(s: &S) -> usize { s.f.len() } fn main() {}"),
        ("ok", "struct S(u8, pub $0(u8, u8)); fn main() { let mut s = S(1, (2, 3)); s.1.0 = 4; let S(a, _) = s; println!(\"{} {}\", a, s.1.0); }"),
        ("ok", "struct S { $0f: Option<Box<S>> } fn main() { let s = S { f: Some(Box::new(S { f: None })) }; println!(\"{}\", s.f.as_ref().unwrap().f.is_none()); }"),
        ("ok", "#[derive(Debug, Clone, Default, PartialEq)] struct S { /** Docs. */ pub f: u8 } fn main() { let mut s = S::default(); s.$0f = 1; println!(\"{s:?}\"); }"),
        ("ok", "struct S($0u8); fn main() { let t = (0, S(1)); println!(\"{}\", t.1.0); }"),
        ("packed", "#[repr(packed)] struct S { g: u8, $0f: u32 } fn main() {}"),
        ("a macro declares", "macro_rules! m { ($i:item) => { $i } } m! { struct S { $0f: u8 } } fn main() {}"),
        // Names.
        ("ok", "struct S { $0into: u8, clone: u8 } fn main() { let s = S { into: 1, clone: 2 }; println!(\"{}\", s.into); }"),
        ("ok", "const value: u8 = 1; struct S { $0f: u8 } trait T { fn f(&self) -> u8 { 9 } fn set_f(&self) {} } impl T for S {} fn main() { let mut s = S { f: 1 }; s.f = 2; s.set_f(); println!(\"{} {}\", s.f, s.f()); }"),
        ("ok", "struct S { $0len: usize, v: Vec<u8> } impl std::ops::Deref for S { type Target = [u8]; fn deref(&self) -> &[u8] { &self.v } } fn main() { let s = S { len: 7, v: vec![] }; println!(\"{} {}\", s.len, s.len()); }"),
        ("not clear", "struct S { $0f: u8 } #[cfg(windows)] fn f(s: S) -> u8 { s.f } fn main() {}"),
        // Places.
        ("ok", "struct S { $0f: fn(u8) -> u8 } fn main() { let s = S { f: |n| n + 1 }; println!(\"{}\", (s.f)(1)); }"),
        ("ok", "struct S { $0f: Box<dyn FnMut()> } fn main() { let mut s = S { f: Box::new(|| println!(\"called\")) }; (s.f)(); }"),
        ("ok", "struct S { $0f: Option<u8> } fn get(s: &S) -> Option<u8> { Some(2 * s.f? - s.f?) } fn main() { println!(\"{:?}\", get(&S { f: Some(2) })); }"),
        ("ok", "struct S<'a> { $0f: &'a str } fn get<'a>(s: S<'a>) -> &'a str { s.f.trim() } fn main() { println!(\"{}\", get(S { f: \" a\" })); }"),
        ("ok", "struct S<'a> { $0f: &'a mut u8 } impl S<'_> { fn bump(&mut self) { *self.f += 1 } } fn main() { let mut n = 1; S { f: &mut n }.bump(); println!(\"{n}\"); }"),
        ("ok", "struct S { $0f: u8 } fn bump(s: &mut S) -> u8 { s.f += 1; 5 } fn main() { let mut s = S { f: 1 }; s.f = bump(&mut s); s.f += bump(&mut s); println!(\"{}\", s.f); }"),
        ("ok", "struct S { $0f: Option<String> } fn main() { let mut s = S { f: Some(\"a\".into()) }; if let Some(ref mut t) = s.f { t.push('b') } match s.f { Some(ref t) => println!(\"{t}\"), None => {} } }"),
        ("ok", "use std::{cell::RefCell, rc::Rc}; struct S { $0f: Vec<u8> } fn main() { let s = Rc::new(RefCell::new(S { f: vec![] })); s.borrow_mut().f.push(1); s.borrow_mut().f = vec![2]; println!(\"{:?}\", s.borrow().f); }"),
        ("ok", "use std::fmt::Write; struct S { $0f: String } fn main() { let mut s = S { f: String::new() }; write!(s.f, \"{}\", 1).unwrap(); println!(\"{v} {}\", matches!(s.f.len(), 1), v = s.f); }"),
        ("ok", "struct S { $0f: u8 } static K: S = S { f: 1 }; fn main() { let r: &'static u8 = &K.f; println!(\"{r}\"); }"),
        ("moves", "struct S { $0f: Vec<u8> } fn main() { for n in (S { f: vec![1] }).f { println!(\"{n}\") } }"),
        ("moves", "struct S { $0f: Option<String> } fn main() { let s = S { f: None }; if let Some(t) = s.f { drop(t) } }"),
        ("reborrows", "struct S<'a> { $0f: &'a mut u8 } fn main() { let s = S { f: &mut 1 }; *s.f = 2; }"),
        ("compile time", "struct S { $0f: usize } const K: S = S { f: 1 }; fn main() { let _ = [0; K.f]; }"),
        ("compile time", "struct S { $0f: u8 } const fn get(s: S) -> u8 { s.f } fn main() {}"),
        ("no reference", "struct S { $0f: u8 } fn get(s: *const S) -> u8 { unsafe { (*s).f } } fn main() {}"),
        ("into text", "struct S { $0f: u8 } macro_rules! m { ($e:expr) => { println!(\"{} {}\", stringify!($e), $e) } } fn main() { let s = S { f: 1 }; m!(s.f); }"),
        ("by a macro", "struct S { $0f: u8 } macro_rules! m { ($s:ident . $f:ident) => { $s.$f } } fn main() { let s = S { f: 1 }; let _ = m!(s.f); }"),
        ("temporary", "struct S { $0f: u8 } const K: S = S { f: 1 }; fn get() -> &'static u8 { &K.f } fn main() {}"),
        // Borrows.
        ("ok", "struct S { $0f: Vec<u8>, g: u8 } fn main() { let mut s = S { f: vec![1], g: 1 }; let first = &s.f[0]; let n = *first; s.g += n; s.f.push(n); s.g = s.f.len() as u8; if s.f.is_empty() { s.g = 0 } println!(\"{:?} {}\", s.f, s.g); }"),
        ("ok", "struct S { $0f: u8, g: u8 } impl S { fn step(&mut self) { while self.f < 3 { self.f += self.g; self.g = self.f.max(self.g); } } } fn main() { S { f: 1, g: 1 }.step(); }"),
        ("whole struct", "struct S { $0f: Vec<u8>, g: u8 } fn main() { let mut s = S { f: vec![], g: 1 }; s.f.push(s.g); }"),
        ("whole struct", "struct S { $0f: [u8; 2], g: usize } fn main() { let mut s = S { f: [0; 2], g: 1 }; s.f[s.g] = 1; }"),
        ("whole struct", "struct S { $0f: Vec<u8>, g: u8 } impl S { fn sum(&mut self) { for n in &self.f { self.g += n } } } fn main() {}"),
        ("whole struct", "struct S { $0f: u8, g: Vec<u8> } impl S { fn add(&mut self) { for n in self.g.iter_mut() { *n += self.f } } } fn main() {}"),
        ("whole struct", "struct S { $0f: u8, g: u8 } fn main() { let mut s = S { f: 1, g: 2 }; std::mem::swap(&mut s.f, &mut s.g); }"),
        ("whole struct", "struct S { $0f: (u8, u8) } fn main() { let mut s = S { f: (1, 2) }; std::mem::swap(&mut s.f.0, &mut s.f.1); }"),
        ("whole struct", "struct S { $0f: u8, g: String } fn main() { let s = S { f: 1, g: String::new() }; drop(s.g); println!(\"{}\", s.f); }"),
        ("whole struct", "struct S { $0f: u8, g: String } fn main() { let s = S { f: 1, g: String::new() }; let S { g, .. } = s; println!(\"{g} {}\", s.f); }"),
        ("whole struct", "struct S { $0f: u8, g: u8 } fn main() { let mut s = S { f: 1, g: 2 }; let mut all = Vec::new(); all.push(&s.f); s.g = 3; println!(\"{all:?}\"); }"),
        ("whole struct", "struct S { $0f: u8, g: u8 } fn main() { let mut s = S { f: 1, g: 2 }; let r = &s.f; for _ in 0..2 { println!(\"{r}\"); s.g += 1; } }"),
        ("whole struct", "struct S { $0f: u8, g: u8 } fn main() { let mut s = S { f: 1, g: 2 }; let mut r = &0; for _ in 0..2 { s.g += 1; println!(\"{r}\"); r = &s.f; } }"),
        ("whole struct", "struct S { $0f: u8, g: u8 } impl S { fn both(&mut self) -> (&u8, &mut u8) { (&self.f, &mut self.g) } } fn main() {}"),
        ("whole struct", "struct S { $0f: u8, g: Option<u8> } impl S { fn add(&mut self) { if let Some(g) = &mut self.g { *g += self.f } } } fn main() {}"),
        ("whole struct", "struct S { $0f: u8, g: Vec<u8> } impl S { fn cut(&mut self) { self.g.retain(|n| *n > self.f) } } fn main() {}"),
        ("whole struct", "struct S { $0f: std::cell::RefCell<u8>, g: u8 } impl S { fn lock(&mut self) { let _guard = self.f.borrow(); self.g += 1; } } fn main() {}"),
        ("ok", "struct S { $0f: u8, g: Vec<u8> } impl S { fn add(&mut self) { self.g.push(self.f) } } fn main() {}"),
        ("whole struct", "struct S { $0f: usize, g: Vec<u8> } impl S { fn turn(&mut self) { self.g.rotate_left(self.f) } } fn main() {}"),
        ("whole struct", "struct S { $0f: Vec<u8>, g: Vec<u8> } impl S { fn add(&mut self) { self.g.extend(&self.f) } } fn main() {}"),
    ]);
}

#[test]
#[rustfmt::skip]
fn it_renames_a_field_of_any_program_or_says_why_not() {
    check("// refactoring: rename\n// new-name: h", &[
        ("ok", "enum E { V { $0f: u8 } } fn main() { let f = 1; let E::V { ref f } = E::V { f }; println!(\"{f}\"); }"),
        ("ok", "union U { $0f: u8 } fn main() { let h = 1; println!(\"{}\", unsafe { U { f: h }.f }); }"),
        ("ok", "macro_rules! m { ($i:item) => { $i } } m! { struct S { $0f: u8 } } fn main() { let f = 1; println!(\"{:?}\", vec![S { f }.f]); }"),
        ("already", "struct S { $0f: u8, h: u8 } fn main() {}"),
        ("no name", "struct S($0u8); fn main() {}"),
        ("something else", "struct S { $0f: u8 } struct T { f: u8 } macro_rules! m { ($e:expr) => { $e.f } } fn main() { let _ = m!(S { f: 1 }) + m!(T { f: 1 }); }"),
        ("something else", "struct S { $0f: u8 } macro_rules! m { ($s:expr, $n:ident) => { let $n = $s.$n; } } fn main() { m!(S { f: 1 }, f); let _ = f; }"),
        ("`Deref`", "struct S { $0f: u8 } struct W { h: u8, s: S } impl std::ops::Deref for W { type Target = S; fn deref(&self) -> &S { &self.s } } fn get(w: W) -> u8 { w.f } fn main() {}"),
        ("`Deref`", "struct S { h: u8 } struct W { $0f: u8, s: S } impl std::ops::Deref for W { type Target = S; fn deref(&self) -> &S { &self.s } } fn get(w: W) -> u8 { w.h } fn main() {}"),
    ]);
}
