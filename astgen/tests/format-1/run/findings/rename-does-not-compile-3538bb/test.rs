// In crates/ide/src/rename.rs. The last text is what the engine gives now: correct it.
#[test]
fn rename_does_not_compile_3538bb() {
    check(
        "extent",
        r#"
//- minicore: derive, fmt, fn, iterator, option, result, try
//- /main.rs edition:2021
pub struct Owner { pub $0size: u32, pub other: u32, }
impl Owner { pub fn new() -> Self { Self { size: 1, other: 0 } } }
impl Owner {
    fn refer(&mut self) {
        macro_rules! look { ($owner:expr) => { observe(& $owner .size) }; }
        look!(self);
    }
}
fn main() { let mut owner = Owner::new(); }
fn observe(seen: &dyn std::fmt::Debug) {}
"#,
        r#"
pub struct Owner { pub extent: u32, pub other: u32, }
impl Owner { pub fn new() -> Self { Self { extent: 1, other: 0 } } }
impl Owner {
    fn refer(&mut self) {
        macro_rules! look { ($owner:expr) => { observe(& $owner .size) }; }
        look!(self);
    }
}
fn main() { let mut owner = Owner::new(); }
fn observe(seen: &dyn std::fmt::Debug) {}
"#,
    );
}
