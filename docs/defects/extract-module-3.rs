// refactoring: extract-module
// case: selection=items,item=import
// format: 1
$0use std::cmp::max;
fn moved() -> u32 { max(1, 2) }$0
fn subject(n: u32) { observe(&(moved() + max(3, 4))); }
fn main() {}
fn observe(seen: &dyn std::fmt::Debug) {}
