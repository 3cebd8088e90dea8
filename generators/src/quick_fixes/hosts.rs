//! For each fault, pieces of valid code that can have it. `@` stands before the code that gets the
//! fault, and `VALUE` for any expression of the type `u32`, which may use a variable `n`.

use astgen_core::{Table, choices};
use proc_macro2::TokenStream;
use quote::quote;

/// Items and statements.
pub(super) type Host = fn() -> TokenStream;
pub(super) type Hosts = fn() -> Table<Host>;

macro_rules! hosts {
    ($($table:ident { $($name:literal => { $($code:tt)* })+ })+) => {
        $(pub(super) fn $table() -> Table<Host> {
            choices("form", [$(($name, (|| quote!($($code)*)) as Host)),+])
        })+
    };
}

hosts! {
    references {
        "argument" => { fn show(seen: &u32) { observe(seen); } show(@&VALUE); }
        "binding" => { let lent: &u32 = @&VALUE; observe(lent); }
        "mutable" => { let mut own = VALUE; bump(@&mut own); observe(&own); }
        "slice" => { fn show(seen: &[u32]) { observe(&seen); } show(@&vec![VALUE, 1]); }
        "range" => { fn show(seen: &std::ops::Range<u32>) { observe(seen); } show(@&(1..VALUE)); }
        "field-value" => { observe(&View { viewed: @&VALUE }); }
    }
    mutable_references {
        "argument" => { let mut own = VALUE; bump(@&mut own); observe(&own); }
        "temporary" => { observe(&bump(@&mut { VALUE })); }
        "element" => { let mut all = [1, VALUE]; let lent: &mut u32 = @&mut all[1]; bump(lent); observe(&all); }
        "slice" => { fn clear(all: &mut [u32]) { all.fill(0); } let mut all = vec![VALUE]; clear(@&mut all); observe(&all); }
    }
    writes_through_references {
        "variable" => { let mut own = 1; let lent: &mut u32 = &mut own; @*lent = VALUE; observe(&own); }
        "parameter" => { fn set(lent: &mut u32, n: u32) { @*lent = VALUE } set(&mut 1, n); }
        "field" => { let mut own = 1_u32; let pair = (&mut own, 2); @*pair.0 = VALUE; observe(&own); }
        "loop-variable" => { let mut all = [1_u32, 2]; for each in all.iter_mut() { @*each = VALUE; } observe(&all); }
    }
    wrapped_values {
        "tail" => { fn make(n: u32) -> Option<u32> { @Some(VALUE) } observe(&make(n)); }
        "argument" => { fn show(seen: Option<u32>) { observe(&seen); } show(@Some(VALUE)); }
        "return" => { fn make(n: u32) -> Result<u32, ()> { if n > 1 { return @Ok(VALUE); } Err(()) } observe(&make(n)); }
        "arm" => { let made: Option<u32> = match n { 0 => None, _ => @Some(VALUE) }; observe(&made); }
        "closure" => { let make = || -> Result<u32, ()> { @Ok(VALUE) }; observe(&make()); }
        "branch" => { let made: Option<u32> = if n > 1 { @Some(VALUE) } else { None }; observe(&made); }
    }
    wrapped_units {
        "tail" => { fn act(n: u32) -> Result<(), u32> { observe(&VALUE); @Ok(()) } observe(&act(n)); }
        "return" => { fn act(n: u32) -> Option<()> { if VALUE > 1 { return @Some(()); } None } observe(&act(n)); }
        "after-loop" => { fn act(n: u32) -> Option<()> { for each in 0..VALUE { each.checked_sub(0)?; } @Some(()) } observe(&act(n)); }
        "after-if" => { fn act(n: u32) -> Result<(), u32> { if n > 9 { return Err(VALUE); } @Ok(()) } observe(&act(n)); }
        "empty-body" => { fn act(_: u32) -> Result<(), u32> { @Ok(()) } observe(&act(VALUE)); }
    }
    passed_values {
        "argument" => { observe(&double(@VALUE)); }
        "tail" => { fn make(n: u32) -> u32 { @VALUE } observe(&make(n)); }
        "branch" => { let made: u32 = if n > 1 { @VALUE } else { 0 }; observe(&made); }
        "struct" => { fn show(seen: Point) { observe(&seen); } let point = Point { x: VALUE, y: 1 }; show(@point); }
    }
    tails {
        "function" => { fn make(n: u32) -> u32 { @VALUE } observe(&make(n)); }
        "block" => { let made: u32 = { observe(&n); @VALUE }; observe(&made); }
        "closure" => { let make = || -> u32 { observe(&n); @VALUE }; observe(&make()); }
        "branch" => { fn make(n: u32) -> u32 { if n > 1 { @VALUE } else { 0 } } observe(&make(n)); }
    }
    returned_values {
        "function" => { fn make(n: u32) -> u32 { @VALUE } observe(&make(n)); }
        "closure" => { let make = || { observe(&n); @VALUE }; observe(&make()); }
        "branch" => { fn make(n: u32) -> u32 { if n > 1 { @VALUE } else { 0 } } observe(&make(n)); }
        "temporary" => { fn make(n: u32) -> u32 { let own = Noisy(1); @Noisy(VALUE).0 + own.0 } observe(&make(n)); }
        "operand" => { fn make(n: u32) -> u32 { observe(&n); @double(VALUE) * 2 } observe(&make(n)); }
    }
    owned_strings {
        "binding" => { let own: String = @"text".to_owned(); observe(&(own, VALUE)); }
        "argument" => { fn show(seen: String) { observe(&seen); } let text = VALUE.to_string(); show(@String::from(&text[..1])); }
        "tail" => { fn name(n: u32) -> String { @String::from(if VALUE > 1 { "many" } else { "one" }) } observe(&name(n)); }
        "method" => { let text = VALUE.to_string(); let own: String = @text.trim().to_owned(); observe(&own); }
    }
    awaits {
        "binding" => { async fn fetch(n: u32) -> u32 { n } observe(&block_on(async { let got: u32 = @fetch(VALUE).await; got })); }
        "argument" => { async fn fetch(n: u32) -> u32 { n } observe(&block_on(async { double(@fetch(VALUE).await) })); }
        "tail" => { async fn fetch(n: u32) -> u32 { n } async fn outer(n: u32) -> u32 { @fetch(VALUE).await } observe(&block_on(outer(n))); }
        "block" => { observe(&block_on(async { double(@async { VALUE }.await) })); }
    }
    arrays {
        "binding" => { let all: @[u32; 2] = [VALUE, 1]; observe(&all); }
        "repeat" => { let all: @[u32; 1 + 2] = [VALUE; 3]; observe(&all); }
        "constant" => { const ALL: @[u32; 2] = [1, 2]; observe(&(ALL, VALUE)); }
        "nested" => { let all: @[[u32; 1]; 2] = [[VALUE], [1]]; observe(&all); }
    }
    unsafe_operations {
        "call" => { unsafe fn risky(n: u32) -> u32 { n } let got = @unsafe { risky(VALUE) }; observe(&got); }
        "dereference" => { let own = VALUE; let raw = &raw const own; observe(&(1 + @unsafe { *raw })); }
        "write" => { let mut own = 1; let raw = &raw mut own; @unsafe { *raw = VALUE }; observe(&own); }
        "static" => { static mut COUNT: u32 = 0; @unsafe { COUNT += VALUE }; }
        "receiver" => { let all = [VALUE]; let got = @unsafe { all.get_unchecked(0).pow(2) }; observe(&got); }
        "condition" => { unsafe fn risky(n: u32) -> bool { n > 1 } if @unsafe { risky(VALUE) } { observe(&n); } }
    }
    struct_literals {
        "literal" => { observe(&@Point { x: VALUE, y: 1 }); }
        "variant" => { let side = VALUE; observe(&@Shape::Square { side }); }
        "pattern" => { let @Point { x, y: _ } = Point { x: VALUE, y: 1 }; observe(&x); }
        "generic" => { struct Pair<T> { first: T, rest: Vec<T> } let pair = @Pair { first: VALUE, rest: vec![] }; observe(&pair.first); }
        "raw-name" => { struct Item { size: u32, r#type: String } let item = @Item { size: VALUE, r#type: String::new() }; observe(&item.size); }
    }
    initialised_fields {
        "last" => { struct Item { id: u8, @size: u32 } observe(&Item { id: 1, size: VALUE }.id); }
        "only" => { struct Item { @size: u32 } let _ = Item { size: VALUE }; }
        "variant" => { enum Event { Moved { id: u8, @by: Option<u32> } } let _ = Event::Moved { id: 1, by: Some(VALUE) }; }
        "shorthand" => { struct Item { @size: (u32, bool), id: u8 } let size = (VALUE, true); let _ = Item { size, id: 1 }; }
    }
    accessed_fields {
        "read" => { struct Item { id: u8, @size: u32 } fn read(item: &Item, n: u32) -> u32 { double(item.size) + VALUE } }
        "write" => { struct Item { @size: u32, id: u8 } fn write(item: &mut Item, n: u32) { item.size = VALUE; } }
        "through-self" => { struct Item<T> { id: T, @size: u32 } impl<T> Item<T> { fn read(&self, n: u32) -> u32 { observe(&VALUE); self.size } } }
    }
    union_fields {
        "read" => { union Bits { byte: u8, @word: u32 } fn read(bits: &Bits, n: u32) -> u32 { double(unsafe { bits.word }) + VALUE } }
        "write" => { union Bits { @word: u32, byte: u8 } fn write(bits: &mut Bits, n: u32) { bits.word = VALUE; } }
    }
    only_fields {
        "read" => { struct Item { @size: u32 } fn read(item: &Item, n: u32) -> u32 { double(item.size) + VALUE } }
        "write" => { pub struct Item { @size: u32 } fn write(item: &mut Item, n: u32) { item.size = VALUE; } }
    }
    public_fields {
        "read" => { mod home { #[derive(Default)] pub struct Item { @pub size: u32 } } observe(&(home::Item::default().size + VALUE)); }
        "literal" => { mod home { pub struct Item { @pub size: u32 } } let _ = home::Item { size: VALUE }; }
        "deep" => { mod home { pub mod deep { #[derive(Default)] pub struct Item { @pub size: u32 } } } home::deep::Item::default().size = VALUE; }
    }
    method_calls {
        "own" => { struct Item(u32); impl Item { fn size(&self) -> u32 { self.0 } } observe(&@Item(VALUE).size()); }
        "std" => { let all = vec![VALUE]; observe(&(@all.len() + 1)); }
        "chain" => { let all = [VALUE]; observe(&@all.iter().count()); }
        "trait" => { use crate::shelf::Counted; let own: u32 = VALUE; observe(&@own.counted()); }
    }
    called_fields {
        "pointer" => { struct Hook { run: fn(u32) -> u32 } let hook = Hook { run: double }; observe(&@(hook.run)(VALUE)); }
        "closure" => { struct Hook<F> { run: F } let hook = Hook { run: || VALUE }; observe(&@(hook.run)()); }
        "boxed" => { struct Hook { run: Box<dyn Fn(u32)> } let hooks = [Hook { run: Box::new(|it| observe(&it)) }]; @(hooks[0].run)(VALUE); }
    }
    associated_functions {
        "by-value" => { struct Item(u32); impl Item { fn size(item: Item) -> u32 { item.0 } } observe(&@Item::size(Item(VALUE))); }
        "by-reference" => { struct Item(u32); impl Item { fn plus(item: &Self, more: u32) -> u32 { item.0 + more } } let item = Item(1); observe(&@Item::plus(&item, VALUE)); }
        "generic" => { struct Item<T>(T); impl<T> Item<T> { fn inner(item: Self) -> T { item.0 } } observe(&@Item::inner(Item(VALUE))); }
        "in-module" => { mod home { pub struct Item(pub u32); impl Item { pub fn size(item: Item) -> u32 { item.0 } } } observe(&@home::Item::size(home::Item(VALUE))); }
    }
    drops {
        "variable" => { let mut own = Noisy(VALUE); @drop(own); observe(&n); }
        "temporary" => { @drop(Noisy(VALUE)); }
        "field" => { let mut pair = (Noisy(VALUE), 1); @drop(pair.0); observe(&pair.1); }
    }
    plain_names {
        "primitive" => { let own: @u32 = VALUE; observe(&own); }
        "variable" => { let own = VALUE; observe(&@own); }
        "argument-of-type" => { let own: Option<@u32> = Some(VALUE); observe(&own); }
        "self" => { struct Item(u32); impl Item { fn new(n: u32) -> @Self { Item(VALUE) } } observe(&Item::new(n).0); }
    }
    let_elses {
        "unit" => { fn act(n: u32) { @let Some(got) = VALUE.checked_sub(1) else { return }; observe(&got); } act(n); }
        "option" => { fn act(n: u32) -> Option<u32> { @let Some(got) = VALUE.checked_sub(1) else { return None }; Some(got) } observe(&act(n)); }
        "loop" => { for each in [Shape::Dot, Shape::Line(VALUE)] { @let Shape::Line(got) = each else { continue }; observe(&got); } }
        "closure" => { let act = || { @let [got] = [VALUE][..] else { return }; observe(&got); }; act(); }
        "range" => { fn act(n: u32) { let own = VALUE; @let 1..=9 = own else { return }; } act(n); }
    }
    trait_items {
        "method" => { trait Measured { @fn size(&self, n: u32) -> u32; } impl Measured for u8 { fn size(&self, n: u32) -> u32 { VALUE } } }
        "generic" => { trait Picks { fn first(&self) {} @fn pick<T: Clone>(&self, from: &[T], n: u32) -> T; } impl Picks for u8 { fn pick<T: Clone>(&self, from: &[T], n: u32) -> T { from[VALUE as usize].clone() } } }
        "constant" => { trait Limited { @const MOST: u32; } impl Limited for u8 { const MOST: u32 = 9; } observe(&VALUE); }
        "type" => { trait Holds { @type Held; } impl Holds for u8 { type Held = u32; } observe(&VALUE); }
    }
    unused_structs {
        "flat" => { @struct Reply { id: i64, name: String, done: bool } observe(&VALUE); }
        "nested" => { @struct Reply { tags: Vec<String>, owner: Box<f64>, note: Option<bool> } observe(&VALUE); }
        "list-of-objects" => { @struct Reply { entries: Vec<Box<i64>> } observe(&VALUE); }
    }
    file_modules {
        "file" => { #[file("extra.rs")] @mod extra { pub fn one() -> u32 { 1 } } observe(&VALUE); }
        "folder" => { #[file("extra/mod.rs")] @mod extra { pub fn one() -> u32 { 1 } } observe(&VALUE); }
        "among-others" => { #[file("first.rs")] mod first { pub struct One; } #[file("second.rs")] @mod second { pub struct Two; } observe(&VALUE); }
        "used" => { #[file("extra.rs")] @mod extra { pub fn one() -> u32 { 1 } } observe(&(extra::one() + VALUE)); }
    }
    shorthand_literals {
        "struct" => { let x = VALUE; observe(&@Point { x, y: 1 }); }
        "variant" => { let side = VALUE; observe(&@Shape::Square { side }); }
        "update" => { let (y, base) = (VALUE, Point { x: 1, y: 2 }); observe(&@Point { y, ..base }); }
    }
    shorthand_patterns {
        "binding" => { let @Point { x, .. } = Point { x: VALUE, y: 1 }; observe(&x); }
        "arm" => { if let @Shape::Square { side } = (Shape::Square { side: VALUE }) { observe(&side); } }
        "mutable" => { let @Point { mut x, y } = Point { x: VALUE, y: 1 }; x += y; observe(&x); }
    }
    early_exits {
        "return" => { fn act(n: u32) -> u32 { @if n > 9 { return 0; } VALUE } observe(&act(n)); }
        "continue" => { for each in 0..3 { @if each == 1 { continue; } let own = Noisy(VALUE); observe(&own.0); } }
        "if-let" => { fn act(n: u32) { @if let Some(got) = Noisy(n).0.checked_sub(9) { return observe(&got); } observe(&VALUE); } act(n); }
    }
    find_maps {
        "closure" => { observe(&@(0..5_u32).find_map(|each| each.checked_sub(VALUE))); }
        "variable" => { let mut all = [1, VALUE].into_iter(); observe(&@all.find_map(|each| each.checked_sub(2))); }
        "function" => { observe(&@[Some(VALUE)].into_iter().find_map(std::convert::identity).map(double)); }
    }
    imports {
        "name" => { use crate::shelf::@one; observe(&(one() + VALUE)); }
        "renamed" => { use crate::shelf::@two as both; observe(&(both() + VALUE)); }
        "path" => { use crate::@shelf::inner::one; observe(&(one() + VALUE)); }
        "in-group" => { use crate::shelf::{inner::@two, one}; observe(&(one() + two() + VALUE)); }
    }
    declarations {
        "variable" => { let @own = VALUE; observe(&own); }
        "function" => { @fn make(n: u32) -> u32 { VALUE } observe(&make(n)); }
        "struct" => { @struct Item(u32); observe(&Item(VALUE).0); }
        "field" => { struct Item { @size: u32 } observe(&Item { size: VALUE }.size); }
        "variant" => { enum Event { @Moved(u32) } let Event::Moved(by) = Event::Moved(VALUE); observe(&by); }
        "constant" => { @const MOST: u32 = 9; observe(&(MOST + VALUE)); }
    }
}
